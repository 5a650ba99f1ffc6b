//! However the harness ends, no process and no mount is left.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use rustix::process::{Pid, Signal, kill_process, kill_process_group};

use super::tutor::{Tutor, User, graded, wait_until};

const EXERCISE: &str = "[limits]\ntime = '60s'\n[[case]]\nname = 'only'\nexit-code = 0";

/// Ignores polite signals, and starts a child in a session of its own.
const STUBBORN: &str = r#"
#include <signal.h>
#include <unistd.h>
int main(int count, char **arguments) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    if (count == 1 && fork() == 0) {
        setsid();
        execl(arguments[0], arguments[0], "stubborn-child", (char *)0);
    }
    sleep(100);
}"#;

#[test]
fn an_interrupted_harness_leaves_nothing_without_a_sandbox() {
    leaves_nothing("none");
}

#[test]
#[ignore = "needs Landlock"]
fn an_interrupted_harness_leaves_nothing_under_landlock() {
    leaves_nothing("landlock");
}

#[test]
#[ignore = "needs user namespaces"]
fn an_interrupted_harness_leaves_nothing_in_namespaces() {
    leaves_nothing("namespaces");
}

#[test]
fn the_next_run_clears_the_folders_of_a_killed_one_and_spares_those_of_a_running_one() {
    let tutor = Tutor::new(User::Current, EXERCISE);
    let mut harness = start(&tutor, "check", "none");
    tutor
        .desk
        .write("quick.py", "")
        .write("tmp/testat-mine/x", "");
    let check = || graded(tutor.testat("check exercise quick.py --sandbox none"));
    let before = BTreeSet::from_iter(tutor.litter());
    check().assert_passed();
    assert_eq!(BTreeSet::from_iter(tutor.litter()), before);
    harness.kill().unwrap();
    harness.wait().unwrap();
    wait_until("all processes are gone", || tutor.processes().is_empty());
    assert!(tutor.litter().len() > 1);
    check().assert_passed();
    assert_eq!(tutor.litter(), ["testat-mine"]);
}

fn leaves_nothing(level: &str) {
    let ctrl_c = |harness| kill_process_group(harness, Signal::INT);
    interrupt("check", level, ctrl_c);
    interrupt("check", level, |harness| {
        kill_process(harness, Signal::KILL)
    });
    interrupt("check", level, |harness| {
        kill_process_group(harness, Signal::KILL)
    });
    interrupt("run", level, ctrl_c);
    interrupt("run", level, |harness| kill_process(harness, Signal::KILL));
}

fn interrupt(command: &str, level: &str, signal: impl Fn(Pid) -> rustix::io::Result<()>) {
    let tutor = Tutor::new(User::Current, EXERCISE);
    let mut harness = start(&tutor, command, level);
    signal(Pid::from_child(&harness)).unwrap();
    wait_until("all processes are gone", || tutor.processes().is_empty());
    harness.wait().unwrap();
    assert!(
        !tutor
            .litter()
            .iter()
            .any(|name| name.starts_with("testat-run"))
    );
    let mounts = fs::read_to_string("/proc/self/mounts").unwrap();
    assert!(
        !mounts.contains("testat-run") && !mounts.contains(tutor.desk.path("").to_str().unwrap())
    );
}

fn start(tutor: &Tutor, command: &str, level: &str) -> Child {
    tutor.desk.write("main.c", STUBBORN);
    // Tests that a shell runs in the background ignore Ctrl-C, and would pass that on.
    let mut harness = tutor.command("env");
    harness
        .arg("--default-signal=INT")
        .arg(tutor.executable())
        .args([command, "exercise", "main.c", "--sandbox", level])
        .process_group(0)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    let harness = harness.spawn().unwrap();
    let is_child = |line: &String| line.contains("stubborn-child");
    wait_until("the program has started its child", || {
        tutor.processes().iter().any(is_child)
    });
    harness
}
