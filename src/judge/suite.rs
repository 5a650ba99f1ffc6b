//! The judge for one test of a suite. The tests of a batch share a process until one of them ends it.

use std::collections::HashMap;

use itertools::Itertools;

use super::thrown::{breakdown, finding_for, for_other_language, is_a, shown_with};
use crate::exercise::Case;
use crate::exercise::checks::SuiteTest;
use crate::model::{
    Doubt, Fault, Finding, JudgeFinding, Judgement, Report, Run, Setup, Start, Turn,
};
use crate::runner::Program;
use crate::runtime::Stop;

/// The program remembers its runs, so a batch's later tests only read what the first one has caused.
pub fn judge(test: &SuiteTest, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
    if test.language != program.language_name() {
        return Ok(for_other_language());
    }
    let mut setup = case.setup.clone();
    loop {
        let run = program.run(&setup)?;
        let results = results(&run, &setup.args);
        if let Some(result) = results.get(test.id.as_str()) {
            return judgement(*result, &run, &setup, &case.name);
        }
        let open = setup
            .args
            .iter()
            .filter(|id| !results.contains_key(id.as_str()));
        setup.args = open.cloned().collect();
    }
}

/// For at least one of the `tests`, the report that settles it, or `None` if it ended the run.
fn results<'a>(run: &'a Run, tests: &'a [String]) -> HashMap<&'a str, Option<&'a Report>> {
    let within = |scope: &'a str| {
        let is_within = move |id: &&str| {
            scope.is_empty() || *id == scope || id.split('#').next() == Some(scope)
        };
        tests.iter().map(String::as_str).filter(is_within)
    };
    let mut results = HashMap::new();
    let mut running = "";
    for (_, report) in &run.reports {
        let scope = match report {
            Report::Began { scope } => {
                running = scope;
                continue;
            }
            Report::Passed { scope }
            | Report::Failed { scope, .. }
            | Report::Skipped { scope }
            | Report::Misfit { scope, .. } => scope,
            _ => "",
        };
        for id in within(scope) {
            results.entry(id).or_insert(Some(report));
        }
    }
    // Between two tests, it is not clear whose set-up ended the run. The next run starts with that one.
    let culprits = match within(running)
        .filter(|id| !results.contains_key(id))
        .collect_vec()
    {
        culprits if running.contains('#') && !culprits.is_empty() => culprits,
        _ if !results.is_empty() => Vec::new(),
        culprits if culprits.is_empty() => within("").collect(),
        culprits => culprits,
    };
    results.extend(culprits.into_iter().map(|id| (id, None)));
    results
}

fn judgement(
    result: Option<&Report>,
    run: &Run,
    setup: &Setup,
    name: &str,
) -> Result<Judgement, Stop> {
    let (finding, thrown, place) = match result {
        Some(Report::Passed { .. }) => (None, None, None),
        Some(Report::Skipped { .. }) => (Some(Doubt::TestSkipped.into()), None, None),
        Some(Report::Misfit { error, place, .. }) => (Some(JudgeFinding::Misfit { error: error.clone() }.into()), None, place.as_ref()),
        Some(Report::Failed { thrown, .. }) => {
            let finding = match finding_for(thrown, &setup.limits) {
                _ if is_a(thrown, "SystemExit") => JudgeFinding::ExitedInCall.into(),
                // pytest raises `Failed` where an exception did not come.
                Finding::Crashed { error, .. } if is_a(thrown, "AssertionError") || is_a(thrown, "Failed") => {
                    let message = error.split_once(": ").map_or(&*error, |(_, message)| message);
                    JudgeFinding::AssertionFailed { error: message.to_owned() }.into()
                }
                other => other,
            };
            (Some(finding), Some(thrown), thrown.place.as_ref())
        }
        Some(_) => return Err(Fault(format!("the framework did not run the test {name}; is it private, or in an inner class without @Nested?")).into()),
        None => (Some(breakdown(run, &setup.limits)?), None, None),
    };
    let line = place.and_then(|place| {
        Some(Turn::Input(format!(
            "{place}: {}\n",
            line_at(place, &setup.start)?
        )))
    });
    let mut judgement = shown_with(run, finding, Vec::from_iter(line), thrown);
    judgement.misfit_at = place.cloned();
    if let Some(usage) = &mut judgement.usage {
        usage.cpu_ms /= setup.args.len() as u64;
    }
    Ok(judgement)
}

fn line_at(place: &str, start: &Start) -> Option<String> {
    let (Start::Suite(suite), (name, line)) = (start, place.rsplit_once(':')?) else {
        return None;
    };
    let file = suite.files.iter().find(|file| file.path == name)?;
    Some(
        file.text()
            .lines()
            .nth(line.parse::<usize>().ok()?.checked_sub(1)?)?
            .trim()
            .to_owned(),
    )
}
