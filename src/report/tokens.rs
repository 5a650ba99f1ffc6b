//! Splits source code into words, literals and comments. It is no parser, and takes any text.

use lazy_regex::{Lazy, Regex, lazy_regex, regex_is_match};

use crate::model::SourceText;

static LIKE_C: Lazy<Regex> = lazy_regex!(
    r#"//.*|/\*(?s:.)*?(?:\*/|\z)|"""(?s:\\.|.)*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.\w*|[^'\\\n])'|\d[\w.]*|[\w$]+|\S"#
);
static LIKE_PYTHON: Lazy<Regex> = lazy_regex!(
    r##"#.*|[fFrRbB]{0,2}(?:"""(?s:\\.|.)*?"""|'''(?s:\\.|.)*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\d[\w.]*|\w+|\S"##
);

const SHARED_KEYWORDS: &str = "break continue else for if return while";
const PYTHON_KEYWORDS: &str = "False None True and as assert class def del elif except finally from global import in is lambda nonlocal not or pass raise try with yield";
const OTHER_KEYWORDS: &str = "abstract auto bool boolean byte case catch char class const default define delete do double enum extends false final finally float fn impl \
    implements import include instanceof int interface let long loop match mut namespace new null nullptr package private protected pub public short sizeof static \
    struct super switch template this throw throws true try typedef unsigned use using var virtual void";

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kind {
    Comment,
    Text,
    Number,
    Keyword,
    Name,
    Sign,
}

pub struct Token<'a> {
    pub kind: Kind,
    pub start: usize,
    pub text: &'a str,
}

/// All of `source` but its white space. The file's `path` tells the language.
pub fn tokens<'a>(path: &str, source: &'a str) -> impl Iterator<Item = Token<'a>> + use<'a> {
    let is_python = regex_is_match!(r"(?i)\.(py|rb|sh|r|pl|jl)$", path);
    let (pattern, keywords) = if is_python {
        (&LIKE_PYTHON, PYTHON_KEYWORDS)
    } else {
        (&LIKE_C, OTHER_KEYWORDS)
    };
    let keywords: std::collections::HashSet<&str> = SHARED_KEYWORDS
        .split(' ')
        .chain(keywords.split(' '))
        .collect();
    pattern.find_iter(source).map(move |found| {
        let text = found.as_str();
        let kind = match text.as_bytes() {
            [b'#', ..] if is_python => Kind::Comment,
            [b'/', _, ..] => Kind::Comment,
            [_, .., b'"' | b'\''] => Kind::Text,
            [b'0'..=b'9', ..] => Kind::Number,
            _ if keywords.contains(text) => Kind::Keyword,
            _ if text.starts_with(|first: char| first.is_alphabetic() || "_$".contains(first)) => {
                Kind::Name
            }
            _ => Kind::Sign,
        };
        Token {
            kind,
            start: found.start(),
            text,
        }
    })
}

/// The source with each comment and each text in quotes as `edit` gives it.
pub fn edit_prose(source: &SourceText, edit: impl Fn(&str) -> String) -> String {
    let mut edited = String::new();
    let mut done = 0;
    for token in tokens(&source.path, &source.text)
        .filter(|token| matches!(token.kind, Kind::Comment | Kind::Text))
    {
        edited.extend([&source.text[done..token.start], &edit(token.text)]);
        done = token.start + token.text.len();
    }
    edited + &source.text[done..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_literals_hide_each_other() {
        let kinds = |path, source| Vec::from_iter(tokens(path, source).map(|token| token.kind));
        assert_eq!(
            kinds("a.c", "int a = '\\'' /* \" */ \"//\" 1.5f"),
            [
                Kind::Keyword,
                Kind::Name,
                Kind::Sign,
                Kind::Text,
                Kind::Comment,
                Kind::Text,
                Kind::Number
            ]
        );
        assert_eq!(
            kinds("a.py", "f'#' // 2 # '"),
            [
                Kind::Text,
                Kind::Sign,
                Kind::Sign,
                Kind::Number,
                Kind::Comment
            ]
        );
    }

    #[test]
    fn fuzzing_tokens_loses_only_white_space() {
        crate::fuzz::fuzz_text(
            &["/* a */ int ä = '\\n'; // \"b\n\"\"\"c\"\"\" # f'{d}'"],
            |source| {
                for path in ["a.java", "a.py"] {
                    let kept: String = tokens(path, source).map(|token| token.text).collect();
                    assert_eq!(
                        kept.replace(char::is_whitespace, ""),
                        source.replace(char::is_whitespace, "")
                    );
                }
            },
        );
    }
}
