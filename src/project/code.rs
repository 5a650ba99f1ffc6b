//! The upload's sources in one language, with the course's files among them.

use lazy_regex::regex;

use super::brief::Brief;
use crate::model::{File, Language, Note, Submission, Syntax};
use crate::source::{Graph, Needs, Owner, Starts, base_of, essence};
use crate::text::{Saved, file_name};

pub struct Code<'a> {
    /// Among the task's.
    pub language: usize,
    pub graph: Graph<'a>,
    /// For each of the graph's first files, its index in the upload. The course's files follow those.
    pub origins: Vec<usize>,
    /// The course's file in which the program starts, if it has one.
    pub driver: Option<usize>,
    /// What the course's calls and tests ask for.
    pub needs: &'a Needs,
    /// The same, with what its provided code asks for.
    pub all_needs: Needs,
    /// Each with the index of the upload's file that it is about.
    pub notes: Vec<(usize, Note)>,
}

impl<'a> Code<'a> {
    /// `None` if the upload has no file in this language.
    pub fn read(brief: &'a Brief, index: usize, upload: &Submission) -> Option<Self> {
        let language = &brief.languages[index];
        let readable = upload.files.iter().enumerate();
        let readable = Vec::from_iter(readable.filter(|(_, file)| language.reads(&file.path)));
        let has_code = language
            .provided
            .iter()
            .any(|file| language.reads(&file.path));
        // A header is enough where the course's code includes it.
        let is_enough =
            |file: &File| has_code || brief.has_calls() || language.is_source(&file.path);
        if !readable.iter().any(|(_, file)| is_enough(file)) {
            return None;
        }
        let mut files = Vec::new();
        let mut origins = Vec::new();
        let mut notes = Vec::new();
        for (origin, file) in readable {
            let mut own_notes = Vec::new();
            if let Some(found) = take(file, language, &mut own_notes) {
                files.push(found);
                origins.push(origin);
            }
            notes.extend(own_notes.into_iter().map(|note| (origin, note)));
        }
        let has_own = |file: &&File| {
            let mut own = upload.files.iter();
            own.any(|own| file_name(&own.path) == file_name(&file.path))
        };
        let provided = language.provided.iter().map(|file| (file, Owner::Course));
        let stand_ins = language.stand_ins.iter().filter(|file| !has_own(file));
        let of_course = provided.chain(stand_ins.map(|file| (file, Owner::StandIn)));
        let of_course = of_course.filter(|(file, _)| language.reads(&file.path));
        files.extend(of_course.map(|(file, owner)| (file.clone(), owner)));

        let graph = Graph::new(language, files);
        let driver = find_driver(&graph).filter(|_| brief.needs_main);
        let needs = brief.needs(index);
        Some(Self {
            language: index,
            all_needs: with_needs_of_course(needs, &graph, driver),
            graph,
            origins,
            driver,
            needs,
            notes,
        })
    }

    pub fn students_files(&self) -> impl Iterator<Item = usize> {
        self.graph.owned_by(Owner::Student)
    }

    pub fn path(&self, file: usize) -> &str {
        &self.graph.file(file).path
    }

    pub fn is_source(&self, file: usize) -> bool {
        self.graph.language.is_source(self.path(file))
    }
}

/// A student's copy of a provided file gets the course's content, and is never compiled a second time.
fn take(file: &File, language: &Language, notes: &mut Vec<Note>) -> Option<(File, Owner)> {
    let Some(file) = decode(file, language, notes) else {
        let file = file.path.clone();
        notes.push(Note::LeftOut { file });
        return None;
    };
    let is_compiled = language.compiles_all() && language.is_source(&file.path);
    let is_original = |provided: &&File| match is_compiled {
        true => file_name(&provided.path) == file_name(&file.path),
        false => base_of(&file.path, &provided.path).is_some(),
    };
    let originals = language.provided.iter().filter(is_original);
    let Some(original) = originals.max_by_key(|original| original.path.len()) else {
        return Some((file, Owner::Student));
    };
    // An IDE may have laid the copy out anew, and a student may have written their name or notes into it.
    let code_of = |file: &File| essence(language.syntax, &file.text());
    if original.bytes != file.bytes && code_of(original) != code_of(&file) {
        let file = file.path.clone();
        notes.push(Note::Replaced { file });
    }
    (!is_compiled).then(|| (File::new(file.path, original.bytes.clone()), Owner::Copy))
}

/// Decided for each file, as one student's files often come from several editors. `None` if it is no text.
fn decode(file: &File, language: &Language, notes: &mut Vec<Note>) -> Option<File> {
    let saved = Saved::read(&file.bytes, None);
    let text = saved.plain().ok()?;
    let names_another_encoding = || {
        let names_utf8 = text
            .lines()
            .take(2)
            .any(|line| line.to_lowercase().contains("utf"));
        let declaration = language.own_encoding.as_ref();
        !names_utf8 && declaration.is_some_and(|pattern| pattern.is_match(&text))
    };
    if !saved.is_unicode() && names_another_encoding() {
        return Some(file.clone());
    }
    if !saved.is_plain_utf8() {
        notes.push(Note::Encoding {
            file: file.path.clone(),
            encoding: saved.encoding_name().to_owned(),
        });
    }
    // Compilers tell the language by the extension, and to gcc `.C` is C++.
    let (stem, extension) = file.path.rsplit_once('.')?;
    Some(File::new(
        format!("{stem}.{}", extension.to_lowercase()),
        text,
    ))
}

/// A provided file starts the program if `main` names it, or if it has a `main` and the student is not asked for one.
fn find_driver(graph: &Graph) -> Option<usize> {
    let language = graph.language;
    let is_expected = |file: &usize| language.expects_main_in(&graph.file(*file).path);
    if graph
        .owned_by(Owner::Student)
        .any(|file| is_expected(&file))
    {
        return None;
    }
    let of_course = || graph.owned_by(Owner::Course);
    let named = of_course()
        .chain(graph.owned_by(Owner::StandIn))
        .find(is_expected);
    let runs_any_file = language.syntax.is_some_and(Syntax::runs_any_file);
    let has_main = |file: &usize| {
        (!runs_any_file && graph.starts(*file) == Starts::Yes) || has_main_by_macro(graph, *file)
    };
    named.or_else(|| of_course().find(has_main))
}

/// A course's own test framework in C or C++ often writes `main` for its user.
fn has_main_by_macro(graph: &Graph, file: usize) -> bool {
    let source = graph.file(file);
    if !graph.language.syntax.is_some_and(Syntax::is_native)
        || !graph.language.is_source(&source.path)
    {
        return false;
    }
    let writes_main = regex!(r"#[ \t]*define[ \t]+(\w+)(?:.|\\\r?\n)*\bint\s+main\s*\(");
    let has_used_macro = |other: usize| {
        let text = graph.file(other).text();
        let mut macros = writes_main.captures_iter(&text);
        macros.any(|found| graph.outline(file).uses.contains(&found[1]))
    };
    let asks_for_main = regex!(
        r"(?m)^[ \t]*#[ \t]*define[ \t]+(CATCH_CONFIG_MAIN|DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN)\b"
    );
    asks_for_main.is_match(&source.text()) || graph.owned_by(Owner::Course).any(has_used_macro)
}

fn with_needs_of_course(needs: &Needs, graph: &Graph, driver: Option<usize>) -> Needs {
    let mut all = needs.clone();
    if needs.is_empty() && driver.is_none() {
        return all;
    }
    let of_course = Vec::from_iter(graph.owned_by(Owner::Course).chain(driver));
    for &file in &of_course {
        all.add_imports_of(graph.outline(file));
    }
    let is_the_courses_own = |name: &String| {
        of_course
            .iter()
            .any(|&file| graph.outline(file).defines(name))
    };
    all.hints.retain(|name| !is_the_courses_own(name));
    all
}
