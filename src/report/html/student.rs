//! One submission: its mistakes, its points and its source.

use itertools::Itertools;
use maud::{Markup, html};

use super::parts::tone;
use super::source;
use crate::model::{CaseResult, Comment, CommentText, qualified};
use crate::report::feedback::{
    Explanation, Feedback, Line, Listing, Place, Role, fraction, number, symbol, verdict_of,
};
use crate::text::printable;

/// What a page that can be written on adds.
#[derive(Default)]
pub struct Tools<'a> {
    pub panel: Markup,
    pub on_comment: Option<&'a dyn Fn(&Comment) -> Markup>,
}

pub fn article(feedback: &Feedback, tools: &Tools) -> Markup {
    let submission = feedback.submission;
    html! {
        article.student {
            header {
                h2 {
                    (printable(&submission.name))
                    @if submission.id != submission.name { " " small { (printable(&submission.id)) } }
                }
                p.total { (feedback.total()) }
                @for line in feedback.adjustments().into_iter().chain(feedback.outcome()) { p { (line) } }
                (tools.panel)
            }
            div.findings {
                @for told in feedback.explanations() { (explanation(&told, feedback)) }
                (notes(feedback))
                (cases(feedback))
            }
            div.sources { (sources(feedback, tools)) }
        }
    }
}

fn explanation(told: &Explanation, feedback: &Feedback) -> Markup {
    html! {
        section class={ "card mistake " (tone(told.verdict)) } {
            h3 { (symbol(told.verdict)) " " (told.heading) }
            @if let Some(message) = &told.message { p.message { (message) } }
            @if let Some(diagnosis) = &told.diagnosis { p.advice { (diagnosis) } }
            @for shown in &told.listings {
                details open[!shown.is_extra] { summary { (shown.title) } (listing(shown, feedback)) }
            }
            @if let Some(hint) = &told.hint { p.advice { (hint) } }
            @if let Some(also) = &told.also { p { (also) } }
            @if let Some(command) = &told.replay {
                p.faint { (feedback.lang.say("feedback-replay", ())) " " code { (command) } }
            }
        }
    }
}

fn listing(listing: &Listing, feedback: &Feedback) -> Markup {
    let omission = |lines: usize| html! { @if lines > 0 { i { (feedback.omission(lines)) } } };
    html! {
        pre.listing {
            (omission(listing.cut_before))
            @for shown in &listing.lines { (line(shown)) }
            (omission(listing.cut_after))
            @if let Some(remark) = &listing.remark { i { (remark) } }
        }
    }
}

fn line(line: &Line) -> Markup {
    let class = match line.role {
        Role::Plain => None,
        Role::Typed => Some("typed"),
        Role::Focus | Role::Marked => Some("focus"),
    };
    html! {
        span class=[class] data-label=(line.label) {
            (line.before)
            @if line.role == Role::Marked { mark { (line.marked) } (line.after) }
            "\n"
        }
    }
}

fn notes(feedback: &Feedback) -> Markup {
    let notes = feedback.notes();
    html! {
        @if !notes.is_empty() {
            section.card {
                h3 { (feedback.lang.say("feedback-notes", ())) }
                ul { @for note in notes { li { (note) } } }
            }
        }
    }
}

fn cases(feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let hidden = lang.say("page-hidden", ());
    html! {
        section.card {
            h3 { (lang.say("page-cases", ())) }
            table.cases {
                @for group in feedback.submission.groups() { tbody {
                    @if group.cases.iter().any(|case| case.name != group.name) {
                        tr {
                            th colspan="2" { (printable(group.name)) }
                            th { (fraction(group.points(), group.max_points(), lang)) }
                        }
                    }
                    @for case in &group.cases { (case_row(case, &hidden, feedback)) }
                } }
            }
        }
    }
}

fn case_row(case: &CaseResult, hidden: &str, feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    // Of cases that fail alike only the first is explained above, and each run has its own details.
    let finding = case.finding.as_ref().filter(|_| case.usage.is_some());
    html! {
        tr {
            td { (printable(&case.name)) @if case.hidden { " " small { (hidden) } } }
            @if feedback.submission.is_settled(case) {
                td class=(tone(feedback.standing(case))) { (lang.say("page-by-hand", ())) }
            } @else {
                td class=(tone(case.verdict)) {
                    (symbol(case.verdict)) " " (verdict_of(case, lang))
                    @if let Some(finding) = finding { br; small { (lang.describe("finding", finding)) } }
                }
            }
            td { (fraction(case.points, case.max_points, lang)) }
        }
    }
}

/// The lines that failures point to are marked, and tutors' comments stand below theirs.
fn sources(feedback: &Feedback, tools: &Tools) -> Markup {
    let submission = feedback.submission;
    let versions = feedback.submission.versions();
    let faults = Vec::from_iter(
        submission
            .cases
            .iter()
            .filter_map(|case| Place::of(submission, case)),
    );
    let mut left = Vec::from_iter(
        submission
            .comments
            .iter()
            .filter(|comment| comment.is_for(&versions)),
    );
    let mut files = Vec::new();
    for code in submission.programs() {
        for file in code.sources {
            let name = qualified(code.task, &file.path);
            let lines = 1..=source::lines_shown(file);
            let is_here = |comment: &mut &Comment| {
                format!("/{name}").ends_with(&format!("/{}", comment.file))
                    && lines.contains(&comment.line)
            };
            let own = Vec::from_iter(left.extract_if(.., is_here));
            let class = |line| {
                faults
                    .iter()
                    .any(|place| std::ptr::eq(place.source, file) && place.line == line)
                    .then_some("focus")
            };
            let below = |line| html! { @for one in own.iter().filter(|one| one.line == line) { (comment(one, feedback, tools)) } };
            files.push(source::file(code.task, file, &class, &below));
        }
    }
    html! {
        // One whose line does not exist must still be read.
        @for one in left { section.card { h3 { (printable(&one.file)) ":" (one.line) } (comment(one, feedback, tools)) } }
        @for file in files { (file) }
    }
}

fn comment(comment: &Comment, feedback: &Feedback, tools: &Tools) -> Markup {
    let CommentText { text, case, deduct } = &comment.content;
    html! {
        aside.comment {
            p { (text.lines().map(|line| printable(&line.replace('\t', "    "))).join("\n")) }
            @if let (Some(case), Some(deduct)) = (case, deduct) { strong { (printable(case)) " −" (number(*deduct, feedback.lang)) } }
            @if let Some(more) = tools.on_comment { (more(comment)) }
        }
    }
}
