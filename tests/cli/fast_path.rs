//! The kept compiler and the kept JVM never change a result.

use std::path::{Path, PathBuf};

use serde_json::Value;
use walkdir::WalkDir;

use crate::support::{Desk, Graded, best_sandbox, column, java, jdk_tools, repo, without_usage};

/// No program prints what is expected here, so the results hold all that each one printed.
const REVEALING: &str = r#"
    limits = { memory = "64 MiB", output = "100 KiB" }
    case = [
        { name = "first", stdin = "0\nzwei ä\n", args = ["a b"], stdout = "?" },
        { name = "second", stdin = "3\ntwo\n", feed = "lines", stdout = "?" },
    ]"#;

/// A seeded sample of the thousands of games that a Mastermind judge plays.
pub const GAMES: &str = r#"
    language.java.provide = ["Zufall.java", "IO.java"]
    case = [
        { name = "scripted", draws = [0, 1, 2, 3], stdin = "ABC\nAABB\nEFGH\nACEG\nABCD\n", feed = "lines", stdin-open = true, stdout = "?" },
        { name = "seeded", stdin = "ABCD\nBCDE\nCDEF\nDEFG\nEFGH\nFGHA\nGHAB\nHABC\nACEG\nBDFH\nHGFE\nDCBA\n", feed = "lines", stdout = "?" },
        { name = "solver", stdin = "0 0\n1 1\n", stdin-open = true, stdout = "?" },
    ]"#;

/// Grades the desk's `class` with the JDK that the variable `jdk` names, or else the one on the PATH.
fn grade(desk: &Desk, exercise: &str, jdk: Option<&str>, options: &[&str]) -> Value {
    let mut command = desk.testat();
    if let Some(variable) = jdk {
        command.env("PATH", jdk_tools(variable));
    }
    let arguments = [
        "grade",
        exercise,
        "class",
        "--out",
        "out",
        "--sandbox",
        best_sandbox(),
    ];
    command.args(arguments).args(options).assert().success();
    desk.read_json("out/results.json")["submissions"].take()
}

/// Returns the fast results.
pub fn assert_same_as_fresh(desk: &Desk, exercise: &str, jdk: Option<&str>) -> Value {
    let [fast, fresh] = [&[][..], &["--fresh"]].map(|options| grade(desk, exercise, jdk, options));
    assert_eq!(column(&fast, "id"), column(&fresh, "id"));
    for (fast, fresh) in fast
        .as_array()
        .unwrap()
        .iter()
        .zip(fresh.as_array().unwrap())
    {
        let [fast, fresh] = [fast, fresh].map(|submission| without_usage(submission.clone()));
        let [ours, theirs] = [&fast, &fresh].map(|it| format!("{it:#}"));
        for (ours, theirs) in ours.lines().zip(theirs.lines()) {
            assert_eq!(ours, theirs, "{}, fast and fresh", fast["id"]);
        }
    }
    for route in ["\"kept_jvm\"", "\"forked\""] {
        assert!(!fresh.to_string().contains(route));
    }
    fast
}

/// A class of the samples whose names begin with `route`, and one that does not compile.
fn samples(route: &str) -> Desk {
    let desk = Desk::with_exercise(REVEALING);
    for sample in java_files(&repo("tests/samples/fast-path")) {
        let name = sample.file_name().unwrap().to_str().unwrap();
        if name.starts_with(route) {
            desk.write(&format!("class/{name}"), std::fs::read(&sample).unwrap());
        }
    }
    desk.write(
        "class/refused.java",
        java("int width = \"wide\";\nList<String> names = new Lizt();"),
    );
    desk
}

/// Each sample's name says where it has to run.
fn assert_routed(fast: &Value) {
    assert!(column(fast, "id").len() > 5);
    for submission in fast.as_array().unwrap() {
        let (id, cases) = (submission["id"].as_str().unwrap(), &submission["cases"]);
        assert_eq!(
            cases[0]["verdict"] == "compile-error",
            id == "refused",
            "{submission:#}"
        );
        for case in cases.as_array().unwrap() {
            assert_eq!(
                case["usage"]["kept_jvm"] == true,
                id.starts_with("kept-"),
                "{id}: {case:#}"
            );
        }
    }
}

fn java_files(folder: &Path) -> Vec<PathBuf> {
    let files = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    files
        .filter(|path| {
            path.extension()
                .is_some_and(|extension| extension == "java")
        })
        .collect()
}

/// Copies the correct Java programs of each class into the desk's `class`. Each wrong one is nearly
/// one of them, and other tests hold its fast results against the known right ones.
fn gather(desk: &Desk, classes: &[&str]) {
    for class in classes {
        for file in java_files(&repo(class)) {
            let inside = file.strip_prefix(repo(class)).unwrap().to_str().unwrap();
            if !inside.starts_with("wrong-") {
                let path = format!("class/{}-{inside}", class.replace('/', "-"));
                desk.write(&path, std::fs::read(&file).unwrap());
            }
        }
    }
}

#[test]
fn programs_that_stay_in_the_kept_jvm_give_the_same_results() {
    assert_routed(&assert_same_as_fresh(&samples("kept-"), "exercise", None));
}

#[test]
#[ignore = "exhaustive"]
fn programs_that_could_tell_the_difference_give_the_same_results() {
    assert_routed(&assert_same_as_fresh(&samples("new-"), "exercise", None));
}

/// What a new process does is the same on any route, so there only the route is in question.
fn assert_samples_agree(jdk: Option<&str>) {
    assert_routed(&assert_same_as_fresh(&samples("kept-"), "exercise", jdk));
    assert_routed(&grade(&samples("new-"), "exercise", jdk, &[]));
}

#[test]
#[ignore = "needs JDK 21, in the folder that TESTAT_JDK_21 names"]
fn they_do_on_jdk_21() {
    assert_samples_agree(Some("TESTAT_JDK_21"));
}

#[test]
#[ignore = "needs JDK 25, in the folder that TESTAT_JDK_25 names"]
fn they_do_on_jdk_25() {
    assert_samples_agree(Some("TESTAT_JDK_25"));
}

#[test]
#[ignore = "exhaustive"]
fn the_references_give_the_same_results() {
    for exercise in ["asciishop", "mastermind-klaus"] {
        let desk = Desk::new();
        gather(&desk, &[&format!("reference/{exercise}")]);
        assert!(
            assert_same_as_fresh(&desk, exercise, None)
                .to_string()
                .contains("kept_jvm")
        );
    }
}

#[test]
#[ignore = "exhaustive"]
fn the_games_give_the_same_transcripts() {
    let desk = Desk::with_exercise(GAMES);
    gather(
        &desk,
        &[
            "reference/mastermind",
            "reference/mastermind-solver",
            "tests/samples/mastermind",
        ],
    );
    assert!(
        assert_same_as_fresh(&desk, "exercise", None)
            .to_string()
            .contains("kept_jvm")
    );
}

/// The kept JVM loads some classes only once. Each helper here is one step from being such a class.
#[test]
fn no_helper_class_remembers_a_case_or_loses_its_package() {
    let helpers = [
        "public class Helper { public static int one() { return 1; } }",
        "class Helper { public static int one() { return 1; } }",
        "public class Helper { static int one() { return 1; } }",
        "public class Helper { protected static int one() { return 1; } }",
        "public class Helper { private static int n; public static int one() { return ++n; } }",
        "public class Helper { private static final int[] N = {0}; public static int one() { return ++N[0]; } }",
        "public class Helper { public static int one() { return Main.runs; } }",
        "public class Helper extends Main { public static int one() { return runs; } }",
    ];
    let case = |name| format!("[[case]]\nname = '{name}'\nstdout = '1 1'\nargs = ['{name}']\n");
    let desk = Desk::with_exercise(&["a", "b", "c"].map(case).concat());
    let main = "public class Main { public static int runs; public static void main(String[] a) { System.out.println(++runs + \" \" + Helper.one()); } }";
    for (number, helper) in helpers.iter().enumerate() {
        desk.write(&format!("class/s{number}/Main.java"), main)
            .write(&format!("class/s{number}/Helper.java"), helper);
    }
    let graded = grade(&desk, "exercise", None, &[]);
    for (submission, helper) in graded.as_array().unwrap().iter().zip(helpers) {
        for case in submission["cases"].as_array().unwrap() {
            let is_right = case["verdict"] == "passed" && case["usage"]["kept_jvm"] == true;
            assert!(is_right, "{helper}: {case:#}");
        }
    }
}

#[test]
fn a_run_that_needs_over_half_its_cpu_time_is_decided_by_a_new_process() {
    let desk = Desk::with_exercise(
        "limits.time = '600ms'\ncase = [{ name = 'light', stdin = '1', exit-code = 0 }, { name = 'heavy', stdin = '50000000000', exit-code = 0 }]",
    );
    let body = "long x = 1;\nfor (long i = new Scanner(System.in).nextLong(); i > 0; i--) x = x * 31 + i;\nSystem.out.println(x);";
    let graded = desk.write("submission/Main.java", java(body)).check();
    assert_eq!(graded.verdicts(), ["passed", "timeout"]);
    let heavy = &graded.case("heavy")["usage"];
    assert!(
        heavy["kept_jvm"].is_null() && heavy["cpu_ms"].as_u64() >= Some(600),
        "{heavy}"
    );
}

#[test]
fn the_kept_compiler_never_shows_one_student_anothers_classes_and_outlives_a_bomb() {
    let desk = Desk::with_exercise("[[case]]\nname = 'any'\nexit-code = 0");
    let nested = format!("int x = {}1{};", "(".repeat(200_000), ")".repeat(200_000));
    desk.write("class/a/Main.java", java("new Secret();"))
        .write("class/a/Secret.java", "class Secret { }")
        .write("class/b/Main.java", java("new Secret();"))
        .write("class/c/Main.java", java(&nested))
        .write("class/d/Main.java", java("new java.awt.Point();"));
    let results = desk.grade("exercise", "class", "out", &["--jobs", "1"]);
    let verdicts: Vec<_> = results["submissions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|graded| &graded["cases"][0]["verdict"])
        .collect();
    assert_eq!(
        verdicts,
        ["passed", "compile-error", "compile-error", "passed"]
    );
    let error = &results["submissions"][1]["compiler"]["errors"][0];
    assert_eq!(
        (&error["file"], &error["line"], &error["column"]),
        (&"Main.java".into(), &4.into(), &5.into())
    );
}

#[test]
fn java_works_without_a_cache_folder() {
    let desk = Desk::with_exercise("[[case]]\nname = 'any'\nexit-code = 0");
    desk.write("submission/Main.java", java(""))
        .write("a-file", "");
    Graded::by(
        desk.testat()
            .env("TESTAT_CACHE", desk.path("a-file"))
            .args(["check", "exercise", "submission"]),
    )
    .assert_passed();
}
