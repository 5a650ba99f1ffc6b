//! A source rule as a case. Nothing runs for it.

use crate::model::{Finding, Judgement, Rule};
use crate::rules;
use crate::runner::Program;
use crate::runtime::Stop;

pub fn judge(rule: &Rule, program: &mut Program) -> Result<Judgement, Stop> {
    program.compiles()?;
    let finding = rules::check(rule, program.language_name(), program.own_files());
    Ok(Judgement {
        finding: finding.map(Finding::Rule),
        ..Judgement::default()
    })
}
