//! The rule of admission in words, and what it comes to for one person.

use itertools::Itertools;
use serde_json::json;

use super::{Mark, Pass, Person, Remark, Sheet, Totals};
use crate::model::{AdjustmentKind, Points};
use crate::report::feedback::number;
use crate::words::Lang;

impl Totals {
    /// A sentence for each part of the rule.
    pub fn rule(&self, lang: Lang) -> Vec<String> {
        let rules = &self.rules;
        let mut sentences = Vec::new();
        let mut say = |id, facts| sentences.push(lang.say(id, facts));
        match rules.pass {
            Some(Pass::Percent(percent)) => say(
                "total-rule-share",
                json!({ "percent": number(percent, lang) }),
            ),
            Some(Pass::Points(points)) => say(
                "total-rule-points",
                json!({ "points": number(points, lang) }),
            ),
            None if rules.are_given() => {}
            None => say("total-rule-none", json!({})),
        }
        if let Some(most) = rules.most_failed {
            say("total-rule-failed", json!({ "most": most }));
        }
        if rules.drop_worst > 0 {
            say("total-rule-dropped", json!({ "count": rules.drop_worst }));
        }
        if self
            .people
            .iter()
            .any(|person| person.marks.contains(&Mark::Excused))
        {
            say("total-rule-excused", json!({}));
        }
        if self.free_days > 0 {
            say("total-rule-free-days", json!({ "count": self.free_days }));
        }
        let bonus = self.sheets.iter().filter(|sheet| sheet.is_bonus);
        let bonus = bonus.map(|sheet| &sheet.title).collect_vec();
        if !bonus.is_empty() {
            say("total-rule-bonus", json!({ "sheets": bonus }));
        }
        let pass_marks = self.sheets.iter().filter(|sheet| !sheet.is_bonus);
        let pass_marks = pass_marks.filter_map(|sheet| {
            let shared = rules.pass.filter(|pass| matches!(pass, Pass::Percent(_)));
            let needed = sheet.pass.or(shared.map(|pass| pass.needed(sheet.max)))?;
            Some((needed, &sheet.title))
        });
        let pass_marks = pass_marks.into_group_map().into_iter().sorted();
        let mut pass_marks = pass_marks.map(|(points, sheets)| {
            let facts = json!({ "points": number(points, lang), "sheets": sheets });
            lang.say("total-pass-mark", facts)
        });
        if pass_marks.len() > 0 {
            say(
                "total-rule-sheets",
                json!({ "marks": pass_marks.join("; ") }),
            );
        }
        sentences
    }

    /// Why the person is in, out or open.
    pub fn reasons(&self, person: &Person, lang: Lang) -> Vec<String> {
        if person.marks.iter().all(|mark| *mark == Mark::Excused) {
            return vec![lang.say("total-why-all-excused", ())];
        }
        let why_open = match person {
            Person {
                may_be_excused: true,
                ..
            } => "total-why-maybe-excused",
            Person {
                is_unjoined: true, ..
            } => "total-why-unjoined",
            _ => "total-why-open",
        };
        let listing = |id: &str, sheets: Vec<&str>| {
            (!sheets.is_empty()).then(|| lang.say(id, json!({ "sheets": sheets })))
        };
        let missing = person
            .outcome
            .missing
            .filter(|_| person.outcome.passed.is_none());
        let missing = missing.map(|(points, possible)| {
            lang.say(
                "total-why-needs",
                json!({ "points": number(points, lang), "possible": number(possible, lang) }),
            )
        });
        let reasons = [
            self.about_points(person, lang)
                .filter(|_| !person.may_be_excused),
            missing,
            self.about_failures(person, lang),
            listing(
                why_open,
                self.titles(person, |_, mark| matches!(mark, Mark::Open(_))),
            ),
            listing(
                "total-why-not-due",
                self.titles(person, |_, mark| mark == Mark::NotDue),
            ),
            person
                .free_days_left
                .map(|count| lang.say("total-free-days-left", json!({ "count": count }))),
        ];
        reasons.into_iter().flatten().collect()
    }

    /// Each penalty and exception that the person has in the sheet with this `index`.
    pub fn remarks(&self, person: &Person, index: usize, lang: Lang) -> Vec<String> {
        let in_words = |remark: &Remark| match *remark {
            Remark::NothingHandedIn => lang.say("total-nothing", ()),
            Remark::ExtraDays(days) => lang.say("total-extra-days", json!({ "days": days })),
            Remark::DaysLate(days) => lang.say("total-days-late", json!({ "days": days })),
            Remark::FreeDays(days) => lang.say("total-free-days", json!({ "days": days })),
            Remark::SharedDays => lang.say("total-shared-days", ()),
            Remark::Adjusted(AdjustmentKind::Late, points) => {
                lang.say("total-penalty", json!({ "points": number(points, lang) }))
            }
            Remark::Adjusted(kind, points) => {
                let sign = if points > Points::ZERO { "+" } else { "" };
                format!(
                    "{}: {sign}{}",
                    lang.say("comment-adjustment", json!({ "kind": kind })),
                    number(points, lang)
                )
            }
        };
        match person.marks[index] {
            Mark::Excused => vec![lang.say("total-excused", ())],
            _ => person.remarks[index].iter().map(in_words).collect(),
        }
    }

    /// Whether this mark fails the sheet for certain.
    pub fn is_failed(&self, sheet: &Sheet, mark: Mark) -> bool {
        mark.at_most(sheet)
            .and_then(|points| self.rules.fails(sheet, points))
            == Some(true)
    }

    fn about_points(&self, Person { outcome, .. }: &Person, lang: Lang) -> Option<String> {
        let pass = outcome.pass?;
        let (id, points, max) = match outcome.has_enough_points {
            Some(true) => ("total-why-enough", outcome.so_far, outcome.max),
            Some(false) => ("total-why-short", outcome.at_best.0, outcome.at_best.1),
            None => {
                return Some(lang.say(
                    "total-why-so-far",
                    json!({ "points": number(outcome.so_far, lang) }),
                ));
            }
        };
        let facts = json!({
            "points": number(points, lang),
            "needed": number(pass.needed(max), lang),
            "final": outcome.total.is_some(),
        });
        Some(lang.say(id, facts))
    }

    fn about_failures(&self, person: &Person, lang: Lang) -> Option<String> {
        let most = self.rules.most_failed?;
        let failed = self.titles(person, |sheet, mark| self.is_failed(sheet, mark));
        let facts = json!({
            "count": failed.len(),
            "sheets": failed,
            "most": most,
            "kept": person.outcome.has_few_failures,
        });
        Some(lang.say("total-why-failed", facts))
    }

    fn titles(&self, person: &Person, is_meant: impl Fn(&Sheet, Mark) -> bool) -> Vec<&str> {
        let all = self.sheets.iter().zip(&person.marks);
        let meant = all.filter(|(sheet, mark)| is_meant(sheet, **mark));
        meant.map(|(sheet, _)| &*sheet.title).collect()
    }
}
