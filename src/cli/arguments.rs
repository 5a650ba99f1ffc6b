//! Finds what the arguments name, and explains the slips that beginners make with them.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use itertools::Itertools;
use regex::Regex;
use serde_json::json;

use super::exit::{Failure, tell, warn};
use super::publish;
use crate::engine::Job;
use crate::exercise::{self, Assignment, Case, Lister};
use crate::intake::{self, Entry};
use crate::model::{EXERCISE_FILE, TASKS_FOLDER};
use crate::store;
use crate::text::nearest;
use crate::toolchain::built_in_languages;
use crate::words::Lang;

/// How far inside a bundle a student may be, as in `task/src/main/java/shop/util`.
const DEEPEST: usize = 7;

/// Where none is named, the exercise and the submission are both the unpacked bundle.
pub fn exercise_and_submission(
    exercise: Option<&Path>,
    submission: &Path,
    lang: Lang,
) -> Result<[PathBuf; 2], Failure> {
    if let Some(exercise) = exercise {
        return Ok([exercise.to_owned(), submission.to_owned()]);
    }
    let bundle = bundle_here().ok_or_else(|| no_bundle(lang))?;
    if bundle != Path::new(".") {
        tell(
            "testat",
            &lang.say("notice-bundle", json!({ "name": bundle.to_string_lossy() })),
        );
    }
    Ok([bundle.clone(), bundle])
}

fn no_bundle(lang: Lang) -> Failure {
    let has_exercise = |folder: &String| Path::new(folder).join(EXERCISE_FILE).is_file();
    Failure::wrong_call(
        match (1..=DEEPEST)
            .map(|steps| vec![".."; steps].join("/"))
            .find(has_exercise)
        {
            Some(above) => lang.say("call-bundle-above", json!({ "folder": above })),
            None => lang.say("call-no-bundle", ()),
        },
    )
}

/// A zip unpacks into a folder of its own. That is meant if no other work lies beside it.
fn bundle_here() -> Option<PathBuf> {
    let is_bundle = |folder: &PathBuf| folder.join(EXERCISE_FILE).is_file();
    let here = PathBuf::from(".");
    let entries = here.read_dir().into_iter().flatten().flatten();
    let work = entries.filter(|entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        !name.starts_with('.') && name != "__MACOSX" && (entry.path().is_dir() || is_program(&name))
    });
    let only = work.map(|entry| entry.path()).exactly_one().ok();
    // In a sheet's bundle, a task's own folder has its handout and none of the student's work.
    let is_a_tasks = Path::new("..")
        .canonicalize()
        .is_ok_and(|above| above.ends_with(TASKS_FOLDER))
        && is_bundle(&PathBuf::from("../.."));
    Some(here)
        .filter(|here| is_bundle(here) && !is_a_tasks)
        .or(only.filter(is_bundle))
}

fn is_program(name: &str) -> bool {
    built_in_languages()
        .iter()
        .any(|language| language.reads(name))
}

pub fn assignment(source: &Path, lister: &dyn Lister, lang: Lang) -> Result<Assignment, Failure> {
    let name = source.to_string_lossy();
    let bundled = exercise::bundled_names();
    let say = |id| lang.say(id, json!({ "name": name, "bundled": bundled }));
    let has_exercise = source.join(EXERCISE_FILE).exists();
    let slip = if bundled.contains(&&*name) {
        if has_exercise {
            warn(say("call-bundled-name"));
        }
        None
    } else if !source.exists() {
        Some("call-no-exercise")
    } else if source.is_dir() {
        let slip = if Path::new(EXERCISE_FILE).is_file() {
            "call-task-for-exercise"
        } else {
            "call-folder-for-exercise"
        };
        (!has_exercise).then_some(slip)
    } else if intake::has_archive_name(&name) {
        (!exercise::is_packed_exercise(source)?).then_some("call-archive-for-exercise")
    } else {
        is_program(&name).then_some("call-program-for-exercise")
    };
    match slip {
        Some(slip) => Err(Failure::wrong_call(say(slip))),
        None => Ok(Assignment::load(source, lister)?),
    }
}

/// With a `student`, the `path` is that of their class, or of its results.
pub fn submission(path: &Path, student: Option<&str>, lang: Lang) -> Result<Job, Failure> {
    match student {
        Some(student) if store::read::has_record(path) => {
            Ok(publish::open(path)?.counting_upload(student)?)
        }
        _ => Ok(entry(path, student, lang)?.into()),
    }
}

fn entry(path: &Path, student: Option<&str>, lang: Lang) -> Result<Entry, Failure> {
    if let Some(student) = student {
        let entries = intake::class(path, &intake::Options::default())?.entries;
        let found = entries.iter().find(|entry| entry.id == student).or(entries
            .iter()
            .filter(|entry| entry.name == student)
            .exactly_one()
            .ok());
        let nearest = || nearest(student, entries.iter().map(|entry| &*entry.id));
        return found.cloned().ok_or_else(|| {
            Failure::wrong_call(lang.say(
                "call-no-submission",
                json!({ "name": student, "nearest": nearest() }),
            ))
        });
    }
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

/// The names of the cases that `pattern` means. In it, `*` stands for any text and `?` for one character, unless a case is called just so.
/// If it fits cases of the named `tasks`, it means only those.
pub fn cases(
    assignment: &Assignment,
    pattern: &str,
    tasks: &[String],
    lang: Lang,
) -> Result<Vec<String>, Failure> {
    let named = tasks.iter().map(|name| task(assignment, Some(name), lang));
    let named: Vec<usize> = named.try_collect()?;
    if assignment.cases().any(|(name, ..)| name == pattern) {
        return Ok(vec![pattern.to_owned()]);
    }
    let wildcards = regex::escape(pattern)
        .replace(r"\*", ".*")
        .replace(r"\?", ".");
    let regex = Regex::new(&format!("^{wildcards}$")).ok();
    let fits = |name: &str| regex.as_ref().is_some_and(|regex| regex.is_match(name));
    // In a sheet, the task in front can be left out.
    let fitting = assignment
        .cases()
        .filter(|(name, _, case)| fits(name) || fits(&case.name));
    let (inside, outside): (Vec<_>, Vec<_>) =
        fitting.partition(|(_, task, _)| named.contains(task));
    let fitting = if inside.is_empty() { outside } else { inside };
    let fitting = fitting.into_iter().map(|(name, ..)| name).collect_vec();
    if fitting.is_empty() {
        let names = Vec::from_iter(assignment.cases().map(|(name, ..)| name));
        let nearest = nearest(pattern, names.iter().map(String::as_str));
        let facts = json!({ "exercise": assignment.name, "name": pattern, "nearest": nearest });
        return Err(Failure::wrong_call(lang.say("call-no-case", facts)));
    }
    Ok(fitting)
}

/// The one case that `pattern` means, with the index of its task.
pub fn case<'a>(
    assignment: &'a Assignment,
    pattern: &str,
    tasks: &[String],
    lang: Lang,
) -> Result<(usize, &'a Case), Failure> {
    let names = cases(assignment, pattern, tasks, lang)?;
    let meant = assignment.cases().filter(|(name, ..)| names.contains(name));
    let several = |_| {
        Failure::wrong_call(lang.say(
            "call-several-cases",
            json!({ "name": pattern, "cases": names }),
        ))
    };
    meant
        .map(|(_, task, case)| (task, case))
        .exactly_one()
        .map_err(several)
}

/// Its index. Where there is only one, it needs no name.
pub fn task(assignment: &Assignment, name: Option<&str>, lang: Lang) -> Result<usize, Failure> {
    let tasks = &assignment.tasks;
    let found = tasks
        .iter()
        .position(|task| task.name.as_deref() == name || (name.is_none() && tasks.len() == 1));
    found.ok_or_else(|| {
        let names = Vec::from_iter(tasks.iter().flat_map(|task| &task.name));
        let id = match name {
            _ if names.is_empty() => "call-no-sheet",
            Some(_) => "call-no-task",
            None => "call-which-task",
        };
        let facts = json!({ "exercise": assignment.name, "name": name, "tasks": names });
        Failure::wrong_call(lang.say(id, facts))
    })
}

pub fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    Encoding::for_label_no_replacement(name.as_bytes())
        .ok_or("no encoding has this name; try macintosh, windows-1250 or iso-8859-15")
}
