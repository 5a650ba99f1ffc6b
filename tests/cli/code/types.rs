//! The types of what calls return and throw, and of what classes declare.

use predicates::str::contains;

use super::*;
use crate::classes::run;

/// With a case for each of the `steps`.
fn exercise(top: &str, steps: &[&str]) -> Desk {
    let cases = steps.iter().enumerate();
    let cases = cases
        .map(|(number, step)| format!("[[case]]\nname = '{number}'\ncalls = [{{ {step} }}]\n"));
    Desk::with_exercise(&format!("{top}\n{}", String::from_iter(cases)))
}

fn verdicts(desk: &Desk, file: &str, solution: &str) -> String {
    desk.write(&format!("submission/{file}"), solution)
        .check()
        .verdicts()
        .join(" ")
}

const RIGHT: &str = "def unique(xs): return list(dict.fromkeys(xs))
def pair(n): return (n, [(n, n)])
def by_length(word): return {len(word): word}
def half(n): return n // 2
def mean(xs): return sum(xs) / len(xs)
def evens(n): yield from range(0, n, 2)";
const WRONG: &str = "import math
def unique(xs): return set(xs)
def pair(n): return (n, [[n, n]])
def by_length(word): return {str(len(word)): word}
def half(n): return n / 2
def mean(xs): return math.fsum(xs) / len(xs)
def evens(n): yield 'wrong'";
const ALL_BUT_THE_MEAN_FAIL: &str =
    "wrong-output wrong-output wrong-output wrong-output passed wrong-output";

#[test]
fn without_a_type_the_reference_decides_and_without_that_a_person() {
    let steps = [
        "call = 'unique([9, 2, 9])', returns = [9, 2]",
        "call = 'pair(1)', returns = [1, [[1, 1]]]",
        "call = 'by_length(\"a\")', returns = { 1 = 'a' }",
        "call = 'half(8)', returns = 4",
        "call = 'mean([0.1, 0.2, 0.3])', returns = 0.2",
        "call = 'evens(3)', returns = [0, 2]",
    ];
    let desk = exercise("reference = 'right.py'", &steps);
    desk.write("exercise/right.py", RIGHT);
    assert_eq!(verdicts(&desk, "m.py", RIGHT), ["passed"; 6].join(" "));
    assert_eq!(verdicts(&desk, "m.py", WRONG), ALL_BUT_THE_MEAN_FAIL);
    assert!(
        desk.check()
            .message()
            .ends_with("of the type list, but returned one of the type set")
    );
    let alone = exercise("", &steps[..3]);
    assert_eq!(
        verdicts(&alone, "m.py", WRONG),
        "needs-review passed passed"
    );
    assert_eq!(
        verdicts(&alone, "m.py", RIGHT),
        "passed passed needs-review"
    );
}

#[test]
fn record_writes_the_types_and_nothing_that_another_solution_could_not_repeat() {
    let calls = [
        "unique([9, 2, 9])",
        "pair(1)",
        "by_length(\"a\")",
        "half(8)",
        "mean([0.1, 0.2, 0.3])",
        "evens(3)",
        "object() or half",
    ];
    let steps = calls.map(|call| format!("call = '{call}'"));
    let desk = exercise(
        "reference = 'right.py'",
        &steps.each_ref().map(String::as_str),
    );
    run(desk.write("exercise/right.py", RIGHT), "record exercise")
        .success()
        .stderr(contains("only the type of object()"));
    let toml = desk.read("exercise/exercise.toml");
    for written in [
        "returns = 0.2,",
        "\"dict[int, str]\"",
        "\"tuple[int | list[tuple]]\"",
        "[0, 2], type = \"Iterator\"",
    ] {
        assert!(toml.contains(written), "no {written} in {toml}");
    }
    fs::remove_file(desk.path("exercise/right.py")).unwrap();
    assert_eq!(verdicts(&desk, "m.py", RIGHT), ["passed"; 7].join(" "));
    assert_eq!(
        verdicts(&desk, "m.py", WRONG),
        format!("{ALL_BUT_THE_MEAN_FAIL} passed")
    );

    let printing = exercise("reference = 'right.py'", &["call = 'show()'"]);
    run(
        printing.write("exercise/right.py", "def show(): print(object())"),
        "record exercise",
    )
    .failure()
    .stderr(contains("address"));
}

#[test]
fn javas_types_count_by_their_family() {
    let steps = [
        "call = 'M.list()', returns = [1], type = 'List<Integer>'",
        "call = 'M.list()', returns = [1], type = 'int[]'",
        "call = 'M.set()', returns = [2, 1], type = 'Set'",
        "call = 'M.set()', returns = [1, 2], type = 'List'",
        "call = 'M.third()', returns = 0.3, type = 'float'",
        "call = 'M.fail()', throws = { type = 'RuntimeException', message = 'too' }",
        "call = 'M.fail()', throws = { type = 'RuntimeException', message = 'State' }",
    ];
    let solution = r#"import java.util.*; class M {
        static List<Integer> list() { return new LinkedList<>(List.of(1)); }
        static Set<Integer> set() { return new TreeSet<>(List.of(1, 2)); }
        static float third() { return 0.1f * 3; }
        static void fail() { throw new IllegalStateException("too late"); }
    }"#;
    let expected = "passed wrong-output passed wrong-output passed passed wrong-output";
    assert_eq!(
        verdicts(&exercise("", &steps), "M.java", solution),
        expected
    );
}

#[test]
fn a_students_global_breaks_no_step_and_a_built_in_stands_in_for_no_function() {
    let steps = [
        "call = 'list(evens(4))', returns = [0, 2]",
        "call = 'len(evens(4))', returns = 2",
        "call = 'sum([1])', returns = 7",
        "call = 'max(1, 2)', returns = 2",
    ];
    let solution =
        "def evens(n): return range(0, n, 2)\ndef len(): pass\ndef sum(xs): return 7\nlist = [1]";
    assert_eq!(
        verdicts(&exercise("", &steps), "m.py", solution),
        "passed passed passed compile-error"
    );
}

#[test]
fn a_call_with_the_wrong_number_of_arguments_does_not_meet_throws() {
    let desk = exercise("", &["call = 'area(\"x\")', throws = 'TypeError'"]);
    let wrapped = "def inner(): pass\ndef area(*arguments): inner(*arguments)";
    assert_eq!(verdicts(&desk, "m.py", "def area(): pass"), "compile-error");
    assert_eq!(verdicts(&desk, "m.py", wrapped), "wrong-output");
    assert_eq!(
        verdicts(&desk, "m.py", "def area(r): return r * r"),
        "passed"
    );
}

#[test]
fn a_message_behind_the_class_is_pointed_to_its_own_key() {
    let desk = exercise("", &["call = 'root(-1)', throws = 'ValueError: negative'"]);
    run(
        desk.write("submission/m.py", ""),
        "check exercise submission",
    )
    .code(2)
    .stderr(contains("message = \"negative\""));
}

#[test]
fn signatures_know_inner_classes_type_arguments_and_throws_and_name_all_that_is_missing() {
    let solution = "import java.io.*; import java.util.*;
    abstract class Base<T> implements Comparable<T> { public T first() { return null; } }
    public class Shelf extends Base<String> {
        private class Link { public Link(String text, Link next) { } public Link(List<String> all) { } }
        public int compareTo(String other) { return 0; }
        public void load(String path) { }
        public void save(String path) throws Exception { }
        public void open(String path) throws FileNotFoundException { }
    }";
    let demands = [
        (
            "Link",
            "'public Link(String text, Link next)', 'Link(List<String>)'",
        ),
        (
            "Shelf",
            "'implements Comparable<String>', 'String first()', 'void open(String) throws IOException'",
        ),
        (
            "Shelf",
            "'implements Comparable<Shelf>', 'void load(String) throws IOException', 'void save(String) throws IOException'",
        ),
    ];
    let cases = demands.iter().enumerate();
    let cases = cases.map(|(number, (class, has))| {
        format!("[[case]]\nname = '{number}'\nclass = '{class}'\nhas = [{has}]\n")
    });
    let graded = crate::support::check_one(&String::from_iter(cases), "Shelf.java", solution);
    assert_eq!(graded.verdicts(), ["passed", "passed", "rule-violation"]);
    let others =
        "it also lacks void load(String) throws IOException, void save(String) throws IOException";
    assert!(graded.message().ends_with(others), "{graded:?}");
}

#[test]
fn a_fraction_may_differ_by_a_rounding_error_and_no_more() {
    let steps = [
        "call = 'same(1.1 + 2.2)', returns = 3.3",
        "call = 'same(0.1 + 0.2 - 0.3)', returns = 0.0",
        "call = 'same(3.3000001)', returns = 3.3",
        "call = 'same(0.0)', returns = 1.2e-16",
    ];
    let found = verdicts(&exercise("", &steps), "m.py", "def same(x): return x");
    assert_eq!(found, "passed passed wrong-output needs-review");
}

#[test]
fn a_void_method_that_prints_is_told_to_return() {
    let desk = exercise("", &["call = 'M.twice(2)', returns = 4"]);
    desk.write(
        "submission/M.java",
        "class M { static void twice(int n) { System.out.println(2 * n); } }",
    );
    run(&desk, "check exercise submission")
        .code(1)
        .stdout(contains("prints its result"));
}
