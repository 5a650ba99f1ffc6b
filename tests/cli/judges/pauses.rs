//! Checks that take many runs don't wait for a program's pauses, and don't go on for ever.

use predicates::str::contains;

use crate::classes::{class_of, grade};
use crate::support::{check_one, java};

const ONE_OUTCOME: &str = "[[case]]\nname = 'a'\ndistribution.outcomes = ['done']\n";

/// Each pause is longer than a run may take.
#[test]
#[cfg(target_os = "linux")]
fn sleeping_costs_nothing_in_any_language() {
    let in_java = java(
        "Thread.sleep(60000); java.util.concurrent.TimeUnit.SECONDS.sleep(60); System.out.print(\"done\");",
    );
    for (file, code) in [
        ("Main.java", &*in_java),
        (
            "main.py",
            "from time import sleep\nsleep(60)\nprint('done')",
        ),
        (
            "main.c",
            "#include <stdio.h>\n#include <unistd.h>\nint main(void) { sleep(60); usleep(60000000); puts(\"done\"); }",
        ),
        (
            "main.cpp",
            "#include <cstdio>\n#include <thread>\nint main() { std::this_thread::sleep_for(std::chrono::minutes(1)); puts(\"done\"); }",
        ),
    ] {
        check_one(ONE_OUTCOME, file, code).assert_passed();
    }
}

#[test]
fn a_thread_that_waits_for_the_time_to_be_up_still_waits() {
    let code = "import os, threading, time
threading.Thread(target=lambda: (time.sleep(60), os._exit(1)), daemon=True).start()
time.sleep(0.01)
print('done')";
    check_one(ONE_OUTCOME, "main.py", code).assert_passed();
}

#[test]
fn a_check_that_runs_out_of_time_is_left_to_a_person() {
    let slow = "import select\nselect.select([], [], [], 0.2)\nprint('done')\ninput()";
    let game = "mastermind.time = '1s'\ncase = [{ name = 'a', mastermind = 'win' }, { name = 'b', mastermind = 'loss' }]";
    check_one(game, "main.py", slow).assert_all("needs-review", "too slow to finish them in 1 s");
    check_one(
        &format!("{ONE_OUTCOME}stdin = \"\\n\"\ndistribution.time = '1s'"),
        "main.py",
        slow,
    )
    .assert_all("needs-review", "1 s");
}

#[test]
#[ignore = "waits for over 20 s"]
fn a_submission_that_takes_long_is_named() {
    let desk = class_of(
        "limits.time = '20s'",
        &[("anna", "import time\ntime.sleep(6)"), ("ben", "")],
    );
    grade(&desk)
        .success()
        .stderr(contains("\"anna\" has taken over 20 s"));
}
