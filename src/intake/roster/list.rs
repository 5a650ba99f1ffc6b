//! What marks need of a roster. A results folder keeps this, and nothing else of the sheet.

use std::collections::HashSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::key::key;
use crate::model::{Identity, Platform};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct ClassList {
    /// Whose sheet it is.
    pub platform: Option<Platform>,
    /// Each row was about a team, as in ILIAS's status file for a team assignment.
    pub lists_teams: bool,
    /// The column of groups is titled "team", so they are no tutorials.
    pub(super) has_team_column: bool,
    /// Moodle's Status column says for certain who has handed in.
    pub(super) has_status: bool,
    pub(super) has_due_column: bool,
    pub people: Vec<Person>,
    /// In Canvas's gradebook, the titles of their columns.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub assignments: Vec<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Person {
    pub id: String,
    /// Empty where the sheet has none.
    pub name: String,
    pub team: Option<String>,
    pub identity: Identity,
    /// Student number, login and mail address, and the other names that a course file gives them.
    pub aliases: Vec<String>,
    /// They get a row even without an upload. Those whom only an update's roster names don't.
    pub is_expected: bool,
    /// A sheet's own roster has them, and the list of its course does not.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_stranger: bool,
    pub has_handed_in: bool,
    /// Dates stay as they were written, as an unclear one matters only where lateness costs points.
    pub(super) submitted: Option<String>,
    pub(super) due: Vec<String>,
    /// The roster of an update gave them this deadline, so an empty cell in the whole one does not take it away.
    pub(super) is_due_by_update: bool,
    /// The minutes by which Moodle calls them late.
    pub reported_late: Option<i64>,
    /// The titles of the assignments in which Canvas has excused them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excused_from: Vec<String>,
    /// Without a password. It is empty for an empty cell, and `None` where there is no such column.
    #[serde(skip)]
    pub repository: Option<String>,
    /// An index into the rows of the sheet that they were just read from.
    #[serde(skip)]
    pub row: usize,
}

impl ClassList {
    /// The one person with this student number, or else with this mail address. Logins and names can change.
    pub fn position_of(&self, identity: &Identity) -> Option<usize> {
        let by = |of: fn(&Identity) -> &Option<String>| {
            let wanted = key(of(identity).as_ref()?);
            let has_it = |person: &Person| {
                of(&person.identity).as_deref().map(key).as_ref() == Some(&wanted)
            };
            self.people.iter().positions(has_it).exactly_one().ok()
        };
        by(|identity| &identity.student_number).or_else(|| by(|identity| &identity.email))
    }

    /// For each person, whether they have no repository of their own and a teammate has one.
    pub fn who_works_in_a_teammates_repository(&self) -> Vec<bool> {
        let has_address = |person: &Person| {
            person
                .repository
                .as_ref()
                .is_some_and(|own| !own.is_empty())
        };
        let owners = self.people.iter().filter(|person| has_address(person));
        let served: HashSet<&String> = owners.flat_map(|person| &person.team).collect();
        let is_guest = |person: &Person| {
            !has_address(person)
                && person
                    .team
                    .as_ref()
                    .is_some_and(|team| served.contains(team))
        };
        self.people.iter().map(is_guest).collect()
    }

    /// Whether it is about the whole class, and not only about some late uploads.
    pub fn is_whole(&self) -> bool {
        self.people.iter().any(|person| person.is_expected)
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
