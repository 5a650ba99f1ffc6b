//! Has the uploads judged that need it, and notes in the record where the verdicts are.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::arrivals::Arrived;
use crate::engine::gradebook::{Gradebook, judging_key};
use crate::engine::job::{Job, UploadJudge};
use crate::engine::workers;
use crate::store::{Error, Files, Judging};
use crate::text::{naming, quoted};

/// Which uploads are judged even if the record has their verdicts under today's exercise.
#[derive(Clone, Copy)]
pub enum Scope<'a> {
    All,
    /// The uploads with these hashes.
    Only(&'a HashSet<String>),
}

/// The uploads whose hashes are in `intact` need no check. Returns warnings.
pub fn judge_uploads(
    book: &mut Gradebook,
    scope: Scope,
    intact: &HashSet<String>,
    judge: &dyn UploadJudge,
    threads: usize,
) -> Result<Vec<String>, Error> {
    let stamp = book.record.exercise.stamp();
    let wanted = wanted_jobs(book, scope, &stamp);
    let is_there = workers::map(&wanted, threads, |one| {
        intact.contains(&one.hash) || book.contents.has_upload(&one.hash)
    });
    let (wanted, missing): (Vec<_>, Vec<_>) = wanted
        .into_iter()
        .zip(is_there)
        .partition(|(_, is_there)| *is_there);
    let (keys, jobs): (Vec<String>, Vec<Job>) = wanted
        .into_iter()
        .map(|(one, _)| (one.key, one.job))
        .unzip();

    let tries_references = matches!(scope, Scope::All);
    let (verdicts, of_references) = judge.judge(&jobs, tries_references, &|judged| {
        book.contents.keep_judged(judged)
    })?;
    let other_files = workers::map(&jobs, threads, |job| judge.other_files(job));
    let record = &mut book.record;
    if tries_references {
        let cases = of_references.cases.iter();
        let passed = cases.filter(|case| case.finding.is_none());
        record.exercise.confirmed = passed.map(|case| case.name.clone()).collect();
        record.exercise.heading.reference_failures = of_references.failures();
    }
    for ((key, tasks), other_files) in keys.into_iter().zip(verdicts).zip(other_files) {
        let stamp = stamp.clone();
        record.judgings.insert(
            key,
            Judging {
                stamp,
                tasks,
                other_files,
            },
        );
    }
    let warning = naming(
        "not judged again, as their file in uploads/ is missing or damaged; put it back, or grade the download that has it",
        missing.iter().map(|(one, _)| &*one.job.entry.name),
    );
    Ok(warning.into_iter().chain(what_to_supply(book)).collect())
}

/// Imported attempts keep their verdicts, but can't be judged anew until their files are there.
fn what_to_supply(book: &Gradebook) -> Vec<String> {
    let record = &book.record;
    let mut lacking: BTreeMap<(bool, Option<&str>), Vec<&str>> = BTreeMap::new();
    for student in book.rows() {
        let live = student.live(record);
        let counting = if book.record.keeps_best() {
            &live[..]
        } else {
            &live[live.len().saturating_sub(1)..]
        };
        let attempts = counting.iter().map(|&index| &record.attempts[index]);
        for attempt in attempts.filter(|attempt| attempt.files == Files::Lost) {
            let is_update = attempt
                .imported
                .as_ref()
                .is_some_and(|old| !old.replaces.is_empty());
            let path = record
                .delivery_of(attempt)
                .and_then(|delivery| delivery.path.as_deref());
            lacking
                .entry((is_update, path))
                .or_default()
                .push(&student.name);
        }
    }
    let advice = |((is_update, path), names): ((bool, Option<&str>), Vec<&str>)| {
        let what = if is_update {
            "their late upload"
        } else {
            "the download"
        };
        let from = path
            .map(|path| format!(" (last seen as {})", quoted(path)))
            .unwrap_or_default();
        let option = if is_update { " with --update" } else { "" };
        let text = format!(
            "not judged again, as the folder lacks their files; their marks stand until you supply {what}{from} \
             by grading it into this folder once more{option}"
        );
        naming(&text, names.into_iter().dedup())
    };
    lacking.into_iter().filter_map(advice).collect()
}

/// An upload that was packed anew, or touched, is a new attempt. If it came in a download and has the
/// sources of an attempt that was replaced since, that download may be an old one.
pub fn doubt_repacked_uploads(book: &mut Gradebook, arrived: &Arrived) -> Result<(), Error> {
    let mut doubts = Vec::new();
    for student in book.rows() {
        let live = student.live(&book.record);
        let [_, .., previous, latest] = live[..] else {
            continue;
        };
        let old = &book.record.attempts[previous];
        let new = &book.record.attempts[latest];
        let is_timed = old.submitted().is_some() && old.submitted() < new.submitted();
        if is_timed || !arrived.new.contains(&latest) || book.record.came_by_update(new) {
            continue;
        }
        let (_, verdicts) = book.judged_timeline(student, book.decisions.about(&student.id))?;
        let hashes = verdicts
            .iter()
            .map(|judged| &judged.source_hash)
            .collect_vec();
        if let [replaced @ .., before, now] = &hashes[..]
            && before != now
            && replaced.contains(now)
        {
            doubts.push((latest, old.version.clone()));
        }
    }
    for (attempt, other) in doubts {
        book.record.attempts[attempt].may_precede = Some(other);
    }
    Ok(())
}

struct Wanted {
    key: String,
    hash: String,
    job: Job,
}

/// Equal uploads are judged once.
fn wanted_jobs(book: &Gradebook, scope: Scope, stamp: &str) -> Vec<Wanted> {
    let mut wanted = Vec::new();
    for student in book.rows() {
        for (index, choices) in book.attempts_with_choices(student) {
            let Some(upload) = book.record.attempts[index].upload() else {
                continue;
            };
            let key = judging_key(upload, &choices);
            let known = book
                .record
                .judgings
                .get(&key)
                .filter(|judging| judging.stamp == stamp);
            let is_asked_for = match scope {
                Scope::All => true,
                Scope::Only(hashes) => hashes.contains(&upload.hash),
            };
            if is_asked_for || known.is_none_or(|judging| !book.contents.has_judged(judging)) {
                let hash = upload.hash.clone();
                let job = book.job(student, upload, choices);
                wanted.push(Wanted { key, hash, job });
            }
        }
    }
    wanted
        .into_iter()
        .unique_by(|one| one.key.clone())
        .collect()
}
