//! "not prime" is no "prime" if another case expects the opposite, or any other answer in its place.

use itertools::Itertools;

use super::case::Case;
use crate::compare::denies;

/// The cases have to know their rivals already.
pub fn mark(cases: &mut [Case]) {
    let sought = cases.iter().flat_map(|case| case.check.sought());
    let sought = sought.unique().map(str::to_owned).collect_vec();
    if sought.is_empty() {
        return;
    }
    let all = cases.iter().flat_map(expected_texts).unique().collect_vec();
    let is_denied = |text: &&String| {
        let is_opposite = |answer: &String| denies(answer, text) || is_prefixed(answer, text);
        all.iter().any(is_opposite)
    };
    let denied = sought.iter().filter(is_denied).collect_vec();
    for case in cases {
        let own = expected_texts(case);
        // A case that asks for "not" and for "prime" wants the denial.
        let is_opposed = |text: &str| {
            let has_opposite = denied.iter().any(|other| *other == text) || has_rivals(case, text);
            has_opposite && !own.iter().any(|answer| denies(answer, text))
        };
        let has_opposite = case.check.sought().into_iter().any(is_opposed);
        if let Some(comparison) = case.check.search_comparison() {
            comparison.has_opposite = has_opposite;
        }
    }
}

/// Whether `answer` has `text` after a syllable that denies it, as in "unsafe".
fn is_prefixed(answer: &str, text: &str) -> bool {
    let [answer, text] = [answer, text].map(str::to_lowercase);
    let prefixes = ["un", "in", "im", "il", "ir", "dis", "non"];
    let mut denials = prefixes.iter().map(|prefix| format!("{prefix}{text}"));
    text.starts_with(char::is_alphabetic) && denials.any(|denial| answer.contains(&denial))
}

fn has_rivals(case: &Case, text: &str) -> bool {
    let of_search = case.check.expectation().map(|own| &own.answers.rivals);
    let of_dialogue = case.check.try_as_dialogue_ref().map(|own| &own.answers);
    let of_dialogue = of_dialogue.filter(|answers| answers.iter().any(|answer| answer == text));
    let mut rivals = of_search.or(of_dialogue).into_iter().flatten();
    rivals.any(|rival| rival != text)
}

fn expected_texts(case: &Case) -> Vec<String> {
    let whole = case.check.answer().map(String::from_utf8_lossy);
    let sought = case.check.sought().into_iter().map(str::to_owned);
    sought.chain(whole.map(String::from)).collect()
}
