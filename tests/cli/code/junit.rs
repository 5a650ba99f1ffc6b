//! A course's own JUnit files, with the real frameworks.

use predicates::str::contains;

use super::*;
use crate::classes::run;
use crate::support::column;

fn exercise_with(suite: &str) -> Desk {
    let desk = Desk::new();
    desk.testat()
        .args(["new", "exercise", "--reference"])
        .arg(repo(IMAGE))
        .arg("--suite")
        .arg(repo(&format!("tests/data/suites/{suite}.java")))
        .assert()
        .success()
        .stdout(contains("20 cases"));
    desk
}

/// The sample suites have each test in one line.
fn assert_renaming_fails_exactly_the_users(suite: &str) {
    let (desk, source) = (
        exercise_with(suite),
        read(&format!("tests/data/suites/{suite}.java")),
    );
    class_with_renamed_methods(&desk);
    let results = desk.grade("exercise", "class", "out", &[]);
    for method in METHODS {
        let uses_it = |name: &&str| {
            let head = format!(" {}(", name.rsplit('.').next().unwrap());
            let line = source.lines().find(|line| line.contains(&head)).unwrap();
            line.replace("assertRows", ".rows")
                .contains(&format!(".{method}("))
        };
        let names = column(&results["submissions"][0]["cases"], "name").into_iter();
        let expected: BTreeSet<_> = names
            .filter(uses_it)
            .map(|name| format!("{name}: compile-error"))
            .collect();
        assert!(expected.len() >= 2);
        assert_eq!(failures(&results, method), expected, "{method}");
    }
}

#[test]
#[ignore = "needs JUnit"]
fn renaming_a_method_fails_exactly_the_junit_4_tests_that_use_it() {
    assert_renaming_fails_exactly_the_users("Junit4Test");
}

#[test]
#[ignore = "needs JUnit"]
fn renaming_a_method_fails_exactly_the_junit_5_tests_that_use_it() {
    assert_renaming_fails_exactly_the_users("Junit5Test");
}

#[test]
#[ignore = "needs JUnit"]
fn what_ends_the_jvm_fails_one_test_and_the_rest_still_run() {
    for (suite, class) in [
        ("Junit4Test", "Junit4Test.Plain"),
        ("Junit5Test", "Junit5Test"),
    ] {
        let desk = exercise_with(suite);
        let mistakes = "if (rows[0].equals(\"a\")) Runtime.getRuntime().halt(0);";
        let in_fill = "if (colour == '.') { while (x > 0) x = 1; }";
        hand_in_image(&desk, "wild", |code| {
            code.replace(
                "pixels = new char[rows.length][];",
                &format!("{mistakes} pixels = new char[rows.length][];"),
            )
            .replace("char old =", &format!("{in_fill} char old ="))
            .replace(
                "pixels = new char[height][width];",
                "if (width == 2) System.exit(0); pixels = new char[height][width];",
            )
        });
        hand_in_image(&desk, "packaged", |code| {
            format!("package shop.v2;\n{code}")
        });
        desk.write(
            "class/packaged/Test.java",
            "package shop.v2; class Test { }",
        );
        let results = desk.grade("exercise", "class", "out", &[]);
        assert_failures(&results, "packaged", &[]);
        let expected = [
            "fillsWithItsOwn: timeout",
            "startsEmpty: runtime-error",
            "uneven: runtime-error",
        ];
        assert_eq!(
            failures(&results, "wild"),
            expected.map(|own| format!("{class}.{own}")).into()
        );
    }
}

#[test]
#[ignore = "needs JUnit"]
fn a_failure_shows_the_assertion_and_the_students_line_unless_it_is_hidden() {
    let desk = exercise_with("Junit5Test");
    let toml = desk.read("exercise/exercise.toml")
        + "[[case]]\nname = 'Junit5Test.transposes'\nhidden = true";
    desk.write("exercise/exercise.toml", toml);
    hand_in_image(&desk, "anna", |code| {
        code.replace("return pixels[0].length;", "return pixels[0].length + 1;")
    });
    let shown = all_for_students(&desk, "class/anna", &["text"]);
    for part in [
        "the width ==> expected: <3> but was: <4>",
        "AsciiImage.java:67",
    ] {
        assert!(shown.contains(part), "no {part} in {shown}");
    }
    assert!(!shown.contains("\"ac\""), "{shown}");
    let bundled = Graded::by(desk.testat().args(["check", "bundle"]).arg(repo(IMAGE)));
    assert_eq!(bundled.assert_passed().verdicts().len(), 19);
}

#[test]
#[ignore = "needs JUnit"]
fn a_test_that_does_not_fit_the_reference_or_lacks_a_jar_costs_no_point() {
    let desk = exercise_with("Junit4Test");
    let (path, check) = ("exercise/tests/Junit4Test.java", || {
        Graded::even_if_faulty(desk.testat().args(["check", "exercise"]).arg(repo(IMAGE)))
    });
    let source = desk.read(path);
    desk.write(
        path,
        source.replace("assertFalse(image.undo())", "assertFalse(image.udno())"),
    );
    let graded = check();
    assert_eq!(
        graded.case("Junit4Test.Plain.undoesNothing")["verdict"],
        "internal-error"
    );
    assert!(
        graded.message().contains("Junit4Test.java:57"),
        "{}",
        graded.message()
    );
    let mocking = source.replace("assertFalse(image.undo())", "Mockito.reset(image)");
    desk.write(path, format!("import org.mockito.Mockito; {mocking}"));
    assert!(check().message().contains("org.mockito"));
    run(&desk, "doctor exercise")
        .code(3)
        .stdout(contains("libraries"));
}
