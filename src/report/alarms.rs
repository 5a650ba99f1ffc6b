//! Signs that the course or the host is at fault for the marks of many.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use serde_json::json;

use crate::model::{CaseResult, Finding, Results, SubmissionResult, Verdict};
use crate::toolchain::missing_library;
use crate::words::Lang;

/// What one student does says nothing about the course.
const SEVERAL: usize = 2;
const MOST_OF_A_KIND: usize = 5;

/// Gathers the signs, one submission at a time.
#[derive(Default)]
pub struct Alarms {
    /// By the name of a case, how it has failed. `None` once somebody has passed it.
    failures: HashMap<String, Option<Failures>>,
    /// For each language and name of a module, how many submissions did not find it.
    missing: BTreeMap<(String, String), usize>,
}

/// For each finding, how many have it, and how many others were seen before it.
type Failures = HashMap<Finding, (usize, Reverse<usize>)>;

impl Alarms {
    pub fn add(&mut self, submission: &SubmissionResult) {
        for case in submission.cases.iter().filter(|case| was_tried(case)) {
            let known = self
                .failures
                .entry(case.name.clone())
                .or_insert_with(|| Some(Failures::new()));
            match (case.finding.as_ref().map(Finding::failure), known) {
                (Some(finding), Some(failures)) => {
                    let position = Reverse(failures.len());
                    failures.entry(finding.clone()).or_insert((0, position)).0 += 1;
                }
                (_, known) => *known = None,
            }
        }
        for (language, name) in missed_by(submission) {
            *self
                .missing
                .entry((language.to_owned(), name.to_owned()))
                .or_default() += 1;
        }
    }

    /// A sentence for each, with its cause.
    pub fn sentences(&self, heading: &Results, lang: Lang) -> Vec<String> {
        let reference = heading.reference_failures.iter();
        let reference = reference.map(|failure| (&*failure.case, &failure.finding));
        let mut alarms = by_cause("alarm-reference", reference.collect(), lang);
        alarms.extend(by_cause(
            "alarm-nobody",
            self.passed_by_nobody(heading),
            lang,
        ));
        let missing = self.missing.iter().filter(|(_, count)| **count >= SEVERAL);
        for ((language, name), count) in missing.take(MOST_OF_A_KIND) {
            let facts = json!({ "language": language, "name": name, "count": count });
            alarms.push(lang.say("alarm-missing", facts));
        }
        alarms
    }

    /// Each with the finding that most have there.
    fn passed_by_nobody<'a>(&'a self, heading: &'a Results) -> Vec<(&'a str, &'a Finding)> {
        let commonest = |case: &'a CaseResult| {
            let failures = self.failures.get(&case.name)?.as_ref()?;
            let tried: usize = failures.values().map(|(count, _)| count).sum();
            let (finding, _) = failures.iter().max_by_key(|(_, rank)| *rank)?;
            (tried >= SEVERAL).then_some((&*case.name, finding))
        };
        let cases = heading
            .typical()
            .into_iter()
            .flat_map(|typical| &typical.cases);
        cases.filter_map(commonest).collect()
    }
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

/// Any other open case has a warning of its own.
fn was_tried(case: &CaseResult) -> bool {
    let failure = case.finding.as_ref().map(Finding::failure);
    failure.is_none_or(|failure| {
        let verdict = failure.verdict();
        !verdict.is_open() && verdict != Verdict::Skipped && !failure.is_nothing_to_read()
    })
}

fn missed_by(submission: &SubmissionResult) -> BTreeSet<(&str, &str)> {
    let missing = submission.cases.iter().filter_map(|case| {
        let code = submission.code_of(&case.name);
        let name = missing_library(case.finding.as_ref()?.failure(), code)?;
        Some((code.language?, name))
    });
    missing.collect()
}
