//! Calls of functions and methods.

use super::super::{all_for_students, assert_failures, read};
use super::*;
use crate::classes::run;

const IN_C: &str = r#"
[language.c]
[[case]]
name = "values"
calls = [
    { call = "twice(3)", returns = 6 },
    { call = "half(5)", returns = 2.5 },
    { call = 'first("abc")', returns = "a" },
    { call = "name(1)", returns = "one" },
    { call = "name(2)", shows = "NULL" },
    { call = "is_even(4)", returns = true },
    { call = "greet()", prints = "Hello\n" },
]
[[case]]
name = "arrays"
calls = [
    { do = "int a[] = {1, 2, 3}; negate(a, 3)" },
    { call = "ARRAY(a, 3)", returns = [-1, -2, -3] },
    { call = "FIELDS(point(1, 2), x, y)", returns = { x = 1, y = 2 } },
]
[[case]]
name = "wrong"
calls = [{ call = "twice(3)", returns = 7 }]
[[case]]
name = "missing"
calls = [{ call = "thrice(3)", returns = 9 }]
[[case]]
name = "mistyped"
calls = [{ call = 'twice("3")', returns = 6 }]
[[case]]
name = "crash"
calls = [{ call = "first(0)", returns = "a" }]
[[case]]
name = "endless"
limits = { time = "200ms" }
calls = [{ do = "spin()" }]
"#;

const FUNCTIONS: &str = r#"
=== submission/calc.c
#include <stdio.h>
typedef struct { int x, y; } Point;
int twice(int n) { return 2 * n; }
double half(int n) { return n / 2.0; }
char first(const volatile char *text) { return text[0]; }
const char *name(int n) { return n == 1 ? "one" : NULL; }
int is_even(int n) { return n % 2 == 0; }
void greet(void) { puts("Hello"); }
void negate(int *a, int n) { while (n--) a[n] = -a[n]; }
Point point(int x, int y) { return (Point){x, y}; }
void spin(void) { for (volatile int i = 0;; i = 0) {} }
int main(void) { puts("my own test"); return 1; }"#;

const OUTCOMES_IN_C: &str = "values: passed
    arrays: passed
    wrong: wrong-output | 6
    missing: compile-error | 'thrice' is not defined
    mistyped: compile-error
    crash: runtime-error
    endless: timeout";

const IN_CPP: &str = r#"
[language.cpp]
[[case]]
name = "values"
calls = [
    { do = 'Bag<std::string> bag; bag.add("a"); bag.add("b"); bag.add("a")' },
    { call = "bag.items()", returns = ["a", "b", "a"] },
    { call = "bag.counts()", returns = { a = 2, b = 1 } },
    { call = "bag.empty()", returns = false, type = "bool" },
    { call = "bag", shows = "3 items" },
    { call = "bag.at(3)", throws = "std::logic_error" },
]
[[case]]
name = "nothing-thrown"
calls = [{ call = "Bag<int>().empty()", throws = "out_of_range" }]
[[case]]
name = "broken-template"
calls = [{ do = "Bag<int>().broken()" }]
"#;

const BAG: &str = r#"
=== submission/bag.hpp
#include <map>
#include <ostream>
#include <vector>
template <typename T> class Bag {
    std::vector<T> all;
public:
    void add(T item) { all.push_back(item); }
    const std::vector<T> &items() const { return all; }
    std::map<T, int> counts() const { std::map<T, int> m; for (auto &x : all) m[x]++; return m; }
    bool empty() const { return all.empty(); }
    T at(int i) const { return all.at(i); }
    void broken() { all.front().nothing(); }
    friend std::ostream &operator<<(std::ostream &out, const Bag &bag) { return out << bag.all.size() << " items"; }
};"#;

const OUTCOMES_IN_CPP: &str = "values: passed
    nothing-thrown: wrong-output
    broken-template: compile-error";

#[test]
fn in_c_one_mistake_costs_only_the_cases_that_meet_it() {
    assert_outcomes(&checked(&desk_with(IN_C, FUNCTIONS)), OUTCOMES_IN_C);
}

#[test]
fn in_cpp_containers_and_exceptions_come_back_from_a_header_alone() {
    assert_outcomes(&checked(&desk_with(IN_CPP, BAG)), OUTCOMES_IN_CPP);
}

#[test]
#[ignore = "needs clang, and the gcc that TESTAT_NEW_GCC names"]
fn other_compilers_give_the_same_outcomes() {
    for (toml, files, expected) in [
        (IN_C, FUNCTIONS, OUTCOMES_IN_C),
        (IN_CPP, BAG, OUTCOMES_IN_CPP),
    ] {
        let desk = desk_with(toml, files);
        for tools in [clang(&desk), tool_folder("TESTAT_NEW_GCC")] {
            assert_outcomes(&checked_with(&desk, tools), expected);
        }
    }
}

#[test]
fn a_header_that_does_not_compile_is_the_students_mistake() {
    let desk = desk_with(IN_CPP, &BAG.replace("return all; }", "return all }"));
    checked(&desk).assert_all("compile-error", "bag.hpp:8");
}

#[test]
fn under_the_courses_main_a_missing_or_mistyped_function_costs_only_its_case() {
    let toml = "[language.c]\nprovide = ['driver.c', 'calc.h']
        [[case]]\nname = 'twice'\nargs = ['t']\nstdout = '42'
        [[case]]\nname = 'half'\nargs = ['h']\nstdout = '4'";
    let course = r#"
=== exercise/calc.h
int twice(int), half(int);
=== exercise/driver.c
#include <stdio.h>
#include "calc.h"
int main(int c, char **v) { printf("%d\n", v[1][0] == 't' ? twice(21) : half(8)); }
=== submission/f.c
#include "calc.h"
int twice(int n) { return 2 * n; }
"#;
    for more in [
        "",
        "double half(double n) { return n / 2; }",
        "int main(void) { return 3; }",
        "extern\nint main(void) { return 3; }",
    ] {
        let graded = checked(&desk_with(toml, &format!("{course}{more}")));
        assert_outcomes(
            &graded,
            "twice: passed\nhalf: compile-error | needs the function half",
        );
    }
}

#[test]
fn each_function_of_the_bundled_stack_costs_exactly_the_cases_that_use_it() {
    let reference = read("reference/linked-stack/c/stack.c");
    let exercise: toml::Table = read("testcases/linked-stack/exercise.toml")
        .parse()
        .unwrap();
    let functions = regex::Regex::new(r"(?ms)^\w+ \*?(stack_\w+)\(.*?^\}\n").unwrap();
    let functions = Vec::from_iter(functions.captures_iter(&reference));
    assert_eq!(functions.len(), 6);
    let desk = Desk::new();
    for function in &functions {
        desk.write(
            &format!("class/{}/stack.c", &function[1]),
            reference.replace(&function[0], ""),
        );
    }
    let results = desk.grade("linked-stack", "class", "out", &[]);
    for function in &functions {
        let name = &function[1];
        // One function of the reference calls another.
        let users = [
            name,
            if name == "stack_size" {
                "stack_to_array"
            } else {
                name
            },
        ];
        let cases = exercise["case"].as_array().unwrap().iter();
        let using = cases.filter(|case| {
            users
                .iter()
                .any(|user| case["calls"].to_string().contains(user))
        });
        let mut expected = Vec::from_iter(
            using.map(|case| format!("{}: compile-error", case["name"].as_str().unwrap())),
        );
        expected.sort();
        assert_failures(
            &results,
            name,
            &Vec::from_iter(expected.iter().map(String::as_str)),
        );
    }
}

#[test]
fn calls_are_recorded_replayed_seeded_and_kept_secret() {
    let toml = "reference = 'solution'\n[language.c]
        [[case]]\nname = 'shown'\ncalls = [{ call = 'twice(3)' }, { call = 'roll()' }]
        [[case]]\nname = 'secret'\nhidden = true\ncalls = [{ call = 'twice(4711)' }]";
    let files = "
=== exercise/solution/calc.c
#include <stdlib.h>
#include <time.h>
int twice(int n) { return 2 * n; }
int roll(void) { srand(time(0)); return rand(); }
=== submission/calc.c
#include <stdio.h>
int twice(int n) { printf(\"got %d\\n\", n); return n; }";
    let desk = desk_with(toml, files);
    run(&desk, "record exercise").success();
    assert!(
        desk.read("exercise/exercise.toml")
            .contains("returns = 9422")
    );
    run(&desk, "verify exercise").success();
    run(&desk, "run exercise submission --case shown")
        .stdout(predicates::str::contains("twice(3)"));
    let shown = all_for_students(&desk, "submission", &["text", "json"]);
    assert!(
        shown.contains("twice(3)") && !shown.contains("4711"),
        "{shown}"
    );
}

const TWICE: &str = r#"
[[case]]
name = "first"
calls = [{ call = "twice(N)", returns = 200 }, { call = 'strchr("ab", 98)', returns = "b" }]
[[case]]
name = "second"
calls = [{ call = "twice(1) / 4.0", returns = 0.5, shows = "0.5" }]
[[case]]
name = "third"
has = ["int twice(int)"]
"#;
const ALL_PASS: &str = "first: passed\nsecond: passed\nthird: passed";

#[test]
fn a_students_macros_reach_the_steps_and_not_testats_own_code() {
    let names =
        "N T size value length count line name text type unused arguments Rank show some get";
    let macros = String::from_iter(names.split(' ').map(|name| format!("#define {name} 100\n")));
    for language in ["c", "cpp"] {
        let desk = Desk::with_exercise(&format!("[language.{language}]\n{TWICE}"));
        let code =
            format!("{macros}#define add(a, b) a + b\nint twice(int n) {{ return add(n, n); }}");
        desk.write(&format!("submission/a.{language}"), code);
        assert_outcomes(&checked(&desk), ALL_PASS);
    }
}

#[test]
fn a_students_own_functions_with_the_librarys_names_do_not_disturb_the_reports() {
    let own = r#"[[case]]
        name = "own"
        calls = [{ call = 'strlen("abc")', returns = 3 }]"#;
    let desk = Desk::with_exercise(&format!("[language.c]\n{TWICE}{own}"));
    let code = "enum { N = 100 };\nint read, write;\nint atoi(const char *text) { return 0; }\n\
        unsigned long strlen(const char *text) { return 0; }\nint twice(int n) { return 2 * n; }";
    desk.write("submission/a.c", code);
    assert_outcomes(&checked(&desk), &format!("{ALL_PASS}\nown: wrong-output"));
}

#[test]
fn a_students_class_may_be_called_like_one_of_the_library() {
    let exercise = r#"
        [language.cpp]
        [[case]]
        name = "own"
        calls = [{ do = "stack s; std::vector<int> v{3}" }, { call = "s.top() + v[0]", returns = 4 }]
        [[case]]
        name = "has"
        class = "stack"
        has = ["int top()"]"#;
    let code = "\n=== submission/a.cpp\n#include <iostream>\nusing namespace std;\nstruct stack { int top() { return 1; } };";
    assert_outcomes(
        &checked(&desk_with(exercise, code)),
        "own: passed\nhas: passed",
    );

    // Here the steps themselves bring in the other one, and that is not the student's fault.
    let with_both = exercise.replace("std::vector<int> v{3}", "std::stack<int> t; int v[] = {3}");
    assert_outcomes(
        &checked(&desk_with(&with_both, code)),
        "own: internal-error\nhas: passed",
    );
}

const DRIVEN: &str = "
[language.c]
provide = ['calc.h', 'check.h', 'driver.c']
[[case]]
name = 'twice'
stdout = '4'
[[case]]
name = 'half'
args = ['half']
stdout = '1'";

#[test]
fn a_drivers_main_may_come_from_a_macro() {
    let files = r#"
=== exercise/calc.h
int twice(int), half(int);
=== exercise/check.h
#include <stdio.h>
#define TEST_MAIN() \
    int main(int count, char **words) { printf("%d", run(count)); }
=== exercise/driver.c
#include "calc.h"
#include "check.h"
int run(int count) { return count == 1 ? twice(2) : half(2); }
TEST_MAIN()
=== submission/calc.c
int twice(int n) { return 2 * n; }
int main(void) { return 1; }"#;
    assert_outcomes(
        &checked(&desk_with(DRIVEN, files)),
        "twice: passed\nhalf: compile-error | function half",
    );
}

#[test]
fn functions_in_a_header_serve_both_the_driver_and_the_calls() {
    let exercise = "language.c.provide = ['driver.c']
        case = [{ name = 'driven', stdout = '' }, { name = 'called', calls = [{ call = 'twice(2)', returns = 4 }] }]";
    let files = "
=== exercise/driver.c
#include \"calc.h\"
int main(void) { return twice(0); }
=== submission/calc.h
int twice(int n) { return 2 * n; }";
    assert_outcomes(
        &checked(&desk_with(exercise, files)),
        "driven: passed\ncalled: passed",
    );
}

/// An unset variable often holds such an address.
#[test]
fn a_call_finds_the_same_addresses_however_its_case_is_reached() {
    let first = "[[case]]\nname = 'first'\ncalls = [{ do = 'caller()' }]\n";
    let last = "[[case]]\nname = 'last'\ncalls = [{ call = 'caller()', returns = -1 }]\n";
    let files = "
=== submission/caller.c
long caller(void) { return (long)__builtin_return_address(0) % 4096; }";
    let message = |results: &serde_json::Value| {
        let cases = &results["submissions"][0]["cases"];
        crate::support::named(cases, "name", "last")["message"].clone()
    };
    let desk = desk_with(last, files);
    let alone = message(&desk.grade("exercise", "submission", "out", &[]));

    let both = format!("title = 'Both'\n{first}{last}");
    desk.write("exercise/exercise.toml", both);
    let whole = checked(&desk).case("last")["message"].clone();
    assert_ne!(whole, alone);
    let regraded = desk.grade("exercise", "submission", "out", &[]);
    assert_eq!(message(&regraded), whole);
    let only_last = ["check", "exercise", "submission", "--case", "last"];
    let chosen = Graded::by(desk.testat().args(only_last));
    assert_eq!(chosen.case("last")["message"], whole);
}
