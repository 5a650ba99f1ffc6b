//! Which submission is whose. Where that is in doubt, it is nobody's.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::key::key;
use super::list::{ClassList, Person};
use super::people::PARTICIPANT;
use crate::intake::Entry;
use crate::intake::download::ilias_names;
use crate::model::{Origin, Platform, SubmissionResult};

/// A submission, graded or not.
#[derive(Debug, Clone, Copy)]
pub struct Candidate<'a> {
    pub id: &'a str,
    pub name: &'a str,
    pub origin: &'a Origin,
}

impl<'a> From<&'a SubmissionResult> for Candidate<'a> {
    fn from(graded: &'a SubmissionResult) -> Self {
        let id = &graded.id;
        let name = &graded.name;
        let origin = &graded.origin;
        Self { id, name, origin }
    }
}

impl<'a> From<&'a Entry> for Candidate<'a> {
    fn from(entry: &'a Entry) -> Self {
        let id = &entry.id;
        let name = &entry.name;
        let origin = &entry.origin;
        Self { id, name, origin }
    }
}

#[derive(Debug)]
pub struct Matches {
    /// For each person, the candidates that are theirs.
    pub of_person: Vec<Vec<usize>>,
    /// For each candidate, the people whose it is.
    pub of_candidate: Vec<Vec<usize>>,
    /// The candidates that are nobody's.
    pub unmatched: Vec<usize>,
}

/// Positions in the roster, by what a submission may be called.
#[derive(Default)]
struct Index(HashMap<String, BTreeSet<usize>>);

impl Index {
    fn new(people: &[Person], keys: impl Fn(&Person) -> Vec<String>) -> Self {
        let mut index = Self::default();
        for (position, person) in people.iter().enumerate() {
            for key in keys(person).into_iter().filter(|key| !key.is_empty()) {
                index.0.entry(key).or_default().insert(position);
            }
        }
        index
    }

    fn all(&self, key: &str) -> Option<Vec<usize>> {
        Some(self.0.get(key)?.iter().copied().collect())
    }

    fn only(&self, key: &str) -> Option<Vec<usize>> {
        self.all(key).filter(|found| found.len() == 1)
    }
}

struct Directory<'a> {
    roster: &'a ClassList,
    ids: Index,
    aliases: Index,
    names: Index,
    /// Without the letters that a platform drops from folder names.
    plain_names: Index,
    teams: Index,
    /// Whether the numbers in the download have proved to be the ids in this roster.
    trusts_ids: bool,
}

impl ClassList {
    pub fn assign(&self, candidates: &[Candidate]) -> Matches {
        let mut directory = Directory::new(self);
        directory.trusts_ids = directory.ids_mostly_agree(candidates);
        let mut matches = Matches {
            of_person: vec![Vec::new(); self.people.len()],
            of_candidate: Vec::new(),
            unmatched: Vec::new(),
        };
        for (index, candidate) in candidates.iter().enumerate() {
            let owners = directory.owners(candidate).unwrap_or_default();
            if owners.is_empty() {
                matches.unmatched.push(index);
            }
            for &owner in &owners {
                matches.of_person[owner].push(index);
            }
            matches.of_candidate.push(owners);
        }
        matches
    }
}

impl<'a> Directory<'a> {
    fn new(roster: &'a ClassList) -> Self {
        let people = &roster.people;
        let mailbox = |alias: &String| key(alias.split('@').next().unwrap_or_default());
        Self {
            roster,
            trusts_ids: false,
            ids: Index::new(people, |person| vec![key(&person.id)]),
            aliases: Index::new(people, |person| {
                person
                    .aliases
                    .iter()
                    .flat_map(|alias| [key(alias), mailbox(alias)])
                    .collect()
            }),
            names: Index::new(people, |person| spellings(&person.name)),
            plain_names: Index::new(people, |person| plain_spellings(&person.name)),
            teams: Index::new(people, |person| {
                person
                    .team
                    .iter()
                    .flat_map(|team| team_spellings(team))
                    .collect()
            }),
        }
    }

    /// If so, a student whose name has changed since the download is still known by the id.
    fn ids_mostly_agree(&self, candidates: &[Candidate]) -> bool {
        let downloaded = || {
            candidates
                .iter()
                .filter(|candidate| candidate.origin.folder.is_some())
        };
        let agrees = |candidate: &&Candidate| {
            let found = self.ids.only(&key(candidate.id));
            found.is_some_and(|found| names_agree(&self.roster.people[found[0]].name, candidate))
        };
        downloaded().filter(agrees).count() * 2 > downloaded().count()
    }

    /// The members of the one team that a download may call so.
    fn team(&self, name: &str) -> Option<Vec<usize>> {
        let members = self.teams.all(&team_key(name))?;
        let team_of = |&member: &usize| self.roster.people[member].team.as_deref().map(team_key);
        let exact = |member: &usize| team_of(member) == Some(team_key(name));
        match members.iter().any(exact) {
            true => Some(members.into_iter().filter(exact).collect()),
            false => members.iter().map(team_of).all_equal().then_some(members),
        }
    }

    fn by_login(&self, candidate: &Candidate) -> Option<Vec<usize>> {
        let [_, _, login] = ilias_names(candidate.origin.folder.as_ref()?);
        let found = self
            .aliases
            .only(&key(&login))
            .or_else(|| self.ids.only(&key(&login)))?;
        let listed = &self.roster.people[found[0]].name;
        (candidate.name.contains('?') || names_agree(listed, candidate)).then_some(found)
    }

    fn owners(&self, candidate: &Candidate) -> Option<Vec<usize>> {
        let platform = candidate.origin.platform;
        let id = key(candidate
            .origin
            .shared_id
            .as_deref()
            .unwrap_or(candidate.id));
        let team = || self.team(candidate.name);
        let name = words(candidate.name).concat();
        let by_name = || self.names.only(&name);
        let agrees = |found: &Vec<usize>| {
            self.trusts_ids || names_agree(&self.roster.people[found[0]].name, candidate)
        };
        let by_id = || self.ids.only(&id);
        match platform {
            // A Moodle group's number may be some participant's number too.
            Some(Platform::Moodle) if platform == self.roster.platform => {
                team().or_else(|| by_id().filter(agrees))
            }
            Some(Platform::Ilias) if self.roster.lists_teams => self.by_login(candidate),
            Some(_) if platform == self.roster.platform => by_id(),
            // A tutor's own ids may be other numbers than Canvas's.
            Some(Platform::Canvas) => (self.aliases.only(&key(&format!("canvas:{id}"))))
                .or_else(by_name)
                .or_else(by_id)
                .or_else(team),
            Some(Platform::Ilias) => (self.by_login(candidate))
                .or_else(|| by_id().filter(agrees))
                .or_else(by_name)
                .or_else(|| self.plain_names.only(&name)),
            Some(_) => team().or_else(|| by_id().filter(agrees)).or_else(by_name),
            None => by_id()
                .or_else(|| self.aliases.only(&id))
                .or_else(team)
                .or_else(by_name),
        }
    }
}

/// In lower case, with umlauts spelt out and accents dropped.
pub fn words(name: &str) -> Vec<String> {
    let name = name
        .to_lowercase()
        .replace('ä', "ae")
        .replace('ö', "oe")
        .replace('ü', "ue")
        .replace('ß', "ss");
    let bare: String = name
        .nfd()
        .filter(|letter| !unicode_normalization::char::is_combining_mark(*letter))
        .collect();
    bare.split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// A name run together, with the family name in front or behind.
fn spellings(name: &str) -> Vec<String> {
    let words = words(name);
    (0..words.len().min(8))
        .map(|start| words[start..].concat() + &words[..start].concat())
        .collect()
}

/// ILIAS keeps only German letters beyond ASCII, and some Canvas sites keep none.
fn plain_spellings(name: &str) -> Vec<String> {
    let keeping = |kept: &str| {
        name.replace(
            |letter: char| !letter.is_ascii() && !kept.contains(letter),
            "",
        )
    };
    [spellings(&keeping("äöüÄÖÜß")), spellings(&keeping(""))].concat()
}

pub fn team_key(team: &str) -> String {
    words(team).join(" ")
}

/// As it is; as Moodle names a folder, escaped for HTML and without some signs; and as Canvas does.
fn team_spellings(team: &str) -> [String; 3] {
    let escapes = [
        ('&', "amp;"),
        ('<', "lt;"),
        ('>', "gt;"),
        ('"', "quot;"),
        ('\'', "#039;"),
    ];
    let escaped = escapes
        .iter()
        .fold(team.to_owned(), |name, (sign, escape)| {
            name.replace(*sign, escape)
        });
    let in_moodle = team_key(&escaped.replace([':', '/', '\\', '|', '`'], ""));
    [team_key(team), in_moodle, words(team).concat()]
}

/// Canvas gives a group's upload the group's name, and the id of one member.
pub fn is_canvas_group(candidate: &Candidate, person: &Person) -> bool {
    let own = [spellings(&person.name), plain_spellings(&person.name)].concat();
    candidate.origin.platform == Some(Platform::Canvas)
        && !own.is_empty()
        && !own.contains(&words(candidate.name).concat())
}

/// One shared word will do: an old encoding may have cost a name its other letters.
fn names_agree(listed: &str, candidate: &Candidate) -> bool {
    let ours = words(listed);
    let theirs = words(candidate.name);
    let is_hidden = |name: &str| PARTICIPANT.is_match(name);
    let is_lost = ours.is_empty() || listed.contains('?') || candidate.name == candidate.id;
    is_lost
        || is_hidden(listed)
        || is_hidden(candidate.name)
        || ours.iter().any(|word| theirs.contains(word))
}

/// Whether the candidate is the whole team's, and not this person's own.
pub fn is_teams(candidate_name: &str, person: &Person) -> bool {
    person
        .team
        .as_deref()
        .is_some_and(|team| team_spellings(team).contains(&team_key(candidate_name)))
}

/// Only Moodle's folders spell a name as its sheet does.
pub fn is_called_otherwise(candidate: &Candidate, person: &Person) -> bool {
    candidate.origin.platform == Some(Platform::Moodle)
        && !is_teams(candidate.name, person)
        && !names_agree(&person.name, candidate)
}

/// Whether it is a Canvas group's upload under the id of another member than `person`.
pub fn is_groups_upload(candidate: &Candidate, person: &Person) -> bool {
    candidate.origin.platform == Some(Platform::Canvas)
        && key(candidate.id) != key(&person.id)
        && is_teams(candidate.name, person)
}

/// Whether two of Moodle's folders are of different people. Its numbers start anew in each assignment.
pub fn is_called_otherwise_than(one: &Candidate, other: &Candidate) -> bool {
    let is_moodles = |candidate: &Candidate| {
        candidate.origin.platform == Some(Platform::Moodle) && candidate.origin.folder.is_some()
    };
    is_moodles(one) && is_moodles(other) && !names_agree(other.name, one)
}
