//! The files from which students start, at the top of their bundle.

use std::path::Path;

use super::copy::inside;
use crate::document::Invalid;
use crate::exercise::{self, Assignment, Lister};
use crate::model::{EXERCISE_FILE, File, TASKS_FOLDER, qualified};
use crate::text::file_name;

/// A file that the exercise reads, and what students get of it.
struct Handed {
    whole: Vec<u8>,
    /// `None` if only hidden cases read it. Of a file of tests, the visible ones.
    shown: Option<Vec<u8>>,
}

/// A task's own starter goes into a folder with its name, by which grading finds it again.
pub fn add(
    bundle: &mut Vec<File>,
    source: &Path,
    assignment: &Assignment,
    lister: &dyn Lister,
) -> Result<(), Invalid> {
    let refusal =
        |cause: String| Invalid::file(&assignment.name, format!("it can't be packed, as {cause}"));
    let mut starters = Vec::new();
    if let Some(folder) = &assignment.starter {
        starters.extend(exercise::starter_files(source, folder)?);
    }
    for task in &assignment.tasks {
        if let Some(folder) = &task.exercise.authoring.starter {
            let files = exercise::starter_files(&task.source, folder)?.into_iter();
            starters.extend(files.map(|file| File::new(task.qualified(&file.path), file.bytes)));
        }
    }
    if starters.is_empty() {
        return Ok(());
    }
    if starters
        .iter()
        .any(|file| file_name(&file.path) == EXERCISE_FILE)
        || holds_a_reference(source, assignment)
    {
        return Err(refusal("its `starter` holds the exercise or the reference; give the starter a folder of its own".to_owned()));
    }
    let handed = handed_out(bundle, assignment, lister)?;
    for file in starters
        .into_iter()
        .filter_map(|file| without_secrets(file, &handed))
    {
        // Windows and macOS take two names for one if only their letter case differs.
        match bundle
            .iter()
            .find(|known| known.path.eq_ignore_ascii_case(&file.path))
        {
            None => bundle.push(file),
            Some(known) if known.text() == file.text() => {}
            Some(_) => {
                return Err(refusal(format!(
                    "both the starter and the exercise have a file {}; rename one of them",
                    file.path
                )));
            }
        }
    }
    Ok(())
}

fn holds_a_reference(source: &Path, assignment: &Assignment) -> bool {
    let sheets_home = if source.is_dir() {
        Some(source)
    } else {
        source.parent()
    };
    let of_sheet = sheets_home
        .zip(assignment.starter.as_ref())
        .map(|(home, folder)| home.join(folder));
    let authorings = || assignment.tasks.iter().map(|task| &task.exercise.authoring);
    let of_tasks = authorings().filter_map(|own| own.on_disk(own.starter.as_ref()?));
    let references = Vec::from_iter(authorings().filter_map(|own| own.reference_on_disk()));
    let mut starters = of_tasks.chain(of_sheet);
    starters.any(|starter| exercise::holds_any(&starter, &references))
}

fn handed_out(
    bundle: &[File],
    assignment: &Assignment,
    lister: &dyn Lister,
) -> Result<Vec<Handed>, Invalid> {
    let mut all = Vec::new();
    for task in &assignment.tasks {
        let folder = task
            .name
            .as_ref()
            .map(|name| format!("{TASKS_FOLDER}/{name}"));
        for file in exercise::contents(&task.source, lister)?.files {
            let path = qualified(folder.as_deref(), &inside(&file.path));
            let packed = bundle.iter().find(|own| own.path == path);
            all.push(Handed {
                whole: file.bytes,
                shown: packed.map(|own| own.bytes.clone()),
            });
        }
    }
    Ok(all)
}

/// A starter project often has the course's tests in it. It gets no more of them than the bundle has.
fn without_secrets(file: File, handed: &[Handed]) -> Option<File> {
    let is_copy = |own: &&Handed| own.whole == file.bytes && !file.bytes.trim_ascii().is_empty();
    match handed.iter().filter(is_copy).map(|own| &own.shown).max() {
        None => Some(file),
        Some(shown) => Some(File::new(file.path, shown.clone()?)),
    }
}
