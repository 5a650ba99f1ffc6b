//! From the course's zip to feedback.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::{DOUBLING, EIGHT_POINTS, TEN_POINTS, class_of, grade, run, unzip};
use crate::semester::table;
use crate::support::Desk;

const STUB: &str = "number = int(input())\nprint(0)\n";
/// It is a program in the student's language, and lies beside theirs in the bundle.
const CHECKED: &str = "[[case]]\nname = 'even'\nstdin = '4'\nchecker = { source = 'judge.py' }";
const CHECKER: &str = "import sys\nsys.exit(42 if sys.stdin.read().strip() == '8' else 43)\n";

fn packed() -> Desk {
    let desk = Desk::with_exercise(&format!("starter = 'start'\n{DOUBLING}{CHECKED}"));
    desk.write("exercise/start/double.py", STUB)
        .write("exercise/judge.py", CHECKER);
    run(&desk, "pack exercise --out task.zip").success();
    desk
}

/// An empty folder in which a student has unpacked `task.zip`.
fn unpacked(course: &Desk) -> Desk {
    let home = Desk::new();
    for (path, text) in unzip(course, "task.zip") {
        home.write(&path, text);
    }
    home
}

#[test]
fn a_student_unpacks_the_zip_checks_mends_the_starter_and_gets_full_marks() {
    let home = unpacked(&packed());
    let check = || {
        home.testat()
            .arg("check")
            .current_dir(home.path("exercise"))
            .assert()
    };
    check()
        .code(1)
        .stdout(contains("Replay: testat run --case small").and(contains("0 of 9 points")));
    run(&home, "run --case small").success().stdout("0\n");
    home.write("exercise/double.py", TEN_POINTS);
    check().success().stdout(contains("9 of 9 points"));
    run(&home, "check")
        .success()
        .stderr(contains("checking the files in"));
    run(&Desk::new(), "check")
        .code(2)
        .stderr(contains("There is no exercise.toml in this folder"));
}

#[test]
fn a_zip_stands_wherever_an_exercise_does() {
    let course = packed();
    let home = Desk::new();
    home.write("task.zip", std::fs::read(course.path("task.zip")).unwrap())
        .write("mine.py", TEN_POINTS);
    for line in [
        "check task.zip",
        "check task.zip mine.py",
        "doctor task.zip",
        "run task.zip --case small",
    ] {
        run(&home, line).success();
    }
    home.write("class/anna/main.py", TEN_POINTS).write(
        "sheet.toml",
        "title = 'S'\ntask = [{ exercise = 'task.zip' }]",
    );
    run(&home, "grade task.zip class --out one")
        .success()
        .stdout(contains("9/9"));
    run(&home, "grade sheet.toml class --out two")
        .success()
        .stdout(contains("9/9"));
    run(&home, "record task.zip")
        .code(2)
        .stderr(contains("unpack it first"));
}

#[test]
fn a_sheets_starters_get_a_folder_each_and_the_whole_bundle_can_be_handed_in() {
    let desk = packed();
    desk.write("sheet/exercise.toml", "title = 'S'\nstarter = 'start'\ntask = [{ name = 'a', exercise = '../exercise' }, { name = 'b', exercise = 'b' }]")
.write("sheet/b/exercise.toml", "title = 'B'\nstarter = 'start'\ncase = [{ name = 'hi', stdout = 'Hi' }]").write("sheet/b/start/greet.py", "print()")
        .write("sheet/start/NOTES.txt", "Begin with a.");
    run(&desk, "pack sheet --out class/anna").success();
    assert_eq!(desk.read("class/anna/NOTES.txt"), "Begin with a.");
    desk.write("class/anna/a/double.py", TEN_POINTS);
    let mut check = desk.testat();
    check
        .arg("check")
        .current_dir(desk.path("class/anna"))
        .assert()
        .code(1)
        .stdout(contains("9 of 10 points"));
    run(&desk, "grade sheet class --out out")
        .success()
        .stdout(contains("11/12"));
}

#[test]
fn a_starter_gives_away_neither_hidden_tests_nor_the_reference() {
    let tests = "import unittest\nfrom calc import twice\nclass T(unittest.TestCase):\n    \
                 def test_one(self): self.assertEqual(twice(1), 2)\n    def test_secret(self): self.assertEqual(twice(4711), 9422)\n";
    let cases = "suite = [{ source = 'test_calc.py' }]\ncase = [{ name = 'T.test_secret', hidden = true }, { name = 'x', hidden = true, stdin-file = 'x.txt', stdout = '1' }]";
    let desk = Desk::with_exercise(&format!("starter = 'start'\n{cases}"));
    for folder in ["exercise", "exercise/start"] {
        desk.write(&format!("{folder}/test_calc.py"), tests)
            .write(&format!("{folder}/x.txt"), "4711");
    }
    desk.write("exercise/start/calc.py", "def twice(n): pass");
    run(&desk, "pack exercise --out task.zip")
        .success()
        .stdout(contains("calc.py"));
    assert!(
        unzip(&desk, "task.zip")
            .iter()
            .all(|(_, text)| !text.contains("4711"))
    );

    for (keys, cause) in [
        ("starter = '.'", "a folder of its own"),
        (
            "starter = 'start'\nreference = 'start/calc.py'",
            "a folder of its own",
        ),
        ("starter = 'gone'", "there is no folder gone"),
    ] {
        desk.write(
            "exercise/exercise.toml",
            format!("title = 'T'\n{keys}\n{DOUBLING}"),
        );
        run(&desk, "pack exercise --out task.zip")
            .code(2)
            .stderr(contains(cause));
    }
}

#[test]
fn list_shows_the_cases_and_a_pattern_picks_some() {
    let desk = class_of(
        "[[manual]]\nname = 'style'\npoints = 1.5",
        &[("anna", EIGHT_POINTS)],
    );
    let listed = "Test\n\nsmall          5\nlarge          3\nnegative       2  hidden\nstyle        1.5  given by a tutor\n\n11.5 points in all\n";
    run(&desk, "list exercise").success().stdout(listed);
    run(&desk, "check exercise class/anna --case *l*")
        .success()
        .stdout(contains("8 of 8 points"));
    run(&desk, "check exercise class/anna --case tiny*")
        .code(2)
        .stderr(contains("has no case `tiny*`"));
    run(&desk, "run exercise class/anna --case sm?ll")
        .success()
        .stdout("4\n");
    run(&desk, "run exercise class/anna --case *l*")
        .code(2)
        .stderr(contains("small, large"));
}

#[test]
fn after_the_deadline_the_feedback_can_show_hidden_cases() {
    let desk = class_of("", &[("anna", EIGHT_POINTS)]);
    grade(&desk).success();
    for (option, is_shown) in [("", false), (" --show-hidden", true)] {
        run(
            &desk,
            &format!("export out --to feedback --out pages.zip{option}"),
        )
        .success();
        let (_, page) = &unzip(&desk, "pages.zip")[0];
        assert_eq!(
            page.contains("expected &quot;-14&quot;"),
            is_shown,
            "{page}"
        );
    }
}

/// A sheet with the tasks `a` and `b`, each with its reference and a case `small`.
fn sheet_with_references() -> Desk {
    let desk = Desk::new();
    let sheet = "title = 'S'\ntask = [{ exercise = 'a' }, { exercise = 'b' }]";
    desk.write("sheet/exercise.toml", sheet);
    for task in ["a", "b"] {
        let exercise = format!("title = 'T'\nreference = 'solution.py'\n{DOUBLING}");
        desk.write(&format!("sheet/{task}/exercise.toml"), exercise)
            .write(&format!("sheet/{task}/solution.py"), TEN_POINTS);
    }
    desk
}

#[test]
fn a_reference_inside_the_checked_folder_does_not_stand_in_for_a_missing_task() {
    let desk = sheet_with_references();
    desk.write("a.py", TEN_POINTS);
    run(&desk, "check sheet")
        .code(1)
        .stdout(contains("10 of 20 points"));
    run(&desk, "check sheet/b sheet/b").success();
}

#[test]
fn a_task_and_a_case_together_name_one_case() {
    let desk = sheet_with_references();
    desk.write("mine/a.py", TEN_POINTS).write("mine/b.py", STUB);
    run(&desk, "check sheet mine --task a --case small")
        .success()
        .stdout(contains("5 of 5 points"));
    run(&desk, "run sheet mine --task b --case small").stdout("0\n");
    run(&desk, "check sheet mine --task c")
        .code(2)
        .stderr(contains("there is no task `c`; the tasks are a, b"));
}

#[test]
fn a_mistake_in_a_task_is_shown_with_its_own_line() {
    let desk = sheet_with_references();
    desk.write("sheet/b/exercise.toml", format!("titel = 'T'\n{DOUBLING}"));
    let is_unescaped = contains("\n1 | titel = 'T'\n").and(contains("\\n").not());
    run(&desk, "verify sheet").code(2).stderr(is_unescaped);
}

#[test]
fn a_replay_shows_the_files_that_go_in_and_come_out() {
    let desk = Desk::with_exercise(
        "case = [{ name = 'sum', files = { 'in.txt' = '3 4' }, writes = { 'out.txt' = '7' } }]",
    );
    desk.write("exercise/src/sum.py", "open('out.txt', 'w').write('7')");
    run(&desk, "run --case sum --show-input").stderr(contains("in.txt:\n3 4\n"));
    run(&desk, "run --case sum").stderr(contains("out.txt:\n7\n"));
    let mut inside = desk.testat();
    inside.arg("check").current_dir(desk.path("exercise/src"));
    inside.assert().code(2).stderr(contains("`cd ..`"));
}

#[test]
fn a_student_need_not_hand_in_the_starter_files_that_they_left_alone() {
    let desk = Desk::with_exercise(&format!("starter = 'start'\n{DOUBLING}"));
    let solution = "from util import read\nprint(int(open('factor.txt').read()) * read())";
    desk.write("exercise/start/double.py", STUB)
        .write("exercise/start/util.py", "def read(): return int(input())")
        .write("exercise/start/factor.txt", "2")
        .write("class/edited-only/double.py", solution)
        .write("class/on-a-copy/double.py", STUB)
        .write("class/on-a-copy/mine/double.py", solution)
        .write("class/own-helper/double.py", solution)
        .write("class/own-helper/util.py", "def read(): return 0");
    desk.write(
        "class/renamed/mine.py",
        "double = 2\nprint(double * int(input()))",
    )
    .write("class/with-old-work/double.py", solution)
    .write(
        "class/with-old-work/util.py",
        desk.read("exercise/start/util.py"),
    )
    .write("class/with-old-work/old/util.py", "def read(): return 0");
    grade(&desk).success();
    let marks = || table(&desk, "out/grades.csv", "points");
    assert_eq!(marks(), ["10", "10", "0", "10", "10"]);
    desk.write("exercise/start/factor.txt", "3");
    grade(&desk).success();
    assert_eq!(marks(), ["0", "0", "0", "10", "0"]);
}

#[test]
fn a_starters_stub_does_not_replace_the_students_code_under_another_name() {
    let cases = "case = [{ name = 'a', calls = [{ call = 'twice(2)', returns = 4 }] }]";
    let desk = Desk::with_exercise(&format!("starter = 'start'\n{cases}\n[language.c]"));
    desk.write("exercise/start/calc.h", "int twice(int n);")
        .write("exercise/start/calc.c", "int twice(int n) { return 0; }")
        .write(
            "submission/mine.c",
            "#include \"calc.h\"\nint twice(int n) { return 2 * n; }",
        );
    desk.check().assert_passed();
}

#[test]
fn a_file_that_is_called_as_it_was_handed_out_tells_its_task() {
    let desk = sheet_with_references();
    for (task, name) in [("a", "first"), ("b", "second")] {
        let path = format!("sheet/{task}/exercise.toml");
        desk.write(&path, format!("starter = 'start'\n{}", desk.read(&path)))
            .write(&format!("sheet/{task}/start/{name}_try.py"), STUB);
    }
    desk.write("mine/second_try.py", TEN_POINTS);
    run(&desk, "check sheet mine")
        .code(1)
        .stdout(contains("10 of 20 points"));
}

#[test]
fn run_passes_arguments_on_and_shows_those_of_a_case() {
    let desk = Desk::with_exercise("case = [{ name = 'hi', args = ['Kim'], stdout = 'Kim' }]");
    desk.write("exercise/greet.py", "import sys\nprint(sys.argv[1])");
    run(&desk, "run -- Uwe").success().stdout("Uwe\n");
    run(&desk, "run --case hi --show-input").stderr(contains("arguments:\nKim"));
    desk.write("exercise/greet.py", "print(input())");
    run(&desk, "check").stdout(contains("as command-line arguments"));
}

#[test]
fn the_edited_files_are_enough_wherever_they_lie_and_whatever_they_are_called() {
    let desk = Desk::new();
    desk.write(
        "sheet/exercise.toml",
        "title = 'S'\ntask = [{ exercise = 'a' }, { exercise = 'b' }]",
    );
    let solved = |name: &str| format!("def {name}(n): return 2 * n");
    for (task, name) in [("a", "twice"), ("b", "double")] {
        let main = format!(
            "from {name}r import {name}\nprint({name}(int(input())) + int(open('data/n.txt').read()))"
        );
        for (path, text) in [
            ("main.py", main),
            (&format!("{name}r.py"), format!("def {name}(n): pass")),
            ("data/n.txt", "0".to_owned()),
        ] {
            desk.write(&format!("sheet/{task}/start/{path}"), &text)
                .write(&format!("class/beside/{task}/{path}"), &text)
                .write(&format!("class/copy/sheet/{task}/{path}"), &text)
                .write(&format!("class/untouched/{task}/{path}"), &text);
        }
        desk.write(
            &format!("sheet/{task}/exercise.toml"),
            format!("title = 'T'\nstarter = 'start'\n{DOUBLING}"),
        )
        .write(&format!("class/beside/{name}r.py"), solved(name))
        .write(
            &format!("class/copy/sheet/{task}/{name}r_final.py"),
            solved(name),
        )
        .write(&format!("class/flat/{name}r.py"), solved(name))
        .write(&format!("class/folders/{task}/{name}r.py"), solved(name))
        .write(&format!("class/renamed/{name}r (1).py"), solved(name));
    }
    desk.write("class/one-task/twicer.py", solved("twice"));
    run(&desk, "grade sheet class --out out").success();
    assert_eq!(
        table(&desk, "out/grades.csv", "id points"),
        [
            "beside 20",
            "copy 20",
            "flat 20",
            "folders 20",
            "one-task 10",
            "renamed 20",
            "untouched 0"
        ]
    );
}

#[test]
fn a_bundle_keeps_its_data_files_inside_a_further_folder() {
    let desk = Desk::with_exercise(DOUBLING);
    let program = "print(int(open('factor.txt').read()) * int(input()))";
    run(&desk, "pack exercise --out class/anna/task").success();
    desk.write("class/anna/task/src/double.py", program)
        .write("class/anna/task/src/factor.txt", "2");
    grade(&desk).success().stdout(contains("10/10"));
    run(&desk, "check class/anna/task class/anna").success();
}

#[test]
fn two_starters_may_have_a_file_of_one_name_and_a_reference_needs_only_the_changed_files() {
    let desk = Desk::new();
    desk.write(
        "sheet/exercise.toml",
        "title = 'S'\ntask = [{ exercise = 'a' }, { exercise = 'b' }]",
    );
    let solved = |name: &str| format!("from own_{name} import TWO\ndef {name}(n): return TWO * n");
    for (task, number, name) in [("a", 1, "twice"), ("b", 2, "double")] {
        desk.write(
            &format!("sheet/{task}/exercise.toml"),
            format!("title = 'T'\nstarter = 'start'\nreference = 'right'\n{DOUBLING}"),
        )
        .write(
            &format!("sheet/{task}/start/main.py"),
            format!("from util import {name}\nprint({name}(int(input())))"),
        )
        .write(
            &format!("sheet/{task}/start/util.py"),
            format!("def {name}(n): pass"),
        );
        for folder in [
            format!("sheet/{task}/right"),
            format!("class/numbered/task{number}"),
            format!("class/only-{task}"),
        ] {
            desk.write(&format!("{folder}/util.py"), solved(name))
                .write(&format!("{folder}/own_{name}.py"), "TWO = 2");
        }
        desk.write(&format!("class/flat/own_{name}.py"), "TWO = 2");
    }
    desk.write("class/flat/util (1).py", solved("twice"))
        .write("class/flat/util.py", solved("double"));
    run(&desk, "verify sheet").success();
    run(&desk, "grade sheet class --out out").success();
    assert_eq!(
        table(&desk, "out/grades.csv", "id points"),
        ["flat 20", "numbered 20", "only-a 10", "only-b 10"]
    );
}
