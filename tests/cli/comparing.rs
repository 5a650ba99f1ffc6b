//! What a program is given, and how its output and its ending are judged.

use crate::support::{Desk, check_one, java};

const SAYS_HELLO: &str = "[[case]]\nname = 'hello'\nstdout = \"hello\\n\"";
const ECHO: &str = "import sys\nsys.stdout.buffer.write(sys.stdin.buffer.read())";

#[test]
fn the_right_answer_and_then_a_crash_is_a_runtime_error_that_says_so() {
    let source = java(r#"System.out.println("hello"); throw new IllegalStateException("late");"#);
    check_one(SAYS_HELLO, "Main.java", source).assert_all(
        "runtime-error",
        "the output matched, but then the program crashed: java.lang.IllegalStateException: late",
    );
}

#[test]
fn the_right_answer_and_then_more_is_wrong() {
    check_one(SAYS_HELLO, "main.py", "print('hello')\nprint('bye')").assert_all(
        "wrong-output",
        r#"line 2: expected nothing more, got "bye""#,
    );
}

#[test]
fn a_line_on_stderr_does_no_harm() {
    check_one(
        SAYS_HELLO,
        "main.py",
        "import sys\nprint('hello')\nprint('debug', file=sys.stderr)",
    )
    .assert_passed();
}

#[test]
fn a_lone_byte_is_an_ordinary_failure_and_is_shown() {
    check_one(
        SAYS_HELLO,
        "main.py",
        "import os\nos.write(1, b'h\\xe4llo')",
    )
    .assert_all("wrong-output", r"h\xE4llo");
}

#[test]
fn a_lone_byte_from_the_compiler_is_shown_too() {
    let source = "__attribute__((error(\"h\\xe4llo\"))) void f(void);\nint main(void) { f(); }";
    check_one(SAYS_HELLO, "main.c", source).assert_all("compile-error", "llo");
    let raw = "[language.raw]\nextensions = ['raw']\ncompile = ['sh', '-c', 'printf \"h\\344llo\"; exit 1']\nrun = ['true']";
    check_one(&format!("{raw}\n{SAYS_HELLO}"), "main.raw", "x")
        .assert_all("compile-error", r"h\xE4llo");
}

#[test]
fn a_tolerance_covers_decimals_only() {
    let case = |name: &str, expected: &str, printed: &str| {
        format!(
            "[[case]]\nname = '{name}'\ntolerance = 1e-4\nstdin = '{printed}'\nstdout = '{expected}'\n"
        )
    };
    let cases = [
        case("close", "1000000 0.5", "1000000 0.50001"),
        case("nan", "1.5", "nan"),
        case("inf", "inf", "0"),
        case("whole", "1000000 0.5", "1000001 0.5"),
    ];
    assert_eq!(
        check_one(&cases.concat(), "echo.py", ECHO).verdicts(),
        ["passed", "wrong-output", "wrong-output", "wrong-output"]
    );
}

#[test]
fn long_input_arrives_whole() {
    let case = |length: usize| {
        format!(
            "[[case]]\nname = '{length}'\nstdin = \"{}\\n\"\nstdout = '{length}'\n",
            "x".repeat(length)
        )
    };
    check_one(
        &(case(5000) + &case(300_000)),
        "main.py",
        "print(len(input()))",
    )
    .assert_passed();
}

#[test]
fn conditions_each_fail_by_themselves() {
    let toml = r#"
        case = [
            { name = "all", stdin = "2 2\nok", contains = ["2 2"], not-contains = ["MISMATCH"], matches = ['^\d+ \d+$'] },
            { name = "any-case", stdin = "OK", stdout = "ok", contains = ["oK"], matches = ["^ok$"], ignore-case = true },
            { name = "contains", stdin = "2 3", contains = ["2 2"] },
            { name = "not-contains", stdin = "2 2\nINPUT MISMATCH", not-contains = ["MISMATCH"] },
            { name = "matches", stdin = "size 2 2", matches = ['^\d+ \d+$'] },
            { name = "exact", stdin = "2 2\r\n", stdout = "2 2\n", compare = "exact" },
            { name = "exit-code", exit-code = 3 },
        ]"#;
    let graded = check_one(toml, "echo.py", ECHO);
    let kinds: Vec<_> = graded.submission()["cases"]
        .as_array()
        .unwrap()
        .iter()
        .map(|case| case["finding"]["kind"].as_str())
        .collect();
    let failures = [
        "text-missing",
        "text-forbidden",
        "pattern-missing",
        "line-differs",
        "exit-code",
    ]
    .map(Some);
    assert_eq!(kinds, [&[None, None][..], &failures].concat());
}

#[test]
fn byte_files_are_never_converted() {
    let desk = Desk::with_exercise(
        "compare = 'exact'\n[[case]]\nname = 'bytes'\nstdin-bytes-file = 'raw'\nstdout-bytes-file = 'raw'\n\
         [[case]]\nname = 'text'\nstdin-file = 'raw'\nstdout = \"ä\\n\"",
    );
    desk.write("exercise/raw", b"\xe4\r\n")
        .write("submission/echo.py", ECHO)
        .check()
        .assert_passed();
}

#[test]
fn each_case_gets_its_arguments_and_a_fresh_folder_with_its_files() {
    let desk = Desk::with_exercise(
        "[[case]]\nname = 'copied'\nargs = ['a b', '$HOME']\nfiles = ['data/in.txt']\nstdout = \"['a b', '$HOME'] {'in.txt': 'one'}\"\n\
         [[case]]\nname = 'written'\nfiles = { 'x.txt' = 'two' }\nstdout = \"[] {'x.txt': 'two'}\"",
    );
    let source = "import os, sys\nprint(sys.argv[1:], {name: open(name).read() for name in os.listdir()})\nopen('left', 'w')";
    desk.write("exercise/data/in.txt", "one")
        .write("submission/main.py", source)
        .check()
        .assert_passed();
}

#[test]
fn with_open_input_a_program_has_to_end_by_itself() {
    let toml = "[[case]]\nname = 'open'\nstdin = \"hello\\n\"\nstdin-open = true\nstdout = 'hello'";
    check_one(toml, "main.py", "print(input())").assert_passed();
    assert_eq!(check_one(toml, "echo.py", ECHO).verdicts(), ["timeout"]);
}
