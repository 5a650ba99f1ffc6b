//! The judge that asks a tutor's own program, on the Kattis protocol.

mod built;
mod relay;
mod run;

use std::fs;

pub use built::Checkers;
use relay::{Exchange, relay};
use run::{CheckerRun, Decision};

use super::ending::bad_ending;
use super::talk::shown_by;
use crate::exercise::Case;
use crate::exercise::checks::CheckerCall;
use crate::model::{Evidence, Fault, File, Finding, JudgeFinding, Judgement, Remark, Run};
use crate::runner::Program;
use crate::runtime::{Stop, read_files, write_files};
use crate::sandbox::{PrivateFolder, Until, private_folder};

const MOST_PASSES: usize = 10;

struct ByChecker<'a> {
    call: &'a CheckerCall,
    checkers: &'a Checkers,
    folder: PrivateFolder,
}

/// What one run came to, and the input of another that the checker asks for.
type Pass = (Judgement, Option<Vec<u8>>);

pub fn judge(
    call: &CheckerCall,
    checkers: &Checkers,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let folder = private_folder("checker").map_err(Fault::from)?;
    let judge = ByChecker {
        call,
        checkers,
        folder,
    };
    let mut case = case.clone();
    case.setup.collects = call.writes.iter().map(|file| file.path.clone()).collect();
    for _ in 0..MOST_PASSES {
        let pass = match call.checker.is_interactive {
            true => judge.interact(&case, program)?,
            false => judge.check_output(&case, &program.run(&case.setup)?)?,
        };
        match pass {
            (_, Some(input)) => case.setup.stdin = input,
            (mut judgement, None) => {
                if let Some(evidence) = judgement
                    .evidence
                    .as_mut()
                    .filter(|_| !call.checker.is_interactive)
                {
                    Evidence {
                        input: evidence.input,
                        input_end: evidence.input_end,
                        args: evidence.args,
                        files: evidence.files,
                        ..
                    } = Evidence::of_input(&case.setup);
                }
                return Ok(judgement);
            }
        }
    }
    Err(Fault(format!(
        "the checker asked for more than {MOST_PASSES} passes"
    ))
    .into())
}

impl ByChecker<'_> {
    fn open(&self, case: &Case) -> Result<CheckerRun<'_>, Fault> {
        CheckerRun::open(
            self.checkers,
            self.call,
            &case.setup.stdin,
            self.folder.path(),
        )
    }

    fn check_output(&self, case: &Case, run: &Run) -> Result<Pass, Stop> {
        if let Some(finding) = bad_ending(run, &case.setup.limits, 0) {
            return Ok((shown_by(run, Some(finding)), None));
        }
        let feedback = self.folder.path().join("feedback");
        // The last pass may have left links in them.
        for folder in ["written", "expected"] {
            let _ = std::fs::remove_dir_all(feedback.join(folder));
        }
        for File { path, bytes } in &self.call.writes {
            let Some(written) = run.file(path) else {
                return Ok((
                    shown_by(run, Some(Finding::FileMissing { file: path.clone() })),
                    None,
                ));
            };
            let files = [("written", written), ("expected", bytes)];
            write_files(
                &feedback,
                &files.map(|(folder, bytes)| File::new(format!("{folder}/{path}"), bytes)),
            )?;
        }
        let mut checker = self.open(case)?;
        checker.process.send(&run.stdout);
        checker.process.close_input();
        checker.process.wait(Until::End).map_err(Fault::from)?;
        Ok(follow(checker.close()?, case, run))
    }

    /// The case's input is the judge's secret: the program gets only what the judge tells it.
    fn interact(&self, case: &Case, program: &mut Program) -> Result<Pass, Stop> {
        // A talk may have to start over, and then the judge must find its files as they were.
        let before = read_files(self.folder.path(), |path| path.starts_with("feedback/"))?;
        let (exchange, run) = program.converse(&case.setup, |session| {
            let _ = fs::remove_dir_all(self.folder.path().join("feedback"));
            write_files(self.folder.path(), &before)?;
            relay(session, self.open(case)?)
        })?;
        Ok(match (exchange, bad_ending(&run, &case.setup.limits, 0)) {
            (Exchange::Stalemate, _) => {
                (shown_by(&run, Some(JudgeFinding::Stalemate.into())), None)
            }
            (Exchange::JudgeFirst(decision), _) if decision.share.is_none() => {
                follow(decision, case, &run)
            }
            (_, Some(ending)) => (shown_by(&run, Some(ending)), None),
            (Exchange::JudgeFirst(decision), None) => follow(decision, case, &run),
            (Exchange::ProgramFirst(decision), None) => follow(decision?, case, &run),
        })
    }
}

fn follow(decision: Decision, case: &Case, run: &Run) -> Pass {
    let reason = decision.for_student;
    let finding = match decision.share {
        Some(1.0) => None,
        Some(share) => Some(JudgeFinding::PartlyAccepted {
            percent: ((share * 1000.0).round().min(999.0) / 10.0).to_string(),
            reason,
        }),
        None => Some(JudgeFinding::CheckerRejects { reason }),
    };
    let judgement = Judgement {
        partial_credit: decision.share.unwrap_or(0.0),
        remark: decision.for_tutor.map(|text| Remark::JudgeMessage {
            case: case.name.clone(),
            text,
        }),
        ..shown_by(run, finding.map(Into::into))
    };
    (judgement, decision.next_pass)
}
