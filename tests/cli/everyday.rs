//! The checks that ordinary first-year tasks need, and the warnings for their authors.

use predicates::prelude::*;
use predicates::str::contains;

use crate::support::{Desk, check_one, java};

const AGE: &str =
    "n = input('Name: ')\na = int(input('Age: '))\nprint(n, 'is', a + 1, 'next year')";
const SAMPLE_RUN: &str =
    "stdin = \"Kim\\n30\\n\"\nstdout = \"Name: Kim\\nAge: 30\\nKim is 31 next year\\n\"";

fn case(keys: &str) -> String {
    format!("[[case]]\nname = 'a'\n{keys}\n")
}

/// The kind of finding, or `passed`.
fn found(keys: &str, python: &str) -> String {
    check_one(&case(keys), "main.py", python).case("a")["finding"]["kind"]
        .as_str()
        .unwrap_or("passed")
        .to_owned()
}

fn with_reference(keys: &str, python: &str) -> Desk {
    let desk = Desk::with_exercise(&format!("reference = 'ref'\n{}", case(keys)));
    desk.write("exercise/ref/main.py", python);
    desk
}

#[test]
fn a_sample_run_is_the_expected_output_in_any_language() {
    let toml = case(&format!("{SAMPLE_RUN}\necho = true"));
    check_one(&toml, "main.py", AGE).assert_passed();
    let c = "#include <stdio.h>\nint main() { char n[9]; int a; printf(\"Name: \"); scanf(\"%s\", n); printf(\"Age: \"); scanf(\"%d\", &a); printf(\"%s is %d next year\\n\", n, a + 1); }";
    check_one(&toml, "m.c", c).assert_passed();
    let body = "var in = new Scanner(System.in); System.out.print(\"Name: \"); var n = in.next(); System.out.print(\"Age: \"); System.out.println(n + \" is \" + (in.nextInt() + 1) + \" next year\");";
    check_one(&toml, "Main.java", java(body)).assert_passed();
    check_one(&toml, "main.py", AGE.replace("+ 1", "")).assert_all("wrong-output", "line 3");
    let unechoed = check_one(&case(SAMPLE_RUN), "main.py", AGE);
    unechoed.assert_all("needs-review", "echo = true");
    assert_eq!(
        unechoed.case("a")["evidence"]["diagnosis"]["kind"],
        "sample-run"
    );
}

#[test]
fn each_key_passes_what_it_should_and_no_more() {
    let writes = "writes = { 'out/sum.txt' = \"7\\n\" }";
    let write = |text: &str| {
        format!("import os; os.mkdir('out'); open('out/sum.txt', 'w').write('{text}')")
    };
    for (keys, python, expected) in [
        (writes, &*write("7"), "passed"),
        (writes, &write("8"), "file-differs"),
        (writes, "print(7)", "file-missing"),
        (
            "writes = { 'a' = 'x' }",
            "import os; os.symlink('/usr/bin/env', 'a')",
            "file-missing",
        ),
        (
            "writes = { 'a' = 'x' }",
            "import os; os.mkfifo('a')",
            "file-missing",
        ),
        (
            "stderr-contains = ['Usage']\nexit-code = 'any'",
            "exit('Usage: sum')",
            "passed",
        ),
        (
            "stderr-contains = ['Usage']",
            "print('Usage')",
            "stderr-missing",
        ),
        (
            "stderr-contains = ['Usage']",
            "import sys; sys.stderr.write('.' * 50000 + 'Usage' + '.' * 50000)",
            "passed",
        ),
        ("stdout = ''\nexit-code = 'any'", "1 / 0", "crashed"),
        (
            "stdout = ''\nexit-code = 'any'",
            "import os; os.abort()",
            "signalled",
        ),
        (
            "stdout = \"a\\nb\\nb\"\ncompare = 'any-order'",
            "print('b\\na\\nb')",
            "passed",
        ),
        (
            "stdout = \"a\\nb\\nb\"\ncompare = 'any-order'",
            "print('b\\na')",
            "line-missing",
        ),
        (
            "stdout = \"a\\nb\"\ncompare = 'any-order'",
            "print('b\\na\\na')",
            "line-extra",
        ),
        (
            "contains = ['4']\nwhole-words = true",
            "print(164, -4, 4.5)",
            "text-missing",
        ),
        (
            "contains = ['4']\nwhole-words = true",
            "print('It is 4.')",
            "passed",
        ),
        (
            "contains = ['valid']\nwhole-words = true",
            "print('invalid')",
            "text-missing",
        ),
        (
            "not-contains = ['valid']\nwhole-words = true",
            "print('invalid')",
            "passed",
        ),
        (
            "stdout = 'Balance: 10500.00'\ntolerance = { absolute = 0.01 }",
            "print('Balance: 10600.00')",
            "word-differs",
        ),
        (
            "stdout = 'Balance: 10500.00'\ntolerance = { absolute = 0.01 }",
            "print('Balance: 10500.01')",
            "passed",
        ),
        (
            "stdout = '0.0001'\ntolerance = { relative = 0.01 }",
            "print(0.0002)",
            "word-differs",
        ),
        (
            "stdout = 'p,0.333,0.667'\ntolerance = 0.001",
            "print('p', 1/3, 2/3, sep=',')",
            "passed",
        ),
        (
            "stdout = '0 0.447214'\ntolerance = 1e-4",
            "print('-0', 0.4472136)",
            "passed",
        ),
        ("stdout = 'é'", "print('e\\u0301')", "passed"),
        (
            "stdout = \"é\\n\"\ncompare = 'exact'",
            "print('e\\u0301')",
            "line-differs",
        ),
    ] {
        assert_eq!(found(keys, python), expected, "{keys} with {python}");
    }
    let dialogue = "dialogue = [{ send = '41' }, { expect = '4' }]\nwhole-words = true";
    assert_ne!(found(dialogue, "input(); print(164)"), "passed");
    assert_eq!(found(dialogue, "input(); print(4)"), "passed");
}

#[test]
fn a_written_file_is_shown_unless_hidden_and_must_not_be_handed_in_ready_made() {
    let desk = Desk::with_exercise(
        &(case("writes = { 'sum.txt' = '7' }")
            + "[[case]]\nname = 'b'\nhidden = true\nwrites = { 'sum.txt' = 'classified' }"),
    );
    desk.write("submission/main.py", "open('sum.txt', 'a').write('')")
        .write("submission/sum.txt", "7");
    let check = || {
        desk.testat()
            .args(["check", "exercise", "submission"])
            .assert()
            .code(1)
    };
    check().stdout(contains("Expected in sum.txt").and(contains("classified").not()));
    desk.write("submission/main.py", "open('sum.txt', 'w').write('12')");
    check().stdout(contains("Your sum.txt").and(contains("1 │ 12")));
}

#[test]
fn a_checker_sees_the_written_files() {
    let desk = Desk::with_exercise(&case(
        "checker = { source = 'same.py' }\nwrites = { 'sum.txt' = '7' }",
    ));
    let checker = "import sys\nread = lambda folder: float(open(sys.argv[3] + folder + '/sum.txt').read())\nexit(42 if read('written') == read('expected') else 43)";
    desk.write("exercise/same.py", checker);
    for (text, verdict) in [("7.0", "passed"), ("8", "wrong-output")] {
        desk.write(
            "submission/main.py",
            format!("open('sum.txt', 'w').write('{text}')"),
        );
        assert_eq!(desk.check().verdicts(), [verdict]);
    }
}

#[test]
fn bonus_points_count_but_are_not_part_of_the_maximum() {
    let toml = case("stdout = '7'\npoints = 4")
        + "[[case]]\nname = 'b'\ngroup = 'extra'\ncontains = ['7 ']\n[[group]]\nname = 'extra'\nbonus = true\npoints = 2\n[[case]]\nname = 'c'\ncontains = ['7 ']\nbonus = true";
    for (python, points) in [("print(7)", 4.0), ("print('7 ')", 7.0)] {
        let graded = check_one(&toml, "main.py", python);
        let submission = graded.assert_passed().submission();
        assert_eq!(
            (
                submission["points"].as_f64(),
                submission["max_points"].as_f64()
            ),
            (Some(points), Some(4.0))
        );
    }
}

#[test]
fn record_writes_sample_runs_and_files_and_verify_accepts_them() {
    let desk = with_reference(
        "stdin = \"Kim\\n30\\n\"\necho = true\nwrites = { 'log.txt' = '' }",
        &format!("{AGE}\nopen('log.txt', 'w').write(n)"),
    );
    desk.testat()
        .args(["record", "exercise"])
        .assert()
        .success();
    let toml = desk.read("exercise/exercise.toml");
    assert!(
        toml.contains("Name: Kim") && toml.contains("Age: 30") && toml.matches("Kim").count() == 4,
        "{toml}"
    );
    desk.testat()
        .args(["verify", "exercise"])
        .assert()
        .success();
}

#[test]
fn the_author_is_warned_of_what_is_seldom_meant() {
    for (keys, python, warning, is_warned) in [
        (
            "stdout = \"7\\u00a0EUR\"",
            "print('7\\xa0EUR')",
            "U+00A0",
            true,
        ),
        ("stdout = '7 €'", "print('7 €')", "U+", false),
        (SAMPLE_RUN, AGE, "echo = true", true),
        ("stdout = ''", "pass", "printed nothing", true),
    ] {
        for command in ["verify", "record"] {
            let output = with_reference(keys, python)
                .testat()
                .args([command, "exercise"])
                .output()
                .unwrap();
            let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            assert_eq!(
                told.contains(warning),
                is_warned,
                "{command} {keys}: {told}"
            );
        }
    }
}

#[test]
fn new_only_offers_to_skip_cases_and_warns_too() {
    let desk = Desk::new();
    desk.write("model/main.py", "print('7\\xa0EUR')")
        .write("inputs/a.in", "1");
    desk.testat()
        .args(["new", "task", "--reference", "model", "--inputs", "inputs"])
        .assert()
        .success()
        .stderr(contains("U+00A0"));
    assert!(
        desk.read("task/exercise.toml")
            .contains("\n# skip-after-timeouts = ")
    );
}
