//! Students who have one thing in common. Its heading says only what holds for all of them.

use itertools::Itertools;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::{anchor, student_link, tone};
use crate::model::{CaseResult, Evidence, SubmissionResult, Usage};
use crate::report::feedback::verdict_of;
use crate::text::printable;
use crate::words::Lang;

const MOST_CASES_NAMED: usize = 3;

/// A class has very many, so each keeps only what its line shows.
pub struct Member {
    pub id: String,
    name: String,
    version: String,
    /// It explains all their cases here.
    first: Box<CaseResult>,
    pub cases: Vec<String>,
}

impl Member {
    /// There is at least one of the `cases`.
    pub fn new(submission: &SubmissionResult, cases: &[&CaseResult]) -> Self {
        let first = cases[0];
        let diagnosis = first.diagnosis().map(|diagnosis| Evidence {
            diagnosis: Some(diagnosis.clone()),
            ..Evidence::default()
        });
        Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            version: submission.version.clone(),
            first: Box::new(CaseResult {
                evidence: diagnosis.map(Box::new),
                usage: first.usage.as_ref().map(|_| Usage::default()),
                message: None,
                hint: None,
                ..first.clone()
            }),
            cases: cases.iter().map(|case| case.name.clone()).collect(),
        }
    }
}

/// On a page that `is_live`, they can be marked together.
pub fn group(members: &[Member], is_live: bool, lang: Lang) -> Markup {
    let shared = |text: &dyn Fn(&Member) -> Option<String>| {
        members.iter().map(text).all_equal_value().ok().flatten()
    };
    let finding = |member: &Member| Some(lang.describe("finding", member.first.finding.as_ref()?));
    let firsts = || members.iter().map(|member| &member.first);
    let advice = in_common(firsts().map(|case| json!(case.diagnosis())))
        .map(|diagnosis| lang.describe("diagnosis", diagnosis));
    let found = in_common(firsts().map(|case| json!(case.finding)))
        .map(|finding| lang.describe("finding", finding));
    let about = shared(&|member| Some(printable(&member.first.name)))
        .filter(|_| members[0].first.usage.is_some());
    let verdict = shared(&|member| Some(verdict_of(&member.first, lang)));
    let told = advice
        .or(found)
        .unwrap_or_else(|| lang.say("report-in-ways", ()));
    let list = format!("{}{}", anchor(&members[0].id), members[0].first.name);
    html! {
        details.shared data-list=(list) {
            summary {
                b { (members.len()) " ×" } " "
                span class=(tone(members[0].first.verdict)) { (verdict.into_iter().chain(about).join(": ")) } " "
                (told)
            }
            ul { @for member in members { li {
                @let names = &member.cases;
                @if is_live {
                    @let target = json!({ "student": anchor(&member.id), "seen": member.version, "cases": names });
                    input type="checkbox" checked data-target=(target) aria-label=(printable(&member.name)); " "
                }
                (student_link(&member.id, &member.name)) " "
                small {
                    (lang.say("feedback-names", json!({ "names": names[..names.len().min(MOST_CASES_NAMED)], "more": names.len().saturating_sub(MOST_CASES_NAMED) })))
                    @if let Some(finding) = finding(member).filter(|finding| *finding != told) { ": " (finding) }
                }
            } } }
            @if is_live { form.together {
                input name="value" size="12" required placeholder=(lang.say("review-together-points", ())) aria-label=(lang.say("review-together-points", ())); " "
                input name="reason" placeholder=(lang.say("review-reason", ())) aria-label=(lang.say("review-reason", ())); " "
                button { (lang.say("review-together", ())) }
            } }
        }
    }
}

/// Of findings or diagnoses of one kind, one with an ellipsis wherever they differ.
fn in_common(values: impl Iterator<Item = Value>) -> Option<Value> {
    let common = values.reduce(|mut one, other| {
        for (name, field) in one
            .as_object_mut()
            .into_iter()
            .flatten()
            .filter(|(name, field)| other[name] != **field)
        {
            *field = if name == "kind" {
                Value::Null
            } else {
                "…".into()
            };
        }
        one
    });
    common.filter(|value| value["kind"].is_string())
}
