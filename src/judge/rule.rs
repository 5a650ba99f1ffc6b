//! A source rule as a case. Nothing runs for it.

use super::Judge;
use crate::model::{Case, Finding, Judgement, Rule};
use crate::rules;
use crate::runner::{Program, Stop};

impl Judge for Rule {
    fn judge(&self, _: &Case, program: &mut Program) -> Result<Judgement, Stop> {
        let finding = rules::check(self, program.language_name(), &program.own_files());
        Ok(Judgement {
            finding: finding.map(Finding::Rule),
            ..Judgement::default()
        })
    }
}
