//! Pages that stand alone: no link leaves them, and they load nothing.

mod charts;
mod class;
mod review;
mod shared_mistakes;
mod student;
mod table;

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, PreEscaped, html};

pub use class::write_report;

use super::feedback::{Feedback, Replay};
use super::student_view;
use crate::model::{Results, SubmissionResult, Verdict};
use crate::text::printable;
use crate::words::Lang;

const STYLE: &str = include_str!("page.css");

/// The page for one student. It holds their view of `submission`, and of `results` only the exercise.
pub fn write_feedback(
    results: &Results,
    submission: &SubmissionResult,
    lang: Lang,
    mut out: impl Write,
) -> io::Result<()> {
    let feedback = Feedback {
        results,
        submission: &student_view(submission.clone()),
        lang,
        replay: &Replay::at_home(results),
    };
    let page = html! {
        (DOCTYPE)
        html lang=(language_tag(lang)) {
            (head(&format!("{}: {}", printable(&submission.name), feedback.title()), STYLE, "'none'"))
            body { main { h1 { (feedback.title()) } (student::article(&feedback)) } }
        }
    };
    writeln!(out, "{}", page.into_string())
}

/// `scripts` is the policy's rule for them.
fn head(title: &str, style: &str, scripts: &str) -> Markup {
    let policy = format!("default-src 'none'; style-src 'unsafe-inline'; script-src {scripts}");
    html! {
        head {
            meta charset="utf-8";
            meta name="viewport" content="width=device-width, initial-scale=1";
            meta http-equiv="Content-Security-Policy" content=(policy);
            title { (title) }
            style { (PreEscaped(style)) }
        }
    }
}

fn language_tag(lang: Lang) -> &'static str {
    match lang {
        Lang::En => "en",
        Lang::De => "de",
    }
}

/// The CSS class that colours a verdict.
fn tone(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "good",
        Verdict::Skipped => "faint",
        _ if verdict.is_open() => "open",
        _ => "bad",
    }
}

/// Opens the submission in the report.
fn student_link(submission: &SubmissionResult) -> Markup {
    html! { a href={ "#" (anchor(submission)) } { (printable(&submission.name)) } }
}

/// It outlasts a regrade with more students, and needs no escaping whatever the id is.
fn anchor(submission: &SubmissionResult) -> String {
    format!(
        "student-{}",
        &blake3::hash(submission.id.as_bytes()).to_hex()[..16]
    )
}
