//! Where it went wrong, and what worked on the student's own computer.

use super::checked;
use crate::support::{Desk, check_one, column, java};

const SUM: &str = "[[case]]\nname = 'sum'\nstdin = \"3\\n4\\n\"\nstdout = '7'\nlimits.time = '1s'";

fn told(toml: &str, file: &str, source: &str) -> String {
    let desk = Desk::with_exercise(toml);
    desk.write(&format!("submission/{file}"), source);
    checked(&desk, &[])
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ")
}

#[test]
fn an_endless_loop_is_shown_in_every_language() {
    let c = "#include <stdio.h>\nint main() { int n = 0; do { n++; } while (n < 9);\nwhile (n != 1)\nfor (int i = 0; i < 99; i++) scanf(\"%d\", &n); }";
    for (file, source, line) in [
        ("m.c", c.to_owned(), 3),
        (
            "m.cpp",
            "#include <cstdio>\nint main() { for (char c : \"ab\")\nwhile (true) puts(\"for (\"); }"
                .to_owned(),
            3,
        ),
        ("Main.java", java("int n = 0;\nwhile (n < 5); { n++; }"), 5),
        (
            "main.rs",
            "fn main() { for _ in 0..9 {}\nloop { print!(\"1\") } }".to_owned(),
            2,
        ),
    ] {
        let text = told(SUM, file, &source);
        assert!(
            text.contains("The loop in this line") && text.contains(&format!("{file}:{line} ")),
            "{text}"
        );
    }
}

#[test]
fn an_exception_and_a_crash_are_shown_with_the_students_callers() {
    for (file, source) in [
        ("main.py", "def half(n):\n    return 1 // n\nprint(half(0))"),
        (
            "Main.java",
            "class Main { static int half(int n) {\nreturn 1 / n; }\npublic static void main(String[] a) { half(0); } }",
        ),
        (
            "m.cpp",
            "#include <vector>\nint half(int n) { return std::vector<int>().at(n); }\nint main() { return half(0); }",
        ),
    ] {
        let text = told(SUM, file, source);
        assert!(
            text.contains(&format!("{file}:2 "))
                && text.contains(&format!("Called from {file}:3 ")),
            "{text}"
        );
    }
}

#[test]
fn further_runs_change_no_verdict_spare_hidden_cases_and_happen_in_grade_only_on_request() {
    let desk = Desk::with_exercise(&format!(
        "{SUM}\n[[case]]\nname = 'secret'\nhidden = true\nstdin = '9'\nstdout = '1'"
    ));
    let beyond = "#include <stdio.h>\nint a[3], b[99]; int main() { int n; scanf(\"%d\", &n); a[n] = 1; printf(\"%d\", WHAT); }";
    desk.write("class/fails/m.c", beyond.replace("WHAT", "n * n * 5"))
        .write("class/lucky/m.c", beyond.replace("WHAT", "n == 3 ? 7 : 1"));
    for (options, is_explained) in [(&[][..], false), (&["--explain"], true)] {
        let results = desk.grade("exercise", "class", "out", options);
        let [fails, lucky] = [0, 1].map(|index| &results["submissions"][index]["cases"]);
        assert_eq!(column(fails, "verdict"), ["wrong-output"; 2]);
        assert_eq!(column(lucky, "verdict"), ["passed"; 2]);
        assert_eq!(fails[0]["evidence"]["trace"][0]["line"] == 2, is_explained);
        assert!(fails[1]["evidence"]["trace"].is_null());
    }
}

#[test]
fn what_works_at_home_is_taken_as_meant_with_a_note() {
    let strays = "#include <stdio.h>\nvoid main() { if (puts(\"7\")) return; }";
    for (file, source) in [
        ("m.c", "#include <stdio.h>\nvoid main() { printf(\"7 \"); }".to_owned()),
        ("m.c", strays.to_owned()),
        ("m.cpp", strays.to_owned()),
        ("m.c", "#include <Stdio.h>\n#include <conio.h>\n#include \"SEVEN.h\"\nint main() { puts(SEVEN); }".to_owned()),
        ("Main.java", format!("import javafx.scene.Parent;\n{}", java("System.out.println(7);"))),
        ("main.py", "print(open('Data\\\\In.TXT').read())".to_owned()),
    ] {
        let desk = Desk::with_exercise(&format!("{SUM}\nfiles = {{ 'data/in.txt' = '7' }}"));
        desk.write(&format!("submission/{file}"), &source).write("submission/Seven.h", "#define SEVEN \"7\"");
        assert!(desk.check().assert_passed().notes().contains(&"adapted"), "{source}");
    }
}

#[test]
fn what_is_really_used_or_forbidden_is_not_repaired() {
    let used = format!("import javafx.scene.Parent;\n{}", java("Parent parent;"));
    assert!(
        check_one(SUM, "Main.java", used)
            .assert_all("compile-error", "javafx")
            .notes()
            .is_empty()
    );
    let strict = format!("[language.c]\nflags = ['-Wall', '-Werror']\n{SUM}");
    check_one(&strict, "m.c", "void main() { }").assert_all("compile-error", "main");
}

#[test]
fn a_path_from_home_is_answered_with_the_files_of_the_case() {
    let toml = "[[case]]\nname = 'a'\nfiles = { 'in.txt' = 'fig' }\nstdout = 'fig'";
    for (file, source) in [
        ("Main.java", java("System.out.println(new Scanner(new java.io.File(\"src/in.txt\")).next());")),
        ("m.c", "#include <stdio.h>\nint main() { char s[9]; puts(fgets(s, 9, fopen(\"C:\\\\me\\\\in.txt\", \"r\"))); }".to_owned()),
    ] {
        let text = told(toml, file, &source);
        assert!(text.contains("into the working folder: in.txt."), "{text}");
    }
}

#[test]
fn a_hint_is_kept_for_a_failure_that_it_may_be_about() {
    let toml = format!(
        "{SUM}\nhint = 'Mind the carry.'\n[[case]]\nname = 'b'\nstdout = '7'\nhint = 'Mind the carry.'"
    );
    for (source, is_shown) in [
        ("print(12)", true),
        ("print('Sum: 7')", false),
        ("print(7); 1 / 0", false),
        ("import sys; sys.argv[1]", false),
    ] {
        assert_eq!(
            told(&toml, "main.py", source).contains("carry"),
            is_shown,
            "{source}"
        );
    }
}

#[test]
fn a_long_input_shows_its_start_and_its_end_and_can_be_had_whole() {
    for lines in [20, 45, 500] {
        let input = format!("first\n{}explode\n", "....\n".repeat(lines));
        let desk = Desk::with_exercise(&format!(
            "[[case]]\nname = 'long'\nstdin = {input:?}\nstdout = 'UNKNOWN'"
        ));
        desk.write("submission/main.py", "print('done')");
        let text = checked(&desk, &[]);
        let parts = [
            "1 │ first".to_owned(),
            format!("{} │ explode", lines + 2),
            format!("{} more lines", lines - 10),
            "--show-input".to_owned(),
        ];
        assert!(parts.iter().all(|part| text.contains(part)), "{text}");
        desk.testat()
            .args([
                "run",
                "exercise",
                "submission",
                "--case",
                "long",
                "--show-input",
            ])
            .assert()
            .success()
            .stdout(input);
    }
}

#[test]
fn both_faults_are_told_when_output_and_exit_code_are_wrong() {
    let text = told(SUM, "main.py", "print(12); exit(3)");
    assert!(
        text.contains("exit code 3") && text.contains("expected \"7\", got \"12\""),
        "{text}"
    );
}

#[test]
fn eleven_notes_of_a_kind_are_told_as_one() {
    let desk = Desk::with_exercise(SUM);
    desk.write("submission/main.py", "print(7)");
    for index in 0..11 {
        desk.write(&format!("submission/test_{index}.py"), "import unittest");
    }
    let text = checked(&desk, &[]);
    assert!(
        text.matches("left out").count() == 1 && text.contains("10 more"),
        "{text}"
    );
}
