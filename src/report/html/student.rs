//! One submission: its mistakes, its points and its source.

use maud::{Markup, html};

use super::parts::tone;
use crate::model::{CaseResult, SourceText};
use crate::report::feedback::{
    Explanation, Feedback, Line, Listing, Role, fraction, symbol, verdict_of,
};
use crate::text::printable;

pub fn article(feedback: &Feedback) -> Markup {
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
            }
            div {
                @for told in feedback.explanations() { (explanation(&told, feedback)) }
                (notes(feedback))
                (cases(feedback))
            }
            div { @for source in &submission.sources { (source_file(source, feedback)) } }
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
                td { (lang.say("page-by-hand", ())) }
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

fn source_file(source: &SourceText, feedback: &Feedback) -> Markup {
    let code = Listing::of_code(printable(&source.path), &source.text, 1, usize::MAX);
    html! { section.card.source { h3 { (code.title) } (listing(&code, feedback)) } }
}
