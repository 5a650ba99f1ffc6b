//! What a course file says.

use std::path::PathBuf;

use crate::exercise::Assignment;
use crate::intake::Roster;
use crate::model::{CourseTerms, LateTerms, Moment, Zone};
use crate::report::total::{Rules, Sheet};

pub struct Course {
    /// As the user typed it.
    pub file: String,
    pub title: String,
    pub roster: Roster,
    pub timezone: Option<Zone>,
    pub admission: Rules,
    pub late: Option<LateTerms>,
    pub free_days: u32,
    pub sheets: Vec<PlannedSheet>,
    pub exceptions: Vec<Exception>,
    pub former: Vec<Former>,
    /// Each is all the names and ids of one person.
    pub people: Vec<Vec<String>>,
}

pub struct PlannedSheet {
    pub name: String,
    /// With its path. `None` if it is still to be written.
    pub exercise: Option<(PathBuf, Assignment)>,
    pub class: Option<PathBuf>,
    /// Only read once the class is there.
    pub roster: Option<Roster>,
    pub deadline: Option<Moment>,
    /// Its points, its pass mark and its names.
    pub heading: Sheet,
}

pub struct Exception {
    /// A position on the roster.
    pub person: usize,
    /// An index into the sheets.
    pub sheet: usize,
    pub extra_days: u32,
    pub is_excused: bool,
}

/// What held for someone before they moved to the team or the repository that the roster has today.
pub struct Former {
    /// A position on the roster.
    pub person: usize,
    /// The index of the last sheet for which it holds.
    pub until: usize,
    /// Empty if they had none, and `None` if that has not changed. The same goes for the repository.
    pub team: Option<String>,
    pub repository: Option<String>,
}

impl Course {
    pub fn reseed(&mut self, seed: u64) {
        let exercises = self.sheets.iter_mut().flat_map(|sheet| &mut sheet.exercise);
        exercises.for_each(|(_, assignment)| assignment.reseed(seed));
    }

    pub fn warnings(&self) -> impl Iterator<Item = String> {
        let rosters = self
            .sheets
            .iter()
            .flat_map(|sheet| &sheet.roster)
            .chain([&self.roster]);
        rosters.filter_map(|roster| roster.sheet.warning.clone())
    }

    /// All that students' programs must not see.
    pub fn places(&self) -> Vec<PathBuf> {
        let mut places = vec![self.roster.sheet.path.clone()];
        for sheet in &self.sheets {
            places.extend(sheet.class.clone());
            places.extend(sheet.roster.iter().map(|roster| roster.sheet.path.clone()));
            places.extend(sheet.exercise.iter().map(|(path, _)| path.clone()));
        }
        places
    }

    /// Without allowances and a stamp.
    pub fn terms_of(&self, sheet: &PlannedSheet) -> CourseTerms {
        CourseTerms {
            late: self.late,
            deadline: sheet.deadline,
            timezone: self.timezone.clone(),
            free_days: self.free_days,
            ..CourseTerms::default()
        }
    }

    pub fn exceptions_of(
        &self,
        person: Option<usize>,
        sheet: usize,
    ) -> impl Iterator<Item = &Exception> {
        self.exceptions
            .iter()
            .filter(move |one| Some(one.person) == person && one.sheet == sheet)
    }

    pub fn grace_seconds(&self) -> i64 {
        60 * self.late.map_or(0, |terms| terms.grace_minutes)
    }

    /// The last second of a deadline that is moved by these `extra_days`.
    pub fn last_second(&self, deadline: Moment, extra_days: u32) -> i64 {
        let zone = self.timezone.clone().or_else(Zone::of_this_computer);
        Zone::local(zone.as_ref(), deadline)
            .days_later(extra_days)
            .first_second(zone.as_ref())
            + 59
    }
}

impl PlannedSheet {
    pub fn heading_of(name: &str, assignment: &Assignment) -> Sheet {
        let mut sheet = Sheet::pending(name, assignment.regular_points());
        sheet.most = assignment.points_with_bonus();
        sheet.pass = assignment.marks.pass;
        sheet.names.extend([
            assignment.name.clone(),
            assignment.title.en.clone(),
            assignment.title.de.clone(),
        ]);
        sheet
    }
}
