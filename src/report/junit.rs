//! JUnit XML: a suite for each submission, a test for each case.

use std::io::{self, Write};

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::feedback::{Feedback, Replay, fraction, verdict_name};
use super::terminal;
use crate::model::{CaseResult, Results, Verdict};
use crate::text::printable;
use crate::words::Lang;

/// Shows all that `results` hold. For students, pass their view of it.
pub fn write(results: &Results, lang: Lang, replay: &Replay, out: impl Write) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(out, ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let totals = totals(&results.exercise, &results.cases().collect::<Vec<_>>());
    xml.create_element("testsuites")
        .with_attributes(borrowed(&totals))
        .write_inner_content(|xml| {
            let mut submissions = results.submissions.iter();
            submissions.try_for_each(|submission| {
                suite(
                    &Feedback {
                        results,
                        submission,
                        lang,
                        replay,
                    },
                    xml,
                )
            })
        })?;
    writeln!(xml.into_inner())
}

fn suite(feedback: &Feedback, xml: &mut Writer<impl Write>) -> io::Result<()> {
    let cases: Vec<&CaseResult> = feedback.submission.cases.iter().collect();
    let totals = totals(&feedback.submission.id, &cases);
    let summary = [
        feedback.notes(),
        feedback.adjustments(),
        vec![feedback.total()],
    ]
    .concat();
    xml.create_element("testsuite")
        .with_attributes(borrowed(&totals))
        .write_inner_content(|xml| {
            cases
                .iter()
                .try_for_each(|case| test(feedback, case, xml))?;
            xml.create_element("system-out")
                .write_text_content(BytesText::new(&summary.join("\n")))
                .map(drop)
        })?;
    Ok(())
}

fn test(feedback: &Feedback, case: &CaseResult, xml: &mut Writer<impl Write>) -> io::Result<()> {
    // Jenkins takes what follows the last dot for the class.
    let class = format!(
        "{}.{}",
        feedback.submission.id,
        case.group.replace('.', "_")
    );
    let attributes = [
        ("classname", printable(&class)),
        ("name", printable(&case.name)),
        ("time", seconds(&[case])),
    ];
    let test = xml
        .create_element("testcase")
        .with_attributes(borrowed(&attributes));
    let (Some(tag), Some(text)) = (tag(case.verdict), terminal::case_text(feedback, case)) else {
        return test.write_empty().map(drop);
    };
    let message = match &case.finding {
        Some(finding) => feedback.lang.describe("finding", finding),
        None => verdict_name(case.verdict, feedback.lang),
    };
    let text = format!(
        "{}\n{}",
        text.trim_end(),
        fraction(case.points, case.max_points, feedback.lang)
    );
    let attributes = [("type", case.verdict.to_string()), ("message", message)];
    test.write_inner_content(|xml| {
        let outcome = xml
            .create_element(tag)
            .with_attributes(borrowed(&attributes));
        outcome.write_text_content(BytesText::new(&text)).map(drop)
    })?;
    Ok(())
}

/// Only what the student can mend is a failure.
fn tag(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Passed => None,
        Verdict::Skipped | Verdict::NeedsReview => Some("skipped"),
        Verdict::InternalError => Some("error"),
        _ => Some("failure"),
    }
}

fn totals(name: &str, cases: &[&CaseResult]) -> [(&'static str, String); 6] {
    let count = |wanted| {
        cases
            .iter()
            .filter(|case| tag(case.verdict) == Some(wanted))
            .count()
            .to_string()
    };
    [
        ("name", printable(name)),
        ("tests", cases.len().to_string()),
        ("failures", count("failure")),
        ("errors", count("error")),
        ("skipped", count("skipped")),
        ("time", seconds(cases)),
    ]
}

fn seconds(cases: &[&CaseResult]) -> String {
    let usages = cases.iter().filter_map(|case| case.usage.as_ref());
    let milliseconds: u64 = usages.map(|usage| usage.cpu_ms).sum();
    format!("{}.{:03}", milliseconds / 1000, milliseconds % 1000)
}

fn borrowed<'a>(attributes: &'a [(&'a str, String)]) -> impl Iterator<Item = (&'a str, &'a str)> {
    attributes
        .iter()
        .map(|(name, value)| (*name, value.as_str()))
}
