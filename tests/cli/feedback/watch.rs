//! `check --watch`

use std::fs::File;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use crate::support::Desk;

struct Watcher<'a> {
    desk: &'a Desk,
    process: Child,
}

impl<'a> Watcher<'a> {
    fn start(desk: &'a Desk) -> Self {
        let log = File::create(desk.path("log")).unwrap();
        let process = Command::new(env!("CARGO_BIN_EXE_testat"))
            .args(["check", "exercise", "submission", "--watch", "--lang", "en"])
            .current_dir(desk.path(""))
            .env("TESTAT_CACHE", desk.path("cache"))
            .env_remove("COLUMNS")
            .stdout(log.try_clone().unwrap())
            .stderr(log)
            .spawn()
            .unwrap();
        Self { desk, process }
    }

    /// What was printed in this round, counted from 0.
    fn round(&self, index: usize) -> String {
        for _ in 0..1200 {
            let log = self.desk.read("log");
            let rounds: Vec<&str> = log.split("Save a file").collect();
            if index + 1 < rounds.len() {
                return rounds[index].to_owned();
            }
            sleep(Duration::from_millis(100));
        }
        panic!("no round {index}: {}", self.desk.read("log"));
    }
}

impl Drop for Watcher<'_> {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

#[test]
fn each_change_of_a_source_or_of_the_exercise_is_checked_once() {
    let exercise =
        |expected: &str| format!("title = 'Test'\n[[case]]\nname = 'only'\nstdout = '{expected}");
    let desk = Desk::new();
    desk.write("exercise/exercise.toml", exercise("1'"))
        .write("submission/main.py", "print(2)");
    let watcher = Watcher::start(&desk);
    assert!(watcher.round(0).contains("0 of 1 point"));

    desk.write("submission/notes.txt", "no source");
    sleep(Duration::from_millis(700));
    desk.write("submission/main.py", "print(1)");
    assert!(watcher.round(1).contains("1 of 1 point"));

    desk.write("exercise/exercise.toml", exercise("unclosed"));
    assert!(watcher.round(2).contains("error"));
    desk.write("exercise/exercise.toml", exercise("3'"));
    assert!(watcher.round(3).contains(r#"expected "3", got "1""#));
}
