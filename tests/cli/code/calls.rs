//! Cases that call a student's methods.

use predicates::str::contains;

use super::*;
use crate::classes::run;
use crate::fast_path::assert_same_as_fresh;
use crate::support::{Graded, check_one};

const SUMS: &str = r#"package maths;
import java.util.*;
class Sums {
    static int count;
    static int next() { return ++count; }
    static String three() { return "3"; }
    static double third() { return 1 / 3.0; }
    static long big() { return 9007199254740993L; }
    static int[][] grid() { return new int[][] {{1, 2}, {3}}; }
    static ArrayList<String> list() { return new ArrayList<>(List.of("a", "ä")); }
    static Map<String, Integer> map() { return Map.of("a", 1, "b", 2); }
    static Object nothing() { return null; }
    static int parse(String text) { return Integer.parseInt(text); }
    static void greet() { System.out.println("Hi"); }
    static int talk() { System.out.println("{\"returned\":{\"value\":{\"number\":\"3\"}}}"); return 4; }
    static int leave() { System.exit(0); return 1; }
    static int spin() { while (count >= 0) count = 1; return 1; }
    static int dive() { return dive() + 1; }
    static int roll() { return new Random().nextInt(1000000); }
}"#;

const IN_PYTHON: &str = r#"
import random, sys
count = 0
def three(): return "3"
def pair(): return (1, [True, 2.5])
def table(): return {"a": 1}
def parse(text):
    return int(text)
def greet(): print("Hi")
def leave(): sys.exit(0)
def spin():
    while True: pass
def roll(): return random.randrange(1000000)
if __name__ == "__main__":
    input()
"#;

/// A case for each row, which has one step and the kind of its finding.
#[track_caller]
fn assert_kinds(file: &str, code: &str, rows: &[(&str, &str)]) -> Graded {
    let case = |(index, (step, _))| format!("[[case]]\nname = '{index}'\ncalls = [{{ {step} }}]\n");
    let cases: String = rows.iter().copied().enumerate().map(case).collect();
    let graded = check_one(&format!("limits.time = '0.5s'\n{cases}"), file, code);
    for (index, (step, kind)) in rows.iter().enumerate() {
        let case = graded.case(&index.to_string());
        assert_eq!(
            case["finding"]["kind"].as_str().unwrap_or(""),
            *kind,
            "{step}: {case:#}"
        );
    }
    graded
}

#[test]
fn java_values_are_typed_and_each_mistake_costs_one_case() {
    assert_kinds(
        "Sums.java",
        SUMS,
        &[
            ("call = 'Sums.leave()', returns = 1", "exited-in-call"),
            ("call = 'Sums.spin()', returns = 1", "cpu-time"),
            ("call = 'Sums.dive()', returns = 1", "crashed"),
            ("call = 'Sums.gone()', throws = 'Throwable'", "misfit"),
            ("call = 'Sums.parse(1)', returns = 1", "misfit"),
            ("call = 'Sums.greet()', returns = 1", "misfit"),
            ("call = 'Sums.next()', returns = 1", ""),
            ("call = 'Sums.next() + Sums.next()', returns = 3", ""),
            ("call = 'Sums.three()', returns = '3'", ""),
            ("call = 'Sums.three()', returns = 3", "wrong-return"),
            ("call = 'Sums.talk()', returns = 3", "wrong-return"),
            ("call = 'Sums.third()', returns = 0.333", "wrong-return"),
            (
                "call = 'Sums.third()', returns = 0.333 }]\ntolerance = 0.01\n#",
                "",
            ),
            (
                "call = 'Sums.big()', returns = 9007199254740992",
                "wrong-return",
            ),
            (
                "call = 'Sums.grid()', returns = [[1, 2], [3]], shows = '[[1, 2], [3]]'",
                "",
            ),
            ("call = 'Sums.list()', returns = ['a', 'ä']", ""),
            ("do = 'List<String> list = Sums.list()'", ""),
            ("call = 'Sums.map()', returns = { b = 2, a = 1 }", ""),
            ("call = 'Sums.nothing()', shows = 'null'", ""),
            ("call = 'Sums.nothing()', shows = ''", "wrong-text"),
            (
                r#"call = 'Sums.parse("x")', throws = 'IllegalArgumentException'"#,
                "",
            ),
            (
                r#"call = 'Sums.parse("x")', throws = 'ArithmeticException'"#,
                "not-thrown",
            ),
            (
                r#"call = 'Sums.parse("1")', throws = 'Exception'"#,
                "not-thrown",
            ),
            (r#"call = 'Sums.greet()', prints = "Hi\n""#, ""),
            (r#"call = 'Sums.greet()', prints = "Ho\n""#, "line-differs"),
        ],
    );
}

#[test]
fn python_values_are_typed_and_each_mistake_costs_one_case() {
    assert_kinds(
        "sums.py",
        IN_PYTHON,
        &[
            ("call = 'leave()', returns = 1", "exited-in-call"),
            ("call = 'spin()', returns = 1", "cpu-time"),
            ("call = 'gone()', throws = 'Exception'", "misfit"),
            ("call = 'three(1)', throws = 'Exception'", "misfit"),
            ("call = 'three()', returns = '3', shows = \"'3'\"", ""),
            ("call = 'sums.three()', returns = 3", "wrong-return"),
            ("call = 'pair()', returns = [1, [true, 2.5]]", ""),
            (
                "call = 'pair()', returns = [true, [1, 2.5]]",
                "wrong-return",
            ),
            ("call = 'table()', returns = { a = 1 }", ""),
            (r#"call = 'parse("x")', throws = 'Exception'"#, ""),
            (r#"call = 'greet()', prints = "Hi\n", shows = 'None'"#, ""),
        ],
    );
}

#[test]
fn the_student_sees_the_steps_so_far_and_their_own_line() {
    let desk = Desk::with_exercise(
        r#"[[case]]
        name = 'a'
        calls = [{ call = 'three()', returns = '3' }, { call = 'parse("x")', returns = 1 }, { call = 'later()', returns = 1 }]"#,
    );
    desk.write("submission/sums.py", IN_PYTHON);
    let shown = run(&desk, "check exercise submission").code(1);
    let shown = String::from_utf8_lossy(&shown.get_output().stdout).into_owned();
    for part in [
        "> │ three()\n      │ \"3\"\n    > │ parse(\"x\")",
        "sums.py:8",
        "ValueError",
    ] {
        assert!(shown.contains(part), "no {part} in {shown}");
    }
    assert!(!shown.contains("later"));
    run(&desk, "run exercise submission --case a").stdout(contains("three()\n\"3\"\n"));
}

#[test]
fn talking_at_the_top_level_is_named_only_where_it_is_in_the_way() {
    let toml = "case = [{ name = 'a', calls = [{ call = 'one()', returns = 1 }] }]";
    let graded = check_one(toml, "main.py", "def one(): return 1\nprint(input('n? '))");
    assert_eq!(
        graded.case("a")["evidence"]["diagnosis"]["kind"],
        "top-level-talk"
    );
    check_one(toml, "main.py", "def one(): return 1\nprint(one())").assert_passed();
    Desk::with_exercise(toml)
        .write("submission/tools.py", "def one(): return 1")
        .write("submission/main.py", "from tools import one\ninput()")
        .check()
        .assert_passed();
}

#[test]
fn record_fills_in_seeded_calls_which_a_new_process_repeats() {
    for (file, code, owner) in [("Sums.java", SUMS, "Sums."), ("sums.py", IN_PYTHON, "")] {
        let desk = Desk::with_exercise(&format!(
            r#"reference = '{file}'
            [[case]]
            name = 'a'
            calls = [{{ call = '{owner}roll()' }}, {{ call = '{owner}greet()' }}, {{ call = '{owner}parse("x")' }}]"#
        ));
        desk.write(&format!("exercise/{file}"), code)
            .write(&format!("submission/{file}"), code);
        run(&desk, "check exercise submission")
            .code(2)
            .stderr(contains("testat record"));
        run(&desk, "record exercise").success();
        let recorded = desk.read("exercise/exercise.toml");
        for part in ["roll()', returns = ", r#"prints = "Hi\n""#, "throws = "] {
            assert!(recorded.contains(part), "{recorded}");
        }
        desk.check().assert_passed();
        run(&desk, "check exercise submission --fresh").success();
    }
}

#[test]
fn a_call_that_does_not_fit_the_reference_is_the_authors_mistake() {
    let desk = Desk::with_exercise(
        "reference = 'Sums.java'\n[[case]]\nname = 'a'\ncalls = [\n{ call = 'Sums.nxet()', returns = 1 },\n]",
    );
    desk.write("exercise/Sums.java", SUMS)
        .write("submission/Sums.java", SUMS);
    let graded = Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]));
    graded.assert_all("internal-error", "exercise.toml:6");
    run(&desk, "verify exercise")
        .code(3)
        .stderr(contains("exercise.toml:6"));
    let broken = desk
        .read("exercise/exercise.toml")
        .replace("nxet()", "next(");
    run(
        desk.write("exercise/exercise.toml", broken),
        "check exercise submission",
    )
    .code(2)
    .stderr(contains("exercise.toml:6"));
}

#[test]
fn a_hidden_call_shows_nowhere() {
    let desk = Desk::with_exercise(
        r#"[[case]]
        name = 'hidden'
        hidden = true
        calls = [{ call = 'parse("4711")', returns = 4712 }]
        [[case]]
        name = 'visible'
        calls = [{ call = 'three()', returns = '3' }]"#,
    );
    let shown = all_for_students(
        desk.write("submission/sums.py", IN_PYTHON),
        "submission",
        &FORMATS,
    );
    assert!(
        shown.contains("three()") && !shown.contains("4711") && !shown.contains("4712"),
        "{shown}"
    );
}

#[test]
fn renaming_a_method_of_the_bundled_reference_fails_exactly_the_cases_that_use_it() {
    let desk = Desk::new();
    class_with_renamed_methods(&desk);
    let results = desk.grade("asciishop-image", "class", "out", &[]);
    let exercise: toml::Table = read("testcases/asciishop-image/exercise.toml")
        .parse()
        .unwrap();
    for method in METHODS {
        let mut expected = BTreeSet::new();
        for case in exercise["case"].as_array().unwrap() {
            for (key, before, verdict) in [
                ("calls", '.', "compile-error"),
                ("has", ' ', "rule-violation"),
            ] {
                if case
                    .get(key)
                    .is_some_and(|code| code.to_string().contains(&format!("{before}{method}(")))
                {
                    expected.insert(format!("{}: {verdict}", case["name"].as_str().unwrap()));
                }
            }
        }
        assert!(expected.len() >= 2);
        assert_eq!(failures(&results, method), expected, "{method}");
    }
}

#[test]
#[ignore = "exhaustive"]
fn kept_processes_change_no_result_of_a_call() {
    // Each is the reference but for one mistake, so these two have calls that pass, fail and don't compile.
    let desk = Desk::new();
    for solution in ["wrong-misnamed-flip", "wrong-shallow-copy"] {
        for file in ["AsciiImage.java", "AsciiShop.java"] {
            let source = repo(&format!("reference/asciishop-image/{solution}/{file}"));
            desk.write(
                &format!("class/{solution}/{file}"),
                std::fs::read(source).unwrap(),
            );
        }
    }
    assert_same_as_fresh(&desk, "asciishop-image", None);
}
