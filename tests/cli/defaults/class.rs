//! Failures and penalties that only the course, or the rest of the class, puts in doubt.

use predicates::str::contains;

use crate::classes::*;
use crate::support::Desk;

fn points(desk: &Desk, id: &str) -> Option<f64> {
    result(desk, id)["points"].as_f64()
}

#[test]
fn a_case_that_the_reference_fails_costs_nobody_a_point() {
    let programs = [
        ("anna", EIGHT_POINTS),
        ("ben", TEN_POINTS),
        ("cleo", "print("),
    ];
    let desk = class_of("reference = 'model.py'", &programs);
    desk.write("exercise/model.py", EIGHT_POINTS);
    grade(&desk).success();
    let marks = || ["anna", "ben", "cleo"].map(|id| points(&desk, id));
    assert_eq!(marks(), [None, Some(10.0), Some(0.0)]);
    desk.write("exercise/model.py", TEN_POINTS);
    grade(&desk).success();
    assert_eq!(marks(), [Some(8.0), Some(10.0), Some(0.0)]);
}

#[test]
fn a_case_that_all_fail_alike_is_open_until_something_confirms_it() {
    let class = |rules: &str| {
        let desk = class_of(rules, &[("other", "print(2 * max(0, int(input())))")]);
        for name in ["anna", "ben", "cleo"] {
            desk.write(
                &format!("class/{name}/main.py"),
                format!("# {name}\n{EIGHT_POINTS}"),
            );
        }
        desk.write("exercise/model.py", TEN_POINTS);
        grade(&desk)
            .success()
            .stderr(contains("nobody passes the case negative"));
        desk
    };
    assert_eq!(points(&class("reference = 'model.py'"), "anna"), Some(8.0));

    let desk = class("");
    assert_eq!(
        [points(&desk, "anna"), points(&desk, "other")],
        [None, Some(8.0)]
    );
    run(&desk, "export out --to feedback --out pages.zip").success();
    assert!(
        unzip(&desk, "pages.zip")
            .iter()
            .all(|(_, page)| !page.contains("-14"))
    );
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'ben'\ncase = 'negative'\npoints = 1",
    );
    grade(&desk).success();
    assert_eq!(points(&desk, "ben"), Some(9.0));
    desk.write("late/dora/main.py", TEN_POINTS);
    run(&desk, "grade exercise late --out out --update").success();
    assert_eq!(points(&desk, "anna"), Some(8.0));
}

#[test]
fn a_library_that_is_not_installed_is_open_and_one_of_windows_is_not() {
    let programs = [
        ("anna", "import tables_x"),
        ("ben", "import msvcrt"),
        ("cleo", TEN_POINTS),
    ];
    let desk = class_of("", &programs);
    grade(&desk).success();
    assert_eq!(
        [points(&desk, "anna"), points(&desk, "ben")],
        [None, Some(0.0)]
    );
    assert!(
        result(&desk, "anna")["cases"][0]["message"]
            .as_str()
            .unwrap()
            .contains("tables_x")
    );
}

#[test]
fn a_platforms_late_mark_is_open_unless_one_day_costs_all_that_can_be_lost() {
    for (rule, expected) in [
        ("per-day = 2", None),
        ("per-day = 2, at-most = 2", Some(8.0)),
    ] {
        let desk = class_of(
            &format!("marks.late = {{ {rule}, deadline = 2026-10-05 }}"),
            &[],
        );
        desk.write("class/anna_LATE_101_1_main.py", TEN_POINTS)
            .write("class/ben_102_2_main.py", TEN_POINTS);
        grade(&desk).success();
        assert_eq!(
            [points(&desk, "101"), points(&desk, "102")],
            [expected, Some(10.0)]
        );
        run(&desk, "date out 101 1 2026-10-08T10:00").success();
        assert_eq!(points(&desk, "101"), expected.or(Some(4.0)));
    }
}

#[test]
fn a_rule_that_only_a_task_has_opens_the_marks_that_it_could_change() {
    let rules = "marks = { keep = 'best', late = { per-day = 1, deadline = 2026-10-05 } }";
    let desk = class_of(
        rules,
        &["anna", "ben", "cleo"].map(|name| (name, TEN_POINTS)),
    );
    let sheet = "title = 'Sheet'\ntask = [{ name = 'main', exercise = '../exercise' }]\n";
    let times =
        "login,submitted\nanna,2026-10-07 10:00\nben,2026-10-04 10:00\ncleo,2026-10-03 10:00\n";
    desk.write("sheet/exercise.toml", sheet)
        .write("times.csv", times)
        .write("late/cleo/main.py", FIVE_POINTS)
        .write("late.csv", "login,submitted\ncleo,2026-10-04 10:00\n");
    run(&desk, "grade sheet class --roster times.csv --out out").success();
    run(
        &desk,
        "grade sheet late --roster late.csv --update --out out",
    )
    .success();
    let marks = || ["anna", "ben", "cleo"].map(|id| points(&desk, id));
    assert_eq!(marks(), [None, Some(10.0), None]);
    desk.write(
        "sheet/exercise.toml",
        format!("{sheet}marks = {{ keep = 'latest', late.per-day = 0 }}"),
    );
    run(&desk, "grade sheet --out out").success();
    assert_eq!(marks(), [Some(10.0), Some(10.0), Some(5.0)]);
}

#[test]
fn a_folder_of_tutorials_is_no_class_and_a_folder_of_teams_is() {
    let desk = class_of(
        "",
        &[("tut1/anna", TEN_POINTS), ("Tutorium B/ben", TEN_POINTS)],
    );
    grade(&desk)
        .code(2)
        .stderr(contains("one tutorial at a time"));
    run(&desk, "grade exercise class --out out --plain-names").success();
    let desk = class_of(
        "",
        &[("group1/src", TEN_POINTS), ("group2/src", TEN_POINTS)],
    );
    grade(&desk).success();
    assert_eq!(points(&desk, "group1"), Some(10.0));
}
