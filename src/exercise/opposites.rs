//! Finds the cases whose text is also part of the opposite answer, as "prime" is of "not prime".

use itertools::Itertools;

use super::case::Case;
use crate::compare::denies;

pub fn mark(cases: &mut [Case]) {
    let sought = cases.iter().flat_map(|case| case.check.sought());
    let sought = sought.unique().map(str::to_owned).collect_vec();
    if sought.is_empty() {
        return;
    }
    let all = cases.iter().flat_map(answers).unique().collect_vec();
    let is_denied = |text: &&String| all.iter().any(|answer| denies(answer, text));
    let denied = sought.iter().filter(is_denied).collect_vec();
    for case in cases {
        let own = answers(case);
        // A case that asks for "not" and for "prime" wants the denial.
        let is_opposed = |text: &&String| {
            case.check.sought().contains(&text.as_str())
                && !own.iter().any(|answer| denies(answer, text))
        };
        let has_opposite = denied.iter().any(is_opposed);
        if let Some(comparison) = case.check.search_comparison() {
            comparison.has_opposite = has_opposite;
        }
    }
}

/// All the text that a case expects.
fn answers(case: &Case) -> Vec<String> {
    let whole = case.check.answer().map(String::from_utf8_lossy);
    let sought = case.check.sought().into_iter().map(str::to_owned);
    sought.chain(whole.map(String::from)).collect()
}
