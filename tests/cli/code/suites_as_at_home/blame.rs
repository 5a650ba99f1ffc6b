//! Whose fault it is if a test can't run, or takes too long.

use super::*;

#[test]
fn a_missing_name_raises_what_python_raises_in_the_tests_that_reach_it() {
    let tests = "from calc import double, half, max
try:
    from calc import triple
except ImportError:
    triple = None
HALVES = [half(2)]
class T(unittest.TestCase):
    def test_double(self): self.assertEqual(double(1), 2)
    def test_fallback(self): self.assertIsNone(triple)
    def test_defined(self): self.assertIsNotNone(triple)
    def test_table(self): self.assertEqual(len(HALVES), 1)
    def test_any_error(self): self.assertRaises(Exception, lambda: half('a'))
    def test_like_a_built_in(self): self.assertEqual(max(1, 2), 2)
    def test_late(self):
        from calc import third";
    let graded = python(PYTHON, tests, DOUBLE).check();
    let expected =
        "passed passed wrong-output compile-error compile-error compile-error compile-error";
    assert_eq!(graded.verdicts().join(" "), expected);
    let message = graded.case("T.test_table")["message"].as_str().unwrap();
    assert!(
        message.ends_with("ImportError: cannot import name 'half' from 'calc'"),
        "{message}"
    );
}

#[test]
fn a_broken_module_costs_only_the_test_files_that_import_it() {
    let test = |module| {
        format!(
            "import unittest, {module}\nclass T(unittest.TestCase):\n    def test_it(self): {module}.f()"
        )
    };
    let graded = Desk::with_exercise("[[suite]]\nsource = 'tests'")
        .write("exercise/tests/test_a.py", test("a"))
        .write("exercise/tests/test_b.py", test("b"))
        .write("submission/a.py", "def f(: pass")
        .write("submission/b.py", "def f(): pass")
        .check();
    assert_eq!(
        outcomes(&graded),
        [
            "test_a.T.test_it: compile-error",
            "test_b.T.test_it: passed"
        ]
    );
}

#[test]
#[ignore = "needs pytest and pytest-mock"]
fn a_plugin_loads_if_its_package_is_named_and_costs_no_point_otherwise() {
    let tests =
        "import pytest\nfrom calc import double\ndef test_it(mocker): assert double(5) == 10";
    let named = format!("{PYTHON}\n[language.python]\npackages = ['pytest_mock']");
    python(&named, tests, DOUBLE).check().assert_passed();
    checked(&python(PYTHON, tests, DOUBLE)).assert_all("internal-error", "no fixture `mocker`");
}

#[test]
fn a_package_that_the_course_lacks_costs_no_point_but_a_module_that_the_student_lacks_does() {
    let tests = "import calc, more\nclass T(unittest.TestCase):\n    def test_it(self): more.check(calc.double)";
    checked(&python(PYTHON, tests, DOUBLE)).assert_all("internal-error", "`packages`");
    let desk = python(WITH_REFERENCE, tests, DOUBLE);
    checked(&desk).assert_all("internal-error", "`packages`");
    desk.write("exercise/reference/more.py", "def check(function): pass");
    desk.check()
        .assert_all("compile-error", "No module named 'more'");
}

#[test]
fn a_test_or_a_call_that_fails_on_the_reference_costs_no_point() {
    let tests = "from calc import double\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(double(2), 5)";
    let toml = format!(
        "{WITH_REFERENCE}\n[[case]]\nname = 'call'\ncalls = [{{ call = 'double(2)', returns = 5 }}]"
    );
    let graded = checked(&python(&toml, tests, "def double(n): return n"));
    graded.assert_all("internal-error", "fails with the exercise's reference too");
}

#[test]
#[ignore = "needs JUnit"]
fn what_a_library_lacks_and_what_junit_refuses_cost_no_point() {
    let tests = r#"import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
    class CalcTest {
        @Test void newer() { org.assertj.core.api.Assertions.assertThat(Calc.twice(1)).isYetToBeInvented(); }
        @ParameterizedTest(name = "{0}") @ValueSource(strings = "") void unnamed(String text) { Calc.twice(1); }
        @Test void own() { Calc.thrice(1); }
    }"#;
    let graded = checked(&java(JAVA, tests, TWICE));
    assert_eq!(
        graded.verdicts(),
        ["internal-error", "internal-error", "compile-error"]
    );
    assert!(graded.message().contains("`libraries`"), "{graded:?}");
}

#[test]
fn a_test_file_that_fails_by_itself_costs_no_point_even_without_a_reference() {
    let class = "class T(unittest.TestCase):\n    def test_it(self): pass";
    let broken = format!("import calc\nWORDS = open('words.txt').read()\n{class}");
    checked(&python(PYTHON, &broken, DOUBLE)).assert_all("internal-error", "words.txt");
    let demanding = format!(
        "try: from calc import half\nexcept ImportError: raise Exception('no half') from None\n{class}"
    );
    python(PYTHON, &demanding, DOUBLE)
        .check()
        .assert_all("runtime-error", "no half");
}

#[test]
fn a_test_that_is_worth_nothing_keeps_no_mark_open() {
    let tests = "import calc\nclass T(unittest.TestCase):\n    def test_it(self): self.fail()";
    let toml = format!("{WITH_REFERENCE}\n[[case]]\nname = 'T.test_it'\npoints = 0");
    assert_eq!(
        python(&toml, tests, DOUBLE).check().submission()["points"],
        0
    );
}

#[test]
#[ignore = "needs JUnit"]
fn a_test_gets_the_time_that_it_allows_itself() {
    let tests = "class CalcTest {
        @Test @Timeout(20) void five() { Calc.twice(1); }
        @org.junit.Test(timeout = 7000) public void four() { Calc.twice(1); }
    }";
    let desk = java(JAVA, &tests.replace("class", "public class"), TWICE);
    run(&desk, "pack exercise --out bundle").success();
    let listed = desk.read_json("bundle/testat-tests.json");
    assert_eq!(
        [0, 1].map(|index| &listed[0]["tests"][index]["seconds"]),
        [20.0, 7.0]
    );
}

#[test]
fn an_example_with_a_syntax_error_costs_no_point() {
    let desk = python("[[suite]]\nsource = 'q1.txt'", "", DOUBLE);
    desk.write(
        "exercise/q1.txt",
        ">>> from calc import double\n>>> double(3]\n6\n",
    );
    checked(&desk).assert_all("internal-error", "q1.txt:2");
}

#[test]
#[ignore = "takes ten seconds"]
fn a_slow_test_is_open_unless_the_author_or_the_reference_has_settled_the_time() {
    let tests = "import calc\nclass T(unittest.TestCase):\n    def test_it(self): calc.double(1)";
    let slow = "import time\ndef double(n):\n    while time.process_time() < 3.5: pass";
    python(PYTHON, tests, slow)
        .check()
        .assert_all("needs-review", "`limits`");
    let limited = format!("{PYTHON}\nlimits = {{ time = '100ms' }}");
    assert_eq!(
        python(&limited, tests, slow).check().verdicts(),
        ["timeout"]
    );
}

#[test]
#[ignore = "needs the sandbox level namespaces"]
fn multiprocessing_works_and_what_the_sandbox_refuses_stays_open() {
    let tests = "import calc\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(calc.double(2), 4)";
    let pooled = "import multiprocessing\ndef double(n):\n    with multiprocessing.Pool(2) as pool: return sum(pool.map(abs, [n, n]))";
    python(PYTHON, tests, pooled).check().assert_passed();
    let networking = "import socket\ndef double(n): socket.socket()";
    python(PYTHON, tests, networking)
        .check()
        .assert_all("needs-review", "sandbox refuses");
}

#[test]
fn a_test_that_passes_with_much_debugging_output_is_open_and_an_endless_one_is_not() {
    let talk = "print('debugging' * 300_000)";
    for solution in [
        format!("{talk}\n{DOUBLE}"),
        format!("def double(n):\n    {talk}\n    return 2"),
    ] {
        python(WITH_REFERENCE, DOUBLES_ONE, &solution)
            .check()
            .assert_all("needs-review", "debugging output");
    }
    let endless = format!("def double(n):\n    while True: {talk}");
    let graded = python(PYTHON, DOUBLES_ONE, &endless).check();
    assert_eq!(graded.verdicts(), ["output-limit"]);
}
