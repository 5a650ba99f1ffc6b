//! Real processes under every level. What students' programs try is tested through the CLI.

mod dialogue;
mod kept;
mod limits;
mod portable;
mod runs;
mod walls;

use std::time::Duration;

use super::*;

const LIMITS: Limits = Limits {
    cpu: Duration::from_secs(10),
    wall: Duration::from_secs(20),
    memory: 128 << 20,
    output: 1 << 20,
    scratch: 1 << 20,
    tasks: 32,
};

/// Turns each function that takes a sandbox into one test for each of `levels`.
macro_rules! at_levels {
    ($levels:tt: $($test:ident),+ $(,)?) => { $(at_levels!(@module $test $levels);)+ };
    (@module $test:ident [$($level:ident),+]) => { mod $test { $(super::at_levels!(@$level $test);)+ } };
    (@none $test:ident) => {
        #[test]
        fn none() { super::$test(&crate::sandbox::tests::at(crate::sandbox::Level::None)) }
    };
    (@landlock $test:ident) => {
        #[test]
        #[ignore = "needs Landlock"]
        fn landlock() { super::$test(&crate::sandbox::tests::at(crate::sandbox::Level::Landlock)) }
    };
    (@namespaces $test:ident) => {
        #[test]
        #[ignore = "needs user namespaces"]
        fn namespaces() { super::$test(&crate::sandbox::tests::at(crate::sandbox::Level::Namespaces)) }
    };
}
use at_levels;

fn at(level: Level) -> Sandbox {
    Sandbox::new(level).unwrap()
}

fn shell(script: &str) -> Command {
    Command {
        program: "/bin/sh".into(),
        args: vec!["-c".into(), script.into()],
        env: vec![("PATH".into(), "/usr/bin:/bin".into())],
        start_in: String::new(),
        collects: Vec::new(),
        readable: Vec::new(),
        workdir: Workdir::Fresh(Vec::new()),
        limits: LIMITS,
    }
}

/// A C program, compiled into `folder`, whose `main` is `body`.
fn c_program(folder: &Path, helpers: &str, body: &str) -> Command {
    let headers = "errno fcntl poll pthread signal stdio stdlib string sys/epoll sys/mman sys/select sys/wait time unistd";
    let includes = headers.split(' ').map(|it| format!("#include <{it}.h>\n"));
    let source = format!(
        "{}{helpers}\nint main(void) {{ {body} }}",
        includes.collect::<String>()
    );
    std::fs::write(folder.join("main.c"), source).unwrap();
    let mut gcc = std::process::Command::new("gcc");
    let status = gcc
        .args(["-pthread", "main.c", "-o", "main"])
        .current_dir(folder)
        .status();
    assert!(status.expect("install gcc").success());
    Command {
        program: folder.join("main"),
        args: Vec::new(),
        ..shell("")
    }
}

fn run(sandbox: &Sandbox, command: &Command) -> Outcome {
    to_the_end(sandbox.spawn(command).unwrap())
}

fn to_the_end(mut process: Process) -> Outcome {
    process.close_input();
    assert_eq!(process.wait(Until::End).unwrap(), Event::Ended);
    process.finish().unwrap()
}

/// The output of a run that has to succeed.
#[track_caller]
fn printed(outcome: Outcome) -> String {
    let stderr = String::from_utf8_lossy(&outcome.stderr);
    assert_eq!(outcome.end, End::Exited(0), "{stderr}");
    String::from_utf8(outcome.stdout).unwrap()
}

/// Starts `command` as a host with no control groups and this version of Landlock would.
fn spawn_on_plainer_host(sandbox: &Sandbox, command: &Command, landlock: i32) -> Process {
    let mut plan = linux::Plan::new(&sandbox.policy, command, Stdio::Piped);
    plan.use_cgroups = false;
    plan.landlock = plan.landlock.min(landlock);
    linux::launch(&linux::Keepers::default(), &plan).unwrap()
}
