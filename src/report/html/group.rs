//! Students who have one thing in common. Its heading says only what holds for all of them.

use itertools::Itertools;
use maud::{Markup, html};
use serde_json::{Value, json};

use super::parts::{anchor, student_link, tone};
use crate::model::{CaseResult, SubmissionResult};
use crate::report::feedback::verdict_of;
use crate::text::printable;
use crate::words::Lang;

const MOST_CASES_NAMED: usize = 3;

pub struct Member<'a> {
    pub submission: &'a SubmissionResult,
    /// The first explains them all.
    pub cases: Vec<&'a CaseResult>,
}

/// On a page that `is_live`, they can be marked together.
pub fn group(members: &[Member], is_live: bool, lang: Lang) -> Markup {
    let shared = |text: &dyn Fn(&Member) -> Option<String>| {
        members.iter().map(text).all_equal_value().ok().flatten()
    };
    let finding =
        |member: &Member| Some(lang.describe("finding", member.cases[0].finding.as_ref()?));
    let firsts = || members.iter().map(|member| member.cases[0]);
    let advice = in_common(firsts().map(|case| json!(case.diagnosis())))
        .map(|diagnosis| lang.describe("diagnosis", diagnosis));
    let found = in_common(firsts().map(|case| json!(case.finding)))
        .map(|finding| lang.describe("finding", finding));
    let about = shared(&|member| Some(printable(&member.cases[0].name)))
        .filter(|_| members[0].cases[0].usage.is_some());
    let verdict = shared(&|member| Some(verdict_of(member.cases[0], lang)));
    let told = advice
        .or(found)
        .unwrap_or_else(|| lang.say("report-in-ways", ()));
    let list = format!(
        "{}{}",
        anchor(members[0].submission),
        members[0].cases[0].name
    );
    html! {
        details.shared data-list=(list) {
            summary {
                b { (members.len()) " ×" } " "
                span class=(tone(members[0].cases[0].verdict)) { (verdict.into_iter().chain(about).join(": ")) } " "
                (told)
            }
            ul { @for member in members { li {
                @let names = member.cases.iter().map(|case| &case.name).collect_vec();
                @if is_live {
                    @let target = json!({ "student": anchor(member.submission), "seen": member.submission.source_hash, "cases": names });
                    input type="checkbox" checked data-target=(target) aria-label=(printable(&member.submission.name)); " "
                }
                (student_link(member.submission)) " "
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
