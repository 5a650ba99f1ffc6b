//! Texts, numbers and tolerances in the output.

use super::verdict;
use crate::support::{Desk, check_one};

const ECHO: &str = "print(input())";

/// Each row has the keys of a case, what the program prints, and the verdict.
#[track_caller]
fn assert_verdicts(rows: &[(&str, &str, &str)]) {
    let case = |(number, (keys, printed, _)): (usize, &(&str, &str, &str))| {
        let keys = match keys.strip_prefix("step ") {
            Some(step) => format!("dialogue = [{{ send = '{printed}' }}, {{ {step} }}]"),
            None => format!("stdin = '{printed}'\n{keys}"),
        };
        format!("[[case]]\nname = '{number}'\n{keys}\n")
    };
    let cases: String = rows.iter().enumerate().map(case).collect();
    let graded = check_one(&cases, "main.py", ECHO);
    for (row, verdict) in rows.iter().zip(graded.verdicts()) {
        assert_eq!(verdict, row.2, "{row:?}");
    }
}

#[test]
fn a_number_is_no_part_of_a_longer_one() {
    assert_verdicts(&[
        ("contains = ['4']", "164", "wrong-output"),
        ("contains = ['4']", "-4", "wrong-output"),
        ("contains = ['4']", "Sum:4.", "passed"),
        ("contains = ['4']", "4.0 kg", "passed"),
        ("not-contains = ['4']", "164", "passed"),
        ("not-contains = ['4']", "Sum:4.", "wrong-output"),
        ("step expect = '4'", "164", "wrong-output"),
        ("step expect = '4'", "Sum:4.", "passed"),
        ("step forbid = '4'", "164", "passed"),
        ("step forbid = '4'", "Sum:4.", "wrong-output"),
    ]);
}

#[test]
fn a_word_inside_a_longer_one_is_left_to_a_person() {
    assert_verdicts(&[
        ("contains = ['gerade']", "ungerade", "needs-review"),
        ("contains = ['gerade']", "7 ist gerade.", "passed"),
        (
            "contains = ['valid']\nwhole-words = true",
            "invalid",
            "wrong-output",
        ),
        (
            "contains = ['valid']\nwhole-words = false",
            "invalid",
            "passed",
        ),
        ("contains = ['valid', 'date']", "invalid", "wrong-output"),
        ("contains = ['偶数']", "这是偶数啊", "passed"),
        ("not-contains = ['valid']", "invalid", "needs-review"),
        ("step expect = 'valid'", "invalid", "needs-review"),
        ("step expect = 'valid'", "valid!", "passed"),
        ("step forbid = 'valid'", "invalid", "needs-review"),
    ]);
}

#[test]
fn a_denial_is_no_answer_where_another_case_asks_for_it() {
    assert_verdicts(&[
        ("contains = ['prime']", "7 is not prime", "needs-review"),
        ("contains = ['prime']", "7 is prime", "passed"),
        ("step expect = 'prime'", "7 is not prime", "needs-review"),
        ("contains = ['not prime']", "8 is not prime", "passed"),
        (
            "contains = ['safe']",
            "it is just not safe enough",
            "needs-review",
        ),
        ("contains = ['unsafe']", "unsafe", "passed"),
        ("contains = ['number']", "x is not a number", "passed"),
    ]);
}

const PARITY: &str = "case = [{ name = 'a', stdin = '2', contains = ['even'] }, { name = 'b', stdin = '3', contains = ['odd'] }]";

fn verdicts(cases: &str, python: &str) -> String {
    check_one(cases, "main.py", python).verdicts().join(" ")
}

#[test]
#[cfg(target_os = "linux")]
fn a_prompt_is_no_answer_and_breaks_no_ban() {
    let asks = |answer: &str| format!("n = int(input('Is it even or odd? '))\nprint({answer})");
    let right = asks("'odd' if n % 2 else 'even'");
    assert_eq!(verdicts(PARITY, &right), "passed passed");
    assert_eq!(verdicts(PARITY, &asks("'odd'")), "needs-review passed");

    let banning = PARITY.replace("['even']", "['even'], not-contains = ['odd']");
    assert_eq!(verdicts(&banning, &right), "needs-review passed");
    assert_eq!(verdicts(&banning, &asks("'odd'")), "wrong-output passed");

    let sum = "case = [{ name = 'a', stdin = \"1\\n1\\n\", contains = ['2'] }, { name = 'b', stdin = \"3\\n4\\n\", contains = ['Please'] }]";
    let adds = |sign: &str| {
        format!("print(int(input('Please give 2 numbers\\n')) {sign} int(input('Number 2: ')))")
    };
    assert_eq!(verdicts(sum, &adds("+")), "passed passed");
    assert_eq!(verdicts(sum, &adds("*")), "needs-review passed");
}

#[test]
fn a_prompt_that_comes_again_is_no_answer_in_a_dialogue() {
    let dialogue =
        |step: &str| format!("[[case]]\nname = 'a'\ndialogue = [{{ send = '100' }}, {{ {step} }}]");
    let says = |balance: &str| {
        format!("while n := int(input('Amount (0 = stop): ')): print('Left:', {balance})")
    };
    for (step, balance, expected) in [
        ("expect = '0'", "100 - n", "passed"),
        ("expect = '0'", "100", "needs-review"),
        ("expect = 'Amount'", "100", "passed"),
        ("forbid = '0'", "100", "needs-review"),
        ("forbid = '0'", "100 - n", "wrong-output"),
    ] {
        assert_eq!(
            verdicts(&dialogue(step), &says(balance)),
            expected,
            "{step}, {balance}"
        );
    }
}

#[test]
fn repeating_the_input_is_no_answer_unless_every_case_asks_for_it() {
    let largest = "case = [{ name = 'a', stdin = '7 5', contains = ['7'] }, { name = 'b', stdin = '4 9', contains = ['9'] }]";
    let says = |answer: &str| {
        format!("a, b = input().split()\nprint('Of', a, 'and', b, 'it is', {answer})")
    };
    assert_eq!(verdicts(largest, &says("max(a, b)")), "passed passed");
    assert_eq!(verdicts(largest, &says("b")), "needs-review passed");
    assert_eq!(
        verdicts(largest, &says("None")),
        "needs-review needs-review"
    );
    let digits = "case = [{ name = 'a', args = ['7'], contains = ['7'] }, { name = 'b', args = ['12'], contains = ['3'] }]";
    let prints = |what: &str| {
        format!("import sys\nn = sys.argv[1]\ntotal = sum(map(int, n))\nprint({what})")
    };
    assert_eq!(verdicts(digits, &prints("total")), "passed passed");
    assert_eq!(
        verdicts(digits, &prints("n, 'gives', total")),
        "passed passed"
    );
    assert_eq!(
        verdicts(digits, &prints("n, 'gives', total % 7")),
        "needs-review passed"
    );
    let greeting = "case = [{ name = 'a', stdin = 'Kim 30', contains = ['Kim', '31'] }, { name = 'b', stdin = 'Lee 5', contains = ['Lee', '6'] }]";
    assert_eq!(verdicts(greeting, &says("int(b) + 1")), "passed passed");
}

#[test]
fn two_answers_at_once_are_left_to_a_person_unless_the_reference_gives_both() {
    let lacks_else = "if int(input()) % 2: print('odd')\nprint('even')";
    assert_eq!(verdicts(PARITY, lacks_else), "passed needs-review");
    assert_eq!(
        verdicts(PARITY, "print('not even')"),
        "needs-review wrong-output"
    );
    let denies_one = "print('odd, not even' if int(input()) % 2 else 'even')";
    assert_eq!(verdicts(PARITY, denies_one), "passed passed");
    let desk = Desk::with_exercise(&format!("reference = 'model.py'\n{PARITY}"));
    desk.write("exercise/model.py", lacks_else)
        .write("submission/main.py", lacks_else);
    desk.check().assert_passed();
    desk.testat()
        .args(["verify", "exercise"])
        .assert()
        .success();

    let game = "[[case]]\nname = 'a'\ndialogue = [{ send = '1' }, { expect = 'too low' }, { send = '5' }, { expect = 'correct' }]";
    let plays = |keyword: &str| {
        format!(
            "while True:\n    n = int(input('Find the correct number: '))\n    if n < 5: print('too low')\n    {keyword} n > 5: print('too high')\n    else: print('correct')"
        )
    };
    assert_eq!(verdicts(game, &plays("elif")), "passed");
    assert_eq!(verdicts(game, &plays("if")), "needs-review");
}

#[test]
fn a_wide_tolerance_does_not_pass_what_is_only_relatively_close() {
    let money = "stdout = '2500.00'\ntolerance = ";
    assert_verdicts(&[
        (&format!("{money}0.01"), "2480.00", "needs-review"),
        (&format!("{money}0.01"), "2500.01", "passed"),
        (&format!("{money}0.01"), "2400.00", "wrong-output"),
        (&format!("{money}0.001"), "2499.00", "needs-review"),
        (&format!("{money}0.0009"), "2499.00", "passed"),
        (
            &format!("{money}{{ relative = 0.01 }}"),
            "2480.00",
            "passed",
        ),
        (
            &format!("{money}{{ absolute = 0.01 }}"),
            "2480.00",
            "wrong-output",
        ),
    ]);
}

#[test]
fn a_returned_fraction_may_be_rounded_and_no_more() {
    let returning = |keys: &str, value: &str| verdict(keys, &format!("def f(): return {value}"));
    let plain = "calls = [{ call = 'f()', returns = 3.3 }]";
    assert_eq!(returning(plain, "1.1 + 2.2"), "passed");
    assert_eq!(returning(plain, "3.3001"), "wrong-output");
    let money = "tolerance = 0.01\ncalls = [{ call = 'f()', returns = 2500.0 }]";
    assert_eq!(returning(money, "2480.0"), "needs-review");
    assert_eq!(returning(money, "2500.004"), "passed");
}

#[test]
fn the_keys_of_a_dict_are_a_set_and_no_list() {
    let keys = "calls = [{ call = 'f()', returns = [3, 1] }]";
    assert_eq!(
        verdict(keys, "def f(): return {1: 0, 3: 0}.keys()"),
        "needs-review"
    );
    assert_eq!(
        verdict(keys, "def f(): return list({3: 0, 1: 0})"),
        "passed"
    );
}

#[test]
fn a_number_in_an_exceptions_message_is_whole_too() {
    let keys = "calls = [{ call = 'f()', throws = { type = 'IndexError', message = '9' } }]";
    let raising = |text: &str| verdict(keys, &format!("def f(): raise IndexError('{text}')"));
    assert_eq!(raising("no row 9"), "passed");
    assert_eq!(raising("no row 19"), "wrong-output");
}

#[test]
fn a_character_that_nobody_types_costs_no_points() {
    assert_verdicts(&[
        ("stdout = '7\u{a0}EUR'", "7 EUR", "needs-review"),
        ("stdout = '7\u{a0}EUR'", "7\u{a0}EUR", "passed"),
        ("stdout = '7\u{a0}EUR'", "8 EUR", "wrong-output"),
        ("contains = ['a – b']", "a - b", "needs-review"),
        ("step expect = 'a – b'", "a - b", "needs-review"),
    ]);
}

/// The verdict of `program` in an exercise whose one case was recorded from `reference`.
fn against_recorded(rules: &str, reference: &str, program: &str) -> String {
    let desk = Desk::with_exercise(&format!(
        "reference = 'model.py'\n{rules}\n[[case]]\nname = 'a'"
    ));
    desk.write("exercise/model.py", reference)
        .write("submission/main.py", program);
    desk.testat()
        .args(["record", "exercise"])
        .assert()
        .success();
    desk.check().verdicts().join(" ")
}

#[test]
fn drawing_in_another_way_than_the_reference_is_left_to_a_person() {
    let reference = "import random\nprint(random.randint(1, 10**6))";
    let other_way = "import random\nprint(1 + int(random.random() * 10**6))";
    assert_eq!(against_recorded("", reference, reference), "passed");
    assert_eq!(against_recorded("", reference, other_way), "needs-review");
    assert_eq!(against_recorded("", reference, "print(4)"), "wrong-output");
    assert_eq!(against_recorded("", "print(7)", other_way), "wrong-output");

    let helper = "language.python.provide = ['zufall.py']";
    let reference = "from zufall import *\nprint(zufallszahl(1000) + 1)";
    let same_draw = reference.replace(" + 1", "");
    assert_eq!(
        against_recorded(helper, reference, &same_draw),
        "wrong-output"
    );
}

#[test]
fn a_silent_reference_gives_no_points_for_doing_nothing() {
    assert_eq!(
        against_recorded("", "def main(): print(1)", "pass"),
        "needs-review"
    );
    assert_eq!(verdict("stdout = ''", "pass"), "passed");
}

#[test]
fn a_rule_from_another_language_fails_nobody() {
    let rules = "rule = [{ name = 'a', require.call = 'Scanner' }, { name = 'b', require.call = 'sorted' }, { name = 'c', require.call = 'helper' }]";
    assert_eq!(
        check_one(rules, "main.py", ECHO).verdicts(),
        ["needs-review", "rule-violation", "rule-violation"]
    );
}
