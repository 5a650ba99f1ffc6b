//! testat beside a parallel shell loop, on the same classes and the same cores.
//!
//!     cargo bench --bench class                  all parts; needs a quiet machine
//!     cargo bench --bench class -- java scale    some of: java c cpp cpp-cold python check scale mastermind worst calls
//!                                                junit pytest c-calls gtest gtest-headers tests total course copies review large
//!
//! `TESTAT_BENCH_BINARY` names another build of testat to measure, such as the last release.

#[path = "../../tests/cli/browser/mod.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod browser;
mod code;
mod large;
mod measure;
mod native;
mod review;
mod semester;
mod students;
mod worst;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use measure::{Measured, measure, median_seconds};
use serde_json::Value;
use students::{C, CPP, JAVA, Language, PYTHON, write_submission};

const STUDENTS: usize = 200;
const CASES: usize = 20;
const ROUNDS: usize = 11;
const PLAYERS: usize = 10;

type Part = (&'static str, fn(&Desk));

/// The user's cache, as each grading finds it.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Cache {
    Kept,
    Empty,
}

const PARTS: [Part; 23] = [
    ("java", |desk| desk.race(&JAVA, Cache::Kept)),
    ("c", |desk| desk.race(&C, Cache::Kept)),
    ("cpp", |desk| desk.race(&CPP, Cache::Kept)),
    ("cpp-cold", |desk| desk.race(&CPP, Cache::Empty)),
    ("python", |desk| desk.race(&PYTHON, Cache::Kept)),
    ("check", Desk::check),
    ("scale", Desk::scale),
    ("mastermind", |desk| {
        desk.mastermind("reference/mastermind/java/Mastermind.java", "//")
    }),
    ("mastermind", |desk| {
        desk.mastermind("benches/class/programs/mastermind.py", "#")
    }),
    ("mastermind", |desk| {
        desk.mastermind(
            "tests/samples/mastermind/correct-python-sample/mastermind.py",
            "#",
        )
    }),
    ("worst", worst::debug_output),
    ("calls", code::calls),
    ("junit", code::junit),
    ("pytest", code::pytest),
    ("c-calls", native::calls),
    ("gtest", native::googletest),
    ("gtest-headers", native::googletest_with_own_headers),
    ("tests", code::many_tests),
    ("total", semester::total),
    ("course", semester::course),
    ("copies", semester::copies),
    ("review", review::save_and_go_on),
    ("large", large::update_and_review),
];

fn main() {
    let chosen: Vec<String> = std::env::args()
        .skip(1)
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    // The first use of a JDK fills the user's cache, once and for all.
    measure(
        testat()
            .args(["check", "asciishop"])
            .arg(repo("reference/asciishop/java")),
    );
    for (name, part) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|wanted| wanted == name) {
            part(&Desk::new());
        }
    }
}

/// A temporary folder with an exercise of the bundled AsciiShop's first pairs.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempfile::tempdir().expect("a temporary folder"));
        let pairs = fs::read_dir(repo("testcases/asciishop/data")).expect("the bundled pairs");
        let mut files: Vec<PathBuf> = pairs.map(|file| file.expect("a file").path()).collect();
        files.sort();
        assert!(files.len() >= 2 * CASES);
        fs::create_dir(desk.path("cases")).expect("room on the desk");
        for file in &files[..2 * CASES] {
            fs::copy(
                file,
                desk.path("cases").join(file.file_name().expect("a name")),
            )
            .expect("room on the desk");
        }
        fs::write(
            desk.path("cases/exercise.toml"),
            "title = 'Benchmark'\npairs = '.'",
        )
        .expect("room on the desk");
        desk
    }

    fn race(&self, language: &Language, cache: Cache) {
        language.write_class(&self.path("class"), STUDENTS);
        let anew = |round| {
            let mut grade = self.grade_command("cases", "class", &format!("out{round}"));
            if cache == Cache::Empty {
                grade.env("TESTAT_CACHE", self.path(&format!("cache{round}")));
            }
            measure(&mut grade).seconds
        };
        // Around the loop, since a shared machine's speed drifts.
        let before = [0, 1].map(anew);
        let shell = self.shell_loop("shell-loop.sh");
        let mut times = [before, [2, 3].map(anew)].concat();
        println!("gradings of {times:.1?} s");
        times.sort_by(f64::total_cmp);
        let first = times[1].midpoint(times[2]);
        let again = median_seconds(ROUNDS, |_| self.grade_command("cases", "class", "out0"));
        assert_eq!(
            self.marks("out0"),
            shell_marks(&shell.stdout),
            "testat and the shell loop disagree"
        );
        println!(
            "{}, {STUDENTS} x {CASES}, cache {cache:?}: testat {first:.1} s, shell loop {:.1} s ({:.2} times as long); regrade {again:.3} s ({:.1}%)",
            language.name,
            shell.seconds,
            shell.seconds / first,
            100.0 * again / first
        );
    }

    fn check(&self) {
        let source = repo("reference/asciishop/java/AsciiShop.java");
        let time = |mut command: Command, arguments: &[&str]| {
            command
                .args(arguments)
                .arg(&source)
                .current_dir(self.0.path());
            measure(&mut command).seconds
        };
        let mut pairs = [(); ROUNDS].map(|()| {
            (
                time(testat(), &["check", "asciishop"]),
                time(Command::new("javac"), &["-d", "."]),
            )
        });
        pairs.sort_by(|one, other| (one.0 / one.1).total_cmp(&(other.0 / other.1)));
        let (check, javac) = pairs[ROUNDS / 2];
        println!(
            "check asciishop {check:.2} s, bare javac {javac:.2} s (ratio {:.2})",
            check / javac
        );
    }

    fn scale(&self) {
        let [small, large] = [STUDENTS, 10 * STUDENTS].map(|size| {
            JAVA.write_class(&self.path(&format!("class{size}")), size);
            let graded = self.grade("cases", &format!("class{size}"), &format!("out{size}"));
            println!(
                "Java, {size} x {CASES}: {:.1} s, harness {} MiB",
                graded.seconds, graded.peak_mib
            );
            graded.seconds
        });
        println!(
            "ten times the class takes {:.1} times as long",
            large / small
        );
    }

    /// One at a time, so that the figure is what one submission takes.
    fn mastermind(&self, path: &str, comment: &str) {
        let source = fs::read_to_string(repo(path)).expect("the program");
        let file = path.rsplit('/').next().unwrap_or(path);
        for player in 0..PLAYERS {
            write_submission(
                &self.path("class"),
                player,
                file,
                &format!("{source}{comment} {player}\n"),
            );
        }
        let in_class = measure(
            self.grade_command("mastermind", "class", "out")
                .args(["--jobs", "1"]),
        )
        .seconds
            / PLAYERS as f64;
        let alone = median_seconds(5, |player| {
            let mut check = testat();
            check
                .args(["check", "mastermind"])
                .arg(self.path(&format!("class/student{player:04}")));
            check
        });
        println!("{path}: {in_class:.2} s a submission in a class, {alone:.2} s in check");
    }

    fn grade(&self, exercise: &str, class: &str, out: &str) -> Measured {
        measure(&mut self.grade_command(exercise, class, out))
    }

    fn grade_command(&self, exercise: &str, class: &str, out: &str) -> Command {
        let mut grade = testat();
        grade
            .args(["grade", exercise, class, "--out", out])
            .current_dir(self.0.path());
        grade
    }

    fn shell_loop(&self, file: &str) -> Measured {
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        let script = format!(r#"printf '%s\n' class/* | xargs -n 1 -P {cores} bash "$0" cases"#);
        let mut shell = Command::new("bash");
        shell
            .args(["-c", &script])
            .arg(repo("benches/class").join(file));
        measure(shell.env("PATH", system_first()).current_dir(self.0.path()))
    }

    fn marks(&self, out: &str) -> BTreeMap<String, String> {
        let json = fs::read(self.path(out).join("results.json")).expect("results");
        let results: Value = serde_json::from_slice(&json).expect("valid results");
        println!("sandbox level {}", results["sandbox"]);
        let mark = |graded: &Value| {
            (
                graded["id"].as_str().unwrap_or_default().to_owned(),
                graded["points"].to_string(),
            )
        };
        results["submissions"]
            .as_array()
            .into_iter()
            .flatten()
            .map(mark)
            .collect()
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }
}

fn shell_marks(lines: &str) -> BTreeMap<String, String> {
    lines
        .lines()
        .filter_map(|line| line.split_once(' '))
        .map(|(id, passed)| (id.to_owned(), passed.to_owned()))
        .collect()
}

fn testat() -> Command {
    let other = std::env::var_os("TESTAT_BENCH_BINARY");
    let mut testat = Command::new(other.unwrap_or(env!("CARGO_BIN_EXE_testat").into()));
    testat.env("PATH", system_first());
    testat
}

/// A version manager's Python starts slowly, which would be unfair to the loop.
fn system_first() -> String {
    format!("/usr/bin:{}", std::env::var("PATH").unwrap_or_default())
}

fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
