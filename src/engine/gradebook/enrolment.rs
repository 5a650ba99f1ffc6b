//! Who is in the class, and which attempts are theirs, by the record and today's roster.

use std::collections::HashSet;

use itertools::Itertools;

use super::senders::{Sender, join, senders};
use super::student::Student;
use super::team_names::name_teams;
use super::teams::{doubt_those_left_behind, doubt_those_who_moved, former_teams, share_uploads};
use crate::intake::{Absence, Absences, Person, is_called_otherwise, is_teams};
use crate::model::{Origin, Platform, Unusable};
use crate::store::{Files, Record};
use crate::text::{naming, quoted};

const WARNINGS: [(Absence, &str); 4] = [
    (Absence::NothingHandedIn, "handed in nothing"),
    (
        Absence::NotInClass,
        "handed in according to the roster, but not in this class; download it again",
    ),
    (
        Absence::MaybeUnmatched,
        "without a mark, since a submission that matches nobody may be theirs; take it back with `testat withdraw`, say whose it is with [[person]] in a course file, or add its student to the roster",
    ),
    (
        Absence::MaybeInTeam,
        "without a mark, since they may belong to a team's upload, or their team has changed or has several uploads; hand the right one in for them with --update, set an override, or give the roster a column \"team\" if it has none",
    ),
];

pub struct Enrolment {
    /// Sorted by id. No two share one.
    pub students: Vec<Student>,
    pub warnings: Vec<String>,
}

pub fn enrol(record: &Record) -> Enrolment {
    let roster = &record.roster;
    let senders = senders(record);
    let ids: HashSet<&str> = senders.iter().map(|sender| &*sender.first.id).collect();
    let mut students = Vec::from_iter(join(record, &senders).into_iter().map(|own| {
        let own = Vec::from_iter(own.into_iter().map(|index| &senders[index]));
        student_of(record, &own, &ids)
    }));
    let placed: HashSet<usize> = students
        .iter()
        .flat_map(|student| student.people.clone())
        .collect();
    let others = (0..roster.people.len()).filter(|person| !placed.contains(person));
    students.extend(others.map(|person| only_on_roster(record, person)));

    // A late upload under another member's name must not make a team look like a tutorial.
    let live = || senders.iter().filter(|sender| sender.is_live);
    let downloaded = live().filter(|sender| !record.came_by_update(sender.first));
    let download = downloaded.map(|sender| (sender.label.candidate(), &sender.people[..]));
    let absences = Absences::new(roster, &download.collect_vec());
    if absences.has_teams() {
        name_teams(record, &mut students);
    }
    share_uploads(record, &mut students, &senders, absences.has_teams());
    doubt_those_left_behind(record, &mut students);
    doubt_those_who_moved(record, &mut students);

    let mut warnings = matching_warnings(record, &students, &senders);
    let is_unmatched = |sender: &Sender| {
        sender
            .people
            .iter()
            .all(|&person| roster.people[person].is_stranger)
    };
    let is_any_unmatched = roster.is_whole() && live().any(is_unmatched);
    let mut absent = Vec::new();
    for student in &mut students {
        student.put_attempts_in_order(record);
        student.former_teams = former_teams(record, student);
        if !student.live(record).is_empty() {
            student.has_row = true;
            continue;
        }
        let mut people = student.people.iter().map(|&person| &roster.people[person]);
        if let Some(person) = people.find(|person| person.is_expected) {
            let absence = match student.absence {
                Some(_) => Absence::MaybeInTeam,
                None if was_in_doubt(record, student) => Absence::MaybeInTeam,
                None => absences.of(person, is_any_unmatched),
            };
            absent.push((absence, person.label()));
            student.absence = Some(unusable(absence));
        }
        student.absence = student
            .absence
            .take()
            .or_else(|| imported_absence(record, student));
        student.has_row = student.absence.is_some();
    }
    for (kind, what) in WARNINGS {
        let those = absent.iter().filter(|(absence, _)| *absence == kind);
        warnings.extend(naming(what, those.map(|(_, name)| *name)));
    }
    students.retain(|student| student.has_row || !student.attempts.is_empty());
    separate_ids(&mut students, record);
    students.sort_by(|one, other| one.id.cmp(&other.id));
    Enrolment { students, warnings }
}

/// `ids` are those of all senders.
fn student_of(record: &Record, senders: &[&Sender], ids: &HashSet<&str>) -> Student {
    let roster = &record.roster;
    let first = senders[0].first;
    let imported = first.imported.as_ref();
    let labels = || senders.iter().map(|sender| sender.label);
    let label = labels()
        .rfind(|label| label.origin.folder.is_some())
        .unwrap_or(first);
    let people = senders
        .iter()
        .flat_map(|sender| sender.people.clone())
        .unique()
        .collect_vec();
    let listed = Vec::from_iter(people.iter().map(|&person| &roster.people[person]));
    let own = senders.iter().flat_map(|sender| sender.attempts.clone());
    let own = own.filter(|&index| !matches!(record.attempts[index].files, Files::Nothing(_)));

    let mut student = Student {
        // A platform takes marks back only under its own id.
        id: label
            .origin
            .platform
            .map_or(&first.id, |_| &label.id)
            .clone(),
        name: imported
            .map_or(&label.name, |imported| &imported.name)
            .clone(),
        origin: Origin {
            platform: label.origin.platform,
            folder: label.origin.folder.clone(),
            team: label.origin.team.clone().or(first.origin.team.clone()),
            people: first.origin.people.clone(),
            ..Origin::default()
        },
        aliases: senders
            .iter()
            .map(|sender| sender.first.id.clone())
            .collect(),
        team: people.clone(),
        own: own.collect(),
        people,
        ..Student::default()
    };
    student.attempts.clone_from(&student.own);
    // Somebody who was only on the roster keeps their id when a late upload comes.
    if let [person] = listed[..]
        && record.came_by_update(first)
        && label.origin.platform.is_none()
        && (person.id == first.id || !ids.contains(&*person.id))
    {
        student.id.clone_from(&person.id);
        student.origin.platform = roster.platform;
    }
    describe(&mut student, &listed);
    if student.origin.team.is_none() && listed.iter().all(|person| !person.is_expected) {
        student.origin.team = imported.and_then(|imported| imported.team.clone());
    }
    student
}

/// Adds what the roster knows.
fn describe(student: &mut Student, people: &[&Person]) {
    if people.iter().any(|person| person.is_expected) || student.origin.people.is_empty() {
        student.origin.people = people
            .iter()
            .map(|person| person.identity.clone())
            .collect();
    }
    for person in people {
        if !person.name.is_empty() && !is_teams(&student.name, person) {
            student.name.clone_from(&person.name);
        }
        if student.origin.team.is_none() {
            student.origin.team.clone_from(&person.team);
        }
        student.aliases.push(person.id.clone());
        student.aliases.extend(person.aliases.clone());
        student
            .aliases
            .extend(person.identity.keys().map(|(_, key)| key.to_owned()));
    }
    student.aliases = student.aliases.drain(..).unique().collect();
}

fn only_on_roster(record: &Record, position: usize) -> Student {
    let person = &record.roster.people[position];
    let mut student = Student {
        id: person.id.clone(),
        name: person.label().to_owned(),
        people: vec![position],
        team: vec![position],
        ..Student::default()
    };
    student.origin.platform = record.roster.platform;
    describe(&mut student, &[person]);
    student
}

fn unusable(absence: Absence) -> Unusable {
    match absence {
        Absence::NothingHandedIn => Unusable::NotHandedIn,
        Absence::NotInClass => Unusable::NotInClass,
        Absence::MaybeUnmatched | Absence::MaybeInTeam => Unusable::MaybeHandedIn,
    }
}

fn imported_absence(record: &Record, student: &Student) -> Option<Unusable> {
    let mut own = record
        .attempts
        .iter()
        .filter(|attempt| attempt.id == student.id);
    own.find_map(|attempt| match &attempt.files {
        Files::Nothing(absence) if !record.roster.is_whole() => Some(absence.clone()),
        _ => None,
    })
}

/// Without the files of the class, what made imported results doubt an absence can't be looked at again.
fn was_in_doubt(record: &Record, student: &Student) -> bool {
    let mut attempts = record.attempts.iter();
    let doubt = Files::Nothing(Unusable::MaybeHandedIn);
    attempts
        .clone()
        .any(|attempt| attempt.id == student.id && attempt.files == doubt)
        && attempts.any(|attempt| attempt.files == Files::Lost)
}

fn matching_warnings(record: &Record, students: &[Student], senders: &[Sender]) -> Vec<String> {
    let roster = &record.roster;
    let mut warnings = Vec::new();
    let live = || senders.iter().filter(|sender| sender.is_live);
    for Sender { label, people, .. } in live() {
        if people.is_empty() && roster.is_whole() {
            warnings.push(format!(
                "{} matches nobody on the roster",
                quoted(&label.source_name)
            ));
        }
        let people = people.iter().map(|&person| &roster.people[person]);
        for person in people.filter(|person| is_called_otherwise(&label.candidate(), person)) {
            warnings.push(format!(
                "{} counts for {}, who has its id on the roster",
                quoted(&label.source_name),
                quoted(person.label())
            ));
        }
    }
    let has_own = |student: &&Student| {
        student
            .own
            .iter()
            .any(|&own| !record.attempts[own].is_withdrawn)
    };
    let rows = students
        .iter()
        .filter(has_own)
        .flat_map(|student| &student.people)
        .counts();
    for (&person, count) in rows.into_iter().filter(|(_, count)| *count > 1).sorted() {
        let name = quoted(roster.people[person].label());
        warnings.push(format!("{name} has {count} submissions"));
    }
    let is_in_ilias_team = |Sender { label, .. }: &Sender| {
        label.imported.is_none()
            && label.origin.platform == Some(Platform::Ilias)
            && label.origin.team.is_some()
    };
    if roster.people.is_empty() && live().any(is_in_ilias_team) {
        warnings.push("a team's members who uploaded nothing have no row; pass the teams' status.csv as --roster".to_owned());
    }
    warnings
}

/// Tells apart those who have one id, and notes in each that they claimed it together.
fn separate_ids(students: &mut [Student], record: &Record) {
    let claimed = |student: &Student| {
        let first = student.own.first().map(|&index| &record.attempts[index]);
        let shared = first
            .filter(|first| first.id == student.id)
            .and_then(|first| first.origin.shared_id.clone());
        shared.unwrap_or(student.id.clone())
    };
    let claims = students
        .iter()
        .filter(|student| student.has_row)
        .counts_by(claimed);
    let mut taken: HashSet<String> = students.iter().map(|student| student.id.clone()).collect();
    let mut given = HashSet::new();
    for student in students {
        let claim = claimed(student);
        if !given.insert(student.id.clone()) {
            let mut spare = (2..).map(|number| format!("{claim}~{number}"));
            student.id = spare
                .find(|id| taken.insert(id.clone()))
                .unwrap_or_default();
        }
        // Exports find a person by the id that they claimed.
        if claims.get(&claim).is_some_and(|count| *count > 1) || claim != student.id {
            student.origin.shared_id = Some(claim);
        }
    }
}
