//! What was judged of each of a student's attempts, in the order in which they came.

use serde_json::json;

use super::book::Gradebook;
use super::student::Student;
use crate::engine::marks::{Import, OnOne, Step, Timeline};
use crate::engine::score::{row, worded};
use crate::model::{CaseResult, Choice, Finding, Judged, Note, Unusable, Versions, hash_files};
use crate::store::{Error, Files, Judging, KeptUpload};

/// Under this the record keeps what was judged of an upload with these choices of files.
pub fn judging_key(upload: &KeptUpload, choices: &[Choice]) -> String {
    let choices = Vec::from_iter(choices.iter().map(|choice| (&choice.task, &choice.grade)));
    format!("{} {}", upload.hash, json!([upload.platform, choices]))
}

impl Gradebook {
    /// Each attempt that can count, with the tutors' choices of files in it.
    pub fn attempts_with_choices(&self, student: &Student) -> Vec<(usize, Vec<Choice>)> {
        let timeline = self.timeline(student, self.decisions.about(&student.id));
        let live = student.live(&self.record).into_iter().enumerate();
        live.map(|(step, attempt)| (attempt, self.choices(student, &timeline, step)))
            .collect()
    }

    /// It knows nothing yet that takes reading a file.
    pub fn timeline<'a>(&'a self, student: &Student, given: &'a OnOne) -> Timeline<'a> {
        let attempt = |index: &usize| &self.record.attempts[*index];
        let step = |version: &str| Step {
            versions: Versions::new(version, "", &[]),
            ..Step::default()
        };
        let mut steps = Vec::new();
        let mut withdrawn = Vec::new();
        for attempt in student.attempts.iter().map(attempt) {
            if attempt.is_withdrawn || student.absence.is_some() {
                withdrawn.push((&*attempt.version, steps.len().saturating_sub(1)));
                continue;
            }
            let import = attempt.imported.as_ref().map(|imported| Import {
                versions: imported.versions.clone(),
                has_counted: imported.has_counted,
            });
            steps.push(Step {
                import,
                ..step(&attempt.version)
            });
        }
        if steps.is_empty() {
            steps.push(step(&hash_files([])));
        }
        let shown = self
            .record
            .shown
            .get(&student.id)
            .filter(|_| self.record.keeps_best());
        let is_shown = |step: &Step| {
            let former = step.import.as_ref().map(|import| &import.versions);
            shown.is_some_and(|shown| {
                former
                    .into_iter()
                    .chain([&step.versions])
                    .any(|own| own.include(shown, None))
            })
        };
        Timeline {
            current: steps.iter().position(is_shown).unwrap_or(steps.len() - 1),
            has_changed: self.record.changed.contains(&student.id),
            steps,
            withdrawn,
            given,
            bindings: self.record.bindings.get(&student.id),
        }
    }

    /// With what was judged at each step.
    pub fn judged_timeline<'a>(
        &'a self,
        student: &Student,
        given: &'a OnOne,
    ) -> Result<(Timeline<'a>, Vec<Judged>), Error> {
        let mut timeline = self.timeline(student, given);
        let mut verdicts = Vec::new();
        for (step, attempt) in student.live(&self.record).into_iter().enumerate() {
            let choices = self.choices(student, &timeline, step);
            let (mut judged, other_files) = self.judged(attempt, &choices)?;
            if let Some(before) = verdicts
                .last()
                .filter(|_| self.record.came_by_update(&self.record.attempts[attempt]))
            {
                doubt_missing_tasks(&mut judged, before);
            }
            timeline.steps[step].other_files = other_files;
            verdicts.push(judged);
        }
        if verdicts.is_empty() {
            let absence = student.absence.clone().unwrap_or(Unusable::NotHandedIn);
            verdicts.push(self.blank(Finding::Unusable(absence)));
        }
        for (step, judged) in timeline.steps.iter_mut().zip(&verdicts) {
            step.versions =
                Versions::new(&step.versions.attempt, &judged.source_hash, &judged.tasks);
        }
        Ok((timeline, verdicts))
    }

    fn choices(&self, student: &Student, timeline: &Timeline, step: usize) -> Vec<Choice> {
        let (mut choices, _) = timeline.choices(step);
        choices.retain(|choice| !self.is_between_uploads(choice, &student.id));
        choices.sort_by(|one, other| one.task.cmp(&other.task));
        choices
    }

    /// Only an attempt without its files keeps the verdicts of an earlier exercise.
    pub(super) fn judging(&self, attempt: usize, choices: &[Choice]) -> Option<&Judging> {
        let attempt = &self.record.attempts[attempt];
        let Some(upload) = attempt.upload() else {
            return attempt.imported_judging();
        };
        let judging = self.record.judgings.get(&judging_key(upload, choices));
        judging.filter(|judging| judging.stamp == self.record.exercise.stamp())
    }

    /// The verdicts of an attempt, and the hash of its files that are not source code.
    fn judged(
        &self,
        attempt: usize,
        choices: &[Choice],
    ) -> Result<(Judged, Option<String>), Error> {
        if let Files::Unreadable(cause) = &self.record.attempts[attempt].files {
            return Ok((self.blank(Finding::Unusable(cause.clone())), None));
        }
        let Some(judging) = self.judging(attempt, choices) else {
            return Ok((self.blank(Finding::NotJudged), None));
        };
        let mut judged = self.contents.judged(judging)?;
        let is_noted = judged
            .notes
            .iter()
            .any(|note| note.note == Note::NotRegraded);
        if judging.stamp != self.record.exercise.stamp() && !is_noted {
            judged.notes.push(worded(Note::NotRegraded));
        }
        // The marks of imported results stand.
        if self.record.attempts[attempt].upload().is_some() {
            self.open_suspect_failures(&mut judged);
        }
        Ok((judged, judging.other_files.clone()))
    }

    /// The exercise's cases, all with one finding.
    pub(super) fn blank(&self, finding: Finding) -> Judged {
        let mut blank = self.record.exercise.blank.clone();
        for case in &mut blank.cases {
            set_finding(case, finding.clone());
        }
        blank
    }
}

/// A late upload with only some of a sheet's tasks may be meant to add to the attempt `before` it.
fn doubt_missing_tasks(judged: &mut Judged, before: &Judged) {
    let is_missing = |case: &CaseResult| matches!(case.finding, Some(Finding::TaskMissing { .. }));
    for (case, earlier) in judged.cases.iter_mut().zip(&before.cases) {
        let was_there = !earlier
            .finding
            .as_ref()
            .is_some_and(Finding::is_nothing_to_read);
        if is_missing(case) && was_there {
            set_finding(case, Finding::TaskLeftOut);
        }
    }
}

fn set_finding(case: &mut CaseResult, finding: Finding) {
    *case = CaseResult {
        hidden: case.hidden,
        bonus: case.bonus,
        ..row(&case.name, &case.group, case.max_points, finding.into())
    };
}
