//! Class folders, names, rosters, and whole projects.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, Graded, column};

fn ids(desk: &Desk) -> Vec<String> {
    column(&desk.read_json("out/results.json")["submissions"], "id")
        .into_iter()
        .map(str::to_owned)
        .collect()
}

#[test]
fn a_class_is_the_same_as_a_folder_and_in_any_archive() {
    let files = [
        file("class/anna/main.py", TEN_POINTS),
        file("class/ben.berg.py", EIGHT_POINTS),
        file(
            "class/cem.tar.gz",
            tar_gz_of(&[file("main.py", FIVE_POINTS)]),
        ),
        file("class/README.md", ""),
        file("class/.DS_Store", ""),
    ];
    let desk = class_of("", &[]);
    for (path, bytes) in &files {
        desk.write(path, bytes);
    }
    desk.write("all.zip", zip_of(&files))
        .write("all.tgz", tar_gz_of(&files));
    for class in ["class", "all.zip", "all.tgz"] {
        run(&desk, &format!("grade exercise {class} --out out")).success();
        let marks: Vec<String> = rows(&desk, "out/grades.csv")
            .iter()
            .map(|row| format!("{} {}", row[0], row[2]))
            .collect();
        assert_eq!(
            marks,
            ["id points", "anna 10", "ben.berg 8", "cem 5"],
            "{class}"
        );
    }
}

#[test]
fn two_submissions_with_one_id_are_both_kept() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    desk.write("class/anna.py", FIVE_POINTS);
    grade(&desk)
        .success()
        .stderr(contains("\"anna.py\" as \"anna~2\""));
    assert_eq!(
        [
            &result(&desk, "anna")["points"],
            &result(&desk, "anna~2")["points"]
        ],
        [10, 5]
    );
}

#[test]
fn results_inside_the_class_folder_are_no_submission() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    for out in ["class/results", "class/results", "out"] {
        run(&desk, &format!("grade exercise class --out {out}")).success();
    }
    assert_eq!(ids(&desk), ["anna"]);
}

#[test]
fn a_tutors_pattern_joins_the_files_of_one_student() {
    let desk = class_of("", &[]);
    desk.write("class/17-Anna Berg-main.py", "import twice")
        .write("class/17-Anna Berg-twice.py", TEN_POINTS)
        .write("class/stray.py", FIVE_POINTS);
    run(
        &desk,
        "grade exercise class --out out --pattern {id}-{name}-{file}",
    )
    .success()
    .stderr(contains("\"stray.py\" is not named like"));
    assert_eq!(ids(&desk), ["17", "stray"]);
    assert_eq!(
        rows(&desk, "out/grades.csv")[1][..3],
        ["17", "Anna Berg", "10"]
    );
}

#[test]
fn a_roster_shows_who_is_missing_and_who_is_unknown() {
    let desk = class_of(
        "[[manual]]\nname = 'style'",
        &[("aberg", TEN_POINTS), ("guest", TEN_POINTS)],
    );
    desk.write(
        "roster.csv",
        "login;Vorname;Nachname\naberg;Anna;Berg\nbroth;Ben;Roth\n",
    );
    let warnings =
        contains("\"guest\" matches nobody").and(contains("to the roster (1): \"Ben Roth\""));
    run(&desk, "grade exercise class --out out --roster roster.csv")
        .success()
        .stderr(warnings);
    assert_eq!(ids(&desk), ["aberg", "broth", "guest"]);
    assert_eq!(result(&desk, "aberg")["name"], "Anna Berg");
    assert!(result(&desk, "broth")["points"].is_null());

    std::fs::remove_dir_all(desk.path("class/guest")).unwrap();
    run(&desk, "grade exercise class --out out --roster roster.csv")
        .success()
        .stderr(contains("not in this class, but they keep their marks"));
    run(&desk, "withdraw out guest")
        .success()
        .stderr(contains("handed in nothing (1): \"Ben Roth\""));
    assert_eq!(result(&desk, "broth")["points"], 0);
}

#[cfg(unix)]
#[test]
fn a_link_to_another_students_work_is_never_followed() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    desk.write("class/ben/.keep", "");
    std::os::unix::fs::symlink("../anna/main.py", desk.path("class/ben/main.py")).unwrap();
    std::os::unix::fs::symlink("anna", desk.path("class/cem")).unwrap();
    grade(&desk).success();
    for id in ["ben", "cem"] {
        assert_eq!(
            result(&desk, id)["cases"][0]["finding"]["kind"],
            "only-links"
        );
    }
}

#[test]
fn a_class_that_cannot_be_read_is_named_with_the_cause() {
    let desk = class_of("", &[]);
    desk.write("cut.zip", &zip_of(&[file("anna.py", TEN_POINTS)])[..50])
        .write("empty/.keep", "")
        .write("one.py", "");
    for (class, cause) in [
        ("cut.zip", "it is damaged"),
        ("empty", "it holds no submissions"),
        ("one.py", "a class is a folder"),
    ] {
        run(&desk, &format!("grade exercise {class} --out out"))
            .code(2)
            .stderr(contains(format!("{class}: {cause}")));
    }
}

fn check_project(files: &[(String, Vec<u8>)]) -> Graded {
    let desk = class_of("", &[]);
    desk.write("project.zip", zip_of(files));
    Graded::by(desk.testat().args(["check", "exercise", "project.zip"]))
}

const MAIN: &str = "package app;\npublic class Main { public static void main(String[] a) {\n\
    System.out.println(util.Twice.of(new java.util.Scanner(System.in).nextInt())); } }";
const TWICE: &str =
    "package util;\npublic class Twice { public static int of(int n) { return 2 * n; } }";
const UNIT_TEST: &str =
    "package app;\nimport org.junit.jupiter.api.Test;\nclass MainTest { @Test void runs() {} }";

#[test]
fn a_whole_eclipse_workspace_passes() {
    check_project(&[
        file("workspace/.metadata/.plugins/history/Main.java", "old"),
        file("workspace/Sheet1/.classpath", ""),
        file("workspace/Sheet1/bin/app/Main.class", "stale"),
        file(
            "workspace/Sheet1/src/module-info.java",
            "module Sheet1 { requires org.junit.jupiter.api; }",
        ),
        file("workspace/Sheet1/src/app/Main.java", MAIN),
        file("workspace/Sheet1/src/app/MainTest.java", UNIT_TEST),
        file("workspace/Sheet1/src/util/Twice.java", TWICE),
    ])
    .assert_passed();
}

#[test]
fn a_whole_intellij_project_passes() {
    check_project(&[
        file("sheet1/.idea/fileTemplates/Class.java", "#parse"),
        file("sheet1/out/production/sheet1/app/Main.class", "stale"),
        file(
            "sheet1/lib/junit-sources.jar",
            zip_of(&[file("org/junit/Test.java", "broken")]),
        ),
        file("sheet1/src/app/Main.java", MAIN),
        file("sheet1/src/util/Twice.java", TWICE),
        file("sheet1/test/app/MainTest.java", UNIT_TEST),
    ])
    .assert_passed();
}

#[test]
fn a_whole_maven_project_passes() {
    check_project(&[
        file("pom.xml", "<project/>"),
        file(
            ".mvn/wrapper/MavenWrapperDownloader.java",
            "class D { public static void main(String[] a) {} }",
        ),
        file("target/generated-sources/app/Main.java", "broken"),
        file("src/main/java/app/Main.java", MAIN),
        file("src/main/java/util/Twice.java", TWICE),
        file(
            "src/test/java/app/Fixtures.java",
            "package app; class Fixtures { org.mockito.Mock mock; }",
        ),
    ])
    .assert_passed();
}

#[test]
fn a_whole_cmake_project_passes() {
    let main = "#include <stdio.h>\n#include \"twice.h\"\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", twice(n)); }";
    check_project(&[
        file("sheet1/CMakeLists.txt", ""),
        file(
            "sheet1/cmake-build-debug/CMakeFiles/3.29/CMakeCCompilerId.c",
            "int main(void) {}",
        ),
        file("sheet1/include/twice.h", "int twice(int n);"),
        file("sheet1/src/main.c", main),
        file("sheet1/src/twice.c", "int twice(int n) { return 2 * n; }"),
    ])
    .assert_passed();
}
