//! Takes code that works on many a student's computer as it is meant. Every line keeps its number.

use lazy_regex::{regex, regex_captures, regex_replace_all};

use crate::model::{File, Language, Note, Spot};
use crate::runtime::sources::Sources;
use crate::source::masked;

/// Visual Studio takes `void main`, and then ends with 0. gcc leaves the exit code to chance.
pub fn with_int_main(sources: &Sources, language: &Language) -> Option<(Sources, Note)> {
    let is_strict = |flag: &String| flag.starts_with("-Werror") || flag == "-pedantic-errors";
    if language
        .flags
        .iter()
        .chain(&language.compile)
        .any(is_strict)
    {
        return None;
    }
    let mut adapted = sources.clone();
    let mut own = adapted.own.iter_mut();
    let file = own.find(|file| Some(&file.path) == sources.main.as_ref())?;
    let text = file.text();
    let head = regex!(r"\bvoid\s+main\s*\([^{;]*\{");
    // Most programs have no such words, and then need not be parsed.
    head.find(&text)?;
    let code = masked(language.syntax?, &text);
    let head = head.find(&code)?;
    let mut depth = 1;
    let end = head.end()
        + code[head.end()..].find(|letter| {
            depth += i32::from(letter == '{') - i32::from(letter == '}');
            depth == 0
        })?;
    let Spot { file: name, line } = Spot::at(file, head.start());
    let note = Note::Adapted {
        file: name,
        line,
        was: "void main".to_owned(),
        now: Some("int main".to_owned()),
    };
    let mut text = text.into_owned();
    text.insert_str(end, " return 0; ");
    let returns: Vec<_> = regex!(r"\breturn\s*;")
        .find_iter(&code[head.end()..end])
        .collect();
    for bare in returns.iter().rev() {
        text.insert_str(head.end() + bare.end() - 1, " 0");
    }
    text.replace_range(head.start()..head.start() + "void".len(), "int");
    file.bytes = text.into_bytes();
    Some((adapted, note))
}

/// As Windows and macOS find it. The system's own headers are all in small letters.
pub fn respelt_include(line: &str, sources: &Sources) -> Option<String> {
    let (_, name) = regex_captures!(r#"^#\s*include\s*[<"]([^>"]+)"#, line)?;
    let plain = regex_replace_all!(r"\\+", name, "/").to_lowercase();
    let as_saved = |file: &File| {
        let tail = file.path.get(file.path.len().checked_sub(plain.len())?..)?;
        let is_whole = tail == file.path || file.path.ends_with(&format!("/{tail}"));
        (is_whole && tail.to_lowercase() == plain).then(|| tail.to_owned())
    };
    let saved = sources.files().find_map(as_saved);
    Some(line.replacen(name, saved.as_ref().unwrap_or(&plain), 1))
}
