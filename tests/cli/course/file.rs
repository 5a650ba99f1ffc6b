//! The course file, and what a run does with it.

use predicates::prelude::*;
use predicates::str::contains;

use super::{LATE, PEOPLE, Semester};
use crate::classes::{FIVE_POINTS, TEN_POINTS, run};
use crate::semester::table;
use crate::support::Desk;

#[test]
fn a_sheet_without_a_download_is_not_yet_due_and_no_zero() {
    let course = Semester::new(PEOPLE, "[admission]\npass = '60%'", 3);
    for sheet in [1, 2] {
        course
            .hand_in(sheet, "anna", TEN_POINTS, 0)
            .hand_in(sheet, "ben", FIVE_POINTS, 0);
    }
    assert_eq!(
        course.gradebook("login total max passed so_far s1 s3"),
        [
            "anna ? 30 yes 20 10 not yet due",
            "ben ? 30 ? 10 5 not yet due",
            "carl ? 30 no 0 0 not yet due"
        ]
    );
    let page = course.desk.read("out/gradebook.html");
    assert!(page.contains("Still needs at least 8 of the 10 points that are open or not yet due."));
    assert!(!course.desk.path("out/s3").exists());
}

#[test]
fn a_second_run_touches_only_what_has_changed() {
    let course = Semester::new(PEOPLE, LATE, 2);
    course
        .hand_in(1, "anna", TEN_POINTS, 0)
        .hand_in(2, "anna", FIVE_POINTS, 0);
    course.update().success();
    course
        .update()
        .success()
        .stdout(contains("s1: unchanged").and(contains("s2: unchanged")));
    course.hand_in(2, "ben", TEN_POINTS, 1);
    let said = contains("s1: unchanged").and(contains("Ben Roth: 0 -> 10"));
    course.update().success().stdout(said);
}

#[test]
fn each_sheet_is_an_ordinary_results_folder() {
    let course = Semester::new(PEOPLE, LATE, 2);
    course
        .hand_in(1, "anna", FIVE_POINTS, 0)
        .hand_in(2, "anna", TEN_POINTS, 2);
    course.update().success();
    let desk = &course.desk;
    desk.write(
        "out/s1/overrides.toml",
        "[[override]]\nsubmission = 'anna'\nadd = 1",
    )
    .write("late/ben/main.py", TEN_POINTS)
    .write("late.csv", "login,submitted\nben,2025-06-05 11:00");
    run(
        desk,
        "grade exercise late --update --roster late.csv --out out/s1",
    )
    .success();
    assert_eq!(
        table(desk, "out/s1/grades.csv", "id points"),
        ["anna 6", "ben 8", "carl 0"]
    );
    assert_eq!(
        course.gradebook("login s1 s2"),
        ["anna 6 10", "ben 8 0", "carl 0 0"]
    );
    run(desk, "total out/s1 out/s2 --out total.csv").success();
    assert_eq!(table(desk, "total.csv", "total"), ["16", "8", "0"]);
}

#[test]
fn all_mistakes_are_reported_at_once_with_their_lines() {
    let course = Semester::new(PEOPLE, "[late]\nper-day = 'much'\nfre-days = 3", 1);
    course
        .except("anne", 1, "extra-days = 1")
        .except("ben", 9, "excused = true");
    course.add("[[sheet]]\nname = '../s2'\nexercise = 'nowhere'");
    let said = course.update().code(2).get_output().stderr.clone();
    let said = String::from_utf8(said).unwrap();
    for part in [
        "course.toml:5",
        "`free-days`",
        "nobody on the roster is called `anne`; the nearest is `anna`",
        "there is no sheet `s9`",
        "it names a folder",
        "nowhere",
        "`deadline` is missing",
    ] {
        assert!(said.contains(part), "no {part} in {said}");
    }
    assert!(!course.desk.path("out").exists());
}

#[test]
fn the_course_that_new_starts_runs_as_it_is() {
    let desk = Desk::new();
    run(&desk, "new ws26 --course").success();
    run(&desk, "course ws26/course.toml --out out")
        .success()
        .stdout(contains("s1: not yet due"));
    assert_eq!(
        table(&desk, "out/gradebook.csv", "login passed"),
        ["aberg ?"]
    );
}

#[test]
fn a_gradebook_that_testat_did_not_write_is_kept() {
    let course = Semester::new(PEOPLE, "", 1);
    course.desk.write("out/gradebook.csv", "mine");
    course
        .update()
        .code(2)
        .stderr(contains("choose another folder"));
    assert_eq!(course.desk.read("out/gradebook.csv"), "mine");
}
