//! What a course gives programs to build on: jars, packages, and files for those who lack them.

use std::fs;
use std::process::Command;

use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, Graded, PATH, best_sandbox, java};

const DICE: &str = "package course;\npublic class Dice {
    public static int roll() { return new java.util.Random().nextInt(1000000); }
    public static int lost() { return new Lost().hashCode(); }
}\nclass Lost { }";

/// A jar with the class `course.Dice`, but without the one that `lost` needs.
fn course_jar() -> Vec<u8> {
    let desk = Desk::new();
    desk.write("Dice.java", DICE);
    let javac = Command::new("javac")
        .args(["-d", ".", "Dice.java"])
        .current_dir(desk.path(""))
        .status();
    assert!(javac.expect("install a JDK").success());
    zip_of(&[file(
        "course/Dice.class",
        fs::read(desk.path("course/Dice.class")).unwrap(),
    )])
}

fn check(desk: &Desk, arguments: &str) -> Graded {
    Graded::even_if_faulty(desk.testat().arg("check").args(arguments.split(' ')))
}

#[test]
fn a_jar_is_on_the_class_path_and_seeded_in_bundles_too() {
    let desk = Desk::new();
    let exercise = |key: &str| {
        format!(
            "title = 'Dice'\nlanguage.java.{key}\n[[case]]\nname = 'roll'\nseed = 1\nstdout = '?'"
        )
    };
    desk.write("lib/course.jar", course_jar())
        .write(
            "exercise/exercise.toml",
            exercise("libraries = ['../lib/*.jar']"),
        )
        .write(
            "provided/exercise.toml",
            exercise("provide = '../lib/course.jar'"),
        )
        .write(
            "own/Main.java",
            java("System.out.println(new Random().nextInt(1000000));"),
        )
        .write(
            "uses/Main.java",
            java("System.out.println(course.Dice.roll());"),
        )
        .write("lost/Main.java", java("course.Dice.lost();"));
    run(&desk, "pack exercise --out bundle").success();
    let seeded = check(&desk, "exercise own");
    seeded.assert_all("wrong-output", "got");
    for arguments in ["exercise uses --fresh", "provided uses", "bundle uses"] {
        assert_eq!(
            check(&desk, arguments).message(),
            seeded.message(),
            "{arguments}"
        );
    }
    check(&desk, "exercise lost").assert_all("internal-error", "course/Lost");

    desk.write(
        "lib/course.jar",
        "version https://git-lfs.github.com/spec/v1",
    );
    check(&desk, "exercise uses").assert_all("internal-error", "course.jar");
    fs::remove_file(desk.path("lib/course.jar")).unwrap();
    check(&desk, "exercise uses").assert_all("internal-error", "../lib/*.jar");
    run(&desk, "pack exercise --out other")
        .code(2)
        .stderr(contains("../lib/*.jar"));
}

#[test]
#[cfg(unix)]
fn a_missing_package_is_named_and_installing_it_grades_again() {
    let program = "import doubling\nprint(doubling.FACTOR * int(input()))";
    let writer = "import doubling\nopen(doubling.__file__, 'a').write('FACTOR = 3')";
    let desk = class_of(
        "language.python.packages = ['doubling']",
        &[("anna", program), ("ben", writer)],
    );
    let mut python = Command::new("python3");
    python
        .env("PATH", &*PATH)
        .args(["-m", "venv", "--without-pip"])
        .arg(desk.path("env"));
    assert!(python.status().expect("install Python 3").success());
    let grade = || {
        let arguments = [
            "grade",
            "exercise",
            "class",
            "--out",
            "out",
            "--sandbox",
            best_sandbox(),
        ];
        desk.testat()
            .env("PATH", desk.path("env/bin"))
            .args(arguments)
            .assert()
    };
    grade().code(3).stderr(contains("pip install doubling"));
    assert!(result(&desk, "anna")["points"].is_null());

    let version = fs::read_dir(desk.path("env/lib"))
        .unwrap()
        .next()
        .unwrap()
        .unwrap();
    let site = version.path().join("site-packages");
    for (factor, points) in [(0, 0), (2, 10)] {
        fs::write(site.join("doubling.py"), format!("FACTOR = {factor}\n")).unwrap();
        fs::create_dir(site.join(format!("doubling-{factor}.dist-info"))).unwrap();
        grade().success();
        assert_eq!(result(&desk, "anna")["points"], points);
    }
    let is_untouched = fs::read_to_string(site.join("doubling.py")).unwrap() == "FACTOR = 2\n";
    assert_eq!(is_untouched, best_sandbox() != "none");
}

#[test]
fn a_run_that_missed_a_module_is_not_kept() {
    let desk = class_of("", &[("anna", "import tables_x"), ("ben", TEN_POINTS)]);
    grade(&desk).success();
    assert_eq!(fs::read_dir(desk.path("out/cache")).unwrap().count(), 1);
}

#[test]
fn a_students_own_file_wins_over_one_that_is_provided_if_missing() {
    let desk = Desk::with_exercise(
        "language.java.provide-if-missing = 'Metric.java'\nlanguage.python.provide-if-missing = 'metric.py'
        [[case]]\nname = 'whose'\nstdout = 'own'",
    );
    let metric = |whose| format!("class Metric {{ static String whose = \"{whose}\"; }}");
    let (in_java, in_python) = (
        java("System.out.println(Metric.whose);"),
        "import metric\nprint(metric.whose)",
    );
    desk.write("exercise/Metric.java", metric("course"))
        .write("exercise/metric.py", "whose = 'course'")
        .write("class/a/Main.java", &in_java)
        .write("class/b/Main.java", in_java + &metric("own"))
        .write("class/c/main.py", in_python)
        .write("class/d/main.py", in_python)
        .write("class/d/metric.py", "whose = 'own'");
    grade(&desk).success();
    for (lacks, has) in [("a", "b"), ("c", "d")] {
        assert_eq!(
            result(&desk, lacks)["cases"][0]["finding"]["actual"],
            "course"
        );
        assert_eq!(result(&desk, lacks)["notes"][0]["kind"], "stood-in");
        assert_eq!(result(&desk, has)["points"], 1);
    }
}

#[test]
fn a_key_for_another_language_or_a_name_for_pip_is_a_mistake() {
    let languages = "language.c.libraries = 'a.jar'\nlanguage.java.packages = 'x'\nlanguage.python.packages = 'scikit-learn'";
    let refusal = run(&class_of(languages, &[]), "doctor exercise").code(2);
    refusal
        .stderr(contains("c has no libraries"))
        .stderr(contains("java has no packages"))
        .stderr(contains("that a program imports"));
}

#[test]
fn a_file_for_those_who_lack_it_neither_starts_nor_gets_in_the_way() {
    let desk = Desk::with_exercise(
        "language.java.provide-if-missing = 'Main.java'\nlanguage.c.provide-if-missing = 'six.c'\ncase = [{ name = 'a', stdout = '6' }]",
    );
    let (six, main) = (
        "int six(void) { return 6; }",
        "#include <stdio.h>\nint six(void);\nint main(void) { printf(\"%d\", six()); }",
    );
    desk.write("exercise/Main.java", java("System.out.println(6);"))
        .write("exercise/six.c", six)
        .write("idle/Idle.java", "class Idle { }")
        .write("whole/main.c", format!("{main}\n{six}"));
    check(&desk, "exercise idle").assert_all("bad-submission", "main");
    check(&desk, "exercise whole").assert_passed();
    run(desk.write("exercise/six.c", main), "check exercise whole")
        .code(2)
        .stderr(contains("six.c has a main"));
}
