//! Programs that are the same, next to each other.

use maud::{Markup, html};
use serde_json::json;

use super::parts::student_link;
use super::source;
use crate::model::SubmissionResult;
use crate::report::copies::{Copies, Program};
use crate::text::printable;
use crate::words::Lang;

pub fn list(copies: &Copies, lang: Lang) -> Option<Markup> {
    (!copies.groups.is_empty()).then(|| {
        html! {
            div.scroller { @for (number, group) in copies.groups.iter().enumerate() {
                p.shared.names data-list={ "copies" (number) } {
                    @if let Some(task) = &group[0].task { b { (printable(task)) ": " } }
                    @for program in group { (student_link(&program.id, &program.name)) " " }
                    "· " a href={ "#copies-" (number) } { (lang.say("report-compare", ())) }
                }
            } }
            p.faint { (lang.say("report-copies-key", json!({ "most": copies.largest_group }))) }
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
