//! The bundled Mastermind exercise against sample programs. Each sample's first comment names the groups that it loses.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use regex::Regex;
use serde_json::Value;
use walkdir::WalkDir;

use super::assert_holds;
use crate::support::{Desk, Graded, named, repo};

fn groups_to_lose(sample: &Path) -> BTreeSet<String> {
    let files = WalkDir::new(sample)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let source: String = files
        .filter_map(|file| fs::read_to_string(file).ok())
        .collect();
    let named = Regex::new("Loses: ([a-z, -]+)")
        .unwrap()
        .captures(&source)
        .map(|found| found[1].to_owned());
    named
        .iter()
        .flat_map(|groups| groups.split(','))
        .map(|group| group.trim().to_owned())
        .filter(|group| group != "nothing")
        .collect()
}

/// Every sample loses what it should and earns all else, so nothing is left to a person either.
fn grade(exercise: &Path, class: &Path) -> Value {
    let submissions = Desk::new().grade(exercise, class, "out", &[])["submissions"].take();
    assert_eq!(
        submissions.as_array().unwrap().len(),
        fs::read_dir(class).unwrap().count()
    );
    for submission in submissions.as_array().unwrap() {
        let id = submission["id"].as_str().unwrap();
        let failed: Vec<&Value> = submission["cases"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|case| case["verdict"] != "passed")
            .collect();
        let lost: BTreeSet<String> = failed
            .iter()
            .map(|case| case["group"].as_str().unwrap().to_owned())
            .collect();
        assert_eq!(lost, groups_to_lose(&class.join(id)), "{id}: {failed:#?}");
        assert!(submission["points"].is_number(), "{id}: {failed:#?}");
    }
    submissions
}

/// A desk whose `class` has the samples that lose only `uniform`, or all the others.
fn samples(are_uneven: bool) -> Desk {
    let (desk, all) = (Desk::new(), repo("tests/samples/mastermind"));
    let samples = fs::read_dir(&all)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    for sample in
        samples.filter(|sample| groups_to_lose(sample).iter().eq(["uniform"]) == are_uneven)
    {
        for file in WalkDir::new(sample)
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .filter(|path| path.is_file())
        {
            desk.write(
                &format!("class/{}", file.strip_prefix(&all).unwrap().display()),
                fs::read(&file).unwrap(),
            );
        }
    }
    desk
}

fn message<'a>(submissions: &'a Value, id: &str, case: &str) -> &'a str {
    named(&named(submissions, "id", id)["cases"], "name", case)["message"]
        .as_str()
        .unwrap()
}

/// `verify` tests which groups they lose.
#[test]
fn the_wrong_references_are_told_what_is_wrong() {
    for (solution, case, words) in [
        (
            "wrong-uniform-next-free-letter",
            "uniform",
            &["counted exactly", "3/512", "1/4096"][..],
        ),
        ("wrong-loss-thirteen-guesses", "loss", &["ended after 13"]),
    ] {
        let solution = repo(&format!("reference/mastermind/{solution}"));
        let graded = Graded::by(
            Desk::new()
                .testat()
                .args(["check", "mastermind", "--case", case])
                .arg(solution),
        );
        assert_holds(graded.message(), words);
    }
}

/// The whole budget of runs would take minutes, most of them to start Python.
#[test]
#[ignore = "exhaustive"]
fn the_samples_lose_exactly_what_they_should_on_a_small_budget() {
    let bundled = fs::read_to_string(repo("testcases/mastermind/exercise.toml")).unwrap();
    let desk = samples(false);
    desk.write(
        "quick.toml",
        bundled.replace("[mastermind]", "[mastermind]\nsequences = 0\nsamples = 100"),
    );
    grade(&desk.path("quick.toml"), &desk.path("class"));
}

#[test]
#[ignore = "exhaustive"]
fn uneven_samples_lose_exactly_that_even_by_a_single_word() {
    let desk = samples(true);
    let submissions = grade(Path::new("mastermind"), &desk.path("class"));
    assert_holds(
        message(&submissions, "wrong-uniform-one-word", "uniform"),
        &["FADE has the chance 1/840", "FACE never came"],
    );
    assert_holds(
        message(&submissions, "wrong-uniform-sorted-set", "uniform"),
        &["statistical test"],
    );
}

#[test]
fn a_failure_says_what_happened_and_its_replay_shows_it() {
    let (desk, sample) = (
        Desk::new(),
        repo("reference/mastermind/wrong-feedback-counted-twice"),
    );
    let run = |command| {
        let mut testat = desk.testat();
        testat
            .args([command, "mastermind", "--case", "feedback"])
            .arg(&sample);
        testat
    };
    let graded = Graded::by(&mut run("check"));
    let story =
        Regex::new(r"^secret \w{4}, guess (\w{4}): expected \d and \d, you printed (\d) and (\d)")
            .unwrap();
    let (_, [guess, right, wrong]) = story.captures(graded.message()).expect("a story").extract();
    let replay = run("run").assert().code(1);
    let shown = format!("Your guess: {guess}\nRight place: {right}, wrong place: {wrong}\n");
    assert_holds(
        &String::from_utf8_lossy(&replay.get_output().stdout),
        &[&shown],
    );
}

#[test]
fn a_program_that_loops_without_printing_times_out() {
    let desk =
        Desk::with_exercise("limits.time = '300ms'\n[[case]]\nname = 'win'\nmastermind = 'win'");
    desk.write("submission/main.py", "while True: pass")
        .check()
        .assert_all("timeout", "still computing");
}

#[test]
fn mistakes_in_the_rules_are_reported_together() {
    let toml = "[mastermind]\nalphabet = 'A-H'\nlength = 8\nscoring = 'board'\n[[case]]\nname = 'a'\nmastermind = 'wins'";
    assert_holds(
        &super::mistakes(toml),
        &[
            "each once",
            "too large",
            "`board-game`",
            "`draws`, `solver`",
        ],
    );
}
