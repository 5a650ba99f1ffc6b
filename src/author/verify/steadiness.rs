//! Runs the reference once more, with half of each limit. It has to do what it did before.

use super::Item;
use crate::compare;
use crate::engine::{Harness, Reference};
use crate::exercise::{Case, Exercise};
use crate::judge::bad_ending;
use crate::model::{Compare, Comparison, Expectation, Fault, Finding, Limits, Verdict};
use crate::runner::Program;
use crate::runtime::{Rejection, Stop};
use crate::words::Lang;

/// `anew` starts a process for each run, as a student's program may need.
pub fn items(
    exercise: &Exercise,
    reference: &Reference,
    harness: &Harness,
    anew: &Harness,
) -> Result<[Item; 2], Fault> {
    let mut program = reference.start(harness)?;
    let mut second = reference.start(anew)?;
    let mut judges = harness.judges();
    let mut unsteady = Vec::new();
    let mut tight = Vec::new();
    for case in &exercise.cases {
        let finding = match case.check.expectation() {
            Some(expectation) => run_twice(case, expectation, &mut program, &mut second),
            // A judge may need thousands of runs, which is too many for a process each.
            None => judges
                .judge(&halved(case), &mut program)
                .map(|judgement| judgement.finding),
        };
        let Some(finding) = finding.unwrap_or_else(|stop| Some(Rejection::from(stop).finding))
        else {
            continue;
        };
        let problem = format!("{}: {}", case.name, Lang::En.describe("finding", &finding));
        match finding.verdict() {
            Verdict::InternalError => return Err(Fault(problem)),
            Verdict::Timeout | Verdict::MemoryLimit | Verdict::OutputLimit => tight.push(problem),
            _ => unsteady.push(problem),
        }
    }
    Ok([
        Item::new("the reference repeats itself", unsteady),
        Item::new("the reference needs at most half of each limit", tight),
    ])
}

/// How the second run differs from the first.
fn run_twice(
    case: &Case,
    expectation: &Expectation,
    first: &mut Program,
    second: &mut Program,
) -> Result<Option<Finding>, Stop> {
    let the_same = Expectation {
        stdout: Some(first.run(&expectation.prepare(&case.setup))?.stdout),
        comparison: Comparison {
            mode: if expectation.comparison.mode == Compare::AnyOrder {
                Compare::AnyOrder
            } else {
                Compare::Exact
            },
            ..Comparison::default()
        },
        ..Expectation::default()
    };
    let setup = expectation.prepare(&halved(case).setup);
    let run = second.run(&setup)?;
    let ending = bad_ending(&run, &setup.limits, expectation.exit_code.of(&run));
    Ok(ending.or_else(|| compare::check(&the_same, &run.stdout)))
}

fn halved(case: &Case) -> Case {
    let mut case = case.clone();
    let limits = case.setup.limits;
    case.setup.limits = Limits {
        cpu: limits.cpu / 2,
        memory: limits.memory.div_ceil(2),
        output: limits.output.div_ceil(2),
        scratch: limits.scratch.div_ceil(2),
        ..limits
    };
    case
}
