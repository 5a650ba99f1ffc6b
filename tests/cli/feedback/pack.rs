//! `testat pack`

use predicates::str::contains;

use super::unzipped;
use crate::support::{Desk, Graded, column, repo};

const WEIGHTED: &str = r#"
case = [
    { name = "a", group = "mixed", stdout = "1" },
    { name = "b", group = "mixed", stdout = "1", points = 3, hidden = true },
    { name = "c", group = "secret", stdout = "2", hidden = true },
]
group = [{ name = "mixed", points = 10 }, { name = "secret", points = 5 }]
marks.pass = 12
"#;

fn pack(desk: &Desk, arguments: &[&str]) -> assert_cmd::assert::Assert {
    desk.testat().arg("pack").args(arguments).assert()
}

#[test]
fn a_bundled_exercise_packs_into_one_that_the_reference_passes() {
    let desk = Desk::new();
    pack(&desk, &["asciishop", "--out", "bundle"]).success();
    let graded = Graded::by(
        desk.testat()
            .args(["check", "bundle"])
            .arg(repo("reference/asciishop/java")),
    );
    let names = column(&graded.assert_passed().submission()["cases"], "name");
    assert!(
        names.contains(&"house") && !names.contains(&"diamond"),
        "{names:?}"
    );
    assert!(
        desk.path("bundle/handout.de.md").exists() && !desk.path("bundle/data/diamond.in").exists()
    );
}

#[test]
fn every_bundled_exercise_packs_with_the_helpers_that_it_provides() {
    let desk = Desk::new();
    let list = String::from_utf8(desk.testat().arg("list").output().unwrap().stdout).unwrap();
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        pack(&desk, &[name, "--out", name]).success();
    }
    assert!(
        desk.read("mastermind-klaus/Zufall.java")
            .contains("class Zufall")
    );
}

#[test]
fn visible_cases_keep_their_points_when_a_group_loses_hidden_ones() {
    let desk = Desk::with_exercise(WEIGHTED);
    desk.write("submission/main.py", "print(1)");
    pack(&desk, &["exercise", "--out", "bundle"])
        .success()
        .stdout(contains("1 of 3 cases"));
    let graded = Graded::by(desk.testat().args(["check", "bundle", "submission"]));
    assert_eq!(graded.assert_passed().submission()["points"], 2.5);
}

#[test]
fn files_from_outside_the_exercise_move_into_the_bundle() {
    let desk = Desk::with_exercise(
        "pairs = '../data'\n[language.python]\nprovide = ['../course/tools.py']",
    );
    desk.write("data/a.in", "")
        .write("data/a.out", "7")
        .write("course/tools.py", "SEVEN = 7");
    desk.write("submission/main.py", "import tools\nprint(tools.SEVEN)");
    pack(&desk, &["exercise", "--out", "far/bundle"]).success();
    Graded::by(desk.testat().args(["check", "far/bundle", "submission"])).assert_passed();
}

#[test]
fn pairs_that_are_all_hidden_leave_a_valid_exercise() {
    let desk = Desk::with_exercise(
        "pairs = 'data/'\ncase = [{ name = 'a.1', hidden = true }, { name = 'b', stdout = '1' }]",
    );
    desk.write("exercise/data/a.i1", "")
        .write("exercise/data/a.o1", "7");
    pack(&desk, &["exercise", "--out", "bundle.zip"]).success();
    assert_eq!(
        Vec::from_iter(unzipped(&desk.path("bundle.zip")).keys()),
        ["exercise/exercise.toml"]
    );
}

#[test]
fn pairs_under_secret_stay_behind_with_the_checker_that_only_they_use() {
    let desk = Desk::with_exercise(
        "pairs = 'data/secret'\nchecker.source = 'solver.py'
case = [{ name = 'a', points = 2 }, { name = 'shown', hidden = false, checker = false }]",
    );
    desk.write("exercise/solver.py", "exit(42)");
    for name in ["a", "b", "shown"] {
        desk.write(&format!("exercise/data/secret/{name}.in"), "")
            .write(&format!("exercise/data/secret/{name}.ans"), "7");
    }
    pack(&desk, &["exercise", "--out", "bundle.zip"]).success();
    assert_eq!(
        Vec::from_iter(unzipped(&desk.path("bundle.zip")).keys()),
        [
            "exercise/data/secret/shown.ans",
            "exercise/data/secret/shown.in",
            "exercise/exercise.toml"
        ]
    );
}

#[test]
fn an_exercise_without_a_visible_case_is_refused() {
    let desk = Desk::with_exercise("case = [{ name = 'a', hidden = true, stdout = '1' }]");
    pack(&desk, &["exercise", "--out", "bundle"])
        .code(2)
        .stderr(contains("all its cases are hidden"));
}

#[test]
fn only_an_earlier_bundle_is_replaced() {
    let desk = Desk::with_exercise(WEIGHTED);
    desk.write("class.zip", "a download");
    pack(&desk, &["exercise", "--out", "class.zip"]).code(2);
    pack(&desk, &["exercise", "--out", "exercise"]).code(2);
    assert_eq!(desk.read("class.zip"), "a download");
    pack(&desk, &["exercise", "--out", "bundle.zip"]).success();
    pack(&desk, &["exercise", "--out", "bundle.zip"]).success();
}

#[test]
fn gradescope_needs_a_linux_binary() {
    let desk = Desk::with_exercise(WEIGHTED);
    desk.write("testat.exe", "MZ");
    pack(
        &desk,
        &[
            "exercise",
            "--to",
            "gradescope",
            "--binary",
            "testat.exe",
            "--out",
            "a.zip",
        ],
    )
    .code(2)
    .stderr(contains("Linux"));
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_autograder_writes_results_in_gradescopes_layout() {
    let desk = Desk::with_exercise(&format!("{WEIGHTED}\n[language.python]"));
    pack(
        &desk,
        &["exercise", "--to", "gradescope", "--out", "autograder.zip"],
    )
    .success();
    let mut zip =
        zip::ZipArchive::new(std::fs::File::open(desk.path("autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("autograder/source")).unwrap();
    assert!(
        desk.read("autograder/source/setup.sh")
            .contains("packages=(python3)")
    );
    std::fs::copy(
        desk.path("autograder/source/run_autograder"),
        desk.path("autograder/run_autograder"),
    )
    .unwrap();

    let results_for = |source: &str| {
        desk.write("autograder/submission/main.py", source);
        let mut autograder = assert_cmd::Command::new(desk.path("autograder/run_autograder"));
        autograder
            .env("TESTAT_CACHE", desk.path("cache"))
            .assert()
            .success();
        desk.read_json("autograder/results/results.json")
    };
    let results = results_for("print(1)");
    assert_eq!(results["score"], 10);
    assert_eq!(
        column(&results["tests"], "status"),
        ["passed", "passed", "failed"]
    );
    assert_eq!(
        column(&results_for("print(")["tests"], "status"),
        ["failed"; 3]
    );

    std::fs::remove_file(desk.path("autograder/source/testat")).unwrap();
    assert!(
        results_for("print(1)")["output"]
            .as_str()
            .unwrap()
            .contains("not your mark")
    );
}
