//! What to make of someone on the roster who has no submission of their own.

use std::collections::HashMap;

use itertools::Itertools;

use super::list::{ClassList, Person};
use super::matching::{Candidate, is_canvas_group, team_key};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Absence {
    NothingHandedIn,
    /// The roster says that they handed in.
    NotInClass,
    /// One of the submissions that match nobody may be theirs.
    MaybeUnmatched,
    MaybeInTeam,
}

pub struct Absences<'a> {
    list: &'a ClassList,
    /// How many different submissions each team on the roster has.
    uploads: HashMap<String, usize>,
    teams: Teams,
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
    /// `download` has each submission of the class, with the positions of the people whose it is.
    pub fn new(list: &'a ClassList, download: &[(Candidate, &[usize])]) -> Self {
        let owned = || {
            let each = download.iter().enumerate();
            each.flat_map(|(index, (_, owners))| {
                owners
                    .iter()
                    .map(move |&owner| (&list.people[owner], index))
            })
        };
        let team_in_download = |index: usize| download[index].0.origin.team.as_ref();
        let by_members = owned().filter_map(|(person, index)| Some((person.team.as_ref()?, index)));
        let by_name =
            (0..download.len()).filter_map(|index| Some((team_in_download(index)?, index)));
        // ILIAS lists a team's upload once for each member who had a part in it.
        let uploads = by_members
            .chain(by_name)
            .map(|(team, index)| (team_key(team), team_in_download(index).ok_or(index)))
            .unique()
            .counts_by(|(team, _)| team);

        let download_has_teams = (0..download.len()).any(|index| team_in_download(index).is_some())
            || owned().any(|(person, index)| is_canvas_group(&download[index].0, person));
        let has_groups = list.people.iter().any(|person| person.team.is_some());
        let groups_fit = has_groups && uploads.values().all(|count| *count == 1);
        let teams = match (download_has_teams, groups_fit) {
            _ if has_groups && list.has_team_column => Teams::Listed,
            (true, true) => Teams::Listed,
            (true, false) => Teams::Unlisted,
            (false, true) => Teams::Possible,
            (false, false) => Teams::None,
        };
        Self {
            list,
            uploads,
            teams,
        }
    }

    /// Whether the roster's groups are teams, whose members are graded on each other's uploads.
    pub fn has_teams(&self) -> bool {
        self.teams == Teams::Listed
    }

    /// They get 0 only if the files show that they handed in nothing.
    pub fn of(&self, person: &Person, is_any_unmatched: bool) -> Absence {
        let team = person.team.as_deref().map(team_key);
        let has_group_uploaded = team.is_some_and(|team| self.uploads.contains_key(&team));
        match (&self.teams, has_group_uploaded) {
            _ if person.has_handed_in => Absence::NotInClass,
            (Teams::Listed, true) => Absence::MaybeInTeam,
            _ if self.list.has_status => Absence::NothingHandedIn,
            (Teams::Possible, true) | (Teams::Unlisted, _) => Absence::MaybeInTeam,
            _ if is_any_unmatched => Absence::MaybeUnmatched,
            _ => Absence::NothingHandedIn,
        }
    }
}
