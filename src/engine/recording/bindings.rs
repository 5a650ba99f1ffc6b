//! Notes which attempt each decision without an exact version was made for.
//!
//! Its writer could only look at the folder as it was before this command, so that state decides.

use std::collections::{BTreeMap, HashMap};

use crate::engine::gradebook::{Gradebook, Student};
use crate::engine::marks::{Decision, Given, OnOne, Timeline};
use crate::model::is_same_version;
use crate::store::Binding;

type Bindings = BTreeMap<String, Binding>;

/// The bindings for the record of `after`, by student. `after` has the decisions as they are now.
pub fn bind(before: &Gradebook, after: &Gradebook) -> BTreeMap<String, Bindings> {
    let mut all = before.record.bindings.clone();
    let mut of_teams: HashMap<&str, Bindings> = HashMap::new();
    let mut newcomers = Vec::new();
    for student in &after.students {
        let given = after.decisions.about(&student.id);
        let Some(old) = former_self(before, student) else {
            newcomers.push(student);
            continue;
        };
        all.remove(&old.id);
        let own = bindings_of(before, old, given);
        match student.origin.team.as_deref() {
            Some(team) if old.origin.team == student.origin.team => {
                let shared = team_keys(given).filter_map(|key| Some((own.get(&key)?.clone(), key)));
                for (binding, key) in shared {
                    of_teams
                        .entry(team)
                        .or_default()
                        .entry(key)
                        .or_insert(binding);
                }
            }
            _ => newcomers.push(student),
        }
        all.insert(student.id.clone(), own);
    }
    // Somebody who joins a team takes its decisions as they were meant for the others.
    for student in newcomers {
        if let Some(shared) = student
            .origin
            .team
            .as_deref()
            .and_then(|team| of_teams.get(team))
        {
            all.entry(student.id.clone())
                .or_default()
                .extend(shared.clone());
        }
    }
    all.retain(|_, own| !own.is_empty());
    all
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
            .filter(|one| one.is_team)
            .map(|one| one.entry.key())
    }
    keys(&given.overrides)
        .chain(keys(&given.comments))
        .chain(keys(&given.choices))
}
