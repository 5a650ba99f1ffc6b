//! Java as students really hand it in.

use crate::support::{Desk, Graded, check_one, java};

const HEIGHT: &str = "[[case]]\nname = 'height'\nstdout = 'Höhe'\n";
const PRINT: &str = r#"System.out.println("Höhe");"#;

#[test]
fn the_encoding_is_decided_for_each_file_with_a_note() {
    let desk = Desk::with_exercise("[[case]]\nname = 'all'\nstdout = 'äöü'");
    desk.write(
        "submission/Main.java",
        format!(
            "\u{feff}{}",
            java(r#"System.out.println("ä" + Old.TEXT + New.TEXT);"#)
        ),
    )
    .write(
        "submission/Old.java",
        b"// Gr\xf6\xdfe\r\nclass Old { static String TEXT = \"\xf6\"; }",
    )
    .write(
        "submission/New.java",
        "class New { static String TEXT = \"ü\"; }",
    );
    assert_eq!(
        desk.check().assert_passed().notes(),
        ["encoding", "encoding"]
    );
}

#[test]
fn the_hosts_locale_time_zone_and_java_options_change_nothing() {
    let desk = Desk::with_exercise(
        "[[case]]\nname = 'host'\nstdin = '1.5 ä'\nstdout = 'Höhe 3.0 ä Thu Jan 01 00:00:00 UTC 1970'",
    );
    let body = r#"Scanner in = new Scanner(System.in);
        System.out.printf("Höhe %.1f %s %s%n", 2 * in.nextDouble(), in.next(), new Date(0));"#;
    desk.write("submission/Main.java", java(body));
    for (locale, options) in [
        ("C", &[][..]),
        ("de_DE.ISO-8859-1", &["--fresh"]),
        ("nl_NL.UTF-8", &[]),
    ] {
        let host = [
            ("LC_ALL", locale),
            ("TZ", "Europe/Vienna"),
            (
                "JAVA_TOOL_OPTIONS",
                "-Duser.language=de -Dfile.encoding=ISO-8859-1",
            ),
        ];
        Graded::by(
            desk.testat()
                .envs(host)
                .args(["check", "exercise", "submission"])
                .args(options),
        )
        .assert_passed();
    }
}

#[test]
fn main_is_found_in_the_class_files() {
    let source = format!(
        "// public class Draft {{ public static void main(String[] a)\nclass Shop {{ static public void main(String... a) {{ {PRINT} }} }}"
    );
    assert!(
        check_one(HEIGHT, "Exercise1.java", source)
            .assert_passed()
            .notes()
            .is_empty()
    );
}

#[test]
fn a_file_gets_the_name_of_its_public_class_back() {
    let graded = check_one(HEIGHT, "Main-1.java", java(PRINT));
    assert!(
        graded.assert_passed().submission()["notes"]
            .to_string()
            .contains("Main-1.java")
    );
}

#[test]
fn a_package_runs_with_or_without_its_folder_and_sees_the_provided_classes() {
    let toml = format!("[language.java]\nmain = 'Main'\nprovide = ['IO.java']\n{HEIGHT}");
    for file in ["Main.java", "ue1/Main.java"] {
        let graded = check_one(
            &toml,
            file,
            format!("package ue1;\n{}", java(r#"IO.println("Höhe");"#)),
        );
        assert!(graded.assert_passed().notes().contains(&"package"));
    }
}

#[test]
fn what_the_jvm_says_is_never_the_students_output() {
    // Without testat's own flags, this warning goes to stdout.
    let toml = format!(
        "[language.java]\nrun-flags = ['-XX:+UseStringDeduplication', '-XX:+PrintCommandLineFlags']\n{HEIGHT}"
    );
    check_one(&toml, "Main.java", java(PRINT)).assert_passed();
}

#[test]
fn a_compile_error_names_file_and_line() {
    let graded = check_one(HEIGHT, "Main.java", java("int width = 3"));
    graded.assert_all("compile-error", "Main.java:4: ';' expected");
    assert_eq!(graded.submission()["points"], 0);
}

#[test]
fn a_broken_draft_and_a_unit_test_beside_the_program_are_left_out() {
    let desk = Desk::with_exercise(HEIGHT);
    desk.write("submission/Main.java", java(PRINT))
        .write("submission/Draft.java", "class Draft { int }")
        .write(
            "submission/MainTest.java",
            "import org.junit.Test;\nclass MainTest { Main main; }",
        );
    assert_eq!(
        desk.check().assert_passed().notes(),
        ["left-out", "left-out"]
    );
}

#[test]
fn of_two_programs_none_is_guessed_unless_the_exercise_names_one() {
    let with_both = |toml: &str| {
        let desk = Desk::with_exercise(toml);
        desk.write("submission/Main.java", java(PRINT))
            .write("submission/Other.java", java("").replace("Main", "Other"));
        desk.check()
    };
    let unclear = with_both(HEIGHT);
    unclear.assert_all("needs-review", "Main.java, Other.java");
    assert_eq!(
        (unclear.code, unclear.submission()["points"].is_null()),
        (4, true)
    );
    with_both(&format!("[language.java]\nmain = 'Main'\n{HEIGHT}")).assert_passed();
}

#[test]
fn a_class_that_tries_the_program_out_is_not_the_program() {
    let desk = Desk::with_exercise(HEIGHT);
    desk.write("submission/Main.java", java(PRINT));
    let trial = |name: &str| {
        format!("class {name} {{ public static void main(String[] args) {{ new Main(); }} }}")
    };
    desk.write("submission/MainTest.java", trial("MainTest"))
        .check()
        .assert_passed();
    desk.write("submission/Demo.java", trial("Demo"))
        .check()
        .assert_all("needs-review", "Demo.java, Main.java");
}

#[test]
fn a_program_under_another_name_runs_with_a_note() {
    let graded = check_one(
        &format!("[language.java]\nmain = 'AsciiShop'\n{HEIGHT}"),
        "Main.java",
        java(PRINT),
    );
    assert_eq!(graded.assert_passed().notes(), ["other-main"]);
}

#[test]
fn a_class_without_main_is_no_program() {
    check_one(HEIGHT, "Main.java", "public class Main { }")
        .assert_all("bad-submission", "no `main`");
}
