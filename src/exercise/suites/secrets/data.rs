//! Tells from the texts in the tests who reads a data file.

use std::collections::HashSet;

use globset::Glob;
use lazy_regex::regex;

use crate::text::{file_name, file_stem, split_folder};

/// The literals in the code that each kind of test reaches, and the tests' names.
pub struct Texts<'a> {
    pub visible: HashSet<&'a str>,
    pub hidden: HashSet<&'a str>,
}

#[derive(Debug, PartialEq)]
pub enum Reader {
    /// A file that no test names may be there for the student's code.
    Anyone,
    Hidden,
    Unclear,
}

/// How well a text points at a file, from the weakest sign to the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    None,
    /// Its extension, or a pattern such as `*.txt`.
    Kind,
    /// A pattern such as `big_*.txt`, or a start to which a number is added.
    Pattern,
    Name,
    /// Its name together with its folder.
    Path,
}

pub fn reader_of(path: &str, texts: &Texts) -> Reader {
    let [of_visible, of_hidden] = [&texts.visible, &texts.hidden].map(|texts| {
        let signs = texts.iter().map(|text| sign(text, path));
        signs.max().unwrap_or(Sign::None)
    });
    let folders = || {
        split_folder(path)
            .0
            .split('/')
            .filter(|own| !own.is_empty())
    };
    let names = |texts: &HashSet<&str>, folder: &str| {
        texts
            .iter()
            .any(|text| parts(text).any(|part| part == folder))
    };
    let is_in_hidden_folder =
        folders().any(|folder| names(&texts.hidden, folder) && !names(&texts.visible, folder));
    let is_in_visible_folder =
        folders().any(|folder| names(&texts.visible, folder) && !names(&texts.hidden, folder));
    if of_visible == Sign::Path {
        Reader::Anyone
    } else if is_in_hidden_folder || of_hidden > of_visible {
        Reader::Hidden
    } else if of_hidden == of_visible
        && [Sign::Kind, Sign::Pattern].contains(&of_hidden)
        && !is_in_visible_folder
    {
        Reader::Unclear
    } else {
        Reader::Anyone
    }
}

fn parts(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split(['/', '\\']).filter(|part| !part.is_empty())
}

fn sign(text: &str, path: &str) -> Sign {
    let name = file_name(path);
    let mut written = parts(text).rev();
    let Some(last) = written.next() else {
        return Sign::None;
    };
    let is_plain = |folder: &&str| !folder.contains(['{', '%', '*', '.']);
    let folder = written.next().filter(is_plain);
    let own_folder = parts(path).rev().nth(1);
    if folder.is_some() && own_folder.is_some() && folder != own_folder {
        return Sign::None;
    }
    let stem = file_stem(name);
    if last == name || last == stem {
        return folder.map_or(Sign::Name, |_| Sign::Path);
    }
    // A command line has its files among other words.
    if text.split([' ', '/', '=', '<']).any(|word| word == name) {
        return Sign::Name;
    }
    let pattern = regex!(r"\{[^}]*\}|%\d*[sd]").replace_all(last, "*");
    let fits = || Glob::new(&pattern).is_ok_and(|glob| glob.compile_matcher().is_match(name));
    let has_own_letters = file_stem(&pattern).contains(char::is_alphanumeric);
    let rest = stem.strip_prefix(last).unwrap_or_default();
    let is_continued = rest.starts_with(|next: char| next.is_ascii_digit())
        || (!rest.is_empty() && last.ends_with(['_', '-']));
    if pattern.contains('*') && pattern.contains(char::is_alphanumeric) && fits() {
        if has_own_letters {
            Sign::Pattern
        } else {
            Sign::Kind
        }
    } else if is_continued && last.starts_with(char::is_alphabetic) {
        Sign::Pattern
    } else if last.starts_with('.') && last.len() > 1 && name.ends_with(last) {
        Sign::Kind
    } else {
        Sign::None
    }
}

#[cfg(test)]
mod tests {
    use super::Reader::*;
    use super::*;

    #[test]
    fn a_file_belongs_to_the_tests_that_name_it_best() {
        let rows: [(&str, &[&str], &[&str], Reader); 11] = [
            (
                "data/big.txt",
                &["data/small.txt"],
                &["data/big.txt"],
                Hidden,
            ),
            (
                "data/small.txt",
                &["data/small.txt"],
                &["data/small.txt"],
                Anyone,
            ),
            (
                "data/big.out",
                &["{name}.out", "small"],
                &["{name}.out", "big"],
                Hidden,
            ),
            (
                "data/small.out",
                &["{name}.out", "small"],
                &["{name}.out", "big"],
                Anyone,
            ),
            (
                "data/secret/1.txt",
                &["*.txt", "open"],
                &["*.txt", "secret"],
                Hidden,
            ),
            (
                "data/open/1.txt",
                &["*.txt", "open"],
                &["*.txt", "secret"],
                Anyone,
            ),
            ("b/in.txt", &["a/in.txt"], &["b/in.txt"], Hidden),
            ("hid_1.txt", &["vis_*.txt"], &["hid_*.txt"], Hidden),
            ("in2.txt", &["in{n}.txt"], &["in{n}.txt"], Unclear),
            ("in2.txt", &["in", ".txt"], &["in", ".txt"], Unclear),
            ("words.txt", &["hello"], &["world", "{a}"], Anyone),
        ];
        for (path, visible, hidden, expected) in rows {
            let [visible, hidden] = [visible, hidden].map(|all| all.iter().copied().collect());
            let texts = Texts { visible, hidden };
            assert_eq!(reader_of(path, &texts), expected, "{path}");
        }
    }
}
