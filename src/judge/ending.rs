//! What every judge makes of the way that a run ended, and what it keeps as evidence.

use crate::model::{
    Ending, Evidence, Excerpt, Finding, Judgement, Limits, Run, Usage, last_turns, show_size,
};
use crate::sandbox::Limit;

/// What is wrong with the ending of a run that should have ended with the exit code `expected`.
pub fn bad_ending(run: &Run, limits: &Limits, expected: i32) -> Option<Finding> {
    abnormal_ending(run.ending, run.crash.as_deref(), limits, expected, false)
}

/// `None` if the program ended by itself, with the exit code `expected`.
pub fn abnormal_ending(
    ending: Ending,
    crash: Option<&str>,
    limits: &Limits,
    expected: i32,
    output_matched: bool,
) -> Option<Finding> {
    Some(match (ending, crash) {
        (Ending::Exited(code), _) if code == expected => return None,
        (Ending::Exited(_) | Ending::Signalled(_), Some(error)) => Finding::Crashed {
            error: error.to_owned(),
            output_matched,
        },
        (Ending::Exited(actual), None) => Finding::ExitCode {
            expected,
            actual,
            output_matched,
        },
        (Ending::Signalled(signal), None) => Finding::Signalled {
            signal,
            output_matched,
        },
        (Ending::Waiting, _) => Finding::WaitsForInput,
        (Ending::Exceeded(limit), _) => match limit {
            Limit::Cpu => Finding::CpuTime {
                seconds: limits.cpu.as_secs_f64().to_string(),
            },
            Limit::Wall => Finding::WallTime {
                seconds: limits.wall().as_secs_f64().to_string(),
            },
            Limit::Memory => Finding::Memory {
                limit: show_size(limits.memory),
            },
            Limit::Output => Finding::TooMuchOutput {
                limit: show_size(limits.output),
            },
            Limit::Scratch => Finding::ScratchFull {
                limit: show_size(limits.scratch),
            },
            Limit::Tasks => Finding::TooManyProcesses {
                limit: limits.processes,
            },
        },
    })
}

/// Adds what the program printed to `given`, the evidence that the case itself supplies.
pub fn judgement(
    run: &Run,
    finding: Option<Finding>,
    given: impl FnOnce() -> Evidence,
) -> Judgement {
    let mut usage = Usage::from(run);
    let evidence = finding.as_ref().map(|finding| {
        let printed = Evidence {
            output: Excerpt::around(&run.stdout, finding.line().unwrap_or(1)),
            stderr: Excerpt::of_stderr(run),
            transcript: last_turns(&run.transcript),
            ..Evidence::default()
        };
        let given = given();
        if matches!(run.ending, Ending::Exceeded(_)) {
            // How far a killed program got depends on timing.
            usage.partial = Some(Box::new(printed));
            given
        } else {
            Evidence {
                output: given.output.or(printed.output),
                stderr: printed.stderr,
                transcript: printed.transcript,
                ..given
            }
        }
    });
    Judgement {
        finding,
        evidence,
        usage: Some(usage),
        ..Judgement::default()
    }
}
