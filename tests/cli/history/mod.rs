//! The results folder is a record of attempts: no order of commands loses an upload or a decision.

mod corrections;
mod decisions;
mod older_folders;
mod teams;
mod times;
mod uploads;

use crate::classes::{result, rows};
use crate::support::Desk;

const UPDATE: &str = "grade exercise late --out out --update";
const REGRADE: &str = "grade exercise --out out";
/// One point a day, from the evening of 5 October.
const LATE: &str = "[marks.late]\nper-day = 1\ndeadline = 2026-10-05";
const BEST: &str = "[marks]\nkeep = 'best'";

/// Each row of `out/grades.csv` as its id and its mark, with `?` for an open one.
fn marks(desk: &Desk) -> String {
    marks_in(desk, "out/grades.csv")
}

fn marks_in(desk: &Desk, table: &str) -> String {
    let mark = |row: &Vec<String>| {
        format!(
            "{} {}",
            row[0],
            if row[2].is_empty() { "?" } else { &row[2] }
        )
    };
    Vec::from_iter(rows(desk, table)[1..].iter().map(mark)).join(", ")
}

/// A `[[carry]]` or a `[[drop]]` for the attempt that the results show.
fn handover(desk: &Desk, kind: &str, id: &str) -> String {
    format!(
        "[[{kind}]]\nsubmission = '{id}'\nversion = {}\n",
        result(desk, id)["version"]
    )
}

fn edit(desk: &Desk, path: &str, old: &str, new: &str) {
    let text = desk.read(path);
    assert!(text.contains(old), "{path} has no {old}");
    desk.write(path, text.replace(old, new));
}

fn delete(desk: &Desk, folder: &str) {
    std::fs::remove_dir_all(desk.path(folder)).unwrap();
}

/// The line that ties a decision to the attempt that the results show.
fn naming_the_attempt(desk: &Desk, id: &str) -> String {
    format!("version = {}\n", result(desk, id)["version"])
}
