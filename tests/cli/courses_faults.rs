//! What the course or the host gets wrong is never a student's zero.

use std::fs;

use predicates::prelude::*;
use predicates::str::contains;
use walkdir::WalkDir;

use crate::classes::*;
use crate::support::{Desk, Graded, java};

const PILE: &str = "public class Pile { int size() { return 0; } }";
const CASE: &str = "[[case]]\nname = 'size'\nstdout = '0'";

fn with_provided(language: &str, provided: (&str, &str), own: (&str, &str)) -> Desk {
    let desk = Desk::with_exercise(&format!(
        "language.{language}.provide = '{}'\n{CASE}",
        provided.0
    ));
    desk.write(&format!("exercise/{}", provided.0), provided.1)
        .write(&format!("submission/{}", own.0), own.1);
    desk
}

fn check(desk: &Desk) -> Graded {
    Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]))
}

fn driver(imports: &str, body: &str) -> String {
    format!(
        "{imports}\npublic class Driver {{ public static void main(String[] a) {{\n{body}\n}} }}"
    )
}

#[test]
fn an_error_in_a_provided_file_names_that_file_and_its_line() {
    let (syntax, types) = (
        driver("", "Pile p = new Pile()"),
        driver("", "int n = \"\"; new Pile();"),
    );
    let library = driver("import org.course.Calc;", "new Pile();");
    let c = (
        "pile.c",
        "#include \"pile.h\"\nint main(void) { return 0; }",
    );
    let samples = [
        (
            "java",
            ("Driver.java", &*syntax),
            ("Pile.java", PILE),
            "Driver.java:3",
        ),
        (
            "java",
            ("Driver.java", &*types),
            ("Pile.java", PILE),
            "Driver.java:3",
        ),
        (
            "java",
            ("Driver.java", &*library),
            ("Pile.java", PILE),
            "Driver.java:1",
        ),
        (
            "c",
            ("pile.h", "\nint size(void) { return 0 }"),
            c,
            "pile.h:2",
        ),
        (
            "python",
            ("pile.py", "\ndef size(:"),
            ("main.py", "import pile"),
            "pile.py:2",
        ),
    ];
    for (language, provided, own, place) in samples {
        let desk = with_provided(language, provided, own);
        assert_eq!(check(&desk).assert_all("internal-error", place).code, 3);
    }
    let desk = with_provided("java", ("Driver.java", &syntax), ("Pile.java", PILE));
    run(&desk, "doctor exercise")
        .code(3)
        .stdout(contains("Driver.java:3"));
}

#[test]
fn code_that_does_not_fit_a_provided_file_is_the_students_error() {
    let (plain, packaged) = (
        driver("", "new Pile().top();"),
        driver("import shop.Pile;", "new Pile();"),
    );
    let heir = "public class Heir extends Pile { int twice() { return 2 * top(); } }";
    let c = "#include \"pile.h\"\nint main(void) { Pile p; return size(&p); }";
    let samples = [
        ("java", ("Driver.java", &*plain), ("Pile.java", PILE)),
        (
            "java",
            ("Driver.java", &*plain),
            ("Heap.java", "class Heap { }"),
        ),
        ("java", ("Driver.java", &*packaged), ("Pile.java", PILE)),
        ("java", ("Heir.java", heir), ("Pile.java", PILE)),
        ("c", ("driver.c", c), ("pile.c", "int size;")),
    ];
    for (language, provided, own) in samples {
        check(&with_provided(language, provided, own)).assert_all("compile-error", provided.0);
    }
}

#[test]
fn a_name_that_the_reference_lacks_too_is_the_courses_error() {
    let desk = with_provided(
        "java",
        ("Driver.java", &driver("", "new Scanner(System.in);")),
        ("Pile.java", PILE),
    );
    let exercise = format!(
        "reference = 'Pile.java'\n{}",
        desk.read("exercise/exercise.toml")
    );
    desk.write("exercise/exercise.toml", exercise)
        .write("exercise/Pile.java", PILE);
    check(&desk).assert_all("internal-error", "Driver.java:3");
}

#[test]
fn flags_with_which_no_program_starts_cost_no_points() {
    let desk = Desk::with_exercise(&format!("language.python.run-flags = '--fast'\n{CASE}"));
    desk.write("submission/main.py", "print(0)");
    check(&desk).assert_all("internal-error", "even a correct python program");
}

fn seeded_java() -> Desk {
    let desk = Desk::with_exercise(CASE);
    desk.write(
        "submission/Main.java",
        java("System.out.println(new Random().nextInt(1));"),
    );
    desk
}

#[test]
#[ignore = "exhaustive"]
fn a_damaged_cache_is_built_again() {
    let desk = seeded_java();
    let check = || {
        Graded::by(desk.testat().env("TESTAT_CACHE", desk.path("cache")).args([
            "check",
            "exercise",
            "submission",
        ]))
    };
    check().assert_passed();
    let files = WalkDir::new(desk.path("cache")).into_iter().flatten();
    let jar = files
        .map(|file| file.into_path())
        .find(|path| path.ends_with("host.jar"))
        .unwrap();
    let whole = fs::read(&jar).unwrap();
    fs::write(&jar, &whole[..200]).unwrap();
    check().assert_passed();
    assert_eq!(fs::read(&jar).unwrap().len(), whole.len());
}

#[test]
#[cfg(unix)]
fn a_colon_in_a_folders_path_costs_no_points() {
    let desk = seeded_java();
    desk.write("a:b/file", "");
    let with = |variable| {
        let mut command = desk.testat();
        command.env(variable, desk.path("a:b"));
        command
    };
    let check = ["check", "exercise", "submission"];
    Graded::by(with("TESTAT_CACHE").args(check)).assert_passed();
    Graded::even_if_faulty(with("TMPDIR").args(check)).assert_all("internal-error", "set TMPDIR");
    let doctor = with("TMPDIR").args(["doctor", "exercise"]).assert().code(3);
    doctor.stdout(contains("python programs can't be run from"));
}

#[test]
fn a_reference_that_fails_and_a_case_that_nobody_passes_raise_an_alarm() {
    let desk = class_of(
        "reference = 'solution.py'",
        &[("anna", EIGHT_POINTS), ("ben", TEN_POINTS)],
    );
    desk.write("exercise/solution.py", TEN_POINTS);
    grade(&desk).success().stderr("");
    desk.write("exercise/solution.py", EIGHT_POINTS)
        .write("class/ben/main.py", EIGHT_POINTS);
    let cause = r#"line 1: expected "-14", got "14""#;
    grade(&desk).success().stderr(format!(
        "warning: the exercise's own reference fails the case negative on this computer: {cause}\n\
         warning: nobody passes the case negative; most often: {cause}\n"
    ));
    let report = desk.read("out/report.html");
    assert!(report.contains("own reference fails") && report.contains("nobody passes"));
    assert!(result(&desk, "anna")["points"].is_null());

    run(&desk, "grade exercise class --out shard --shard 1/1").success();
    run(&desk, "merge shard --out merged")
        .success()
        .stderr(contains("own reference fails"));
}

#[test]
fn a_module_that_several_students_miss_raises_an_alarm() {
    let programs = [
        ("anna", "import tables_x"),
        ("ben", "from tables_x.io import *"),
        ("eva", "import maths"),
        ("ole", TEN_POINTS),
    ];
    let alarm = contains("2 submissions need tables_x").and(contains("`packages`"));
    grade(&class_of("", &programs))
        .success()
        .stderr(alarm.and(contains("maths").not()));
}
