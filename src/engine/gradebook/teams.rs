//! Gives each member of a team the uploads of the others, by the teams as they are today.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;

use super::senders::Sender;
use super::student::Student;
use crate::intake::team_key;
use crate::model::Unusable;
use crate::store::Record;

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
    let of_students = students
        .iter()
        .map(|student| (team_of(&student.people, &student.own), &student.own));
    let groups = senders.iter().filter(|sender| sender.is_groups);
    let of_groups = groups.map(|sender| (listed_team(&sender.people), &sender.attempts));
    let mut uploads: HashMap<String, Uploads> = HashMap::new();
    for (team, attempts) in of_students.chain(of_groups) {
        let Some(team) = team else { continue };
        for &index in attempts {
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
    let is_live = |index: &&usize| !record.attempts[**index].is_withdrawn;
    // For an id and a team, the latest delivery of an upload that has gone with its sender.
    let mut gone: HashMap<(String, String), usize> = HashMap::new();
    for sender in students.iter() {
        for attempt in sender
            .own
            .iter()
            .filter(is_live)
            .map(|&index| &record.attempts[index])
        {
            let left = attempt.has_counted_for.iter();
            for member in left.filter(|(_, team)| sender.origin.team.as_ref() != Some(team)) {
                let latest = gone.entry(member.clone()).or_default();
                *latest = attempt.delivery.max(*latest);
            }
        }
    }
    for student in students {
        let member = student
            .origin
            .team
            .clone()
            .map(|team| (student.id.clone(), team));
        let Some(delivery) = member.and_then(|member| gone.get(&member)) else {
            continue;
        };
        let mut attempts = student.attempts.iter().filter(is_live);
        if attempts.all(|&index| record.attempts[index].delivery < *delivery) {
            student.absence = Some(Unusable::MaybeHandedIn);
        }
    }
}

pub fn former_teams(record: &Record, student: &Student) -> Vec<String> {
    let live = student.live(record).into_iter();
    let counted = live.flat_map(|index| &record.attempts[index].has_counted_for);
    let teams = counted
        .filter(|(id, team)| *id == student.id && student.origin.team.as_ref() != Some(team));
    teams.map(|(_, team)| team.clone()).unique().collect()
}
