//! What a suite's tests are worth, what earns nothing, and what the student is told.

use super::*;
use crate::classes::run;

const SUITE: &str = "[[suite]]\nsource = 'test_calc.py'";
const CHECKS_THREE: &str = "import unittest
from calc import double
class T(unittest.TestCase):
    def test_it(self): self.assertEqual(double(3), 6)";

fn graded(toml: &str, tests: &str, solution: &str) -> Graded {
    Desk::with_exercise(toml)
        .write("exercise/test_calc.py", tests)
        .write("submission/calc.py", solution)
        .check()
}

fn points(graded: &Graded) -> Vec<String> {
    let cases = graded.submission()["cases"].as_array().unwrap().iter();
    cases
        .map(|case| format!("{}/{}", case["points"], case["max_points"]))
        .collect()
}

fn diagnoses(graded: &Graded) -> Vec<&str> {
    let cases = graded.submission()["cases"].as_array().unwrap().iter();
    cases
        .map(|case| {
            case["evidence"]["diagnosis"]["kind"]
                .as_str()
                .unwrap_or("none")
        })
        .collect()
}

#[test]
#[ignore = "needs gradescope-utils, in the Python that TESTAT_TOOLS_PYTHON names"]
fn gradescopes_decorators_count_unless_the_exercise_says_otherwise() {
    let tests = "import unittest
from gradescope_utils.autograder_utils.decorators import *
from calc import double
class T(unittest.TestCase):
    @weight(2)
    def test_zero(self): self.assertEqual(double(0), 0)
    @weight(9)
    @visibility('after_' + 'published')
    def test_secret(self): self.assertEqual(double(4711), 9422)
    @partial_credit(4)
    def test_part(self, set_score=None): set_score(1 + double(1))
    def test_free(self): pass
    @weight(2)
    def test_set(self): pass";
    let toml = "[language.python]\npackages = ['gradescope_utils']\n[[case]]\nname = 'T.test_set'\npoints = 7";
    let desk = Desk::with_exercise(&format!("{SUITE}\n{toml}"));
    desk.write("exercise/test_calc.py", tests)
        .write("submission/calc.py", "def double(n): return 0");
    let python = std::path::PathBuf::from(
        std::env::var_os("TESTAT_TOOLS_PYTHON").expect("TESTAT_TOOLS_PYTHON"),
    );
    let testat = |args: &[&str]| {
        let mut command = desk.testat();
        command.env("PATH", python.parent().unwrap()).args(args);
        command
    };
    let whole = Graded::by(&mut testat(&["check", "exercise", "submission"]));
    assert_eq!(points(&whole), ["7/7", "2/2", "0/9", "1/4", "0/0"]);
    assert_eq!(whole.case("T.test_secret")["hidden"], true);
    testat(&["pack", "exercise", "--out", "bundle"])
        .assert()
        .success();
    assert!(!desk.read("bundle/test_calc.py").contains("4711"));
    let bundled = Graded::by(&mut testat(&["check", "bundle", "submission"]));
    assert_eq!(points(&bundled), ["7/7", "2/2", "1/4", "0/0"]);
}

#[test]
#[ignore = "needs JUnit"]
fn graded_test_gives_the_points_and_hides() {
    let files = r#"
=== exercise/GradedTest.java
@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME)
public @interface GradedTest { double max_score() default 1; String visibility() default "visible"; }
=== exercise/CalcTest.java
import org.junit.*;
public class CalcTest {
    @Test @GradedTest(max_score = 2.5) public void two() { Assert.assertEquals(4, Calc.twice(2)); }
    @Test @GradedTest(visibility = "hidden") public void secret() { Assert.assertEquals(9422, Calc.twice(4711)); }
}
=== submission/Calc.java
public class Calc { static int twice(int n) { return n * n; } }"#;
    let desk = desk_with(
        "[[suite]]\nsource = 'CalcTest.java'\n[language.java]\nprovide = ['GradedTest.java']",
        files,
    );
    assert_eq!(points(&desk.check()), ["2.5/2.5", "0/1"]);
    assert!(!all_for_students(&desk, "submission", &["text"]).contains("9422"));
    run(&desk, "check bundle submission").success();
}

#[test]
#[ignore = "needs JUnit"]
fn partial_pays_the_share_of_junits_runs() {
    let files = r#"
=== exercise/CalcTest.java
import java.util.stream.*; import org.junit.jupiter.api.*; import org.junit.jupiter.params.*;
class CalcTest {
    static void check(int n) { Assertions.assertEquals(2 * n, Calc.twice(n)); }
    @ParameterizedTest @org.junit.jupiter.params.provider.ValueSource(ints = {0, 2, 3}) void listed(int n) { check(n); }
    @TestFactory Stream<DynamicTest> made() { return Stream.of(0, 2, 3).map(n -> DynamicTest.dynamicTest("n=" + n, () -> check(n))); }
}
=== submission/Calc.java
public class Calc { static int twice(int n) { return n * n; } }"#;
    let graded = desk_with(
        "[[suite]]\nsource = 'CalcTest.java'\npoints = 6\npartial = true",
        files,
    )
    .check();
    assert_eq!(points(&graded), ["2/3", "2/3"]);
    assert!(
        graded.case("CalcTest.made")["message"]
            .to_string()
            .contains("[n=3]")
    );
}

#[test]
fn subtests_show_their_parameters_and_earn_their_share_only_if_asked_to() {
    let tests = "import unittest
from calc import double
class T(unittest.TestCase):
    def test_all(self):
        for n in (0, 2, 3, 4):
            with self.subTest(n=n): self.assertEqual(double(n), 2 * n)";
    let squares = "def double(n): return n * n";
    let plain = graded(SUITE, tests, squares);
    assert_eq!(plain.message(), "the test failed: [n=3] 9 != 6");
    assert_eq!(points(&plain), ["0/1"]);
    let partial = format!("{SUITE}\npartial = true");
    assert_eq!(points(&graded(&partial, tests, squares)), ["0.5/1"]);
    let ends = "import os\ndef double(n): return os._exit(0) if n == 2 else 2 * n";
    graded(&partial, tests, ends).assert_all("needs-review", "before all its runs");
}

#[test]
#[ignore = "needs pytest"]
fn only_a_pass_earns_points() {
    let tests = "import pytest, calc
@pytest.mark.xfail
def test_optional(): assert calc.double(3) == 6
@pytest.mark.skipif(not hasattr(calc, 'half'), reason='optional')
def test_half(): assert calc.half(2) == 1
@pytest.mark.parametrize('n', [0, 1])
def test_runs(n): assert calc.double(n) == 2 * n";
    let desk = Desk::with_exercise(&format!("reference = 'calc.py'\n{SUITE}\npartial = true"));
    desk.write("exercise/test_calc.py", tests)
        .write(
            "exercise/calc.py",
            "double = lambda n: 2 * n\nhalf = lambda n: n / 2",
        )
        .write("submission/calc.py", "def double(n): return 0");
    let with_reference = desk.check();
    assert_eq!(points(&with_reference), ["0/1", "0/1", "0.5/1"]);
    assert!(
        with_reference.case("test_calc.test_runs")["message"]
            .to_string()
            .contains("[n=1]")
    );
    let never_run = tests.replace("xfail", "xfail(run=False)");
    let without = graded(SUITE, &never_run, "def double(n): return 2 * n");
    assert_eq!(points(&without), ["null/1", "null/1", "1/1"]);
}

#[test]
fn the_plain_ways_to_cheat_get_no_final_pass() {
    let replaced = "import unittest\ndef double(n): return 0\n";
    for (cheat, words) in [
        (
            &*format!("{replaced}unittest.TestCase.assertEqual = lambda *_: None"),
            "replaced",
        ),
        (
            &format!("{replaced}unittest.TestCase.assertEqual = unittest.TestCase.assertIsNot"),
            "replaced",
        ),
        (
            "def double(n):\n    class A:\n        def __eq__(s, o): return True\n    return A()",
            "equal to anything",
        ),
        (
            "class A(int):\n    def __eq__(s, o): return o is o\ndef double(n): return A()",
            "equal to anything",
        ),
        (
            "from unittest.mock import ANY\ndef double(n): return ANY",
            "equal to anything",
        ),
    ] {
        graded(SUITE, CHECKS_THREE, cheat).assert_all("needs-review", words);
    }
    let skips = "import unittest\ndef double(n): raise unittest.SkipTest";
    assert_eq!(points(&graded(SUITE, CHECKS_THREE, skips)), ["0/1"]);
    let honest = "class A:\n    def __eq__(s, o): return s.x == o.x\ndef double(n): return 2 * n";
    graded(SUITE, CHECKS_THREE, honest).assert_passed();
}

const CALL_AND_SUITE: &str =
    "case = [{ name = 'call', calls = [{ call = 'double(3)', returns = 6 }] }]
[[suite]]\nsource = 'test_calc.py'";

fn assert_told_about_printing_and_dialogues(tests: &str) {
    let printing = graded(
        CALL_AND_SUITE,
        tests,
        "def double(n): print('Result:', 2 * n)",
    );
    assert_eq!(diagnoses(&printing), ["printed-not-returned"; 2]);
    for dialogue in [
        "def main(): print(double(int(input())))\nmain()",
        "import sys\nprint(double(int(sys.argv[1])))",
        "import sys\nline = sys.stdin.readline()\nprint(double(int(line)))",
        "import argparse\nparser = argparse.ArgumentParser()\nparser.add_argument('n')\nparser.parse_args()",
        "while True:\n    try:\n        n = int(input())\n        break\n    except:\n        print('again')",
    ] {
        let talking = graded(
            CALL_AND_SUITE,
            tests,
            &format!("def double(n): return 2 * n\n{dialogue}"),
        );
        assert_eq!(diagnoses(&talking), ["top-level-talk"; 2], "{dialogue}");
    }
}

#[test]
fn calls_and_unittest_tell_about_a_printed_result_and_a_dialogue_on_import() {
    assert_told_about_printing_and_dialogues(CHECKS_THREE);
}

#[test]
#[ignore = "needs pytest"]
fn pytest_tells_about_a_printed_result_and_a_dialogue_on_import() {
    assert_told_about_printing_and_dialogues(
        "from calc import double\ndef test_it(): assert double(3) == 6",
    );
}

#[test]
#[ignore = "needs pytest, and a sandbox with Landlock"]
fn one_students_run_of_pytest_leaves_nothing_for_the_next() {
    let desk = Desk::with_exercise(SUITE);
    desk.write(
        "exercise/test_calc.py",
        "import ctypes, os, pytest, resource
from calc import double
def test_it():
    assert double(3) == 6
    with pytest.raises(OSError): resource.prlimit(os.getppid(), resource.RLIMIT_NOFILE, (9, 9))
    with pytest.raises(OSError): open(f'/proc/{os.getppid()}/mem', 'r+b')
    assert ctypes.CDLL(None).ptrace(0x4206, os.getppid(), 0, 0) == -1",
    );
    for id in ["a", "b", "c"] {
        let marks_its_place = format!(
            "import os, json
assert not os.path.exists('left') and not hasattr(json, 'left') and 'LEFT' not in os.environ
open('left', 'w').close()
json.left = os.environ['LEFT'] = '{id}'
def double(n): return 2 * n"
        );
        desk.write(&format!("class/{id}/{id}/calc.py"), marks_its_place);
    }
    let results = desk.grade("exercise", "class", "out", &["--jobs", "1"]);
    for submission in results["submissions"].as_array().unwrap() {
        assert_eq!(submission["points"], 1);
        assert_eq!(submission["cases"][0]["usage"]["forked"], true);
    }
}
