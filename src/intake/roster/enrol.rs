//! Adds what a roster knows to the submissions of a class.

use std::collections::BTreeSet;

use super::absent::{Absence, Absences};
use super::matching::{Candidate, is_called_otherwise, is_teams};
use super::people::key;
use super::{Lateness, Person, Roster};
use crate::intake::{Entry, Error};
use crate::model::{Platform, Unusable};
use crate::text::{naming, quoted};

const WARNINGS: [(Absence, &str); 4] = [
    (Absence::NothingHandedIn, "handed in nothing"),
    (
        Absence::NotInClass,
        "handed in according to the roster, but not in this class; download it again",
    ),
    (
        Absence::MaybeUnmatched,
        "without a mark, since a submission that matches nobody may be theirs; rename or remove that, or add its student to the roster",
    ),
    (
        Absence::MaybeInTeam,
        "without a mark, since they may belong to a team's upload; give the roster a column \"team\" with one upload for each team, or set an override",
    ),
];

pub fn enrol(
    roster: &Roster,
    lateness: Lateness,
    is_whole_class: bool,
    entries: &mut Vec<Entry>,
    warnings: &mut Vec<String>,
) -> Result<(), Error> {
    let candidates: Vec<Candidate> = entries.iter().map(Candidate::from).collect();
    let mut matches = roster.assign(&candidates);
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
    let absences = Absences::new(roster, &candidates, &matches);
    // Such an upload has one member's id, and nothing says whose. So each member gets a row instead.
    let is_groups = |index: usize, person: &Person| {
        candidates[index].origin.platform == Some(Platform::Canvas)
            && key(candidates[index].id) != key(&person.id)
            && is_teams(candidates[index].name, person)
    };
    let mut replaced = BTreeSet::new();
    for (person, theirs) in roster.people.iter().zip(&mut matches.of_person) {
        replaced.extend(theirs.extract_if(.., |index| is_groups(*index, person)));
    }
    let mut absent = Vec::new();
    for (person, theirs) in roster.people.iter().zip(&matches.of_person) {
        if theirs.is_empty() {
            absent.push((person, absences.of(person)));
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
            entries[index].origin.people.push(roster.identity(person));
            describe(
                &mut entries[index],
                person,
                lateness.minutes_late(roster, person)?,
            );
        }
    }
    absent.retain(|(_, absence)| is_whole_class || matches!(absence, Absence::InTeam(_)));
    for (absence, what) in WARNINGS {
        let those = absent.iter().filter(|(_, own)| *own == absence);
        warnings.extend(naming(what, those.map(|(person, _)| person.label())));
    }
    for (person, absence) in absent {
        entries.push(row_for(roster, person, absence, entries));
    }
    for index in replaced.into_iter().rev() {
        entries.remove(index);
    }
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

fn row_for(roster: &Roster, person: &Person, absence: Absence, entries: &[Entry]) -> Entry {
    let mut row = Entry::new(&person.id, person.label(), Vec::new());
    row.origin.platform = roster.platform;
    row.origin.people = vec![roster.identity(person)];
    row.origin.team.clone_from(&person.team);
    row.parts = match absence {
        Absence::InTeam(index) => {
            let Entry {
                origin,
                parts,
                renamed_by,
                ..
            } = entries[index].clone();
            row.origin.team = origin.team.or(row.origin.team);
            (row.origin.late, row.origin.minutes_late) = (origin.late, origin.minutes_late);
            row.renamed_by = renamed_by;
            parts
        }
        Absence::NothingHandedIn => Err(Unusable::NotHandedIn),
        Absence::NotInClass => Err(Unusable::NotInClass),
        Absence::MaybeUnmatched | Absence::MaybeInTeam => Err(Unusable::MaybeHandedIn),
    };
    row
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
