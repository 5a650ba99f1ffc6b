//! Mistakes can be seen and taken back.

use predicates::prelude::*;
use predicates::str::{contains, is_match};

use super::*;
use crate::classes::*;

#[test]
fn one_students_folder_is_no_class() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    desk.write("upload/main.py", TEN_POINTS)
        .write("anna-late/other.py", TEN_POINTS);
    for command in [
        "upload --out out --update",
        "anna-late --out out --update",
        "upload --out out",
    ] {
        run(&desk, &format!("grade exercise {command}"))
            .code(2)
            .stderr(contains("one student's folder"));
    }
    run(
        &desk,
        "grade exercise upload --out out --update --plain-names",
    )
    .success();
    assert_eq!(marks(&desk), "anna 5, main 10");
    run(&desk, "withdraw out main").success();
    assert_eq!(marks(&desk), "anna 5");
}

#[test]
fn attempts_are_listed_and_a_whole_update_can_be_taken_back() {
    let desk = class_of("", &[("anna", EIGHT_POINTS)]);
    desk.write("late/anna/main.py", FIVE_POINTS)
        .write("late/ben/main.py", TEN_POINTS)
        .write("late.csv", "id,submitted\nanna,2026-10-07 10:00");
    grade(&desk).success();
    run(&desk, &format!("{UPDATE} --roster late.csv")).success();
    let line = |pattern: &str| is_match(format!("(?m)^{}", pattern.replace(' ', " +"))).unwrap();
    run(&desk, "attempts out anna")
        .success()
        .stdout(line(
            r"anna 1 \w{12} unknown 8/10 replaced 1: class out/uploads/\w+.zip",
        ))
        .stdout(line(r"anna 2 \w{12} 2026-10-07 10:00 5/10 counts 2: late"))
        .stdout(contains("ben").not());
    run(&desk, "withdraw out anna")
        .code(2)
        .stderr(contains("has 2 attempts"));
    run(&desk, "withdraw out --delivery 2").success();
    run(&desk, UPDATE)
        .success()
        .stderr(contains("was withdrawn"));
    assert_eq!(marks(&desk), "anna 8");
    run(&desk, "attempts out").stdout(line(r"ben 1 \w{12} unknown - withdrawn"));
    run(&desk, "withdraw out --delivery 2 --undo").success();
    assert_eq!(marks(&desk), "anna 5, ben 10");
}

#[test]
fn a_removed_student_leaves_no_trace_and_their_team_keeps_its_upload() {
    let secret = format!("print('zanzibar', file=__import__('sys').stderr)\n{FIVE_POINTS}");
    let desk = class_of("", &[("quirin", &secret), ("ben", TEN_POINTS)]);
    desk.write("late/quirin/main.py", secret.replace("** 2", "* 2"))
        .write("roster.csv", "login,team\nquirin,\nben,T\ncem,T")
        .write(
            "out/overrides.toml",
            "[[override]]\nsubmission = 'ben'\nadd = -1",
        );
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    run(&desk, UPDATE).success();
    run(&desk, "remove out quirin").success();
    for entry in walkdir::WalkDir::new(desk.path("out")) {
        let path = entry.unwrap().into_path();
        let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap_or_default()).into_owned();
        assert!(
            !text.contains("zanzibar") && !text.contains("quirin"),
            "{path:?}"
        );
    }
    run(&desk, "remove out T")
        .code(2)
        .stderr(contains("is a team"));
    run(&desk, "remove out ben").success();
    run(&desk, REGRADE).success();
    assert_eq!(marks(&desk), "cem 10");
}

#[test]
fn any_next_command_finishes_one_that_was_stopped_after_its_record() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    let before =
        ["results.json", "grades.csv"].map(|name| (name, desk.read(&format!("out/{name}"))));
    run(desk.write("late/anna/main.py", TEN_POINTS), UPDATE).success();
    for command in [
        "attempts out",
        "export out --to csv --out -",
        "total out --out total.csv",
        REGRADE,
    ] {
        for (name, text) in &before {
            desk.write(&format!("out/{name}"), text);
        }
        run(desk.write("out/.unfinished", ""), command).success();
        assert_eq!(
            (marks(&desk), &result(&desk, "anna")["points"]),
            ("anna 10".to_owned(), &10.into())
        );
        assert!(!desk.path("out/.unfinished").exists());
    }
}

#[test]
fn a_folder_that_has_lost_its_record_is_not_graded_into() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    std::fs::remove_file(desk.path("out/record.json")).unwrap();
    grade(&desk)
        .code(2)
        .stderr(contains("record.json: it is missing"));
}
