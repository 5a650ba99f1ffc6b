//! Runs the CLI as a given user, with a home and a temporary folder of its own.

use std::fs;
use std::os::unix::fs::lchown;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rustix::process::geteuid;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::{Desk, Graded};

const NOBODY: u32 = 65534;

pub enum User {
    Current,
    Root,
    Ordinary,
}

pub struct Tutor {
    pub desk: Desk,
    /// Set when root runs the tests and stands in for an ordinary user, who can't reach root's tools.
    borrowed_tools: Option<TempDir>,
}

impl Tutor {
    pub fn new(user: User, exercise: &str) -> Self {
        let is_root = geteuid().is_root();
        assert!(
            is_root || !matches!(user, User::Root),
            "run this test as root"
        );
        let desk = Desk::with_exercise(exercise);
        desk.write("home/.profile", "");
        fs::create_dir(desk.path("tmp")).unwrap();
        let borrowed_tools = (is_root && matches!(user, User::Ordinary)).then(borrow_tools);
        Self {
            desk,
            borrowed_tools,
        }
    }

    /// `program`, run as the tutor, who by then owns all that is on the desk.
    pub fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        command.current_dir(self.desk.path("")).env("LC_ALL", "C");
        command
            .env("PATH", &*crate::support::PATH)
            .env("TMPDIR", self.desk.path("tmp"))
            .env("TESTAT_CACHE", self.desk.path("home/cache"));
        if let Some(tools) = &self.borrowed_tools {
            for entry in WalkDir::new(self.desk.path("")) {
                lchown(entry.unwrap().path(), Some(NOBODY), Some(NOBODY)).unwrap();
            }
            let path = format!(
                "{}/rust/bin:/usr/local/bin:/usr/bin:/bin",
                tools.path().display()
            );
            command
                .uid(NOBODY)
                .gid(NOBODY)
                .env("PATH", path)
                .env("HOME", self.desk.path("home"));
        }
        command
    }

    pub fn executable(&self) -> PathBuf {
        match &self.borrowed_tools {
            Some(tools) => tools.path().join("testat"),
            None => env!("CARGO_BIN_EXE_testat").into(),
        }
    }

    pub fn testat(&self, arguments: &str) -> Command {
        let mut command = self.command(self.executable());
        command.args(arguments.split_whitespace());
        command
    }

    /// The command lines of all processes that stem from this desk: each names its temporary folder.
    pub fn processes(&self) -> Vec<String> {
        let marker = self.desk.path("tmp").display().to_string();
        let read = |path: PathBuf| {
            String::from_utf8_lossy(&fs::read(path).unwrap_or_default()).into_owned()
        };
        let ours = fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|process| {
                let [line, environment] =
                    ["cmdline", "environ"].map(|it| read(process.path().join(it)));
                (line.contains(&marker) || environment.contains(&marker)).then_some(line)
            });
        ours.collect()
    }

    /// The names in the tutor's temporary folder.
    pub fn litter(&self) -> Vec<String> {
        let entries = fs::read_dir(self.desk.path("tmp")).unwrap().flatten();
        entries
            .map(|it| it.file_name().to_string_lossy().into_owned())
            .collect()
    }
}

/// Runs a `check` command.
pub fn graded(command: Command) -> Graded {
    Graded::by(&mut command.into())
}

#[track_caller]
pub fn wait_until(what: &str, mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(
            started.elapsed() < Duration::from_secs(40),
            "never happened: {what}"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Puts testat and the Rust toolchain where anyone can run them.
fn borrow_tools() -> TempDir {
    let tools = TempDir::new().unwrap();
    let sysroot = Command::new("rustc").args(["--print", "sysroot"]).output();
    let sysroot = String::from_utf8(sysroot.expect("install Rust").stdout).unwrap();
    let sysroot = Path::new(sysroot.trim());
    share(
        Path::new(env!("CARGO_BIN_EXE_testat")),
        &tools.path().join("testat"),
    );
    let parts = ["bin", "lib"]
        .into_iter()
        .filter(|_| sysroot != Path::new("/usr"));
    for entry in parts.flat_map(|part| WalkDir::new(sysroot.join(part)).follow_links(true)) {
        let entry = entry.unwrap();
        let copy = tools
            .path()
            .join("rust")
            .join(entry.path().strip_prefix(sysroot).unwrap());
        match entry.file_type().is_dir() {
            true => fs::create_dir_all(copy).unwrap(),
            false => share(entry.path(), &copy),
        }
    }
    tools
}

fn share(file: &Path, copy: &Path) {
    fs::hard_link(file, copy)
        .or_else(|_| fs::copy(file, copy).map(drop))
        .unwrap();
}
