//! Damaged exercise files get messages, never a panic.

use std::fs;

use crate::fuzz::fuzz_text;
use crate::model::{parse_duration, parse_size, show_size};

const CASES: &str = r#"
format = 1
title = { en = "Size", de = "Größe" }
seed = 2026
pairs = "data"
[limits]
time = "2s"
memory = "256 MiB"
[language.java]
main = "Main"
provide = ["a.txt"]
[[case]]
name = "one"
group = "g"
points = 2.5
stdin-file = "a.txt"
stdout = "1.5"
compare = "tokens"
tolerance = 1e-4
matches = ['^[0-9]+$']
draws = [1, 2]
args = ["x"]
files = { "b.txt" = "b" }
"#;

const MARKS: &str = r#"
title = "Marks"
case = [{ name = "a", group = "g", exit-code = 0 }, { name = "b", group = "g", points = 0, contains = "x" }]
group = [{ name = "g", points = 7, all-or-nothing = true }]
manual = [{ name = "style", points = 2 }]
rule = [{ name = "r", forbid.call = "System.exit", languages = ["java"] }]
[marks]
pass = "50%"
deductions = { package = 0.5 }
late = { deadline = 2026-10-05T23:59:00, grace = "15min", per-day = "10%", at-most = 3 }
"#;

const CODE: &str = r#"
title = "Code"
[[case]]
name = "calls"
calls = [{ do = "s = Stack(3)" }, { call = "s.all()", returns = [1, { a = "b" }] }, { call = "s.pop()", throws = "Error" }]
[[case]]
name = "api"
class = "Stack"
has = ["public static <T> Map<T, int[]> of(final T... items) throws Error", "private int size", "implements List<T>", "final class Stack", "def pop(self, n=1) -> int:"]
"#;

const JUNIT: &str = "import org.junit.jupiter.api.*; abstract class Base { @Test void inherited() { } }
class A extends Base { /* why */ @Test void one() { f(\"ä\"); } @Disabled @Test void two() { } @Nested class B { @Test void three() { } } }";

const PYTEST: &str =
    "import pytest\n# why\ndef test_one(): assert 'ä'\nclass TestB(unittest.TestCase):
    @unittest.skip('x')\n    def test_two(self): pass\n    def test_three(self):\n        pass\n";

#[test]
fn fuzzing_suites_finds_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    for (file, sample, hidden) in [("A.java", JUNIT, "A.one"), ("a.py", PYTEST, "a.test_one")] {
        let exercise = format!(
            "title = 'a'\nsuite = [{{ source = '{file}' }}]\ncase = [{{ name = '{hidden}', hidden = true }}]"
        );
        fs::write(folder.path().join("exercise.toml"), exercise).unwrap();
        let load = |text: &str| {
            fs::write(folder.path().join(file), text).unwrap();
            super::load(folder.path(), &super::NoLister)
        };
        load(sample).unwrap();
        fuzz_text(&[sample], |text| drop(load(text)));
    }
}

#[test]
fn fuzzing_exercise_files_finds_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    for name in ["a.txt", "data/x.in", "data/x.out"] {
        fs::write(folder.path().join(name), "1\n").unwrap();
    }
    let load = |text: &str| {
        // No path that the fuzzer makes up may leave the test's folder.
        let text = text.replace(['/', '\\'], "_").replace("..", "_");
        fs::write(folder.path().join("exercise.toml"), text).unwrap();
        super::load(folder.path(), &super::NoLister)
    };
    for sample in [CASES, MARKS, CODE] {
        load(sample).unwrap();
    }
    fuzz_text(&[CASES, MARKS, CODE], |text| drop(load(text)));
}

#[test]
fn fuzzing_sizes_and_durations_gives_none_that_is_zero() {
    fuzz_text(
        &["256 MiB", "1.5kb", "1e3 B", "2s", "500 ms", "0.5min"],
        |text| {
            assert!(!parse_duration(text).is_ok_and(|time| time.is_zero()));
            if let Ok(size) = parse_size(text) {
                assert_eq!(parse_size(&show_size(size)), Ok(size));
            }
        },
    );
}
