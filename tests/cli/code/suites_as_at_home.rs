//! Which tests a suite has, where its files lie, and whose fault it is if one of them can't run.

use predicates::str::contains;

use super::*;
use crate::classes::run;

const PYTHON: &str = "[[suite]]\nsource = 'test_calc.py'";
const JAVA: &str = "[[suite]]\nsource = 'CalcTest.java'";
const WITH_REFERENCE: &str = "reference = 'reference'\n[[suite]]\nsource = 'test_calc.py'";
const DOUBLE: &str = "def double(n): return 2 * n";
const TWICE: &str = "public class Calc { public static int twice(int n) { return 2 * n; } }";
const JUPITER: &str =
    "import org.junit.jupiter.api.*; import static org.junit.jupiter.api.Assertions.*;";

fn python(toml: &str, tests: &str, solution: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write(
        "exercise/test_calc.py",
        format!("import unittest\n{tests}\n"),
    )
    .write("exercise/reference/calc.py", DOUBLE)
    .write("submission/calc.py", solution);
    desk
}

fn java(toml: &str, tests: &str, solution: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write("exercise/CalcTest.java", format!("{JUPITER}\n{tests}"))
        .write("submission/Calc.java", solution);
    desk
}

const MADE_IN_A_LOOP: &str = "from calc import double
class Doubling(unittest.TestCase):
    def test_zero(self): self.assertEqual(double(0), 0)
for n in (1, 2, 3):
    setattr(Doubling, f'test_{n}', lambda self, n=n: self.assertEqual(double(n), 2 * n))";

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
#[ignore = "needs pytest"]
fn packages_data_and_the_students_script_lie_as_at_home() {
    let files = "
=== exercise/tests/__init__.py
=== exercise/tests/conftest.py
# A file may start with a comment.
import pytest
@pytest.fixture
def four(): return 4
=== exercise/tests/values.py
FIVE = 5
=== exercise/tests/data/six.txt
6
=== exercise/tests/test_all.py
#!/usr/bin/env python3
'Or with a docstring.'
from __future__ import annotations
import pathlib, subprocess, sys
from calc import double
from .values import FIVE
from tests.values import FIVE as AGAIN
def test_values(four): assert double(four) + FIVE + AGAIN == 18
def test_beside(): assert int((pathlib.Path(__file__).parent / 'data/six.txt').read_text()) == 6
def test_bare_name(): assert int(open('six.txt').read()) == 6
def test_script():
    assert subprocess.run([sys.executable, 'greet.py'], input='Al', capture_output=True, text=True).stdout == 'Hi Al\\n'
def test_by_name(): assert subprocess.run('./greet.py', input=b'Al').returncode == 0
def test_source(): assert 'eval' not in open('greet.py').read()
=== submission/lab 1/calc.py
def double(n): return 2 * n
=== submission/lab 1/greet.py
#!/usr/bin/env python3
print('Hi', input())
=== submission/lab 1/conftest.py
raise SystemExit
=== submission/lab 1/pytest.ini
[pytest]
addopts = -k nothing";
    let toml = "[[suite]]\nsource = ['tests/test_all.py', 'tests/values.py', 'tests/data/six.txt']";
    assert_eq!(
        desk_with(toml, files)
            .check()
            .assert_passed()
            .verdicts()
            .len(),
        6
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
fn a_suite_that_brings_a_solution_along_passes_nobody() {
    let desk = python(
        "[[suite]]\nsource = ['test_calc.py', 'calc.py']",
        MADE_IN_A_LOOP,
        "def double(n): return 0",
    );
    checked(desk.write("exercise/calc.py", DOUBLE))
        .assert_all("internal-error", "calc.py of its own");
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

#[test]
#[ignore = "needs JUnit"]
fn a_helper_keeps_its_package_and_students_may_implement_one() {
    let files = "
=== exercise/tests/CalcTest.java
package com.uni.shop;
import com.uni.util.Doubler;
public class CalcTest {
    @org.junit.Test public void twice() { Doubler calc = new Calc(); org.junit.Assert.assertEquals(8, calc.twice(4)); }
}
=== exercise/tests/Doubler.java
package com.uni.util;
public interface Doubler { int twice(int n); }
=== class/packaged/Calc.java
package com.uni.shop;
public class Calc implements com.uni.util.Doubler { public int twice(int n) { return 2 * n; } }
=== class/plain/Calc.java
public class Calc implements com.uni.util.Doubler { public int twice(int n) { return 2 * n; } }";
    let results =
        desk_with("[[suite]]\nsource = 'tests'", files).grade("exercise", "class", "out", &[]);
    assert_failures(&results, "packaged", &[]);
    assert_failures(&results, "plain", &[]);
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
fn the_modules_of_a_package_are_found_without_their_folder() {
    let tests = "from shop.calc import double\nfrom shop import more
class T(unittest.TestCase):\n    def test_it(self): self.assertEqual(more.half(double(1)), 1)";
    let desk = python(PYTHON, tests, DOUBLE);
    desk.write("submission/more.py", "def half(n): return n / 2")
        .check()
        .assert_passed();
}

#[test]
#[ignore = "needs JUnit and Lombok"]
fn an_annotation_processor_among_the_libraries_does_its_work() {
    let tests = "class CalcTest {
        @lombok.SneakyThrows void pause() { Thread.sleep(1); }
        @Test void twice() { pause(); assertEquals(2, Calc.twice(1)); }
    }";
    let desk = java(
        &format!("{JAVA}\n[language.java]\nlibraries = ['lombok.jar']"),
        tests,
        TWICE,
    );
    desk.write(
        "exercise/lombok.jar",
        fs::read("/usr/share/java/lombok.jar").unwrap(),
    );
    desk.check().assert_passed();
    let unprocessed = java(JAVA, &tests.replace("@lombok.SneakyThrows", ""), TWICE);
    checked(&unprocessed).assert_all("internal-error", "unreported exception");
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
#[ignore = "needs JUnit"]
fn tabs_and_another_weeks_class_of_the_same_name_cost_no_test() {
    let files = "
=== exercise/CalcTest.java
package week2;
import org.junit.jupiter.api.*;
class CalcTest {
\t\tprivate Missing later;
\t@Test void twice() { Assertions.assertEquals(2, Calc.twice(1)); }
\t@Test void missing() { later = null; }
}
=== submission/src/week1/Calc.java
package week1; public class Calc { public static int twice(int n) { return 0; } }
=== submission/src/week2/Calc.java
package week2; public class Calc { public static int twice(int n) { return 2 * n; } }";
    assert_eq!(
        desk_with(JAVA, files).check().verdicts(),
        ["passed", "compile-error"]
    );
}

#[test]
fn tests_of_other_files_run_at_the_top_of_the_project_and_never_give_a_zero_for_lack_of_code() {
    let files = "
=== exercise/tests/test_query.py
import unittest
class T(unittest.TestCase):
    def test_it(self): self.assertIn('select', open('work/query.sql').read())
=== class/whole/lab/setup.py
=== class/whole/lab/tests/test_query.py
=== class/whole/lab/work/query.sql
select 1
=== class/bare/work/query.sql
select 1";
    let results =
        desk_with("[[suite]]\nsource = 'tests'", files).grade("exercise", "class", "out", &[]);
    assert_failures(&results, "whole", &[]);
    assert_failures(&results, "bare", &["T.test_it: needs-review"]);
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

const DOUBLES_ONE: &str = "import calc
class T(unittest.TestCase):
    def test_it(self): self.assertEqual(calc.double(1), 2)";

#[test]
fn a_solution_that_imports_a_test_framework_is_not_swapped_for_another_file() {
    let own_test = "import unittest\nclass Mine(unittest.TestCase): pass";
    let calls = "[[case]]\nname = 'one'\ncalls = [{ call = 'double(1)', returns = 2 }]";
    for top in ["import unittest", own_test] {
        let desk = python(PYTHON, DOUBLES_ONE, &format!("{top}\n{DOUBLE}"));
        desk.write("submission/draft.py", "def double(n): pass");
        desk.check().assert_passed();
        for toml in [PYTHON, calls] {
            let desk = python(
                toml,
                DOUBLES_ONE,
                &format!("{top}\ndef double(n): return 0"),
            );
            desk.write("submission/draft.py", DOUBLE);
            assert_eq!(desk.check().verdicts(), ["needs-review"], "{top} {toml}");
        }
    }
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

#[test]
#[cfg(unix)]
fn a_suite_has_the_commands_and_packages_of_the_active_environment() {
    let solution = "import subprocess
from doubling import double
subprocess.run(['python', '-c', 'import doubling'], check=True)";
    let desk = python(PYTHON, DOUBLES_ONE, solution);
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path("env"))
        .status();
    assert!(made.expect("install Python 3").success());
    let mut versions = std::fs::read_dir(desk.path("env/lib")).unwrap();
    let version = versions.next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/doubling.py"), DOUBLE).unwrap();
    let mut testat = desk.testat();
    testat.env("PATH", desk.path("env/bin"));
    Graded::by(testat.args(["check", "exercise", "submission"])).assert_passed();
}

#[test]
fn an_import_that_only_works_in_an_ide_gets_no_final_pass() {
    let tests = "from lib.calc import double\nclass T(unittest.TestCase):\n    def test_it(self): self.assertEqual(double(1), 2)";
    let desk = Desk::with_exercise(PYTHON);
    desk.write("exercise/test_calc.py", format!("import unittest\n{tests}"))
        .write("submission/lib/more.py", DOUBLE)
        .write("submission/lib/calc.py", "from lib.more import double");
    desk.check().assert_passed();
    desk.write("submission/lib/calc.py", "from more import double");
    desk.check().assert_all("needs-review", "search path");
}

#[test]
fn tests_that_work_out_a_scripts_path_find_it_and_new_keeps_their_folders() {
    let files = "
=== project/checks/test_one.py
import os, unittest
from .tools import read
class T(unittest.TestCase):
    def test_it(self): self.assertIn('print', read(1))
=== project/checks/tools/__init__.py
import os
def read(number): return open(os.path.dirname(__file__) + f'/../../tasks/task_{number}.py').read()
=== project/tasks/task_1.py
print(1)
=== project/examples/broken.py
def (
=== class/part/tasks/task_1.py
print(1)
=== class/wrong/tasks/task_1.py
=== class/wrong/tasks/task_2.py
print(2)";
    let desk = desk_with("", files);
    run(
        &desk,
        "new made --reference project --suite project/checks/test_one.py project/checks/tools",
    )
    .success()
    .stdout(contains("1 case"));
    run(&desk, "check made project").success();
    let results = desk.grade("made", "class", "out", &[]);
    assert_failures(&results, "part", &[]);
    assert_failures(&results, "wrong", &["T.test_it: wrong-output"]);
}

#[test]
fn a_submission_with_nothing_but_the_courses_tests_has_no_work_in_it() {
    let desk = Desk::with_exercise(PYTHON);
    let tests = format!("import unittest\n{MADE_IN_A_LOOP}");
    desk.write("exercise/test_calc.py", &tests)
        .write("submission/test_calc.py", &tests);
    assert_eq!(desk.check().submission()["points"], 0);
}
