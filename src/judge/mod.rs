//! Decides what a program's runs mean for a case.

mod chance;
mod checker;
mod diagnose;
mod dialogue;
mod distribution;
mod ending;
mod mastermind;
mod output;
mod rule;
mod talk;

use checker::ByChecker;
pub use checker::Checkers;
pub use diagnose::diagnose;
pub use ending::abnormal_ending;
use mastermind::{AsCodeMaker, AsPlayer, Dossiers};

use crate::model::{Case, Check, Judgement};
use crate::runner::{Program, Stop};

trait Judge {
    fn judge(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop>;
}

/// The judges for one submission.
pub struct Panel<'a> {
    checkers: &'a Checkers,
    dossiers: Dossiers,
}

impl<'a> Panel<'a> {
    pub fn new(checkers: &'a Checkers) -> Self {
        Self {
            checkers,
            dossiers: Dossiers::default(),
        }
    }

    pub fn judge(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
        let Self { checkers, dossiers } = self;
        let judge: &dyn Judge = match &case.check {
            Check::Output(expectation) => expectation,
            Check::Rule(rule) => rule,
            Check::Dialogue(dialogue) => dialogue,
            Check::Distribution(distribution) => distribution,
            Check::Checker(call) => &ByChecker { call, checkers },
            Check::Mastermind(rules, demand) => &AsPlayer {
                rules,
                demand: *demand,
                dossiers,
            },
            Check::MastermindSolver(rules) => &AsCodeMaker(rules),
        };
        judge.judge(case, program)
    }
}
