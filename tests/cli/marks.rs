//! Weights, penalties, overrides and regrades.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::classes::*;
use crate::support::{Desk, Graded, column};

fn with_override(desk: &Desk, fields: &str) {
    desk.write("out/overrides.toml", format!("[[override]]\n{fields}\n"));
}

fn grouped(group: &str) -> Desk {
    let desk = class_of("", &[("anna", TEN_POINTS), ("ben", EIGHT_POINTS)]);
    let cases = DOUBLING
        .replace("points = 3", "group = 'hard'")
        .replace("points = 2", "group = 'hard'\npoints = 2");
    desk.write(
        "exercise/exercise.toml",
        format!("title = 'Test'\n[[group]]\nname = 'hard'\n{group}\n{cases}"),
    );
    desk
}

#[test]
fn a_groups_points_are_shared_out_by_the_weights_of_its_cases() {
    let desk = grouped("points = 1");
    grade(&desk).success();
    assert_eq!(
        [
            &result(&desk, "anna")["points"],
            &result(&desk, "ben")["points"]
        ],
        [6.0, 5.333]
    );
}

#[test]
fn an_all_or_nothing_group_counts_alike_in_check_and_grade_until_an_override_completes_it() {
    let desk = grouped("all-or-nothing = true");
    grade(&desk).success();
    assert_eq!(
        [
            &result(&desk, "anna")["points"],
            &result(&desk, "ben")["points"]
        ],
        [8, 5]
    );
    let checked = Graded::by(desk.testat().args(["check", "exercise", "class/ben"]));
    assert_eq!(
        (&checked.submission()["points"], checked.notes()),
        (&json!(5), vec!["all-or-nothing"])
    );
    with_override(&desk, "submission = 'ben'\ncase = 'negative'\npoints = 2");
    grade(&desk).success();
    assert_eq!(result(&desk, "ben")["points"], 8);
}

#[test]
fn a_deadline_costs_points_by_the_rosters_clock_and_can_cost_the_pass() {
    let rules = "[marks]\npass = 8\n[marks.late]\ndeadline = 2026-10-05T12:00:00\ngrace = '10min'\nper-day = 1.5\nat-most = '40%'";
    let desk = class_of(rules, &["a", "b", "c", "d"].map(|name| (name, TEN_POINTS)));
    grade(&desk)
        .success()
        .stderr(contains("nothing says when they handed in"));
    assert!(result(&desk, "a")["points"].is_null());
    desk.write("roster.csv", "id,submitted,due\na,2026-10-05 12:10,\nb,05.10.2026 12:11,\nc,2026-10-20 08:00,\nd,2026-10-20 08:00,2026-10-20\n");
    run(&desk, "grade exercise class --out out --roster roster.csv")
        .success()
        .stdout(contains(
            "c: ? -> 6 (now below the pass mark; late -4: 15 days)",
        ));
    let marks: Vec<String> = rows(&desk, "out/grades.csv")
        .iter()
        .map(|row| format!("{} {}", row[2], row[4]))
        .collect();
    assert_eq!(
        marks,
        ["points passed", "10 yes", "8.5 yes", "6 no", "10 yes"]
    );

    desk.write("roster.csv", "id,submitted\na,05/10/2026 12:10\n");
    run(&desk, "grade exercise class --out out --roster roster.csv")
        .code(2)
        .stderr(contains(
            "roster.csv: line 2: \"05/10/2026 12:10\": its day and month",
        ));
}

#[test]
fn points_left_for_a_person_keep_the_mark_open_until_they_are_given() {
    let desk = class_of(
        "[[manual]]\nname = 'style'\npoints = 2",
        &[("anna", TEN_POINTS)],
    );
    run(&desk, "check exercise class/anna").success();
    grade(&desk).success();
    assert_eq!(rows(&desk, "out/grades.csv")[1][2..4], ["", "12"]);
    with_override(&desk, "submission = 'anna'\ncase = 'style'\npoints = 1.5");
    run(&desk, "export out --to csv --out -")
        .success()
        .stdout(contains("anna,11.5,12"))
        .stderr(contains("have decided since grading"));
    grade(&desk)
        .success()
        .stdout(contains("anna: ? -> 11.5 (override of style to 1.5)"));
}

#[test]
fn a_regrade_says_what_changed_keeps_the_old_results_and_leaves_the_overrides_alone() {
    let desk = class_of(
        "",
        &[
            ("anna", FIVE_POINTS),
            ("ben", EIGHT_POINTS),
            ("cem", TEN_POINTS),
        ],
    );
    let overrides = "\u{feff}# Übung\r\n[[override]]\r\nsubmission = 'ben'\r\npoints = 9\r\nreason = 'agreed in the lab'\r\n";
    desk.write("out/overrides.toml", overrides);
    grade(&desk).success();
    let first = desk.read("out/results.json");
    assert_eq!(
        result(&desk, "ben")["adjustments"],
        json!([{ "kind": "override", "points": 1, "reason": "agreed in the lab" }])
    );

    desk.write("class/anna/main.py", EIGHT_POINTS);
    let change = "1 mark changed since the last grading:\n  anna: 5 -> 8 (the submission changed; large wrong-output -> passed)\n";
    grade(&desk).success().stdout(contains(change));
    grade(&desk).success().stdout(contains("No mark changed"));
    assert_eq!(desk.read("out/previous/results-1.json"), first);
    assert!(!desk.path("out/previous/results-2.json").exists());
    assert_eq!(
        (
            desk.read("out/overrides.toml").as_str(),
            &result(&desk, "ben")["points"]
        ),
        (overrides, &json!(9))
    );

    desk.write("sheet2.toml", format!("title = 'Other'\n{DOUBLING}"));
    run(&desk, "grade sheet2.toml class --out out")
        .code(2)
        .stderr(contains("belongs to the exercise"));
    run(&desk, "grade sheet2.toml class --out other --shard 1/1").success();
    run(&desk, "merge other --out out")
        .code(2)
        .stderr(contains("belongs to the exercise"));
    desk.write("next/exercise.toml", format!("title = 'Test'\n{DOUBLING}"));
    run(&desk, "grade next class --out out")
        .success()
        .stderr(contains("was written for the exercise `exercise`"));
}

#[test]
fn overrides_whose_file_is_gone_never_silently_change_a_mark() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    with_override(&desk, "submission = 'anna'\npoints = 6.5");
    grade(&desk).success();
    desk.write("copy/results.json", desk.read("out/results.json"));
    run(&desk, "export copy --to csv --out -")
        .stdout(contains("6.5"))
        .stderr(contains("overrides.toml is gone"));
    std::fs::remove_file(desk.path("out/overrides.toml")).unwrap();
    for command in ["export out --to csv --out -", "grade exercise --out out"] {
        run(&desk, command)
            .code(2)
            .stderr(contains("overrides.toml is gone"));
    }
    grade(desk.write("out/overrides.toml", ""))
        .success()
        .stdout(contains("anna: 6.5 -> 5"));
    std::fs::remove_file(desk.path("out/overrides.toml")).unwrap();
    grade(&desk).success();
}

#[test]
fn points_that_an_open_case_may_still_take_away_are_not_certain() {
    let desk = Desk::with_exercise(
        "group = [{ name = 'both', all-or-nothing = true }]
[[case]]\nname = 'sure'\ngroup = 'both'\nstdout = '1'
[[case]]\nname = 'open'\ngroup = 'both'\nchecker.source = 'broken.py'",
    );
    desk.write("exercise/broken.py", "")
        .write("main.py", "print(1)");
    run(&desk, "check exercise main.py --format gradescope")
        .code(3)
        .stdout(predicates::str::is_match(r#"(?m)^  "score": 0,"#).unwrap());
}

#[test]
fn a_mistake_in_the_overrides_stops_the_run_and_changes_nothing() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    let before = desk.read("out/results.json");
    for (fields, cause) in [
        (
            "submission = 'ana'\npoints = 1",
            "`ana` matches nobody in the class; the nearest is `anna`",
        ),
        (
            "submission = 'anna'\ncase = 'smal'\npoints = 1",
            "there is no case `smal`",
        ),
        ("submission = 'anna'\npoints = -1", "not a change to it"),
        ("submission = 'anna'\npoint = 1", "unknown key `point`"),
        ("submission = 'anna'\npoints = 1,5", "overrides.toml:3"),
        (
            "submission = 'anna'\npoints = 1\n[[override]]\nsubmission = 'anna'\npoints = 2",
            "keep one of the two",
        ),
    ] {
        with_override(&desk, fields);
        grade(&desk).code(2).stderr(contains(cause));
    }
    assert_eq!(desk.read("out/results.json"), before);
}

#[test]
fn a_kind_of_note_costs_once_and_never_more_than_was_earned() {
    let desk = class_of("[marks.deductions]\nencoding = '60%'", &[]);
    for (name, program) in [("anna", TEN_POINTS), ("ben", FIVE_POINTS)] {
        desk.write(
            &format!("class/{name}/main.py"),
            format!("\u{feff}import other\n{program}"),
        );
        desk.write(&format!("class/{name}/other.py"), b"# \xe4");
    }
    grade(&desk).success();
    assert_eq!(
        column(&result(&desk, "anna")["notes"], "kind"),
        ["encoding", "encoding"]
    );
    assert_eq!(
        [
            &result(&desk, "anna")["points"],
            &result(&desk, "ben")["points"]
        ],
        [4, 0]
    );
}

#[test]
fn mistakes_in_the_rules_for_marks_are_all_reported() {
    let rules = "[[group]]\nname = 'smal'\n[[manual]]\nname = 'large'\n[marks]\npass = 50\n\
        [marks.deductions]\npackages = 1\n[marks.late]\nper-day = '10'\ntimezone = 'Vienna'";
    let causes = [
        "no case is in the group",
        "duplicate name",
        "nobody can reach it",
        "the nearest is `package`",
        "such as \"10%\"",
        "time zone",
    ];
    let all = predicate::function(|stderr: &str| causes.iter().all(|cause| stderr.contains(cause)));
    grade(&class_of(rules, &[("anna", TEN_POINTS)]))
        .code(2)
        .stderr(all);
}

#[test]
fn an_open_case_without_points_holds_no_mark_open() {
    let rule = "[[case]]\nname = 'word'\npoints = 0\nstdin = '1'\ncontains = ['valid']";
    let desk = class_of(
        rule,
        &[(
            "anna",
            "n = int(input())\nprint('invalid' if n == 1 else 2 * n)",
        )],
    );
    grade(&desk).success();
    let anna = result(&desk, "anna");
    assert_eq!(anna["cases"][0]["verdict"], "needs-review");
    assert_eq!(anna["points"], 10);
}
