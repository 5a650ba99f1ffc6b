//! What a person has to decide, each with the override that settles it.

use maud::{Markup, html};
use serde_json::json;

use super::parts::student_link;
use crate::model::{
    CaseResult, Note, Override, Points, Results, SubmissionResult, Verdict, version_of,
};
use crate::text::printable;
use crate::words::Lang;

pub fn list(results: &Results, is_live: bool, lang: Lang) -> Option<Markup> {
    let submissions = results.submissions.iter();
    let open: Vec<_> = submissions
        .filter(|submission| submission.points.is_none())
        .collect();
    (!open.is_empty()).then(|| {
        html! {
            @if !is_live { p { (lang.say("report-review-how", ())) } }
            (super::shared_mistakes::doubts(results, is_live, lang))
            div.scroller.names[is_live] data-list="review" { @for submission in open {
                @if is_live { (student_link(submission)) " " } @else { (entry(submission, lang)) }
            } }
        }
    })
}

fn entry(submission: &SubmissionResult, lang: Lang) -> Markup {
    let open: Vec<&CaseResult> = submission
        .cases
        .iter()
        .filter(|case| case.points.is_none())
        .collect();
    let outdated = &submission.outdated_overrides;
    let offer = |case: Option<&str>, max: Points, range: &str| {
        let earlier = outdated
            .iter()
            .find(|entry| entry.case.as_deref() == case && entry.group.is_none());
        override_text(submission, case, earlier, (max, range), lang)
    };
    let is_outdated = |case: Option<&str>| {
        outdated
            .iter()
            .any(|entry| entry.case.as_deref() == case && entry.group.is_none())
    };
    let overrides: Vec<String> = if open.len() == submission.cases.len() || is_outdated(None) {
        // An override of the total is final, so it has to hold the penalties already.
        let best = submission.most_points() + submission.adjusted_by();
        let range = if submission.adjustments.is_empty() {
            "report-range"
        } else {
            "report-range-less-penalties"
        };
        vec![offer(None, best, range)]
    } else {
        let cases = submission.cases.iter();
        let asked = cases.filter(|case| case.points.is_none() || is_outdated(Some(&case.name)));
        asked
            .map(|case| offer(Some(&case.name), case.max_points, "report-range"))
            .collect()
    };
    html! {
        div.review {
            div {
                h3 { (student_link(submission)) }
                @for note in &submission.notes {
                    @if matches!(note.note, Note::OverrideOutdated { .. } | Note::Conflict { .. } | Note::AttemptOutdated { .. }) { p { (lang.describe("note", &note.note)) } }
                }
                @for alike in open.chunk_by(|one, next| one.finding == next.finding) { (reason(alike, lang)) }
                @if open.iter().any(|case| case.verdict == Verdict::InternalError) {
                    p.faint { (lang.say("report-regrade", ())) }
                }
            }
            @if !overrides.is_empty() {
                pre { (overrides.join("\n")) }
                button.copy data-done=(lang.say("report-copied", ())) { (lang.say("report-copy", ())) }
            }
        }
    }
}

fn reason(alike: &[&CaseResult], lang: Lang) -> Markup {
    let names = json!({ "names": alike[0].name, "more": alike.len() - 1 });
    html! {
        p {
            b { (lang.say("feedback-names", names)) }
            @if let Some(finding) = &alike[0].finding { ": " (lang.describe("finding", finding)) }
        }
    }
}

/// It starts from the `earlier` override, if there is one to confirm.
fn override_text(
    submission: &SubmissionResult,
    case: Option<&str>,
    earlier: Option<&Override>,
    (max, range): (Points, &str),
    lang: Lang,
) -> String {
    let name = case;
    let case = case
        .map(|case| format!("case = {}\n", toml_string(case)))
        .unwrap_or_default();
    let reason = earlier.map_or_else(
        || lang.say("report-reason", ()),
        |entry| entry.reason.clone(),
    );
    format!(
        "[[override]]\nsubmission = {}\nversion = {}\n{case}points = {} # {}\nreason = {}\n",
        toml_string(&submission.id),
        toml_string(&version_of(submission.versions().of(name))),
        earlier.map_or(max, |entry| entry.amount.applied_to(None).unwrap_or(max)),
        lang.say(range, json!({ "max": max })),
        toml_string(&reason),
    )
}

/// Escapes invisible characters too, which a page could not show or a clipboard might lose.
fn toml_string(text: &str) -> String {
    let escaped = |letter: char| match letter.to_string() {
        plain if matches!(letter, '"' | '\\') => format!("\\{plain}"),
        plain if printable(&plain) == plain => plain,
        _ => format!("\\U{:08X}", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escaped).collect::<String>())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn an_override_names_any_id_exactly(id in r#"(?s)(.|["\\\x00-\x1f\u{202e}]){0,12}"#) {
            let submission = SubmissionResult { id: id.clone(), ..SubmissionResult::default() };
            let parsed: toml::Table = override_text(&submission, None, None, (Points::ONE, "report-range"), Lang::De).parse().unwrap();
            prop_assert_eq!(parsed["override"][0]["submission"].as_str(), Some(&*id));
        }
    }
}
