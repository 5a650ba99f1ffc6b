//! Which tests a suite has, and what they share.

use super::*;

#[test]
fn tests_that_a_loop_adds_are_cases_with_and_without_a_reference_and_in_a_bundle() {
    for toml in [PYTHON, WITH_REFERENCE] {
        let toml = format!("{toml}\n[[case]]\nname = 'Doubling.test_3'\npoints = 5");
        let desk = python(&toml, MADE_IN_A_LOOP, "def double(n): return 0");
        run(&desk, "pack exercise --out bundle").success();
        assert!(desk.read("bundle/testat-tests.json").contains("test_2"));
        for exercise in ["exercise", "bundle"] {
            let graded = Graded::by(desk.testat().args(["check", exercise, "submission"]));
            assert_eq!(
                [
                    &graded.submission()["points"],
                    &graded.submission()["max_points"]
                ],
                [1, 8]
            );
        }
    }
}

#[test]
fn a_hidden_test_that_can_not_be_cut_out_is_not_packed() {
    let toml = format!("{PYTHON}\n[[case]]\nname = 'Doubling.test_3'\nhidden = true");
    let desk = python(&toml, MADE_IN_A_LOOP, DOUBLE);
    desk.check().assert_passed();
    run(&desk, "pack exercise --out bundle")
        .code(2)
        .stderr(contains("test_3"));
}

#[test]
fn a_failing_test_that_is_not_on_the_list_opens_the_mark() {
    let tests = "import calc
class Doubling(unittest.TestCase):
    def test_zero(self): self.assertEqual(calc.double(0), 0)
if calc.double(1) == 0:
    Doubling.test_late = lambda self: self.fail()";
    let graded = python(PYTHON, tests, "def double(n): return 0").check();
    graded.assert_all("needs-review", "Doubling.test_late");
    python(PYTHON, tests, DOUBLE).check().assert_passed();
}

#[test]
fn helpers_and_base_classes_are_no_tests() {
    let tests = "from calc import *
def test_one(case, n): case.assertEqual(double(n), n + n)
class Wrapper:
    class Base(unittest.TestCase):
        def test_base(self): test_one(self, self.n)
class TestMixin:
    def test_mixed(self): test_one(self, self.n)
class Five(TestMixin, Wrapper.Base):
    n = 5";
    let own_tests =
        "\nimport unittest\nclass Own(unittest.TestCase):\n    def test_own(self): self.fail()";
    let graded = python(PYTHON, tests, &format!("{DOUBLE}{own_tests}")).check();
    assert_eq!(
        outcomes(&graded),
        ["Five.test_base: passed", "Five.test_mixed: passed"]
    );
}

#[test]
fn tests_share_their_state_and_their_seed_though_one_is_hidden_or_has_its_own_limits() {
    let tests = "import random, time
from calc import double
random.seed(7)
own = random.Random(7)
class T(unittest.TestCase):
    seen = []
    def test_a(self): self.seen.append(random.random())
    def test_b(self):
        time.sleep(0.3)
        self.seen.append(random.random())
    def test_c(self): self.assertEqual(self.seen, [own.random() for _ in range(double(1))])";
    let cases = "[[case]]\nname = 'T.test_a'\nhidden = true\n[[case]]\nname = 'T.test_b'\nlimits = { time = '9s', memory = '300 MiB' }";
    python(&format!("{PYTHON}\n{cases}"), tests, DOUBLE)
        .check()
        .assert_passed();
}

#[test]
fn a_visible_test_that_only_fails_after_a_hidden_one_shows_nothing_of_that() {
    let tests = "from calc import double
class T(unittest.TestCase):
    def test_a(self): double(4711)
    def test_b(self): self.assertEqual(double(1), 2)";
    let toml = format!("{PYTHON}\n[[case]]\nname = 'T.test_a'\nhidden = true");
    let desk = python(
        &toml,
        tests,
        "seen = []\ndef double(n):\n    seen.append(n)\n    return 2 if seen == [1] else seen",
    );
    let graded = desk.check();
    assert!(
        graded.message().contains("when the hidden tests run too"),
        "{graded:?}"
    );
    assert!(!all_for_students(&desk, "submission", &FORMATS).contains("4711"));
}

#[test]
fn a_template_with_doctests_is_tried_on_the_students_version_of_it() {
    let files = "
=== exercise/calc.py
import helper
def double(n):
    \"\"\"
    >>> from helper import check
    >>> double(3)
    6
    \"\"\"
    return 6
=== exercise/helper.py
def check():
    '>>> check()'
=== submission/calc.py
def double(n): return n * n";
    let graded = desk_with("[[suite]]\nsource = ['calc.py', 'helper.py']", files).check();
    graded.assert_all("wrong-output", "[double(3)] expected 6, but got 9");
}

#[test]
#[ignore = "needs JUnit"]
fn junit_finds_inherited_and_nested_tests_and_runs_them_with_assertions_on() {
    let tests = "abstract class Contract {
        abstract int n();
        @Nested class Inner { @Test void doubles() { assert Calc.twice(n()) == n() + n(); } }
    }
    class TwoTest extends Contract { int n() { return 2; } }
    class CalcTest extends Contract { int n() { return 5; } }";
    let graded = java(JAVA, tests, &TWICE.replace("2 * n", "n * n")).check();
    assert_eq!(
        outcomes(&graded),
        [
            "TwoTest.Inner.doubles: passed",
            "CalcTest.Inner.doubles: wrong-output"
        ]
    );
}

#[test]
#[ignore = "needs JUnit"]
fn junit_keeps_its_order_and_its_tear_down_and_ignores_the_students_settings() {
    let tests = "@TestMethodOrder(MethodOrderer.OrderAnnotation.class) class CalcTest {
        static int shared = 1;
        int own = 5;
        @Test @Order(1) void first() { shared = Calc.twice(shared); own++; }
        @Test @Order(2) void second() { assertEquals(2, shared); assertEquals(5, own); }
    }
    class TotalTest {
        @Test void any() { }
        @AfterAll static void total() { assertEquals(0, Calc.twice(1)); }
    }";
    let desk = java(
        &format!("{JAVA}\n[[case]]\nname = 'CalcTest.second'\nhidden = true"),
        tests,
        TWICE,
    );
    let settings = "junit.jupiter.testinstance.lifecycle.default=per_class";
    desk.write(
        "submission/src/test/resources/junit-platform.properties",
        settings,
    )
    .write("submission/junit-platform.properties", settings);
    assert_eq!(
        desk.check().verdicts(),
        ["passed", "passed", "wrong-output"]
    );
}
