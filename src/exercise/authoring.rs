//! `reference`, `[[solution]]` and `[[accepted-mutant]]`. Only the paths are read, never the programs.

use super::Folder;
use crate::document::Table;
use crate::model::{AcceptedMutant, Authoring, Case, Generated, Solution, fingerprint};

pub fn read(
    exercise: &Table,
    folder: &Folder,
    generated: Vec<Generated>,
    cases: &[Case],
) -> Authoring {
    let hidden = cases
        .iter()
        .filter(|case| case.hidden && !generated.is_empty());
    Authoring {
        home: folder.on_disk(),
        reference: exercise.convert("reference", not_blank),
        solutions: exercise.tables("solution", read_solution),
        accepted_mutants: exercise.tables("accepted-mutant", read_accepted_mutant),
        hidden_inputs: hidden.map(|case| fingerprint(&case.setup.stdin)).collect(),
        generated,
    }
}

fn read_solution(table: &Table) -> Solution {
    Solution {
        path: require_text(table, "path"),
        fails: table.each("fails", not_blank),
        fails_all: table.each("fails-all", not_blank),
    }
}

fn read_accepted_mutant(table: &Table) -> AcceptedMutant {
    require_text(table, "reason");
    AcceptedMutant {
        was: require_text(table, "was"),
        now: require_text(table, "now"),
    }
}

fn require_text<'a>(table: &Table<'a>, key: &'a str) -> String {
    table.require::<String>(key);
    table.convert(key, not_blank).unwrap_or_default()
}

pub fn not_blank(text: String) -> Result<String, String> {
    if text.trim().is_empty() {
        Err("expected some text".to_owned())
    } else {
        Ok(text)
    }
}
