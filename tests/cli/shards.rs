//! Splitting a class, and joining it again.

use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, without_usage};

fn grade_shard(desk: &Desk, shard: &str, out: &str) {
    run(
        desk,
        &format!("grade exercise class --shard {shard} --out {out}"),
    )
    .success();
}

#[test]
fn three_shards_equal_one_run() {
    let desk = class_of("[marks]\npass = 6", &[]);
    for student in messy_class() {
        for (name, bytes) in student.files {
            desk.write(&format!("class/{}/{name}", student.id), bytes);
        }
    }
    for folder in ["out", "s1", "s2", "s3"] {
        desk.write(
            &format!("{folder}/overrides.toml"),
            "[[override]]\nsubmission = 102\ncase = 'negative'\npoints = 0.5",
        );
    }
    let warnings = grade(&desk).success().get_output().stderr.clone();
    for index in 1..=3 {
        grade_shard(&desk, &format!("{index}/3"), &format!("s{index}"));
        assert!((2..20).contains(&rows(&desk, &format!("s{index}/grades.csv")).len()));
    }
    for _ in 0..2 {
        run(&desk, "merge s3 s1 s2 --out merged")
            .success()
            .stderr(warnings.clone());
        assert_eq!(
            without_usage(desk.read_json("merged/results.json")),
            without_usage(desk.read_json("out/results.json"))
        );
        assert_eq!(desk.read("merged/grades.csv"), desk.read("out/grades.csv"));
    }
}

#[test]
fn merge_refuses_missing_repeated_and_mismatched_shards() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    for (shard, out) in [
        ("1/2", "first"),
        ("2/2", "second"),
        ("2/3", "of-three"),
        ("2/2 --seed 9", "reseeded"),
    ] {
        grade_shard(&desk, shard, out);
    }
    desk.write("class/ben.py", TEN_POINTS);
    grade_shard(&desk, "2/2", "larger");
    desk.write(
        "exercise/exercise.toml",
        format!("title = 'Test'\n{}", DOUBLING.replace("5\n", "6\n")),
    );
    grade_shard(&desk, "2/2", "edited");
    for (shards, cause) in [
        ("first", "shard 2/2 is missing"),
        ("first second first", "shard 1/2 is repeated"),
        ("first of-three", "the number of shards differs"),
        ("first reseeded", "the seed differs"),
        ("first larger", "the class or roster differs"),
        ("first edited", "the exercise differs"),
        ("first out", "out: it is no shard"),
        ("first class", "class: there is no results.json"),
    ] {
        run(&desk, &format!("merge {shards} --out merged"))
            .code(2)
            .stderr(contains(cause));
    }
    assert!(!desk.path("merged").exists());
    run(&desk, "merge first second --out first")
        .code(2)
        .stderr(contains("it is one of the shards"));
    run(&desk, "merge first second --out merged").success();
    run(&desk, "grade exercise class --shard 0/2 --out out")
        .code(2)
        .stderr(contains("from 1/N to N/N"));
}
