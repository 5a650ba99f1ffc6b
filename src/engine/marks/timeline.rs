//! Follows each decision through a student's attempts.
//!
//! A decision counts for the attempt that the tutor saw. At the next attempt it is outdated, and
//! keeps the mark open until a tutor carries it over, drops it, or decides the same thing anew.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::decisions::{Decision, Given, OnOne};
use crate::model::{Amount, Choice, Versions, is_same_version, version_of};
use crate::store::Binding;

pub struct Timeline<'a> {
    /// The attempts that are not withdrawn, in their order. Somebody without one has a step for that.
    pub steps: Vec<Step>,
    /// The version of each withdrawn attempt, with the step that came before it.
    pub withdrawn: Vec<(&'a str, usize)>,
    /// The step that a decision without a version means, unless `has_changed` holds.
    pub current: usize,
    /// Whether the results have ever shown other attempts for this student. A tutor may be looking at those.
    pub has_changed: bool,
    pub given: &'a OnOne,
    pub bindings: Option<&'a BTreeMap<String, Binding>>,
}

#[derive(Default)]
pub struct Step {
    /// Until the attempt's verdicts are read, only `versions.attempt` is known.
    pub versions: Versions,
    /// In a sheet, the hash of the files that are not source code.
    pub other_files: Option<String>,
    pub import: Option<Import>,
}

/// What results without a record said about an attempt.
pub struct Import {
    pub versions: Versions,
    pub has_counted: bool,
}

/// How one decision stands to one attempt.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    Counts,
    Outdated,
    /// It does not say which of several attempts it was made for.
    Vague,
    /// The tutor knew this attempt, and meant another. The next new one outdates the decision.
    Idle,
    /// It has nothing to do with this attempt.
    Absent,
}

pub struct Placed<'a, T> {
    pub given: &'a Given<T>,
    /// The step that it was made for. `None` if that attempt is withdrawn, or not the student's.
    pub made_for: Option<usize>,
    /// That of the attempt that it was made for.
    pub version: String,
    /// The latest step that the tutor knew of, where that is known.
    seen: Option<usize>,
    is_vague: bool,
    /// One for each step.
    pub standings: Vec<Standing>,
}

impl<'a> Timeline<'a> {
    /// The choices that count for a step, and how each of all choices stands there.
    pub fn choices(&self, step: usize) -> (Vec<Choice>, Vec<Standing>) {
        let all = self.follow(&self.given.choices);
        let counting = all
            .iter()
            .filter(|one| one.standings[step] == Standing::Counts);
        // For each task, the student's own beats the team's, and one with a version one without.
        let ranked = counting.sorted_by_key(|one| {
            (
                !one.given.is_team,
                one.made_for,
                one.given.entry.version.is_some(),
            )
        });
        let choices = ranked
            .rev()
            .map(|one| &one.given.entry)
            .unique_by(|choice| &choice.task);
        let standings = all.iter().map(|one| one.standings[step]);
        (choices.cloned().collect(), standings.collect())
    }

    /// What the record has to remember so that `given` keeps its meaning when further attempts come.
    /// `None` if it names an attempt exactly, or none at all.
    pub fn binding<T: Decision>(&self, given: &Given<T>) -> Option<Binding> {
        if let Some(known) = self.bound(given) {
            return Some(known.clone());
        }
        let placed = self.place(given);
        let version_at = |step: usize| self.steps[step].versions.attempt.clone();
        let version = version_at(placed.made_for?);
        let written = given.entry.version();
        let is_exact = written.is_some_and(|written| is_same_version(written, &version));
        (!is_exact).then(|| Binding {
            version,
            seen: placed.seen.map(version_at),
        })
    }

    pub(super) fn follow<T: Decision>(&self, given: &'a [Given<T>]) -> Vec<Placed<'a, T>> {
        let mut all = Vec::from_iter(given.iter().map(|one| self.place(one)));
        for step in 0..self.steps.len() {
            let standings = Vec::from_iter(all.iter().map(|one| self.standing(one, step, &all)));
            for (one, standing) in all.iter_mut().zip(standings) {
                one.standings.push(standing);
            }
        }
        all
    }

    fn bound<T: Decision>(&self, given: &Given<T>) -> Option<&Binding> {
        self.bindings?.get(&given.entry.key())
    }

    fn place<'g, T: Decision>(&self, given: &'g Given<T>) -> Placed<'g, T> {
        let (version, seen) = match self.bound(given) {
            Some(binding) => (Some(&*binding.version), binding.seen.as_deref()),
            None => (given.entry.version(), given.seen.as_deref()),
        };
        let is_vague = self.is_vague(version, given);
        let (made_for, seen) = match version {
            // It was written after they had left.
            None if given.former_team.is_some() => (None, None),
            _ if is_vague => (None, None),
            None => (Some(self.current), Some(self.steps.len() - 1)),
            Some(version) => (
                self.find(version, given.entry.part()),
                seen.and_then(|seen| {
                    self.find(seen, None)
                        .or_else(|| self.before_withdrawn(seen))
                }),
            ),
        };
        let known = made_for.map(|step| &*self.steps[step].versions.attempt);
        Placed {
            given,
            made_for,
            version: version_of(known.or(version).unwrap_or_default()),
            seen: seen.filter(|_| made_for.is_some()),
            is_vague,
            standings: Vec::new(),
        }
    }

    /// A tutor may have marked in a copy of the folder, and so never have seen the latest attempt.
    fn is_vague<T: Decision>(&self, version: Option<&str>, given: &Given<T>) -> bool {
        if !self.has_changed || given.former_team.is_some() {
            return false;
        }
        let Some(version) = version else {
            return true;
        };
        if self.find_exactly(version).is_some() {
            return false;
        }
        // Attempts that differ only in their data files have the same hash of sources.
        let part = given.entry.part();
        let Some(found) = self.find(version, part) else {
            return false;
        };
        let is_rival = |step: usize| {
            step != found
                && self.fits(step, version, part)
                && !self.has_same_task(found, step, part)
        };
        !self.withdrawn.is_empty() || (0..self.steps.len()).any(is_rival)
    }

    /// The step with this version. A hash of sources may fit several, and then means the current one.
    fn find(&self, version: &str, part: Option<&str>) -> Option<usize> {
        let latest_first = (0..self.steps.len()).rev();
        let mut likeliest_first = [self.current].into_iter().chain(latest_first);
        self.find_exactly(version)
            .or_else(|| likeliest_first.find(|&step| self.fits(step, version, part)))
    }

    fn find_exactly(&self, version: &str) -> Option<usize> {
        let mut steps = self.steps.iter();
        steps.position(|step| is_same_version(&step.versions.attempt, version))
    }

    fn fits(&self, step: usize, version: &str, part: Option<&str>) -> bool {
        let step = &self.steps[step];
        let former = step.import.as_ref().map(|import| &import.versions);
        step.versions.include(version, part) || former.is_some_and(|old| old.include(version, part))
    }

    fn before_withdrawn(&self, version: &str) -> Option<usize> {
        let mut withdrawn = self.withdrawn.iter();
        Some(withdrawn.find(|(own, _)| is_same_version(own, version))?.1)
    }

    /// `all` know their standings at the earlier steps.
    fn standing<T: Decision>(&self, one: &Placed<T>, step: usize, all: &[Placed<T>]) -> Standing {
        let entry = &one.given.entry;
        let is_unchanged_since = |other: usize| self.has_same_task(other, step, entry.part());
        let is_decided_anew = || {
            let mut newer = all.iter().filter(|other| other.made_for == Some(step));
            newer.any(|other| T::supersedes(other.given, one.given))
        };
        if one.is_vague {
            return match is_decided_anew() {
                true => Standing::Absent,
                false => Standing::Vague,
            };
        }
        let has_left = one.given.former_team.is_some();
        if has_left && one.made_for.is_none_or(|own| step < own) {
            return Standing::Absent;
        }
        if one.made_for == Some(step) && (has_left || self.was_beaten(one)) {
            return self.after_handover(step).unwrap_or(Standing::Outdated);
        }
        if one
            .made_for
            .is_some_and(|own| own == step || (is_unchanged_since(own) && !has_left))
        {
            return Standing::Counts;
        }
        if Some(step) <= one.seen && !has_left {
            return match entry.on_the_total() {
                Some(_) => Standing::Counts,
                None if Some(step) > one.made_for => Standing::Idle,
                None => Standing::Absent,
            };
        }
        let is_new_here =
            one.made_for.is_none() && step == self.before_withdrawn(&one.version).unwrap_or(0);
        let before = match one.standings.last() {
            _ if is_new_here => Standing::Outdated,
            Some(before) => *before,
            None => Standing::Absent,
        };
        match before {
            Standing::Absent => Standing::Absent,
            Standing::Counts if is_unchanged_since(step - 1) => Standing::Counts,
            _ if is_decided_anew() => Standing::Absent,
            _ => self
                .after_handover(step)
                .unwrap_or_else(|| self.without_handover(one, step)),
        }
    }

    /// Format 1 asked nobody about a decision for another attempt that it knew, and its marks stand.
    fn without_handover<T: Decision>(&self, one: &Placed<T>, step: usize) -> Standing {
        if self.in_format_1(step).is_none() || self.was_beaten(one) {
            return Standing::Outdated;
        }
        match one.made_for {
            Some(own) if self.in_format_1(own).is_some() => Standing::Idle,
            None if T::IS_FORGOTTEN_BY_FORMAT_1 => Standing::Absent,
            _ => Standing::Outdated,
        }
    }

    /// Whether it is a total that format 1 let another attempt beat. That may have cancelled a zero for copying.
    fn was_beaten<T: Decision>(&self, one: &Placed<T>) -> bool {
        let sets_the_total = matches!(one.given.entry.on_the_total(), Some(Amount::Points(_)));
        let import = one.made_for.and_then(|own| self.in_format_1(own));
        sets_the_total && one.seen.is_none() && import.is_some_and(|import| !import.has_counted)
    }

    /// Format 1 knew an attempt only by its sources.
    fn in_format_1(&self, step: usize) -> Option<&Import> {
        let import = self.steps[step].import.as_ref();
        import.filter(|import| import.versions.attempt.is_empty())
    }

    /// Whether tutors have carried the earlier decisions over to this step, or dropped them.
    /// What they say at a later attempt holds for those in between too.
    fn after_handover(&self, step: usize) -> Option<Standing> {
        let handovers = self.given.handovers.iter();
        let placed = handovers.filter_map(|one| Some((self.find(&one.entry.version, None)?, one)));
        let nearest = placed
            .filter(|(own, _)| *own >= step)
            .min_set_by_key(|(own, one)| (*own, one.is_team));
        let mut answers = nearest.iter().map(|(_, one)| one.entry.carries);
        let carries = answers.all_equal_value().ok()?;
        Some(if carries {
            Standing::Counts
        } else {
            Standing::Absent
        })
    }

    /// In a sheet, a change in one task leaves the decisions on the others alone.
    fn has_same_task(&self, one: usize, other: usize, part: Option<&str>) -> bool {
        let one = &self.steps[one];
        let other = &self.steps[other];
        let agree = |one: &Versions, other: &Versions| {
            one.of_task(part).is_some() && one.of_task(part) == other.of_task(part)
        };
        match (&one.import, &other.import) {
            (Some(one), Some(other)) => agree(&one.versions, &other.versions),
            _ => {
                let has_same_data =
                    one.other_files.is_some() && one.other_files == other.other_files;
                has_same_data && agree(&one.versions, &other.versions)
            }
        }
    }
}
