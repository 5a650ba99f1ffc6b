//! Takes code that works on many a student's computer as it is meant. Every line keeps its number.

use lazy_regex::{regex, regex_captures, regex_is_match, regex_replace_all};

use crate::model::{Diagnostic, File, Language, Note, Spot};
use crate::runtime::sources::Sources;
use crate::source::{masked, top_level_items};
use crate::text::{blanked, file_name};

const SET_ASIDE: &str = "testat_own_main";

/// Whether anything calls a `main` after it has been rewritten.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Called,
    Unused,
}

/// Visual Studio takes `void main`, and then ends with 0. gcc leaves the exit code to chance.
pub fn with_int_main(sources: &mut Sources, language: &Language) -> Option<Note> {
    let is_strict = |flag: &String| flag.starts_with("-Werror") || flag == "-pedantic-errors";
    if language
        .flags
        .iter()
        .chain(&language.compile)
        .any(is_strict)
    {
        return None;
    }
    let main = sources.main.as_ref()?;
    let file = sources.own.iter_mut().find(|file| file.path == *main)?;
    // Most programs have no such words, and then need not be parsed.
    regex!(r"\bvoid\s+main\b").find(&file.text())?;
    let Spot { file: name, line } =
        rewrite_main(file, language, |kind| kind == "void", "main", Fate::Called)?;
    Some(Note::Adapted {
        file: name,
        line,
        was: "void main".to_owned(),
        now: Some("int main".to_owned()),
    })
}

/// A student may have kept a `main` to try out the functions that the course's own `main` calls.
pub fn without_own_mains(sources: &mut Sources, language: &Language) -> Vec<Note> {
    if !sources.is_started_by_course() {
        return Vec::new();
    }
    without_mains(&mut sources.own, SET_ASIDE, language)
}

/// Each `main` gets a new name that begins with this `prefix`, and is never called.
pub fn without_mains(files: &mut [File], prefix: &str, language: &Language) -> Vec<Note> {
    // The linker refuses two functions of one name, even if nothing calls them.
    let places = files.iter_mut().enumerate().filter_map(|(number, file)| {
        // Most files have no such word, and then need not be parsed.
        regex!(r"\bmain\b").find(&file.text())?;
        rewrite_main(
            file,
            language,
            |_| true,
            &format!("{prefix}_{number}"),
            Fate::Unused,
        )
    });
    places
        .map(|Spot { file, line }| Note::MainSetAside { file, line })
        .collect()
}

/// Under its new `name`, other files can call it. Returns whether the file has a `main`.
pub fn rename_main(file: &mut File, name: &str, language: &Language) -> bool {
    rewrite_main(file, language, |_| true, name, Fate::Called).is_some()
}

/// Where the course calls the student's functions, one that does not fit its declaration only counts as missing.
pub fn without_mistyped_function(
    sources: &mut Sources,
    error: &Diagnostic,
    language: &Language,
) -> Option<Note> {
    let is_mistyped = regex_is_match!(
        r"^(conflicting types for|ambiguating new declaration|no declaration matches|conflicting declaration of C function|static declaration of .* follows|functions that differ only in their return type|(return type of )?out-of-line definition of|number of arguments doesn.t match)",
        &error.message
    );
    let is_called = sources.is_started_by_course() || !sources.called.is_empty();
    if !is_mistyped || !is_called {
        return None;
    }
    let file = sources
        .own
        .iter_mut()
        .find(|file| file.path == error.file)?;
    let text = file.text().into_owned();
    let items = top_level_items(language.syntax?, &text);
    let function = items.iter().find(|item| item.has_line(error.line))?;
    function.body.as_ref()?;
    file.bytes = blanked(&text, [function.range.clone()]).into_bytes();
    Some(Note::FunctionSetAside {
        file: error.file.clone(),
        line: error.line,
        error: error.message.clone(),
    })
}

/// Gives `main` this `name`, the type `int`, and a `return` at its end, if its type `is_meant`. Returns its place.
fn rewrite_main(
    file: &mut File,
    language: &Language,
    is_meant: impl Fn(&str) -> bool,
    name: &str,
    fate: Fate,
) -> Option<Spot> {
    let mut text = file.text().into_owned();
    let code = masked(language.syntax?, &text);
    let head = regex!(r"(?m)(?:\b(?<type>void|int|auto|signed)\s+|^)(?<name>main)\s*\([^{;]*\{")
        .captures(&code)?;
    let kind = head.name("type");
    if !is_meant(kind.map_or("", |kind| kind.as_str())) {
        return None;
    }
    let start = head.get_match().end();
    let mut depth = 1;
    let length = code[start..].find(|letter| {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        depth == 0
    })?;
    // From the back, so that the earlier offsets stay right.
    text.insert_str(start + length, " return 0; ");
    let bare_returns = regex!(r"\breturn\s*;").find_iter(&code[start..start + length]);
    let void = kind.filter(|kind| kind.as_str() == "void");
    for bare in Vec::from_iter(bare_returns.filter(|_| void.is_some()))
        .iter()
        .rev()
    {
        text.insert_str(start + bare.end() - 1, " 0");
    }
    text.replace_range(head.name("name")?.range(), name);
    if let Some(void) = void {
        text.replace_range(void.range(), "int");
    }
    // The compiler need not translate a private function that is unused. In a header, which several
    // files may include, it has to be private. Elsewhere a word such as `extern` may forbid that.
    let before = &code[..head.get_match().start()];
    let stands_alone = kind.is_some() && before.trim_end().ends_with([';', '}']);
    if fate == Fate::Unused && (stands_alone || !language.is_source(&file.path)) {
        text.insert_str(before.len(), "static __attribute__((__unused__)) ");
    }
    let place = Spot::at(file, head.get_match().start());
    file.bytes = text.into_bytes();
    Some(place)
}

/// The includes in headers that only the course's code reaches have not been through the compiler yet.
pub fn with_respelt_includes(sources: &mut Sources) {
    let known = sources.clone();
    let is_misspelt = |name: &str| {
        let names = || known.files().map(|file| file_name(&file.path));
        names().all(|own| own != name) && names().any(|own| own.eq_ignore_ascii_case(name))
    };
    for file in &mut sources.own {
        let text = file.text().into_owned();
        let respelt = regex_replace_all!(
            r#"#[ \t]*include[ \t]*"([^"\n]+)""#,
            &text,
            |line: &str, path| {
                let respelt = is_misspelt(file_name(path)).then(|| respelt_include(line, &known));
                respelt.flatten().unwrap_or_else(|| line.to_owned())
            }
        );
        if respelt != text {
            file.bytes = respelt.as_bytes().to_vec();
        }
    }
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
    let flattened = || {
        let names = sources.files().map(|file| file_name(&file.path));
        let mut namesakes =
            names.filter(|own| line.contains('"') && own.eq_ignore_ascii_case(file_name(&plain)));
        namesakes.next().map(str::to_owned)
    };
    let saved = sources.files().find_map(as_saved).or_else(flattened);
    Some(line.replacen(name, saved.as_ref().unwrap_or(&plain), 1))
}
