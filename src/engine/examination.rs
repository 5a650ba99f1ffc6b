//! One program before the judges, with the verdicts that they have given it before.

use crate::exercise::Case;
use crate::judge::Judges;
use crate::model::{Judgement, Memo, Verdict, fingerprint};
use crate::runner::Program;
use crate::runtime::Rejection;
use crate::store::Slot;

pub struct Examination<'a> {
    pub program: Program,
    judges: Judges<'a>,
    /// Cases in which the judge decides what to run next, by the fingerprint of the whole case.
    judgements: Memo<Judgement>,
    has_grown: bool,
}

impl<'a> Examination<'a> {
    pub fn new(program: Program, judges: Judges<'a>) -> Self {
        Self {
            program,
            judges,
            judgements: Memo::default(),
            has_grown: false,
        }
    }

    /// Takes over what an earlier grading found out.
    pub fn load(&mut self, slot: &Slot) {
        (self.program.history, self.judgements) = slot.load().unwrap_or_default();
    }

    /// Whether anything has had to be run.
    pub fn has_grown(&self) -> bool {
        self.has_grown || self.program.history.has_grown
    }

    pub fn save(&self, slot: &Slot) {
        let history = &self.program.history;
        if self.has_grown() && !history.is_provisional {
            slot.save(&(history, &self.judgements));
        }
    }

    /// A file that is left over from trying the program at home must not fail it.
    pub fn judge(&mut self, case: &Case) -> Judgement {
        let judgement = self.judge_once(case);
        if judgement.finding.is_none() || !self.program.may_read_own_data(&case.setup) {
            return judgement;
        }
        let mut bare = case.clone();
        bare.setup.without_own_data = true;
        Some(self.judge_once(&bare))
            .filter(|bare| bare.finding.is_none())
            .unwrap_or(judgement)
    }

    fn judge_once(&mut self, case: &Case) -> Judgement {
        // Any other check is judged anew from its runs, which the program remembers.
        let key = case
            .check
            .is_judged()
            .then(|| fingerprint(&(&case.name, &case.setup, &case.check)));
        if let Some(known) = key.as_ref().and_then(|key| self.judgements.get(key)) {
            return known.clone();
        }
        let judged = self.judges.judge(case, &mut self.program);
        let mut judgement = judged.unwrap_or_else(|stop| Rejection::from(stop).finding.into());
        // Only a replay needs the whole run, and it can be large.
        judgement.shown = None;
        if let Some(key) = key.filter(|_| judgement.verdict() != Verdict::InternalError) {
            self.judgements.insert(key, judgement.clone());
            self.has_grown = true;
        }
        judgement
    }
}
