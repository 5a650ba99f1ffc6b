//! Programs that are the same, next to each other.

use maud::{Markup, html};
use serde_json::json;

use super::parts::student_link;
use super::source;
use crate::model::{Code, SubmissionResult};
use crate::report::copies::Copies;
use crate::text::printable;
use crate::words::Lang;

pub fn list(copies: &Copies, lang: Lang) -> Option<Markup> {
    (!copies.groups.is_empty()).then(|| {
        html! {
            div.scroller { @for (number, group) in copies.groups.iter().enumerate() {
                p.shared.names data-list={ "copies" (number) } {
                    @if let Some(task) = group[0].1.task { b { (printable(task)) ": " } }
                    @for (submission, _) in group { (student_link(submission)) " " }
                    "· " a href={ "#copies-" (number) } { (lang.say("report-compare", ())) }
                }
            } }
            p.faint { (lang.say("report-copies-key", json!({ "most": copies.largest_group }))) }
        }
    })
}

pub fn side_by_side(group: &[(&SubmissionResult, Code)]) -> Markup {
    html! {
        div.beside { @for (submission, code) in group {
            div {
                h2 { (printable(&submission.name)) }
                @for file in code.sources { (source::file(code.task, file, &|_| None, &|_| html! {})) }
            }
        } }
    }
}
