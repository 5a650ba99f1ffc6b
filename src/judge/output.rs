//! The judge for cases with fixed input and fixed expectations.

use super::Judge;
use super::ending::{abnormal_ending, judgement};
use crate::compare;
use crate::model::{Case, Evidence, Excerpt, Expectation, Finding, Judgement};
use crate::runner::{Program, Stop};

impl Judge for Expectation {
    fn judge(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
        let run = program.run(&case.setup)?;
        let difference = compare::check(self, &run.stdout);
        let demands_output =
            self.stdout.is_some() || !self.contains.is_empty() || !self.matches.is_empty();
        let output_matched = demands_output && difference.is_none();
        let ending = abnormal_ending(
            run.ending,
            run.crash.as_deref(),
            &case.setup.limits,
            self.exit_code,
            output_matched,
        );
        let finding = ending.or(difference);
        let line = finding.as_ref().and_then(Finding::line).unwrap_or(1);
        Ok(judgement(&run, finding, || Evidence {
            input: Excerpt::head(&case.setup.stdin),
            expected: self
                .stdout
                .as_ref()
                .and_then(|expected| Excerpt::around(expected, line)),
            ..Evidence::default()
        }))
    }
}
