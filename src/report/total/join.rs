//! Finds the same person in several lists. Where that is in doubt, nobody is joined.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::sheet::Record;
use crate::intake::{id_key, name_words};
use crate::model::Identity;

pub struct Joined<'a> {
    /// All that any list knows, and the latest where they differ.
    pub identity: Identity,
    /// One place for each list.
    pub records: Vec<Option<&'a Record>>,
    /// For each list that lacks the person, whether it may have them in a record that was not joined.
    pub doubts: Vec<bool>,
}

pub fn join<'a>(lists: &[&'a [Record]]) -> Vec<Joined<'a>> {
    let mut people: Vec<Option<Joined>> = Vec::new();
    for (index, record) in lists
        .iter()
        .enumerate()
        .flat_map(|(index, list)| list.iter().map(move |record| (index, record)))
    {
        let mut records = vec![None; lists.len()];
        records[index] = Some(record);
        people.push(Some(Joined {
            identity: record.identity.clone(),
            records,
            doubts: vec![false; lists.len()],
        }));
    }
    let keys = |record: &Record| {
        Vec::from_iter(
            record
                .identity
                .keys()
                .map(|(_, key)| key)
                .chain(record.alias.as_deref())
                .map(id_key)
                .unique(),
        )
    };
    // What two people in one list share, such as a placeholder, tells nobody apart.
    let shared: HashSet<String> = lists
        .iter()
        .flat_map(|list| list.iter().flat_map(keys).duplicates())
        .collect();
    let mut holders: HashMap<String, usize> = HashMap::new();
    let mut moved_to = Vec::from_iter(0..people.len());
    for (index, record) in lists.iter().copied().flatten().enumerate() {
        for key in keys(record).into_iter().filter(|key| !shared.contains(key)) {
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
    let name = |person: &Joined| {
        name_words(&person.identity.name)
            .into_iter()
            .sorted()
            .collect_vec()
    };
    let by_name = people
        .into_iter()
        .flatten()
        .into_group_map_by(name)
        .into_iter()
        .sorted_by(|one, other| one.0.cmp(&other.0));
    let mut people = by_name
        .flat_map(|(name, namesakes)| {
            if name.is_empty() {
                namesakes
            } else {
                join_by_name(namesakes)
            }
        })
        .collect_vec();
    doubt_the_nameless(&mut people, lists.len());
    people
}

fn join_by_name(mut namesakes: Vec<Joined>) -> Vec<Joined> {
    let are_two = |one: &Joined, other: &Joined| {
        one.overlaps(other) || one.differs(other, &["number", "login"])
    };
    if namesakes
        .iter()
        .array_combinations()
        .all(|[one, other]| !are_two(one, other) && !one.differs(other, &["id", "email"]))
    {
        let all = namesakes.into_iter().reduce(|mut one, other| {
            one.absorb(other);
            one
        });
        return all.into_iter().collect();
    }
    for index in 0..namesakes.len() {
        let rivals = namesakes
            .iter()
            .filter(|other| !are_two(&namesakes[index], other))
            .collect_vec();
        let doubts = (0..namesakes[index].records.len())
            .map(|list| rivals.iter().any(|rival| rival.records[list].is_some()));
        namesakes[index].doubts = doubts.collect();
    }
    namesakes
}

/// Someone whose name was hidden may be anyone whom their list lacks, and the other way round.
fn doubt_the_nameless(people: &mut [Joined], lists: usize) {
    let is_nameless = |person: &Joined| {
        person.identity.name.is_empty()
            && (person.identity.keys().next().is_none()
                || person.records.iter().flatten().count() == 1)
    };
    let has_nameless = (0..lists)
        .map(|list| {
            people
                .iter()
                .any(|person| is_nameless(person) && person.records[list].is_some())
        })
        .collect_vec();
    for person in people {
        let is_nameless = is_nameless(person);
        for (list, doubt) in person
            .doubts
            .iter_mut()
            .enumerate()
            .filter(|(list, _)| person.records[*list].is_none())
        {
            *doubt |= is_nameless || has_nameless[list];
        }
        if let Some(record) = person
            .records
            .iter()
            .flatten()
            .next()
            .filter(|_| person.identity.name.is_empty())
        {
            person.identity.name.clone_from(&record.label);
        }
    }
}

impl<'a> Joined<'a> {
    fn overlaps(&self, other: &Self) -> bool {
        self.records
            .iter()
            .zip(&other.records)
            .any(|(own, theirs)| own.is_some() && theirs.is_some())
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
        self.records
            .iter_mut()
            .zip(other.records)
            .for_each(|(own, theirs)| *own = own.or(theirs));
    }
}
