//! Who is in the class: a tutor's own list, or a platform's sheet.

mod absent;
mod amend;
mod key;
mod lateness;
mod list;
mod matching;
mod people;
mod terms;
#[cfg(test)]
mod tests;

pub use absent::{Absence, Absences};
pub use key::key as id_key;
pub use list::{ClassList, Person};
pub use matching::{
    Candidate, is_called_otherwise, is_called_otherwise_than, is_groups_upload, is_teams, team_key,
    words as name_words,
};
pub use people::{EXCUSED, Roster, is_anonymous, split_assignment};
pub use terms::RosterChange;
