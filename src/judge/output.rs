//! The judge for cases with fixed input and fixed expectations.

use super::diagnose;
use super::ending::{abnormal_ending, judgement};
use crate::compare;
use crate::exercise::Case;
use crate::model::{
    Diagnosis, Doubt, Ending, Evidence, Excerpt, Expectation, Finding, Judgement, Run, Setup,
    Verdict,
};
use crate::runner::Program;
use crate::runtime::Stop;
use crate::runtime::workdir::lists_folders;

pub fn judge(
    expectation: &Expectation,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let setup = expectation.prepare(&case.setup);
    let mut run = program.run(&setup)?;
    let Some(finding) = expectation.finding(&setup, &run) else {
        return Ok(judgement(&run, None, Evidence::default));
    };
    if expectation.comparison.echo && run.waiting_was_guessed && finding.line().is_some() {
        return Ok(judgement(
            &run,
            Some(Doubt::WaitingGuessed.into()),
            Evidence::default,
        ));
    }
    let also = compare::check_run(expectation, &run)
        .filter(|_| matches!(finding, Finding::ExitCode { .. }));
    let difference = also.as_ref().unwrap_or(&finding);
    // From here on, `stdout` is the text that was compared.
    let mut compared = expectation.clone();
    if let Finding::FileDiffers { file, .. } = difference {
        run.stdout = run.file(file).unwrap_or_default().to_vec();
        let expected = expectation.writes.iter().find(|own| own.path == *file);
        compared.stdout = expected.map(|file| file.bytes.clone());
        run.transcript.clear();
    } else if expectation.comparison.echo {
        (run.stdout, run.transcript) = (expectation.seen(&run).into_owned(), Vec::new());
    }
    let line = difference.line().unwrap_or(1);
    let was_killed = matches!(run.ending, Ending::Exceeded(_));
    let passes = |run: &Run| expectation.finding(&setup, run).is_none();
    let reader = if was_killed {
        None
    } else {
        diagnose::second_reader(program, &setup, passes)
    };
    let diagnosis = if reader.is_some() {
        Some(Diagnosis::SeveralScanners)
    } else if finding.verdict() == Verdict::WrongOutput || also.is_some() && !run.stdout.is_empty()
    {
        diagnose::wrong_output(&compared, difference, &setup, &run)
    } else {
        None
    };
    let is_reordered = |expected: &Vec<u8>| is_reordering(expected, &run.stdout);
    let is_up_to_the_computer = finding.verdict() == Verdict::WrongOutput
        && has_unfixed_order(program)
        && compared.stdout.as_ref().is_some_and(is_reordered);
    let finding = match is_up_to_the_computer {
        true => Finding::OrderUnfixed,
        false => finding,
    };
    Ok(judgement(&run, Some(finding), || Evidence {
        expected: compared
            .stdout
            .and_then(|expected| Excerpt::around(&expected, line)),
        output: Excerpt::around(&run.stdout, line).filter(|_| !was_killed),
        diagnosis,
        trace: reader.into_iter().collect(),
        also,
        ..Evidence::of_input(&setup.stdin)
    }))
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

/// Such a program can print the expected order each time at home, and never here.
fn has_unfixed_order(program: &Program) -> bool {
    let files = program.own_files();
    files.iter().any(|file| lists_folders(&file.text()))
        || program.runtime().has_unfixed_order(files)
}

impl Expectation {
    fn finding(&self, setup: &Setup, run: &Run) -> Option<Finding> {
        let difference = compare::check_run(self, run);
        let demands_output =
            self.stdout.is_some() || !self.contains.is_empty() || !self.matches.is_empty();
        let output_matched = demands_output && difference.is_none();
        abnormal_ending(
            run.ending,
            run.crash.as_deref(),
            &setup.limits,
            self.exit_code.of(run),
            output_matched,
        )
        .or(difference)
    }
}
