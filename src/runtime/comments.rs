//! Hides comments and literals of languages in C's family, so that patterns see only code.

use lazy_regex::{Lazy, Regex, lazy_regex};

static NOT_CODE: Lazy<Regex> =
    lazy_regex!(r#""""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|//.*|/\*(?s:.)*?\*/"#);

pub fn code_only(source: &str) -> String {
    NOT_CODE.replace_all(source, " ").into_owned()
}

/// Like [`code_only`], but literals stay.
pub fn without_comments(source: &str) -> String {
    let stand_in = |found: &regex::Captures| match found[0].starts_with('/') {
        true => " ".to_owned(),
        false => found[0].to_owned(),
    };
    NOT_CODE.replace_all(source, stand_in).into_owned()
}

/// Like [`code_only`], but each string literal leaves `""` behind.
pub fn with_empty_strings(source: &str) -> String {
    let stand_in = |found: &regex::Captures| {
        if found[0].starts_with('"') {
            "\"\""
        } else {
            " "
        }
    };
    NOT_CODE.replace_all(source, stand_in).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_each_other() {
        assert_eq!(
            code_only("a\"/*\"b/*\"\n*/c'\"'d//e\nf\"\"\"\n\"g\"\"\"h"),
            "a b c d \nf h"
        );
    }
}
