//! The bundled exercises against their references.

use std::fs;

use serde_json::Value;

use crate::support::{Desk, column, named, repo};

fn grade_references(exercise: &str) -> Value {
    let class = repo(&format!("reference/{exercise}"));
    Desk::new().grade(exercise, class, "out", &[])["submissions"].take()
}

/// The names of the cases that fit, in file order and with spaces between them.
fn cases(submission: &Value, fits: impl Fn(&Value) -> bool) -> String {
    let cases = submission["cases"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|case| fits(case));
    cases
        .map(|case| case["name"].as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}

/// `expected` names every submission, with the cases that it fails.
#[track_caller]
fn assert_failures(submissions: &Value, expected: &[(&str, &str)]) {
    assert_eq!(column(submissions, "id").len(), expected.len());
    for (id, failures) in expected {
        let submission = named(submissions, "id", id);
        assert_eq!(
            cases(submission, |case| case["verdict"] != "passed"),
            *failures,
            "{id}"
        );
        assert_eq!(
            cases(submission, |case| case["points"].is_null()
                || case["verdict"] == "compile-error"),
            "",
            "{id}"
        );
        assert_eq!(submission["points"] == 20, failures.is_empty(), "{id}");
    }
}

#[test]
fn asciishop_passes_its_references_and_fails_each_mistake_where_it_shows() {
    let submissions = grade_references("asciishop");
    let reference = named(&submissions, "id", "java");
    let uneven = cases(reference, |case| {
        case["group"] == "mismatch" || case["group"] == "stop"
    });
    let not_square = "house boat tower fish key hills diamond one-line no-final-line-break digits very-wide very-tall";
    assert_failures(
        &submissions,
        &[
            ("java", ""),
            ("java-next", ""),
            ("rust", ""),
            ("wrong-exit-one", &uneven),
            ("wrong-height-first", not_square),
            (
                "wrong-last-line-unchecked",
                "last-line-shorter last-line-longer two-lines",
            ),
            (
                "wrong-message-twice",
                "two-uneven-lines first-line-longer same-total-length stops-reading",
            ),
            ("wrong-only-shorter", "longer-line last-line-longer"),
            ("wrong-prompt", &cases(reference, |_| true)),
            ("wrong-reads-on", "stops-reading"),
            ("wrong-size-after-mismatch", &uneven),
        ],
    );
    for id in ["java", "java-next", "rust"] {
        assert_eq!(
            column(&named(&submissions, "id", id)["notes"], "message"),
            [""; 0],
            "{id}"
        );
    }
}

#[test]
fn klaus_passes_its_references_and_fails_each_mistake_where_it_shows() {
    let submissions = grade_references("mastermind-klaus");
    let reference = named(&submissions, "id", "java");
    let several_rounds = "win-in-round-three loss win-in-round-five seeded-loss repeats-in-guess repeats-in-code repeats-in-both all-the-same";
    assert_failures(
        &submissions,
        &[
            ("java", ""),
            ("rust", ""),
            ("wrong-any-digit", "bad-digit"),
            (
                "wrong-code-reversed",
                &cases(reference, |case| case["name"] != "all-the-same"),
            ),
            (
                "wrong-digit-counted-twice",
                "repeats-in-guess repeats-in-both",
            ),
            ("wrong-no-history", several_rounds),
            ("wrong-six-rounds", "loss seeded-loss"),
            ("wrong-time-up-early", "last-second"),
            ("wrong-walks-not-added", "walk-too-short walks-add-up"),
        ],
    );
}

#[test]
fn one_seed_is_the_same_game_of_klaus_in_java_and_rust() {
    let input: String = "11244114"
        .chars()
        .map(|digit| format!("gehe 50 40\n{digit}\n"))
        .collect();
    let [java, rust] = ["java", "rust"].map(|solution| {
        let desk = Desk::new();
        let solution = repo(&format!("reference/mastermind-klaus/{solution}"));
        let played = desk
            .testat()
            .args(["run", "mastermind-klaus", "--seed", "7"])
            .arg(solution)
            .write_stdin(input.clone())
            .assert()
            .success();
        String::from_utf8(played.get_output().stdout.clone())
            .unwrap()
            .replace("\r\n", "\n")
    });
    assert_eq!(java, rust);
    // The documented draws for the seed 7 are 3, 0, 0 and 3.
    let end = "Round 1: 1124 black 2 white 1\nRound 2: 4114 black 4 white 0\nYou win.\nThe code was 4114.\n";
    assert!(java.ends_with(end), "{java}");
}

#[test]
fn the_rust_references_carry_an_exact_copy_of_the_helper() {
    let original = fs::read(repo("testcases/helpers/zufall.rs")).unwrap();
    for exercise in ["mastermind", "mastermind-klaus"] {
        let copy = fs::read(repo(&format!("reference/{exercise}/rust/zufall.rs"))).unwrap();
        assert!(
            copy == original,
            "copy testcases/helpers/zufall.rs to reference/{exercise}/rust"
        );
    }
}
