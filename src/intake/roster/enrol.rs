//! Adds what a roster knows to the submissions of a class.

use super::matching::{Candidate, is_called_otherwise, is_teams};
use super::{Lateness, Person, Roster};
use crate::intake::{Entry, Error};
use crate::model::{Origin, Unusable};
use crate::text::{naming, quoted};

pub fn enrol(
    roster: &Roster,
    lateness: Lateness,
    entries: &mut Vec<Entry>,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let candidates: Vec<Candidate> = entries.iter().map(Candidate::from).collect();
    let matches = roster.assign(&candidates);
    if matches.unmatched.len() == entries.len() {
        let example = quoted(entries[0].source_name());
        return Err(roster.sheet.error(format!(
            "nobody in it matches a submission, such as {example}; does it belong to this assignment?"
        )));
    }
    for &index in &matches.unmatched {
        warnings.push(format!(
            "{} matches nobody on the roster",
            quoted(entries[index].source_name())
        ));
    }
    let mut absent = Vec::new();
    for (person, theirs) in roster.people.iter().zip(&matches.of_person) {
        if theirs.is_empty() {
            absent.push(absentee(roster, person));
        } else if theirs.len() > 1 {
            warnings.push(format!(
                "{} has {} submissions",
                quoted(person.label()),
                theirs.len()
            ));
        }
        for &index in theirs {
            if is_called_otherwise(&Candidate::from(&entries[index]), person) {
                warnings.push(format!(
                    "{} counts for {}, who has its id on the roster",
                    quoted(entries[index].source_name()),
                    quoted(person.label())
                ));
            }
            describe(
                &mut entries[index],
                person,
                lateness.minutes_late(roster, person)?,
            );
        }
    }
    let having = |cause: Unusable| {
        let those = absent
            .iter()
            .filter(move |entry| entry.parts.as_ref().err() == Some(&cause));
        those.map(|entry| entry.name.as_str())
    };
    warnings.extend(naming("handed in nothing", having(Unusable::NotHandedIn)));
    warnings.extend(naming(
        "handed in according to the roster, but not in this class; download it again",
        having(Unusable::NotInClass),
    ));
    entries.append(&mut absent);
    Ok(())
}

fn describe(entry: &mut Entry, person: &Person, minutes_late: Option<i64>) {
    if !person.name.is_empty() && !is_teams(&entry.name, person) {
        entry.name.clone_from(&person.name);
    }
    let origin = &mut entry.origin;
    origin.team = origin.team.take().or_else(|| person.team.clone());
    // Of a team's members, the one with the longest extension counts.
    origin.minutes_late = origin.minutes_late.into_iter().chain(minutes_late).min();
}

fn absentee(roster: &Roster, person: &Person) -> Entry {
    let origin = Origin {
        platform: roster.platform,
        team: person.team.clone(),
        ..Origin::default()
    };
    let cause = if roster.says_handed_in(person) {
        Unusable::NotInClass
    } else {
        Unusable::NotHandedIn
    };
    Entry {
        origin,
        parts: Err(cause),
        ..Entry::new(&person.id, person.label(), Vec::new())
    }
}

impl Person {
    /// Their name, or else their id.
    pub fn label(&self) -> &str {
        if self.name.is_empty() {
            &self.id
        } else {
            &self.name
        }
    }
}
