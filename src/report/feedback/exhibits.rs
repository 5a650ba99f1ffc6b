//! Chooses the listings that show a failure.

use itertools::Itertools;
use serde_json::json;

use super::listing::{Line, spaced};
use super::{Feedback, Listing, Place};
use crate::model::{CaseResult, Code, CompilerReport, Evidence, Excerpt, Finding, Verdict};
use crate::text::printable;

const MOST_CALLERS: usize = 4;
const INPUT_ENDS: usize = 6;
const CODE_BEFORE: usize = 2;
const CODE_AFTER: usize = 1;
/// Later errors mostly follow from the first.
const MOST_COMPILER_ERRORS: usize = 3;

impl Feedback<'_> {
    pub(super) fn exhibits(&self, case: &CaseResult, finding: &Finding) -> Vec<Listing> {
        let finding = finding.failure();
        let program = self.submission.code_of(&case.name);
        if let (Finding::CompileError { .. }, Some(report)) = (finding, program.compiler) {
            return self.compiler_exhibits(program, report);
        }
        let nothing = Evidence::default();
        let given = case.evidence.as_deref().unwrap_or(&nothing);
        let printed = case.printed().unwrap_or(given);
        let places = Place::with_callers(self.submission, case);
        let code = places.first().map(|place| code(*place, None));
        // From here on, `finding` is what is wrong with the text that was compared.
        let (file, finding) = match given.also.as_ref().unwrap_or(finding) {
            Finding::FileDiffers { file, difference } => (Some(file), &**difference),
            finding => (None, finding),
        };
        let titled = |id: &str, mut listing: Listing| {
            listing.title = file.map_or(listing.title, |file| {
                self.lang.say(id, json!({ "file": file }))
            });
            listing
        };
        let stderr = printed
            .stderr
            .as_ref()
            .map(|stderr| self.stderr(stderr, code.is_some(), printed.is_of_calls));
        let callers = self.callers(places.get(1..).unwrap_or_default());
        let mut listings = Vec::from_iter(code.into_iter().chain(callers));
        listings.extend(self.arguments_and_files(given));
        let texts = [
            self.input(given, printed, finding),
            given
                .expected
                .as_ref()
                .map(|expected| titled("listing-expected-file", self.expected(expected, finding))),
            self.output(given, printed, finding)
                .map(|listing| titled("listing-file", listing)),
            stderr,
        ];
        listings.extend(texts.into_iter().flatten());
        if let Some(listing) = listings.iter_mut().find(|listing| listing.shows_spaces()) {
            listing.title = format!("{} {}", listing.title, self.lang.say("listing-spaces", ()));
        }
        listings
    }

    pub(super) fn compiler_exhibits(&self, program: Code, report: &CompilerReport) -> Vec<Listing> {
        // The finding has told the first message.
        let first = Place::of_report(program, report).map(|place| code(place, None));
        let further = report
            .errors
            .iter()
            .take(MOST_COMPILER_ERRORS)
            .skip(1)
            .filter_map(|error| {
                Some(code(
                    Place::of_error(program, error)?,
                    error.message.lines().next(),
                ))
            });
        let mut listings: Vec<Listing> = first.into_iter().chain(further).collect();
        listings.retain(|code| !code.lines.is_empty());
        let log = Listing {
            is_extra: !listings.is_empty(),
            ..Listing::of_code(
                self.lang.say("listing-compiler", ()),
                &report.log,
                1,
                usize::MAX,
            )
        };
        if let Some(last) = listings.last_mut().filter(|_| report.errors.len() > 1) {
            last.remark = Some(self.lang.say("listing-first-error-first", ()));
        }
        listings.push(log);
        listings
    }

    fn callers(&self, callers: &[Place]) -> Option<Listing> {
        let line = |place: &Place| Line {
            label: format!("{}:{}", printable(&place.source.path), place.line),
            before: spaced(
                place
                    .source
                    .text
                    .lines()
                    .nth(place.line - 1)
                    .unwrap_or_default()
                    .trim(),
            ),
            ..Line::default()
        };
        let lines: Vec<Line> = callers
            .iter()
            .map(line)
            .unique_by(|line| line.label.clone())
            .take(MOST_CALLERS)
            .collect();
        (!lines.is_empty()).then(|| Listing {
            title: self.lang.say("listing-callers", ()),
            lines,
            ..Listing::default()
        })
    }

    fn arguments_and_files(&self, given: &Evidence) -> Vec<Listing> {
        let arguments = Excerpt::head(given.args.join("\n").as_bytes());
        let arguments = arguments.map(|lines| self.listing("listing-arguments", &lines));
        let files = given.files.iter().map(|file| {
            let title = self
                .lang
                .say("listing-input-file", json!({ "file": file.path }));
            Listing::of_excerpt(title, &file.start)
        });
        arguments.into_iter().chain(files).collect()
    }

    /// Where it is long, its start and its end.
    fn fixed_input(&self, given: &Evidence) -> Option<Listing> {
        let mut listing = self.listing("listing-input", given.input.as_ref()?);
        let total = listing.lines.len() + listing.cut_after;
        if total > 2 * INPUT_ENDS + 1 {
            let mut rest = listing.lines.split_off(INPUT_ENDS);
            if let Some(end) = &given.input_end {
                rest = self.listing("listing-input", end).lines;
            } else if listing.cut_after > 0 {
                rest.clear();
            }
            let end = rest.split_off(rest.len().saturating_sub(INPUT_ENDS));
            listing.lines.push(Line {
                before: self.omission(total - INPUT_ENDS - end.len()),
                ..Line::default()
            });
            listing.lines.extend(end);
            listing.cut_after = 0;
            listing.remark = self
                .replay
                .map(|_| self.lang.say("listing-whole-input", ()));
        }
        Some(listing)
    }

    fn input(&self, given: &Evidence, printed: &Evidence, finding: &Finding) -> Option<Listing> {
        if printed.transcript.is_empty() {
            return self.fixed_input(given);
        }
        let title = if printed.is_of_calls {
            "listing-calls"
        } else {
            "listing-transcript"
        };
        let title = self.lang.say(title, ());
        let mut listing = Listing::of_transcript(title, &printed.transcript);
        if let Finding::Judge(finding) = finding
            && let Some(input) = finding.input_at_fault()
        {
            listing.focus_on_answer_to(input);
        }
        Some(listing)
    }

    fn expected(&self, excerpt: &Excerpt, finding: &Finding) -> Listing {
        let mut listing = self.listing("listing-expected", excerpt);
        let line = finding
            .line()
            .filter(|_| !matches!(finding, Finding::LineExtra { .. }));
        match (finding, line.and_then(|line| listing.focus_on(line))) {
            (
                Finding::LineDiffers {
                    expected, actual, ..
                },
                Some(line),
            ) => line.mark_difference(expected, actual),
            (Finding::WordDiffers { expected, .. }, Some(line)) => line.mark_word(expected),
            _ => {}
        }
        listing
    }

    fn output(&self, given: &Evidence, printed: &Evidence, finding: &Finding) -> Option<Listing> {
        if !printed.transcript.is_empty() && given.expected.is_none() {
            return None;
        }
        let Some(excerpt) = &printed.output else {
            let was_due = given.expected.is_some() || given.input.is_some();
            return was_due.then(|| Listing {
                title: self.lang.say("listing-output", ()),
                remark: Some(self.lang.say("listing-nothing", ())),
                ..Listing::default()
            });
        };
        let was_stopped = matches!(
            finding.verdict(),
            Verdict::Timeout | Verdict::OutputLimit | Verdict::MemoryLimit
        );
        let mut listing = self.listing(
            if was_stopped {
                "listing-output-so-far"
            } else {
                "listing-output"
            },
            excerpt,
        );
        let line = finding
            .line()
            .filter(|_| !matches!(finding, Finding::LineMissing { .. }));
        match (finding, line.and_then(|line| listing.focus_on(line))) {
            (
                Finding::LineDiffers {
                    expected, actual, ..
                },
                Some(line),
            ) => line.mark_difference(actual, expected),
            (
                Finding::WordDiffers { actual: word, .. }
                | Finding::TextForbidden { text: word, .. },
                Some(line),
            ) => line.mark_word(word),
            (Finding::OutputEndsEarly { .. }, _) => {
                listing.remark = Some(self.lang.say("listing-ends", ()))
            }
            _ => {}
        }
        Some(listing)
    }

    /// A stack trace tells a beginner no more than the finding and the line of code did.
    fn stderr(&self, excerpt: &Excerpt, has_code: bool, is_of_calls: bool) -> Listing {
        let title = if is_of_calls {
            "listing-trace"
        } else {
            "listing-stderr"
        };
        let mut listing = self.listing(title, excerpt);
        for (line, text) in listing.lines.iter_mut().zip(excerpt.lines.iter()) {
            line.before = spaced(text);
        }
        let has_deeper_cause = excerpt
            .lines
            .iter()
            .any(|line| line.starts_with("Caused by"));
        listing.is_extra = (has_code || is_of_calls) && !has_deeper_cause;
        listing
    }

    fn listing(&self, title: &str, excerpt: &Excerpt) -> Listing {
        Listing::of_excerpt(self.lang.say(title, ()), excerpt)
    }

    /// Stands for lines that a listing leaves out.
    pub fn omission(&self, lines: usize) -> String {
        self.lang.say("listing-omitted", json!({ "lines": lines }))
    }
}

fn code(
    Place {
        source,
        line,
        column,
    }: Place,
    message: Option<&str>,
) -> Listing {
    let title = match message {
        Some(message) => format!("{}:{line}: {message}", source.path),
        None => format!("{}:{line}", source.path),
    };
    let first = line.saturating_sub(CODE_BEFORE);
    let last = line.saturating_add(CODE_AFTER);
    let mut listing = Listing::of_code(printable(&title), &source.text, first, last);
    // Compilers disagree on how many columns a tab or an umlaut takes.
    let has_plain_columns = |text: &str| text.is_ascii() && !text.contains(char::is_control);
    let column = column.filter(|_| {
        source
            .text
            .lines()
            .nth(line - 1)
            .is_some_and(has_plain_columns)
    });
    if let (Some(line), Some(column)) = (listing.focus_on(line), column) {
        line.mark_column(column);
    }
    listing
}
