//! The totals of a semester as a page.

use maud::{DOCTYPE, html};

use super::parts::{REPORT_STYLE, STYLE, head, language_tag};
use crate::report::feedback::{fraction, number};
use crate::report::total::{Mark, Person, Totals};
use crate::text::printable;
use crate::words::Lang;

pub fn totals(totals: &Totals, lang: Lang) -> String {
    let say = |id| lang.say(id, ());
    let states = [
        (Some(true), "good", say("total-yes")),
        (Some(false), "bad", say("total-no")),
        (None, "open", say("total-open")),
    ];
    let states = if totals.has_rules { &states[..] } else { &[] };
    let page = html! {
        (DOCTYPE)
        html lang=(language_tag(lang)) {
            (head(&say("total-title"), &[STYLE, REPORT_STYLE].concat(), "'none'"))
            body { main {
                h1 { (say("total-title")) }
                p.faint { (say("total-facts")) }
                dl.figures { @for (passed, _, label) in states { div { dt { (label) } dd { (totals.count(*passed)) } } } }
                @if !totals.warnings.is_empty() { section.card { ul { @for warning in &totals.warnings { li { (warning) } } } } }
                div.card.wide { table #class {
                    thead { tr {
                        th { (say("report-name")) } th { (say("report-id")) } th {} th.points { (say("report-points")) }
                        @for sheet in &totals.sheets { th.points { (printable(&sheet.title)) " " small { "/" (number(sheet.max, lang)) } } }
                    } }
                    tbody { @for Person { identity, marks, outcome } in &totals.people { tr {
                        th scope="row" { (printable(&identity.name)) }
                        th { (printable(identity.keys().next().map_or("", |(_, key)| key))) }
                        th { @for (_, tone, label) in states.iter().filter(|(passed, ..)| *passed == outcome.passed) { b class=(tone) { (label) } } }
                        td { (fraction(outcome.total, outcome.max, lang)) }
                        @for (index, mark) in marks.iter().enumerate() {
                            td.dropped[outcome.dropped.contains(&index) && outcome.total.is_some()].open[*mark == Mark::Open] {
                                @match mark { Mark::Points(points) => (number(*points, lang)), Mark::Open => "?", Mark::Absent => "–" }
                            }
                        }
                    } } }
                } }
            } }
        }
    };
    page.into_string()
}
