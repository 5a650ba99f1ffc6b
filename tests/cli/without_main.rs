//! Code in which no program starts. Rules can grade it, and only a case that runs it needs a `main`.

use crate::support::{Desk, check_one, column, named};

const RULES: &str = "
[[rule]]
name = 'loop'
require.construct = 'loop'

[[rule]]
name = 'no-recursion'
forbid.construct = 'recursion'
";
const RUNS: &str = "[[case]]\nname = 'runs'\nstdout = '6'";

/// Each language, a file with a loop, and a driver that calls a function which it lacks.
const SAMPLES: [(&str, &str, &str); 2] = [
    (
        "java",
        "class Sums { static int upTo(int n) { int s = 0; while (n > 0) s += n--; return s; } }",
        "class Driver { public static void main(String[] a) { System.out.println(Sums.sum(3)); } }",
    ),
    (
        "c",
        "int up_to(int n) { int s = 0; while (n > 0) s += n--; return s; }",
        "int sum(int);\nint main(void) { return sum(3); }",
    ),
];

#[test]
fn rules_alone_grade_code_without_a_main() {
    for (language, code, _) in SAMPLES {
        let file = format!("Sums.{language}");
        check_one(RULES, &file, code).assert_passed();
        let broken = check_one(RULES, &file, code.replace("return s;", "return s"));
        broken.assert_all("compile-error", &format!("{file}:1"));
        assert!(broken.submission()["compiler"].is_object());
    }
}

#[test]
fn rules_alone_need_not_know_which_of_two_files_starts() {
    let desk = Desk::with_exercise(RULES);
    desk.write("submission/stack.py", "def drain(s):\n    while s: s.pop()")
        .write("submission/queue.py", "def size(q):\n    return len(q)");
    desk.check().assert_passed();
    desk.write("submission/queue.py", "def size(q:")
        .check()
        .assert_all("needs-review", "queue.py, stack.py");
    desk.write("submission/stack.py", "import queue")
        .check()
        .assert_all("compile-error", "queue.py:1");
}

#[test]
fn a_missing_main_costs_only_the_cases_that_run_the_program() {
    for ((language, code, _), verdict) in
        SAMPLES.into_iter().zip(["bad-submission", "compile-error"])
    {
        let graded = check_one(
            &format!("{RUNS}\n{RULES}"),
            &format!("Sums.{language}"),
            code,
        );
        assert_eq!(graded.verdicts(), [verdict, "passed", "passed"]);
    }
}

#[test]
fn a_driver_that_does_not_fit_costs_only_those_too_and_a_regrade_agrees() {
    for (language, code, driver) in SAMPLES {
        let desk = Desk::with_exercise(&format!(
            "language.{language}.provide = ['Driver.{language}']\n{RUNS}\n{RULES}"
        ));
        desk.write(&format!("exercise/Driver.{language}"), driver)
            .write(&format!("class/fine/Sums.{language}"), code)
            .write(
                &format!("class/broken/Sums.{language}"),
                code.replace("s += n--;", "s += n--"),
            );
        for _ in 0..2 {
            let results = desk.grade("exercise", "class", "out", &[]);
            let verdicts = |id| {
                column(
                    &named(&results["submissions"], "id", id)["cases"],
                    "verdict",
                )
            };
            assert_eq!(verdicts("fine"), ["compile-error", "passed", "passed"]);
            assert_eq!(verdicts("broken"), ["compile-error"; 3]);
        }
    }
}

#[test]
fn a_header_alone_is_a_solution_and_a_missing_virtual_is_the_students_mistake() {
    let desk = Desk::with_exercise(&format!("language.cpp.provide = 'driver.cpp'\n{RUNS}"));
    let driver = "#include <cstdio>\n#include \"shape.h\"\nstruct Cube : Shape {\nint sides() override { return 6; } };\nint main() { printf(\"%d\", Cube().sides()); }";
    desk.write("exercise/driver.cpp", driver)
        .write(
            "submission/shape.h",
            "struct Shape { virtual int sides() = 0; };",
        )
        .check()
        .assert_passed();
    desk.write("submission/shape.h", "struct Shape { int sides(); };")
        .check()
        .assert_all("compile-error", "override");
}
