//! One row of the results, before it has a mark.

use itertools::Itertools;

use crate::model::{Origin, Unusable};
use crate::store::Record;

/// One person, or a group that a platform treats as one. Attempts are named by their index in the record.
#[derive(Debug, Clone, Default)]
pub struct Student {
    pub id: String,
    pub name: String,
    /// All but what belongs to one attempt, such as its time.
    pub origin: Origin,
    /// Their ids on the roster and in other downloads.
    pub aliases: Vec<String>,
    /// Their positions on the roster.
    pub people: Vec<usize>,
    /// The positions on the roster of everyone in their team, themselves included.
    pub team: Vec<usize>,
    /// What the download calls their team. `origin` has the roster's name for it.
    pub team_in_download: Option<String>,
    /// The teams that they were in when one of their attempts counted, and that they have left.
    pub former_teams: Vec<String>,
    /// What came under their own name. The same files may be here twice.
    pub own: Vec<usize>,
    /// Their own attempts and their team's, each once, the earliest first. Withdrawn ones keep their place.
    pub attempts: Vec<usize>,
    /// Why no attempt counts for them.
    pub absence: Option<Unusable>,
    /// Whether the results have a row for them. Not so if all that bore their name is withdrawn.
    pub has_row: bool,
}

impl Student {
    /// The attempts that can count.
    pub fn live(&self, record: &Record) -> Vec<usize> {
        let attempts = self.attempts.iter().copied();
        let live = attempts.filter(|&index| !record.attempts[index].is_withdrawn);
        live.filter(|_| self.absence.is_none()).collect()
    }

    /// Counted from 1, as tutors see it.
    pub fn number_of(&self, attempt: usize) -> Option<usize> {
        Some(self.attempts.iter().position(|own| *own == attempt)? + 1)
    }

    /// Their attempt with the same files as the one at `index` in the record.
    pub fn attempt_like(&self, index: usize, record: &Record) -> Option<usize> {
        let version = &record.attempts[index].version;
        let mut attempts = self.attempts.iter().copied();
        attempts.find(|&own| record.attempts[own].version == *version)
    }

    /// Sorts the attempts, and keeps only the first with the same files.
    pub(super) fn put_attempts_in_order(&mut self, record: &Record) {
        let attempt = |index: usize| &record.attempts[index];
        let by_arrival = self.attempts.iter().copied();
        let by_arrival = by_arrival.sorted_by_key(|&index| (attempt(index).delivery, index));
        let mut ordered: Vec<usize> = Vec::new();
        for index in by_arrival.unique_by(|&index| &attempt(index).version) {
            // A download may reach the tutor after an upload that is newer than it.
            let time = attempt(index).submitted();
            let is_later = |&other: &usize| time.is_some() && attempt(other).submitted() > time;
            let place = ordered.iter().position(is_later).unwrap_or(ordered.len());
            ordered.insert(place, index);
        }
        self.attempts = ordered;
    }
}
