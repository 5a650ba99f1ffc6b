//! Built-in languages, changed ones and added ones.

use walkdir::WalkDir;

use crate::support::{Desk, Graded, check_one, without_usage};

const HELLO: &str = "[[case]]\nname = 'hello'\nstdout = 'hello'\n";

fn check_files(toml: &str, files: &[(&str, &str)]) -> Graded {
    let desk = Desk::with_exercise(toml);
    for (path, source) in files {
        desk.write(&format!("submission/{path}"), source);
    }
    let listing = || {
        WalkDir::new(desk.path("submission"))
            .into_iter()
            .map(|entry| entry.unwrap().into_path())
            .collect::<Vec<_>>()
    };
    let before = listing();
    let graded = desk.check();
    assert_eq!(listing(), before, "the submission's folder was written to");
    graded
}

#[test]
fn programs_of_several_files_are_detected_and_built() {
    let c = [
        (
            "app.c",
            "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(word()); }",
        ),
        ("word.h", "const char *word(void);"),
        (
            "-word.c",
            "/*\nint main(void) was here\n*/\nconst char *word(void) { return \"hello\"; }",
        ),
    ];
    let cpp = [
        (
            "app.cpp",
            "#include <cstdio>\n#include \"word.hpp\"\nint main() { std::puts(word); }",
        ),
        ("word.hpp", "auto word = \"hello\";"),
    ];
    let python = [
        ("app.py", "from word import WORD\nprint(WORD)"),
        ("word.py", "WORD = 'hello'"),
        ("test_app.py", "import unittest\nimport app"),
    ];
    let rust = [
        (
            "app.rs",
            "mod word;\nfn main() { println!(\"{}\", word::WORD); }",
        ),
        ("word.rs", "pub const WORD: &str = \"hello\";"),
    ];
    for (language, files) in [
        ("c", &c[..]),
        ("cpp", &cpp),
        ("python", &python),
        ("rust", &rust),
    ] {
        assert_eq!(
            check_files(HELLO, files).assert_passed().submission()["language"],
            language
        );
    }
}

#[test]
fn compile_errors_name_file_and_line_in_every_language() {
    for (file, source) in [
        ("main.c", "\nint main(void) { x; }"),
        ("main.cpp", "\nint main() { x; }"),
        ("main.py", "\nprint('hello'"),
        ("main.rs", "\nfn main() { x; }"),
    ] {
        check_one(HELLO, file, source).assert_all("compile-error", &format!("{file}:2: "));
    }
}

#[test]
fn failures_repeat_exactly_and_show_no_scratch_path() {
    for (file, source, words) in [
        (
            "main.py",
            "import os\nprint(os.getcwd(), __file__)\n1 / 0",
            "ZeroDivisionError",
        ),
        (
            "main.rs",
            "fn main() { panic!(\"boom\"); }",
            "crashed: boom",
        ),
        (
            "main.c",
            "void missing(void);\nint main(void) { missing(); }",
            "undefined reference",
        ),
    ] {
        let [first, second] = [(); 2].map(|()| check_one(HELLO, file, source));
        assert!(
            first.message().contains(words) && !first.results.to_string().contains("testat-"),
            "{first:?}"
        );
        assert_eq!(without_usage(first.results), without_usage(second.results));
    }
}

#[test]
fn an_exercise_changes_flags_and_provides_files() {
    let desk = Desk::with_exercise(&format!(
        "[language.c]\nflags = ['-DEND=\"lo\"']\nprovide = ['course/word.h']\n{HELLO}"
    ));
    desk.write("exercise/course/word.h", "#define START \"hel\"")
        .write("submission/word.h", "#define START \"own\"")
        .write(
            "submission/main.c",
            "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(START END); }",
        );
    assert_eq!(desk.check().assert_passed().notes(), ["replaced"]);
}

#[test]
fn a_provided_driver_calls_the_students_function() {
    let desk = Desk::with_exercise(&format!("[language.c]\nprovide = ['driver.c']\n{HELLO}"));
    desk.write(
        "exercise/driver.c",
        "#include <stdio.h>\nconst char *word(void);\nint main(void) { puts(word()); }",
    )
    .write(
        "submission/word.c",
        "const char *word(void) { return \"hello\"; }",
    );
    desk.check().assert_passed();
}

#[test]
fn an_exercise_adds_a_language_and_then_accepts_no_other() {
    let toml = format!("[language.shell]\nextensions = ['sh']\nrun = ['sh', '{{main}}']\n{HELLO}");
    check_one(&toml, "greet $(x).sh", "echo hello\r\n").assert_passed();
    check_one(&toml, "main.py", "print('hello')")
        .assert_all("bad-submission", "(.sh); found: main.py");
}

#[test]
fn a_missing_compiler_is_exit_3_with_advice_and_never_a_zero() {
    let desk = Desk::with_exercise(HELLO);
    desk.write("submission/Main.java", "class Main { }");
    let graded = Graded::even_if_faulty(desk.testat().env("PATH", desk.path("nothing")).args([
        "check",
        "exercise",
        "submission",
    ]));
    graded.assert_all("internal-error", "install a JDK");
    assert_eq!(
        (graded.code, graded.submission()["points"].is_null()),
        (3, true)
    );
    assert!(graded.stderr.contains("`javac`"));
}

#[test]
fn flags_that_no_program_survives_are_not_the_students_fault() {
    let desk = Desk::with_exercise(&format!(
        "[language.c]\nflags = ['--no-such-flag']\n{HELLO}"
    ));
    desk.write("submission/main.c", "int main(void) { return 0; }");
    Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]))
        .assert_all("internal-error", "--no-such-flag");
}

#[test]
fn the_hosts_environment_never_reaches_a_program() {
    let desk = Desk::with_exercise("[[case]]\nname = 'env'\nstdout = 'None UTC ä'");
    desk.write(
        "submission/main.py",
        "import os, time\nprint(os.environ.get('SECRET'), time.tzname[0], 'ä')",
    );
    let host = [
        ("SECRET", "1"),
        ("TZ", "Asia/Tokyo"),
        ("PYTHONIOENCODING", "latin-1"),
    ];
    Graded::by(
        desk.testat()
            .envs(host)
            .args(["check", "exercise", "submission"]),
    )
    .assert_passed();
}

#[test]
fn a_python_file_that_names_its_encoding_keeps_it() {
    check_one(
        "[[case]]\nname = 'umlaut'\nstdout = 'ä'",
        "main.py",
        b"# -*- coding: latin-1 -*-\nprint('\xe4')",
    )
    .assert_passed();
}

#[test]
fn a_program_that_its_name_picked_is_doubted_if_it_passes_nothing() {
    let (right, wrong) = ("print('hello')", "print('Hi, PyCharm')");
    let guessed = check_files(HELLO, &[("main.py", right), ("draft.py", wrong)]);
    assert_eq!(guessed.assert_passed().notes(), ["program-guessed"]);
    check_files(HELLO, &[("main.py", wrong), ("greet.py", right)])
        .assert_all("needs-review", "main.py, greet.py");
    check_files(HELLO, &[("main.py", "import greet"), ("greet.py", wrong)])
        .assert_all("wrong-output", "PyCharm");
}

#[test]
fn layouts_that_work_at_home_work_here() {
    let greet = "#include <stdio.h>\nvoid greet(void) { puts(\"hello\"); }";
    let main = |include| format!("#include \"{include}\"\nint main(void) {{ greet(); }}");
    let header = "void greet(void);";
    for files in [
        &[("main.c", &*main("greet.c")), ("greet.c", greet)][..],
        &[
            (
                "main.c",
                &format!("/*\n#include \"greet.c\"\n*/\n{}", main("greet.h")),
            ),
            ("greet.c", greet),
            ("greet.h", header),
        ],
        &[
            ("src/main.c", &main("../include/greet.h")),
            ("src/greet.c", greet),
            ("src/greet.h", header),
            ("include/greet.h", header),
        ],
        &[
            ("main.py", "import unittest, words\nprint(words.HELLO)"),
            ("words.py", "HELLO = 'hello'"),
        ],
        &[
            ("own/greet.py", "print('hello')"),
            ("own/pyvenv.cfg", ""),
            ("own/bin/activate_this.py", ""),
        ],
    ] {
        check_files(HELLO, files).assert_passed();
    }
}
