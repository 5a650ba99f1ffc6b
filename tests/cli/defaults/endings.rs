//! Crashes, exit codes, and what the sandbox refuses.

use super::verdict;
use crate::support::{Desk, Graded, check_one, java};

const EXITS_WITH_1: &str = "[[case]]\nname = 'a'\nexit-code = 1";
const PRINTS_OK: &str = "[[case]]\nname = 'a'\nstdout = 'ok'\nlimits.time = '10s'";

#[test]
fn a_crash_meets_no_exit_code_and_an_exit_does() {
    let prints_its_trace = "import sys, traceback\ntry: 1 / 0\nexcept Exception:\n    traceback.print_exc()\n    sys.exit(1)";
    let dialogue = "dialogue = [{ end = true }]\nexit-code = 1";
    for keys in ["exit-code = 1", "exit-code = 'any'", dialogue] {
        for (python, expected) in [
            ("1 / 0", "runtime-error"),
            ("raise ValueError('two\\nlines')", "runtime-error"),
            ("raise SystemExit('usage: main FILE')", "passed"),
            (prints_its_trace, "passed"),
        ] {
            assert_eq!(verdict(keys, python), expected, "{keys}: {python}");
        }
    }
    check_one(EXITS_WITH_1, "main.py", "raise ValueError('two\\nlines')")
        .assert_all("runtime-error", "crashed: ValueError: two");
}

#[test]
fn that_holds_in_java_too() {
    let crash = "Integer.parseInt(\"x\");";
    check_one(EXITS_WITH_1, "Main.java", java(crash)).assert_all("runtime-error", "NumberFormat");
    let caught =
        format!("try {{ {crash} }} catch (Exception e) {{ e.printStackTrace(); System.exit(1); }}");
    check_one(EXITS_WITH_1, "Main.java", java(&caught)).assert_passed();
}

#[test]
fn in_a_language_of_ones_own_what_looks_like_a_crash_is_open() {
    let toml = format!(
        "language.own = {{ extensions = ['sh'], run = ['bash', '{{main}}'] }}\n{EXITS_WITH_1}"
    );
    check_one(&toml, "main.sh", "echo 'no file' >&2; exit 1").assert_passed();
    check_one(&toml, "main.sh", "echo $((1 / 0))").assert_all("needs-review", "may have crashed");
}

#[test]
fn a_reference_that_gives_two_answers_excuses_no_crash() {
    let desk = Desk::with_exercise(
        "language.own = { extensions = ['sh'], run = ['bash', '{main}'] }\n\
         reference = 'model.sh'\n\
         case = [{ name = 'a', stdin = '1', contains = 'odd', exit-code = 1 },\n\
                 { name = 'b', stdin = '2', contains = 'even', exit-code = 1 }]",
    );
    let ending_in = |last: &str| format!("read n; echo odd; echo even; {last}");
    desk.write("exercise/model.sh", ending_in("exit 1"))
        .write("submission/main.sh", ending_in("exit 1"));
    desk.check().assert_passed();
    desk.write("submission/main.sh", ending_in("echo $((1 / 0))"));
    assert_eq!(desk.check().verdicts(), ["needs-review"; 2]);
}

#[test]
#[ignore = "needs the sandbox level namespaces"]
fn multiprocessing_runs_with_as_many_workers_on_any_host() {
    let program = "import multiprocessing, os\nif __name__ == '__main__':\n    \
        with multiprocessing.Pool() as pool:\n        print(*pool.map(str.lower, ['OK'] * (os.cpu_count() - 1)))";
    check_one(PRINTS_OK, "main.py", program).assert_passed();
}

#[test]
#[ignore = "needs both sandbox levels"]
fn what_the_sandbox_refuses_is_open_however_the_program_then_fails() {
    let c = |body: &str| {
        format!("#include <stdio.h>\n#include <sys/socket.h>\nint main(void) {{ {body} }}")
    };
    let programs = [
        ("main.c", c("puts(socket(AF_UNIX, SOCK_STREAM, 0) < 0 ? \"no\" : \"ok\");"), "main.c:3: socket"),
        ("main.c", c("fputs(\"x\", tmpfile()); puts(\"ok\");"), "tmpfile"),
        (
            "main.py",
            "import multiprocessing\nif __name__ == '__main__':\n    print(multiprocessing.Manager().list(['ok'])[0])".to_owned(),
            "Manager",
        ),
        (
            "Main.java",
            java("try { new java.net.ServerSocket(0, 1, java.net.InetAddress.getLoopbackAddress()).close(); System.out.println(\"ok\"); } catch (Exception e) {}"),
            "Main.java:4",
        ),
    ];
    for level in ["namespaces", "landlock"] {
        let check = |file: &str, source: &str| {
            let desk = Desk::with_exercise(PRINTS_OK);
            desk.write(&format!("submission/{file}"), source);
            Graded::by(
                desk.testat()
                    .args(["check", "exercise", "submission", "--sandbox", level]),
            )
        };
        for (file, source, cause) in &programs {
            let graded = check(file, source);
            graded.assert_all("needs-review", "sandbox refuses");
            let is_semaphore = level == "landlock" && *cause == "Manager";
            assert!(
                graded.message().contains(cause) || is_semaphore,
                "{}",
                graded.message()
            );
        }
        let semaphore = "#include <fcntl.h>\n#include <semaphore.h>\n".to_owned()
            + &c("puts(sem_open(\"/a\", O_CREAT, 0600, 1) ? \"ok\" : \"no\");");
        let expected = if level == "landlock" {
            "needs-review"
        } else {
            "passed"
        };
        assert_eq!(check("main.c", &semaphore).verdicts(), [expected]);
        check("main.c", &c("puts(\"no\");")).assert_all("wrong-output", "line 1");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn many_threads_only_fail_a_right_program_if_the_exercise_has_set_the_limit() {
    let program = "import threading\nmeeting = threading.Barrier(151)\n\
        for _ in range(150): threading.Thread(target=meeting.wait).start()\n\
        import time\ntime.sleep(0.2)\nmeeting.wait()\nprint('ok')";
    check_one(PRINTS_OK, "main.py", program).assert_all("needs-review", "more than 128 threads");
    let limited = format!("{PRINTS_OK}\nlimits.processes = 20");
    check_one(&limited, "main.py", program).assert_all("runtime-error", "more than 20 threads");
}
