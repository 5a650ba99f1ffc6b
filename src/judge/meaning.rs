//! Doubts whether a text that the output has is the program's answer.
//!
//! "Even or odd?" has every answer in it, and so has a program that lacks an `else`.

use lazy_regex::regex_is_match;

use crate::compare::{self, denies, has_text};
use crate::model::{Comparison, Expectation, Feed, Finding, JudgeFinding, Run, Setup, Turn};
use crate::runner::Program;
use crate::runtime::Stop;

/// Each line costs a wait in a second run.
const MOST_LINES: usize = 50;

/// What casts doubt on `found`, which is what a plain search of the `run` has found wrong.
pub fn doubts(
    found: Option<&Finding>,
    expectation: &Expectation,
    setup: &Setup,
    run: &Run,
    program: &mut Program,
) -> Result<Vec<Finding>, Stop> {
    match found {
        None => doubt_pass(expectation, setup, run, program),
        Some(Finding::TextForbidden { .. }) => doubt_forbidden(expectation, setup, run, program),
        Some(_) => Ok(Vec::new()),
    }
}

/// For a `run` that has all the texts which it should have.
fn doubt_pass(
    expectation: &Expectation,
    setup: &Setup,
    run: &Run,
    program: &mut Program,
) -> Result<Vec<Finding>, Stop> {
    let Expectation {
        answers,
        comparison,
        contains,
        ..
    } = expectation;
    if answers.own.is_empty() && answers.rivals.is_empty() {
        return Ok(Vec::new());
    }
    let said = without_prompts(expectation, setup, run, program)?;
    let is_missing = |output: &str, text: &str| !has_text(output, text, *comparison);
    // If the right answer is the input itself, printing only that is no echo.
    let is_asked_for = |word: &String| contains.iter().any(|text| !is_missing(word, text));
    let is_all_asked_for = setup.input_words().iter().all(is_asked_for);
    let is_outdone = |rest: &str, text: &str| {
        let has_another_value = regex_is_match!(r"(?i)[0-9]|\b(none|null|nan|inf)\b", rest);
        is_missing(rest, text) && (has_another_value || !is_all_asked_for)
    };
    let rest = without_echo(&said, setup, *comparison);
    let doubt = |text: &String| {
        let is_echoed = answers.in_input.contains(text)
            && rest.as_ref().is_some_and(|rest| is_outdone(rest, text));
        if answers.own.contains(text) && is_missing(&said, text) {
            Some(JudgeFinding::TextInPrompt { text: text.clone() })
        } else if is_echoed {
            Some(JudgeFinding::TextInEcho { text: text.clone() })
        } else {
            two_answers(&said, text, &answers.rivals, *comparison)
        }
    };
    let doubts = contains.iter().filter_map(doubt);
    Ok(doubts.map(Finding::from).collect())
}

/// For a `run` that has a forbidden text, which may only stand in a prompt.
fn doubt_forbidden(
    expectation: &Expectation,
    setup: &Setup,
    run: &Run,
    program: &mut Program,
) -> Result<Vec<Finding>, Stop> {
    let answer = Run {
        stdout: without_prompts(expectation, setup, run, program)?.into_bytes(),
        ..run.clone()
    };
    let is_right = compare::check_run(expectation, &answer).is_none();
    let whole = String::from_utf8_lossy(&run.stdout);
    let texts = expectation.not_contains.iter();
    let in_prompts =
        texts.filter(|text| is_right && has_text(&whole, text, expectation.comparison));
    let doubt = |text: &String| JudgeFinding::TextInPrompt { text: text.clone() }.into();
    Ok(in_prompts.map(doubt).collect())
}

/// The doubt if `said` has one of the `rivals` beside `text`.
pub fn two_answers(
    said: &str,
    text: &str,
    rivals: &[String],
    comparison: Comparison,
) -> Option<JudgeFinding> {
    // "Odd, not even" is one answer.
    let plainly = Comparison {
        has_opposite: true,
        whole_words: None,
        ..comparison
    };
    let is_rival = |rival: &&String| {
        let overlaps = has_text(text, rival, plainly) || has_text(rival, text, plainly);
        !overlaps || denies(text, rival) || denies(rival, text)
    };
    let mut rivals = rivals
        .iter()
        .filter(|rival| *rival != text)
        .filter(is_rival);
    // In a sentence such as "too low, try to find the correct number", the second is only a word.
    let gives = |line: &str, rival: &str| {
        let is_sentence = || {
            let [line, text, rival] = [line, text, rival].map(str::to_lowercase);
            let rest = line.replace(&text, "").replace(&rival, "");
            rest.contains(char::is_alphabetic)
        };
        has_text(line, rival, plainly) && !(has_text(line, text, plainly) && is_sentence())
    };
    let is_given = |rival: &String| said.lines().any(|line| gives(line, rival));
    let has_both = rivals.any(|rival| has_text(said, rival, plainly) && is_given(rival));
    // The rival may be a hidden case's, so it is not named.
    has_both.then(|| JudgeFinding::TwoAnswers {
        text: text.to_owned(),
    })
}

/// The output without what the program prints to ask for input. Only a run that gets its input line by line shows that.
fn without_prompts(
    expectation: &Expectation,
    setup: &Setup,
    run: &Run,
    program: &mut Program,
) -> Result<String, Stop> {
    let whole = String::from_utf8_lossy(&run.stdout).into_owned();
    let lines = setup.stdin.split_inclusive(|&byte| byte == b'\n').count();
    // Elsewhere testat can only guess when a program waits.
    if !(1..=MOST_LINES).contains(&lines) || !cfg!(target_os = "linux") {
        return Ok(whole);
    }
    let typed = program.run(&Setup {
        feed: Feed::Lines,
        ..setup.clone()
    })?;
    let is_alike = compare::check_run(expectation, &typed) == compare::check_run(expectation, run);
    let has_read = typed
        .transcript
        .iter()
        .any(|turn| matches!(turn, Turn::Input(_)));
    Ok(match is_alike && has_read && !typed.waiting_was_guessed {
        true => answers_in(&typed.transcript),
        false => whole,
    })
}

/// What follows each line of input, without the prompt for the next.
fn answers_in(transcript: &[Turn]) -> String {
    let rounds = transcript.split(|turn| matches!(turn, Turn::Input(_)));
    let printed = |round: &[Turn]| {
        let texts = round
            .iter()
            .map(|(Turn::Input(text) | Turn::Output(text))| text);
        String::from_iter(texts.map(String::as_str))
    };
    let mut replies = Vec::from_iter(rounds.skip(1).map(printed));
    let last = replies.pop().unwrap_or_default();
    let earlier = replies.iter().map(|reply| without_last_prompt(reply));
    Vec::from_iter(earlier.chain([&*last])).join("\n")
}

/// For what a program has printed before it waits. A prompt ends in a sign that asks for more.
pub fn without_last_prompt(reply: &str) -> &str {
    if !reply.trim_end().ends_with([':', '?', '>', '=']) {
        return reply;
    }
    let earlier = reply.trim_end().rsplit_once('\n');
    earlier.map_or("", |(earlier, _)| earlier)
}

/// What `said` has beside the words of the input, if it has all of them in their order.
///
/// Output that is nothing but the input has no other answer in it, and so is the answer.
fn without_echo(said: &str, setup: &Setup, comparison: Comparison) -> Option<String> {
    let mut kept = String::new();
    let mut rest = said;
    for word in &setup.input_words() {
        let found = compare::place_of(rest, word, comparison)?;
        kept.extend([&rest[..found.range.start], "\n"]);
        rest = &rest[found.range.end..];
    }
    Some(kept + rest).filter(|kept| kept.contains(char::is_alphanumeric))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prompt_is_what_comes_before_the_first_line_or_asks_for_a_further_one() {
        let said = |text: &str| Turn::Output(text.to_owned());
        let typed = Turn::Input("1\n".to_owned());
        let transcript = [
            said("Give me 3 numbers\n"),
            typed.clone(),
            said("So far 1\nNumber 2: "),
            typed.clone(),
            said("So far 2\n"),
            typed,
            said("Sum: 3"),
        ];
        assert_eq!(answers_in(&transcript), "So far 1\nSo far 2\n\nSum: 3");
    }

    #[test]
    fn only_another_answer_that_is_plainly_given_is_a_second_one() {
        let rivals = ["prime", "not prime", "Error", "Error: empty"].map(str::to_owned);
        for (said, text, is_doubted) in [
            ("9 is not prime", "not prime", false),
            ("9 is not prime\n9 is prime", "not prime", true),
            ("7 is prime\n7 is not prime", "prime", true),
            ("7 is prime", "prime", false),
            ("Error: empty", "Error", false),
            ("Error, try a prime", "Error", false),
            ("Error prime", "Error", true),
            ("Error\nprime", "Error", true),
        ] {
            let doubt = two_answers(said, text, &rivals, Comparison::default());
            assert_eq!(doubt.is_some(), is_doubted, "{said}");
        }
    }
}
