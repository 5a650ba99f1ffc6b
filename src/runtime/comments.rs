//! Hides comments and literals of languages in C's family, so that patterns see only code.

use lazy_regex::{Lazy, Regex, lazy_regex};

pub(super) static NOT_CODE: Lazy<Regex> =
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

/// With spaces for comments and for what literals hold, so that all else keeps its line and its offset.
pub fn masked(source: &str) -> String {
    let inside = |found: regex::Match| match found.as_str().starts_with('/') {
        true => found.range(),
        false => found.start() + 1..found.end() - 1,
    };
    crate::text::blanked(source, NOT_CODE.find_iter(source).map(inside))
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
