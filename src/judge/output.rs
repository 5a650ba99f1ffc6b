//! The judge for cases with fixed input and fixed expectations.

use super::ending::{abnormal_ending, cause_of_failure, doubt_about_exit, judgement};
use super::reference::ReferenceFacts;
use super::{diagnose, excuses, meaning};
use crate::compare;
use crate::exercise::Case;
use crate::model::{
    Diagnosis, Doubt, Ending, Evidence, Excerpt, Expectation, Finding, Judgement, Run, Setup,
    Verdict,
};
use crate::runner::Program;
use crate::runtime::Stop;

pub fn judge(
    expectation: &Expectation,
    case: &Case,
    program: &mut Program,
    reference: Option<&dyn ReferenceFacts>,
) -> Result<Judgement, Stop> {
    let setup = expectation.prepare(&case.setup);
    let mut run = program.run(&setup)?;
    let found = expectation.finding(&setup, &run);
    let mut doubts = meaning::doubts(found.as_ref(), expectation, &setup, &run, program)?;
    // The reference can settle the other doubts, and this one must then remain.
    if found.is_none() || !doubts.is_empty() {
        doubts.extend(doubt_about_exit(&run, program));
    }
    let Some(finding) = doubts.first().cloned().or(found) else {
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
        .filter(|also| matches!(finding, Finding::ExitCode { .. }) && !also.verdict().is_open());
    let difference = also.as_ref().unwrap_or(&finding);
    let printed_a_file = diagnose::printed_a_file(expectation, difference, &run);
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
    let reader = if was_killed || finding.verdict().is_open() {
        None
    } else {
        diagnose::second_reader(program, &setup, passes)
    };
    let diagnosis = if reader.is_some() {
        Some(Diagnosis::SeveralScanners)
    } else if printed_a_file {
        Some(Diagnosis::PrintedNotWritten)
    } else if finding.verdict() == Verdict::WrongOutput || also.is_some() && !run.stdout.is_empty()
    {
        diagnose::wrong_output(&compared, difference, &setup, &run)
    } else {
        None
    };
    let is_wrong = finding.verdict() == Verdict::WrongOutput;
    let expected = compared.stdout.as_deref();
    let finding = if is_wrong && excuses::has_only_another_order(expected, &run.stdout, program) {
        Finding::OrderUnfixed
    } else if let Some(reference) = reference.filter(|_| is_wrong) {
        let doubt = excuses::by_the_exercise(expectation, &setup, program, reference)?;
        doubt.map_or(finding, Finding::from)
    } else {
        finding
    };
    let evidence = || Evidence {
        expected: expected.and_then(|expected| Excerpt::around(expected, line)),
        output: Excerpt::around(&run.stdout, line).filter(|_| !was_killed),
        diagnosis,
        trace: reader.into_iter().collect(),
        also,
        ..Evidence::of_input(&setup)
    };
    Ok(Judgement {
        doubts,
        ..judgement(&run, Some(finding), evidence)
    })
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
        .map(|finding| cause_of_failure(run).unwrap_or(finding))
        .or(difference)
    }
}
