//! For a case with `memory-check` that a program has passed: does it leak, or touch memory that is not its own?
//!
//! That takes a run of its own, so that the output is judged as in any other case.

use super::ending::{judgement, trace_of};
use super::{dialogue, suite};
use crate::exercise::Case;
use crate::model::{
    Doubt, Ending, Evidence, Excerpt, Finding, Judgement, Limits, Profile, Run, Start,
};
use crate::runner::Program;
use crate::runtime::Stop;

/// A checked program is slower, and keeps freed memory to see whether it is used again.
const TIME_FACTOR: u32 = 10;
const MEMORY_FACTOR: u64 = 4;

/// `passed` is what the case has come to so far.
pub fn judge(passed: Judgement, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
    if !program
        .language()
        .syntax
        .is_some_and(|syntax| syntax.is_native())
    {
        return Ok(passed);
    }
    let run = match checked_run(case, program) {
        Ok(run) => run,
        // The program has built before, so it is the checker that this computer lacks.
        Err(Stop::Rejected(_)) => return Ok(unchecked(passed)),
        Err(fault) => return Err(fault),
    };
    let finding = match &run.cause {
        Some(cause) => Finding::from(cause.clone()),
        None if matches!(run.ending, Ending::Exited(_)) => return Ok(passed),
        None => return Ok(unchecked(passed)),
    };
    let trace = trace_of(Some(&finding));
    let evidence = match (&case.setup.start, passed.shown.as_deref()) {
        (Start::Main, _) => {
            return Ok(judgement(&run, Some(finding), || {
                Evidence::of_input(&case.setup)
            }));
        }
        // The checker's own report would show the lines of hidden tests.
        (Start::Suite(_), _) | (_, None) => Evidence::default(),
        (_, Some(shown)) => Evidence {
            transcript: shown.transcript.clone(),
            stderr: Excerpt::of_stderr(&run),
            is_of_calls: true,
            ..Evidence::default()
        },
    };
    Ok(Judgement {
        finding: Some(finding),
        evidence: Some(Evidence { trace, ..evidence }),
        ..passed
    })
}

fn unchecked(passed: Judgement) -> Judgement {
    Judgement {
        finding: Some(Doubt::MemoryUnchecked.into()),
        ..passed
    }
}

fn checked_run(case: &Case, program: &mut Program) -> Result<Run, Stop> {
    let mut checked = case.clone();
    let limits = case.setup.limits;
    checked.setup.profile = Profile::MemoryChecked;
    checked.setup.keeps_stderr = true;
    checked.setup.limits = Limits {
        cpu: limits.cpu * TIME_FACTOR,
        memory: limits.memory * MEMORY_FACTOR,
        ..limits
    };
    if let Some(test) = case.check.suite_test() {
        return suite::run_alone(test, &checked, program);
    }
    match case.check.try_as_dialogue_ref() {
        Some(script) => dialogue::run(script, &checked, program),
        None => program.run(&checked.setup),
    }
}
