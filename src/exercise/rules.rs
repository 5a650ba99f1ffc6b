//! The `[[rule]]` tables: each is a case or a piece of advice.

use std::collections::HashSet;

use super::case::{self, Case, Defaults};
use super::checks::Check;
use super::values::read_wording;
use crate::document::Table;
use crate::model::{Advice, Language};
use crate::rules::read_rule;

/// Adds the scored rules to `cases`, and returns those that are notes.
pub fn read_all(
    exercise: &Table,
    languages: &[Language],
    defaults: &Defaults,
    cases: &mut Vec<Case>,
) -> Vec<Advice> {
    let mut names: HashSet<String> = cases.iter().map(|case| case.name.clone()).collect();
    let mut advice = Vec::new();
    exercise.tables("rule", |table| {
        let name = case::read_name(table, &mut names);
        let rule = read_rule(table, languages);
        if table.get("note").unwrap_or(false) {
            for key in ["points", "group", "hidden"]
                .into_iter()
                .filter(|key| table.has(key))
            {
                table.mistake_at(
                    key,
                    &format!("a note is not scored, so it can't have `{key}`"),
                );
            }
            let hint = read_wording(table, "hint");
            advice.extend(rule.map(|rule| Advice { name, hint, rule }));
        } else {
            let case = case::read_scoring(table, case::plain_case(name, defaults));
            cases.push(Case {
                check: rule.map_or(case.check, Check::Rule),
                ..case
            });
        }
    });
    advice
}
