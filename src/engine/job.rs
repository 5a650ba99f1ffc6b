//! An upload that is to be judged, and what the record of attempts asks of whoever judges it.

use crate::intake::Entry;
use crate::model::{Choice, Judged, Versions};
use crate::store::{self, Edition};

pub struct Job {
    pub entry: Entry,
    /// The tutors' choices of files in it.
    pub choices: Vec<Choice>,
}

/// Stores what was judged in one task, and returns the name of its file.
pub type KeepJudged<'a> = &'a (dyn Fn(&Judged) -> Result<String, store::Error> + Sync);

/// The name of each task, and of the file with what was judged in it.
pub type TaskFiles = Vec<(Option<String>, String)>;

/// Tests of the record put a fake in its place, which starts no process.
pub trait UploadJudge: Sync {
    fn edition(&self) -> Edition;

    /// The hashes of the sources that it would judge. Nothing is run for this.
    fn source_hashes(&self, job: &Job) -> Versions;

    /// In a sheet, the hash of the files that are not source code.
    fn other_files(&self, job: &Job) -> Option<String>;

    /// Hands each task to `keep` as soon as it is judged, so that a class needs little memory.
    /// If it `tries_references`, it also returns what was judged of those.
    fn judge(
        &self,
        jobs: &[Job],
        tries_references: bool,
        keep: KeepJudged,
    ) -> Result<(Vec<TaskFiles>, Judged), store::Error>;
}

impl From<Entry> for Job {
    fn from(entry: Entry) -> Self {
        Self {
            entry,
            choices: Vec::new(),
        }
    }
}
