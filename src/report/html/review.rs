//! What a person has to decide, each with the override that settles it.

use maud::{Markup, PreEscaped, html};
use serde_json::json;

use super::parts::student_link;
use crate::model::{CaseResult, Points, SubmissionResult, Verdict};
use crate::text::printable;
use crate::words::Lang;

/// `entries` are those of all submissions without a mark, and `shared` the reasons that several have.
pub fn list(entries: &str, shared: Markup, is_live: bool, lang: Lang) -> Option<Markup> {
    (!entries.is_empty()).then(|| {
        html! {
            @if !is_live { p { (lang.say("report-review-how", ())) } }
            (shared)
            div.scroller.names[is_live] data-list="review" { (PreEscaped(entries)) }
        }
    })
}

/// For a submission without a mark.
pub fn entry(submission: &SubmissionResult, is_live: bool, lang: Lang) -> Markup {
    let link = student_link(&submission.id, &submission.name);
    if is_live {
        return html! { (link) " " };
    }
    let open: Vec<&CaseResult> = submission
        .cases
        .iter()
        .filter(|case| case.points.is_none())
        .collect();
    let offer = |case: Option<&str>, max: Points, range: &str| {
        override_text(submission, case, (max, range), lang)
    };
    // Where several attempts compete, a total would be the mark for all of them.
    let is_all_open = open.len() == submission.cases.len() && submission.other_attempts.is_empty();
    let overrides: Vec<String> = if submission.has_outdated_decisions() {
        // What is still open after that is offered at the next grading.
        vec![handover_text(submission, lang)]
    } else if is_all_open {
        // An override of the total is final, so it has to hold the penalties already.
        let best = submission.most_points() + submission.adjusted_by();
        let range = if submission.adjustments.is_empty() {
            "report-range"
        } else {
            "report-range-less-penalties"
        };
        vec![offer(None, best, range)]
    } else {
        let of_case = |case: &&CaseResult| offer(Some(&case.name), case.max_points, "report-range");
        open.iter().map(of_case).collect()
    };
    html! {
        div.review {
            div {
                h3 { (link) }
                @for note in &submission.notes {
                    @if note.note.is_doubt() { p { (lang.describe("note", &note.note)) } }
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

fn handover_text(submission: &SubmissionResult, lang: Lang) -> String {
    format!(
        "[[carry]] # {}\nsubmission = {}\nversion = {}\n",
        lang.say("report-carry", ()),
        toml_string(&submission.id),
        toml_string(&submission.version),
    )
}

fn override_text(
    submission: &SubmissionResult,
    case: Option<&str>,
    (max, range): (Points, &str),
    lang: Lang,
) -> String {
    let line = |key: &str, text: Option<&str>| {
        text.map_or(String::new(), |text| {
            format!("{key} = {}\n", toml_string(text))
        })
    };
    let lines = [
        "[[override]]\n".to_owned(),
        line("submission", Some(&submission.id)),
        line("version", Some(&submission.version)),
        line("seen", submission.latest_version()),
        line("case", case),
        format!(
            "points = {max} # {}\n",
            lang.say(range, json!({ "max": max }))
        ),
        line("reason", Some(&lang.say("report-reason", ()))),
    ];
    lines.concat()
}

/// Escapes invisible characters too, which a page could not show or a clipboard might lose.
pub fn toml_string(text: &str) -> String {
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
            let parsed: toml::Table = override_text(&submission, None, (Points::ONE, "report-range"), Lang::De).parse().unwrap();
            prop_assert_eq!(parsed["override"][0]["submission"].as_str(), Some(&*id));
        }
    }
}
