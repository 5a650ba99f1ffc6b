//! Signs that the course or the host is at fault for the marks of many.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use serde_json::json;

use crate::model::{CaseResult, Finding, Results, SubmissionResult, Verdict};
use crate::toolchain::built_in_languages;
use crate::words::Lang;

/// What one student does says nothing about the course.
const SEVERAL: usize = 2;
const MOST_OF_A_KIND: usize = 5;

/// A sentence for each, with its cause.
pub fn alarms(results: &Results, lang: Lang) -> Vec<String> {
    let reference = results
        .reference_failures
        .iter()
        .map(|failure| (&*failure.case, &failure.finding));
    let mut alarms = by_cause("alarm-reference", reference.collect(), lang);
    alarms.extend(by_cause("alarm-nobody", passed_by_nobody(results), lang));
    let missing = missing(results)
        .into_iter()
        .filter(|(_, count)| *count >= SEVERAL);
    let say = |((language, name), count)| {
        lang.say(
            "alarm-missing",
            json!({ "language": language, "name": name, "count": count }),
        )
    };
    alarms.extend(missing.take(MOST_OF_A_KIND).map(say));
    alarms
}

/// Cases that fail in the same way share a sentence, and so do all that are past the limit.
fn by_cause(id: &str, failures: Vec<(&str, &Finding)>, lang: Lang) -> Vec<String> {
    let causes = failures
        .iter()
        .map(|(_, finding)| *finding)
        .unique()
        .take(MOST_OF_A_KIND)
        .collect_vec();
    let place = |finding| {
        causes
            .iter()
            .position(|cause| *cause == finding)
            .unwrap_or(MOST_OF_A_KIND - 1)
    };
    let say = |(index, cause): (usize, &&Finding)| {
        let cases = failures
            .iter()
            .filter(|(_, finding)| place(*finding) == index)
            .collect_vec();
        let cause = lang.describe("finding", cause);
        lang.say(
            id,
            json!({ "case": cases[0].0, "more": cases.len() - 1, "cause": cause }),
        )
    };
    causes.iter().enumerate().map(say).collect()
}

/// Each with the finding that most have there.
fn passed_by_nobody(results: &Results) -> Vec<(&str, &Finding)> {
    let names = results
        .submissions
        .iter()
        .take(1)
        .flat_map(|first| &first.cases)
        .map(|case| case.name.as_str());
    let by_name = results
        .cases()
        .filter(|case| was_tried(case))
        .into_group_map_by(|case| case.name.as_str());
    let commonest = |name| {
        let findings: Option<Vec<&Finding>> = by_name
            .get(name)?
            .iter()
            .map(|case| case.finding.as_ref())
            .collect();
        let findings = findings.filter(|findings| findings.len() >= SEVERAL)?;
        let counts = findings.iter().counts();
        Some((
            name,
            *findings
                .iter()
                .rev()
                .max_by_key(|finding| counts[finding])?,
        ))
    };
    names.filter_map(commonest).collect()
}

/// An open case has a warning of its own.
fn was_tried(case: &CaseResult) -> bool {
    !case.verdict.is_open()
        && case.verdict != Verdict::Skipped
        && !case
            .finding
            .as_ref()
            .is_some_and(Finding::is_nothing_to_read)
}

/// For each language and name of a module, how many submissions did not find it.
fn missing(results: &Results) -> BTreeMap<(&str, &str), usize> {
    let mut counts = BTreeMap::new();
    for module in results.submissions.iter().flat_map(missed_by) {
        *counts.entry(module).or_default() += 1;
    }
    counts
}

fn missed_by(submission: &SubmissionResult) -> BTreeSet<(&str, &str)> {
    let crashes = submission
        .cases
        .iter()
        .filter_map(|case| match &case.finding {
            Some(Finding::Crashed { error, .. }) => Some((submission.code_of(&case.name), error)),
            _ => None,
        });
    let logs = submission
        .programs()
        .into_iter()
        .filter_map(|code| Some((code, &code.compiler?.log)));
    let missing = crashes.chain(logs).filter_map(|(code, text)| {
        let language = built_in_languages()
            .iter()
            .find(|language| Some(&*language.name) == code.language)?;
        Some((language.name.as_str(), language.missing_in(text)?))
    });
    missing.collect()
}
