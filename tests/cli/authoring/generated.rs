use std::fs;

use predicates::str::contains;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{stdout, testat, with_reference};
use crate::support::{Desk, Graded, column, repo};

const GENERATOR: &str = "from zufall import zufallszahl\nprint(zufallszahl(1000))\n";
const ECHO: &str = "print(input())  # model\n";
const VISIBLE: &str = "[[generated]]\nname = 'any'\ngenerator = 'numbers.py'\ncount = 2\n";
const HIDDEN: &str =
    "[[generated]]\nname = 'secret'\ngenerator = 'numbers.py'\ncount = 1\nhidden = true\n";

/// A recorded exercise, and a submission that is wrong from 100 on.
fn recorded(toml: &str) -> Desk {
    let desk = with_reference(toml, ECHO);
    desk.write("exercise/numbers.py", GENERATOR)
        .write("submission/main.py", "print(int(input()) % 100)");
    testat(&desk, "record exercise").success();
    desk
}

fn shown_input<'a>(graded: &'a Graded, case: &str) -> &'a Value {
    &graded.case(case)["evidence"]["input"]["lines"]
}

fn stored_input(desk: &Desk, case: &str) -> Value {
    json!([desk.read(&format!("exercise/generated/{case}.in")).trim()])
}

#[test]
fn a_solution_that_misses_longer_lines_is_shown_two_lines_and_three_characters() {
    let solution = repo("reference/asciishop/wrong-only-shorter");
    let checked = Desk::new()
        .testat()
        .args(["check", "asciishop"])
        .arg(solution)
        .assert();
    let shown = stdout(checked.code(1));
    let picture = regex::Regex::new(r"Input\n.*1 \S #\n.*2 \S ##\n.*Expected output").unwrap();
    assert!(picture.is_match(&shown), "{shown}");
}

#[test]
fn the_first_failure_is_shrunk_and_no_mark_changes() {
    let desk = recorded(VISIBLE);
    let shrunk = desk.check();
    assert_eq!(*shown_input(&shrunk, "any-1"), json!(["100"]));
    assert_eq!(shrunk.message(), "line 1: expected \"100\", got \"0\"");
    assert_eq!(shrunk.notes(), ["shrunk"]);

    let whole = Graded::by(
        desk.testat()
            .args(["check", "exercise", "submission", "--no-shrink"]),
    );
    assert_eq!(*shown_input(&whole, "any-1"), stored_input(&desk, "any-1"));
    assert_eq!(whole.verdicts(), shrunk.verdicts());
    assert_eq!(whole.submission()["points"], shrunk.submission()["points"]);
}

#[test]
fn a_class_is_shrunk_only_when_asked() {
    let desk = recorded(VISIBLE);
    for (options, notes) in [(&[][..], &[][..]), (&["--shrink"], &["shrunk"])] {
        let results = desk.grade("exercise", "submission", "out", options);
        assert_eq!(column(&results["submissions"][0]["notes"], "kind"), notes);
    }
}

#[test]
fn shrinking_never_shows_a_hidden_case() {
    let hidden_case = "[[case]]\nname = 'edge'\nhidden = true\nstdin = \"100\\n\"\n";
    let graded = recorded(&format!("{hidden_case}{HIDDEN}{VISIBLE}")).check();
    assert_eq!(*shown_input(&graded, "any-1"), json!(["101"]));
    assert_eq!(graded.notes(), ["shrunk"]);
    assert!(shown_input(&graded, "secret-1").is_null());
}

#[test]
fn grading_needs_neither_reference_nor_generator() {
    let desk = recorded(VISIBLE);
    for file in ["model.py", "numbers.py"] {
        fs::remove_file(desk.path("exercise").join(file)).unwrap();
    }
    let graded = desk.check();
    graded.assert_all("wrong-output", "line 1");
    assert_eq!(*shown_input(&graded, "any-1"), stored_input(&desk, "any-1"));
    assert!(!graded.stderr.contains("warning"), "{}", graded.stderr);
}

#[test]
fn a_generator_or_reference_that_fails_is_an_internal_error_and_costs_nothing() {
    for file in ["exercise/numbers.py", "exercise/model.py"] {
        let desk = recorded(VISIBLE);
        desk.write(file, "raise KeyError");
        testat(&desk, "record exercise")
            .code(3)
            .stderr(contains("KeyError (internal-error)"));
        let graded = desk.check();
        graded.assert_all("wrong-output", "line 1");
        assert!(graded.stderr.contains("not shrunk"), "{}", graded.stderr);
    }
}

#[test]
fn cases_that_are_missing_or_out_of_date_ask_for_record() {
    let desk = recorded(VISIBLE);
    let toml = desk.read("exercise/exercise.toml");
    desk.write("exercise/exercise.toml", format!("seed = 9\n{toml}"));
    testat(&desk, "verify exercise").success();

    desk.write("exercise/numbers.py", "print(1)");
    testat(&desk, "verify exercise")
        .code(1)
        .stdout(contains("testat record"));
    desk.write(
        "exercise/exercise.toml",
        toml.replace("count = 2", "count = 3"),
    );
    testat(&desk, "check exercise submission")
        .code(2)
        .stderr(contains(
            "generated/any-3.out: there is no such file; `testat record`",
        ));
}

#[test]
fn hidden_generated_cases_cannot_turn_up_as_visible_pairs() {
    let desk = recorded(HIDDEN);
    let toml = desk.read("exercise/exercise.toml");
    for folder in [".", "generated"] {
        desk.write(
            "exercise/exercise.toml",
            format!("pairs = '{folder}'\n{toml}"),
        );
        testat(&desk, "check exercise submission")
            .code(2)
            .stderr(contains("out of `pairs`"));
    }
}

#[test]
fn the_students_bundle_has_no_solution_generator_or_hidden_generated_case() {
    let authors_own = "[[solution]]\npath = 'forgets.py'\nfails = 'secret'\n\
        [[accepted-mutant]]\nwas = 'model'\nnow = 'model'\nreason = 'model'\n";
    let desk = recorded(&format!("{VISIBLE}{HIDDEN}{authors_own}"));
    desk.write("exercise/forgets.py", "pass");
    testat(&desk, "pack exercise --out bundle").success();
    let entries = WalkDir::new(desk.path("bundle"))
        .sort_by_file_name()
        .into_iter();
    let files = entries
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let names: Vec<_> = files
        .map(|file| file.file_name().to_str().unwrap().to_owned())
        .collect();
    assert_eq!(
        names.join(" "),
        "exercise.toml any-1.in any-1.out any-2.in any-2.out"
    );
    let toml = desk.read("bundle/exercise.toml");
    for word in ["model", "numbers", "forgets", "secret"] {
        assert!(!toml.contains(word), "{toml}");
    }
    testat(&desk, "check bundle exercise/model.py").success();
}
