use std::fs;

use super::Course;
use super::starter::SCHEMA;
use crate::document::SchemaCheck;
use crate::exercise::NoLister;
use crate::fuzz::fuzz;

/// Valid, and has each kind of table.
const EVERY_TABLE: &str = r#"
title = "Every table"
roster = "people.csv"
timezone = "Europe/Vienna"
admission = { pass = "50%" }
late = { per-day = "20%", free-days = 3 }
sheet = [{ name = "s1", points = 10, deadline = "2026-10-05 23:59" }]
exception = [{ student = "anna", sheet = "s1", extra-days = 2 }]
former = [{ student = "anna", until = "s1", team = "A", repository = "old.git" }]
person = [{ names = ["Anna Berg", "Anna Kaya"] }]
"#;

fn loads(text: &[u8]) -> bool {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("people.csv"),
        "login,name\nanna,Anna Berg",
    )
    .unwrap();
    let file = folder.path().join("course.toml");
    fs::write(&file, text).unwrap();
    Course::load(&file, &NoLister).is_ok()
}

#[test]
fn each_table_of_the_schema_has_exactly_the_keys_that_the_reader_asks_for() {
    let mut check = SchemaCheck::new(SCHEMA);
    check.watch(EVERY_TABLE, || assert!(loads(EVERY_TABLE.as_bytes())));
    check.assert_same_keys();
}

#[test]
fn fuzzing_a_course_file_never_panics() {
    fuzz(&[EVERY_TABLE], |text| {
        loads(text);
    });
}
