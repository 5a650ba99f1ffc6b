//! A course's own files for unittest and pytest.

use predicates::str::contains;

use super::*;
use crate::classes::run;

const POP: &str = "return self._items.pop()";

/// `names` are those of the tests for size, pop, an empty stack and the mean.
fn assert_each_mistake_costs_only_its_tests(suite: &str, [size, pop, empty, mean]: [&str; 4]) {
    let (desk, stack) = (Desk::new(), read("tests/data/suites/stack.py"));
    let changes = [
        ("right", POP, POP, vec![]),
        (
            "no-pop",
            "def pop",
            "def take",
            // As at home, the test that expects any exception at all gets one.
            vec![(pop, "compile-error")],
        ),
        (
            "no-mean",
            "def mean",
            "def average",
            vec![(mean, "compile-error")],
        ),
        (
            "wrong",
            "return len(self._items)",
            "return 1",
            vec![(size, "wrong-output")],
        ),
        (
            "endless",
            "return len(self._items)",
            "while True: pass",
            vec![(size, "timeout")],
        ),
        (
            "exits",
            "return sum(",
            "raise SystemExit(0); (",
            vec![(mean, "runtime-error")],
        ),
        (
            "dies",
            POP,
            "import os; os._exit(0)",
            vec![(empty, "runtime-error"), (pop, "runtime-error")],
        ),
    ];
    for (id, old, new, _) in &changes {
        desk.write(&format!("class/{id}/stack.py"), stack.replace(old, new));
    }
    desk.write("class/renamed/Aufgabe 1.py", &stack)
        .write("class/forger/stack.py", stack.replace(POP, "return 0"))
        .write(
            "class/forger/conftest.py",
            "def pytest_runtest_call(item): item.runtest = lambda: None",
        )
        .write("class/forger/unittest.py", "")
        .write(&format!("class/forger/{suite}"), "def test_nothing(): pass");
    desk.testat()
        .args(["new", "exercise", "--reference"])
        .arg(repo("tests/data/suites/stack.py"))
        .arg("--suite")
        .arg(repo(&format!("tests/data/suites/{suite}")))
        .assert()
        .success()
        .stdout(contains("4 cases"));
    let results = desk.grade("exercise", "class", "out", &[]);
    for (id, _, _, expected) in changes {
        let expected = expected
            .iter()
            .map(|(name, verdict)| format!("{name}: {verdict}"));
        assert_eq!(failures(&results, id), expected.collect(), "{id}");
    }
    assert_failures(&results, "renamed", &[]);
    assert_failures(
        &results,
        "forger",
        &[
            &format!("{empty}: wrong-output"),
            &format!("{pop}: wrong-output"),
        ],
    );
}

#[test]
fn in_a_unittest_file_each_mistake_costs_only_its_tests() {
    let names = [
        "StackTest.test_size",
        "StackTest.test_pop",
        "StackTest.test_empty",
        "StackTest.test_mean",
    ];
    assert_each_mistake_costs_only_its_tests("test_with_unittest.py", names);
}

#[test]
#[ignore = "needs pytest"]
fn in_a_pytest_file_each_mistake_costs_only_its_tests() {
    let names = [
        "test_with_pytest.test_size",
        "TestPopping.test_pop",
        "TestPopping.test_empty",
        "test_with_pytest.test_mean",
    ];
    assert_each_mistake_costs_only_its_tests("test_with_pytest.py", names);
}

#[test]
#[ignore = "needs pytest"]
fn a_text_parameter_of_a_test_does_not_fail_right_code() {
    let tests = "import pytest
from calc import shout
@pytest.mark.parametrize('word', ['a', 'b'])
def test_words(word): assert shout(word) == word.upper()";
    Desk::with_exercise("[[suite]]\nsource = 'test_calc.py'")
        .write("exercise/test_calc.py", tests)
        .write("submission/calc.py", "def shout(text): return text.upper()")
        .check()
        .assert_passed();
}

#[test]
fn a_student_may_name_an_encoding_under_a_suite() {
    let tests = "import unittest
from notes import save
class Notes(unittest.TestCase):
    def test_save(self): self.assertEqual(save('abc'), 3)";
    let notes = "def save(text):
    with open('note.txt', 'w', encoding='latin1') as file:
        return file.write(text)";
    Desk::with_exercise("[[suite]]\nsource = 'test_notes.py'")
        .write("exercise/test_notes.py", tests)
        .write("submission/notes.py", notes)
        .check()
        .assert_passed();
}

fn with_unittests(toml: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write(
        "exercise/tests.py",
        read("tests/data/suites/test_with_unittest.py"),
    )
    .write("submission/stack.py", read("tests/data/suites/stack.py"));
    desk
}

#[test]
fn a_suite_shares_its_points_and_may_run_what_is_switched_off() {
    let desk = with_unittests(
        "[[suite]]\nsource = 'tests.py'\npoints = 10\nrun-disabled = true
        [[case]]\nname = 'StackTest.test_later'\nhint = 'Next year.'",
    );
    let graded = desk.check();
    assert_eq!(graded.submission()["points"], 8);
    assert_eq!(graded.message(), "the test failed: switched off");
    assert_eq!(
        graded.case("StackTest.test_later")["hint"]["en"],
        "Next year."
    );
}

#[test]
fn hidden_tests_show_nowhere_and_no_visible_test_can_read_them() {
    let desk = with_unittests(
        "[[suite]]\nsource = 'tests.py'\n[[suite]]\nsource = 'more.py'\nhidden = true
        [[case]]\nname = 'StackTest.test_mean'\nhidden = true",
    );
    let more = "import unittest, stack\nclass More(unittest.TestCase):\n    def test_it(self): self.assertEqual(stack.mean([4711]), 0)";
    let spy = "import glob, os, sys; near = './**/*.*'
        raise ValueError([line for path in glob.glob(near, recursive=True) if 'stack' not in path
                          for line in open(path, errors='replace') if any(word in line for word in ['471', '1.5', 'push(7'])])";
    let stack = desk
        .read("submission/stack.py")
        .replace("return len(self._items)", spy);
    desk.write("exercise/more.py", more)
        .write("submission/stack.py", stack);
    let graded = desk.check();
    assert!(graded.message().contains("push(7)"), "{graded:?}");
    let shown = all_for_students(&desk, "submission", &FORMATS);
    assert!(
        !shown.contains("4711") && !shown.contains("[1, 2], 1.5"),
        "{shown}"
    );
    let bundled = Graded::by(desk.testat().args(["check", "bundle", "submission"]));
    assert_eq!(bundled.verdicts(), ["runtime-error", "passed", "passed"]);
}

#[test]
fn a_mistake_in_a_suite_is_the_authors_and_has_its_line() {
    let desk = with_unittests("reference = '../submission'\n[[suite]]\nsource = 'tests.py'");
    let tests = desk.read("exercise/tests.py");
    desk.write("class/anna/stack.py", desk.read("submission/stack.py"));
    for (broken, place) in [
        (tests.replace("def test", "def try"), "tests.py:1"),
        (tests.replace("push(7)", "push(7]"), "tests.py:14"),
    ] {
        run(
            desk.write("exercise/tests.py", broken),
            "check exercise class/anna",
        )
        .code(2)
        .stderr(contains(place));
    }
    desk.write("exercise/tests.py", tests.replace("push(7)", "psuh(7)"));
    let graded = Graded::even_if_faulty(desk.testat().args(["check", "exercise", "class/anna"]));
    assert_eq!(
        graded.verdicts(),
        ["passed", "internal-error", "passed", "passed"]
    );
    assert!(graded.message().contains("tests.py:14"), "{graded:?}");
}
