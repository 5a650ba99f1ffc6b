//! Free days, extensions and excuses, and how they are told.

use super::{LATE, PEOPLE, Semester};
use crate::classes::{FIVE_POINTS, TEN_POINTS, run, unzip};
use crate::semester::table;

const NO_POINTS: &str = "pass\n";

#[test]
fn free_days_go_to_the_earliest_sheets_where_they_gain_points() {
    let course = Semester::new(PEOPLE, LATE, 3);
    course
        .hand_in(1, "anna", TEN_POINTS, 2)
        .hand_in(2, "anna", TEN_POINTS, 2)
        .hand_in(3, "anna", TEN_POINTS, 1);
    course
        .hand_in(1, "ben", NO_POINTS, 2)
        .hand_in(2, "ben", FIVE_POINTS, 7)
        .hand_in(3, "ben", TEN_POINTS, 3);
    assert_eq!(
        course.gradebook("login s1 s2 s3")[..2],
        ["anna 10 8 8", "ben 0 0 10"]
    );

    run(
        &course.desk,
        "export out/s1 --to feedback --out feedback.zip",
    )
    .success();
    let pages = unzip(&course.desk, "feedback.zip");
    let (_, page) = pages
        .iter()
        .find(|(path, _)| path.contains("anna"))
        .unwrap();
    assert!(
        page.contains("Free late days: 2 used for this sheet, and 1 left after it."),
        "{page}"
    );
    assert_eq!(table(&course.desk, "out/s2/grades.csv", "points")[0], "8");
}

#[test]
fn a_later_mark_is_open_while_an_open_one_may_take_its_free_days() {
    let course = Semester::new(PEOPLE, LATE, 3);
    course
        .hand_in(1, "anna", FIVE_POINTS, 3)
        .hand_in(2, "anna", TEN_POINTS, 1)
        .hand_in(3, "anna", TEN_POINTS, 0);
    course
        .desk
        .write("downloads/1/anna/old/main.py", TEN_POINTS);
    assert_eq!(course.gradebook("s1 s2 s3 so_far")[0], "? ? 10 18");
    course.desk.write(
        "out/s1/overrides.toml",
        "[[override]]\nsubmission = 'anna'\npoints = 0",
    );
    assert_eq!(course.gradebook("s1 s2 s3")[0], "0 10 10");
}

#[test]
fn an_extension_is_the_teams_and_free_days_and_excuses_are_each_members_own() {
    let people = "login,name,team\nanna,Anna Berg,A\nben,Ben Roth,A\ncarl,Carl Lee,\n";
    let course = Semester::new(people, LATE, 3);
    course
        .hand_in(1, "anna", TEN_POINTS, 3)
        .except("ben", 1, "excused = true");
    course
        .hand_in(2, "anna", TEN_POINTS, 2)
        .except("ben", 2, "extra-days = 2");
    course.hand_in(3, "ben", TEN_POINTS, 2);
    assert_eq!(
        course.gradebook("login s1 s2 s3 total max"),
        [
            "anna 10 10 6 26 30",
            "ben EX 10 10 20 20",
            "carl 0 0 0 0 30"
        ]
    );
}

#[test]
fn a_statement_explains_one_person_and_names_nobody_else() {
    let course = Semester::new(PEOPLE, &format!("{LATE}[admission]\npass = '50%'"), 3);
    course
        .hand_in(1, "anna", TEN_POINTS, 5)
        .except("anna", 1, "extra-days = 1");
    course
        .except("anna", 2, "excused = true")
        .hand_in(2, "ben", FIVE_POINTS, 0);
    course.update().success();
    let page = course.desk.read("out/statements/anna.html");
    for part in [
        "Anna Berg",
        "4 days late",
        "1 extra day",
        "3 free days used",
        "for lateness",
        "excused",
        "Still needs at least 2 of the 10",
        "Free late days left: 0.",
    ] {
        assert!(page.contains(part), "no {part} in {page}");
    }
    assert!(!page.contains("Roth") && !page.contains("carl"));
}

#[test]
fn an_excused_sheet_is_exported_as_ex() {
    let gradebook = "Student,ID,SIS Login ID,Section,Sheet 1 (71)\n    Points Possible,,,,10.00\n\
                     \"Berg, Anna\",11,anna,S,\n\"Roth, Ben\",12,ben,S,\n";
    let course = Semester::new(PEOPLE, LATE, 1);
    course
        .hand_in(1, "anna", TEN_POINTS, 4)
        .except("ben", 1, "excused = true");
    course.update().success();
    course.desk.write("canvas.csv", gradebook);
    run(
        &course.desk,
        "export out/s1 --to canvas --worksheet canvas.csv --assignment 71 --out up.csv",
    )
    .success();
    let marks = crate::classes::rows(&course.desk, "up.csv")
        .into_iter()
        .map(|row| row[4].clone());
    assert_eq!(Vec::from_iter(marks.skip(2)), ["8", "EX"]);
}

/// Sheet `s1` is graded by logins. In `s2`, Anna and Ben are a group in Moodle, and two days late.
fn with_a_group(anna: &str) -> Semester {
    let people =
        "login,name,email\nanna,Anna Berg,anna@example.org\nben,Ben Roth,ben@example.org\n";
    let course = Semester::new(people, LATE, 2);
    course
        .hand_in(1, "anna", TEN_POINTS, 2)
        .hand_in(1, "ben", TEN_POINTS, 0);
    let mut worksheet = "Identifier,Full name,Email address,Group,Grade,Maximum grade,Last modified (submission),Last modified (grade)\n".to_owned();
    for (id, person) in [(11, anna), (12, "Ben Roth,ben@example.org")] {
        worksheet += &format!("Participant {id},{person},Team C,,10,2025-06-04 11:00,-\n");
    }
    course.desk.write("downloads/2.csv", worksheet).write(
        "downloads/2/Team C_5_assignsubmission_file/main.py",
        TEN_POINTS,
    );
    course
}

#[test]
fn a_groups_late_mark_is_open_while_a_member_may_be_someone_else() {
    let course = with_a_group("Anna Kaya,kaya@example.org");
    course.update().success();
    assert_eq!(table(&course.desk, "out/s2/grades.csv", "points"), ["?"]);
    course.add("[[person]]\nnames = ['Anna Berg', 'Anna Kaya']");
    assert_eq!(course.gradebook("s2"), ["8", "8"]);
    assert!(
        course
            .desk
            .read("out/statements/ben.html")
            .contains("the group had only the free days")
    );
}

#[test]
fn an_excused_member_of_a_group_gets_no_mark_in_the_worksheet() {
    let course = with_a_group("Anna Berg,anna@example.org");
    course
        .except("anna", 2, "excused = true")
        .update()
        .success();
    run(
        &course.desk,
        "export out/s2 --to moodle --worksheet downloads/2.csv --out up.csv",
    )
    .success();
    assert_eq!(table(&course.desk, "up.csv", "Grade"), ["?", "10"]);
}
