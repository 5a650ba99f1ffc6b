//! One run of a checker: the files that it gets, and the decision that it leaves.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use super::built::{Checkers, main_file};
use crate::exercise::checks::CheckerCall;
use crate::model::Fault;
use crate::sandbox::{End, Outcome, Process};
use crate::text::{clip, decode, escape_invalid, read_file};

const ACCEPTED: End = End::Exited(42);
const REJECTED: End = End::Exited(43);
const LONGEST_MESSAGE: usize = 1000;
const NEXT_PASS_MEBIBYTES: u64 = 64;

pub struct CheckerRun<'a> {
    pub process: Process,
    call: &'a CheckerCall,
    folder: &'a Path,
}

pub struct Decision {
    /// The share of the points, from 0 to 1. `None` is a rejection.
    pub share: Option<f64>,
    pub for_student: Option<String>,
    pub for_tutor: Option<String>,
    /// The input of one more run that the checker asks for.
    pub next_pass: Option<Vec<u8>>,
}

impl<'a> CheckerRun<'a> {
    /// All passes of a case share the `folder`, in which a checker may keep what it needs to remember.
    pub fn open(
        checkers: &Checkers,
        call: &'a CheckerCall,
        input: &[u8],
        folder: &'a Path,
    ) -> Result<Self, Fault> {
        // The last pass may have left a link in a file's place.
        let write = |name: &str, bytes: &[u8]| {
            let _ = fs::remove_file(folder.join(name));
            fs::File::create_new(folder.join(name))?.write_all(bytes)
        };
        (write("input", input).and_then(|()| write("answer", &call.answer)))
            .and_then(|()| fs::create_dir_all(folder.join("feedback")))
            .map_err(Fault::during("write the checker's files"))?;
        let process = checkers.start(&call.checker, &["input", "answer", "feedback/"], folder)?;
        Ok(Self {
            process,
            call,
            folder,
        })
    }

    /// Anything but a clear yes or no is the checker's fault.
    pub fn close(self) -> Result<Decision, Fault> {
        let outcome = self.process.finish()?;
        let feedback = self.folder.join("feedback");
        let share = match outcome.end {
            ACCEPTED => read_share(&feedback, self.call.points.to_f64()).map(Some),
            REJECTED => Ok(None),
            _ => Err(describe_failure(&outcome)),
        };
        let name = main_file(&self.call.checker);
        Ok(Decision {
            share: share.map_err(|cause| Fault(format!("the checker {name} {cause}")))?,
            for_student: read_note(&feedback.join("teammessage.txt")),
            for_tutor: read_note(&feedback.join("judgemessage.txt")),
            next_pass: take_next_pass(&feedback.join("nextpass.in"))
                .map_err(Fault::during("read nextpass.in"))?
                .filter(|_| outcome.end == ACCEPTED),
        })
    }
}

fn read_share(feedback: &Path, points: f64) -> Result<f64, String> {
    let read = |name: &str, most: f64| {
        let text = read_note(&feedback.join(name))?;
        Some(match text.parse::<f64>() {
            Ok(score) if score == most => Ok(1.0),
            Ok(score) if (0.0..most).contains(&score) => Ok(score / most),
            _ => Err(format!(
                "wrote \"{text}\" to {name}, and not a number from 0 to {most}"
            )),
        })
    };
    match (read("score.txt", points), read("score_multiplier.txt", 1.0)) {
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt".to_owned()),
        (score, multiplier) => score.or(multiplier).unwrap_or(Ok(1.0)),
    }
}

fn take_next_pass(path: &Path) -> io::Result<Option<Vec<u8>>> {
    if !is_plain(path) {
        return Ok(None);
    }
    let input = read_file(path, NEXT_PASS_MEBIBYTES)?;
    fs::remove_file(path).map(|()| Some(input))
}

/// A link would be followed with the tutor's rights, outside the sandbox.
fn is_plain(path: &Path) -> bool {
    let is_no_link = |path: &Path| {
        path.symlink_metadata()
            .is_ok_and(|entry| entry.is_file() || entry.is_dir())
    };
    path.ancestors().take(2).all(is_no_link)
}

fn read_note(path: &Path) -> Option<String> {
    if !is_plain(path) {
        return None;
    }
    let mut bytes = Vec::new();
    let file = fs::File::open(path).ok()?;
    file.take(4 * LONGEST_MESSAGE as u64 + 4)
        .read_to_end(&mut bytes)
        .ok()?;
    let text = decode(&bytes).unwrap_or_else(|_| escape_invalid(&bytes));
    Some(clip(text.trim(), LONGEST_MESSAGE)).filter(|text| !text.is_empty())
}

fn describe_failure(outcome: &Outcome) -> String {
    let how = match outcome.end {
        End::Exited(code) => format!("ended with exit code {code}, and not with 42 or 43"),
        End::Signalled(signal) => format!("was ended by signal {signal}"),
        End::Exceeded(limit) => format!("went over its limit ({limit:?})").to_lowercase(),
        End::Stopped => "did not end".to_owned(),
    };
    let stderr = escape_invalid(&outcome.stderr);
    // Java names the cause first and Python last, and both indent their stack traces.
    match stderr
        .lines()
        .rfind(|line| line.starts_with(|first: char| !first.is_whitespace()))
    {
        Some(cause) => format!("{how}: {}", clip(cause, LONGEST_MESSAGE)),
        None => how,
    }
}
