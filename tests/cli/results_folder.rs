//! Nothing is lost: not to a kill, a full disk, a second run or a wrong `--out`.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, SystemTime};

use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, best_sandbox, without_usage};

const CLASS_SIZE: usize = 4;

/// No two programs are equal, so each has its own file in the cache.
fn small_class() -> Desk {
    let desk = class_of("", &[]);
    for (number, program) in [TEN_POINTS, EIGHT_POINTS, FIVE_POINTS, "raise SystemExit(1)"]
        .iter()
        .enumerate()
    {
        desk.write(&format!("class/{number}.py"), program);
    }
    desk.write("tmp/.keep", "");
    desk
}

/// `grade` as a process of our own, after a shell has run `set_up`.
fn grading(desk: &Desk, set_up: &str, out: &str) -> Command {
    let mut command = Command::new("sh");
    command
        .args([
            "-c",
            &format!("{set_up}\nexec \"$@\""),
            "sh",
            env!("CARGO_BIN_EXE_testat"),
        ])
        .args([
            "grade",
            "exercise",
            "class",
            "--out",
            out,
            "--sandbox",
            best_sandbox(),
        ])
        .current_dir(desk.path(""))
        .env("PATH", &*crate::support::PATH)
        .env("TMPDIR", desk.path("tmp"))
        .env(
            "TESTAT_CACHE",
            concat!(env!("CARGO_TARGET_TMPDIR"), "/cache"),
        )
        .stdout(Stdio::null());
    command
}

/// When each finished file of the cache was written.
fn finished(desk: &Desk, out: &str) -> BTreeMap<PathBuf, SystemTime> {
    let paths = desk
        .path(out)
        .join("cache")
        .read_dir()
        .into_iter()
        .flatten()
        .map(|file| file.unwrap().path());
    let done = paths.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "json")
    });
    done.map(|path| (path.clone(), path.metadata().unwrap().modified().unwrap()))
        .collect()
}

/// Repeats the command, and asserts that it keeps the work done so far and ends like the run into `out`.
fn assert_resumes(desk: &Desk, folder: &str) {
    let before = finished(desk, folder);
    assert!(grading(desk, "", folder).status().unwrap().success());
    let after = finished(desk, folder);
    assert!(before.iter().all(|(path, written)| after[path] == *written));
    let results = |folder: &str| without_usage(desk.read_json(&format!("{folder}/results.json")));
    assert_eq!(results(folder), results("out"));
    assert_eq!(
        desk.read(&format!("{folder}/grades.csv")),
        desk.read("out/grades.csv")
    );
}

#[cfg(unix)]
#[test]
#[ignore = "exhaustive"]
fn runs_killed_at_twenty_moments_and_resumed_equal_one_run() {
    let desk = small_class();
    grade(&desk).success();
    let mut interrupted = 0;
    for round in 0..20 {
        // Tied to progress, so that the moments spread over the whole run on any machine.
        let (folder, done) = (format!("killed-{round}"), round % (CLASS_SIZE + 1));
        let delay =
            blake3::hash(folder.as_bytes()).as_bytes()[0] / if done == CLASS_SIZE { 32 } else { 2 };
        let mut run = grading(&desk, "", &folder).spawn().unwrap();
        while finished(&desk, &folder).len() < done && run.try_wait().unwrap().is_none() {
            sleep(Duration::from_millis(2));
        }
        sleep(Duration::from_millis(delay.into()));
        run.kill().unwrap();
        interrupted += usize::from(!run.wait().unwrap().success());
        assert_resumes(&desk, &folder);
    }
    println!("{interrupted} of 20 runs were still going");
    assert!(interrupted > 0);
}

#[cfg(unix)]
#[test]
fn results_that_do_not_fit_on_the_disk_leave_the_old_ones_whole() {
    let desk = small_class();
    grade(&desk).success();
    run(&desk, "grade exercise class --out full --seed 1").success();
    let old = desk.read("full/results.json");
    let output = grading(&desk, "trap '' XFSZ; ulimit -S -f 4", "full")
        .output()
        .unwrap();
    assert_cmd::assert::Assert::new(output)
        .code(3)
        .stderr(contains("make room"));
    assert_eq!(desk.read("full/results.json"), old);
    assert_resumes(&desk, "full");
}

#[test]
fn a_folder_that_is_not_ours_is_left_as_it_is() {
    for name in ["grades.csv", "results.json", "thesis.tex"] {
        let desk = class_of("", &[("anna", TEN_POINTS)]);
        desk.write(&format!("out/{name}"), "{}");
        grade(&desk).code(2).stderr(contains(format!(
            "out: it holds {name}, which testat did not put there"
        )));
        assert_eq!(
            (
                desk.path("out").read_dir().unwrap().count(),
                desk.read(&format!("out/{name}"))
            ),
            (1, "{}".to_owned())
        );
    }
}

#[test]
fn a_second_run_on_the_same_folder_is_refused() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    let first_run = File::open(desk.path("out/.testat")).unwrap();
    first_run.lock().unwrap();
    grade(&desk)
        .code(2)
        .stderr(contains("out: another testat is working in this folder"));
    first_run.unlock().unwrap();
    grade(&desk).success();
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    let newer = r#"{ "format": 7, "version": "3.0.0", "people": [] }"#;
    desk.write("out/results.json", newer);
    for command in [
        "grade exercise class --out out",
        "export out --to csv --out -",
        "merge out --out merged",
    ] {
        run(&desk, command)
            .code(2)
            .stderr(contains("results.json: it has format 7, from testat 3.0.0"));
    }
    assert_eq!(desk.read("out/results.json"), newer);
}

#[test]
fn a_kind_from_a_later_release_says_to_upgrade() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    let mut results = desk.read_json("out/results.json");
    results["submissions"][0]["cases"][1]["finding"]["kind"] = "yet-unknown".into();
    let mut record = desk.read_json("out/record.json");
    record["attempts"][0]["files"] = "yet-unknown".into();
    for (version, words) in [("0.0.9", "it is damaged"), ("100.0.0", "upgrade testat")] {
        results["version"] = version.into();
        record["version"] = version.into();
        desk.write("copy/results.json", results.to_string())
            .write("out/record.json", record.to_string());
        for folder in ["copy", "out"] {
            run(&desk, &format!("export {folder} --to csv --out -"))
                .code(2)
                .stderr(contains(words));
        }
    }
}

#[test]
fn damaged_results_are_kept_and_a_copy_without_hidden_files_is_still_ours() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    std::fs::remove_file(desk.path("out/.testat")).unwrap();
    grade(&desk).success();
    desk.write("out/results.json", "{ \"format\": 1, ");
    run(&desk, "export out --to csv --out -")
        .success()
        .stdout(contains("anna,10"));
    grade(&desk).success();
    assert_eq!(
        desk.read("out/previous/results-1.json"),
        "{ \"format\": 1, "
    );
}
