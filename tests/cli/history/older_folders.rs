//! Folders of format 1 open whole. The sample has a sheet, a suite, a team, an update and a review.

use predicates::prelude::*;
use predicates::str::contains;

use super::*;
use crate::classes::*;
use crate::stored_formats::sample;

/// The sheet, and the folder that it was graded into.
const FOLDERS: [(&str, &str); 2] = [("sheet", "best"), ("sheet/latest.toml", "latest")];

#[test]
fn their_marks_stand_through_every_step_of_the_upgrade() {
    for (sheet, folder) in FOLDERS {
        let desk = sample("format-1-sheet");
        let table = format!("{folder}/grades.csv");
        let stored = desk.read(&table);
        run(&desk, &format!("export {folder} --to csv --out -"))
            .success()
            .stdout(stored.clone());
        assert!(
            !desk.path(folder).join("record.json").exists(),
            "reading changes nothing"
        );
        for (class, missing) in [
            ("", Some("the download (last seen as \"class\")")),
            (
                "class --roster roster.csv ",
                Some("their late upload (last seen as \"late\")"),
            ),
            ("late --update --roster late.csv ", None),
            ("class ", None),
            ("", None),
        ] {
            let graded = run(&desk, &format!("grade {sheet} {class}--out {folder}")).success();
            match missing {
                Some(what) => graded.stderr(contains(format!("until you supply {what}"))),
                None => graded.stderr(contains("until you supply").not()),
            };
            assert_eq!(desk.read(&table), stored, "{folder} after {class}");
        }
    }
}

#[test]
fn without_its_files_an_attempt_keeps_its_mark_under_a_changed_exercise() {
    let desk = sample("format-1-sheet");
    edit(
        &desk,
        "sheet/stack/exercise.toml",
        "points = 4",
        "points = 6",
    );
    run(&desk, "grade sheet class --roster roster.csv --out best")
        .success()
        .stderr(contains("still those of an earlier version"));
    assert_eq!(
        marks_in(&desk, "best/grades.csv"),
        "a 8.5, b 8.5, c 9, d 11.5, e 0"
    );
    run(&desk, "grade sheet late --update --out best").success();
    assert_eq!(
        marks_in(&desk, "best/grades.csv"),
        "a 10.5, b 10.5, c 9, d 11.5, e 0"
    );
}

#[test]
fn the_old_download_undoes_no_update_even_if_the_sheet_was_reordered() {
    let desk = sample("format-1-sheet");
    let text = desk
        .read("sheet/latest.toml")
        .replace("double", "?")
        .replace("stack", "double")
        .replace('?', "stack");
    desk.write("sheet/latest.toml", text);
    run(
        &desk,
        "grade sheet/latest.toml class --roster roster.csv --out latest",
    )
    .success();
    run(&desk, "grade sheet/latest.toml late --update --out latest").success();
    assert_eq!(
        marks_in(&desk, "latest/grades.csv"),
        "a 8.5, b 8.5, c 8, d 7, e 0"
    );
}

#[test]
fn once_its_files_are_there_a_changed_team_and_an_extension_apply() {
    let desk = sample("format-1-sheet");
    run(&desk, "grade sheet class --roster roster.csv --out best").success();
    run(
        &desk,
        "grade sheet late --update --roster late.csv --out best",
    )
    .success();
    desk.write(
        "new.csv",
        "login,name,team,due\na,Sample A,T1,2026-10-07\nb,Sample B,T2,\nc,Sample C,,\nd,Sample D,,",
    );
    run(&desk, "grade sheet --roster new.csv --out best").success();
    assert_eq!(marks_in(&desk, "best/grades.csv"), "a 9.5, b ?, c 8, d 9.5");
}

#[test]
fn a_new_attempt_reopens_what_was_decided_before_the_upgrade() {
    let desk = sample("format-1-sheet");
    desk.write("new/c/double.py", TEN_POINTS)
        .write("new/c/stack.py", "def top(items): return items[-1]")
        .write("new.csv", "login,submitted\nc,2026-10-06 11:00");
    run(
        &desk,
        "grade sheet new --update --roster new.csv --out best",
    )
    .success();
    assert_eq!(
        marks_in(&desk, "best/grades.csv"),
        "a 8.5, b 8.5, c ?, d 9.5, e 0"
    );
}

#[test]
fn a_missing_review_is_named() {
    let desk = sample("format-1-sheet");
    delete(&desk, "best/reviews");
    run(&desk, "total best --out total.csv")
        .code(2)
        .stderr(contains("reviews/kim.toml is gone"));
}

#[test]
fn once_its_files_are_there_an_unknown_time_opens_the_mark() {
    let desk = sample("format-1-sheet");
    let mut stored: serde_json::Value =
        serde_json::from_str(&desk.read("latest/results.json")).unwrap();
    // This is how the results looked if no roster had a time for an upload.
    for submission in stored["submissions"].as_array_mut().unwrap() {
        if let Some(origin) = submission["origin"].as_object_mut() {
            origin.remove("minutes_late");
        }
    }
    desk.write("latest/results.json", stored.to_string());
    run(&desk, "grade sheet/latest.toml --out latest").success();
    assert!(!marks_in(&desk, "latest/grades.csv").contains('?'));
    run(&desk, "grade sheet/latest.toml late --update --out latest")
        .success()
        .stderr(contains("nothing says when they handed in"));
    assert!(marks_in(&desk, "latest/grades.csv").contains('?'));
}
