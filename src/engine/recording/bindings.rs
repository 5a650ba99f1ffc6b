//! Notes which attempt each decision without an exact version was made for.
//!
//! That is certain only while the results have always shown the same attempt for the student. Its
//! writer then saw that one, in this folder or in any copy of it.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::gradebook::{Gradebook, Student};
use crate::engine::marks::{Decision, Given, OnOne, Timeline};
use crate::model::is_same_version;
use crate::store::Binding;

type Bindings = BTreeMap<String, Binding>;

/// The bindings for the record of `after`, by student. `after` has the decisions as they are now.
pub fn bind(before: &Gradebook, after: &Gradebook) -> BTreeMap<String, Bindings> {
    let mut all = before.record.bindings.clone();
    for student in &after.students {
        let given = after.decisions.about(&student.id);
        let old = former_self(before, student);
        let mut own = match old {
            Some(old) => bindings_of(before, old, &as_it_was_for(old, given)),
            None => all.remove(&student.id).unwrap_or_default(),
        };
        // Somebody who joins a team takes its decisions as they were meant for those who were in it.
        let team = student.origin.team.as_ref();
        let has_joined = old.is_none_or(|old| old.origin.team.as_ref() != team);
        let of_team = Vec::from_iter(team_keys(given));
        if has_joined && !of_team.is_empty() {
            let mut members = before.students.iter().filter(|other| other.has_row);
            if let Some(version) = old.and_then(|old| left_behind(before, old, after, student)) {
                // The tutor knew them by that attempt, and may not have meant them.
                let binding = Binding {
                    version,
                    seen: None,
                };
                own.extend(of_team.into_iter().map(|key| (key, binding.clone())));
            } else if let Some(member) = members.find(|other| other.origin.team.as_ref() == team) {
                let theirs = bindings_of(before, member, given).into_iter();
                own.extend(theirs.filter(|(key, _)| of_team.contains(key)));
            }
        }
        if let Some(old) = old.filter(|old| after.student(&old.id).is_none()) {
            all.remove(&old.id);
        }
        all.insert(student.id.clone(), own);
    }
    all.retain(|_, own| !own.is_empty());
    all
}

/// The ids of those in `after` for whom the results have not always shown the same attempt.
pub fn changed_students(before: &Gradebook, after: &Gradebook) -> BTreeSet<String> {
    let has_changed = |student: &&Student| {
        let attempts = live_attempts(after, student);
        let differs = |old: &Student| {
            before.record.changed.contains(&old.id) || live_attempts(before, old) != attempts
        };
        let replaces_another = |index: &usize| {
            let imported = after.record.attempts[*index].imported.as_ref();
            imported.is_some_and(|imported| !imported.replaces.is_empty())
        };
        student.attempts.len() > 1
            || student.attempts.iter().any(replaces_another)
            || before.record.changed.contains(&student.id)
            || former_self(before, student).is_some_and(differs)
    };
    let changed = after.students.iter().filter(has_changed);
    changed.map(|student| student.id.clone()).collect()
}

/// An imported attempt goes by the hash of its sources, which stays when its files are supplied.
fn live_attempts<'a>(book: &'a Gradebook, student: &Student) -> Vec<&'a str> {
    let name = |index: usize| {
        let attempt = &book.record.attempts[index];
        match &attempt.imported {
            Some(imported) => imported.versions.sources.as_str(),
            None => attempt.version.as_str(),
        }
    };
    student.live(&book.record).into_iter().map(name).collect()
}

/// The version of the latest attempt that they had as `old`, if it is theirs no longer.
fn left_behind(
    before: &Gradebook,
    old: &Student,
    after: &Gradebook,
    student: &Student,
) -> Option<String> {
    let latest = &before.record.attempts[old.live(&before.record).pop()?];
    // An imported attempt gets another version when its files are supplied.
    let has_lost_files = latest.upload().is_none();
    let mut attempts = student.attempts.iter();
    let is_kept = attempts.any(|&index| after.record.attempts[index].version == latest.version);
    (!is_kept && !has_lost_files).then(|| latest.version.clone())
}

/// A corrected roster may have given them another id.
fn former_self<'a>(before: &'a Gradebook, student: &Student) -> Option<&'a Student> {
    let by_alias = |alias: &String| {
        before
            .student(alias)
            .filter(|old| old.name == student.name || old.id == old.name)
    };
    let found = before
        .student(&student.id)
        .or_else(|| student.aliases.iter().find_map(by_alias));
    found.filter(|old| old.has_row)
}

/// A team that they leave with this very command was still theirs when the decisions were written.
fn as_it_was_for(old: &Student, given: &OnOne) -> OnOne {
    let mut given = given.clone();
    let of_overrides = given.overrides.iter_mut().map(|one| &mut one.former_team);
    let of_comments = given.comments.iter_mut().map(|one| &mut one.former_team);
    let of_choices = given.choices.iter_mut().map(|one| &mut one.former_team);
    for team in of_overrides.chain(of_comments).chain(of_choices) {
        team.take_if(|team| old.origin.team.as_ref() == Some(team));
    }
    given
}

fn bindings_of(before: &Gradebook, student: &Student, given: &OnOne) -> Bindings {
    let plain = before.timeline(student, given);
    // Only a version that is a hash of sources takes reading the verdicts.
    let is_known = |version: &str| {
        let mut attempts = student
            .attempts
            .iter()
            .map(|&index| &before.record.attempts[index]);
        attempts.any(|attempt| is_same_version(&attempt.version, version))
    };
    let of_overrides = given.overrides.iter().map(|one| one.entry.version());
    let of_comments = given.comments.iter().map(|one| one.entry.version());
    let needs_verdicts = !of_overrides.chain(of_comments).flatten().all(is_known);
    let judged = needs_verdicts
        .then(|| before.judged_timeline(student, given).ok())
        .flatten();
    let timeline = judged.map_or(plain, |(timeline, _)| timeline);
    let mut bindings = Bindings::new();
    add(&mut bindings, &timeline, &given.overrides);
    add(&mut bindings, &timeline, &given.comments);
    add(&mut bindings, &timeline, &given.choices);
    bindings
}

fn add<T: Decision>(bindings: &mut Bindings, timeline: &Timeline, given: &[Given<T>]) {
    let bound = |one: &Given<T>| Some((one.entry.key(), timeline.binding(one)?));
    bindings.extend(given.iter().filter_map(bound));
}

fn team_keys(given: &OnOne) -> impl Iterator<Item = String> {
    fn keys<T: Decision>(given: &[Given<T>]) -> impl Iterator<Item = String> {
        given
            .iter()
            .filter(|one| one.is_team && one.former_team.is_none())
            .map(|one| one.entry.key())
    }
    keys(&given.overrides)
        .chain(keys(&given.comments))
        .chain(keys(&given.choices))
}
