//! Exact and statistical checks of how likely a program's results are.

use super::{assert_holds, mistakes};
use crate::support::{Desk, Graded, java};

const DIE: &str = "capture = 'got (\\d+)'\noutcomes = [1, 2, 3, 4, 5, 6]";

fn desk(distribution: &str, number: &str) -> Desk {
    let desk = Desk::with_exercise(&format!(
        "[language.java]\nprovide = ['Zufall.java']\n[[case]]\nname = 'fair'\nstdin = \"6\\n\"\n[case.distribution]\nsamples = 600\n{distribution}"
    ));
    desk.write("submission/Main.java", java(&format!("int sides = new Scanner(System.in).nextInt();\nSystem.out.println(\"got \" + ({number}));")));
    desk
}

fn check(distribution: &str, number: &str) -> Graded {
    desk(distribution, number).check()
}

#[test]
fn a_fair_die_is_proved_fair() {
    assert_eq!(
        check(DIE, "Zufall.zufallszahl(sides) + 1")
            .assert_passed()
            .notes(),
        [""; 0]
    );
}

#[test]
fn a_slight_bias_is_named_with_draws_that_reproduce_it() {
    let desk = desk(DIE, "Zufall.zufallszahl(100) % sides + 1");
    desk.check().assert_all("wrong-output", "1 has the chance 17/100 instead of 1/6 (testat run with --draws 0), and 6 has 4/25 instead of 1/6 (--draws 5)");
    desk.testat()
        .args(["run", "exercise", "submission", "--draws", "5"])
        .write_stdin("6\n")
        .assert()
        .stdout("got 6\n");
}

#[test]
fn outcomes_may_have_weights() {
    let sums = "capture = '\\d+'\noutcomes = { 0 = 1, 1 = 2, 2 = 1 }";
    check(sums, "Zufall.zufallszahl(2) + Zufall.zufallszahl(2)").assert_passed();
    check(sums, "Zufall.zufallszahl(3)").assert_all("wrong-output", "1 has 1/3 instead of 1/2");
}

#[test]
fn an_outcome_that_is_missing_or_impossible_is_named() {
    check(DIE, "Zufall.zufallszahl(5) + 1").assert_all("wrong-output", "6 never came");
    check(DIE, "Zufall.zufallszahl(6)")
        .assert_all("wrong-output", "\"0\" is not one of the possible results");
    check(DIE, "1 / Zufall.zufallszahl(6)").assert_all("runtime-error", "by zero");
}

#[test]
fn other_randomness_and_large_trees_get_a_test_that_is_labelled() {
    assert_eq!(
        check(DIE, "(int) (Math.random() * sides) + 1")
            .assert_passed()
            .notes(),
        ["sampled"]
    );
    assert_eq!(
        check(DIE, "Zufall.zufallszahl(60000) % sides + 1")
            .assert_passed()
            .notes(),
        ["sampled"]
    );
    check(DIE, "Math.round(Math.random() * 5) + 1")
        .assert_all("wrong-output", "by a statistical test");
}

#[test]
fn a_shuffle_needs_only_the_number_of_its_outcomes() {
    let shuffle = |range: &str| {
        let desk = desk("outcomes = 6", "0");
        let body = format!(
            "var cards = Arrays.asList(1, 2, 3);\nfor (int i = 0; i < 3; i++) Collections.swap(cards, i, Zufall.zufallszahl({range}));\nSystem.out.println(cards);"
        );
        desk.write("submission/Main.java", java(&body)).check()
    };
    shuffle("i + 1").assert_passed();
    shuffle("3").assert_all("wrong-output", "5/27 instead of 1/6");
}

#[test]
fn mistakes_in_a_distribution_are_reported_together() {
    let case = |name: &str, keys: &str| {
        format!("[[case]]\nname = '{name}'\ndistribution = {{ {keys} }}\n")
    };
    let toml = [
        case("a", "samples = 5"),
        case("b", "outcomes = [1, '1']"),
        case("c", "outcomes = { a = 0.5 }"),
        "draws = [1]".to_owned(),
    ];
    assert_holds(
        &mistakes(&toml.concat()),
        &[
            "`outcomes` is missing",
            "expected 100 to",
            "there twice",
            "a weight is a whole number",
            "no use for `draws`",
        ],
    );
}
