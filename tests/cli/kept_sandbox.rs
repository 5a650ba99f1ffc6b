//! Keeping a C or C++ program's sandbox from one run to the next never changes a result.

use crate::fast_path::assert_same_as_fresh;
use crate::support::{Desk, column};

/// No program prints what is expected here, so the results hold all that each one printed.
const REVEALING: &str = r#"
    limits = { time = "1s", memory = "64 MiB", output = "100 KiB" }
    case = [
        { name = "first", stdin = "0\nzwei ä\n", args = ["a b", ""], stdout = "?" },
        { name = "second", stdin = "3\ntwo\n", feed = "lines", stdout = "?" },
        { name = "third", stdin = "5\n", stdin-open = true, stdout = "?" },
        { name = "fourth", files = { "in.txt" = "given" }, writes = { "out.txt" = "?" } },
    ]"#;

const HEADERS: &str = "#include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>";

/// The bodies of `main` that have to run in a kept sandbox.
const KEPT: &[(&str, &str)] = &[
    ("arguments", r#"while (--count) printf("[%s]", *++words);"#),
    (
        "chance",
        r#"srand(time(0)); printf("%d %s", rand(), getenv("TESTAT_SEED"));"#,
    ),
    ("exit-code", r#"puts("a"); return 3;"#),
    (
        "files",
        r#"char text[9] = ""; FILE *in = fopen("in.txt", "r"); if (in) fgets(text, 9, in);
        printf("%d", access("out.txt", F_OK)); fputs(text, fopen("out.txt", "a"));"#,
    ),
    (
        "prompts",
        r#"char line[99]; do printf("? "); while (fgets(line, 99, stdin) && fputs(line, stdout) >= 0);"#,
    ),
];

/// These could tell, or end in a way that leaves doubt.
const NEW: &[(&str, &str)] = &[
    ("crash", r#"puts("a"); fflush(stdout); abort();"#),
    ("flood", r#"for (;;) puts("xxxxxxxxxxxxxxxx");"#),
    (
        "half-the-memory",
        r#"char *volatile block = malloc(40 << 20); memset(block, 1, 40 << 20); printf("%d", block[9]);"#,
    ),
    ("process-id", r#"printf("%d", getpid() > 0);"#),
    (
        "signal",
        r#"signal(SIGUSR1, SIG_IGN); printf("%d", raise(SIGUSR1));"#,
    ),
];

#[test]
fn programs_that_probe_their_sandbox_give_the_same_results() {
    let desk = Desk::with_exercise(REVEALING);
    for (route, programs) in [("kept", KEPT), ("new", NEW)] {
        for (name, body) in programs {
            let code = format!("{HEADERS}\nint main(int count, char **words) {{ {body} }}\n");
            desk.write(&format!("class/{route}-{name}.c"), code);
        }
    }
    let fast = assert_same_as_fresh(&desk, "exercise", None);
    assert_eq!(column(&fast, "id").len(), KEPT.len() + NEW.len());
    for submission in fast.as_array().unwrap() {
        let id = submission["id"].as_str().unwrap();
        for case in submission["cases"].as_array().unwrap() {
            let is_kept = case["usage"]["forked"] == true;
            assert_eq!(is_kept, id.starts_with("kept-"), "{id}: {case:#}");
        }
    }
}

#[test]
fn calls_keep_their_sandbox_and_a_leak_is_still_found() {
    let desk = Desk::with_exercise(
        "case = [
            { name = 'one', calls = [{ call = 'count()', returns = 1 }] },
            { name = 'two', calls = [{ call = 'count()', returns = 1 }] },
            { name = 'checked', memory-check = true, calls = [{ call = 'count()', returns = 1 }] },
        ]",
    );
    desk.write(
        "class/a.c",
        "#include <stdlib.h>\nint count(void) { static int calls; return ++calls + !malloc(8); }",
    );
    let fast = assert_same_as_fresh(&desk, "exercise", None);
    let cases = fast[0]["cases"].as_array().unwrap();
    for case in &cases[..2] {
        assert!(
            case["verdict"] == "passed" && case["usage"]["forked"] == true,
            "{case:#}"
        );
    }
    assert!(
        cases[2]["verdict"] != "passed" && cases[2].to_string().contains("leak"),
        "{:#}",
        cases[2]
    );
}
