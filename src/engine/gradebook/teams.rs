//! Gives each member of a team the uploads of the others, by the teams as they are today.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::senders::Sender;
use super::student::Student;
use super::team_names::is_for_another_team;
use crate::intake::team_key;
use crate::model::Unusable;
use crate::store::{Attempt, Record};

/// A team's attempts, by the delivery that they came in.
type Uploads = BTreeMap<usize, Vec<usize>>;

/// Where the roster `has_teams`, its teams count. Otherwise those of the download do.
pub fn share_uploads(
    record: &Record,
    students: &mut [Student],
    senders: &[Sender],
    has_teams: bool,
) {
    let listed_team = |people: &[usize]| {
        record.roster.people[*people.first()?]
            .team
            .as_deref()
            .map(team_key)
    };
    let downloaded_team = |attempts: &[usize]| {
        let mut attempts = attempts.iter().map(|&index| &record.attempts[index]);
        let named = attempts
            .clone()
            .find_map(|attempt| attempt.origin.team.as_deref());
        // In imported results, a team is those in one group who were graded on the same sources.
        let imported = || {
            let latest = attempts
                .rfind(|attempt| attempt.imported.is_some())?
                .imported
                .as_ref()?;
            Some(format!(
                "{} {}",
                latest.team.as_ref()?,
                latest.versions.sources
            ))
        };
        named.map(team_key).or_else(imported)
    };
    let team_of = |people: &[usize], attempts: &[usize]| match has_teams && !people.is_empty() {
        true => listed_team(people),
        false => downloaded_team(attempts),
    };
    let of_students = students.iter().map(|student| {
        let mut shared = student.own.clone();
        shared.retain(|&index| !is_for_another_team(&record.attempts[index], student));
        (team_of(&student.people, &student.own), shared)
    });
    let groups = senders.iter().filter(|sender| sender.is_groups);
    let of_groups = groups.map(|sender| (listed_team(&sender.people), sender.attempts.clone()));
    let mut uploads: HashMap<String, Uploads> = HashMap::new();
    for (team, attempts) in of_students.chain(of_groups) {
        let Some(team) = team else { continue };
        for index in attempts {
            let of_team = uploads.entry(team.clone()).or_default();
            of_team
                .entry(record.attempts[index].delivery)
                .or_default()
                .push(index);
        }
    }
    let listed = (0..record.roster.people.len()).filter(|_| has_teams);
    let members = listed
        .filter_map(|person| Some((listed_team(&[person])?, person)))
        .into_group_map();
    for student in students {
        let Some(team) = team_of(&student.people, &student.own) else {
            continue;
        };
        student
            .team
            .extend(members.get(&team).into_iter().flatten());
        if let Some(uploads) = uploads.get(&team) {
            share_with(student, uploads, record);
        }
    }
}

fn share_with(student: &mut Student, uploads: &Uploads, record: &Record) {
    let attempt = |index: usize| &record.attempts[index];
    let is_live = |index: &usize| !attempt(*index).is_withdrawn;
    // Members who hand in different files at once work apart, whatever the roster says.
    let mut works_apart = false;
    let mut has_own = false;
    let has_any_own = student.own.iter().any(is_live);
    for (&delivery, together) in uploads {
        let live = together.iter().copied().filter(is_live);
        let different = live
            .unique_by(|&index| &attempt(index).version)
            .collect_vec();
        let is_update = record
            .deliveries
            .get(delivery)
            .is_some_and(|one| one.is_update);
        works_apart |= different.len() > 1 && !is_update;
        if together
            .iter()
            .any(|index| is_live(index) && student.own.contains(index))
        {
            has_own = true;
            student.absence = None;
            continue;
        }
        // Imported results have a copy for each member already.
        let is_imported = attempt(together[0]).imported.is_some();
        if (works_apart && has_own && !is_update) || (is_imported && has_any_own) {
            continue;
        }
        match different[..] {
            [] => student.attempts.extend(together),
            [only] => {
                student.attempts.push(only);
                student.absence = None;
            }
            _ => student.absence = Some(Unusable::MaybeHandedIn),
        }
    }
}

/// If the member who uploaded has left a team, nothing says whether the others may keep that upload.
pub fn doubt_those_left_behind(record: &Record, students: &mut [Student]) {
    // For an id and a team, the uploads that have gone, each with its sender's id.
    let mut gone: HashMap<(String, String), Vec<(String, &Attempt)>> = HashMap::new();
    for sender in students.iter() {
        for attempt in not_withdrawn(record, &sender.own) {
            let left = attempt.has_counted_for.iter();
            for member in left.filter(|(_, team)| sender.origin.team.as_ref() != Some(team)) {
                let uploads = gone.entry(member.clone()).or_default();
                uploads.push((sender.id.clone(), attempt));
            }
        }
    }
    for student in students {
        let Some(team) = &student.origin.team else {
            continue;
        };
        let is_missed = |(sender, upload): &(String, &Attempt)| {
            let member = (sender.clone(), team.clone());
            not_withdrawn(record, &student.attempts).all(|own| {
                // Where the best counts, an upload that the team made later has not replaced it.
                let was_beside_it = record.keeps_best() && own.has_counted_for.contains(&member);
                own.version != upload.version && (own.delivery < upload.delivery || was_beside_it)
            })
        };
        let uploads = gone.get(&(student.id.clone(), team.clone()));
        if uploads.into_iter().flatten().any(is_missed) {
            student.absence = Some(Unusable::MaybeHandedIn);
        }
    }
}

/// If they uploaded for one team and are in another now, nothing says which team's upload is theirs.
pub fn doubt_those_who_moved(record: &Record, students: &mut [Student]) {
    for student in students {
        let attempts = not_withdrawn(record, &student.attempts);
        // Of two that came together, the one for the other team decides.
        let latest = attempts.map(|one| (one.delivery, is_for_another_team(one, student)));
        if let Some((_, true)) = latest.max() {
            student.absence = Some(Unusable::MaybeHandedIn);
        }
    }
}

pub fn former_teams(record: &Record, student: &Student) -> Vec<String> {
    let live = student.live(record).into_iter();
    let counted = live.flat_map(|index| &record.attempts[index].has_counted_for);
    let today = [
        student.origin.team.as_ref(),
        student.team_in_download.as_ref(),
    ];
    let teams = counted.filter(|(id, team)| *id == student.id && !today.contains(&Some(team)));
    teams.map(|(_, team)| team.clone()).unique().collect()
}

fn not_withdrawn<'a>(record: &'a Record, indices: &[usize]) -> impl Iterator<Item = &'a Attempt> {
    let attempts = indices.iter().map(|&index| &record.attempts[index]);
    attempts.filter(|attempt| !attempt.is_withdrawn)
}
