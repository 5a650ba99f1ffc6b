//! Programs that are the same, next to each other.

use maud::{Markup, html};
use serde_json::json;

use super::parts::student_link;
use super::source;
use crate::model::SubmissionResult;
use crate::report::copies::{Copies, Program};
use crate::text::printable;
use crate::words::Lang;

/// All are the same, and a whole class side by side would only make the page large.
pub const MOST_SIDE_BY_SIDE: usize = 6;

pub fn list(copies: &Copies, lang: Lang) -> Option<Markup> {
    (!copies.groups.is_empty()).then(|| {
        html! {
            div.scroller { @for (number, group) in copies.groups.iter().enumerate() {
                p.shared.names data-list={ "copies" (number) } {
                    @if let Some(task) = &group.programs[0].task { b { (printable(task)) ": " } }
                    @if group.is_widely_shared { b { (lang.say("report-copies-many", json!({ "count": group.programs.len() }))) " " } }
                    @if group.is_short { b { (lang.say("report-copies-short", ())) " " } }
                    @for program in &group.programs { (student_link(&program.id, &program.name)) " " }
                    "· " a href={ "#copies-" (number) } { (lang.say("report-compare", ())) }
                }
            } }
            p.faint { (lang.say("report-copies-key", json!({ "most": MOST_SIDE_BY_SIDE }))) }
        }
    })
}

/// One of the programs that stand side by side. `submission` is the one that has it.
pub fn column(program: &Program, submission: &SubmissionResult) -> Markup {
    let code = submission.code_of(program.task.as_deref().unwrap_or_default());
    html! {
        div {
            h2 { (printable(&program.name)) }
            @for file in code.sources { (source::file(code.task, file, &|_| None, &|_| html! {})) }
        }
    }
}
