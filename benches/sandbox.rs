//! What the sandbox adds to a run, and whether load changes a verdict.
//!
//!     cargo bench --bench sandbox               the overhead; needs a quiet machine
//!     cargo bench --bench sandbox -- overload   correct programs on overloaded cores

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{fs, thread};

use serde_json::Value;

const RUNS: usize = 500;
const ROUNDS: usize = 5;
const BUSY_THREADS_PER_CORE: usize = 3;

const IDLE_C: &str = "int main(void) { return 0; }";
const WORKING_C: &str = "int main(void) { for (volatile int i = 0; i < 2000000; i++) {} }";
const IDLE_JAVA: &str = "public class Main { public static void main(String[] args) {} }";

fn main() {
    let desk = tempfile::tempdir().expect("a temporary folder");
    match std::env::args().any(|argument| argument == "overload") {
        true => overload(desk.path()),
        false => overhead(desk.path()),
    }
}

/// A case's cost is the difference between many cases and one, so it includes judging.
fn overhead(desk: &Path) {
    fs::write(desk.join("main.c"), IDLE_C).expect("room on the desk");
    let built = Command::new("gcc")
        .args(["-O2", "main.c"])
        .current_dir(desk)
        .status();
    assert!(built.expect("install gcc").success());
    let start_bare = |_| {
        drop(
            Command::new(desk.join("a.out"))
                .output()
                .expect("a process"),
        )
    };
    let bare = median(|| milliseconds(|| (0..RUNS).for_each(start_bare))) / RUNS as f64;
    println!("{:<10}  {bare:.2} ms a run", "bare");
    for level in ["none", "landlock", "namespaces"] {
        let time =
            |cases| milliseconds(|| assert_eq!(passed(desk, "main.c", cases, "2s", level), cases));
        let case = median(|| time(RUNS + 1) - time(1)) / RUNS as f64;
        println!(
            "{level:<10}  {case:.2} ms a case, {:.2} ms more",
            case - bare
        );
    }
}

fn overload(desk: &Path) {
    let programs = [
        ("main.c", WORKING_C, RUNS, "50ms"),
        ("Main.java", IDLE_JAVA, RUNS / 10, "500ms"),
    ];
    for level in ["landlock", "namespaces"] {
        for (file, source, cases, time) in programs {
            fs::write(desk.join(file), source).expect("room on the desk");
            let passed = with_busy_cores(|| passed(desk, file, cases, time, level));
            println!("{level:<10}  {file:<9}  limit {time:>5}: {passed} of {cases} runs passed");
            assert_eq!(passed, cases);
        }
    }
}

fn with_busy_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let done = AtomicBool::new(false);
    let cores = thread::available_parallelism().map_or(2, usize::from);
    thread::scope(|scope| {
        for _ in 0..cores * BUSY_THREADS_PER_CORE {
            scope.spawn(|| {
                while !done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let result = scope.spawn(work).join();
        done.store(true, Ordering::Relaxed);
        result.expect("the work succeeds")
    })
}

/// How many of `cases` cases `file` passes, each in a new process.
fn passed(desk: &Path, file: &str, cases: usize, time: &str, level: &str) -> usize {
    let case = |number| format!("[[case]]\nname = '{number}'\nstdin = '{number}'\nexit-code = 0\n");
    let cases: String = (0..cases).map(case).collect();
    let exercise = format!("title = 'Runs'\n[limits]\ntime = '{time}'\n{cases}");
    fs::write(desk.join("exercise.toml"), exercise).expect("room on the desk");
    let mut testat = Command::new(env!("CARGO_BIN_EXE_testat"));
    testat.args([
        "check",
        "exercise.toml",
        file,
        "--fresh",
        "--format",
        "json",
        "--sandbox",
        level,
    ]);
    let output = testat.current_dir(desk).output().expect("testat starts");
    let results: Value = serde_json::from_slice(&output.stdout)
        .unwrap_or_else(|_| panic!("{}", String::from_utf8_lossy(&output.stderr)));
    let cases = results["submissions"][0]["cases"]
        .as_array()
        .into_iter()
        .flatten();
    cases.filter(|case| case["verdict"] == "passed").count()
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1000.0
}

fn median(measure: impl Fn() -> f64) -> f64 {
    let mut figures = [(); ROUNDS].map(|()| measure());
    figures.sort_by(f64::total_cmp);
    figures[ROUNDS / 2]
}
