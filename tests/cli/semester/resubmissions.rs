use predicates::str::contains;

use super::table;
use crate::classes::*;
use crate::support::Desk;

const UPDATE: &str = "grade exercise late --out out --update";

fn marks(desk: &Desk) -> Vec<String> {
    table(desk, "out/grades.csv", "id points")
}

#[test]
fn an_update_keeps_everyone_else_and_outlasts_a_regrade_of_the_old_download() {
    let desk = class_of("", &[("anna", FIVE_POINTS), ("ben", EIGHT_POINTS)]);
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'ben'\nadd = 1",
    );
    grade(&desk).success();
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("late/carl/main.py", FIVE_POINTS);
    run(&desk, UPDATE)
        .success()
        .stdout(contains("anna: 5 -> 10"));
    assert_eq!(marks(&desk), ["anna 10", "ben 9", "carl 5"]);
    grade(&desk)
        .success()
        .stderr(contains("keeping what came by --update"));
    assert_eq!(marks(&desk), ["anna 10", "ben 9", "carl 5"]);

    desk.write(
        "exercise/exercise.toml",
        desk.read("exercise/exercise.toml")
            .replace("points = 5", "points = 6"),
    );
    grade(&desk).success();
    assert_eq!(marks(&desk), ["anna 11", "ben 10", "carl 6"]);
}

#[test]
fn an_update_finds_the_row_of_someone_who_was_absent_and_counts_for_their_team() {
    let desk = class_of("", &[("1", FIVE_POINTS)]);
    desk.write(
        "roster.csv",
        "id,name,team\n1,Anna A,red\n2,Ben B,red\n3,Carl C,\n",
    )
    .write("late/carl_c/main.py", EIGHT_POINTS)
    .write("late/1/main.py", TEN_POINTS);
    for roster in ["", " --roster roster.csv"] {
        let _ = std::fs::remove_dir_all(desk.path("out"));
        run(&desk, "grade exercise class --out out --roster roster.csv").success();
        run(&desk, &format!("{UPDATE}{roster}")).success();
        assert_eq!(marks(&desk), ["1 10", "2 10", "3 8"]);
    }
}

#[test]
fn the_better_attempt_counts_after_penalties() {
    let rules = "[marks]\nkeep = 'best'\n[marks.late]\nper-day = 3\ndeadline = 2026-10-05";
    let desk = class_of(rules, &[("anna", EIGHT_POINTS), ("ben", FIVE_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("late/ben/main.py", TEN_POINTS)
        .write(
            "late.csv",
            "id,submitted\nanna,2026-10-06 10:00\nben,2026-10-06 10:00",
        )
        .write(
            "roster.csv",
            "id,submitted\nanna,2026-10-05 10:00\nben,2026-10-05 10:00",
        );
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    for _ in 0..2 {
        run(&desk, &format!("{UPDATE} --roster late.csv")).success();
        assert_eq!(marks(&desk), ["anna 8", "ben 7"]);
        assert_eq!(
            result(&desk, "anna")["other_attempts"]
                .as_array()
                .unwrap()
                .len(),
            1
        );
    }
    run(&desk, "export out --to feedback --out pages.zip").success();
    assert!(
        unzip(&desk, "pages.zip")[0]
            .1
            .contains("of 2 attempts the best counts; this is attempt 1")
    );
}

#[test]
fn manual_points_stay_with_their_attempt() {
    let desk = class_of(
        "[[manual]]\nname = 'style'\npoints = 4\n[marks]\nkeep = 'best'",
        &[("anna", EIGHT_POINTS)],
    );
    let first = "[[override]]\nsubmission = 'anna'\ncase = 'style'\npoints = 3\n";
    desk.write("out/overrides.toml", first);
    grade(&desk).success();
    desk.write("class/anna/main.py", FIVE_POINTS);
    grade(&desk).success();
    assert_eq!(marks(&desk), ["anna ?"]);
    let second = result(&desk, "anna")["version"].clone();
    desk.write(
        "out/reviews/kim.toml",
        format!("[[drop]]\nsubmission = 'anna'\nversion = {second}"),
    );
    grade(&desk).success();
    assert_eq!(
        marks(&desk),
        ["anna 11"],
        "no style can make this one better"
    );
    desk.write("class/anna/main.py", TEN_POINTS);
    grade(&desk).success();
    assert_eq!(marks(&desk), ["anna ?"]);
    let version = result(&desk, "anna")["source_hash"].clone();
    desk.write(
        "out/overrides.toml",
        format!("{first}{}version = {version}", first.replace('3', "2")),
    );
    for _ in 0..2 {
        grade(&desk).success();
        assert_eq!(marks(&desk), ["anna 12"]);
    }
}

#[test]
fn the_tutor_chooses_between_two_versions() {
    let desk = class_of(
        "",
        &[
            ("anna/old", FIVE_POINTS),
            ("anna/new", TEN_POINTS),
            ("carl", FIVE_POINTS),
        ],
    );
    desk.write("class/ben/one.py", FIVE_POINTS)
        .write("class/ben/two.py", EIGHT_POINTS)
        .write("class/carl.zip", zip_of(&[file("main.py", TEN_POINTS)]));
    grade(&desk).success();
    assert_eq!(marks(&desk), ["anna ?", "ben ?", "carl 5", "carl~2 10"]);
    let choices = "choice = [{ submission = 'anna', grade = 'New/' }, { submission = 'ben', grade = 'two.py' }, { submission = 'carl', grade = 'carl.zip' }]";
    desk.write("out/overrides.toml", choices);
    grade(&desk).success();
    assert_eq!(marks(&desk), ["anna 10", "ben 8", "carl 10"]);
    desk.write("out/overrides.toml", choices.replace("two.py", "three.py"));
    grade(&desk).success();
    assert_eq!(
        result(&desk, "ben")["cases"][0]["finding"]["kind"],
        "choice-missing"
    );
}

#[test]
fn other_damaged_and_newer_results_are_refused_and_stay_as_they_are() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("total.csv", "mine");
    run(&desk, UPDATE)
        .code(2)
        .stderr(contains("no results to update"));
    grade(&desk).success();
    let (good, grades) = (desk.read("out/record.json"), desk.read("out/grades.csv"));
    let other = good
        .replace("\"Test\"", "\"Other\"")
        .replace("\"exercise\":\"exercise", "\"exercise\":\"other")
        .replace("\"exercise_hash\":\"", "\"exercise_hash\":\"0");
    for (results, cause) in [
        (other, "another exercise"),
        (good[..200].to_owned(), "damaged"),
        (
            good.replace("\"format\":2", "\"format\":9"),
            "upgrade testat",
        ),
    ] {
        desk.write("out/record.json", &results);
        run(&desk, UPDATE).code(2).stderr(contains(cause));
        if cause != "another exercise" {
            run(&desk, "total out --out total.csv")
                .code(2)
                .stderr(contains(cause));
        }
        assert_eq!(
            [
                desk.read("out/record.json"),
                desk.read("out/grades.csv"),
                desk.read("total.csv")
            ],
            [results, grades.clone(), "mine".to_owned()]
        );
    }
}
