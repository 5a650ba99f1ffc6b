//! Leaks and invalid accesses, found by testat's own check or by a course's.

use super::*;

const CHECKED: &str = "[[case]]\nname = 'output'\nstdout = '7'\n[[case]]\nname = 'memory'\nstdout = '7'\nmemory-check = true";
const VALGRIND: &str =
    "run = ['valgrind', '-q', '--leak-check=full', '--error-exitcode=99', '{program}']";

/// Each stands in line 5, after an allocation in line 4.
const FAULTS: [(&str, &str); 5] = [
    ("p = 0;", "main.c:4: memory leak"),
    (
        "free(p); seen = p[1];",
        "main.c:5: use after free: memory was used after it had been freed; it was allocated at main.c:4",
    ),
    (
        "p[4] = 1; free(p);",
        "main.c:5: out of bounds: memory outside an array was used; it was allocated at main.c:4",
    ),
    ("exit(0);", ""),
    ("free(p);", ""),
];

fn desk_for(toml: &str, fault: &str) -> Desk {
    let program = format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main(void) {{ volatile int seen;\nint *volatile p = calloc(4, sizeof *p); puts(\"7\");\n{fault}\n}}"
    );
    desk_with(toml, &format!("\n=== submission/main.c\n{program}"))
}

fn outcome(name: &str, words: &str) -> String {
    match words {
        "" => format!("{name}: passed"),
        words => format!("{name}: runtime-error | {words}"),
    }
}

#[test]
fn a_fault_costs_only_the_case_that_checks_for_it_and_names_its_lines() {
    for (fault, words) in FAULTS {
        let graded = checked(&desk_for(CHECKED, fault));
        assert_outcomes(
            &graded,
            &format!("output: passed\n{}", outcome("memory", words)),
        );
    }
}

#[test]
#[ignore = "needs clang, and the gcc that TESTAT_NEW_GCC names"]
fn other_compilers_find_the_same() {
    for (fault, words) in &FAULTS[..3] {
        let desk = desk_for(CHECKED, fault);
        for tools in [clang(&desk), tool_folder("TESTAT_NEW_GCC")] {
            assert_outcomes(
                &checked_with(&desk, tools),
                &format!("output: passed\n{}", outcome("memory", words)),
            );
        }
    }
}

#[test]
fn a_courses_own_sanitizer_finds_leaks_and_the_output_is_still_judged() {
    let cases = "[[case]]\nname = 'output'\nstdout = '7'\nexit-code = 'any'\n[[case]]\nname = 'memory'\nstdout = '7'";
    for env in ["", "env = { ASAN_OPTIONS = 'detect_leaks=1' }"] {
        let toml = format!("[language.c]\nflags = ['-fsanitize=address']\n{env}\n{cases}");
        let graded = checked(&desk_for(&toml, FAULTS[0].0));
        assert_outcomes(
            &graded,
            "output: passed\nmemory: runtime-error | main.c:4: memory leak",
        );
    }
}

#[test]
#[ignore = "needs valgrind"]
fn a_courses_valgrind_is_explained_in_the_same_words() {
    let toml =
        format!("[language.c]\nflags = ['-O0']\n{VALGRIND}\n[[case]]\nname = 'sum'\nstdout = '7'");
    for (fault, words) in FAULTS {
        assert_outcomes(&checked(&desk_for(&toml, fault)), &outcome("sum", words));
    }
}

#[test]
fn a_check_that_cannot_run_leaves_the_case_open() {
    let without_sanitizer = "[language.c]\ncompile = ['gcc', '{sources}', '-o', '{program}']";
    for (toml, fault) in [
        (without_sanitizer, "free(p);"),
        ("", "fflush(stdout); _Exit(0);"),
    ] {
        let graded = checked(&desk_for(&format!("{toml}\n{CHECKED}"), fault));
        assert_outcomes(
            &graded,
            "output: passed\nmemory: needs-review | could not be checked",
        );
    }
}

#[test]
fn among_plain_calls_a_leak_costs_only_the_call_that_leaks() {
    let case = |n| {
        format!(
            "[[case]]\nname = '{n}'\nmemory-check = true\ncalls = [{{ call = 'same({n})', returns = {n} }}]\n"
        )
    };
    let files = "
=== submission/same.c
#include <stdlib.h>
int same(int n) { int *volatile p = malloc(4); if (n != 2) free(p); return n; }";
    let graded = checked(&desk_with(&String::from_iter((1..=3).map(case)), files));
    assert_outcomes(
        &graded,
        "1: passed\n2: runtime-error | same.c:2: memory leak\n3: passed",
    );
}

const RETURNED_TEXTS: &str = r#"
[[case]]
name = "short"
memory-check = true
calls = [{ do = "char *text = stars(3)" }, { call = "text", returns = "***" }, { do = "free(text)" }]
[[case]]
name = "freed"
memory-check = true
calls = [{ call = "freed()", returns = "hi" }]
"#;

const BAD_TEXTS: &str = r#"
#include <stdlib.h>
#include <string.h>
char *stars(int n) { return (char *)memset(calloc(n, 1), '*', n); }
char *freed(void) { char *volatile text = strdup("                    hi"); free(text); return text + 20; }"#;

#[test]
fn a_text_that_a_call_returns_is_checked_as_it_is_read() {
    for file in ["texts.c", "texts.cpp"] {
        let files = format!("\n=== submission/{file}{BAD_TEXTS}");
        assert_outcomes(
            &checked(&desk_with(RETURNED_TEXTS, &files)),
            "short: runtime-error | out of bounds\nfreed: runtime-error | use after free",
        );
    }
}

#[test]
fn a_course_may_cancel_a_sanitizer_that_it_has_asked_for() {
    let toml = "[language.c]
        flags = ['-fsanitize=address,undefined', '-fno-sanitize=address']
        [[case]]
        name = 'call'
        calls = [{ call = 'same(1)', returns = 1 }]";
    let files = "\n=== submission/same.c\nint same(int n) { return n; }";
    checked(&desk_with(toml, files)).assert_passed();
}
