//! The page for one student. It starts with why they got their mark, and goes on to what they can mend.

use std::cmp::Reverse;
use std::io::{self, Write};

use itertools::Itertools;
use maud::{DOCTYPE, Markup, html};
use serde_json::json;

use super::parts::{STYLE, head, language_tag, notes, tone};
use super::{cases, explanation, files};
use crate::model::{AdjustmentKind, CaseResult, Note, Points, Results, SubmissionResult, Verdict};
use crate::report::feedback::{
    Explanation, Feedback, Replay, Share, fraction, number, symbol, verdict_name,
};
use crate::report::{Hidden, student_view};
use crate::text::printable;
use crate::words::Lang;

const OWN_STYLE: &str = include_str!("feedback.css");

/// The parts of the page that tell of failed cases, in their order.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    ToMend,
    Waiting,
    Settled,
    Bonus,
}

/// It holds the student's view of `submission`, and of `results` only the exercise.
pub fn write_feedback(
    results: &Results,
    submission: &SubmissionResult,
    hidden: Hidden,
    lang: Lang,
    mut out: impl Write,
) -> io::Result<()> {
    let replay = Replay::at_home(results);
    let feedback = Feedback {
        results,
        submission: &student_view(submission.clone(), hidden),
        lang,
        replay: replay.as_ref(),
    };
    let title = format!("{}: {}", printable(&submission.name), feedback.title());
    let page = html! {
        (DOCTYPE)
        html lang=(language_tag(lang)) {
            (head(&title, &[STYLE, OWN_STYLE].concat(), "'none'"))
            body { (body(&feedback)) }
        }
    };
    writeln!(out, "{}", page.into_string())
}

fn body(feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let submission = feedback.submission;
    let explanations = feedback.explanations();
    let other_notes = feedback.notes_that(|note| {
        !note.is_about_points() && !note.is_doubt() && !note.is_about_allowance()
    });
    let has_code = submission
        .programs()
        .iter()
        .any(|code| !code.sources.is_empty());
    let parts = match submission.is_excused() && !has_code {
        true => &[][..],
        false => &[Part::ToMend, Part::Waiting, Part::Settled, Part::Bonus],
    };
    html! {
        main.feedback {
            h1 { (feedback.title()) }
            p.faint { (printable(&submission.name)) }
            (mark(feedback))
            @for part in parts {
                (failures(*part, &explanations, feedback))
            }
            (notes(other_notes, lang))
            @if has_code || !submission.comments.is_empty() {
                h2 #code { (lang.say("page-code", ())) }
                (files::all(feedback, &|_| html! {}))
            }
            h2 { (lang.say("page-cases", ())) }
            section.card { p { (feedback.total()) } (cases::table(feedback)) }
        }
    }
}

fn mark(feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let submission = feedback.submission;
    let max = submission.max_points;
    let headline = match submission.points {
        _ if submission.is_excused() => lang.say("feedback-excused", ()),
        Some(points) => {
            let facts =
                json!({ "points": number(points, lang), "max": number(max, lang), "plural": max });
            lang.say("feedback-points", facts)
        }
        None => lang.say("page-no-mark", ()),
    };
    let comments = submission.comments.len();
    let earlier = submission.origin.replaces.len();
    html! {
        section.card #mark {
            p.total { (headline) }
            @for line in feedback.outcome().into_iter().chain(feedback.manual_points()) { p { (line) } }
            @if let (Some(pass), Some(false)) = (feedback.results.marks.pass, submission.passed) {
                p { (lang.say("page-pass-mark", json!({ "points": number(pass, lang) }))) }
            }
            @for doubt in feedback.notes_that(Note::is_doubt) { p.open { (doubt) } }
            (breakdown(feedback))
            @if let Some(team) = submission.origin.team.as_ref().filter(|_| !submission.is_absent()) {
                p.faint { (lang.say("page-of-team", json!({ "team": team }))) }
            }
            @if earlier > 0 { p.faint { (lang.say("page-not-first", json!({ "count": earlier + 1 }))) } }
            @for allowed in feedback.notes_that(Note::is_about_allowance) { p { (allowed) } }
            @if submission.points.is_none() { p.faint { (lang.say("page-still-open", ())) } }
            @if comments > 0 {
                p { a href="#code" { (lang.say("page-comments", json!({ "count": comments }))) } }
            }
        }
    }
}

fn breakdown(feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let submission = feedback.submission;
    let line = |label: &str, remarks: &[String], points: &str| {
        html! {
            tr {
                th scope="row" { (label) @for remark in remarks { small { (remark) } } }
                td { (points) }
            }
        }
    };
    html! {
        table.breakdown {
            caption { (lang.say("page-why", ())) }
            tbody {
                @for Share { label, points, max, remarks } in feedback.shares() {
                    (line(&label, &remarks, &fraction(points, max, lang)))
                }
                @for adjustment in &submission.adjustments {
                    @let rule = feedback.late_rule().filter(|_| adjustment.kind == AdjustmentKind::Late);
                    @let reason = feedback.adjustment_reason(adjustment).into_iter().chain(rule).collect_vec();
                    @let amount = feedback.adjustment_amount(adjustment).unwrap_or_default();
                    (line(&feedback.adjustment_name(adjustment), &reason, &amount))
                }
            }
            tfoot {
                @let total = fraction(submission.points, submission.max_points, lang);
                (line(&lang.say("page-total", ()), &[], &total))
            }
        }
    }
}

fn failures(part: Part, explanations: &[Explanation], feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let submission = feedback.submission;
    let told = explanations
        .iter()
        .filter(|told| Part::of(told.verdict, told.is_bonus, told.is_settled) == part)
        .filter(|told| !told.is_empty())
        // Nothing else can be mended before the program compiles.
        .sorted_by_key(|told| (told.verdict != Verdict::CompileError, Reverse(told.cost)))
        .collect_vec();
    let hidden = submission.cases.iter().filter(|case| {
        let is_concealed = case.verdict != Verdict::Passed
            && case.finding.is_none()
            && !feedback.is_spoilt_by_build(case);
        let is_settled = submission.is_settled(case);
        // No test failed there. What the tutor gave and why stands with the mark.
        let is_tutors_alone = is_settled && case.verdict.is_open();
        is_concealed && !is_tutors_alone && Part::of(case.verdict, case.bonus, is_settled) == part
    });
    let (settled, unsettled): (Vec<_>, Vec<_>) =
        hidden.partition(|case| submission.is_settled(case));
    let hidden = [unsettled, settled]
        .into_iter()
        .filter(|cases| !cases.is_empty());
    let hidden = hidden.collect_vec();
    html! {
        @if !told.is_empty() || !hidden.is_empty() {
            h2 { (lang.say(part.heading(), ())) }
            @if part == Part::Bonus { p { (lang.say("page-bonus-key", ())) } }
            @for told in told { (explanation::card(told, part.cost(told.cost, &told.groups, feedback), feedback)) }
            @for cases in &hidden { (hidden_cases(part, cases, feedback)) }
        }
    }
}

/// A person has marked either all of these `cases`, or none.
fn hidden_cases(part: Part, cases: &[&CaseResult], feedback: &Feedback) -> Markup {
    let lang = feedback.lang;
    let submission = feedback.submission;
    let is_settled = submission.is_settled(cases[0]);
    let heading = match cases.iter().any(|case| !case.verdict.is_open()) {
        _ if is_settled => "page-hidden-settled",
        true => "page-hidden-failed",
        false => "page-hidden-open",
    };
    let verdict = feedback.standing(cases[0]);
    let cost: Points = cases.iter().map(|case| case.lost_points()).sum();
    let groups = Vec::from_iter(cases.iter().map(|case| case.group.clone()));
    let has_run = |case: &&CaseResult| {
        ![
            Verdict::CompileError,
            Verdict::BadSubmission,
            Verdict::Skipped,
        ]
        .contains(&case.verdict)
    };
    html! {
        section class={ "card mistake " (tone(verdict)) } {
            h3 { (symbol(verdict)) " " (lang.say(heading, json!({ "count": cases.len() }))) }
            @if let Some(cost) = part.cost(cost, &groups, feedback) { p.cost { (cost) } }
            ul {
                @for case in cases {
                    li {
                        (feedback.label(&case.name, case.bonus))
                        @if !is_settled { ": " (verdict_name(case.verdict, lang)) }
                        " (" (fraction(case.points, case.max_points, lang)) ")"
                    }
                }
            }
            @if cost > Points::ZERO && cases.iter().any(has_run) { p.advice { (lang.say("page-hidden-why", ())) } }
        }
    }
}

impl Part {
    fn of(verdict: Verdict, is_bonus: bool, is_settled: bool) -> Self {
        match verdict {
            _ if is_bonus => Self::Bonus,
            _ if is_settled => Self::Settled,
            verdict if verdict.is_open() => Self::Waiting,
            _ => Self::ToMend,
        }
    }

    fn heading(self) -> &'static str {
        match self {
            Self::ToMend => "page-mend",
            Self::Waiting => "page-waiting",
            Self::Settled => "page-settled",
            Self::Bonus => "page-bonus",
        }
    }

    /// Where a tutor has set the total, no case has cost anything.
    fn cost(self, points: Points, groups: &[String], feedback: &Feedback) -> Option<String> {
        let mut adjustments = feedback.submission.adjustments.iter();
        if points == Points::ZERO
            || adjustments
                .any(|one| [AdjustmentKind::Override, AdjustmentKind::Excused].contains(&one.kind))
        {
            return None;
        }
        let id = match self {
            Self::Bonus => "page-bonus-cost",
            _ => "page-cost",
        };
        let facts = json!({ "points": number(points, feedback.lang), "plural": points });
        let spoilt = feedback
            .submission
            .notes
            .iter()
            .filter_map(|note| match &note.note {
                Note::AllOrNothing { group, lost } if groups.contains(group) => {
                    let lost = number(lost.values().copied().sum(), feedback.lang);
                    let facts = json!({ "group": group, "points": lost });
                    Some(feedback.lang.say("page-group-cost", facts))
                }
                _ => None,
            });
        Some(
            [feedback.lang.say(id, facts)]
                .into_iter()
                .chain(spoilt)
                .join(" "),
        )
    }
}
