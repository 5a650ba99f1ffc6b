//! The judge that asks a tutor's own program, on the Kattis protocol.

mod built;
mod relay;
mod run;

pub use built::Checkers;
use relay::{Exchange, relay};
use run::{CheckerRun, Decision};

use super::ending::bad_ending;
use super::talk::shown_by;
use crate::exercise::Case;
use crate::exercise::checks::CheckerCall;
use crate::model::{Excerpt, Fault, JudgeFinding, Judgement, Remark, Run};
use crate::runner::Program;
use crate::runtime::Stop;
use crate::sandbox::Until;

struct ByChecker<'a> {
    call: &'a CheckerCall,
    checkers: &'a Checkers,
}

pub fn judge(
    call: &CheckerCall,
    checkers: &Checkers,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let judge = ByChecker { call, checkers };
    if call.checker.is_interactive {
        return judge.interact(case, program);
    }
    let mut judgement = judge.check_output(case, &program.run(&case.setup)?)?;
    if let Some(evidence) = &mut judgement.evidence {
        evidence.input = Excerpt::head(&case.setup.stdin);
    }
    Ok(judgement)
}

impl ByChecker<'_> {
    fn check_output(&self, case: &Case, run: &Run) -> Result<Judgement, Stop> {
        if let Some(finding) = bad_ending(run, &case.setup.limits, 0) {
            return Ok(shown_by(run, Some(finding)));
        }
        let mut checker = CheckerRun::open(self.checkers, self.call, &case.setup.stdin)?;
        checker.process.send(&run.stdout);
        checker.process.close_input();
        checker.process.wait(Until::End).map_err(Fault::from)?;
        Ok(follow(checker.close()?, case, run))
    }

    /// The case's input is the judge's secret: the program gets only what the judge tells it.
    fn interact(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
        let (exchange, run) = program.converse(&case.setup, |session| {
            relay(
                session,
                CheckerRun::open(self.checkers, self.call, &case.setup.stdin)?,
            )
        })?;
        Ok(match (exchange, bad_ending(&run, &case.setup.limits, 0)) {
            (Exchange::Stalemate, _) => shown_by(&run, Some(JudgeFinding::Stalemate.into())),
            (Exchange::JudgeFirst(decision), _) if decision.share.is_none() => {
                follow(decision, case, &run)
            }
            (_, Some(ending)) => shown_by(&run, Some(ending)),
            (Exchange::JudgeFirst(decision), None) => follow(decision, case, &run),
            (Exchange::ProgramFirst(decision), None) => follow(decision?, case, &run),
        })
    }
}

fn follow(decision: Decision, case: &Case, run: &Run) -> Judgement {
    let reason = decision.for_student;
    let finding = match decision.share {
        Some(1.0) => None,
        Some(share) => Some(JudgeFinding::PartlyAccepted {
            percent: ((share * 1000.0).round().min(999.0) / 10.0).to_string(),
            reason,
        }),
        None => Some(JudgeFinding::CheckerRejects { reason }),
    };
    Judgement {
        partial_credit: decision.share.unwrap_or(0.0),
        remark: decision.for_tutor.map(|text| Remark::JudgeMessage {
            case: case.name.clone(),
            text,
        }),
        ..shown_by(run, finding.map(Into::into))
    }
}
