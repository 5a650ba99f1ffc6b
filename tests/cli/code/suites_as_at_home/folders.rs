//! Where a suite's files and the student's lie, and how they find each other.

use super::*;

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
