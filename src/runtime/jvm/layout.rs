//! Puts each Java file where `javac` wants it, whatever it was called and wherever it lay.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::model::{File, Finding, Language, Note};
use crate::runtime::sources::Sources;
use crate::source::{Graph, Needs, Outline, Owner, Search, java_heading};
use crate::text::{file_name, file_stem, split_folder};

pub fn arrange(mut sources: Sources, notes: &mut Vec<Note>) -> Result<Sources, Finding> {
    // Each file under its new path, with the path that the student knows.
    let mut placed: BTreeMap<String, File> = BTreeMap::new();
    let mut moves = HashMap::new();
    let mut packages = BTreeSet::new();
    for file in std::mem::take(&mut sources.own) {
        let outline = java_heading(&file.text());
        let name = proper_name(&file, &outline);
        let path = format!("{}{name}", folder_of(&outline.package));
        let is_provided = sources.is_provided(&name);
        if name == "module-info.java" || is_provided {
            notes.push(Note::LeftOut { file: file.path });
            continue;
        }
        moves.insert(file.path.clone(), path.clone());
        match placed.get(&path) {
            Some(twin) if twin.bytes == file.bytes => notes.push(Note::LeftOut { file: file.path }),
            Some(twin) => {
                let candidates = vec![twin.path.clone(), file.path];
                return Err(Finding::SeveralPrograms { candidates });
            }
            None => {
                if name != file_name(&file.path) {
                    let file = file.path.clone();
                    notes.push(Note::NameRestored { file, name });
                }
                placed.insert(path, file);
                packages.insert(outline.package.clone());
            }
        }
    }
    let named = packages
        .iter()
        .filter(|package| !package.is_empty())
        .cloned();
    notes.extend(named.map(|package| Note::Package { package }));

    sources.called = Vec::from_iter(
        sources
            .called
            .iter()
            .filter_map(|path| moves.get(path))
            .cloned(),
    );
    let first = sources.called.first().or(placed.keys().next());
    let home = first.map_or("", |path| split_folder(path).0).to_owned();
    for file in std::mem::take(&mut sources.provided) {
        let copies = place_provided(&file, &packages);
        // A driver starts in the package of the code that it calls.
        let at_home = copies
            .iter()
            .find(|copy| split_folder(&copy.path).0 == home);
        moves.extend(
            at_home
                .or(copies.first())
                .map(|copy| (file.path, copy.path.clone())),
        );
        sources.provided.extend(copies);
    }
    sources.main = sources.main.and_then(|main| moves.remove(&main));
    sources.own = Vec::from_iter(
        placed
            .into_iter()
            .map(|(path, file)| File::new(path, file.bytes)),
    );
    sources.search_folders.clear();
    Ok(sources)
}

/// Where a file of the course goes, beside the student's `packages`.
fn place_provided(file: &File, packages: &BTreeSet<String>) -> Vec<File> {
    if !file.path.ends_with(".java") {
        return vec![file.clone()];
    }
    let name = file_name(&file.path);
    let own_package = &java_heading(&file.text()).package;
    if !own_package.is_empty() || packages.is_empty() {
        return vec![File::new(
            format!("{}{name}", folder_of(own_package)),
            file.bytes.clone(),
        )];
    }
    // Code in a package can't see the default package, so each package gets its own copy.
    let copy = |package: &String| {
        let header = match package.is_empty() {
            true => String::new(),
            false => format!("package {package}; "),
        };
        let path = format!("{}{name}", folder_of(package));
        File::new(path, [header.as_bytes(), &file.bytes].concat())
    };
    packages.iter().map(copy).collect()
}

pub fn folder_of(package: &str) -> String {
    let parts = package.split('.').filter(|part| !part.is_empty());
    parts.map(|part| format!("{part}/")).collect()
}

/// A public class decides the name. Any other name only has to be one that every tool takes.
fn proper_name(file: &File, outline: &Outline) -> String {
    let stem = file_stem(&file.path);
    let is_word = stem
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '_');
    let name = match (&outline.public_type, outline.definitions.first()) {
        (Some(public), _) => public,
        _ if is_word || stem.ends_with("-info") => stem,
        (None, Some(first)) => &first.name,
        (None, None) => "Main",
    };
    format!("{name}.java")
}

/// The sources without the provided classes that the student's code does not reach, if there are any.
pub fn without_drivers(sources: &Sources, language: &Language) -> Option<Sources> {
    let files = sources.files().map(|file| (file.clone(), Owner::Student));
    let graph = Graph::new(language, files);
    let reach = graph.reach(&Search {
        roots: &Vec::from_iter(0..sources.own.len()),
        home: "",
        needs: &Needs::default(),
        favourites: &[],
        barred: &[],
        looks_far: true,
    });
    let is_needed =
        |index: &usize| reach.files.contains(index) || graph.outline(*index).definitions.is_empty();
    let needed = graph.all().skip(sources.own.len()).filter(is_needed);
    let provided = Vec::from_iter(needed.map(|index| graph.file(index).clone()));
    (provided.len() < sources.provided.len()).then(|| Sources {
        provided,
        ..sources.clone()
    })
}
