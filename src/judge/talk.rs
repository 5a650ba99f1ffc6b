//! What the judges that talk to a program share.

use super::ending::{bad_ending, judgement};
use crate::model::{Ending, Evidence, Fault, Finding, Judgement, Limits, Run};
use crate::runtime::Session;

/// Where silence stands in for waiting, a program may only be slow. Elsewhere asking again costs nothing.
pub const SECOND_CHANCES: usize = 10;

/// Listens until the output `is_enough`, or nothing more is going to come.
/// Returns the output, and whether the program is waiting.
pub fn listen_for(
    session: &mut Session,
    is_enough: impl Fn(&[u8]) -> bool,
) -> Result<(Vec<u8>, bool), Fault> {
    let mut heard = session.listen()?;
    for _ in 0..SECOND_CHANCES {
        if !heard.is_waiting || is_enough(&heard.output) {
            break;
        }
        let more = session.listen()?;
        heard.output.extend(more.output);
        heard.is_waiting = more.is_waiting;
    }
    Ok((heard.output, heard.is_waiting))
}

/// Lets the program run to its end, or until it waits for input that will not come.
pub fn listen_to_end(session: &mut Session) -> Result<(), Fault> {
    listen_for(session, |_| false).map(drop)
}

/// Like [`bad_ending`], for a program that the judge may have stopped while it waited.
pub fn breakdown(run: &Run, limits: &Limits) -> Option<Finding> {
    bad_ending(run, limits, 0).filter(|_| run.ending != Ending::Waiting)
}

/// The judgement that `run` shows.
pub fn shown_by(run: &Run, finding: Option<Finding>) -> Judgement {
    Judgement {
        shown: Some(Box::new(run.clone())),
        ..judgement(run, finding, Evidence::default)
    }
}
