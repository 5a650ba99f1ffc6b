//! An attempt keeps the time at which it came, and deadlines are always today's.

use predicates::str::contains;

use super::*;
use crate::classes::*;

fn with_roster(desk: &Desk, command: &str, rows: &str) {
    desk.write("roster.csv", format!("login,submitted,due,team\n{rows}"));
    run(desk, &format!("{command} --roster roster.csv")).success();
}

const GRADE: &str = "grade exercise class --out out";

#[test]
fn an_attempt_that_was_on_time_stays_so_whatever_is_graded_later() {
    let rules = format!("{BEST}\n{}", LATE.replace("per-day = 1", "per-day = 3"));
    let desk = class_of(&rules, &[("anna", FIVE_POINTS)]);
    desk.write("second/anna/main.py", TEN_POINTS);
    with_roster(&desk, GRADE, "anna,2026-10-05 10:00");
    with_roster(
        &desk,
        "grade exercise second --out out",
        "anna,2026-10-07 10:00",
    );
    edit(
        &desk,
        "exercise/exercise.toml",
        "points = 3",
        "points = 3\nhint = 'Try 500.'",
    );
    for command in [
        "grade exercise second --out out",
        "grade exercise class --out out --update",
    ] {
        with_roster(&desk, command, "anna,2026-10-07 10:00");
        assert_eq!(marks(&desk), "anna 5");
    }
}

#[test]
fn a_late_upload_is_open_until_its_time_is_known_and_an_extension_counts_afterwards() {
    let desk = class_of(LATE, &[("anna", FIVE_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS);
    with_roster(&desk, GRADE, "anna,2026-10-05 10:00");
    run(&desk, UPDATE)
        .success()
        .stderr(contains("nothing says when they handed in"));
    assert_eq!(marks(&desk), "anna ?");
    with_roster(&desk, UPDATE, "anna,2026-10-05 10:00");
    assert_eq!(
        marks(&desk),
        "anna ?",
        "that is the time of her first upload"
    );
    with_roster(&desk, UPDATE, "anna,2026-10-07 10:00");
    assert_eq!(marks(&desk), "anna 8");
    with_roster(&desk, GRADE, "anna,2026-10-07 10:00,2026-10-09 10:00");
    assert_eq!(marks(&desk), "anna 10");
}

#[test]
fn the_latest_deadline_in_a_team_counts() {
    let desk = class_of(
        LATE,
        &[("a", TEN_POINTS), ("c", TEN_POINTS), ("e", TEN_POINTS)],
    );
    let rows = "a,2026-10-07 12:00,2026-10-08,T1\nb,2026-10-07 12:00,,T1
c,2026-10-07 12:00,,T2\nd,2026-10-07 12:00,2026-10-08,T2\ne,,,T3\nf,2026-10-07 12:00,,T3";
    with_roster(&desk, GRADE, rows);
    assert_eq!(marks(&desk), "a 10, b 10, c 10, d 10, e 8, f 8");
}

#[test]
fn a_time_is_corrected_by_an_earlier_one_in_the_roster_or_by_hand() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-08 10:00");
    with_roster(&desk, REGRADE, "anna,2026-10-06 10:00");
    assert_eq!(marks(&desk), "anna 9");
    desk.write("roster.csv", "login,submitted\nanna,2026-10-07 10:00");
    run(&desk, &format!("{GRADE} --roster roster.csv")).stderr(contains("keeps its first time"));
    assert_eq!(marks(&desk), "anna 9");
    run(&desk, "date out anna 1 2026-10-07T10:00")
        .success()
        .stdout(contains("anna: 9 -> 8"));
}

#[test]
fn a_download_that_is_older_than_the_late_upload_does_not_replace_it() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("between/anna/main.py", EIGHT_POINTS);
    with_roster(&desk, GRADE, "anna,2026-10-03 10:00");
    with_roster(&desk, UPDATE, "anna,2026-10-07 10:00");
    with_roster(
        &desk,
        "grade exercise between --out out",
        "anna,2026-10-05 10:00",
    );
    assert_eq!(marks(&desk), "anna 10");
    // She may have gone back to her first files.
    with_roster(&desk, GRADE, "anna,2026-10-09 10:00");
    assert_eq!(marks(&desk), "anna ?");
}

#[test]
fn an_extension_in_moodle_applies_to_a_known_upload() {
    let desk = class_of(
        "marks.late.per-day = 1",
        &[("Anna A_1_assignsubmission_file", TEN_POINTS)],
    );
    for (status, mark) in [
        ("2 days late", "1 8"),
        ("1 hour early", "1 10"),
        ("2 days late", "1 10"),
    ] {
        let sheet = "Identifier,Full name,Status,Last modified (submission)";
        desk.write(
            "sheet.csv",
            format!(
                "{sheet}\nParticipant 1,Anna A,Submitted for grading - {status},2026-10-07 10:00"
            ),
        );
        run(&desk, &format!("{GRADE} --roster sheet.csv")).success();
        assert_eq!(marks(&desk), mark);
    }
}

#[test]
fn a_roster_without_a_column_keeps_the_teams_and_extensions_that_are_known() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-07 10:00,2026-10-08,T\nben,,,T");
    desk.write("plain.csv", "login\nanna\nben");
    run(&desk, &format!("{GRADE} --roster plain.csv")).success();
    assert_eq!(marks(&desk), "anna 10, ben 10");
    run(&desk, &format!("{GRADE} --roster plain.csv --no-roster")).success();
    assert_eq!(marks(&desk), "anna 8, ben 0");
}

#[test]
fn one_extension_outlasts_the_next_download_and_its_holders_removal() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    let rows = "anna,2026-10-07 10:00,,T\nben,,,T";
    with_roster(&desk, GRADE, rows);
    desk.write("extension.csv", "login,due\nben,2026-10-08");
    run(&desk, &format!("{REGRADE} --update --roster extension.csv")).success();
    with_roster(&desk, GRADE, rows);
    assert_eq!(marks(&desk), "anna 10, ben 10");
    run(&desk, "remove out ben").success();
    assert_eq!(marks(&desk), "anna 10");
}

#[test]
fn repeating_an_old_command_takes_back_no_corrected_roster() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-07 10:00");
    desk.write("corrected.csv", "login,due\nanna,2026-10-08");
    run(&desk, &format!("{GRADE} --roster corrected.csv")).success();
    run(&desk, &format!("{GRADE} --roster roster.csv"))
        .code(2)
        .stderr(contains("has come after it"));
    assert_eq!(marks(&desk), "anna 10");
    run(&desk, &format!("{REGRADE} --roster roster.csv")).success();
    assert_eq!(marks(&desk), "anna 8");
}

#[test]
fn withdrawing_an_update_takes_back_what_its_roster_changed() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-07 10:00");
    with_roster(
        desk.write("late/anna/main.py", FIVE_POINTS),
        UPDATE,
        "anna,2026-10-08 10:00,2026-10-09",
    );
    for (option, mark) in [("", "anna 8"), (" --undo", "anna 5")] {
        run(&desk, &format!("withdraw out --delivery 2{option}")).success();
        assert_eq!(marks(&desk), mark);
    }
}

#[test]
fn a_download_beats_an_undated_late_upload_only_once_that_has_a_time() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-03 10:00");
    run(desk.write("late/anna/main.py", TEN_POINTS), UPDATE).success();
    with_roster(
        desk.write("class/anna/main.py", EIGHT_POINTS),
        GRADE,
        "anna,2026-10-05 10:00",
    );
    assert_eq!(marks(&desk), "anna ?");
    run(&desk, "date out anna 2 2026-10-06").success();
    assert_eq!(marks(&desk), "anna 10");
}

#[test]
fn no_roster_takes_back_a_time_that_a_tutor_has_set() {
    let desk = class_of(LATE, &[("anna", TEN_POINTS)]);
    with_roster(&desk, GRADE, "anna,2026-10-05 10:00");
    run(&desk, "date out anna 1 2026-10-08T10:00").success();
    with_roster(&desk, GRADE, "anna,2026-10-05 10:00");
    assert_eq!(marks(&desk), "anna 7");
}
