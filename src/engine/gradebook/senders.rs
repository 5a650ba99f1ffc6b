//! Joins the names under which uploads came into students. Where that is in doubt, they stay apart.

use std::collections::HashMap;

use itertools::Itertools;

use crate::intake::{id_key, is_groups_upload, name_words};
use crate::store::{Attempt, Files, Record};

/// All attempts that came under one id.
pub struct Sender<'a> {
    /// Indices into the record.
    pub attempts: Vec<usize>,
    pub first: &'a Attempt,
    /// The latest that a platform named, or else the first. The roster is matched against this one.
    pub label: &'a Attempt,
    /// Positions on the roster.
    pub people: Vec<usize>,
    /// Whether any of its attempts can count.
    pub is_live: bool,
    /// It is a Canvas group's upload. That has one member's id, and nothing says whose.
    pub is_groups: bool,
}

/// In the order in which they first came.
pub fn senders(record: &Record) -> Vec<Sender<'_>> {
    let roster = &record.roster;
    // A whole roster says better who has handed in nothing than an imported row does.
    let is_whole = roster.is_whole();
    let all = record.attempts.iter().enumerate();
    let all = all.filter(|(_, attempt)| !(is_whole && matches!(attempt.files, Files::Nothing(_))));
    let by_id = all.into_group_map_by(|(_, attempt)| &attempt.id);
    let groups = by_id.into_values().sorted_by_key(|own| own[0].0);
    let mut senders = Vec::from_iter(groups.map(|own| {
        let attempts = || own.iter().map(|(_, attempt)| *attempt);
        let first = own[0].1;
        Sender {
            attempts: own.iter().map(|(index, _)| *index).collect(),
            first,
            label: attempts()
                .rfind(|one| one.origin.folder.is_some())
                .unwrap_or(first),
            people: Vec::new(),
            is_live: attempts()
                .any(|one| !one.is_withdrawn && !matches!(one.files, Files::Nothing(_))),
            is_groups: false,
        }
    }));
    let candidates = Vec::from_iter(senders.iter().map(|sender| sender.label.candidate()));
    let owners = roster.assign(&candidates).of_candidate;
    for (sender, mut people) in senders.iter_mut().zip(owners) {
        // An earlier roster may have known their number, and their login or name has changed since.
        if let ([], [known]) = (&people[..], &sender.first.origin.people[..]) {
            people.extend(roster.position_of(known));
        }
        let candidate = sender.label.candidate();
        let mut owners = people.iter().map(|&person| &roster.people[person]);
        sender.is_groups = owners.any(|person| is_groups_upload(&candidate, person));
        sender.people = people;
    }
    senders
}

/// The senders of each student, as indices.
pub fn join(record: &Record, senders: &[Sender]) -> Vec<Vec<usize>> {
    let has_roster = record.roster.is_whole();
    let mut students: Vec<Vec<usize>> = Vec::new();
    let mut known: HashMap<Clue, Vec<usize>> = HashMap::new();
    for (index, sender) in senders
        .iter()
        .enumerate()
        .filter(|(_, sender)| !sender.is_groups)
    {
        let may_join = |student: &&usize| {
            let mut others = students[**student].iter();
            others.all(|&other| may_be_one(record, &senders[other], sender))
        };
        let fitting = |clues: &Vec<Clue>| {
            let found = clues.iter().filter_map(|clue| known.get(clue)).flatten();
            found.unique().exactly_one().ok().filter(may_join).copied()
        };
        let found = clues_to_follow(record, sender, has_roster)
            .iter()
            .find_map(fitting);
        let student = found.unwrap_or(students.len());
        students.resize_with(students.len().max(student + 1), Vec::new);
        students[student].push(index);
        for clue in clues_left_by(sender) {
            known.entry(clue).or_default().push(student);
        }
    }
    students
}

/// Something by which a student is recognised under another id.
#[derive(PartialEq, Eq, Hash)]
enum Clue {
    OnRoster(usize),
    /// A login, a student number or a mail address that imported results know.
    Alias(String),
    Name(Vec<String>),
    /// The id that they have kept, where another submission claimed it too.
    Id(String),
}

fn clues_left_by(sender: &Sender) -> Vec<Clue> {
    let keys = sender
        .first
        .origin
        .people
        .iter()
        .flat_map(|person| person.keys());
    let mut clues = Vec::from_iter(keys.map(|(_, alias)| Clue::Alias(id_key(alias))));
    clues.extend(sender.people.iter().map(|&person| Clue::OnRoster(person)));
    clues.push(name_clue(&sender.label.name));
    clues.push(Clue::Id(sender.first.id.clone()));
    clues
}

/// The surest come first.
fn clues_to_follow(record: &Record, sender: &Sender, has_roster: bool) -> Vec<Vec<Clue>> {
    let first = sender.first;
    if first.id != first.claimed_id() {
        return vec![vec![Clue::Id(first.claimed_id().to_owned())]];
    }
    let mut clues = vec![
        sender
            .people
            .iter()
            .map(|&person| Clue::OnRoster(person))
            .collect(),
    ];
    // A tutor names the folder of a late upload by hand. A roster would have known that name.
    if record.came_by_update(first) && first.origin.platform.is_none() && !has_roster {
        clues.push(vec![Clue::Alias(id_key(&first.id))]);
        clues.push(vec![name_clue(&first.name)]);
    }
    clues
}

fn name_clue(name: &str) -> Clue {
    Clue::Name(name_words(name).into_iter().sorted().collect())
}

fn may_be_one(record: &Record, known: &Sender, new: &Sender) -> bool {
    let attempt = |index: &usize| &record.attempts[*index];
    if new.first.id != new.first.claimed_id() {
        // One later upload takes the place of all that clashed on its id.
        let last = new
            .attempts
            .iter()
            .map(|index| attempt(index).delivery)
            .max();
        let settles_the_clash = |one: &Attempt| {
            one.origin.shared_id.is_none()
                && !one.is_withdrawn
                && Some(one.delivery) > last
                && one.name == new.label.name
        };
        return known.attempts.iter().map(attempt).any(settles_the_clash);
    }
    let came_together = known.first.delivery == new.first.delivery
        || (known.first.imported.is_some() && new.first.imported.is_some());
    // A platform's other id is another person, whatever the name.
    let has_other_id = known.first.origin.folder.is_some()
        && new.first.origin.folder.is_some()
        && known.first.origin.platform.is_some()
        && known.first.origin.platform == new.first.origin.platform;
    !came_together && !has_other_id
}
