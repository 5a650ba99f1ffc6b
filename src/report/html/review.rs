//! What a person has to decide, each with the override that settles it.

use maud::{Markup, html};
use serde_json::json;

use super::student_link;
use crate::model::{CaseResult, Points, Results, SubmissionResult, Verdict};
use crate::text::printable;
use crate::words::Lang;

pub fn list(results: &Results, lang: Lang) -> Option<Markup> {
    let submissions = results.submissions.iter().enumerate();
    let open: Vec<_> = submissions
        .filter(|(_, submission)| submission.points.is_none())
        .collect();
    (!open.is_empty()).then(|| {
        html! {
            p { (lang.say("report-review-how", ())) }
            div.scroller { @for (index, submission) in open { (entry(index, submission, lang)) } }
        }
    })
}

fn entry(index: usize, submission: &SubmissionResult, lang: Lang) -> Markup {
    let open: Vec<&CaseResult> = submission
        .cases
        .iter()
        .filter(|case| case.points.is_none())
        .collect();
    let overrides: Vec<String> = if open.len() == submission.cases.len() {
        vec![override_text(
            &submission.id,
            None,
            submission.max_points,
            lang,
        )]
    } else {
        let text = |case: &&CaseResult| {
            override_text(&submission.id, Some(&case.name), case.max_points, lang)
        };
        open.iter().map(text).collect()
    };
    html! {
        div.review {
            div {
                h3 { (student_link(index, submission)) }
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

fn override_text(submission: &str, case: Option<&str>, max: Points, lang: Lang) -> String {
    let case = case
        .map(|case| format!("case = {}\n", toml_string(case)))
        .unwrap_or_default();
    format!(
        "[[override]]\nsubmission = {}\n{case}points = {max} # {}\nreason = {}\n",
        toml_string(submission),
        lang.say("report-range", json!({ "max": max })),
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
            let parsed: toml::Table = override_text(&id, None, Points::ONE, Lang::De).parse().unwrap();
            prop_assert_eq!(parsed["override"][0]["submission"].as_str(), Some(&*id));
        }
    }
}
