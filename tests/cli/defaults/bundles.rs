//! What only hidden tests use stays out of the students' bundle.

use predicates::str::contains;
use walkdir::WalkDir;

use crate::classes::run;
use crate::support::{Desk, Graded};

const HEAD: &str = "import unittest\nfrom m import f\n";
const DOUBLES: &str = "def f(x): return 2 * x";

/// Packs the exercise, and asserts that the submission passes all that is left, and that 987 is nowhere.
#[track_caller]
fn assert_packed(desk: &Desk, visible_tests: usize) {
    desk.check().assert_passed();
    run(desk, "pack exercise --out bundle").success();
    let files = WalkDir::new(desk.path("bundle")).into_iter().flatten();
    for file in files.filter(|entry| entry.file_type().is_file()) {
        let text = std::fs::read_to_string(file.path()).unwrap();
        let is_list = file.file_name() == "testat-tests.json";
        assert!(
            is_list || !text.contains("987"),
            "{:?}: {text}",
            file.path()
        );
    }
    let at_home = Graded::by(desk.testat().args(["check", "bundle", "submission"]));
    assert_eq!(at_home.assert_passed().verdicts().len(), visible_tests);
}

fn python_suite(source: &str, tests: &str) -> Desk {
    let desk = Desk::with_exercise(&format!(
        "suite = [{{ source = {source} }}]\ncase = [{{ name = 'T.test_hidden', hidden = true }}]"
    ));
    desk.write("exercise/test_m.py", format!("{HEAD}{tests}"))
        .write("submission/m.py", DOUBLES);
    desk
}

#[test]
fn a_table_a_helper_and_a_data_file_go_with_their_hidden_test() {
    let tests = "from answers import OPEN, SECRET\nTABLE = [(987, 1974)]\n\
        def load(name): return [tuple(map(int, open(f'data/{name}.txt').read().split()))]\n\
        class T(unittest.TestCase):\n    \
        def check(self, rows):\n        for a, b in rows: self.assertEqual(f(a), b)\n    \
        def test_shown(self): self.check(OPEN + load('small'))\n    \
        def test_hidden(self): self.check(TABLE + SECRET + load('large')); open('extra.txt').close()\n";
    let desk = python_suite("['test_m.py', 'answers.py', 'data', 'extra.txt']", tests);
    desk.write(
        "exercise/answers.py",
        "OPEN = [(1, 2)]\nSECRET = [(-987, -1974)]\n",
    )
    .write("exercise/data/small.txt", "3 6")
    .write("exercise/data/large.txt", "9870 19740")
    .write("exercise/extra.txt", "987");
    assert_packed(&desk, 1);
    assert!(!desk.path("bundle/data/large.txt").exists());

    desk.write(
        "submission/m.py",
        "def f(x): raise Exception(open('test_m.py').read())",
    );
    assert!(
        !desk.check().results["submissions"][0]["cases"]
            .to_string()
            .contains("1974")
    );
}

#[test]
fn a_helper_that_a_hidden_suite_shares_is_cut_too() {
    let desk = Desk::with_exercise(
        "suite = [{ source = ['test_a.py', 'answers.py'] }, { source = ['test_b.py', 'answers.py'], hidden = true }]",
    );
    let tests = |class: &str, table: &str| {
        format!(
            "{HEAD}import answers\nclass {class}(unittest.TestCase):\n    def test(self): self.assertEqual(f(answers.{table}[0]), answers.{table}[1])\n"
        )
    };
    desk.write("exercise/test_a.py", tests("A", "OPEN"))
        .write("exercise/test_b.py", tests("B", "SECRET"))
        .write(
            "exercise/answers.py",
            "OPEN = (1, 2)\nSECRET = (987, 1974)\n",
        )
        .write("submission/m.py", DOUBLES);
    assert_packed(&desk, 1);
}

#[test]
fn a_data_file_that_either_test_may_read_is_never_shipped_on_a_guess() {
    let tests = "def load(n): return int(open(f'data/in{n}.txt').read())\nclass T(unittest.TestCase):\n    \
        def test_shown(self): f(load(1))\n    def test_hidden(self): f(load(2))\n";
    let desk = python_suite("['test_m.py', 'data']", tests);
    desk.write("exercise/data/in1.txt", "1")
        .write("exercise/data/in2.txt", "987");
    desk.check().assert_passed();
    run(&desk, "pack exercise --out bundle")
        .code(2)
        .stderr(contains(
            "not clear whether only hidden tests read data/in1.txt",
        ));
}

#[test]
#[ignore = "needs JUnit"]
fn a_junit_files_fields_and_helpers_go_with_their_hidden_test() {
    let desk = Desk::with_exercise(
        "suite = [{ source = ['MTest.java'] }]\ncase = [{ name = 'MTest.hidden', hidden = true }]",
    );
    let tests = "import org.junit.jupiter.api.*;\nclass MTest {\n  static final int[] TABLE = { 987, 1974 };\n  int[] open, more;\n  int[] last;\n\
        @BeforeEach void fill() {\n open = new int[] { 1, 2 };\n last = new int[] { 9870, 19740 };\n }\n\
        void check(int[] row) { Assertions.assertEquals(row[1], M.f(row[0])); }\n\
        int[] computed() { return new int[] { -987, -1974 }; }\n\
        @Test void shown() { check(open); }\n  @Test void hidden() { check(TABLE); check(last); check(computed()); }\n}\n";
    desk.write("exercise/MTest.java", tests).write(
        "submission/M.java",
        "class M { static int f(int x) { return 2 * x; } }",
    );
    assert_packed(&desk, 1);
}
