//! Takes a command's roster into the record.

use std::collections::HashSet;
use std::time::SystemTime;

use itertools::Itertools;

use super::order::Order;
use crate::engine::gradebook::Gradebook;
use crate::intake::{Candidate, ClassList, Entry, Roster};
use crate::store::{Error, Record, RosterFile};
use crate::text::quoted;

/// Returns the positions of the people whom this command's roster names.
pub fn take(
    record: &mut Record,
    order: &Order,
    entries: &[Entry],
) -> Result<HashSet<usize>, Error> {
    let known = record.roster.clone();
    if order.forgets_roster {
        forget(record);
    }
    let mut named = HashSet::new();
    if let Some(roster) = order.roster {
        let late = record.exercise.heading.marks.late.as_ref();
        if late.is_some_and(|rule| rule.deadline.is_some() || roster.list.platform.is_none()) {
            roster.check_dates()?;
        }
        if order.is_update {
            named.extend(record.roster.amend(roster.list.clone()));
        } else {
            record.roster.replace(roster.list.clone());
            named.extend(0..roster.list.people.len());
        }
        refuse_strangers(record, roster, &named, entries)?;
        let file = RosterFile {
            path: roster.sheet.path.to_string_lossy().into_owned(),
            hash: blake3::hash(serde_json::json!(roster.list).to_string().as_bytes()).to_string(),
        };
        if order.class.is_some() {
            refuse_an_earlier_one(record, &known, roster, &file)?;
        }
        record.roster_files.retain(|other| *other != file);
        record.roster_files.push(file);
    }
    if serde_json::json!(record.roster) != serde_json::json!(known) {
        record.roster_since = SystemTime::now();
    }
    Ok(named)
}

/// Notes for whom each attempt counts today. A later roster may no longer tell.
pub fn remember_who_is_who(book: &mut Gradebook) {
    let record = &mut book.record;
    for student in &book.students {
        if let Some(team) = &student.origin.team {
            for index in student.live(record) {
                record.attempts[index]
                    .has_counted_for
                    .insert((student.id.clone(), team.clone()));
            }
        }
        if let [person] = student.people[..] {
            for &index in &student.own {
                record.attempts[index].origin.people =
                    vec![record.roster.people[person].identity.clone()];
            }
        }
    }
}

fn forget(record: &mut Record) {
    record.roster = ClassList::default();
    record.roster_files.clear();
    for attempt in &mut record.attempts {
        attempt.has_counted_for.clear();
        if attempt.imported.is_none() {
            attempt.origin.people.clear();
        }
    }
}

/// `named` are the people of `roster`, as positions in the record's.
fn refuse_strangers(
    record: &Record,
    roster: &Roster,
    named: &HashSet<usize>,
    entries: &[Entry],
) -> Result<(), Error> {
    let arriving = entries.iter().map(Candidate::from);
    let known = record.attempts.iter().filter(|_| entries.is_empty());
    let candidates = arriving
        .chain(known.map(|attempt| attempt.candidate()))
        .collect_vec();
    let owners = record.roster.assign(&candidates).of_candidate;
    let matches_an_upload = owners.iter().flatten().any(|person| named.contains(person));
    // An extension may be for somebody who has not handed in yet.
    let is_on_the_roster = |person: &usize| record.roster.people[*person].is_expected;
    let amends_the_roster = entries.is_empty()
        && named.len() < record.roster.people.len()
        && named.iter().all(is_on_the_roster);
    let Some(first) = candidates
        .first()
        .filter(|_| !matches_an_upload && !amends_the_roster)
    else {
        return Ok(());
    };
    let example = quoted(entries.first().map_or(first.name, Entry::source_name));
    let cause = format!(
        "nobody in it matches a submission, such as {example}; does it belong to this assignment?"
    );
    Err(roster.sheet.error(cause).into())
}

/// Repeating an old command must not take back a corrected team or an extension.
fn refuse_an_earlier_one(
    record: &Record,
    known: &ClassList,
    roster: &Roster,
    file: &RosterFile,
) -> Result<(), Error> {
    let is_replaced =
        |latest: &&RosterFile| latest.path != file.path && record.roster_files.contains(file);
    let Some(latest) = record.roster_files.last().filter(is_replaced) else {
        return Ok(());
    };
    let changes = record.roster.changes_since(known);
    let Some(change) = changes
        .iter()
        .find(|change| change.is_of_team_or_deadline())
    else {
        return Ok(());
    };
    let cause = format!(
        "{} has come after it, and this one would take back the team or the extension of {}; \
         leave out --roster, or to go back to this roster, leave out the class",
        quoted(&latest.path),
        quoted(&change.id),
    );
    Err(roster.sheet.error(cause).into())
}
