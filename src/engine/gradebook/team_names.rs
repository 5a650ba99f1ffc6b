//! Gives all members of a team one name for it, where the roster and the download each have their own.

use std::collections::HashMap;

use itertools::Itertools;

use super::student::Student;
use crate::intake::team_key;
use crate::store::{Attempt, Record};

/// For a roster that has teams. It says who is in which, since a download may be older than a change of teams.
pub fn name_teams(record: &Record, students: &mut [Student]) {
    let mut spellings: HashMap<String, &String> = HashMap::new();
    for student in students.iter_mut() {
        let Some(&person) = student.people.first() else {
            continue;
        };
        let listed = record.roster.people[person].team.as_ref();
        student.origin.team = listed.map(|team| {
            let first_spelling = spellings.entry(team_key(team)).or_insert(team);
            first_spelling.to_string()
        });
    }
    let names = names_in_download(record, students);
    for student in students {
        let team = student.origin.team.as_ref();
        student.team_in_download = team.and_then(|team| names.get(team)).cloned();
    }
}

/// Whether the download has it in the folder of another team than the student's.
pub fn is_for_another_team(attempt: &Attempt, student: &Student) -> bool {
    match (&attempt.origin.team, &student.team_in_download) {
        (Some(then), Some(today)) => team_key(then) != team_key(today),
        _ => false,
    }
}

/// What the download calls each team of the roster, where that is clear.
fn names_in_download(record: &Record, students: &[Student]) -> HashMap<String, String> {
    let mut pairs: Vec<(&String, &String)> = Vec::new();
    for student in students {
        let Some(listed) = &student.origin.team else {
            continue;
        };
        let own = student.own.iter().map(|&index| &record.attempts[index]);
        let folders = own.filter_map(|attempt| attempt.origin.team.as_ref());
        pairs.extend(folders.map(|folder| (listed, folder)));
    }
    let pairs = pairs.into_iter().unique().collect_vec();
    let teams_with = pairs.iter().counts_by(|(_, folder)| *folder);

    let mut names = HashMap::new();
    for (listed, folders) in pairs.into_iter().into_group_map() {
        let name = match folders[..] {
            // The numbers in ILIAS's own sheet are certain. A tutor may have numbered the teams anew.
            [only] if teams_with[only] == 1 && !record.roster.lists_teams => Some(only),
            _ => folders.into_iter().find(|folder| is_same(listed, folder)),
        };
        names.extend(name.map(|name| (listed.clone(), name.clone())));
    }
    names
}

/// People write `43` for ILIAS's `Team 43`.
fn is_same(listed: &str, folder: &str) -> bool {
    let folder = team_key(folder);
    folder == team_key(listed) || folder == team_key(&format!("Team {listed}"))
}
