//! Reading exercises, and reporting what is wrong with them.

use crate::support::{Desk, column};

const ECHO: &str = "import sys\nprint(sys.stdin.read(), end='')";

fn mistakes(desk: &Desk) -> String {
    let assert = desk
        .testat()
        .args(["check", "exercise", "."])
        .assert()
        .code(2)
        .stdout("");
    String::from_utf8(assert.get_output().stderr.clone()).unwrap()
}

#[test]
fn all_mistakes_are_reported_in_one_pass_with_their_lines() {
    let desk = Desk::with_exercise(
        r#"pairs = "data"
compare = "line"

[limits]
time = 2
memory = "lots"

[language.jav]

[[case]]
name = "one"
stdout = "x"
hiden = true
points = -1

[[case]]
name = "one"
stdin = "x"
stdin-file = "missing.txt"
contains = []

[[case]]
name = "regex"
matches = ['fine', '(\d+']
draws = [1, -2]
files = { "../up" = "x" }
hint = "unclosed
"#,
    );
    desk.write("exercise/data/lonely.in", "x");
    insta::assert_snapshot!(mistakes(&desk));
}

#[test]
fn an_exercise_needs_a_title_and_a_case() {
    let desk = Desk::new();
    desk.write("exercise/exercise.toml", "");
    let report = mistakes(&desk);
    assert!(
        report.contains("`title` is missing") && report.contains("nothing to check"),
        "{report}"
    );
}

#[test]
fn a_newer_format_says_to_upgrade_and_nothing_else() {
    let report = mistakes(&Desk::with_exercise("format = 2\nfuture-key = 1"));
    assert!(
        report.contains("upgrade testat") && !report.contains("future-key"),
        "{report}"
    );
}

#[test]
fn absurd_files_are_refused_by_name() {
    for content in [
        format!("a = {}", "[".repeat(100_000)).into_bytes(),
        vec![b'#'; 9 << 20],
        vec![0, 0, 0, 1, 2],
    ] {
        let desk = Desk::new();
        desk.write("exercise/exercise.toml", content);
        let report = mistakes(&desk);
        assert!(
            report.contains("exercise.toml") && report.len() < 10_000,
            "{report}"
        );
    }
}

#[test]
fn pairs_become_cases_that_a_table_can_adjust() {
    let desk = Desk::with_exercise(
        "pairs = 'data'\n[[case]]\nname = 'shop.2'\npoints = 2.5\ngroup = 'big'\nhidden = true",
    );
    for file in [
        "a.in",
        "a.out",
        "secret/b.in",
        "secret/b.ans",
        "shop.i10",
        "shop.o10",
        "shop.i2",
        "shop.o2",
        "shop.i3",
        "shop.o3",
        "notes.txt",
    ] {
        desk.write(&format!("exercise/data/{file}"), "same\r\n");
    }
    let graded = desk.write("submission/echo.py", ECHO).check();
    assert_eq!(
        column(&graded.assert_passed().submission()["cases"], "name"),
        ["shop.2", "a", "secret/b", "shop.3", "shop.10"]
    );
    assert_eq!(graded.submission()["points"], 6.5);
    assert_eq!(
        (
            &graded.case("shop.2")["group"],
            &graded.case("shop.2")["hidden"]
        ),
        (&"big".into(), &true.into())
    );
}

#[test]
fn files_mean_the_same_however_they_were_saved() {
    let ways: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| {
            format!("\u{feff}{}", text.replace('\n', "\r\n"))
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| text.chars().map(|latin| latin as u8).collect(),
    ];
    let toml = "title = 'Größe'\ncompare = 'exact'\npairs = '.'\n[[case]]\nname = 'inline'\nstdin = \"\"\"\nä\n\"\"\"\nstdout = \"\\u00e4\\n\"\n";
    let hashes = ways.map(|save| {
        let desk = Desk::new();
        desk.write("exercise/exercise.toml", save(toml))
            .write("exercise/a.in", save("Höhe\n"))
            .write("exercise/a.out", save("Höhe\n"));
        desk.write("submission/echo.py", ECHO)
            .check()
            .assert_passed()
            .results["exercise_hash"]
            .clone()
    });
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn a_binary_file_arrives_whole_even_if_it_would_decode() {
    let desk = Desk::with_exercise(
        "[[case]]\nname = 'a'\nfiles = ['data.bin', 'text.txt']\nstdout = \"01e40d0a c3a40a\"",
    );
    desk.write("exercise/data.bin", b"\x01\xe4\r\n")
        .write("exercise/text.txt", b"\xe4\r\n")
        .write(
            "submission/main.py",
            "print(*(open(name, 'rb').read().hex() for name in ['data.bin', 'text.txt']))",
        )
        .check()
        .assert_passed();
}

#[test]
fn the_usual_slips_of_an_author_are_named() {
    for (slip, advice) in [
        (
            "[[case]]\nname = 'uneven.in'\nhidden = true",
            "the nearest is `uneven`",
        ),
        (
            "[[case]]\nname = 'data/Uneven'\nhidden = true",
            "the nearest is `uneven`",
        ),
        (
            "[[case]]\nname = 'uneven'\nreference = 'a.py'",
            "move it above the first table",
        ),
        ("[[case]]\nname = “uneven”", "straight quotes"),
        (
            "[[case]]\nname = 'uneven'\nmatches = [\"\\d+\"]",
            "single quotes",
        ),
        ("limits.time = 2", "written like \"2s\""),
        ("seed\u{a0}= 2", "no-break space"),
        ("```", "Markdown"),
    ] {
        let desk = Desk::with_exercise(&format!("pairs = 'data'\n{slip}"));
        desk.write("exercise/data/uneven.in", "")
            .write("exercise/data/uneven.out", "");
        let shown = mistakes(&desk);
        assert!(shown.contains(advice), "{shown}");
    }
}

fn fits_schema(toml: &str) -> bool {
    let schema = serde_json::from_str(include_str!("../../docs/exercise.schema.json")).unwrap();
    let exercise = serde_json::to_value(toml.parse::<toml::Table>().unwrap()).unwrap();
    jsonschema::is_valid(&schema, &exercise)
}

#[test]
fn the_bundled_exercises_fit_the_schema_and_mistakes_do_not() {
    for name in [
        "asciishop",
        "mastermind",
        "mastermind-klaus",
        "mastermind-solver",
    ] {
        let file = crate::support::repo(&format!("testcases/{name}/exercise.toml"));
        assert!(
            fits_schema(&std::fs::read_to_string(file).unwrap()),
            "{name}"
        );
    }
    for mistake in [
        "titel = 'a'",
        "compare = 'words'",
        "case = [{ stdout = 'a' }]",
        "case = [{ name = 'a', hidden = 'yes' }]",
        "rule = [{ name = 'a', forbid.inside.cal = 'b' }]",
    ] {
        assert!(
            !fits_schema(&format!("title = 'a'\n{mistake}")),
            "{mistake}"
        );
    }
}
