//! The code in Python's doctests.

use itertools::Itertools;
use lazy_regex::regex;

/// The lines behind `>>>` and `...`. Empty if `text` has no example.
pub fn doctest_code(text: &str) -> String {
    let examples =
        regex!(r#"(?m)^[ \t]*(?:r?"""|r?''')?>>> .*(?:\n[ \t]*\.\.\. .*)*"#).find_iter(text);
    let lines = examples.flat_map(|example| example.as_str().lines());
    let prompt = regex!(r"^.*?(>>>|\.\.\.) ");
    lines.map(|line| prompt.replace(line, "")).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_typed_counts() {
        let text =
            "Text >>> no\n  >>> for x in y:\n  ...     f(x)\n  1\n  ... more\n\"\"\">>> g()\n";
        assert_eq!(doctest_code(text), "for x in y:\n    f(x)\ng()");
    }
}
