use std::fs;

use predicates::str::contains;

use super::{DOUBLES, stdout, testat, with_reference};

const BEFORE: &str = r#"# Größe
title   = 'Test'
reference = 'model.py'

[[case]]   # to be filled in
  name = 'bare'
  stdin = '1'   # one
  hint.en = 'Twice.'

[[case]]
name = 'outdated'
seed = 5
stdout = 'five' # wrong
stdin = '2'

[[case]]
name = 'good-enough'
stdin = '3'
stdout = '6  '

[[case]]
name = 'only-searched'
stdin = '4'
contains = '8'
"#;

#[test]
fn only_the_values_change_however_the_file_was_saved() {
    let after = BEFORE
        .replace("# one\n", "# one\n  stdout = \"2\\n\"\n  seed = SEED\n")
        .replace("'five'", "\"4\\n\"");
    let ways: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| {
            let text = format!("\u{feff}{}", text.replace('\n', "\r\n"));
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        },
    ];
    for save in ways {
        let desk = with_reference("", DOUBLES);
        desk.write("exercise/exercise.toml", save(BEFORE));
        let shown = stdout(testat(&desk, "record exercise").success());
        assert!(
            shown.contains("stdout of outdated: changed\n  - five\n  + 4\n"),
            "{shown}"
        );
        let seed = shown
            .split("pinned to ")
            .nth(1)
            .unwrap()
            .lines()
            .next()
            .unwrap();
        let read = |path| fs::read(desk.path(path)).unwrap();
        assert_eq!(
            read("exercise/exercise.toml"),
            save(&after.replace("SEED", seed))
        );
        assert_eq!(
            read("exercise/.before-record/1/exercise.toml"),
            save(BEFORE)
        );
    }
}

#[test]
fn files_are_filled_in_and_keep_their_line_ends() {
    let desk = with_reference(
        "pairs = 'data'\ncase = [{ name = 'text', stdin = '3', stdout-file = 'new/text.txt' },
         { name = 'bytes', stdin = '4', stdout-bytes-file = 'bytes.bin' }]",
        DOUBLES,
    );
    desk.write("exercise/data/a.i1", "1")
        .write("exercise/data/b.in", "2")
        .write("exercise/data/b.ans", "5\r\n");
    testat(&desk, "record exercise --dry-run")
        .code(1)
        .stdout(contains("data/a.o1: new"));
    assert!(!desk.path("exercise/data/a.o1").exists());
    testat(&desk, "record exercise").success();
    let files = [
        "data/a.o1",
        "data/b.ans",
        "new/text.txt",
        "bytes.bin",
        ".before-record/1/data/b.ans",
    ];
    assert_eq!(
        files.map(|file| desk.read(&format!("exercise/{file}"))),
        ["2\n", "4\r\n", "6\n", "8\n", "5\r\n"]
    );
    testat(&desk, "check exercise exercise/model.py").success();
}

#[test]
fn a_pinned_seed_outlasts_a_new_name_and_a_new_exercise_seed() {
    let desk = with_reference(
        "seed = 1\npairs = 'data'\n[[case]]\nname = 'old-name'\n",
        "import random\nprint(random.randrange(10**9))",
    );
    desk.write("exercise/data/pair.in", "");
    testat(&desk, "record exercise").success();
    let toml = desk.read("exercise/exercise.toml");
    desk.write(
        "exercise/exercise.toml",
        toml.replace("seed = 1\n", "seed = 2\n")
            .replace("old-name", "new-name"),
    );
    testat(&desk, "check exercise exercise/model.py").success();
}

#[test]
fn nothing_is_written_unless_all_can_be() {
    const GOOD: &str =
        "[[case]]\nname = 'good'\nstdin = '1'\nstdout-file = 'good.txt'\n[[case]]\nname = 'bad'\n";
    let bytes = "import sys\nsys.stdout.buffer.write(b'\\xe4' * (input() == '2'))";
    for (bad, source, code, cause) in [
        (
            "stdin = 'x'",
            DOUBLES,
            3,
            "on `bad` with the input \"x\", failed",
        ),
        ("stdin = '2'", "print(", 3, "internal-error"),
        (
            "stdin = '2'",
            "import time\nprint(time.time_ns())",
            3,
            "printed something else",
        ),
        ("stdin = '2'", bytes, 2, "stdout-bytes-file"),
        (
            "stdin-file = 'two.txt'\nstdout-file = 'two.txt'",
            DOUBLES,
            2,
            "another use",
        ),
        (
            "stdin = '2'\nstdout-file = 'model.py'",
            DOUBLES,
            2,
            "another use",
        ),
    ] {
        let desk = with_reference(&format!("{GOOD}{bad}"), source);
        let toml = desk
            .write("exercise/two.txt", "2")
            .read("exercise/exercise.toml");
        testat(&desk, "record exercise")
            .code(code)
            .stderr(contains(cause));
        assert_eq!(desk.read("exercise/exercise.toml"), toml);
        assert_eq!(
            fs::read_dir(desk.path("exercise")).unwrap().count(),
            3,
            "{bad}"
        );
    }
}

#[test]
fn it_says_what_it_needs() {
    let desk = crate::support::Desk::with_exercise("[[case]]\nname = 'a'");
    testat(&desk, "record exercise")
        .code(2)
        .stderr(contains("reference = "));
    testat(&desk, "record asciishop")
        .code(2)
        .stderr(contains("--from asciishop"));
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_a_private_file_private() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let desk = with_reference("pairs = 'data'", DOUBLES);
    desk.write("exercise/data/a.in", "1")
        .write("elsewhere.txt", "old");
    fs::set_permissions(
        desk.path("elsewhere.txt"),
        fs::Permissions::from_mode(0o600),
    )
    .unwrap();
    symlink(desk.path("elsewhere.txt"), desk.path("exercise/data/a.out")).unwrap();
    testat(&desk, "record exercise").success();
    assert_eq!(desk.read("elsewhere.txt"), "2\n");
    assert_eq!(
        desk.path("elsewhere.txt")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o600
    );
}

#[test]
fn an_answer_that_the_checker_accepts_stays_as_it_is() {
    let toml = "checker.source = 'check.py'
case = [{ name = 'kept', stdin = '2', stdout = 'at most 5' }, { name = 'stale', stdin = '4', stdout = 'at most 5' }]";
    let desk = with_reference(toml, DOUBLES);
    desk.write(
        "exercise/check.py",
        "exit(42 if int(input()) <= int(open('answer').read().split()[-1]) else 43)",
    );
    testat(&desk, "record exercise").success();
    let recorded = desk.read("exercise/exercise.toml");
    assert!(
        recorded.contains("'2', stdout = 'at most 5'") && recorded.contains("stdout = \"8\\n\""),
        "{recorded}"
    );
}

#[test]
fn a_reference_that_is_silent_or_random_gets_a_warning() {
    for (reference, warning) in [
        ("def main(): print(1)", "printed nothing"),
        ("import random\nprint(random.random())", "random numbers"),
    ] {
        let desk = with_reference("[[case]]\nname = 'a'", reference);
        testat(&desk, "record exercise")
            .success()
            .stderr(contains(warning));
    }
    let desk = with_reference("[[case]]\nname = 'a'\nstdin = '1'", DOUBLES);
    testat(&desk, "record exercise").success().stderr("");
}
