//! Students who made the same mistake, so that a tutor explains it once.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};
use serde_json::json;

use super::group::{Member, group};
use crate::model::{CaseResult, Finding, SubmissionResult, Verdict, fingerprint};
use crate::report::feedback::{Cause, Mistake, mistakes};
use crate::words::Lang;

const MOST_SHOWN: usize = 100;

/// Sorts students into groups, one submission at a time.
#[derive(Default)]
pub struct SharedMistakes {
    failed: Groups,
    /// Those who wait for a person.
    open: Groups,
}

#[derive(Default)]
struct Groups {
    all: Vec<Vec<Member>>,
    /// Into `all`, by the fingerprint of what a group has in common.
    indices: HashMap<String, usize>,
}

impl SharedMistakes {
    pub fn add(&mut self, submission: &SubmissionResult) {
        for Mistake {
            first,
            others,
            cause,
        } in mistakes(submission)
        {
            let cases = [first].into_iter().chain(others);
            let cases = Vec::from_iter(cases.filter(|case| !submission.is_settled(case)));
            if cases.is_empty()
                || first.verdict == Verdict::Skipped
                || first.finding == Some(Finding::Manual)
            {
                continue;
            }
            let groups = if first.verdict.is_open() {
                &mut self.open
            } else {
                &mut self.failed
            };
            let common = fingerprint(&(submission.code_of(&first.name).task, key(first, cause)));
            groups.add(common, Member::new(submission, &cases));
        }
    }

    /// The most common comes first.
    pub fn list(&self, is_live: bool, lang: Lang) -> Option<Markup> {
        let all = self.failed.largest_first();
        let rarer = all.len().saturating_sub(MOST_SHOWN);
        (!all.is_empty()).then(|| html! {
            div.scroller { @for members in all.iter().take(MOST_SHOWN) { (group(members, is_live, lang)) } }
            @if rarer > 0 { p.faint { (lang.say("report-rarer", json!({ "count": rarer }))) } }
        })
    }

    /// Those who wait for a person for the same reason.
    pub fn doubts(&self, is_live: bool, lang: Lang) -> Markup {
        let shared = self
            .open
            .largest_first()
            .into_iter()
            .filter(|members| members.len() > 1);
        html! { @for members in shared.take(MOST_SHOWN) { (group(members, is_live, lang)) } }
    }
}

impl Groups {
    fn add(&mut self, common: String, member: Member) {
        let index = *self.indices.entry(common).or_insert(self.all.len());
        self.all
            .resize_with(self.all.len().max(index + 1), Vec::new);
        let members = &mut self.all[index];
        match members.last_mut().filter(|last| last.id == member.id) {
            Some(last) => last.cases.extend(member.cases),
            None => members.push(member),
        }
    }

    fn largest_first(&self) -> Vec<&[Member]> {
        let mut all = Vec::from_iter(self.all.iter().map(Vec::as_slice));
        all.sort_by_key(|members| Reverse(members.len()));
        all
    }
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
