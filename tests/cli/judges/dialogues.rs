//! Scripted talks.

use serde_json::json;

use super::{assert_holds, mistakes};
use crate::support::{Desk, check_one, java};

const ADDING: &str = "[[case]]
name = 'add'
dialogue = [{ send = '20' }, { send = '22' }, { expect = '42' }, { end = true }]
";

const QUIZ: &str = r"[[case]]
name = 'quiz'
dialogue = [
    { match = 'Repeat (?<word>\S+)' },
    { send = '${word}' },
    { forbid = 'Wrong' },
    { match = '^${word} is right$' },
    { end = true },
]
";

const ASKS: &str =
    "import random\nword = f'{random.randrange(10**6)}+(a'\nanswer = input(f'Repeat {word} ')\n";

fn dialogue(steps: &str) -> String {
    format!("[limits]\ntime = '500ms'\n[[case]]\nname = 'talk'\ndialogue = [{steps}]")
}

#[test]
fn a_blank_at_the_end_of_a_line_does_not_keep_a_pattern_from_fitting() {
    let steps = r"{ match = '^Größe$' }, { match = '^Number\?$' }, { expect = ' ' }, { send = '5' }, { match = '^5$' }, { match = '^5$' }";
    let program = "print('Größe  ')\nprint(input('Number? '), '')\n";
    check_one(&dialogue(steps), "main.py", format!("{program}print(5)")).assert_passed();
    check_one(&dialogue(steps), "main.py", program).assert_all("wrong-output", "^5$");
}

#[test]
fn a_captured_value_can_be_sent_back_and_expected_again() {
    check_one(
        QUIZ,
        "main.py",
        format!("{ASKS}print(word, 'is right' if answer == word else 'Wrong')"),
    )
    .assert_passed();
    check_one(QUIZ, "main.py", format!("{ASKS}print('Wrong')")).assert_all(
        "wrong-output",
        "step 3: the answer must not contain \"Wrong\"",
    );
}

#[test]
fn a_new_scanner_for_each_read_works_in_a_dialogue() {
    let source = java(
        "System.out.println(new Scanner(System.in).nextInt() + new Scanner(System.in).nextInt());",
    );
    check_one(ADDING, "Main.java", source).assert_passed();
}

#[test]
fn a_new_scanner_for_each_read_fails_when_fed_at_once_and_is_told_why() {
    let case = |feed| {
        format!(
            "[[case]]\nname = '{feed}'\nfeed = '{feed}'\nstdin = \"20\\n22\\n\"\nstdout = '42'\n"
        )
    };
    let desk = Desk::with_exercise(&(case("lines") + &case("all")));
    desk.write("submission/Main.java", java("int sum = new Scanner(System.in).nextInt();\nsum += new Scanner(System.in).nextInt();\nSystem.out.println(sum);"));
    assert_eq!(desk.check().verdicts(), ["passed", "runtime-error"]);
    let shown = desk
        .testat()
        .args(["check", "exercise", "submission"])
        .output()
        .unwrap();
    assert_holds(&String::from_utf8_lossy(&shown.stdout), &["one Scanner"]);
}

#[test]
fn any_prompt_or_none_passes_and_waiting_is_observed() {
    for prompt in ["", "Number: ", "Number 1 of 2:\\n"] {
        let graded = check_one(
            ADDING,
            "main.py",
            format!("print(int(input('{prompt}')) + int(input('{prompt}')))"),
        );
        assert_eq!(
            graded.assert_passed().notes().is_empty(),
            cfg!(target_os = "linux")
        );
    }
}

#[test]
fn a_failure_shows_input_and_output_interleaved_and_can_be_replayed() {
    let desk = Desk::with_exercise(ADDING);
    desk.write("submission/main.py", "print(input('a? ') + input('b? '))");
    let graded = desk.check();
    graded.assert_all("wrong-output", "step 3: expected \"42\", got \"2022\"");
    assert_eq!(
        graded.case("add")["evidence"]["transcript"],
        json!([{ "output": "a? " }, { "input": "20\n" }, { "output": "b? " }, { "input": "22\n" }, { "output": "2022\n" }])
    );
    desk.testat()
        .args(["run", "exercise", "submission", "--case", "add"])
        .assert()
        .code(1)
        .stdout("a? 20\nb? 22\n2022\n");
}

#[test]
fn the_prompt_of_a_c_program_is_seen_before_it_reads() {
    let source = "#include <stdio.h>\nint main(void) { int n; printf(\"n? \"); if (scanf(\"%d\", &n) == 1) printf(\"%d\\n\", 2 * n); }";
    check_one(
        &dialogue("{ expect = 'n?' }, { send = '21' }, { expect = '42' }"),
        "main.c",
        source,
    )
    .assert_passed();
}

#[test]
#[cfg(target_os = "linux")]
fn a_slow_answer_is_not_mistaken_for_waiting() {
    let source = "import time\ninput()\ntime.sleep(0.7)\nprint('late')\ninput()";
    check_one(
        &dialogue("{ send = 'a' }, { forbid = 'late' }"),
        "main.py",
        source,
    )
    .assert_all("wrong-output", "late");
}

#[test]
fn a_long_line_with_control_characters_arrives_unchanged() {
    let line = format!("\\u0003\\u0004\\u007f{}", "ä".repeat(5000));
    let steps = format!("{{ send = \"{line}\" }}, {{ expect = '5003 3' }}");
    check_one(
        &dialogue(&steps),
        "main.py",
        "line = input()\nprint(len(line), ord(line[0]))",
    )
    .assert_passed();
}

#[test]
fn an_answer_counts_only_for_the_line_before_it_and_in_order() {
    let source = "print('one two')\ninput()";
    check_one(
        &dialogue("{ expect = 'two' }, { expect = 'one' }"),
        "main.py",
        source,
    )
    .assert_all("wrong-output", "step 2");
    check_one(
        &dialogue("{ send = '' }, { expect = 'one' }"),
        "main.py",
        source,
    )
    .assert_all("wrong-output", "nothing more");
}

#[test]
fn each_way_of_not_ending_has_its_own_message() {
    let steps = dialogue("{ send = 'a' }, { send = 'b' }, { end = true }");
    for (source, verdict, words) in [
        ("input()\nwhile True: pass", "timeout", "still computing"),
        (
            "input()\ninput()\ninput()",
            "timeout",
            "waits for more input",
        ),
        ("input()", "wrong-output", "ended before it had read \"b\""),
        ("input()\n1 / 0", "runtime-error", "ZeroDivisionError"),
    ] {
        check_one(&steps, "main.py", source).assert_all(verdict, words);
    }
}

#[test]
fn the_input_can_be_closed_and_an_exit_code_demanded() {
    let toml = dialogue("{ send = 'a' }, { close-input = true }, { expect = 'A' }, { end = true }")
        + "\nexit-code = 3";
    check_one(
        &toml,
        "main.py",
        "import sys\nprint(sys.stdin.read().upper())\nsys.exit(3)",
    )
    .assert_passed();
}

#[test]
fn mistakes_in_a_dialogue_are_reported_together() {
    let steps = "{ send = '${nobody}' }, { send = 'a', expect = 'b' }, { match = '(' }, { expct = 'a' }, { end = true }, { send = 'late' }";
    let toml =
        dialogue(steps) + "\nstdin = 'x'\n[[case]]\nname = 'idle'\ndialogue = [{ send = 'a' }]";
    assert_holds(
        &mistakes(&toml),
        &[
            "(?<nobody>",
            "exclude each other",
            "not a valid regular",
            "nearest valid key is `expect`",
            "nothing can be sent after",
            "no use for `stdin`",
            "checks nothing",
        ],
    );
}
