//! Finds what the arguments name, and explains the slips that beginners make with them.

use std::path::Path;

use encoding_rs::Encoding;
use serde_json::json;

use super::exit::{Failure, warn};
use crate::exercise::{self, Case, Exercise};
use crate::intake::{self, Entry};
use crate::model::EXERCISE_FILE;
use crate::text::nearest;
use crate::toolchain::built_in_languages;
use crate::words::Lang;

pub fn exercise(source: &Path, lang: Lang) -> Result<Exercise, Failure> {
    let (name, bundled) = (source.to_string_lossy(), exercise::bundled_names());
    let say = |id| lang.say(id, json!({ "name": name, "bundled": bundled }));
    let has_exercise = source.join(EXERCISE_FILE).exists();
    let is_program = built_in_languages()
        .iter()
        .any(|language| language.reads(&name));
    let slip = if bundled.contains(&&*name) {
        if has_exercise {
            warn(say("call-bundled-name"));
        }
        None
    } else if !source.exists() {
        Some("call-no-exercise")
    } else if source.is_dir() {
        (!has_exercise).then_some("call-folder-for-exercise")
    } else if intake::has_archive_name(&name) {
        Some("call-archive-for-exercise")
    } else {
        is_program.then_some("call-program-for-exercise")
    };
    match slip {
        Some(slip) => Err(Failure::wrong_call(say(slip))),
        None => Ok(exercise::load(source)?),
    }
}

pub fn submission(path: &Path, lang: Lang) -> Result<Entry, Failure> {
    if path.try_exists().unwrap_or(true) {
        return Ok(intake::single(path)?);
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    let beside = folder.read_dir().into_iter().flatten().flatten();
    let names: Vec<String> = beside
        .filter_map(|entry| entry.file_name().into_string().ok())
        .collect();
    let typed = path.file_name().unwrap_or_default().to_string_lossy();
    let nearest = nearest(&typed, names.iter().map(String::as_str));
    let facts = json!({ "name": path.to_string_lossy(), "nearest": nearest });
    Err(Failure::wrong_call(lang.say("call-no-submission", facts)))
}

pub fn case<'a>(exercise: &'a Exercise, name: &str, lang: Lang) -> Result<&'a Case, Failure> {
    let found = exercise.cases.iter().find(|case| case.name == name);
    found.ok_or_else(|| {
        let nearest = nearest(name, exercise.cases.iter().map(|case| case.name.as_str()));
        let facts = json!({ "exercise": exercise.name, "name": name, "nearest": nearest });
        Failure::wrong_call(lang.say("call-no-case", facts))
    })
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no encoding has this name; try macintosh, windows-1250 or iso-8859-15")
}
