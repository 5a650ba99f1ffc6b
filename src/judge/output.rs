//! The judge for cases with fixed input and fixed expectations.

use super::diagnose;
use super::ending::{abnormal_ending, judgement};
use crate::compare;
use crate::exercise::Case;
use crate::model::{
    Diagnosis, Ending, Evidence, Excerpt, Expectation, Finding, Judgement, Run, Setup, Verdict,
};
use crate::runner::Program;
use crate::runtime::Stop;

pub fn judge(
    expectation: &Expectation,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let run = program.run(&case.setup)?;
    let finding = expectation.finding(&case.setup, &run);
    let line = finding.as_ref().and_then(Finding::line).unwrap_or(1);
    let mut judgement = judgement(&run, finding, || Evidence {
        input: Excerpt::head(&case.setup.stdin),
        expected: expectation
            .stdout
            .as_ref()
            .and_then(|expected| Excerpt::around(expected, line)),
        ..Evidence::default()
    });
    let verdict = judgement.verdict();
    if let Some(evidence) = &mut judgement.evidence {
        evidence.diagnosis = expectation.diagnosis(verdict, &case.setup, &run, program);
    }
    Ok(judgement)
}

impl Expectation {
    fn finding(&self, setup: &Setup, run: &Run) -> Option<Finding> {
        let difference = compare::check(self, &run.stdout);
        let demands_output =
            self.stdout.is_some() || !self.contains.is_empty() || !self.matches.is_empty();
        let output_matched = demands_output && difference.is_none();
        let crash = run.crash.as_deref();
        abnormal_ending(
            run.ending,
            crash,
            &setup.limits,
            self.exit_code,
            output_matched,
        )
        .or(difference)
    }

    /// The guesses that need the whole run, of which the results keep only excerpts.
    fn diagnosis(
        &self,
        verdict: Verdict,
        setup: &Setup,
        run: &Run,
        program: &mut Program,
    ) -> Option<Diagnosis> {
        let was_killed = matches!(run.ending, Ending::Exceeded(_));
        if !was_killed
            && diagnose::has_several_readers(program, setup, |run| {
                self.finding(setup, run).is_none()
            })
        {
            Some(Diagnosis::SeveralScanners)
        } else if verdict == Verdict::WrongOutput {
            diagnose::wrong_output(self, setup, run)
        } else {
            None
        }
    }
}
