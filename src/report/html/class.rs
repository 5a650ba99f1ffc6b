//! `report.html`: the whole class, for the tutor. It shows hidden cases in full.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::parts::{REPORT_STYLE, STYLE, anchor, head, language_tag};
use super::{charts, copies, review, shared_mistakes, student, table};
use crate::model::{Points, Results};
use crate::report::alarms::alarms;
use crate::report::copies::Copies;
use crate::report::feedback::{Feedback, Replay, fraction};
use crate::text::printable;
use crate::words::Lang;

const SCRIPT: &str = include_str!("report.js");

/// Writes one student at a time, so the size of a class costs no memory.
pub fn write_report(results: &Results, lang: Lang, mut out: impl Write) -> io::Result<()> {
    let title = printable(lang.pick(&results.title));
    let copies = crate::report::copies::find(results);
    let head = head(&title, &[STYLE, REPORT_STYLE].concat(), "'unsafe-inline'");
    write!(
        out,
        "{}<html lang=\"{}\">{}<body>",
        DOCTYPE.0,
        language_tag(lang),
        head.0
    )?;
    writeln!(
        out,
        "{}{}",
        overview(results, &title, &copies, lang).0,
        dialog(lang).0
    )?;
    for (number, group) in copies.groups.iter().enumerate() {
        writeln!(out, "{}", html! { script type="text/html" id={ "copies-" (number) } { (copies::side_by_side(group)) } }.0)?;
    }
    let replay = &Replay::at_home(results);
    for submission in &results.submissions {
        // The browser skips such a block until it is opened. All text in it is escaped, so none can end it.
        let article = student::article(&Feedback {
            results,
            submission,
            lang,
            replay,
        });
        writeln!(
            out,
            "{}",
            html! { script type="text/html" id=(anchor(submission)) { (article) } }.0
        )?;
    }
    writeln!(
        out,
        "<script type=\"module\">{SCRIPT}</script></body></html>"
    )
}

fn overview(results: &Results, title: &str, copies: &Copies, lang: Lang) -> Markup {
    let facts = json!({
        "exercise": results.exercise,
        "version": results.version,
        "seed": results.seed.to_string(),
        "sandbox": results.sandbox,
    });
    let alarms = alarms(results, lang);
    let alarm_list = html! { ul { @for alarm in &alarms { li { (alarm) } } } };
    let sections = [
        ("alarms", (!alarms.is_empty()).then_some(alarm_list)),
        ("review", review::list(results, lang)),
        ("students", Some(table::students(results, lang))),
        ("marks", charts::histogram(results, lang)),
        ("mistakes", shared_mistakes::list(results, lang)),
        ("copies", copies::list(copies, lang)),
        ("failures", charts::failure_rates(results, lang)),
    ];
    let sections: Vec<_> = sections
        .into_iter()
        .filter_map(|(id, body)| Some((id, lang.say(&format!("report-{id}"), ()), body?)))
        .collect();
    html! {
        main.report {
            header {
                h1 { (title) }
                p.faint { (lang.say("report-facts", facts)) }
                (figures(results, lang))
                nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } } }
            }
            @for (id, heading, body) in &sections { section.card id=(id) { h2 { (heading) } (body) } }
        }
    }
}

fn figures(results: &Results, lang: Lang) -> Markup {
    let submissions = &results.submissions;
    let mut marks: Vec<Points> = submissions
        .iter()
        .filter_map(|submission| submission.points)
        .collect();
    marks.sort_unstable();
    let max = submissions
        .first()
        .map_or(Points::ZERO, |first| first.max_points);
    let median = marks
        .last()
        .map(|_| (marks[(marks.len() - 1) / 2] + marks[marks.len() / 2]).share(1, 2));
    let passed = submissions
        .iter()
        .filter(|submission| submission.passed == Some(true));
    let figures = [
        ("report-submissions", Some(submissions.len().to_string())),
        ("report-median", Some(fraction(median, max, lang))),
        (
            "report-full-marks",
            Some(
                marks
                    .iter()
                    .filter(|mark| **mark >= max)
                    .count()
                    .to_string(),
            ),
        ),
        (
            "report-passed",
            results.marks.pass.map(|_| passed.count().to_string()),
        ),
        (
            "report-open",
            Some((submissions.len() - marks.len()).to_string()),
        ),
    ];
    html! {
        dl.figures {
            @for (label, figure) in figures {
                @if let Some(figure) = figure { div { dt { (lang.say(label, ())) } dd { (figure) } } }
            }
        }
    }
}

fn dialog(lang: Lang) -> Markup {
    html! {
        dialog #details aria-label=(lang.say("report-submission", ())) {
            nav {
                button #previous { "← " (lang.say("report-previous", ())) }
                button #next { (lang.say("report-next", ())) " →" }
                button #close autofocus { (lang.say("report-close", ())) }
            }
            div #student {}
        }
    }
}
