//! Notices a wrong exercise or a wrong folder, before it is added to the record.

use std::collections::HashSet;
use std::path::Path;

use super::arrivals::Arrived;
use crate::engine::gradebook::Gradebook;
use crate::intake::{Entry, name_words};
use crate::model::TaskResult;
use crate::store::{Edition, Error};
use crate::text::{naming, quoted};

/// So many students are enough to learn what the files of a submission are called.
const SAMPLE: usize = 20;

/// A new name or a new title alone may still be the same exercise. Returns a warning in that case.
/// `resubmitted` is the number of known students for whom the class has other files.
pub fn check_exercise(
    before: &Gradebook,
    new: &Edition,
    resubmitted: usize,
) -> Result<Option<String>, Error> {
    let old = &before.record.exercise;
    let was = &old.heading;
    let is = &new.heading;
    let differences = usize::from(was.exercise != is.exercise) + usize::from(was.title != is.title);
    if differences == 0 {
        return Ok(None);
    }
    let has_case = |name: &str| old.blank.cases.iter().any(|case| case.name == name);
    let shares_a_case = new.blank.cases.iter().any(|case| has_case(&case.name));
    let is_another_class = resubmitted * 2 > before.rows().count();
    let is_only_renamed = was.exercise_hash == is.exercise_hash;
    let described = format!("`{}` ({})", was.exercise, quoted(&was.title.en));
    if !is_only_renamed && (differences == 2 || !shares_a_case || is_another_class) {
        return Err(Error::refused(
            before.contents.folder(),
            format!(
                "it belongs to the exercise {described}, and this looks like another exercise; \
                 choose another --out, or pass --same-exercise if it is only renamed"
            ),
        ));
    }
    Ok(Some(format!(
        "this folder was written for the exercise {described}, and its uploads and decisions now count for this one"
    )))
}

/// Students number their files as the sheet did when they handed in. A new order must not swap their programs.
pub fn check_task_order(before: &Gradebook, after: &Gradebook) -> Result<(), Error> {
    let names = |book: &Gradebook| {
        Vec::from_iter(
            book.record
                .exercise
                .blank
                .tasks
                .iter()
                .map(|task| task.name.clone()),
        )
    };
    if names(before) == names(after) {
        return Ok(());
    }
    for (key, old) in &before.record.judgings {
        let new = after
            .record
            .judgings
            .get(key)
            .map(|new| after.contents.judged(new));
        let (Ok(old), Some(Ok(new))) = (before.contents.judged(old), new) else {
            continue;
        };
        for was in old.tasks.iter().filter(|task| !task.sources.is_empty()) {
            let has_it = |task: &&TaskResult| task.source_hash == was.source_hash;
            let is_known =
                |task: &&TaskResult| old.tasks.iter().any(|other| other.name == task.name);
            let keeps_it = new
                .tasks
                .iter()
                .filter(has_it)
                .any(|task| task.name == was.name);
            if let Some(now) = new
                .tasks
                .iter()
                .filter(is_known)
                .find(has_it)
                .filter(|_| !keeps_it)
            {
                let cause = format!(
                    "in the changed sheet, a student's {} would be graded for `{}` and no longer for `{}`; \
                     give each task the `number` that it had, or pass --same-exercise if that is meant",
                    quoted(&was.sources[0].path),
                    now.name,
                    was.name,
                );
                return Err(Error::refused(before.contents.folder(), cause));
            }
        }
    }
    Ok(())
}

/// How many students have a new attempt beside one that the folder knew.
pub fn count_resubmitted(after: &Gradebook, arrived: &Arrived) -> usize {
    let is_new = |index: &usize| arrived.new.contains(index);
    let students = after.students.iter();
    students
        .filter(|one| one.attempts.iter().any(is_new) && !one.attempts.iter().all(is_new))
        .count()
}

/// One student's folder, given as a class, would make a student of each file in it.
pub fn check_class(
    before: &Gradebook,
    after: &Gradebook,
    path: &Path,
    entries: &[Entry],
    arrived: &Arrived,
) -> Result<(), Error> {
    let is_known = |index: &usize| {
        let mut students = after
            .students
            .iter()
            .filter(|student| student.own.contains(index));
        students.any(|student| !student.people.is_empty() || before.student(&student.id).is_some())
    };
    if entries.iter().any(|entry| entry.origin.platform.is_some())
        || arrived.all.iter().any(is_known)
    {
        return Ok(());
    }
    let inside = names_inside_submissions(before);
    let is_part = |entry: &&Entry| inside.contains(entry.source_name());
    let words = name_words(&path.file_name().unwrap_or_default().to_string_lossy());
    let is_named_after_one = before.rows().any(|student| {
        let own = name_words(&student.name);
        !own.is_empty() && own.iter().all(|word| words.contains(word))
    });
    let Some(example) = entries
        .iter()
        .find(is_part)
        .or(entries.first().filter(|_| is_named_after_one))
    else {
        return Ok(());
    };
    let name = example.source_name();
    Err(Error::refused(
        path,
        format!(
            "it looks like one student's folder, and {} would become a student of that name; \
             a class holds a folder for each student, as in late/STUDENT/{name}. If it is a class, pass --plain-names",
            quoted(name)
        ),
    ))
}

/// Says so where a class is not what counts, as the tutor may expect it to.
pub fn differences_from_class(book: &Gradebook, arrived: &Arrived, is_update: bool) -> Vec<String> {
    let record = &book.record;
    let delivered: HashSet<usize> = arrived.all.iter().copied().collect();
    let mut behind = Vec::new();
    let mut withdrawn = Vec::new();
    let mut lacking = Vec::new();
    for student in book.students.iter().filter(|student| book.holds(student)) {
        let mut own = student.own.iter().chain(&student.attempts);
        let in_class = own.find(|index| delivered.contains(index));
        let latest = student.live(record).pop();
        match in_class.and_then(|&index| student.attempt_like(index, record)) {
            Some(index) if record.attempts[index].is_withdrawn => withdrawn.push(&*student.name),
            Some(index) if latest > Some(index) && !book.record.keeps_best() => {
                behind.push(&*student.name)
            }
            Some(_) => {}
            None => {
                // An imported row may be a teammate's copy, or an update.
                let was_downloaded = |index: usize| {
                    let attempt = &record.attempts[index];
                    !record.came_by_update(attempt) && attempt.imported.is_none()
                };
                lacking.extend(
                    latest
                        .filter(|&index| !is_update && was_downloaded(index))
                        .map(|_| &*student.name),
                );
            }
        }
    }
    let warnings = [
        naming(
            "keeping what came by --update or with a later download, as this class has only an earlier attempt; if that is to count, take the later one back with `testat withdraw`",
            behind.into_iter(),
        ),
        naming(
            "left out, as their upload in this class was withdrawn; `testat withdraw --undo` brings it back",
            withdrawn.into_iter(),
        ),
        naming(
            "not in this class, but they keep their marks; `testat withdraw` or `testat remove` takes them out",
            lacking.into_iter(),
        ),
    ];
    warnings.into_iter().flatten().collect()
}

fn names_inside_submissions(book: &Gradebook) -> HashSet<String> {
    let mut names = HashSet::from(["src".to_owned()]);
    for student in book
        .rows()
        .filter(|student| student.absence.is_none())
        .take(SAMPLE)
    {
        let Ok(result) = book.result(student) else {
            continue;
        };
        let sources = result.programs().into_iter().flat_map(|code| code.sources);
        let tops = sources.filter_map(|source| source.path.split('/').next());
        names.extend(tops.map(str::to_owned));
        names.extend(result.tasks.iter().map(|task| task.name.clone()));
    }
    names
}
