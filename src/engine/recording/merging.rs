//! Adds the attempts of shards to a folder, just as grading their class there would have.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::arrivals;
use super::change::Change;
use super::slips;
use crate::engine::gradebook::{Gradebook, judging_key};
use crate::model::{Versions, is_same_version};
use crate::store::{self, Attempt, Delivery, Edition, Error, GradedShard, Record, ResultsFolder};

impl<'a> Change<'a> {
    /// There is at least one shard, and together they are one class.
    pub fn merge(
        folder: &'a ResultsFolder,
        shards: Vec<GradedShard>,
        is_same_exercise: bool,
    ) -> Result<Self, Error> {
        let shards = Vec::from_iter(
            shards
                .into_iter()
                .map(|shard| Gradebook::new(shard.record, shard.contents)),
        );
        refuse_edited(&shards)?;
        let exercise = whole_exercise(&shards);
        let mut change = Self::begin(folder, Some(exercise.clone()))?;
        let mut record = change.book.record.clone();
        // Merging old shards again must not undo a mended exercise, or a corrected roster.
        let first = &shards[0].record;
        if first.exercise_since > record.exercise_since {
            record.exercise = exercise.clone();
            record.exercise_since = first.exercise_since;
        } else if exercise.stamp() != record.exercise.stamp() {
            let kept =
                "the folder was graded with a newer exercise than the shards, and keeps that";
            change.warnings.push(kept.to_owned());
        }
        if first.roster_since > record.roster_since && !first.roster.people.is_empty() {
            record.roster.replace(first.roster.clone());
            record.roster_since = first.roster_since;
        }
        let mut arrived = arrivals::Arrived::default();
        for (delivery, attempts) in held_attempts(&shards, &change)? {
            let attempts = attempts
                .into_iter()
                .filter(|attempt| !is_imported_already(&record, attempt))
                .collect();
            arrived
                .new
                .extend(arrivals::add(&mut record, delivery, attempts).new);
        }
        for shard in &shards {
            take_verdicts(&mut record, shard, &change)?;
        }
        change.replace_record(record);
        // A mistake in the tutors' files is reported once the shards' files have been taken over.
        let _ = change.book.read_decisions();
        change.recognise_imports(&mut arrived, &|book, attempt, choices| {
            let upload = book.record.attempts[attempt].upload()?;
            let judging = book.record.judgings.get(&judging_key(upload, &choices))?;
            let judged = book.contents.judged(judging).ok()?;
            Some(Versions::new("", &judged.source_hash, &judged.tasks))
        });
        if !is_same_exercise && !change.before.students.is_empty() {
            let resubmitted = slips::count_resubmitted(&change.book, &arrived);
            change.warnings.extend(slips::check_exercise(
                &change.before,
                &exercise,
                resubmitted,
            )?);
        }
        // A shard remembers which attempts its decisions were made for.
        for (id, own) in shards.iter().flat_map(|shard| &shard.record.bindings) {
            let is_new = change.before.student(id).is_none();
            if is_new && change.book.student(id).is_some() {
                change
                    .before
                    .record
                    .bindings
                    .entry(id.clone())
                    .or_default()
                    .extend(own.clone());
            }
        }
        Ok(change)
    }
}

/// A record knows its whole class. Results alone may have lost a row to an editor.
fn refuse_edited(shards: &[Gradebook]) -> Result<(), Error> {
    if shards
        .iter()
        .any(|shard| store::read::has_record(shard.contents.folder()))
    {
        return Ok(());
    }
    let ids = shards
        .iter()
        .flat_map(|shard| shard.students.iter().map(|student| &student.id));
    let part = shards[0].record.exercise.heading.shard.as_ref();
    let size = part.map_or(0, |part| part.class_size);
    match ids.clone().count() == size && ids.clone().all_unique() {
        true => Ok(()),
        false => Err(Error::Refused(format!(
            "the shards don't hold each of the class's {size} submissions once; was one edited?"
        ))),
    }
}

fn whole_exercise(shards: &[Gradebook]) -> Edition {
    let mut exercise = shards[0].record.exercise.clone();
    let headings = shards.iter().map(|shard| &shard.record.exercise.heading);
    let failures = headings.flat_map(|heading| heading.reference_failures.clone());
    exercise.heading.reference_failures =
        failures.unique_by(|failure| failure.case.clone()).collect();
    exercise.heading.shard = None;
    // A shard without students, imported from its results, does not know the cases.
    let blanks = shards.iter().map(|shard| &shard.record.exercise.blank);
    exercise.blank = blanks
        .max_by_key(|blank| blank.cases.len())
        .cloned()
        .unwrap_or_default();
    exercise
}

/// The attempts of each shard's own students, by delivery. Their files are copied on the way.
fn held_attempts(
    shards: &[Gradebook],
    change: &Change,
) -> Result<Vec<(Delivery, Vec<Attempt>)>, Error> {
    let contents = &change.book.contents;
    let mut deliveries: BTreeMap<usize, (Delivery, Vec<Attempt>)> = BTreeMap::new();
    let mut taken = HashSet::new();
    for shard in shards {
        let held = shard.held_attempts();
        for (index, attempt) in shard.record.attempts.iter().enumerate() {
            let is_held = held.contains(&index) || attempt.imported.is_some();
            if !is_held || !taken.insert((&attempt.id, &attempt.version)) {
                continue;
            }
            let mut attempt = attempt.clone();
            if let Some(upload) = attempt
                .upload()
                .filter(|upload| !contents.has_upload(&upload.hash))
            {
                contents.copy_upload(&upload.hash, &shard.contents)?;
            }
            for judging in attempt
                .imported
                .iter_mut()
                .flat_map(|imported| &mut imported.judging)
            {
                contents.copy_judging(judging, &shard.contents)?;
            }
            let delivery = shard
                .record
                .deliveries
                .get(attempt.delivery)
                .cloned()
                .unwrap_or_default();
            deliveries
                .entry(attempt.delivery)
                .or_insert((delivery, Vec::new()))
                .1
                .push(attempt);
        }
    }
    Ok(deliveries.into_values().collect())
}

/// Imported attempts know each other only by the start of a hash.
fn is_imported_already(record: &Record, new: &Attempt) -> bool {
    let mut own = record.attempts.iter().filter(|known| known.id == new.id);
    new.imported.is_some()
        && own.any(|known| {
            let imported = known.imported.iter();
            let former =
                imported.flat_map(|old| old.replaces.iter().chain([&old.versions.sources]));
            let mut versions = former.chain([&known.version]);
            known.version != new.version
                && versions.any(|version| is_same_version(version, &new.version))
        })
}

fn take_verdicts(record: &mut Record, shard: &Gradebook, change: &Change) -> Result<(), Error> {
    let stamp = record.exercise.stamp();
    for (key, judging) in shard
        .record
        .judgings
        .iter()
        .filter(|(_, judging)| judging.stamp == stamp)
    {
        let mut judging = judging.clone();
        change
            .book
            .contents
            .copy_judging(&mut judging, &shard.contents)?;
        record.judgings.insert(key.clone(), judging);
    }
    Ok(())
}
