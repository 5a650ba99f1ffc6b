//! The mark of one student, and of each of their attempts.

use itertools::Itertools;
use serde_json::json;

use super::book::Gradebook;
use super::lateness;
use super::student::Student;
use crate::engine::job::Job;
use crate::engine::marks::{
    Attribution, ByHand, Import, Marked, OnOne, Step, Timeline, best_of, mark,
};
use crate::engine::score::{row, worded};
use crate::engine::workers;
use crate::intake::Entry;
use crate::model::{
    CaseResult, Choice, Finding, Judged, Keep, Note, Origin, Results, SubmissionResult, Unusable,
    Versions, hash_files, version_of,
};
use crate::report::Program;
use crate::report::feedback::Replay;
use crate::store::{Error, Files, Judging, KeptUpload};

/// Under this the record keeps what was judged of an upload with these choices of files.
pub fn judging_key(upload: &KeptUpload, choices: &[Choice]) -> String {
    let choices = Vec::from_iter(choices.iter().map(|choice| (&choice.task, &choice.grade)));
    format!("{} {}", upload.hash, json!([upload.platform, choices]))
}

impl Gradebook {
    /// The top of `results.json`, without submissions.
    pub fn heading(&self) -> Results {
        let heading = &self.record.exercise.heading;
        let nothing = self.blank(Finding::Unusable(Unusable::NotHandedIn));
        let blank = mark(
            nothing,
            Attribution::default(),
            &heading.marks,
            &ByHand::default(),
        );
        Results {
            blank: Some(Box::new(blank)),
            ..heading.clone()
        }
    }

    /// The whole class at once. Where one student at a time will do, [`Self::result`] needs far less memory.
    pub fn results(&self) -> Result<Results, Error> {
        let students = self.rows().collect_vec();
        // Starting threads takes longer than marking a few students.
        let threads = workers::cores().min(students.len().div_ceil(workers::BATCH));
        let submissions = workers::map(&students, threads, |student| self.result(student));
        Ok(Results {
            submissions: submissions.into_iter().try_collect()?,
            ..self.heading()
        })
    }

    pub fn result(&self, student: &Student) -> Result<SubmissionResult, Error> {
        Ok(self.marked(student)?.result)
    }

    /// A result that has only the student with this `id`, and the sources of their `program`. It takes reading one task alone.
    pub fn sources(&self, id: &str, program: &Program) -> Result<SubmissionResult, Error> {
        let Some(student) = self.student(id) else {
            return Ok(SubmissionResult::default());
        };
        let mut attempts = self.attempts_with_choices(student).into_iter();
        let shown = attempts.find(|(index, _)| student.number_of(*index) == program.attempt);
        let judging = shown.and_then(|(index, choices)| self.judging(index, &choices));
        let mut judging = judging.cloned().unwrap_or_default();
        judging
            .tasks
            .retain(|(task, _)| task.is_none() || *task == program.task);
        let judged = self.contents.judged(&judging)?;
        Ok(SubmissionResult {
            id: student.id.clone(),
            name: student.name.clone(),
            origin: student.origin.clone(),
            sources: judged.sources,
            tasks: judged.tasks,
            ..SubmissionResult::default()
        })
    }

    /// The attempt that counts, or that a tutor has to look at first.
    pub fn marked(&self, student: &Student) -> Result<Marked, Error> {
        let mut all = self.mark_each(student)?;
        if !self.keeps_best() {
            return Ok(all.swap_remove(all.len() - 1));
        }
        Ok(best_of(all))
    }

    /// One for each attempt that is not withdrawn, or one for having none.
    pub fn mark_each(&self, student: &Student) -> Result<Vec<Marked>, Error> {
        let (timeline, verdicts) =
            self.judged_timeline(student, self.decisions.about(&student.id))?;
        let live = student.live(&self.record);
        let marks = &self.record.exercise.heading.marks;
        let marked = |(step, judged): (usize, Judged)| {
            let by_hand = ByHand::at(&timeline, step, &self.decisions);
            let whose = Attribution {
                version: version_of(&timeline.steps[step].versions.attempt),
                ..self.attribution(student, &live, step)
            };
            let result = mark(judged, whose, marks, &by_hand);
            Marked { result, by_hand }
        };
        Ok(verdicts.into_iter().enumerate().map(marked).collect())
    }

    /// The upload that the results show for the student whom a tutor calls `name`.
    pub fn counting_upload(&self, name: &str) -> Result<Job, Error> {
        let refused = |cause: String| Error::refused(self.contents.folder(), cause);
        let student = self.find(name).map_err(refused)?;
        let number = self.result(student)?.attempt;
        let mut attempts = self.attempts_with_choices(student).into_iter();
        let shown = attempts.find(|(index, _)| student.number_of(*index) == number);
        let job = shown.and_then(|(index, choices)| {
            Some(self.job(student, self.record.attempts[index].upload()?, choices))
        });
        job.ok_or_else(|| refused(format!("it holds no upload of `{name}`")))
    }

    pub fn job(&self, student: &Student, upload: &KeptUpload, choices: Vec<Choice>) -> Job {
        let path = self.contents.upload_path(&upload.hash);
        let entry = Entry::kept(&student.id, &student.name, path, upload.platform);
        Job { entry, choices }
    }

    /// The command's arguments with which a tutor can run the upload of a `result` again.
    pub fn replay(&self, student: &Student, result: &SubmissionResult) -> Replay {
        let shown = result
            .attempt
            .and_then(|number| student.attempts.get(number - 1));
        let folder = match shown.map(|&index| &self.record.attempts[index]) {
            Some(attempt) if attempt.files == Files::Lost => self
                .record
                .delivery_of(attempt)
                .and_then(|one| one.path.clone()),
            _ => Some(self.contents.folder().to_string_lossy().into_owned()),
        };
        let exercise = &self.record.exercise;
        Replay::of_tutor(
            &exercise.heading,
            exercise.path.as_deref(),
            folder.as_deref(),
            result,
        )
    }

    pub fn keeps_best(&self) -> bool {
        self.record.exercise.heading.marks.keep == Some(Keep::Best)
    }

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
            .filter(|_| self.keeps_best());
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
    fn judging(&self, attempt: usize, choices: &[Choice]) -> Option<&Judging> {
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
        Ok((judged, judging.other_files.clone()))
    }

    /// The exercise's cases, all with one finding.
    fn blank(&self, finding: Finding) -> Judged {
        let mut blank = self.record.exercise.blank.clone();
        for case in &mut blank.cases {
            set_finding(case, finding.clone());
        }
        blank
    }

    /// One of the `earlier` attempts that may in truth have come after the one at `index`.
    fn may_be_later(&self, index: usize, earlier: &[usize]) -> Option<usize> {
        let record = &self.record;
        let attempt = &record.attempts[index];
        let is_named = |other: &&usize| {
            attempt.may_precede.as_ref() == Some(&record.attempts[**other].version)
        };
        // A download can be days old, so being graded after a mail does not make it the newer.
        let is_undated_mail = |other: &&usize| {
            let other = &record.attempts[**other];
            let is_download = attempt.submitted().is_some() && !record.came_by_update(attempt);
            is_download && other.submitted().is_none() && record.came_by_update(other)
        };
        earlier
            .iter()
            .find(is_named)
            .or(earlier.last().filter(is_undated_mail))
            .copied()
    }

    fn attribution(&self, student: &Student, live: &[usize], step: usize) -> Attribution {
        let mut whose = Attribution {
            id: student.id.clone(),
            name: student.name.clone(),
            origin: student.origin.clone(),
            ..Attribution::default()
        };
        let Some(&index) = live.get(step) else {
            return whose;
        };
        let attempt = &self.record.attempts[index];
        let rule = self.record.exercise.heading.marks.late.as_ref();
        let minutes_late =
            rule.and_then(|rule| lateness::minutes_late(&self.record, student, index, rule));
        if rule.is_some() && lateness::is_unknown(&self.record, student, attempt, minutes_late) {
            whose.doubts.push(Note::TimeUnknown);
        }
        if let Some(other) = self
            .may_be_later(index, &live[..step])
            .filter(|_| !self.keeps_best())
        {
            let other = student.number_of(other).unwrap_or_default();
            whose.doubts.push(Note::OrderUnclear { other });
        }
        let earlier = live[..step]
            .iter()
            .map(|&other| version_of(&self.record.attempts[other].version));
        let replaced = attempt
            .imported
            .iter()
            .flat_map(|imported| imported.replaces.clone());
        whose.attempt = student.number_of(index);
        whose.origin = Origin {
            late: attempt.origin.late,
            submitted: attempt.submitted(),
            minutes_late,
            replaces: replaced.chain(earlier).unique().collect(),
            ..whose.origin
        };
        whose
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
