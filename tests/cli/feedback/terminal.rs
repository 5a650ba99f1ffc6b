//! The text of `check`: what it shows of a failure, and how it fits a terminal.

use super::{NOISY, checked, checked_with};
use crate::support::{Desk, java, repo};

fn python(toml: &str, source: &str) -> Desk {
    let desk = Desk::with_exercise(toml);
    desk.write("submission/main.py", source);
    desk
}

fn expecting(stdout: &str, source: &str) -> Desk {
    python(
        &format!("[[case]]\nname = 'only'\nstdout = \"{stdout}\""),
        source,
    )
}

#[test]
fn a_difference_deep_in_the_output_is_shown_with_its_neighbours() {
    let expected: String = (1..=300).map(|number| format!("row {number}\\n")).collect();
    let desk = expecting(
        &expected,
        "for n in range(1, 301): print('row', 'x' if n == 200 else n)",
    );
    let text = checked(&desk, &[]);
    for shown in [
        "199 │ row 199",
        "→ 200 │ row 200",
        "→ 200 │ row x",
        "… 189 more lines",
        "… 97 more lines",
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
    assert!(text.lines().count() < 50, "{text}");
}

#[test]
fn a_narrow_window_keeps_a_far_difference_in_view() {
    let desk = expecting(
        &format!("{}X{}", "=".repeat(500), "=".repeat(500)),
        "print('=' * 500 + '界' + '=' * 500)",
    );
    let text = checked_with(&desk, &[], &[("COLUMNS", "40")]);
    let mut lines = text.lines().filter(|line| !line.contains("testat run"));
    assert!(lines.all(|line| line.chars().count() <= 40), "{text}");
    let rows: Vec<&str> = text
        .lines()
        .skip_while(|line| !line.contains("Your output"))
        .collect();
    let column = |row: &str, wanted| row.chars().position(|letter| letter == wanted).unwrap();
    assert_eq!(column(rows[1], '界'), column(rows[2], '^'), "{text}");
}

#[test]
fn invisible_characters_are_made_visible() {
    let text = checked(&expecting("a b c", "print('a\\tb\\xa0c')"), &[]);
    assert!(
        text.contains(r"a\tb\u{a0}c") && text.contains("a·b·c"),
        "{text}"
    );
}

#[test]
fn colour_is_off_in_a_pipe_and_under_no_color() {
    let desk = expecting("a", "print('b')");
    let has_colour = |variables: &[_]| checked_with(&desk, &[], variables).contains('\x1b');
    assert!(!has_colour(&[]));
    assert!(has_colour(&[("CLICOLOR_FORCE", "1")]));
    assert!(!has_colour(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn a_program_cannot_steer_the_terminal() {
    let desk = expecting(
        "a",
        &format!("{NOISY}raise Exception('\\x1b[1A') # \x1b[1A"),
    );
    let text = checked(&desk, &[]);
    assert!(
        text.contains(r"\u{1b}[2J") && text.contains(r"# \u{1b}[1A"),
        "{text}"
    );
    assert!(
        !text.contains(|letter: char| letter.is_control() && letter != '\n'),
        "{text:?}"
    );
}

#[test]
fn the_locale_picks_the_language_unless_lang_does() {
    let desk = expecting("a", "print('a')");
    let german = [("LC_ALL", "de_AT.UTF-8")];
    assert!(checked_with(&desk, &[], &german).contains("Bestanden"));
    assert!(checked_with(&desk, &["--lang", "en"], &german).contains("Passed"));
}

#[test]
fn each_mistake_is_told_once_however_many_cases_it_spoils() {
    let case = |number: usize| {
        format!("[[case]]\nname = 'n{number}'\nstdin = '{number}'\nstdout = 'Sum {number}'\n")
    };
    let source = "n = int(input())\nif n < 3: print('sum', n)\nelif n < 6: [][n]\nelse: {}[n]";
    let text = checked(&python(&(0..9).map(case).collect::<String>(), source), &[]);
    assert_eq!(text.matches("Replay:").count(), 3, "{text}");
    for shown in [
        "n1, n2",
        "n4, n5",
        "n7, n8",
        "→ 3 │ elif n < 6: [][n]",
        "→ 4 │ else: {}[n]",
    ] {
        assert!(text.contains(shown), "{shown} in {text}");
    }
}

#[cfg(unix)]
#[test]
fn the_replay_command_works_as_it_is_printed() {
    let desk = python(
        "[[case]]\nname = \"it's $HOME\"\nstdin = '21'\nstdout = '42'",
        "print(input() * 2)",
    );
    let text = checked(&desk, &[]);
    let command = text
        .lines()
        .find_map(|line| line.strip_prefix("  Replay: testat"))
        .unwrap();
    let mut shell = assert_cmd::Command::new("sh");
    shell.args([
        "-c",
        &format!("\"$0\" {command}"),
        env!("CARGO_BIN_EXE_testat"),
    ]);
    shell
        .current_dir(desk.path(""))
        .env("TESTAT_CACHE", desk.path("cache"))
        .assert()
        .success()
        .stdout("2121\n");
}

#[test]
fn a_crash_shows_the_innermost_own_line_even_after_much_debugging() {
    let desk = Desk::with_exercise("[[case]]\nname = 'only'\nstdout = '1'");
    let main = java(
        "for (int i = 0; i < 99; i++) System.err.println(\"Main.java:1 \" + i);\nReader.parse(\"x\");",
    );
    let reader = "class Reader {\n    static int parse(String text) {\n        return Integer.parseInt(text);\n    }\n}\n";
    desk.write("submission/Main.java", main)
        .write("submission/Reader.java", reader);
    let text = checked(&desk, &[]);
    assert!(
        text.contains("Reader.java:3")
            && text.contains("→ 3 │         return Integer.parseInt(text);"),
        "{text}"
    );
    assert!(!text.contains("java.base"), "{text}");
}

#[test]
fn many_compile_errors_make_a_short_text_even_if_all_cases_are_hidden() {
    let desk = Desk::with_exercise("[[case]]\nname = 'only'\nhidden = true\nstdout = '1'");
    desk.write("submission/Main.java", java(&"missing();\n".repeat(60)));
    let text = checked(&desk, &[]);
    assert!(
        text.contains("cannot find symbol") && text.contains("→ 4 │ missing();"),
        "{text}"
    );
    assert!(text.lines().count() < 40, "{text}");
}

#[test]
fn a_wrong_indentation_shows_its_line() {
    let text = checked(&expecting("a", "if True:\nprint('a')"), &[]);
    assert!(text.contains("→ 2 │ print('a')"), "{text}");
}

#[test]
fn a_dialogue_shows_input_and_output_in_their_order() {
    let toml = "[[case]]\nname = 'only'\nfeed = 'lines'\nstdin = \"1\\n2\\n\"\ncontains = ['3']";
    let text = checked(
        &python(toml, "print(input('first? ') + input('second? '))"),
        &[],
    );
    let rows: Vec<&str> = text
        .lines()
        .filter(|line| line.contains('│'))
        .map(str::trim)
        .collect();
    assert_eq!(rows, ["│ first?", "> │ 1", "│ second?", "> │ 2", "│ 12"]);
}

#[test]
fn a_long_game_is_shown_at_the_guess_that_was_answered_wrongly() {
    let desk = Desk::new();
    let sample = repo("tests/samples/mastermind/wrong-feedback-last-letter");
    let output = desk
        .testat()
        .args(["check", "mastermind", "--case", "feedback"])
        .arg(sample)
        .output()
        .unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    let guess = &text.split_once(", guess ").unwrap().1[..4];
    assert!(text.contains(&format!("> │ {guess}\n   →  │ ")), "{text}");
}

#[cfg(target_os = "linux")]
#[test]
fn looping_flooding_and_waiting_read_differently() {
    let case = |name: &str| {
        format!(
            "[[case]]\nname = '{name}'\nstdin = \"{name}\\n\"\nstdin-open = true\nstdout = 'x'\n"
        )
    };
    let toml = format!(
        "limits = {{ time = '0.3s', output = '1 KiB' }}\n{}",
        ["loop", "flood", "wait"].map(case).concat()
    );
    let source =
        "job = input()\nwhile job == 'loop': pass\nwhile job == 'flood': print(job)\ninput()";
    let text = checked(&python(&toml, source), &[]);
    for heading in [
        "Took too long: loop",
        "Too much output: flood",
        "Waits for input: wait",
    ] {
        assert!(text.contains(heading), "{heading} in {text}");
    }
}
