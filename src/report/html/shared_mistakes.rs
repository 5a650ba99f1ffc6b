//! Students who made the same mistake, so that a tutor explains it once.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::json;

use super::group::{Member, group};
use crate::model::{CaseResult, Finding, Results, Verdict};
use crate::report::feedback::{Cause, Mistake, mistakes};
use crate::words::Lang;

const MOST_SHOWN: usize = 100;

/// The most common comes first.
pub fn list(results: &Results, is_live: bool, lang: Lang) -> Option<Markup> {
    let all = collect(results, false);
    let rarer = all.len().saturating_sub(MOST_SHOWN);
    (!all.is_empty()).then(|| html! {
        div.scroller { @for members in all.iter().take(MOST_SHOWN) { (group(members, is_live, lang)) } }
        @if rarer > 0 { p.faint { (lang.say("report-rarer", json!({ "count": rarer }))) } }
    })
}

/// Those who wait for a person for the same reason.
pub fn doubts(results: &Results, is_live: bool, lang: Lang) -> Markup {
    let shared = collect(results, true)
        .into_iter()
        .filter(|members| members.len() > 1);
    html! { @for members in shared.take(MOST_SHOWN) { (group(&members, is_live, lang)) } }
}

fn collect(results: &Results, are_open: bool) -> Vec<Vec<Member<'_>>> {
    let (mut all, mut indices) = (Vec::<Vec<Member>>::new(), HashMap::new());
    for submission in &results.submissions {
        for Mistake {
            first,
            others,
            cause,
        } in mistakes(submission)
        {
            if first.verdict.is_open() != are_open
                || first.verdict == Verdict::Skipped
                || first.finding == Some(Finding::Manual)
            {
                continue;
            }
            let cases = Vec::from_iter(
                [first]
                    .into_iter()
                    .chain(others)
                    .filter(|case| !submission.is_settled(case)),
            );
            if cases.is_empty() {
                continue;
            }
            let index = *indices
                .entry((submission.code_of(&first.name).task, key(first, cause)))
                .or_insert(all.len());
            all.resize_with(all.len().max(index + 1), Vec::new);
            match all[index]
                .last_mut()
                .filter(|last| last.submission.id == submission.id)
            {
                Some(member) => member.cases.extend(cases),
                None => all[index].push(Member { submission, cases }),
            }
        }
    }
    all.sort_by_key(|members| Reverse(members.len()));
    all
}

/// Two programs that are merely both wrong have nothing in common: they must be wrong alike.
fn key<'a>(case: &'a CaseResult, cause: Cause<'a>) -> (Option<Cause<'a>>, Option<&'a str>) {
    match cause {
        // Each has files of their own to choose from.
        _ if case.finding.as_ref().is_some_and(Finding::needs_a_choice) => (None, None),
        // Each student breaks a rule in another line.
        _ if case.verdict == Verdict::RuleViolation => (None, Some(&case.name)),
        Cause::Judged(..) => (Some(cause), Some(&case.name)),
        Cause::Difference(..) => (case.finding.as_ref().map(Cause::Exactly), Some(&case.name)),
        cause => (Some(cause), None),
    }
}
