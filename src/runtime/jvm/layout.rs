//! Puts each Java file where `javac` wants it, whatever it was called and wherever it lay.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use lazy_regex::{Lazy, Regex, lazy_regex};

use crate::model::{File, Finding, Language, Note};
use crate::runtime::comments::code_only;
use crate::runtime::links::Links;
use crate::runtime::sources::{Sources, file_stem, prefer, several_programs};
use crate::text::file_name;

static TOKEN: Lazy<Regex> = lazy_regex!(r"[\w$]+|[{}(;]");

/// What a file declares at its top level.
#[derive(Debug, Default)]
struct Outline {
    package: Vec<String>,
    types: Vec<String>,
    public_type: Option<String>,
    has_main: bool,
    words: HashSet<String>,
}

impl Outline {
    fn of(file: &File) -> Self {
        let code = code_only(&file.text());
        let tokens: Vec<&str> = TOKEN.find_iter(&code).map(|token| token.as_str()).collect();
        let mut outline = Self {
            has_main: tokens
                .windows(3)
                .any(|three| three == ["void", "main", "("]),
            ..Self::default()
        };
        let (mut depth, mut is_public) = (0, false);
        for (index, &token) in tokens.iter().enumerate() {
            let rest = tokens[index + 1..]
                .iter()
                .take_while(|token| !"{}(;".contains(**token));
            match token {
                "{" => depth += 1,
                "}" => depth -= 1,
                _ if depth != 0 => {}
                "public" => is_public = true,
                "package" if index == 0 => {
                    outline.package = rest.map(|part| (*part).to_owned()).collect()
                }
                "class" | "interface" | "enum" | "record" => {
                    let name = rest.map(|name| (*name).to_owned()).next();
                    if std::mem::take(&mut is_public) && outline.public_type.is_none() {
                        outline.public_type.clone_from(&name);
                    }
                    outline.types.extend(name);
                }
                _ => {}
            }
        }
        outline.words = tokens.into_iter().map(str::to_owned).collect();
        outline
    }

    fn path(&self, name: &str) -> String {
        self.package
            .iter()
            .map(|part| format!("{part}/"))
            .chain([name.to_owned()])
            .collect()
    }
}

pub fn arrange(
    files: Vec<File>,
    language: &Language,
    notes: &mut Vec<Note>,
) -> Result<Sources, Finding> {
    // Each file under its new path, with the path that the student knows.
    let mut placed: BTreeMap<String, File> = BTreeMap::new();
    let mut packages = BTreeSet::new();
    for file in files {
        let outline = Outline::of(&file);
        let name = proper_name(&file, &outline);
        if name == "module-info.java"
            || language
                .provided
                .iter()
                .any(|provided| provided.path == name)
        {
            notes.push(Note::LeftOut { file: file.path });
            continue;
        }
        match placed.get(&outline.path(&name)) {
            Some(twin) if twin.bytes == file.bytes => notes.push(Note::LeftOut { file: file.path }),
            Some(twin) => return Err(several_programs([&twin.path, &file.path].into_iter())),
            None => {
                if name != file_name(&file.path) {
                    notes.push(Note::NameRestored {
                        file: file.path.clone(),
                        name: name.clone(),
                    });
                }
                placed.insert(outline.path(&name), file);
                packages.insert(outline.package.join("."));
            }
        }
    }
    notes.extend(
        packages
            .iter()
            .filter(|name| !name.is_empty())
            .map(|name| Note::Package {
                package: name.clone(),
            }),
    );
    let own = placed
        .into_iter()
        .map(|(path, file)| File::new(path, file.bytes))
        .collect();
    let provided = language
        .provided
        .iter()
        .flat_map(|file| place_provided(file, &packages))
        .collect();
    Ok(Sources {
        own,
        provided,
        ..Sources::default()
    })
}

pub fn links(file: &File) -> Links {
    let Outline {
        mut types,
        words,
        has_main,
        ..
    } = Outline::of(file);
    if types.is_empty() {
        types.push(file_stem(&file.path).to_owned());
    }
    Links {
        offers: types,
        needs: words,
        starts: has_main,
        ..Links::default()
    }
}

/// Whether any of the `files` has this class, whatever the file is called.
pub fn declares(files: &[File], class: &str) -> bool {
    files.iter().any(|file| {
        file_stem(&file.path) == class || Outline::of(file).types.iter().any(|name| name == class)
    })
}

/// A public class decides the name. Any other name only has to be one that every tool takes.
fn proper_name(file: &File, outline: &Outline) -> String {
    let stem = file_stem(&file.path);
    let is_plain = stem.chars().all(|c| c.is_alphanumeric() || c == '_') || stem.ends_with("-info");
    let name = match (&outline.public_type, outline.types.first()) {
        (Some(public), _) => public,
        _ if is_plain => stem,
        (None, Some(first)) => first,
        (None, None) => "Main",
    };
    format!("{name}.java")
}

/// Code in a package can't see the default package, so each package gets its own copy.
fn place_provided(file: &File, packages: &BTreeSet<String>) -> Vec<File> {
    let outline = Outline::of(file);
    if !file.path.ends_with(".java") || !outline.package.is_empty() {
        return vec![File::new(outline.path(&file.path), file.bytes.clone())];
    }
    let copy = |package: &String| match package.as_str() {
        "" => file.clone(),
        _ => File::new(
            format!("{}/{}", package.replace('.', "/"), file.path),
            [format!("package {package}; ").as_bytes(), &file.bytes].concat(),
        ),
    };
    packages.iter().map(copy).collect()
}

/// The sources without the files that the program never names, if there are such files.
/// An old draft that no longer compiles must not fail the program beside it.
pub fn without_unused_files(sources: &Sources, expected_main: Option<&str>) -> Option<Sources> {
    let outlines: Vec<Outline> = sources.files().map(Outline::of).collect();
    let mut used: Vec<usize> = (0..outlines.len())
        .filter(|&index| outlines[index].has_main)
        .collect();
    prefer(&mut used, |&index| {
        outlines[index]
            .types
            .iter()
            .any(|name| Some(name.as_str()) == expected_main)
    });
    let used = with_all_they_name(used, &outlines);
    let own: Vec<File> = sources
        .own
        .iter()
        .enumerate()
        .filter(|(index, _)| used.contains(index))
        .map(|(_, file)| file.clone())
        .collect();
    (!own.is_empty() && own.len() < sources.own.len()).then(|| Sources {
        own,
        ..sources.clone()
    })
}

/// The sources without the provided classes that the student's code never names, if there are any.
pub fn without_drivers(sources: &Sources) -> Option<Sources> {
    let outlines: Vec<Outline> = sources.files().map(Outline::of).collect();
    let used = with_all_they_name((0..sources.own.len()).collect(), &outlines);
    let is_needed = |index: &usize| used.contains(index) || outlines[*index].types.is_empty();
    let provided = (sources.own.len()..).zip(&sources.provided);
    let provided: Vec<File> = provided
        .filter(|(index, _)| is_needed(index))
        .map(|(_, file)| file.clone())
        .collect();
    (provided.len() < sources.provided.len()).then(|| Sources {
        provided,
        ..sources.clone()
    })
}

/// `used` holds indices into `outlines`.
fn with_all_they_name(mut used: Vec<usize>, outlines: &[Outline]) -> Vec<usize> {
    let mut next = 0;
    while let Some(&user) = used.get(next) {
        for (index, outline) in outlines.iter().enumerate() {
            let is_named = outline
                .types
                .iter()
                .any(|name| outlines[user].words.contains(name));
            if is_named && !used.contains(&index) {
                used.push(index);
            }
        }
        next += 1;
    }
    used
}

#[cfg(test)]
mod tests {
    use super::*;

    fn outline(source: &str) -> Outline {
        Outline::of(&File::new(String::new(), source))
    }

    #[test]
    fn only_top_level_code_names_the_file() {
        let found = outline(
            "// public class Old\npackage a . b;\nclass First { public class Inner {} }\npublic final class Shop<T> {}",
        );
        assert_eq!(found.path("Shop.java"), "a/b/Shop.java");
        assert_eq!(found.types, ["First", "Shop"]);
        assert_eq!(found.public_type.as_deref(), Some("Shop"));
    }
}
