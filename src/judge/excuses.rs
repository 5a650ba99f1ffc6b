//! Reasons why a program whose output is not the expected one may still be right.

use lazy_regex::regex_is_match;

use super::chance::nth_seed;
use super::reference::ReferenceFacts;
use crate::compare;
use crate::model::{Doubt, Expectation, File, Run, Setup};
use crate::runner::Program;
use crate::runtime::Stop;
use crate::runtime::workdir::lists_folders;

/// With so many, even the toss of a coin nearly always comes out otherwise once.
const OTHER_SEEDS: usize = 12;
const TRACED_DRAWS: usize = 1000;

/// The doubt that takes the place of a wrong output, if the exercise may expect too much.
pub fn by_the_exercise(
    expectation: &Expectation,
    setup: &Setup,
    program: &mut Program,
    reference: &dyn ReferenceFacts,
) -> Result<Option<Doubt>, Stop> {
    if may_only_draw_otherwise(expectation, setup, program, reference)? {
        return Ok(Some(Doubt::OtherDraws));
    }
    let is_sample_run = is_right_as_a_sample_run(expectation, setup, program, reference)?;
    Ok(is_sample_run.then_some(Doubt::TypedInput))
}

/// Such a program can print the expected order each time at home, and never here.
pub fn has_only_another_order(expected: Option<&[u8]>, printed: &[u8], program: &Program) -> bool {
    let files = program.own_files();
    let has_unfixed_order = || {
        files.iter().any(|file| lists_folders(&file.text()))
            || program.runtime().has_unfixed_order(files)
    };
    expected.is_some_and(|expected| has_unfixed_order() && is_reordering(expected, printed))
}

/// Whether the two have the same words, but in another order.
fn is_reordering(expected: &[u8], printed: &[u8]) -> bool {
    let [mut expected, mut printed] = [expected, printed].map(|text| {
        let words = text.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
        Vec::from_iter(words.filter(|word| !word.is_empty()))
    });
    let differs = expected != printed;
    expected.sort_unstable();
    printed.sort_unstable();
    differs && expected == printed
}

/// Whether the program would pass if the typed input were shown, as it is in a handout.
fn is_right_as_a_sample_run(
    expectation: &Expectation,
    setup: &Setup,
    program: &mut Program,
    reference: &dyn ReferenceFacts,
) -> Result<bool, Stop> {
    let expected = expectation.stdout.as_deref().unwrap_or_default();
    if expectation.comparison.echo || !compare::holds_typed_input(expected, &setup.stdin) {
        return Ok(false);
    }
    // Then the task does ask for the input to be printed.
    if reference
        .run(setup)
        .is_some_and(|run| passes(expectation, &run))
    {
        return Ok(false);
    }
    let mut as_sample = expectation.clone();
    as_sample.comparison.echo = true;
    let run = program.run(&as_sample.prepare(setup))?;
    Ok(passes(&as_sample, &run))
}

fn passes(expectation: &Expectation, run: &Run) -> bool {
    compare::check_run(expectation, run).is_none()
}

/// It errs on the safe side, and takes any mention of chance for a draw.
pub fn may_draw(code: &[File]) -> bool {
    code.iter()
        .any(|file| regex_is_match!(r"(?i)\bs?rand|random|zufall|shuffle", &file.text()))
}

/// Whether the expected output is only what the reference happens to draw, and the program draws in another way.
fn may_only_draw_otherwise(
    expectation: &Expectation,
    setup: &Setup,
    program: &mut Program,
    reference: &dyn ReferenceFacts,
) -> Result<bool, Stop> {
    // Whoever scripts the draws has prescribed them.
    let is_prescribed = !setup.draws.is_empty() || reference.prescribes_draws();
    if is_prescribed || !may_draw(program.own_files()) {
        return Ok(false);
    }
    let fails_with = |number: usize| {
        let reseeded = Setup {
            seed: nth_seed(setup.seed, number),
            ..setup.clone()
        };
        let run = reference.run(&reseeded);
        run.is_some_and(|run| !passes(expectation, &run))
    };
    let traced = Setup {
        traced_draws: TRACED_DRAWS,
        ..setup.clone()
    };
    let passing = reference
        .run(&traced)
        .filter(|run| passes(expectation, run));
    let Some(of_reference) = passing.filter(|_| (1..=OTHER_SEEDS).any(fails_with)) else {
        return Ok(false);
    };
    Ok(!have_same_draws(&of_reference, &program.run(&traced)?))
}

/// Only draws through a helper can be seen.
fn have_same_draws(one: &Run, other: &Run) -> bool {
    !one.draws.is_empty() && one.draws == other.draws
}
