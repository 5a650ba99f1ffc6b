//! Who worked with whom, and where, in each sheet.
//!
//! The course's list has today's teams and repositories. An edit there may be a move or a correction, and only the tutor knows which.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use toml::Value;

use super::output::save;
use super::plan::{Course, Former};
use crate::document::Invalid;
use crate::intake::{ClassList, Column, Person, git, team_key};
use crate::store::Error;
use crate::text::printable;

const FILE: &str = ".testat-teams.json";

/// Each is empty for someone who has none.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Place {
    team: String,
    repository: String,
}

/// By the id of a person. Those with neither a team nor a repository are left out.
type Places = BTreeMap<String, Place>;

/// What each sheet was last graded with, by its name.
pub struct Memory {
    path: PathBuf,
    sheets: BTreeMap<String, Places>,
}

/// Gives the people of the course's `list` what they had in the sheet with this index.
pub fn put_back(course: &Course, sheet: usize, list: &mut ClassList) {
    // The earliest that covers the sheet comes last, and so counts.
    for former in course.former.iter().rev().filter(|one| one.until >= sheet) {
        let person = &mut list.people[former.person];
        if let Some(team) = &former.team {
            person.team = Some(team.clone()).filter(|team| !team.is_empty());
        }
        person.repository = former.repository.clone().or(person.repository.take());
    }
}

fn places(course: &Course, sheet: usize) -> Places {
    let mut list = course.roster.list.clone();
    put_back(course, sheet, &mut list);
    let places = list.people.into_iter().map(|person| {
        let place = Place {
            team: person.team.unwrap_or_default(),
            repository: person.repository.unwrap_or_default(),
        };
        (person.id, place)
    });
    places
        .filter(|(_, place)| *place != Place::default())
        .collect()
}

impl Memory {
    pub fn read(out: &Path) -> Result<Self, Error> {
        let path = out.join(FILE);
        let sheets = match fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes)
                .map_err(|error| Error::refused(&path, format!("it is damaged: {error}")))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => BTreeMap::new(),
            Err(error) => return Err(Error::disk(&path, error)),
        };
        Ok(Self { path, sheets })
    }

    /// For a sheet that has just been graded.
    pub fn note(&mut self, course: &Course, sheet: usize) -> Result<(), Error> {
        let name = &course.sheets[sheet].name;
        let now = places(course, sheet);
        if self.sheets.get(name) == Some(&now) {
            return Ok(());
        }
        self.sheets.insert(name.clone(), now);
        save(
            &self.path,
            serde_json::json!(self.sheets).to_string().as_bytes(),
        )
    }

    pub fn refuse_changes(&self, course: &Course) -> Result<(), Invalid> {
        let lost = (0..course.sheets.len()).flat_map(|sheet| self.lost_in(course, sheet));
        let mut lost = lost
            .sorted_by_key(|one| (one.person, one.until))
            .collect_vec();
        // One entry covers all sheets up to the last in which the same held.
        lost.reverse();
        lost.dedup_by_key(|one| (one.person, one.team.clone(), one.repository.clone()));
        if lost.is_empty() {
            return Ok(());
        }
        let tables = lost
            .iter()
            .rev()
            .map(|one| as_table(course, one))
            .join("\n");
        Err(Invalid::file(
            &course.roster.sheet.path.to_string_lossy(),
            format!(
                "it now has other teams or repositories than those with which sheets were graded, so nothing was changed.\n\
                 If it was wrong before, run this command once with --corrected.\n\
                 If someone only has a new login, name the old and the new one in a [[person]].\n\
                 If these students have moved or joined, add these lines to the course file:\n\n{tables}"
            ),
        ))
    }

    /// What the sheet was graded with, and what today's list would take away.
    fn lost_in(&self, course: &Course, index: usize) -> Vec<Former> {
        let sheet = &course.sheets[index];
        let now = places(course, index);
        let Some(known) = self.sheets.get(&sheet.name).filter(|known| **known != now) else {
            return Vec::new();
        };
        let list = &course.roster.list;
        let own = sheet.roster.as_ref();
        let on_own = own
            .map(|own| list.shared_with(&own.list))
            .unwrap_or_default();
        let has_own_teams = own.is_some_and(|own| own.list.has_teams());
        let has_own_addresses = own.is_some_and(|own| own.sheet.has(Column::Repository));
        let is_in_git = sheet.class.as_deref().is_some_and(git::holds_repositories);
        let nothing = Place::default();
        let lost_by = |(person, listed): (usize, &Person)| {
            let under_another_id = || {
                known
                    .iter()
                    .find(|(id, _)| !now.contains_key(*id) && listed.answers_to(id))
            };
            let was = known
                .get(&listed.id)
                .or_else(|| under_another_id().map(|(_, place)| place));
            let [was, is] = [was, now.get(&listed.id)].map(|place| place.unwrap_or(&nothing));
            // What the course file or the sheet's own roster says is about this very sheet.
            let stated = || {
                course
                    .former
                    .iter()
                    .filter(|one| one.person == person && one.until >= index)
            };
            let is_team_stated = (has_own_teams && on_own.contains(&person))
                || stated().any(|one| one.team.is_some());
            let is_address_stated = (has_own_addresses && on_own.contains(&person))
                || stated().any(|one| one.repository.is_some());
            let has_other_team = team_key(&was.team) != team_key(&is.team) && !is_team_stated;
            let has_other_address =
                was.repository != is.repository && is_in_git && !is_address_stated;
            (has_other_team || has_other_address).then(|| Former {
                person,
                until: index,
                team: has_other_team.then(|| was.team.clone()),
                repository: has_other_address.then(|| was.repository.clone()),
            })
        };
        list.people.iter().enumerate().filter_map(lost_by).collect()
    }
}

fn as_table(course: &Course, former: &Former) -> String {
    let keys = [
        (
            "student",
            Some(&course.roster.list.people[former.person].id),
        ),
        ("until", Some(&course.sheets[former.until].name)),
        ("team", former.team.as_ref()),
        ("repository", former.repository.as_ref()),
    ];
    let lines = keys
        .into_iter()
        .filter_map(|(key, text)| Some(format!("{key} = {}\n", Value::from(printable(text?)))));
    format!("[[former]]\n{}", String::from_iter(lines))
}
