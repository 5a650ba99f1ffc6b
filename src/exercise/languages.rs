//! The `[language.NAME]` tables: which languages an exercise accepts, and what it changes in them.

use super::Folder;
use super::folder::file_name;
use crate::document::Table;
use crate::model::{File, Language};
use crate::text::nearest;
use crate::toolchain::{built_in_languages, check_placeholders};

pub fn read(exercise: &Table, folder: &Folder) -> Vec<Language> {
    let listed = exercise.table("language", |tables| {
        let read = |name| tables.table(name, |table| read_language(name, table, folder));
        tables
            .keys()
            .into_iter()
            .filter_map(read)
            .collect::<Vec<_>>()
    });
    listed
        .filter(|languages| !languages.is_empty())
        .unwrap_or_else(|| built_in_languages().to_vec())
}

fn read_language(name: &str, table: &Table, folder: &Folder) -> Language {
    let built_in = built_in_languages()
        .iter()
        .find(|language| language.name == name);
    if built_in.is_none() && !(table.has("extensions") && table.has("run")) {
        let known = built_in_languages()
            .iter()
            .map(|language| language.name.as_str());
        let nearest = nearest(name, known).unwrap_or_default();
        table.mistake(&format!(
            "`{name}` is not built in (the nearest is `{nearest}`); a new language needs `extensions` and `run`"
        ));
    }
    let mut language = built_in.cloned().unwrap_or_else(|| Language {
        name: name.to_owned(),
        ..Language::default()
    });
    let extension = |text: String| Ok(text.trim_start_matches('.').to_owned());
    let argument = |text: String| check_placeholders(&text).map(|()| text);
    replace(table, "extensions", &mut language.extensions, extension);
    replace(table, "headers", &mut language.headers, extension);
    replace(table, "compile", &mut language.compile, argument);
    replace(table, "run", &mut language.run, argument);
    replace(table, "flags", &mut language.flags, Ok);
    replace(table, "run-flags", &mut language.run_flags, Ok);
    if table.has("run") && language.run.is_empty() {
        table.mistake_at("run", "`run` needs at least the command");
    }
    if table.has("compile") {
        language.compile_alone.clear();
    }
    language.has_own_commands = table.has("compile") || table.has("run");
    language.env.extend(
        table
            .get::<std::collections::BTreeMap<_, _>>("env")
            .unwrap_or_default(),
    );
    language.install = table.get("install").unwrap_or(language.install);
    language.entry = table.get("entry").or(language.entry);
    language.main = table.get("main");
    language.provided = table.each("provide", |path: String| {
        let bytes = folder.provided(&path, language.reads(&path))?;
        Ok(File::new(file_name(&path), bytes))
    });
    language
}

fn replace<'a>(
    table: &Table<'a>,
    key: &'a str,
    list: &mut Vec<String>,
    convert: impl Fn(String) -> Result<String, String>,
) {
    if table.has(key) {
        *list = table.each(key, convert);
    }
}
