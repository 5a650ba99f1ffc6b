//! What a person has to decide, each with the override that settles it.

use maud::{Markup, html};
use serde_json::json;

use super::parts::student_link;
use crate::model::{CaseResult, Points, Results, SubmissionResult, Verdict};
use crate::text::printable;
use crate::words::Lang;

pub fn list(results: &Results, lang: Lang) -> Option<Markup> {
    let submissions = results.submissions.iter();
    let open: Vec<_> = submissions
        .filter(|submission| submission.points.is_none())
        .collect();
    (!open.is_empty()).then(|| {
        html! {
            p { (lang.say("report-review-how", ())) }
            div.scroller { @for submission in open { (entry(submission, lang)) } }
        }
    })
}

fn entry(submission: &SubmissionResult, lang: Lang) -> Markup {
    let open: Vec<&CaseResult> = submission
        .cases
        .iter()
        .filter(|case| case.points.is_none())
        .collect();
    let overrides: Vec<String> = if open.len() == submission.cases.len() {
        // An override of the total is final, so it has to hold the penalties already.
        let best = submission.max_points + submission.adjusted_by();
        let range = if submission.adjustments.is_empty() {
            "report-range"
        } else {
            "report-range-less-penalties"
        };
        vec![override_text(&submission.id, None, best, range, lang)]
    } else {
        let text = |case: &&CaseResult| {
            override_text(
                &submission.id,
                Some(&case.name),
                case.max_points,
                "report-range",
                lang,
            )
        };
        open.iter().map(text).collect()
    };
    html! {
        div.review {
            div {
                h3 { (student_link(submission)) }
                @for alike in open.chunk_by(|one, next| one.finding == next.finding) { (reason(alike, lang)) }
                @if open.iter().any(|case| case.verdict == Verdict::InternalError) {
                    p.faint { (lang.say("report-regrade", ())) }
                }
            }
            pre { (overrides.join("\n")) }
            button.copy data-done=(lang.say("report-copied", ())) { (lang.say("report-copy", ())) }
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

fn override_text(
    submission: &str,
    case: Option<&str>,
    max: Points,
    range: &str,
    lang: Lang,
) -> String {
    let case = case
        .map(|case| format!("case = {}\n", toml_string(case)))
        .unwrap_or_default();
    format!(
        "[[override]]\nsubmission = {}\n{case}points = {max} # {}\nreason = {}\n",
        toml_string(submission),
        lang.say(range, json!({ "max": max })),
        toml_string(&lang.say("report-reason", ())),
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
            let parsed: toml::Table = override_text(&id, None, Points::ONE, "report-range", Lang::De).parse().unwrap();
            prop_assert_eq!(parsed["override"][0]["submission"].as_str(), Some(&*id));
        }
    }
}
