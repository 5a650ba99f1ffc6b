//! An override belongs to the attempt that its writer looked at.

use predicates::str::contains;
use serde_json::Value;

use crate::classes::*;
use crate::support::{Desk, column};

const BY_HAND: &str = "[[override]]\nsubmission = 'anna'\npoints = 6\nreason = 'nearly'\n";

fn points_after_grading(desk: &Desk) -> Value {
    grade(desk).success();
    result(desk, "anna")["points"].clone()
}

fn version(desk: &Desk) -> String {
    format!(
        "version = \"{}\"",
        result(desk, "anna")["version"].as_str().unwrap()
    )
}

#[test]
fn a_resubmission_reopens_the_mark_until_the_override_is_confirmed_or_removed() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    assert_eq!(
        points_after_grading(desk.write("out/overrides.toml", BY_HAND)),
        6
    );
    desk.write("class/anna/main.py", TEN_POINTS);
    let regrade = grade(&desk).success();
    regrade
        .stdout(contains(
            "anna: 6 -> ? (the submission changed; an override was for",
        ))
        .stderr(contains(version(&desk)));
    assert_eq!(
        column(&result(&desk, "anna")["notes"], "kind"),
        ["override-outdated"]
    );
    assert!(
        desk.read("out/report.html")
            .contains(&version(&desk).replace('"', "&quot;"))
    );

    assert!(points_after_grading(&desk).is_null());
    run(&desk, "export out --to csv --out -")
        .success()
        .stdout(contains("anna,anna,,10"));
    run(&desk, "withdraw out anna 2")
        .success()
        .stdout(contains("anna: ? -> 6"));
    run(&desk, "withdraw out anna 2 --undo")
        .success()
        .stdout(contains("anna: 6 -> ?"));

    desk.write(
        "out/overrides.toml",
        format!("{BY_HAND}{BY_HAND}{}", version(&desk)),
    );
    assert_eq!(points_after_grading(&desk), 6);
    desk.write("class/anna/main.py", EIGHT_POINTS);
    for _ in 0..2 {
        assert!(points_after_grading(&desk).is_null());
    }
    assert_eq!(
        points_after_grading(desk.write("out/overrides.toml", "")),
        8
    );
}

#[test]
fn points_for_style_given_just_before_a_resubmission_do_not_pass_to_it() {
    let desk = class_of(
        "manual = [{ name = 'style', points = 2 }]",
        &[("anna", TEN_POINTS)],
    );
    grade(&desk).success();
    let style =
        |points| format!("[[override]]\nsubmission = 'anna'\ncase = 'style'\npoints = {points}");
    desk.write("out/overrides.toml", style(2))
        .write("class/anna/main.py", "garbage");
    assert!(points_after_grading(&desk).is_null());
    let version = &desk.read_json("out/results.json")["submissions"][0]["version"];
    let anew = format!("{}\nversion = {version}", style(0));
    assert_eq!(
        points_after_grading(desk.write("out/overrides.toml", anew)),
        0
    );
}

#[test]
fn merged_shards_remember_the_version_too() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write("out/overrides.toml", BY_HAND);
    for (program, points) in [
        (FIVE_POINTS, Some(6)),
        (TEN_POINTS, None),
        (TEN_POINTS, None),
    ] {
        run(
            desk.write("class/anna/main.py", program),
            "grade exercise class --out shard --shard 1/1",
        )
        .success();
        run(&desk, "merge shard --out out").success();
        assert_eq!(result(&desk, "anna")["points"].as_i64(), points);
    }
}

#[test]
fn a_version_that_is_no_hash_is_a_mistake() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(desk.write("out/overrides.toml", format!("{BY_HAND}version = '2'")))
        .code(2)
        .stderr(contains("source_hash"));
}

#[test]
fn a_source_hash_still_serves_as_a_version_and_stays_with_its_attempt() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    let hash = result(&desk, "anna")["source_hash"].clone();
    desk.write("out/overrides.toml", format!("{BY_HAND}version = {hash}"));
    assert_eq!(points_after_grading(&desk), 6);
    assert!(points_after_grading(desk.write("class/anna/answers.txt", "42")).is_null());
    assert_eq!(result(&desk, "anna")["source_hash"], hash);
}
