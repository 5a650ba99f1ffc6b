use predicates::prelude::*;
use predicates::str::contains;

use super::{DOUBLES, stdout, testat, with_reference};
use crate::support::{Desk, java};

const CASES: &str = r#"case = [
    { name = "two", group = "small", stdin = "2", stdout = "4" },
    { name = "three", group = "small", stdin = "3", stdout = "6" },
    { name = "large", stdin = "100", stdout = "200" },
]
"#;

#[test]
fn a_solution_has_to_fail_exactly_what_it_names() {
    for (claim, code, words) in [
        (
            "fails = ['small', 'large']",
            0,
            "squares.py fails small, large (1 of 3 points)",
        ),
        ("fails = ['three', 'large']", 0, "is verified"),
        ("fails = 'small'", 1, "it should pass `large`: line 1"),
        (
            "fails = ['two', 'three', 'large']",
            1,
            "it should fail `two`, and does not",
        ),
        (
            "fails-all = ['small', 'large']",
            1,
            "it should fail `two`, and does not",
        ),
        ("", 1, "has 2 problems"),
    ] {
        let desk = with_reference(
            &format!("{CASES}[[solution]]\npath = 'squares.py'\n{claim}"),
            DOUBLES,
        );
        desk.write("exercise/squares.py", "print(int(input()) ** 2)");
        testat(&desk, "verify exercise")
            .code(code)
            .stdout(contains(words));
    }
}

#[test]
fn a_solution_that_does_not_compile_proves_nothing() {
    let solution = "[[solution]]\npath = 'broken.py'\nfails = ['small', 'large']";
    let desk = with_reference(&format!("{CASES}{solution}"), DOUBLES);
    desk.write("exercise/broken.py", "print(");
    testat(&desk, "verify exercise")
        .code(1)
        .stdout(contains("it can't be run"));
}

#[test]
fn a_missing_solution_or_group_is_a_mistake_only_for_verify() {
    for (solution, cause) in [
        ("path = 'gone.py'", "gone.py"),
        (
            "path = 'model.py'\nfails = 'smal'",
            "the nearest is `small`",
        ),
    ] {
        let desk = with_reference(&format!("{CASES}[[solution]]\n{solution}"), DOUBLES);
        testat(&desk, "verify exercise")
            .code(2)
            .stderr(contains(cause));
        testat(&desk, "check exercise exercise/model.py").success();
    }
}

#[test]
fn a_reference_that_does_not_repeat_itself_is_found_out() {
    let case = "[[case]]\nname = 'clock'\nmatches = '[0-9]+'";
    let desk = with_reference(case, "import time\nprint(time.time_ns())");
    testat(&desk, "verify exercise")
        .code(1)
        .stdout(contains("✗ the reference repeats itself\n    clock: "));
}

#[test]
fn a_reference_close_to_a_limit_is_found_out() {
    let toml = "limits = { time = '1s', memory = '128 MiB' }\ncase = [
        { name = 'slow', stdin = 'slow', exit-code = 0 },
        { name = 'greedy', stdin = 'greedy', exit-code = 0 },
        { name = 'modest', stdin = 'modest', exit-code = 0 }]";
    let source = "import time\nwish = input()\n\
        while wish == 'slow' and time.process_time() < 0.7: pass\n\
        if wish == 'greedy': held = b'x' * (80 << 20); time.sleep(0.2)";
    testat(&with_reference(toml, source), "verify exercise")
        .code(1)
        .stdout(
            contains("✗ the reference needs at most half of each limit\n    slow: ")
                .and(contains("greedy: "))
                .and(contains("has 2 problems")),
        );
}

#[test]
fn mutants_that_no_case_notices_are_listed_by_line_until_each_is_accepted() {
    const ACCEPTED: &str = "[[accepted-mutant]]\nwas = 'if (age >= 18)'\nreason = 'a test'\nnow = ";
    let verify = |accepted: &[&str]| {
        let accepted: String = accepted
            .iter()
            .map(|now| format!("{ACCEPTED}'{now}'\n"))
            .collect();
        let desk = Desk::with_exercise(&format!(
            "reference = 'Main.java'\ncase = [{{ name = 'child', stdin = '17', stdout = '' }},
             {{ name = 'adult', stdin = '40', stdout = '40' }}]\n{accepted}"
        ));
        let body =
            "int age = new Scanner(System.in).nextInt();\nif (age >= 18)\nSystem.out.println(age);";
        desk.write("exercise/Main.java", java(body));
        testat(&desk, "verify exercise --mutants")
    };
    let shown = stdout(verify(&["if (age > 18)", "if (age >= 17)"]).code(1));
    for part in [
        "of 5 mutants that compile, 3 are noticed, 1 accepted and 1 unnoticed",
        "Main.java:5: no case notices this change\n      was = \"if (age >= 18)\"\n      now = \"if (age >= 19)\"",
        "fits no survivor, so remove it\n      was = \"if (age >= 18)\"\n      now = \"if (age >= 17)\"",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    verify(&["if (age > 18)", "if (age >= 19)"]).success();
}

#[test]
fn mutants_need_java() {
    testat(&with_reference(CASES, DOUBLES), "verify exercise --mutants")
        .code(2)
        .stderr(contains("needs a reference in Java"));
}
