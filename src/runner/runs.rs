//! The one loop that decides when a fast run is trusted, and when a new process has to tell.

use super::trust::Trust;
use crate::model::{Fault, Run};
use crate::runtime::{Attempt, Executor, Fitness, Request, Talk};

/// All the ways in which one build can be run.
pub struct Runs {
    plain: Box<dyn Executor>,
    fast: Option<Box<dyn Executor>>,
    trust: Trust,
}

/// Gives the reason why a run may say more about this computer than about the program.
pub type IsSpoilt<'a> = &'a dyn Fn(&Run) -> Option<&'static str>;

impl Runs {
    pub fn new(plain: Box<dyn Executor>, fast: Option<Box<dyn Executor>>) -> Self {
        Self {
            plain,
            fast,
            trust: Trust::default(),
        }
    }

    /// Nothing from a hidden case may be left in a kept process when a visible one begins.
    pub fn begin_case(&mut self, is_hidden: bool) {
        if self.trust.begin_case(is_hidden)
            && let Some(fast) = &mut self.fast
        {
            fast.start_afresh();
        }
    }

    pub fn run(
        &mut self,
        request: &Request,
        talk: &mut Talk,
        is_spoilt: IsSpoilt,
    ) -> Result<Run, Fault> {
        if let Some(run) = self.try_fast(request, talk)? {
            return Ok(run);
        }
        let run = self.run_plain(request, talk)?;
        let Some(reason) = is_spoilt(&run) else {
            return Ok(run);
        };
        tracing::info!("running again, as {reason}");
        self.run_plain(request, talk)
    }

    /// `None` leaves the run to a new process.
    fn try_fast(&mut self, request: &Request, talk: &mut Talk) -> Result<Option<Run>, Fault> {
        let Some(fast) = &mut self.fast else {
            return Ok(None);
        };
        let fitness = fast.fitness(request);
        let needs_checks = fitness == Fitness::FitIfChecked;
        if !self.trust.begin_run(needs_checks) || fitness == Fitness::Unfit {
            return Ok(None);
        }
        let reason = match fast.execute(request, talk)? {
            Attempt::Ran(run) => match self.trust.accept(*run, needs_checks) {
                Some(run) => return Ok(Some(run)),
                None => "the program may depend on addresses",
            },
            Attempt::InDoubt(reason) => {
                self.trust.doubt();
                reason
            }
        };
        tracing::info!(
            "running again in {} after {}, as {reason}",
            self.plain.name(),
            fast.name()
        );
        Ok(None)
    }

    fn run_plain(&mut self, request: &Request, talk: &mut Talk) -> Result<Run, Fault> {
        match self.plain.execute(request, talk)? {
            Attempt::Ran(run) => {
                self.trust.compare(&run);
                Ok(*run)
            }
            Attempt::InDoubt(reason) => {
                Err(Fault(format!("the program could not be run, as {reason}")))
            }
        }
    }
}
