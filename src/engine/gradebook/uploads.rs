//! The upload behind a mark, for showing its sources and for running it again.

use super::book::Gradebook;
use super::student::Student;
use crate::engine::job::Job;
use crate::intake::Entry;
use crate::model::{Choice, SubmissionResult};
use crate::report::Program;
use crate::report::feedback::Replay;
use crate::store::{Error, Files, KeptUpload};

impl Gradebook {
    /// A result that has only the student with this `id`, and the sources of their `program`.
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
            .and_then(|number| student.attempts.get(number.checked_sub(1)?));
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
}
