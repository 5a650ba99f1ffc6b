//! Decides what a program's runs mean for a case.

mod diagnose;
mod ending;
mod output;
mod rule;

pub use diagnose::diagnose;
pub use ending::abnormal_ending;

use crate::model::{Case, Check, Judgement};
use crate::runner::{Program, Stop};

trait Judge {
    fn judge(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop>;
}

pub fn judge(case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
    let judge: &dyn Judge = match &case.check {
        Check::Output(expectation) => expectation,
        Check::Rule(rule) => rule,
    };
    judge.judge(case, program)
}
