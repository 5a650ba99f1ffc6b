//! For GitHub Actions: a log with annotations, and a job summary.

use std::io::{self, Write};

use super::feedback::{Explanation, Feedback};
use super::terminal::{self, Screen};
use crate::model::Verdict;
use crate::text::clip;

/// GitHub shows no more for each level and step.
const MOST_ANNOTATIONS: usize = 10;
const LONGEST_ANNOTATION: usize = 4000;
/// In characters of up to four bytes: GitHub drops a summary of over 1 MiB.
const LONGEST_SUMMARY: usize = 200_000;

/// `locate` gives the path in the repository of one of the submission's source files.
pub fn write_log(
    feedback: &Feedback,
    locate: impl Fn(&str) -> Option<String>,
    mut out: impl Write,
) -> io::Result<()> {
    let text = terminal::text(feedback, Screen::default());
    // A text can't hold its own hash, so no program's output can switch commands on again.
    let token = blake3::hash(text.as_bytes()).to_hex();
    write!(out, "::stop-commands::{token}\n{text}::{token}::\n")?;

    let explained = feedback
        .explanations()
        .into_iter()
        .map(|told| explained(&told, &locate));
    let concealed = feedback.concealed().into_iter().map(|(verdict, cases)| {
        annotation(
            level(verdict),
            &[],
            &feedback.lang.say("feedback-hidden", ()),
            &cases,
        )
    });
    for line in explained.chain(concealed).take(MOST_ANNOTATIONS) {
        writeln!(out, "{line}")?;
    }
    writeln!(
        out,
        "{}",
        annotation("notice", &[], &feedback.title(), &feedback.total())
    )
}

/// Markdown. All that a student or a program wrote stands in one code block.
pub fn summary(feedback: &Feedback) -> String {
    let text = clip(
        &terminal::text(feedback, Screen::default()),
        LONGEST_SUMMARY,
    );
    let longest_run = text
        .split(|letter| letter != '`')
        .map(str::len)
        .max()
        .unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!(
        "### {}\n\n{fence}text\n{}\n{fence}\n",
        feedback.total(),
        text.trim_end()
    )
}

fn explained(told: &Explanation, locate: impl Fn(&str) -> Option<String>) -> String {
    let place = told
        .place
        .as_ref()
        .and_then(|(file, line)| Some([("file", locate(file)?), ("line", line.to_string())]));
    let parts = [
        &told.message,
        &told.diagnosis,
        &told.hint,
        &told.also,
        &told.replay,
    ];
    let parts: Vec<&str> = parts.into_iter().filter_map(Option::as_deref).collect();
    annotation(
        level(told.verdict),
        place.as_slice().as_flattened(),
        &told.heading,
        &parts.join("\n"),
    )
}

fn level(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Skipped | Verdict::NeedsReview => "warning",
        _ => "error",
    }
}

fn annotation(level: &str, place: &[(&str, String)], title: &str, message: &str) -> String {
    let place: String = place
        .iter()
        .map(|(name, value)| format!("{name}={},", property(value)))
        .collect();
    format!(
        "::{level} {place}title={}::{}",
        property(title),
        data(&clip(message, LONGEST_ANNOTATION))
    )
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
