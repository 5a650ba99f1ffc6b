//! Which judge decides a case.

use std::sync::Arc;

use super::case::Defaults;
use super::{Folder, checker, dialogue, distribution, expectation, mastermind};
use crate::document::Table;
use crate::model::{
    Check, Checker, CheckerCall, Comparison, Expectation, Language, Mastermind, Points,
};

const INPUT_KEYS: [&str; 5] = [
    "stdin",
    "stdin-file",
    "stdin-bytes-file",
    "stdin-open",
    "feed",
];
const SEARCH_KEYS: [&str; 5] = [
    "contains",
    "not-contains",
    "matches",
    "compare",
    "tolerance",
];
const ENDING_KEYS: [&str; 2] = ["exit-code", "ignore-case"];

/// What the top of the file sets up for the judges.
pub struct Shared {
    languages: Vec<Language>,
    checker: Option<Arc<Checker>>,
    mastermind: Mastermind,
}

impl Shared {
    pub fn read(exercise: &Table, folder: &Folder, languages: &[Language]) -> Self {
        Self {
            languages: languages.to_vec(),
            checker: checker::read(exercise, folder, languages),
            mastermind: mastermind::read(exercise),
        }
    }

    fn mastermind_check(&self, name: String) -> Result<Check, String> {
        let rules = self.mastermind.clone();
        if name == "solver" {
            return Ok(Check::MastermindSolver(rules));
        }
        let demand = toml::Value::String(name).try_into();
        let explain = |error: toml::de::Error| {
            format!("{}, `solver`", error.message().replace("variant", "value"))
        };
        demand
            .map(|demand| Check::Mastermind(rules, demand))
            .map_err(explain)
    }

    /// For a pair of files that no table names.
    pub fn for_pair(&self, stdout: Vec<u8>, comparison: Comparison) -> Check {
        match &self.checker {
            Some(checker) => call(checker.clone(), Some(stdout), Points::ONE),
            None => Check::Output(Expectation {
                stdout: Some(stdout),
                comparison,
                ..Expectation::default()
            }),
        }
    }
}

pub fn read(
    case: &Table,
    stdout: Option<Vec<u8>>,
    points: Points,
    folder: &Folder,
    defaults: &Defaults,
) -> Check {
    case.at_most_one_of(&["dialogue", "distribution", "mastermind", "checker"]);
    let has_stdout = stdout.is_some();
    let takes_over = |judge: &str, unused: &[&[&'static str]]| {
        refuse(case, judge, unused);
        if has_stdout {
            case.mistake(&format!(
                "a case with `{judge}` has no use for expected output"
            ));
        }
    };
    if case.has("dialogue") {
        takes_over("dialogue", &[&INPUT_KEYS, &SEARCH_KEYS]);
        Check::Dialogue(dialogue::read(case, defaults.comparison.ignore_case))
    } else if let Some(distribution) = case.table("distribution", distribution::read) {
        takes_over("distribution", &[&SEARCH_KEYS, &ENDING_KEYS, &["draws"]]);
        Check::Distribution(distribution)
    } else if let Some(check) =
        case.convert("mastermind", |name| defaults.judges.mastermind_check(name))
    {
        takes_over(
            "mastermind",
            &[&INPUT_KEYS, &SEARCH_KEYS, &ENDING_KEYS, &["draws"]],
        );
        check
    } else if let Some(checker) = checker_of(case, folder, &defaults.judges) {
        refuse(case, "checker", &[&SEARCH_KEYS, &ENDING_KEYS]);
        call(checker, stdout, points)
    } else if case.has("distribution") || case.has("mastermind") || case.is_table("checker") {
        // Its mistake has been reported, and does not make the case empty as well.
        Check::Output(Expectation::default())
    } else {
        Check::Output(expectation::read(case, stdout, defaults.comparison, folder))
    }
}

/// A case may have its own checker, or turn off the exercise's with `checker = false`.
fn checker_of(case: &Table, folder: &Folder, shared: &Shared) -> Option<Arc<Checker>> {
    if case.is_table("checker") {
        return checker::read(case, folder, &shared.languages);
    }
    let is_off = case.convert("checker", |is_on: bool| match is_on {
        true => Err("expected a table with `source`, or false".to_owned()),
        false => Ok(()),
    });
    shared.checker.clone().filter(|_| is_off.is_none())
}

fn call(checker: Arc<Checker>, answer: Option<Vec<u8>>, points: Points) -> Check {
    Check::Checker(CheckerCall {
        checker,
        answer: answer.unwrap_or_default(),
        points,
    })
}

/// A key that would be ignored is a mistake.
fn refuse(case: &Table, judge: &str, keys: &[&[&'static str]]) {
    for key in keys.concat().into_iter().filter(|key| case.has(key)) {
        case.mistake_at(
            key,
            &format!("a case with `{judge}` has no use for `{key}`"),
        );
    }
}
