//! What to make of someone on the roster who has no submission of their own.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::matching::{Candidate, Matches, is_canvas_group, team_key};
use super::people::{Person, Roster};
use crate::intake::sheet::Column;
use crate::model::Platform;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Absence {
    /// Their team handed in the submission with this index.
    InTeam(usize),
    NothingHandedIn,
    /// The roster says that they handed in.
    NotInClass,
    /// One of the submissions that match nobody may be theirs.
    MaybeUnmatched,
    MaybeInTeam,
}

pub struct Absences<'a> {
    roster: &'a Roster,
    /// The different submissions of each team on the roster.
    uploads: BTreeMap<String, Vec<usize>>,
    teams: Teams,
    has_unmatched: bool,
}

/// What is known of teams in this assignment.
#[derive(PartialEq)]
enum Teams {
    None,
    Listed,
    /// The download has teams, and nothing says who is in them.
    Unlisted,
    /// The roster has groups, which may be teams or tutorials.
    Possible,
}

impl<'a> Absences<'a> {
    pub fn new(roster: &'a Roster, candidates: &[Candidate], matches: &Matches) -> Self {
        let people = || roster.people.iter().zip(&matches.of_person);
        let owned = || {
            people().flat_map(|(person, theirs)| theirs.iter().map(move |&index| (person, index)))
        };
        let by_members = owned().filter_map(|(person, index)| Some((person.team.as_ref()?, index)));
        let by_name = candidates.iter().enumerate();
        let by_name =
            by_name.filter_map(|(index, found)| Some((found.origin.team.as_ref()?, index)));
        let mut uploads: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        // ILIAS lists a team's upload once for each member who had a part in it.
        let distinct = by_members.chain(by_name).unique_by(|&(team, index)| {
            (
                team_key(team),
                candidates[index].origin.team.as_ref().ok_or(index),
            )
        });
        for (team, index) in distinct {
            uploads.entry(team_key(team)).or_default().push(index);
        }

        let download_has_teams = candidates.iter().any(|found| found.origin.team.is_some())
            || owned().any(|(person, index)| is_canvas_group(&candidates[index], person));
        let title = roster
            .sheet
            .position(Column::Team)
            .map(|at| &roster.sheet.titles[at]);
        let has_groups = roster.people.iter().any(|person| person.team.is_some());
        let is_titled_team = title.is_some_and(|title| title.to_lowercase().starts_with("team"));
        let groups_fit = has_groups && uploads.values().all(|own| own.len() == 1);
        let teams = match (download_has_teams, groups_fit) {
            _ if has_groups && is_titled_team => Teams::Listed,
            (true, true) => Teams::Listed,
            (true, false) => Teams::Unlisted,
            (false, true) => Teams::Possible,
            (false, false) => Teams::None,
        };
        let has_unmatched = !matches.unmatched.is_empty();
        Self {
            roster,
            uploads,
            teams,
            has_unmatched,
        }
    }

    /// They get 0 only if the files show that they handed in nothing.
    pub fn of(&self, person: &Person) -> Absence {
        let roster = self.roster;
        let uploads = person
            .team
            .as_ref()
            .and_then(|team| self.uploads.get(&team_key(team)));
        let status_tells =
            roster.platform == Some(Platform::Moodle) && roster.sheet.has(Column::Status);
        match (&self.teams, uploads.map(Vec::as_slice)) {
            (Teams::Listed, Some(&[only])) => Absence::InTeam(only),
            _ if roster.says_handed_in(person) => Absence::NotInClass,
            (Teams::Listed, Some(_)) => Absence::MaybeInTeam,
            _ if status_tells => Absence::NothingHandedIn,
            (Teams::Possible, Some(_)) | (Teams::Unlisted, _) => Absence::MaybeInTeam,
            _ if self.has_unmatched => Absence::MaybeUnmatched,
            _ => Absence::NothingHandedIn,
        }
    }
}
