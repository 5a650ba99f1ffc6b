//! Finds the same person in several lists. Where that is in doubt, nobody is joined.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::sheet::{Presence, Record};
use crate::intake::{id_key, name_words};
use crate::model::Identity;

pub struct Joined<'a> {
    /// All that any list knows, and the latest where they differ.
    pub identity: Identity,
    /// One place for each list.
    pub records: Vec<Option<&'a Record>>,
    /// For each list, whether it may have the person in a record that was not joined.
    pub doubts: Vec<bool>,
    /// How many names a tutor has given for them. A single one says that they have no other.
    names_given: usize,
}

/// The last of the `lists` is the roster, which may be empty.
///
/// Each of the `people` is all the names and ids of one person, as a tutor has given them. The error is about one of those.
pub fn join<'a>(lists: &[&'a [Record]], people: &[Vec<String>]) -> Result<Vec<Joined<'a>>, String> {
    let mut all = by_name(by_keys(lists));
    for names in people {
        join_by_hand(&mut all, names)?;
    }
    add_doubts(&mut all);
    for person in all
        .iter_mut()
        .filter(|person| person.identity.name.is_empty())
    {
        let labels = person
            .records
            .iter()
            .flatten()
            .map(|record| record.label.clone());
        person.identity.name = labels.take(1).collect();
    }
    Ok(all)
}

fn keys_of(record: &Record) -> Vec<String> {
    let own = record.identity.keys().map(|(_, key)| key);
    own.chain(record.alias.as_deref())
        .map(id_key)
        .unique()
        .collect()
}

/// By student number, login, id and mail address.
fn by_keys<'a>(lists: &[&'a [Record]]) -> Vec<Joined<'a>> {
    let mut people = Vec::new();
    for (index, list) in lists.iter().enumerate() {
        people.extend(
            list.iter()
                .map(|record| Some(Joined::alone(record, index, lists.len()))),
        );
    }
    // What two people in one list share, such as a placeholder, tells nobody apart.
    let shared: HashSet<String> = lists
        .iter()
        .flat_map(|list| list.iter().flat_map(keys_of).duplicates())
        .collect();
    let mut holders: HashMap<String, usize> = HashMap::new();
    let mut moved_to = Vec::from_iter(0..people.len());
    for (index, record) in lists.iter().copied().flatten().enumerate() {
        for key in keys_of(record)
            .into_iter()
            .filter(|key| !shared.contains(key))
        {
            let place = |mut index: usize| {
                while moved_to[index] != index {
                    index = moved_to[index];
                }
                index
            };
            let first = place(*holders.entry(key).or_insert(index));
            let own = place(index);
            if let Ok([Some(one), other @ Some(_)]) = people.get_disjoint_mut([first, own])
                && let Some(other) =
                    other.take_if(|other| !one.overlaps(other) && !one.differs(other, &["number"]))
            {
                one.absorb(other);
                moved_to[own] = first;
            }
        }
    }
    people.into_iter().flatten().collect()
}

/// `Berg, Anna` is Anna Berg, but Wang Li need not be Li Wang.
fn spoken(name: &str) -> Vec<String> {
    name.rsplit(',').flat_map(name_words).collect()
}

/// Only by a name that one person has.
fn by_name(people: Vec<Joined>) -> Vec<Joined> {
    let groups = people
        .into_iter()
        .into_group_map_by(|person| spoken(&person.identity.name));
    let mut joined = Vec::new();
    for (name, namesakes) in groups
        .into_iter()
        .sorted_by(|one, other| one.0.cmp(&other.0))
    {
        let fit = |[one, other]: [&Joined; 2]| {
            !one.overlaps(other) && !one.differs(other, &["number", "login", "id", "email"])
        };
        match !name.is_empty() && namesakes.iter().array_combinations().all(fit) {
            true => joined.extend(Joined::of_all(namesakes)),
            false => joined.extend(namesakes),
        }
    }
    joined
}

fn join_by_hand(all: &mut Vec<Joined>, names: &[String]) -> Result<(), String> {
    let mut meant = Vec::new();
    for name in names {
        let bearers = all
            .extract_if(.., |person| person.answers_to(name))
            .collect_vec();
        if bearers
            .iter()
            .array_combinations()
            .any(|[one, other]| one.is_beside(other))
        {
            return Err(format!(
                "several people are called `{name}`; use a login, a student number or a mail address"
            ));
        }
        meant.extend(bearers);
    }
    if meant
        .iter()
        .array_combinations()
        .any(|[one, other]| one.has_uploads_beside(other))
    {
        return Err(format!(
            "{} can't be one person, as a sheet has an upload of each; withdraw one of them",
            names.iter().map(|name| format!("`{name}`")).join(" and ")
        ));
    }
    all.extend(Joined::of_all(meant).map(|person| Joined {
        names_given: names.len(),
        ..person
    }));
    Ok(())
}

/// Two whom no list has side by side, and whom no student number or login tells apart, may be one person under two names.
fn add_doubts(people: &mut [Joined]) {
    let is_incomplete = |person: &Joined| person.lists().count() < person.records.len();
    let incomplete = people.iter().positions(is_incomplete).collect_vec();
    let names = people
        .iter()
        .map(|person| spoken(&person.identity.name))
        .collect_vec();
    let places = incomplete
        .iter()
        .flat_map(|&index| people[index].lists().map(move |list| (index, list)));
    let bearers = places.map(|(index, list)| (&names[index], list)).counts();
    let count =
        |index: usize, list: &usize| bearers.get(&(&names[index], *list)).copied().unwrap_or(0);
    // Where two lists have equally many people of one name, none of them has changed it.
    let has_kept_name = |index: usize, own: &[usize], others: &[usize]| {
        let mut pairs = own.iter().cartesian_product(others);
        !names[index].is_empty()
            && pairs.all(|(own, other)| count(index, own) <= count(index, other))
    };
    let by_lists = incomplete
        .into_iter()
        .into_group_map_by(|&index| people[index].lists().collect_vec());
    let apart = by_lists
        .iter()
        .array_combinations()
        .filter(|[(one, _), (other, _)]| one.iter().all(|list| !other.contains(list)));
    for [(first_lists, firsts), (second_lists, seconds)] in apart {
        for (&one, &other) in firsts.iter().cartesian_product(seconds) {
            let has_other_name = names[one] != names[other]
                && (has_kept_name(one, first_lists, second_lists)
                    || has_kept_name(other, second_lists, first_lists));
            let given = [one, other].map(|index| people[index].names_given);
            let is_settled =
                !given.contains(&0) || (given.contains(&1) && names[one] != names[other]);
            // A login can change too. That shows as a row which the roster lacks.
            let has_one_on_roster = [one, other]
                .iter()
                .any(|&index| people[index].is_on_roster());
            let lasting: &[&str] = if has_one_on_roster {
                &["number"]
            } else {
                &["number", "login"]
            };
            if !has_other_name && !is_settled && !people[one].differs(&people[other], lasting) {
                second_lists
                    .iter()
                    .for_each(|&list| people[one].doubts[list] = true);
                first_lists
                    .iter()
                    .for_each(|&list| people[other].doubts[list] = true);
            }
        }
    }
}

impl<'a> Joined<'a> {
    fn alone(record: &'a Record, list: usize, lists: usize) -> Self {
        let mut records = vec![None; lists];
        records[list] = Some(record);
        Self {
            identity: record.identity.clone(),
            records,
            doubts: vec![false; lists],
            names_given: 0,
        }
    }

    fn of_all(parts: Vec<Self>) -> Option<Self> {
        parts.into_iter().reduce(|mut one, other| {
            one.absorb(other);
            one
        })
    }

    pub fn answers_to(&self, name: &str) -> bool {
        let is_called = |record: &&Record| {
            keys_of(record).contains(&id_key(name)) || spoken(&record.identity.name) == spoken(name)
        };
        self.records.iter().flatten().any(is_called)
    }

    fn is_on_roster(&self) -> bool {
        self.records.last().is_some_and(Option::is_some)
    }

    /// Those that have them for certain. A row that only waits for an upload says nothing.
    fn lists(&self) -> impl Iterator<Item = usize> {
        self.records
            .iter()
            .positions(|record| record.is_some_and(|own| own.presence != Presence::Unclear))
    }

    fn side_by_side<'s>(&'s self, other: &'s Self) -> impl Iterator<Item = [&'s Record; 2]> {
        let pairs = self.records.iter().zip(&other.records);
        pairs.filter_map(|(own, theirs)| Some([(*own)?, (*theirs)?]))
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.side_by_side(other).next().is_some()
    }

    fn is_beside(&self, other: &Self) -> bool {
        self.side_by_side(other)
            .any(|both| both.iter().all(|own| own.presence != Presence::Unclear))
    }

    fn has_uploads_beside(&self, other: &Self) -> bool {
        let is_upload =
            |record: &&Record| record.presence == Presence::HandedIn && !record.rows.is_empty();
        self.side_by_side(other)
            .any(|both| both.iter().all(is_upload))
    }

    /// Whether both have an id of one of these `kinds`, and not the same.
    fn differs(&self, other: &Self, kinds: &[&str]) -> bool {
        let mut own = self
            .identity
            .keys()
            .filter(|(kind, _)| kinds.contains(kind));
        own.any(|(kind, key)| {
            other.identity.keys().any(|(their_kind, theirs)| {
                kind == their_kind
                    && key.contains(':') == theirs.contains(':')
                    && id_key(key) != id_key(theirs)
            })
        })
    }

    fn absorb(&mut self, other: Joined<'a>) {
        let own = &mut self.identity;
        let theirs = other.identity;
        // A roster's name is better than a folder's.
        if own.name.is_empty() || (!theirs.name.is_empty() && theirs.keys().next().is_some()) {
            own.name = theirs.name;
        }
        for (field, later) in [
            (&mut own.id, theirs.id),
            (&mut own.student_number, theirs.student_number),
            (&mut own.login, theirs.login),
            (&mut own.email, theirs.email),
        ] {
            *field = later.or(field.take());
        }
        for (own, theirs) in self.records.iter_mut().zip(other.records) {
            let has_upload = own.is_some_and(|record| record.presence == Presence::HandedIn);
            *own = if has_upload { *own } else { theirs.or(*own) };
        }
    }
}
