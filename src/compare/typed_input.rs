//! Notices a sample run that was pasted as expected output.

use lazy_regex::regex_is_match;

/// Whether each line of `input` ends a line of `expected`, and one of them follows a prompt.
pub fn holds_typed_input(expected: &[u8], input: &[u8]) -> bool {
    let [expected, input] = [expected, input].map(String::from_utf8_lossy);
    let mut lines = expected.lines();
    let prompts: Option<Vec<&str>> = input
        .lines()
        .map(|typed| lines.find_map(|line| line.strip_suffix(typed)))
        .collect();
    let mut prompts = prompts.into_iter().flatten();
    prompts.any(|prompt| regex_is_match!(r"[:?>] ?$", prompt))
}
