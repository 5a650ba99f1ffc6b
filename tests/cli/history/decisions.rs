//! A decision belongs to the attempt that the tutor saw.

use predicates::prelude::*;
use predicates::str::contains;

use super::*;
use crate::classes::*;

const STYLE: &str = "[[manual]]\nname = 'style'\npoints = 2";
const FULL_STYLE: &str = "[[override]]\nsubmission = 'anna'\ncase = 'style'\npoints = 2\n";
const DEDUCTION: &str = "[[comment]]\nsubmission = 'anna'\nfile = 'main.py'\nline = 1\ntext = 'Magic number'\ndeduct = 0.5\n";

fn exported(desk: &Desk) -> String {
    run(desk, "export out --to csv --out marks.csv").success();
    marks_in(desk, "marks.csv")
}

#[test]
fn a_decision_from_an_older_copy_of_the_folder_keeps_the_mark_open() {
    let three_points = "[[override]]\nsubmission = 'anna'\npoints = 3\n";
    let comment = DEDUCTION.replace("deduct = 0.5\n", "");
    for decision in [three_points, &comment] {
        let desk = class_of("", &[("anna", FIVE_POINTS), ("ben", FIVE_POINTS)]);
        desk.write("late/anna/main.py", TEN_POINTS);
        grade(&desk).success();
        run(&desk, UPDATE).success();
        let for_ben = three_points.replace("anna", "ben");
        desk.write("out/overrides.toml", for_ben.clone() + decision);
        assert_eq!(exported(&desk), "anna ?, ben 3");

        let version = naming_the_attempt(&desk, "anna");
        grade(&desk).success().stderr(contains(&version));
        desk.write("out/reviews/kim.toml", handover(&desk, "drop", "anna"));
        assert_eq!(exported(&desk), "anna ?, ben 3");

        desk.write("out/overrides.toml", for_ben + three_points + &version);
        assert_eq!(exported(&desk), "anna 3, ben 3");
    }
}

#[test]
fn a_zero_for_a_missing_upload_does_not_reach_the_late_one_from_a_copy() {
    let desk = class_of("", &[("ben", FIVE_POINTS)]);
    desk.write("roster.csv", "login\nanna\nben\n")
        .write("late/anna/main.py", TEN_POINTS);
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    run(&desk, UPDATE).success();
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'anna'\npoints = 0\n",
    );
    assert_eq!(exported(&desk), "anna ?, ben 5");
}

#[test]
fn a_hash_of_sources_that_fits_two_attempts_names_neither() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("late/anna/answers.txt", "42");
    grade(&desk).success();
    run(&desk, UPDATE).success();
    let hash = &result(&desk, "anna")["source_hash"];
    desk.write(
        "out/overrides.toml",
        format!("[[override]]\nsubmission = 'anna'\npoints = 3\nversion = {hash}\n"),
    );
    assert_eq!(exported(&desk), "anna ?");
}

#[test]
fn no_better_attempt_cancels_a_zero_for_copying() {
    let zero = |id| format!("[[override]]\nsubmission = '{id}'\npoints = 0\nreason = 'copied'\n");
    let desk = class_of(BEST, &[("anna", FIVE_POINTS), ("ben", EIGHT_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("late/ben/main.py", TEN_POINTS)
        .write("out/overrides.toml", zero("ben"));
    grade(&desk).success();
    run(&desk, UPDATE).success();
    assert_eq!(marks(&desk), "anna 10, ben ?");
    let annas = zero("anna") + &naming_the_attempt(&desk, "anna");
    desk.write("out/overrides.toml", zero("ben") + &annas);
    for _ in 0..2 {
        run(&desk, UPDATE).success();
        assert_eq!(marks(&desk), "anna 0, ben ?");
    }
    for (kind, expected) in [("carry", "anna 0, ben 0"), ("drop", "anna 0, ben 10")] {
        desk.write("out/reviews/kim.toml", handover(&desk, kind, "ben"));
        assert_eq!(exported(&desk), expected);
    }
    // Confirming the zero for the new attempt must not let the first one count.
    let confirmed = format!(
        "{}version = {}",
        zero("ben"),
        result(&desk, "ben")["version"]
    );
    desk.write("out/overrides.toml", confirmed)
        .write("out/reviews/kim.toml", "");
    assert_eq!(exported(&desk), "anna 10, ben 0");
}

#[test]
fn a_changed_data_file_makes_a_new_attempt() {
    let desk = class_of(STYLE, &[("anna", TEN_POINTS)]);
    desk.write("class/anna/answers.txt", "")
        .write("late/anna/main.py", TEN_POINTS)
        .write("late/anna/answers.txt", "42")
        .write("out/overrides.toml", FULL_STYLE);
    grade(&desk).success();
    run(&desk, UPDATE)
        .success()
        .stdout(contains("anna: 12 -> ?"));
}

#[test]
fn in_a_sheet_a_decision_outlasts_a_change_to_another_task_but_not_to_an_essay() {
    let desk = Desk::with_exercise("[[task]]\nexercise = 'one'\n[[task]]\nexercise = 'two'");
    desk.write(
        "exercise/one/exercise.toml",
        format!("title = 'A'\n{STYLE}\n{DOUBLING}"),
    )
    .write(
        "exercise/two/exercise.toml",
        format!("title = 'B'\n{DOUBLING}"),
    )
    .write(
        "out/overrides.toml",
        FULL_STYLE.replace("'style'", "'one/style'"),
    );
    for (second, essay, mark) in [
        (FIVE_POINTS, "a", "anna 17"),
        (TEN_POINTS, "a", "anna 22"),
        (TEN_POINTS, "b", "anna ?"),
    ] {
        let files = [
            file("one.py", TEN_POINTS),
            file("two.py", second),
            file("essay.pdf", essay),
        ];
        grade(desk.write("class/anna.zip", zip_of(&files))).success();
        assert_eq!(marks(&desk), mark);
    }
}

#[test]
fn a_choice_is_not_applied_to_a_later_upload_until_it_is_carried_over() {
    let desk = class_of("", &[("anna/v1", FIVE_POINTS), ("anna/v2", EIGHT_POINTS)]);
    let choice = "[[choice]]\nsubmission = 'anna'\ngrade = 'v2'\n";
    desk.write("late/anna/v2/main.py", EIGHT_POINTS)
        .write("late/anna/v3/main.py", TEN_POINTS)
        .write("out/overrides.toml", choice);
    grade(&desk).success();
    run(&desk, UPDATE)
        .success()
        .stdout(contains("anna: 8 -> ?"));
    desk.write("out/reviews/kim.toml", handover(&desk, "carry", "anna"));
    assert_eq!(
        exported(&desk),
        "anna ?",
        "those files have not been judged yet"
    );
    run(&desk, REGRADE).success();
    assert_eq!(marks(&desk), "anna 8");
    let new_choice = choice.replace("v2", "v3") + &naming_the_attempt(&desk, "anna");
    run(desk.write("out/overrides.toml", new_choice), REGRADE).success();
    assert_eq!(marks(&desk), "anna 10");
}

#[test]
fn a_deduction_is_never_dropped_unseen() {
    let desk = class_of(STYLE, &[("anna", EIGHT_POINTS)]);
    desk.write("out/reviews/kim.toml", [FULL_STYLE, DEDUCTION].concat());
    grade(&desk).success();
    run(desk.write("late/anna/main.py", TEN_POINTS), UPDATE).success();
    let new_points = format!(
        "{FULL_STYLE}version = {}\n",
        result(&desk, "anna")["version"]
    );
    for (kind, mark) in [
        (None, "anna ?"),
        (Some("carry"), "anna 11.5"),
        (Some("drop"), "anna 12"),
    ] {
        let handover = kind.map(|kind| handover(&desk, kind, "anna"));
        desk.write(
            "out/overrides.toml",
            new_points.clone() + &handover.unwrap_or_default(),
        );
        assert_eq!(exported(&desk), mark);
    }
}

#[test]
fn what_is_added_for_one_member_comes_on_top_of_the_teams_points() {
    let desk = class_of("", &[("a", TEN_POINTS)]);
    let entry = |who: &str, keys: &str| format!("[[override]]\nsubmission = '{who}'\n{keys}\n");
    desk.write("roster.csv", "login,team\na,T1\nb,T1\nc,T1");
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    for (team, own, expected) in [
        ("points = 7", "add = -2", "a 7, b 7, c 5"),
        ("points = 7", "points = 9", "a 7, b 7, c 9"),
        ("add = -1", "add = -2", "a 9, b 9, c 7"),
        ("points = 7", "case = 'small'\nadd = -1", "a 7, b 7, c 6"),
        (
            "case = 'small'\npoints = 3",
            "case = 'small'\nadd = 1",
            "a 8, b 8, c 9",
        ),
    ] {
        desk.write("out/overrides.toml", entry("T1", team) + &entry("c", own));
        assert_eq!(exported(&desk), expected, "{team}, {own}");
    }
}

#[test]
fn a_copy_without_the_reviews_names_the_missing_file() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'anna'\ncase = 'large'\nadd = 1",
    )
    .write(
        "out/reviews/kim.toml",
        "[[override]]\nsubmission = 'anna'\npoints = 9",
    );
    grade(&desk).success();
    for name in ["record.json", "results.json", "overrides.toml"] {
        desk.write(&format!("copy/{name}"), desk.read(&format!("out/{name}")));
    }
    run(&desk, "total copy --out total.csv")
        .code(2)
        .stderr(contains("reviews/kim.toml is gone"));
    std::fs::remove_file(desk.path("copy/record.json")).unwrap();
    run(&desk, "total copy --out total.csv")
        .code(2)
        .stderr(contains("the folder reviews"));
}

#[test]
fn a_stale_copy_of_a_review_is_refused_with_both_names() {
    let desk = class_of(STYLE, &[("anna", TEN_POINTS)]);
    grade(desk.write("out/reviews/kim.toml", FULL_STYLE)).success();
    for name in [
        "kim (conflicted copy)",
        "kim - Kopie",
        "kim 2",
        "Copy of kim",
        "kim.sync-conflict-20261006",
    ] {
        let path = format!("out/reviews/{name}.toml");
        run(
            desk.write(&path, [FULL_STYLE, DEDUCTION].concat()),
            "total out --out total.csv",
        )
        .code(2)
        .stderr(contains(name).and(contains("kim.toml")));
        std::fs::remove_file(desk.path(&path)).unwrap();
    }
    desk.write("out/reviews/kim-lee.toml", DEDUCTION);
    assert_eq!(exported(&desk), "anna 11.5", "that is another tutor");
}

#[test]
fn the_same_deduction_from_two_tutors_is_a_conflict() {
    let desk = class_of(STYLE, &[("anna", TEN_POINTS)]);
    grade(desk.write("out/reviews/kim.toml", [FULL_STYLE, DEDUCTION].concat())).success();
    desk.write(
        "out/reviews/lee.toml",
        DEDUCTION.replace("Magic number", "magic number."),
    );
    run(&desk, REGRADE)
        .success()
        .stderr(contains("main.py:1 conflict").and(contains("by lee")));
    assert_eq!(marks(&desk), "anna ?");
}

#[test]
fn a_teams_zero_neither_moves_nor_vanishes_when_teams_get_other_names() {
    let desk = class_of("", &[("anna", TEN_POINTS), ("cem", EIGHT_POINTS)]);
    let zero = "[[override]]\nsubmission = 'A'\npoints = 0\nreason = 'copied'";
    desk.write("roster.csv", "login,team\nanna,A\nben,A\ncem,B")
        .write("swapped.csv", "login,team\nanna,B\nben,B\ncem,A")
        .write("out/overrides.toml", zero);
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    run(&desk, &format!("{REGRADE} --roster swapped.csv")).success();
    assert_eq!(marks(&desk), "anna ?, ben ?, cem ?");
    run(&desk, "export out --to feedback --out pages.zip").success();
    assert!(
        unzip(&desk, "pages.zip")
            .iter()
            .all(|(_, page)| !page.contains("copied"))
    );
    let answers = [("carry", "anna"), ("carry", "ben"), ("drop", "cem")];
    desk.write(
        "out/reviews/kim.toml",
        answers.map(|(kind, id)| handover(&desk, kind, id)).concat(),
    );
    assert_eq!(exported(&desk), "anna 0, ben 0, cem 8");
}
