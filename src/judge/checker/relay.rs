//! Passes messages between a program and an interactive judge.
//!
//! The two take turns, each running until it waits for the other. So who failed first never
//! depends on timing, and neither can block the other by not reading.

use super::run::{CheckerRun, Decision};
use crate::judge::talk::{SECOND_CHANCES, listen_to_end};
use crate::model::Fault;
use crate::runtime::Session;
use crate::sandbox::{Event, Until};

pub enum Exchange {
    /// The judge ended on what it had been told.
    JudgeFirst(Decision),
    /// The judge was still reading when the program ended. If the program broke down, whatever
    /// the judge makes of the missing rest is beside the point.
    ProgramFirst(Result<Decision, Fault>),
    /// Each waits for the other.
    Stalemate,
}

pub fn relay(program: &mut Session, mut judge: CheckerRun) -> Result<Exchange, Fault> {
    let mut silent_rounds = 0;
    while silent_rounds <= SECOND_CHANCES {
        let heard = program.listen()?;
        judge.process.send(&heard.output);
        let event = judge.process.wait(Until::Input)?;
        let reply = judge.process.take_stdout();
        if heard.is_waiting {
            program.send(&reply);
        }
        if event == Event::Ended {
            return let_finish(program, judge.close()?).map(Exchange::JudgeFirst);
        }
        if !heard.is_waiting {
            judge.process.close_input();
            judge.process.wait(Until::End)?;
            return Ok(Exchange::ProgramFirst(judge.close()));
        }
        let is_silent = heard.output.is_empty() && reply.is_empty();
        silent_rounds = if is_silent { silent_rounds + 1 } else { 0 };
    }
    Ok(Exchange::Stalemate)
}

/// An accepted program still has to end normally. A rejected one is of no more interest.
fn let_finish(program: &mut Session, decision: Decision) -> Result<Decision, Fault> {
    if decision.share.is_some() {
        program.close_input();
        listen_to_end(program)?;
    }
    Ok(decision)
}
