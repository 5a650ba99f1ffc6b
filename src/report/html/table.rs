//! The table of students, with a column for each group of cases.

use maud::{Markup, html};

use super::parts::student_link;
use crate::model::{MarkColumn, MarkRow, Points};
use crate::report::feedback::{number, number_or_open};
use crate::text::printable;
use crate::words::Lang;

/// Without groups each case is one, and hundreds of columns help nobody.
const MOST_GROUPS: usize = 30;

/// Which of the optional columns say something about this class.
#[derive(Clone, Copy)]
struct Columns {
    id: bool,
    team: bool,
    groups: bool,
}

pub fn students(rows: &[MarkRow], groups: &[MarkColumn], max: Points, lang: Lang) -> Markup {
    let columns = Columns {
        id: rows.iter().any(|row| row.id != row.name),
        team: rows.iter().any(|row| row.team.is_some()),
        groups: groups.len() <= MOST_GROUPS,
    };
    html! {
        p.search {
            label { (lang.say("report-search", ())) " " input #search type="search" autocomplete="off"; }
            " " span.faint { output #shown { (rows.len()) } " / " (rows.len()) }
        }
        div.scroller {
            table #class data-list="class" {
                thead { tr {
                    (heading(&lang.say("report-name", ()), None, lang))
                    @if columns.id { (heading(&lang.say("report-id", ()), None, lang)) }
                    @if columns.team { (heading(&lang.say("report-team", ()), None, lang)) }
                    (heading(&lang.say("report-points", ()), Some(max), lang))
                    @if columns.groups {
                        @for group in groups { (heading(&printable(&group.name), Some(group.max_points), lang)) }
                    }
                } }
                tbody { @for one in rows { (row(one, groups, columns, lang)) } }
            }
        }
    }
}

/// A column with a maximum holds points.
fn heading(name: &str, max: Option<Points>, lang: Lang) -> Markup {
    let is_minor = max.is_none() && name != lang.say("report-name", ());
    html! {
        th.points[max.is_some()].minor[is_minor] scope="col" {
            button { (name) @if let Some(max) = max { " " small { "/" (number(max, lang)) } } }
        }
    }
}

fn row(submission: &MarkRow, groups: &[MarkColumn], columns: Columns, lang: Lang) -> Markup {
    html! {
        tr {
            th scope="row" { (student_link(&submission.id, &submission.name)) }
            @if columns.id { th.minor { (printable(&submission.id)) } }
            @if columns.team { th.minor { (printable(submission.team.as_deref().unwrap_or_default())) } }
            (points(submission.points, submission.max_points, lang))
            @if columns.groups {
                @for (own, group) in submission.columns.iter().zip(groups) { (points(*own, group.max_points, lang)) }
            }
        }
    }
}

fn points(points: Option<Points>, max: Points, lang: Lang) -> Markup {
    let class = match points {
        None => Some("open"),
        Some(points) if points >= max => None,
        Some(Points::ZERO) => Some("none"),
        Some(_) => Some("part"),
    };
    html! { td class=[class] { (number_or_open(points, lang)) } }
}
