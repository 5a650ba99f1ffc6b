//! Calls in C, and a GoogleTest suite.

use std::fs;

use crate::code::{STUDENTS, race};
use crate::students::write_submission;
use crate::{CASES, Desk};

/// Calls and stdin differ by less than a shared machine drifts, so they take many turns.
const ROUNDS: usize = 10;

/// The same function with the same arguments, through `main` and through calls.
pub fn calls(desk: &Desk) {
    for student in 0..STUDENTS {
        let first = usize::from(student % 4 == 3) + 1;
        let solution = format!(
            "#include <stdio.h>
            long sum_to(int n) {{ long sum{student} = 0; for (int i = {first}; i <= n; i++) sum{student} += i; return sum{student}; }}
            int main(void) {{ int n; if (scanf(\"%d\", &n) == 1) printf(\"%ld\\n\", sum_to(n)); }}"
        );
        write_submission(&desk.path("class"), student, "sum.c", &solution);
    }
    let mut typed = "title = 'Typed'\n".to_owned();
    let mut called = "title = 'Called'\n".to_owned();
    for n in 1..=CASES {
        let sum = n * (n + 1) / 2;
        typed += &format!("[[case]]\nname = '{n}'\nstdin = '{n}'\nstdout = '{sum}'\n");
        called += &format!(
            "[[case]]\nname = '{n}'\ncalls = [{{ call = 'sum_to({n})', returns = {sum} }}]\n"
        );
    }
    fs::write(desk.path("typed.toml"), typed)
        .and_then(|()| fs::write(desk.path("called.toml"), called))
        .expect("room on the desk");
    let seconds = |name: &str, round: usize| {
        desk.grade(&format!("{name}.toml"), "class", &format!("{name}{round}"))
            .seconds
    };
    let (mut typed, mut called) = (0.0, 0.0);
    for round in 0..ROUNDS {
        typed += seconds("typed", round) / ROUNDS as f64;
        called += seconds("called", round) / ROUNDS as f64;
    }
    assert_eq!(desk.marks("typed0"), desk.marks("called0"));
    println!(
        "C, {STUDENTS} x {CASES}: calls {called:.1} s, stdin {typed:.1} s (ratio {:.2})",
        called / typed
    );
}

/// All students have the course's header.
pub fn googletest(desk: &Desk) {
    write_suite(desk, false);
    race(desk, "GoogleTest", "gtest-loop.sh");
}

/// Each student has a header of their own, so the tests have to be compiled for each.
pub fn googletest_with_own_headers(desk: &Desk) {
    write_suite(desk, true);
    race(desk, "GoogleTest, own headers", "gtest-loop.sh");
}

fn write_suite(desk: &Desk, has_own_headers: bool) {
    let header = |name: &str| format!("double mean(int first{name}, int second);\n");
    let test =
        |n| format!("TEST(Mean, Of{n}) {{ EXPECT_DOUBLE_EQ(mean({n}, 2), {n} / 2.0 + 1); }}\n");
    let tests = format!(
        "#include <gtest/gtest.h>\n#include \"stats.h\"\n{}",
        String::from_iter((0..CASES).map(test))
    );
    let exercise = "title = 'GoogleTest'\nsuite = [{ source = ['stats_test.cpp', 'stats.h'] }]";
    fs::write(desk.path("cases/stats_test.cpp"), tests)
        .and_then(|()| fs::write(desk.path("cases/stats.h"), header("")))
        .and_then(|()| fs::write(desk.path("cases/exercise.toml"), exercise))
        .expect("room on the desk");
    for student in 0..STUDENTS {
        let divisor = if student % 4 == 3 { "2" } else { "2.0" };
        let solution = format!(
            "#include \"stats.h\"\ndouble mean(int a{student}, int b) {{ return (a{student} + b) / {divisor}; }}\n"
        );
        write_submission(&desk.path("class"), student, "stats.cpp", &solution);
        if has_own_headers {
            write_submission(
                &desk.path("class"),
                student,
                "stats.h",
                &header(&student.to_string()),
            );
        }
    }
}
