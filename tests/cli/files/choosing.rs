use predicates::prelude::*;
use predicates::str::contains;

use super::*;
use crate::classes::{grade, result, rows, run};

const SUM: &str = "a, b = map(int, input().split())\nprint(a + b)";
const PRODUCT: &str = "a, b = map(int, input().split())\nprint(a * b)";
const MAX: &str = "print(max(map(int, input().split())))";

fn sheet() -> Desk {
    let desk = Desk::with_exercise(
        "task = [{ exercise = 'sum' }, { exercise = 'product' }, { exercise = 'max' }]",
    );
    for (task, answer) in [("sum", 7), ("product", 12), ("max", 4)] {
        let toml =
            format!("title = 'x'\ncase = [{{ name = 'a', stdin = '3 4', stdout = '{answer}' }}]");
        desk.write(&format!("exercise/{task}/exercise.toml"), toml);
    }
    desk
}

fn marks(desk: &Desk, out: &str) -> Vec<String> {
    let rows = rows(desk, &format!("{out}/grades.csv"));
    Vec::from_iter(rows[1..].iter().map(|row| format!("{} {}", row[0], row[2])))
}

#[test]
fn a_task_gets_the_same_verdict_alone_as_in_a_sheet() {
    let desk = sheet();
    let uploads: [(&str, Files, &str); 6] = [
        (
            "copy",
            &[("sum.py", "print(0)"), ("sum (1).py", SUM)],
            "needs-review",
        ),
        (
            "fixed",
            &[("sum.py", "print(0)"), ("sum_fixed.py", SUM)],
            "needs-review",
        ),
        ("plain", &[("sum.py", SUM)], "passed"),
        (
            "starter",
            &[("sum.py", "# TODO"), ("my_solution.py", SUM)],
            "needs-review",
        ),
        ("test", &[("SumTest.py", SUM)], "passed"),
        ("txt", &[("sum.py.txt", SUM)], "passed"),
    ];
    for (student, files, _) in uploads {
        write_all(&desk, &format!("alone/{student}"), files);
        write_all(&desk, &format!("class/{student}"), files);
        write_all(
            &desk,
            &format!("class/{student}"),
            &[("product.py", PRODUCT), ("max.py", MAX)],
        );
    }
    let alone = desk.grade("exercise/sum", "alone", "one", &[]);
    let in_sheet = desk.grade("exercise", "class", "out", &[]);
    for (index, (student, _, verdict)) in uploads.iter().enumerate() {
        for results in [&alone, &in_sheet] {
            assert_eq!(
                results["submissions"][index]["cases"][0]["verdict"], *verdict,
                "{student}"
            );
        }
    }
}

#[test]
fn a_task_that_may_be_in_an_archive_which_cannot_be_opened_is_open() {
    let desk = sheet();
    write_all(
        &desk,
        "submission",
        &[
            ("sum.rar", "Rar!"),
            ("product.py", PRODUCT),
            ("max.py", MAX),
        ],
    );
    assert_eq!(
        desk.check().verdicts(),
        ["needs-review", "passed", "passed"]
    );
}

#[test]
fn a_tasks_name_counts_before_a_number_and_the_results_say_so() {
    let desk = sheet();
    write_all(
        &desk,
        "class/anna",
        &[
            ("ex3_sum.py", SUM),
            ("ex3_product.py", PRODUCT),
            ("ex3_max.py", MAX),
        ],
    );
    write_all(&desk, "class/ben", &[("ex3_product.py", PRODUCT)]);
    write_all(
        &desk,
        "class/cem",
        &[
            ("1_max.py", MAX),
            ("2_sum.py", SUM),
            ("3_product.py", PRODUCT),
        ],
    );
    grade(&desk).success();
    assert_eq!(marks(&desk, "out"), ["anna 3", "ben 1", "cem 3"]);
    assert_eq!(
        result(&desk, "ben")["cases"][2]["finding"]["kind"],
        "task-missing"
    );
    let note = &result(&desk, "cem")["notes"][0];
    assert_eq!(
        [&note["task"], &note["files"][0], &note["why"]],
        ["sum", "2_sum.py", "part-of-name"]
    );
}

#[test]
fn two_files_with_the_called_function_are_both_tried() {
    let toml = "[language.python]\n[[case]]\nname = 'total'\ncalls = [{ call = 'total([1, 2])', returns = 3 }]";
    let solution = ("solution.py", "def total(xs): return sum(xs)");
    check(
        toml,
        &[("draft.py", "def total(xs): return None"), solution],
    )
    .assert_all("needs-review", "draft.py, solution.py");
    check(
        toml,
        &[
            ("draft.py", "def total(xs): return xs[0] + xs[1]"),
            solution,
        ],
    )
    .assert_passed();
}

#[test]
fn two_weeks_may_have_a_module_of_one_name() {
    let calls = |call: &str| {
        format!(
            "[language.python]\n[[case]]\nname = 'a'\ncalls = [{{ call = '{call}', returns = 3 }}]"
        )
    };
    let weeks = [
        ("week2/bank.py", "def bank(): return 1"),
        ("week6/bank.py", "def value(): return 3"),
    ];
    check(
        &calls("value() * bank()"),
        &[weeks[0], ("week6/other.py", weeks[1].1)],
    )
    .assert_passed();
    check(
        &calls("value() + fee()"),
        &[("week2/bank.py", "def fee(): return 0"), weeks[1]],
    )
    .assert_passed();
    check(&calls("bank.value()"), &weeks).assert_all("needs-review", "week6/bank.py");
}

#[test]
fn a_broken_file_costs_only_the_cases_that_reach_it() {
    let counter = (
        "lab1/Counter.java",
        "public class Counter { public static int twice(int n) { return 2 * n; } }",
    );
    let later = (
        "lab2/Later.java",
        "public class Later { static int todo() { } }",
    );
    let twice = "[language.java]\n[[case]]\nname = 'twice'\ncalls = [{ call = 'Counter.twice(3)', returns = 6 }]\n";
    check(twice, &[counter, later]).assert_passed();

    let desk = Desk::with_exercise(&format!(
        "{twice}[[case]]\nname = 'todo'\ncalls = [{{ call = 'Later.todo()', returns = 1 }}]"
    ));
    write_all(&desk, "class/anna", &[counter, later]);
    grade(&desk).success();
    let first = result(&desk, "anna");
    assert_eq!(
        [&first["cases"][0]["verdict"], &first["cases"][1]["verdict"]],
        ["passed", "compile-error"]
    );
    assert!(first["compiler"].is_object());
    grade(&desk).success();
    assert_eq!(result(&desk, "anna"), first);
}

#[test]
fn a_needed_file_stays_although_it_holds_a_test() {
    let solution = "import unittest\ndef greet(): return 'hello'\nclass T(unittest.TestCase):\n    def test(self): pass";
    check(
        HELLO,
        &[
            ("main.py", "from sol import *\nprint(greet())"),
            ("sol.py", solution),
        ],
    )
    .assert_passed();
    let main = "public class Main { public static void main(String[] x) { System.out.println(Words.HELLO); } }";
    let words = "import org.junit.Test;\nclass Words { static String HELLO = \"hello\"; }";
    check(HELLO, &[("Main.java", main), ("Words.java", words)]).assert_passed();
    let with_test = words.replace("{ static", "{ @Test void t() {} static");
    check(HELLO, &[("Main.java", main), ("Words.java", &with_test)])
        .assert_all("compile-error", "org.junit does not exist");
}

#[test]
fn an_escape_in_a_character_does_not_confuse_the_reading_of_void_main() {
    let code =
        "#include <stdio.h>\nvoid main() { char k[] = {'\\033','}'}; (void)k; puts(\"hello\"); }";
    check(HELLO, &[("m.c", code)]).assert_passed();
}

#[test]
fn a_python_package_keeps_its_folder() {
    let package = [
        ("shop/__init__.py", "from .calc import double"),
        (
            "shop/calc.py",
            "from .factor import TWO\ndef double(x): return TWO * x",
        ),
        ("shop/factor.py", "TWO = 2"),
    ];
    let desk = Desk::with_exercise("[[suite]]\nsource = ['test_shop.py']");
    let suite = "import unittest, shop\nclass T(unittest.TestCase):\n    def test_double(self): self.assertEqual(shop.double(4), 8)";
    write_all(
        desk.write("exercise/test_shop.py", suite),
        "submission",
        &package,
    );
    desk.check().assert_passed();
    let calls = "[language.python]\n[[case]]\nname = 'a'\ncalls = [{ call = 'double(4)', returns = 8 }, { call = 'shop.double(1)', returns = 2 }]";
    check(calls, &package).assert_passed();
    for import in [
        "from .words import HELLO",
        "from app.words import HELLO",
        "from words import HELLO",
    ] {
        let main = format!("{import}\nprint(HELLO)");
        check(
            HELLO,
            &[("app/main.py", &main), ("app/words.py", "HELLO = 'hello'")],
        )
        .assert_passed();
    }
}

#[test]
fn a_stub_that_the_suite_imports_is_doubted_if_a_fixed_file_lies_beside_it() {
    let desk = Desk::with_exercise("[[suite]]\nsource = ['test_calc.py']");
    let suite = "import unittest, calc\nclass T(unittest.TestCase):\n    def test_double(self): self.assertEqual(calc.double(4), 8)";
    desk.write("exercise/test_calc.py", suite)
        .write("submission/calc.py", "def double(x): pass")
        .write("submission/calc_fixed.py", "def double(x): return 2 * x");
    desk.check()
        .assert_all("needs-review", "calc.py, calc_fixed.py");
}

#[test]
fn the_compiler_tells_whether_a_name_means_another_weeks_class() {
    let main = |body: &str| {
        format!(
            "import java.util.*; public class Main {{ public static void main(String[] x) {{ System.out.println({body}); }} }}"
        )
    };
    let list = (
        "week1/List.java",
        "class List { static String word() { return \"hello\"; } }",
    );
    check(
        HELLO,
        &[
            ("week2/Main.java", &main("List.of(\"hello\").get(0)")),
            list,
        ],
    )
    .assert_passed();
    let words = (
        "week1/Words.java",
        "class Words { static String HELLO = \"hello\"; }",
    );
    check(HELLO, &[("week2/Main.java", &main("Words.HELLO")), words]).assert_passed();
}

#[test]
fn the_linker_tells_that_a_macro_has_hidden_a_definition() {
    let main =
        "#include <stdio.h>\nconst char *get_word(void);\nint main(void) { puts(get_word()); }";
    let hidden = "#define GET(name) const char *get_##name(void) { return \"hello\"; }\nGET(word)";
    check(HELLO, &[("main.c", main), ("made.c", hidden)]).assert_passed();
}

#[test]
fn a_file_that_only_reflection_or_another_compiler_would_use_leaves_the_mark_open() {
    let main = "class Main { public static void main(String[] a) throws Exception { Class.forName(\"Plug\"); } }";
    let plug = "class Plug { static { System.out.println(\"hello\"); } }";
    check(HELLO, &[("Main.java", main), ("Plug.java", plug)])
        .assert_all("needs-review", "Plug.java");
    let main = "extern \"C\" void greet();\nint main() { greet(); }";
    check(
        HELLO,
        &[("main.cpp", main), ("greet.c", "void greet(void) {}")],
    )
    .assert_all("needs-review", "greet.c");
}

#[test]
fn a_program_among_a_projects_tests_is_found_if_there_is_no_other() {
    let main = crate::support::java("System.out.println(\"hello\");");
    check(
        HELLO,
        &[("pom.xml", ""), ("src/test/java/Main.java", &main)],
    )
    .assert_passed();
}

#[test]
fn folder_picks_one_week_of_a_repository() {
    let weeks = [
        ("lab2/main.py", "print('hello')"),
        ("lab3/main.py", "from shared.words import BYE\nprint(BYE)"),
        ("shared/words.py", "BYE = 'bye'"),
    ];
    check(&format!("folder = 'lab2'\n{HELLO}"), &weeks).assert_passed();
    check(&format!("folder = 'lab3'\n{HELLO}"), &weeks).assert_all("wrong-output", "bye");
    check(
        &format!("folder = 'lab7'\n{HELLO}"),
        &[("a.py", "print('hello')"), ("b.py", "print()")],
    )
    .assert_all("needs-review", "looked for lab7/");
    check(
        &format!("folder = 'lab2'\n{HELLO}"),
        &[weeks[0], ("lab2/old/main.py", "print()")],
    )
    .assert_passed();
    check(HELLO, &weeks).assert_all("needs-review", "lab2/main.py, lab3/main.py");
    run(
        &Desk::with_exercise(&format!("folder = '../up'\n{HELLO}")),
        "check exercise .",
    )
    .code(2)
    .stderr(contains("a folder inside each submission"));
}

#[test]
fn a_call_gets_no_points_from_outside_the_folder() {
    let toml = "folder = 'lab3'\n[language.python]\n[[case]]\nname = 'a'\ncalls = [{ call = 'one() + two()', returns = 3 }]";
    let weeks = [
        ("lab2/b.py", "def one(): return 1"),
        ("lab3/a.py", "def two(): return 2"),
    ];
    check(toml, &weeks).assert_all("needs-review", "might do better with lab2/b.py");
}

#[test]
fn a_driver_gets_no_points_from_outside_the_folder() {
    let python = [
        ("main.py", "import words\nprint(words.first())"),
        ("words.py", "def first(): return 'hello'"),
        ("other.py", "def second(): return 2"),
    ];
    let java = [
        (
            "Main.java",
            "class Main { public static void main(String[] a) { System.out.println(Words.first); } }",
        ),
        (
            "Words.java",
            "class Words { static String first = \"hello\"; }",
        ),
        ("Other.java", "class Other {}"),
    ];
    let c = [
        (
            "main.c",
            "#include <stdio.h>\nchar *first(void);\nint main(void) { puts(first()); }",
        ),
        ("words.c", "char *first(void) { return \"hello\"; }"),
        ("other.c", "int second(void) { return 2; }"),
    ];
    for (language, [driver, wanted, other]) in [("python", python), ("java", java), ("c", c)] {
        let check_week = |week: &str| {
            let name = driver.0;
            let desk = Desk::with_exercise(&format!(
                "folder = '{week}'\n[language.{language}]\nprovide = ['{name}']\nmain = '{name}'\n{HELLO}"
            ));
            write_all(&desk, "exercise", &[driver]);
            write_all(&desk, "submission/lab2", &[wanted]);
            write_all(&desk, "submission/lab3", &[other]);
            desk.check()
        };
        check_week("lab2").assert_passed();
        check_week("lab3").assert_all("needs-review", &format!("lab2/{}", wanted.0));
    }
}

#[test]
fn the_tutor_hears_of_a_start_that_main_does_not_name_and_the_log_says_what_was_tried() {
    let desk = Desk::with_exercise(&format!("[language.python]\nmain = 'wanted.py'\n{HELLO}"));
    write_all(&desk, "class/anna", &[("other.py", "print('hello')")]);
    write_all(
        &desk,
        "class/ben",
        &[("wanted.py", "print('hi')"), ("old.py", "print('ho')")],
    );
    let warning = contains("another file than `main` names").and(contains("\"anna\""));
    run(&desk, "grade exercise class --out out")
        .success()
        .stderr(warning.and(contains("trying").not()));
    let log = contains("name=\"ben\"")
        .and(contains("trying \"old.py\" too"))
        .and(contains("running \"hello\" again"));
    run(&desk, "grade exercise class --out out --verbose")
        .success()
        .stderr(log);
    assert_eq!(marks(&desk, "out"), ["anna 1", "ben 0"]);
}
