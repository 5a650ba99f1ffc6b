//! The `[[generated]]` tables. Their cases are read from the files that `record` has stored.

use super::case::{self, Case, Defaults};
use super::values::not_blank;
use super::{Folder, limits};
use crate::document::Table;
use crate::model::{Setup, case_seed};

/// Cases whose inputs a program has made.
#[derive(Debug, Clone)]
pub struct Generated {
    pub name: String,
    /// `None` where only the stored cases were handed out.
    pub generator: Option<String>,
    pub args: Vec<String>,
    pub seed: u64,
    pub cases: Vec<String>,
}

impl Generated {
    pub const FOLDER: &str = "generated";

    /// Where a case's input and its expected output are stored.
    pub fn files(case: &str) -> [String; 2] {
        ["in", "out"].map(|extension| format!("{}/{case}.{extension}", Self::FOLDER))
    }

    /// Not the case's own seed, so that a program's draws don't mirror its input.
    pub fn generator_seed(case: &Case) -> u64 {
        case_seed(case.setup.seed, "generator")
    }

    pub fn holds(&self, case: &Case) -> bool {
        self.cases.contains(&case.name)
    }
}

const MOST_CASES: usize = 1000;

/// Adds the cases to `cases`.
pub(super) fn read_all(
    exercise: &Table,
    folder: &Folder,
    defaults: &Defaults,
    cases: &mut Vec<Case>,
) -> Vec<Generated> {
    exercise.tables("generated", |table| {
        let group = read_group(table, defaults);
        let mut model = case::read_scoring(table, case::plain_case(group.name.clone(), defaults));
        model.setup.limits = limits::read_for_case(table, defaults.limits);
        let read = |(number, name): (usize, &String)| {
            refuse_twin(name, cases)?;
            let [input, answer] = Generated::files(name).map(|path| stored(folder, &path));
            let check = defaults.checks.for_pair(answer?, model.points);
            Ok(Case {
                name: name.clone(),
                has_own_seed: true,
                setup: Setup {
                    stdin: input?,
                    seed: case_seed(group.seed, &number.to_string()),
                    ..model.setup.clone()
                },
                check,
                ..model.clone()
            })
        };
        let own: Result<Vec<Case>, String> = (1..).zip(&group.cases).map(read).collect();
        let own = own.inspect_err(|cause| table.mistake_at("name", cause));
        // With a case left in it, the group is not reported as missing too.
        cases.extend(own.unwrap_or(vec![model]));
        group
    })
}

fn read_group(table: &Table, defaults: &Defaults) -> Generated {
    table.require::<String>("name");
    table.require::<usize>("count");
    let name = table.convert("name", fit_for_files);
    let count = table.convert("count", |count: usize| match count {
        1..=MOST_CASES => Ok(count),
        _ => Err(format!("expected 1 to {MOST_CASES}")),
    });
    let (name, count) = name.zip(count).unwrap_or_default();
    Generated {
        generator: table.convert("generator", not_blank),
        args: table.each("generator-args", Ok),
        seed: table.get("seed").unwrap_or(case_seed(defaults.seed, &name)),
        cases: (1..=count)
            .map(|number| format!("{name}-{number}"))
            .collect(),
        name,
    }
}

fn fit_for_files(name: String) -> Result<String, String> {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    if !name.is_empty() && name.chars().all(is_plain) {
        Ok(name)
    } else {
        Err("files are named after it, so it may hold only letters, digits, - and _".to_owned())
    }
}

/// As a pair, a hidden case would be there a second time, and visible.
fn refuse_twin(name: &str, cases: &[Case]) -> Result<(), String> {
    let as_pair = format!("{}/{name}", Generated::FOLDER);
    match cases
        .iter()
        .find(|case| case.name == name || case.name == as_pair)
    {
        None => Ok(()),
        Some(twin) => Err(format!(
            "there already is a case `{}`; use another name, and keep the folder {} out of `pairs`",
            twin.name,
            Generated::FOLDER
        )),
    }
}

fn stored(folder: &Folder, path: &str) -> Result<Vec<u8>, String> {
    if folder.is_yet_to_record(path) {
        return Ok(Vec::new());
    }
    folder
        .text(path)
        .map_err(|cause| format!("{cause}; `testat record` writes it"))
}
