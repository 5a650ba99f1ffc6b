//! What a new roster does to the known one. A column that it lacks changes nothing.

use std::collections::HashSet;

use itertools::Itertools;

use super::key::key;
use super::list::{ClassList, Person};
use super::matching::Candidate;
use crate::model::Origin;

impl ClassList {
    /// For a roster of the whole class. Its people come first, and then those whom only an update has named.
    pub fn replace(&mut self, mut new: ClassList) {
        let known = self.positions_of(&new);
        let has_teams = new.has_teams();
        for (person, position) in new.people.iter_mut().zip(&known) {
            let Some(old) = position.map(|position| &self.people[position]) else {
                continue;
            };
            if !has_teams {
                person.team.clone_from(&old.team);
            }
            // Nobody edits a platform's sheet, so where that says less it is older, or was never told.
            let is_platforms = new.platform.is_some();
            person.has_handed_in |= is_platforms && old.has_handed_in;
            if is_platforms
                || (person.due.is_empty() && (old.is_due_by_update || !new.has_due_column))
            {
                person.due = person
                    .due
                    .drain(..)
                    .chain(old.due.clone())
                    .unique()
                    .collect();
                person.is_due_by_update = old.is_due_by_update;
            }
        }
        new.has_team_column |= self.has_team_column && !has_teams;
        let others = self.people.drain(..).enumerate();
        let latecomers =
            others.filter(|(position, old)| !old.is_expected && !known.contains(&Some(*position)));
        new.people.extend(latecomers.map(|(_, old)| old));
        *self = new;
    }

    /// For the roster of an update, which may have only a few people.
    /// Takes over what `new` says, and keeps all else. Returns the position of each of its people in this list.
    pub fn amend(&mut self, new: ClassList) -> Vec<usize> {
        if self.people.is_empty() {
            *self = Self {
                people: Vec::new(),
                ..new.clone()
            };
        }
        let known = self.positions_of(&new);
        let has_teams = new.has_teams();
        self.has_team_column |= new.has_team_column;
        let mut positions = Vec::new();
        for (person, known) in new.people.into_iter().zip(known) {
            positions.push(known.unwrap_or(self.people.len()));
            let Some(old) = known.map(|position| &mut self.people[position]) else {
                self.people.push(Person {
                    is_expected: false,
                    is_due_by_update: true,
                    ..person
                });
                continue;
            };
            if has_teams {
                old.team = person.team;
            }
            if new.has_due_column || !person.due.is_empty() {
                old.is_due_by_update |= old.due != person.due;
                old.due = person.due;
            }
            old.repository = person.repository.or(old.repository.take());
            if old.name.is_empty() {
                old.name = person.name;
            }
            if new.platform.is_some() {
                old.excused_from = person.excused_from;
            }
            old.has_handed_in |= person.has_handed_in;
            old.submitted = person.submitted;
            old.reported_late = person.reported_late;
        }
        positions
    }

    /// The list for one sheet of this course, which has a roster of its `own`.
    pub fn for_sheet(&self, mut own: ClassList) -> ClassList {
        if own.platform.is_none() {
            // It may name only those who have handed in.
            let mut all = self.clone();
            all.amend(own);
            for person in &mut all.people {
                person.is_stranger = !person.is_expected;
                person.is_expected = true;
            }
            return all;
        }
        let has_teams = own.has_teams();
        let known = self.positions_of(&own);
        for (person, position) in own.people.iter_mut().zip(known) {
            let listed = position.map(|position| &self.people[position]);
            if !has_teams {
                person.team = listed.and_then(|listed| listed.team.clone());
            }
            // A tutor's overrides may then name them by their login.
            if person.identity.login.is_none() {
                person.identity.login = listed.and_then(|listed| listed.identity.login.clone());
            }
            if person.repository.is_none() {
                person.repository = listed.and_then(|listed| listed.repository.clone());
            }
        }
        own.has_team_column |= self.has_team_column && !has_teams;
        own
    }

    /// The positions of the people here whom the `other` list has too.
    pub fn shared_with(&self, other: &ClassList) -> HashSet<usize> {
        self.positions_of(other).into_iter().flatten().collect()
    }

    /// Uploads under any of these `names` are those of the person who has one of them.
    pub fn add_names(&mut self, names: &[String]) {
        let is_named = |person: &&mut Person| names.iter().any(|name| person.answers_to(name));
        if let Ok(person) = self.people.iter_mut().filter(is_named).exactly_one() {
            person.aliases.extend_from_slice(names);
        }
    }

    pub fn has_teams(&self) -> bool {
        self.has_team_column || self.people.iter().any(|person| person.team.is_some())
    }

    /// Each person of the `other` list is looked up by their id, by their other ids, and then by name.
    fn positions_of(&self, other: &ClassList) -> Vec<Option<usize>> {
        let origin = Origin::default();
        let mut candidates = Vec::new();
        let mut asking = Vec::new();
        for (position, person) in other.people.iter().enumerate() {
            // A platform's numbers mean nothing in another sheet.
            let id =
                (self.platform == other.platform || other.platform.is_none()).then_some(&person.id);
            for id in id.into_iter().chain(&person.aliases).chain([&person.name]) {
                candidates.push(Candidate {
                    id,
                    name: person.label(),
                    origin: &origin,
                });
                asking.push(position);
            }
        }
        let owners = self.assign(&candidates).of_candidate;
        let mut positions = vec![None; other.people.len()];
        for (position, owners) in asking.into_iter().zip(owners) {
            if let [only] = owners[..]
                && !self.people[only].contradicts(&other.people[position])
            {
                positions[position].get_or_insert(only);
            }
        }
        positions
    }
}

impl Person {
    /// Whether this is their name, or one of their ids.
    pub fn answers_to(&self, name: &str) -> bool {
        let mut own = self.aliases.iter().chain([&self.id, &self.name]);
        own.any(|own| !own.is_empty() && key(own) == key(name))
    }

    /// Whether the two have different student numbers, logins or ids, whatever their names.
    fn contradicts(&self, other: &Person) -> bool {
        let agreements = self.identity.keys().filter_map(|(kind, own)| {
            let (_, theirs) = other.identity.keys().find(|(other, _)| *other == kind)?;
            let is_former = self.aliases.iter().any(|alias| key(alias) == key(theirs));
            Some(key(own) == key(theirs) || is_former)
        });
        agreements.max() == Some(false)
    }
}
