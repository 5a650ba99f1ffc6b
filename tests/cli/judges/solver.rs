//! The exercise in which the program breaks the code.

use crate::support::{Desk, Graded};

/// Always guesses the lowest code that fits all answers.
const FIRST_FIT: &str = r"import functools, itertools, sys
def answer(code, guess):
    black = sum(a == b for a, b in zip(code, guess))
    return f'{black} {sum(min(code.count(d), guess.count(d)) for d in set(guess)) - black}'
@functools.cache
def narrow(left, heard):
    return tuple(code for code in left if answer(code, left[0]) == heard)
left = codes = tuple(map(''.join, itertools.product('123456', repeat=4)))
print(left[0], flush=True)
for line in sys.stdin:
    left = codes if line == '4 0\n' else narrow(left, line.strip())
    print(left[0], flush=True)
";

fn check(source: &str) -> Graded {
    Graded::by(Desk::new().write("main.py", source).testat().args([
        "check",
        "mastermind-solver",
        "main.py",
    ]))
}

#[test]
#[ignore = "exhaustive"]
fn a_slower_strategy_earns_the_share_of_codes_that_it_finds_in_time() {
    let graded = check(FIRST_FIT);
    graded.assert_all("wrong-output", "853 of 1296 codes took more than 5 guesses");
    assert_eq!(graded.submission()["points"], 3.418);
    assert_eq!(
        graded.case("all-codes")["evidence"]["transcript"]
            .as_array()
            .unwrap()
            .len(),
        2 * 9
    );
}

#[test]
fn guesses_may_not_depend_on_earlier_games() {
    check(&FIRST_FIT.replace("left = codes if", "left = codes[::-1] if")).assert_all(
        "wrong-output",
        "one game began with 1111 and another with 6666",
    );
}

#[test]
fn each_breach_of_the_protocol_has_its_own_message() {
    for (source, verdict, words) in [
        (
            "input('Guess: 1122\\n')",
            "wrong-output",
            "got \"Guess: 1122\"",
        ),
        ("input()", "timeout", "has not printed a guess"),
        (
            "input('1122\\n')",
            "wrong-output",
            "ended after 0 of 1296 games",
        ),
        (
            "while True: input('1122\\n')",
            "wrong-output",
            "still not found after 50 guesses",
        ),
        ("while True: print(1122)", "output-limit", "printed more"),
    ] {
        check(source).assert_all(verdict, words);
    }
}
