//! A temporary folder to write exercises and programs into, and the CLI to run on them.

use std::ffi::OsString;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// A path in the checkout.
pub fn repo(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The user's own, but with the system's Python first if there is one. A version manager's can take
/// four times as long to start, and the tests start it thousands of times.
pub static PATH: LazyLock<OsString> = LazyLock::new(|| {
    let first = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bin");
    fs::create_dir_all(&first).unwrap();
    #[cfg(target_os = "linux")]
    let _ = std::os::unix::fs::symlink("/usr/bin/python3", first.join("python3"));
    let own = std::env::var_os("PATH").unwrap_or_default();
    std::env::join_paths([first].into_iter().chain(std::env::split_paths(&own))).unwrap()
});

/// The folder with the tools of the JDK that `variable` names.
pub fn jdk_tools(variable: &str) -> PathBuf {
    let home =
        std::env::var_os(variable).unwrap_or_else(|| panic!("set {variable} to that JDK's folder"));
    PathBuf::from(home).join("bin")
}

pub struct Desk {
    folder: TempDir,
}

impl Desk {
    pub fn new() -> Self {
        Self {
            folder: TempDir::new().unwrap(),
        }
    }

    /// A desk with `exercise/exercise.toml`, made of a title and `toml`.
    pub fn with_exercise(toml: &str) -> Self {
        let desk = Self::new();
        desk.write(
            "exercise/exercise.toml",
            format!("title = \"Test\"\n{toml}"),
        );
        desk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn read_json(&self, path: &str) -> Value {
        serde_json::from_str(&self.read(path)).unwrap()
    }

    /// `testat`, in English, in this folder. All tests share one user cache inside `target`.
    pub fn testat(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_testat"));
        command
            .current_dir(self.folder.path())
            .env("LC_ALL", "C")
            .env("PATH", &*PATH)
            .env(
                "TESTAT_CACHE",
                Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"),
            );
        command
    }

    /// Checks the folder `submission` against the folder `exercise`.
    pub fn check(&self) -> Graded {
        Graded::by(self.testat().args(["check", "exercise", "submission"]))
    }

    /// Grades the folder `class` against `exercise` into `out`, and returns `results.json`.
    /// With `auto`, `grade` would refuse a host that has no sandbox.
    pub fn grade(
        &self,
        exercise: impl AsRef<Path>,
        class: impl AsRef<Path>,
        out: &str,
        options: &[&str],
    ) -> Value {
        let mut command = self.testat();
        command
            .arg("grade")
            .args([exercise.as_ref(), class.as_ref()])
            .args(["--out", out])
            .args(options);
        if !options.contains(&"--sandbox") {
            command.args(["--sandbox", best_sandbox()]);
        }
        command.assert().success();
        self.read_json(&format!("{out}/results.json"))
    }
}

/// The level that `auto` picks on this host. It has to be the one that `TESTAT_TEST_SANDBOX` names.
pub fn best_sandbox() -> &'static str {
    static LEVEL: LazyLock<String> = LazyLock::new(|| {
        let desk = Desk::with_exercise("[[case]]\nname = 'any'\nexit-code = 0");
        desk.write("submission/readme.txt", "");
        let level = desk.check().results["sandbox"].as_str().unwrap().to_owned();
        match std::env::var("TESTAT_TEST_SANDBOX") {
            Ok(demanded) => {
                assert_eq!(level, demanded, "`testat doctor` says what this host lacks")
            }
            // Not through `eprintln!`, which is only shown for a test that fails.
            Err(_) if level == "none" => {
                let warning = "warning: this host has no sandbox, so the tests run without one; see `testat doctor`";
                let _ = writeln!(std::io::stderr(), "\n{warning}");
            }
            Err(_) => {}
        }
        level
    });
    &LEVEL
}

/// Checks one file against an exercise.
pub fn check_one(toml: &str, file: &str, source: impl AsRef<[u8]>) -> Graded {
    Desk::with_exercise(toml)
        .write(&format!("submission/{file}"), source)
        .check()
}

/// A Java class `Main` whose `main` runs `body`.
pub fn java(body: &str) -> String {
    format!(
        "import java.util.*;\npublic class Main {{\n    public static void main(String[] args) throws Exception {{\n{body}\n    }}\n}}\n"
    )
}

/// What `check --format json` answered.
#[derive(Debug)]
pub struct Graded {
    pub results: Value,
    pub code: i32,
    pub stderr: String,
}

impl Graded {
    /// Runs a `check` command. A missing compiler fails the test, with what to install.
    pub fn by(command: &mut Command) -> Self {
        let graded = Self::even_if_faulty(command);
        assert_ne!(graded.code, 3, "{}", graded.stderr);
        graded
    }

    pub fn even_if_faulty(command: &mut Command) -> Self {
        let output = command.args(["--format", "json"]).output().unwrap();
        let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
        let results = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|_| panic!("no results: {stderr}"));
        Self {
            results,
            code: output.status.code().unwrap(),
            stderr,
        }
    }

    pub fn submission(&self) -> &Value {
        &self.results["submissions"][0]
    }

    pub fn case(&self, name: &str) -> &Value {
        named(&self.submission()["cases"], "name", name)
    }

    pub fn verdicts(&self) -> Vec<&str> {
        column(&self.submission()["cases"], "verdict")
    }

    pub fn notes(&self) -> Vec<&str> {
        column(&self.submission()["notes"], "kind")
    }

    /// The message of the first case that has one.
    pub fn message(&self) -> &str {
        let cases = self.submission()["cases"].as_array().unwrap();
        cases
            .iter()
            .find_map(|case| case["message"].as_str())
            .unwrap_or_default()
    }

    #[track_caller]
    pub fn assert_passed(&self) -> &Self {
        assert_eq!(self.code, 0, "{:#}", self.submission());
        self
    }

    /// Asserts that every case has `verdict`, and that the first message holds `words`.
    #[track_caller]
    pub fn assert_all(&self, verdict: &str, words: &str) -> &Self {
        let fits =
            self.verdicts().iter().all(|own| *own == verdict) && self.message().contains(words);
        assert!(
            fits,
            "expected {verdict} with {words:?}: {:#}",
            self.submission()
        );
        self
    }
}

/// The item of a JSON list whose `key` is `name`.
#[track_caller]
pub fn named<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    let found = list
        .as_array()
        .unwrap()
        .iter()
        .find(|item| item[key] == name);
    found.unwrap_or_else(|| panic!("no {name} among {:?}", column(list, key)))
}

/// The text under `key` in each item of a JSON list.
pub fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item[key].as_str().unwrap())
        .collect()
}

/// Results without what depends on timing.
pub fn without_usage(mut value: Value) -> Value {
    match &mut value {
        Value::Object(fields) => {
            fields.remove("usage");
            fields
                .values_mut()
                .for_each(|field| *field = without_usage(field.take()));
        }
        Value::Array(items) => items
            .iter_mut()
            .for_each(|item| *item = without_usage(item.take())),
        _ => {}
    }
    value
}
