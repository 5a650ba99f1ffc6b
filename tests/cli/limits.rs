//! Each limit has its own verdict, for programs and for compilers.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::support::{Desk, Graded, check_one, java};

const ONE_CASE: &str = "[[case]]\nname = 'hello'\nstdout = 'hello'\n";

fn limited(limits: &str) -> String {
    format!("[limits]\n{limits}\n{ONE_CASE}")
}

#[test]
fn a_flood_on_either_stream_ends_at_once_and_leaves_small_results() {
    for stream in ["stdout", "stderr"] {
        let source = format!(
            "#include <stdio.h>\nint main(void) {{ for (long i = 0; i < 1e9; i++) fputs(\"flood flood\\n\", {stream}); }}"
        );
        let graded = check_one(ONE_CASE, "main.c", source);
        graded.assert_all("output-limit", "more than 1 MiB");
        assert!(graded.results.to_string().len() < 5000);
    }
}

#[test]
fn computing_and_sleeping_for_too_long_read_differently() {
    let toml = limited("time = '300ms'");
    check_one(&toml, "main.py", "for _ in range(10**10): pass")
        .assert_all("timeout", "still computing after 0.3 s");
    check_one(&toml, "main.py", "import time\ntime.sleep(30)")
        .assert_all("timeout", "not computing");
}

#[test]
fn a_case_may_have_its_own_limits() {
    let toml = format!(
        "{}[[case]]\nname = 'tight'\nstdout = 'hello'\nlimits = {{ output = '3 B' }}",
        limited("output = '1 KiB'")
    );
    assert_eq!(
        check_one(&toml, "main.py", "print('hello')").verdicts(),
        ["passed", "output-limit"]
    );
}

#[test]
fn too_much_memory_has_its_own_verdict() {
    let toml = limited("memory = '64 MiB'");
    check_one(
        &toml,
        "main.py",
        "block = b'x' * 300_000_000\nprint('hello')",
    )
    .assert_all("memory-limit", "64 MiB");
    check_one(
        &toml,
        "Main.java",
        java("long[] block = new long[30_000_000];"),
    )
    .assert_all("memory-limit", "64 MiB");
}

#[test]
fn the_jvm_starts_under_a_memory_limit_and_may_use_most_of_it() {
    let source = java(
        r#"byte[] block = new byte[24 << 20]; Arrays.fill(block, (byte) 1); System.out.println("hello");"#,
    );
    check_one(&limited("memory = '32 MiB'"), "Main.java", source).assert_passed();
}

#[test]
fn a_background_child_that_keeps_the_pipe_open_is_ended() {
    let marker = format!("left-behind-{}", std::process::id());
    let source = format!(
        "import subprocess, sys\nsubprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)', '{marker}'])\nprint('hello')"
    );
    check_one(ONE_CASE, "main.py", source).assert_passed();
    let processes = std::process::Command::new("ps")
        .args(["-eww", "-o", "args"])
        .output()
        .expect("install ps (procps)");
    assert!(!String::from_utf8_lossy(&processes.stdout).contains(&marker));
}

#[test]
fn a_compiler_has_limits_too() {
    let macros: String = (1..=9)
        .map(|level| {
            format!(
                "#define M{level} {}\n",
                format!("M{} ", level - 1).repeat(8)
            )
        })
        .collect();
    let bomb =
        format!("#define M0 1,\n{macros}int numbers[] = {{ M9 }};\nint main(void) {{ return 0; }}");
    let slow = limited("compile-time = '700ms'\ncompile-memory = '4 GiB'");
    check_one(&slow, "main.c", &bomb).assert_all("compile-error", "took too long");
    check_one(&limited("compile-memory = '100 MiB'"), "main.c", &bomb)
        .assert_all("compile-error", "too much memory");
}

#[test]
fn busy_cores_cause_no_timeout_and_no_compile_error() {
    let done = AtomicBool::new(false);
    let desk = Desk::with_exercise(&limited("time = '100ms'"));
    desk.write("submission/main.c", "#include <stdio.h>\nint main(void) { for (volatile int i = 0; i < 5000000; i++); puts(\"hello\"); }");
    let graded = std::thread::scope(|scope| {
        for _ in 0..4 * std::thread::available_parallelism().unwrap().get() {
            scope.spawn(|| (0..3_000_000_000u64).any(|_| done.load(Ordering::Relaxed)));
        }
        let graded =
            Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]));
        done.store(true, Ordering::Relaxed);
        graded
    });
    graded.assert_passed();
}

#[test]
fn a_host_without_threads_is_never_the_students_fault() {
    // This stand-in fails as the JVM does on such a host, for correct programs too.
    let refusal = "echo java.lang.OutOfMemoryError: unable to create native thread >&2; exit 1";
    let desk = Desk::with_exercise(&format!(
        "[language.java]\nrun = ['sh', '-c', '{refusal}']\n{ONE_CASE}"
    ));
    desk.write("submission/Main.java", java(""));
    let graded = Graded::even_if_faulty(desk.testat().args(["check", "exercise", "submission"]));
    graded.assert_all("internal-error", "unable to create native thread");
    assert_eq!(
        (graded.code, graded.submission()["points"].is_null()),
        (3, true)
    );
}

#[test]
fn a_program_that_only_claims_host_trouble_still_fails() {
    check_one(
        ONE_CASE,
        "main.py",
        "raise RuntimeError(\"can't start new thread\")",
    )
    .assert_all("runtime-error", "RuntimeError");
}

#[test]
fn timeouts_in_a_row_skip_the_rest_in_file_order() {
    let case = |(name, input, hidden): (u8, &str, bool)| {
        format!("[[case]]\nname = '{name}'\nstdin = '{input}'\nhidden = {hidden}\nexit-code = 0\n")
    };
    let inputs = [
        (1, "s", false),
        (2, "-", true),
        (3, "s", false),
        (4, "s", true),
        (5, "s", false),
        (6, "-", false),
    ];
    let toml = format!(
        "skip-after-timeouts = 3\n[limits]\ntime = '100ms'\n{}",
        inputs.map(case).concat()
    );
    let source = "#include <stdio.h>\nint main(void) { if (getchar() == 's') for (volatile long i = 0; i < 1e10; i++); }";
    let graded = check_one(&toml, "main.c", source);
    assert_eq!(
        graded.verdicts(),
        [
            "timeout", "passed", "timeout", "timeout", "timeout", "skipped"
        ]
    );
    assert_eq!(graded.submission()["points"], 1);
}
