//! Recognises the files of attempts that were imported without them.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::arrivals::Arrived;
use crate::engine::gradebook::{Gradebook, Student};
use crate::model::{Choice, File, TaskVersion, Versions, hash_files, is_same_version};
use crate::store::{Attempt, Files, Imported, Record};

/// The delivery that an import leaves free, before all others.
const BEFORE_THE_IMPORT: usize = 0;

/// Tells the hashes of the sources of the attempt with this index, given these choices of files.
pub type SourceHashes<'a> = &'a dyn Fn(&Gradebook, usize, Vec<Choice>) -> Option<Versions>;

/// What a new attempt has turned out to be.
enum Found {
    /// The imported attempt with this index.
    Same(usize),
    /// One that an imported update had replaced.
    Replaced,
    /// It may be such a one, but the exercise has changed too much to tell. The index is that of the update.
    MaybeReplaced(usize),
}

/// Returns the record with the files filled in. `arrived` is brought up to date.
pub fn recognise(book: &Gradebook, arrived: &mut Arrived, hashes: SourceHashes) -> Record {
    let mut findings = Vec::new();
    for student in &book.students {
        let new = student
            .attempts
            .iter()
            .filter(|index| arrived.new.contains(index));
        for &index in new {
            let found = compare(book, student, index, hashes);
            findings.extend(found.map(|found| (student, index, found)));
        }
    }
    let mut record = book.record.clone();
    // Each new attempt that makes way for an imported one.
    let mut gone: HashMap<usize, usize> = HashMap::new();
    for (student, new, found) in findings {
        match found {
            Found::Replaced => record.attempts[new].delivery = BEFORE_THE_IMPORT,
            Found::MaybeReplaced(update) => {
                record.attempts[new].may_precede = Some(record.attempts[update].version.clone());
            }
            Found::Same(old) => {
                let supplied = record.attempts[new].clone();
                let is_own = student.own.contains(&new);
                fill(&mut record.attempts[old], supplied, is_own);
                if is_own {
                    gone.insert(new, old);
                } else {
                    let known = record.attempts[old].clone();
                    take_over_history(&mut record.attempts[new], known);
                }
            }
        }
    }
    // Imported results have a copy of a team's upload for each member. From now on the roster says who shares it.
    let is_copy = |index: &usize| {
        let imported = record.attempts[*index].imported.as_ref();
        imported.is_some_and(|imported| imported.is_teammates)
    };
    let members = book
        .students
        .iter()
        .filter(|student| student.team.len() > student.people.len());
    let copies = members.filter(|student| {
        student
            .own
            .iter()
            .all(|index| is_copy(index) && !arrived.all.contains(index))
    });
    let copies: HashSet<usize> = copies.flat_map(|student| student.own.clone()).collect();
    for attempt in record
        .attempts
        .iter_mut()
        .filter(|attempt| attempt.upload().is_some())
    {
        // Today's exercise judges it, so the imported verdicts are no longer needed.
        attempt
            .imported
            .iter_mut()
            .for_each(|imported| imported.judging = None);
    }
    remove(&mut record, arrived, &gone, &copies);
    record
}

/// The download knows its own names better than the results did, which had them through a roster.
fn fill(imported: &mut Attempt, supplied: Attempt, is_own: bool) {
    if imported.id == supplied.id && imported.origin.platform == supplied.origin.platform {
        imported.name = supplied.name;
        imported.source_name = supplied.source_name;
        imported.origin.folder = supplied.origin.folder;
        imported.origin.team = supplied.origin.team;
    }
    // The results took an unknown time for a punctual one. With the files here, that is asked anew.
    imported.tells_lateness = supplied.tells_lateness;
    imported.version = supplied.version;
    imported.files = supplied.files;
    imported
        .imported
        .iter_mut()
        .for_each(|old| old.is_teammates = !is_own);
}

/// A Canvas group's upload is nobody's own, so it has to carry what the results knew itself.
fn take_over_history(new: &mut Attempt, known: Attempt) {
    new.delivery = known.delivery;
    new.origin.minutes_late = known.origin.minutes_late;
    new.tells_lateness = known.tells_lateness;
    new.imported = known.imported.map(|old| Imported {
        is_teammates: false,
        ..old
    });
}

fn compare(book: &Gradebook, student: &Student, new: usize, hashes: SourceHashes) -> Option<Found> {
    let attempt = |index: usize| &book.record.attempts[index];
    let imported = Vec::from_iter(
        student
            .attempts
            .iter()
            .filter_map(|&index| Some((index, attempt(index).imported.as_ref()?))),
    );
    attempt(new).upload().filter(|_| !imported.is_empty())?;
    // The hash of the sources depends on the tutor's choice among them.
    let choices = book
        .attempts_with_choices(student)
        .into_iter()
        .map(|(_, choices)| choices);
    let choices = [Vec::new()]
        .into_iter()
        .chain(choices.filter(|own| !own.is_empty()));
    let found = choices.map(|choices| Versions {
        attempt: attempt(new).version.clone(),
        ..hashes(book, new, choices).unwrap_or_default()
    });
    let found = Vec::from_iter(found);
    let stamp = book.record.exercise.stamp();
    let is_edited = |old: &Attempt| {
        old.imported_judging()
            .is_none_or(|judging| judging.stamp != stamp)
    };
    let mut lost = imported
        .iter()
        .rev()
        .filter(|(index, _)| attempt(*index).files == Files::Lost);
    if let Some((old, _)) = lost.find(|(index, old)| {
        found
            .iter()
            .any(|own| is_same(&old.versions, own, is_edited(attempt(*index))))
    }) {
        return Some(Found::Same(*old));
    }
    let (update, old) = *imported
        .iter()
        .rev()
        .find(|(_, old)| !old.replaces.is_empty())?;
    let is_replaced = |own: &Versions| {
        let then = as_in_the_sheet_of(&old.versions, own);
        old.replaces
            .iter()
            .any(|version| own.include(version, None) || is_same_version(&then, version))
    };
    if found.iter().any(is_replaced) {
        return Some(Found::Replaced);
    }
    let is_download = !book.record.came_by_update(attempt(new));
    (is_download && is_edited(attempt(update))).then_some(Found::MaybeReplaced(update))
}

/// The hash of all sources depends on the names and the order of the tasks, which `old` still has.
fn as_in_the_sheet_of(old: &Versions, new: &Versions) -> String {
    let task = |(position, task): (usize, &TaskVersion)| {
        let renamed = || new.tasks.get(position).map(|now| &*now.source_hash);
        let hash = new.of_task(Some(&task.name)).or_else(renamed);
        File::new(&task.name, hash.unwrap_or_default())
    };
    hash_files(&Vec::from_iter(old.tasks.iter().enumerate().map(task)))
}

/// If the sheet `is_edited`, its tasks may have other names or another order, and some may be new or gone.
fn is_same(old: &Versions, new: &Versions, is_edited: bool) -> bool {
    if !old.attempt.is_empty() {
        return is_same_version(&old.attempt, &new.attempt);
    }
    let nothing = hash_files([]);
    let programs = |versions: &Versions| -> BTreeSet<String> {
        let hashes = versions.tasks.iter().map(|task| task.source_hash.clone());
        hashes.filter(|hash| *hash != nothing).collect()
    };
    let before = programs(old);
    let now = programs(new);
    let has_more_or_fewer = match new.tasks.len().cmp(&old.tasks.len()) {
        std::cmp::Ordering::Less => now.is_subset(&before),
        std::cmp::Ordering::Equal => now == before,
        std::cmp::Ordering::Greater => before.is_subset(&now),
    };
    is_same_version(&old.sources, &new.sources)
        || (is_edited && has_more_or_fewer && !before.is_disjoint(&now))
}

fn remove(
    record: &mut Record,
    arrived: &mut Arrived,
    gone: &HashMap<usize, usize>,
    copies: &HashSet<usize>,
) {
    let stays = |index: &usize| !gone.contains_key(index) && !copies.contains(index);
    let new_index: HashMap<usize, usize> =
        (0..record.attempts.len()).filter(stays).zip(0..).collect();
    let moved = |index: &usize| new_index[gone.get(index).unwrap_or(index)];
    let is_still_new = |index: &&usize| stays(index) && record.attempts[**index].imported.is_none();
    arrived.new = arrived.new.iter().filter(is_still_new).map(moved).collect();
    arrived.all = arrived.all.iter().map(moved).collect();
    let attempts = std::mem::take(&mut record.attempts).into_iter().enumerate();
    record.attempts = attempts
        .filter(|(index, _)| stays(index))
        .map(|(_, attempt)| attempt)
        .collect();
}
