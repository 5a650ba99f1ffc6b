//! Takes code that works on many a student's computer as it is meant. Every line keeps its number.

use lazy_regex::{regex, regex_captures, regex_replace_all};

use super::comments::masked;
use super::sources::Sources;
use crate::model::{Diagnostic, File, Language, Note, Spot};

/// Visual Studio takes `void main`, and then ends with 0. gcc leaves the exit code to chance.
pub fn with_int_main(sources: &Sources, language: &Language) -> Option<(Sources, Note)> {
    let is_strict = |flag: &String| flag.starts_with("-Werror") || flag == "-pedantic-errors";
    if !language.is_like_c
        || language
            .flags
            .iter()
            .chain(&language.compile)
            .any(is_strict)
    {
        return None;
    }
    let mut adapted = sources.clone();
    let file = adapted
        .own
        .iter_mut()
        .find(|file| Some(&file.path) == sources.main.as_ref())?;
    let (text, code) = (file.text(), masked(&file.text()));
    let head = regex!(r"\bvoid\s+main\s*\([^{;]*\{").find(&code)?;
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

/// Rewrites the line of this `error`, if there is a way.
pub fn mend(sources: &mut Sources, error: &Diagnostic, language: &Language) -> Option<Note> {
    let index = sources
        .own
        .iter()
        .position(|file| file.path == error.file)?;
    let text = sources.own[index].text().into_owned();
    let mut lines: Vec<&str> = text.split('\n').collect();
    let line = lines.get_mut(error.line.checked_sub(1)?)?;
    let was = line.trim().to_owned();
    let now = match language
        .dispensable
        .as_ref()
        .is_some_and(|pattern| pattern.is_match(line))
    {
        true => None,
        false => {
            Some(respelt_include(&was, sources).filter(|now| language.is_like_c && *now != was)?)
        }
    };
    *line = now.as_deref().unwrap_or_default();
    sources.own[index] = File::new(&error.file, lines.join("\n"));
    Some(Note::Adapted {
        file: error.file.clone(),
        line: error.line,
        was,
        now,
    })
}

/// As Windows and macOS find it. The system's own headers are all in small letters.
fn respelt_include(line: &str, sources: &Sources) -> Option<String> {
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
