//! Pages that stand alone: no link leaves them, and they load nothing.

mod charts;
mod class;
mod copies;
mod group;
mod parts;
mod review;
mod shared_mistakes;
mod source;
mod student;
mod table;
mod total;

use std::io::{self, Write};

pub use class::{ClassPage, SCRIPT, StudentPart};
use maud::{DOCTYPE, html};
pub use parts::anchor;
use parts::{STYLE, head, language_tag};
pub use review::toml_string;
pub use student::{Tools, article};
pub use total::totals;

use super::feedback::{Feedback, Replay};
use super::student_view;
use crate::model::{Results, SubmissionResult};
use crate::text::printable;
use crate::words::Lang;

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
            body { main { h1 { (feedback.title()) } (article(&feedback, &Tools::default())) } }
        }
    };
    writeln!(out, "{}", page.into_string())
}
