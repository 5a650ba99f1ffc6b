//! `report.html`: the whole class, for the tutor. It shows hidden cases in full.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::parts::{REPORT_STYLE, STYLE, anchor, head, language_tag};
use super::student::Tools;
use super::{charts, copies, review, shared_mistakes, student, table};
use crate::model::{Call, Points, Results};
use crate::report::alarms::alarms;
use crate::report::copies::Copies;
use crate::report::feedback::{Feedback, Replay, fraction};
use crate::text::printable;
use crate::words::Lang;

pub const SCRIPT: &str = include_str!("report.js");

/// Writes one student at a time, so the size of a class costs no memory.
pub fn write_report(
    results: &Results,
    call: &Call,
    lang: Lang,
    mut out: impl Write,
) -> io::Result<()> {
    write!(out, "{}", without_students(results, None, lang))?;
    for submission in &results.submissions {
        let replay = &Replay::of_tutor(results, call, submission);
        let article = student::article(
            &Feedback {
                results,
                submission,
                lang,
                replay,
            },
            &Tools::default(),
        );
        writeln!(out, "{}", unopened(&anchor(submission), article).0)?;
    }
    writeln!(
        out,
        "<script type=\"module\">{SCRIPT}\nstart();</script></body></html>"
    )
}

/// The same page, which asks a server for each student and for its script. `banner` stands below its title.
pub fn live_report(results: &Results, banner: Markup, lang: Lang) -> String {
    without_students(results, Some(banner), lang)
        + "<script type=\"module\" src=\"page.js\"></script></body></html>"
}

fn without_students(results: &Results, banner: Option<Markup>, lang: Lang) -> String {
    let (title, copies) = (
        printable(lang.pick(&results.title)),
        crate::report::copies::find(results),
    );
    let scripts = if banner.is_some() {
        "'self'; connect-src 'self'; form-action 'none'"
    } else {
        "'unsafe-inline'"
    };
    let body = html! {
        (overview(results, &title, &copies, banner, lang))
        (dialog(lang))
        @for (number, group) in copies.groups.iter().enumerate() { (unopened(&format!("copies-{number}"), copies::side_by_side(group))) }
    };
    let head = head(&title, &[STYLE, REPORT_STYLE].concat(), scripts);
    format!(
        "{}<html lang=\"{}\">{}<body>{}\n",
        DOCTYPE.0,
        language_tag(lang),
        head.0,
        body.0
    )
}

/// The browser skips such a block until it is opened. All text in it is escaped, so none can end it.
fn unopened(id: &str, content: Markup) -> Markup {
    html! { script type="text/html" id=(id) { (content) } }
}

fn overview(
    results: &Results,
    title: &str,
    copies: &Copies,
    banner: Option<Markup>,
    lang: Lang,
) -> Markup {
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
        ("review", review::list(results, banner.is_some(), lang)),
        ("students", Some(table::students(results, lang))),
        ("marks", charts::histogram(results, lang)),
        (
            "mistakes",
            shared_mistakes::list(results, banner.is_some(), lang),
        ),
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
                @if let Some(banner) = &banner { (banner) }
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
                button #previous { "← " span { (lang.say("report-previous", ())) } }
                button #next { span { (lang.say("report-next", ())) } " →" }
                button #to-source { (lang.say("report-source", ())) }
                output #place .faint {}
                button #close autofocus { (lang.say("report-close", ())) }
            }
            p.printed.bad { (lang.say("report-printed", ())) }
            div #student {}
        }
    }
}
