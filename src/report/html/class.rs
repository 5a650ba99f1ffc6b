//! `report.html`: the whole class, for the tutor. It shows hidden cases in full.

use std::io::{self, Write};

use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::charts::{self, FailureRates};
use super::parts::{REPORT_STYLE, STYLE, anchor, head, language_tag};
use super::shared_mistakes::SharedMistakes;
use super::student::{self, Tools};
use super::{copies, review, table};
use crate::model::{MarkColumn, MarkRow, Points, Results, SubmissionResult};
use crate::report::alarms::Alarms;
use crate::report::copies::{Copies, CopyFinder, Program};
use crate::report::feedback::{Feedback, fraction};
use crate::text::printable;
use crate::words::Lang;

pub const SCRIPT: &str = include_str!("report.js");

/// The overview of a class. It takes one student at a time, and keeps little of each.
pub struct ClassPage<'a> {
    heading: &'a Results,
    lang: Lang,
    /// A live page has this below its title, and asks a server for each student and for its script.
    banner: Option<Markup>,
    pub columns: Vec<MarkColumn>,
    pub rows: Vec<MarkRow>,
    alarms: Alarms,
    /// The entries under "Needs review".
    open: String,
    mistakes: SharedMistakes,
    copies: CopyFinder,
    failures: FailureRates,
}

/// What takes long to work out for one student, so that several threads can share that.
pub struct StudentPart {
    programs: Vec<Program>,
    open_entry: Option<Markup>,
}

impl<'a> ClassPage<'a> {
    pub fn new(heading: &'a Results, banner: Option<Markup>, lang: Lang) -> Self {
        Self {
            heading,
            lang,
            banner,
            columns: MarkColumn::all_of(heading),
            rows: Vec::new(),
            alarms: Alarms::default(),
            open: String::new(),
            mistakes: SharedMistakes::default(),
            copies: CopyFinder::default(),
            failures: FailureRates::default(),
        }
    }

    pub fn prepare(&self, submission: &SubmissionResult) -> StudentPart {
        let entry = || review::entry(submission, self.banner.is_some(), self.lang);
        StudentPart {
            programs: Program::all_of(submission),
            open_entry: submission.points.is_none().then(entry),
        }
    }

    pub fn add(&mut self, submission: &SubmissionResult, part: StudentPart) {
        self.rows.push(MarkRow::new(submission, &self.columns));
        self.alarms.add(submission);
        self.open.extend(part.open_entry.map(Markup::into_string));
        self.mistakes.add(submission);
        self.copies.add(submission, part.programs);
        self.failures.add(submission);
    }

    /// One student's details. In a page that is not live, all of them follow the overview.
    pub fn details(feedback: &Feedback) -> String {
        let article = student::article(feedback, &Tools::default());
        // The browser skips such a block until it is opened. All text in it is escaped, so none can end it.
        html! { script type="text/html" id=(anchor(&feedback.submission.id)) { (article) } "\n" }.0
    }

    pub fn alarms(&self) -> Vec<String> {
        self.alarms.sentences(self.heading, self.lang)
    }

    /// Writes all that comes before the details. `load` gives the sources of a program that has copies.
    pub fn write_start(
        &self,
        load: &dyn Fn(&Program) -> io::Result<SubmissionResult>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let title = printable(self.lang.pick(&self.heading.title));
        let scripts = match self.banner {
            Some(_) => "'self'; connect-src 'self'; form-action 'none'",
            None => "'unsafe-inline'",
        };
        let head = head(&title, &[STYLE, REPORT_STYLE].concat(), scripts);
        write!(
            out,
            "{}<html lang=\"{}\">{}<body>",
            DOCTYPE.0,
            language_tag(self.lang),
            head.0
        )?;
        let copies = self.copies.find(self.heading);
        self.write_overview(&title, &copies, out)?;
        out.write_all(dialog(self.lang).0.as_bytes())?;
        for (number, group) in copies.groups.iter().enumerate() {
            write!(
                out,
                "<script type=\"text/html\" id=\"copies-{number}\"><div class=\"beside\">"
            )?;
            for program in group.programs.iter().take(copies::MOST_SIDE_BY_SIDE) {
                out.write_all(copies::column(program, &load(program)?).0.as_bytes())?;
            }
            write!(out, "</div></script>")?;
        }
        writeln!(out)
    }

    pub fn write_end(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.banner {
            Some(_) => write!(
                out,
                "<script type=\"module\" src=\"page.js\"></script></body></html>"
            ),
            None => writeln!(
                out,
                "<script type=\"module\">{SCRIPT}\nstart();</script></body></html>"
            ),
        }
    }

    fn write_overview(&self, title: &str, copies: &Copies, out: &mut dyn Write) -> io::Result<()> {
        let lang = self.lang;
        let facts = json!({
            "exercise": self.heading.exercise,
            "version": self.heading.version,
            "seed": self.heading.seed.to_string(),
            "sandbox": self.heading.sandbox,
        });
        let sections = self.sections(copies);
        let header = html! {
            header {
                h1 { (title) }
                p.faint { (lang.say("report-facts", facts)) }
                @if let Some(banner) = &self.banner { (banner) }
                (self.figures())
                nav { @for (id, heading, _) in &sections { a href={ "#" (id) } { (heading) } } }
            }
        };
        write!(out, "<main class=\"report\">{}", header.0)?;
        for (id, heading, body) in sections {
            let heading = html! { h2 { (heading) } };
            write!(
                out,
                "<section class=\"card\" id=\"{id}\">{}{}</section>",
                heading.0, body.0
            )?;
        }
        write!(out, "</main>")
    }

    /// Those that have something to show, each with its id and its heading.
    fn sections(&self, copies: &Copies) -> Vec<(&'static str, String, Markup)> {
        let lang = self.lang;
        let is_live = self.banner.is_some();
        let alarms = self.alarms();
        let alarm_list = html! { ul { @for alarm in &alarms { li { (alarm) } } } };
        let doubts = self.mistakes.doubts(is_live, lang);
        let sections = [
            ("alarms", (!alarms.is_empty()).then_some(alarm_list)),
            ("review", review::list(&self.open, doubts, is_live, lang)),
            (
                "students",
                Some(table::students(&self.rows, &self.columns, self.max(), lang)),
            ),
            ("marks", charts::histogram(&self.rows, self.max(), lang)),
            ("mistakes", self.mistakes.list(is_live, lang)),
            ("copies", copies::list(copies, lang)),
            ("failures", self.failures.chart(lang)),
        ];
        let titled = |(id, body): (_, Option<Markup>)| {
            Some((id, lang.say(&format!("report-{id}"), ()), body?))
        };
        sections.into_iter().filter_map(titled).collect()
    }

    fn max(&self) -> Points {
        self.heading
            .typical()
            .map_or(Points::ZERO, |typical| typical.max_points)
    }

    fn figures(&self) -> Markup {
        let lang = self.lang;
        let mut marks = Vec::from_iter(self.rows.iter().filter_map(|row| row.points));
        marks.sort_unstable();
        let median = marks
            .last()
            .map(|_| (marks[(marks.len() - 1) / 2] + marks[marks.len() / 2]).share(1, 2));
        let full = marks.iter().filter(|mark| **mark >= self.max());
        let passed = self.rows.iter().filter(|row| row.passed == Some(true));
        let figures = [
            ("report-submissions", Some(self.rows.len().to_string())),
            ("report-median", Some(fraction(median, self.max(), lang))),
            ("report-full-marks", Some(full.count().to_string())),
            (
                "report-passed",
                self.heading.marks.pass.map(|_| passed.count().to_string()),
            ),
            (
                "report-open",
                Some((self.rows.len() - marks.len()).to_string()),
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
