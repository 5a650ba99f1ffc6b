use std::fs;

use predicates::str::contains;

use super::{DOUBLES, testat};
use crate::support::{Desk, java, named, repo};

#[test]
fn a_reference_and_five_inputs_become_a_graded_class_in_two_commands() {
    let desk = Desk::new();
    let program = |result: &str| {
        java(&format!(
            "int n = new Scanner(System.in).nextInt(); System.out.println({result});"
        ))
    };
    desk.write("Main.java", program("2 * n"))
        .write("class/right/Main.java", program("n + n"))
        .write("class/wrong/Main.java", program("n * n"));
    for (number, name) in ["a.txt", "b.in", "c.i1", "input.4", "deep/e"]
        .iter()
        .enumerate()
    {
        desk.write(&format!("inputs/{name}"), format!("{number}\r\n"));
    }
    testat(&desk, "new double --reference Main.java --inputs inputs")
        .success()
        .stdout(contains("has 5 cases"));
    let graded = &desk.grade("double", "class", "out", &[])["submissions"];
    assert_eq!(named(graded, "id", "right")["points"], 5);
    assert_eq!(named(graded, "id", "wrong")["points"], 2);
}

#[test]
fn pairs_keep_their_expected_output_and_bring_no_other_files() {
    let desk = Desk::new();
    desk.write("old/a.i1", "1\n")
        .write("old/a.o1", "3\n")
        .write("old/notes.txt", "")
        .write("model.py", DOUBLES);
    testat(&desk, "new exercise --pairs old --reference model.py").success();
    assert_eq!(desk.read("exercise/data/a.o1"), "3\n");
    assert!(!desk.path("exercise/data/notes.txt").exists());
    testat(&desk, "verify exercise")
        .code(1)
        .stdout(contains("it should pass `a.1`"));
}

#[test]
fn with_nothing_to_start_from_it_is_a_working_sample_with_its_schema() {
    let desk = Desk::new();
    testat(&desk, "new .").success();
    assert!(
        desk.read("exercise.toml")
            .starts_with("#:schema ./exercise.schema.json\n")
    );
    assert_eq!(
        desk.read_json("exercise.schema.json")["required"][0],
        "title"
    );
    desk.write("main.py", "print(sum(map(int, input().split())))");
    testat(&desk, "check . main.py").success();
}

#[test]
fn a_helper_that_the_reference_uses_is_provided() {
    let desk = Desk::new();
    desk.write(
        "die.py",
        "from zufall import zufallszahl\nprint(zufallszahl(10**9))",
    );
    testat(&desk, "new die --reference die.py").success();
    testat(&desk, "check die die.py").success();
}

#[test]
fn a_reference_that_needs_input_leaves_a_case_to_fill_in() {
    let desk = Desk::new();
    desk.write("model.py", DOUBLES);
    testat(&desk, "new double --reference model.py")
        .success()
        .stdout(contains("testat record double"));
    let toml = desk
        .read("double/exercise.toml")
        .replace("stdin = \"\"", "stdin = '4'");
    desk.write("double/exercise.toml", toml);
    testat(&desk, "record double")
        .success()
        .stdout(contains("+ 8"));
}

#[test]
fn a_copy_of_a_bundled_exercise_has_its_solutions_and_is_up_to_date() {
    let desk = Desk::new();
    testat(&desk, "new shop --from asciishop").success();
    assert!(!desk.read("shop/exercise.toml").contains("../"));
    assert_eq!(
        desk.read("shop/solutions/rust/main.rs"),
        fs::read_to_string(repo("reference/asciishop/rust/main.rs")).unwrap()
    );
    testat(&desk, "record shop --dry-run").success();
}

#[test]
fn a_failure_leaves_nothing_behind_and_nothing_is_overwritten() {
    let desk = Desk::new();
    desk.write("model.py", DOUBLES)
        .write("taken/word.txt", "four\n")
        .write("taken/word.in", "4\n");
    for (words, code, cause) in [
        ("new taken", 2, "no empty folder"),
        ("new model.py", 2, "no empty folder"),
        ("new a/b --from nothing", 2, "asciishop"),
        ("new a/b --reference nothing.py", 2, "nothing.py"),
        ("new a/b --reference taken", 2, "taken"),
        (
            "new a/b --pairs taken",
            2,
            "word.in has no file with its expected output",
        ),
        (
            "new a/b --reference model.py --inputs taken",
            2,
            "two inputs",
        ),
        (
            "new a/b --reference model.py --inputs taken/word.txt",
            3,
            "ValueError",
        ),
    ] {
        testat(&desk, words).code(code).stderr(contains(cause));
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 2, "{words}");
    }
    assert_eq!(desk.read("model.py"), DOUBLES);
}

#[test]
fn backups_and_a_readme_are_no_inputs() {
    let desk = Desk::new();
    desk.write("model.py", DOUBLES);
    for name in ["a.txt", "a.txt~", "a.bak", "README.md"] {
        desk.write(&format!("inputs/{name}"), "1");
    }
    testat(&desk, "new one --reference model.py --inputs inputs").stdout(contains("has 1 case."));
    desk.write("inputs/output1.txt", "2");
    testat(&desk, "new two --reference model.py --inputs inputs")
        .code(2)
        .stderr(contains("expected output"));
}
