//! What users stored with an earlier release still opens whole. Never change the samples: add new ones.

use predicates::str::contains;
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::classes::run;
use crate::support::{Desk, repo};

fn format_1() -> Desk {
    let (desk, root) = (Desk::new(), repo("tests/samples/format-1"));
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let inside = path.strip_prefix(&root).unwrap();
            desk.write(inside.to_str().unwrap(), std::fs::read(&path).unwrap());
        }
    }
    desk
}

/// Whether `now` has all that `stored` has. Later releases may add fields.
fn keeps(now: &Value, stored: &Value) -> bool {
    match (now, stored) {
        (Value::Object(now), Value::Object(stored)) => stored
            .iter()
            .all(|(key, value)| now.get(key).is_some_and(|own| keeps(own, value))),
        (Value::Array(now), Value::Array(stored)) => {
            now.len() == stored.len()
                && now.iter().zip(stored).all(|(own, value)| keeps(own, value))
        }
        _ => now == stored,
    }
}

#[test]
fn a_stored_exercise_and_its_overrides_give_the_stored_marks() {
    let desk = format_1();
    let marks = desk.read("results/grades.csv");
    run(&desk, "export results --to csv --out -")
        .success()
        .stdout(marks.clone());
    run(
        &desk,
        "grade exercise.toml class --roster roster.csv --out results",
    )
    .success()
    .stdout(contains("No mark changed"));
    assert_eq!(desk.read("results/grades.csv"), marks);
}

#[test]
fn every_stored_kind_is_read_worded_and_written_again() {
    let desk = format_1();
    let kinds = desk.read_json("kinds.json");
    let each = |list: &str| kinds[list].as_array().unwrap().iter().cloned();
    let mut results = desk.read_json("results/results.json");
    let mut submission = results["submissions"][2].take();
    let findings = each("findings").zip(each("diagnoses").cycle());
    submission["cases"] = findings
        .map(|(finding, diagnosis)| {
            let mut case = submission["cases"][2].clone();
            case["name"] = finding["kind"].clone();
            case["finding"] = finding;
            case["evidence"]["diagnosis"] = diagnosis;
            case
        })
        .collect();
    let notes = each("notes").map(|mut note| {
        note["message"] = "as it was worded then".into();
        note
    });
    submission["notes"] = notes.collect();
    results["submissions"] = json!([submission]);
    results["shard"] = json!({ "index": 1, "count": 1, "class_hash": "any", "class_size": 1 });
    desk.write("shard/results.json", results.to_string());

    for lang in ["en", "de"] {
        run(
            &desk,
            &format!("export shard --to feedback --out pages.zip --lang {lang}"),
        )
        .success();
    }
    run(&desk, "merge shard --out merged").success();
    let merged = &desk.read_json("merged/results.json")["submissions"][0];
    // Merging works out the notes on marks anew.
    let is_about_marks = |note: &Value| {
        ["all-or-nothing", "case-override"].contains(&note["kind"].as_str().unwrap())
    };
    for list in ["cases", "notes"] {
        for stored in submission[list]
            .as_array()
            .unwrap()
            .iter()
            .filter(|item| list == "cases" || !is_about_marks(item))
        {
            assert!(
                merged[list]
                    .as_array()
                    .unwrap()
                    .iter()
                    .any(|item| keeps(item, stored)),
                "{stored}"
            );
        }
    }
}
