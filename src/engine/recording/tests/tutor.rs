//! What a tutor has on their desk, beside the model of their results folder.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::model::{Exercise, Model, Roster, STUDENTS, Upload};
use crate::model::SubmissionResult;

pub const NAMES: [&str; STUDENTS] = ["anna", "ben", "cem", "dora"];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kill {
    WhileJudging,
    BeforeCommit,
    AfterCommit,
}

pub struct Tutor {
    pub desk: TempDir,
    pub model: Model,
    /// As they are on the tutor's desk. The folder learns of them with the next command.
    pub exercise: Exercise,
    pub roster: Roster,
    pub downloads: Vec<Vec<Upload>>,
    pub serial: i64,
    pub deliveries: usize,
    /// The marks as the folder has them now.
    pub results: Vec<SubmissionResult>,
    /// The tables of the tutors' files, each with what it is about.
    pub overrides: Vec<(String, String)>,
    pub reviews: Vec<(String, String)>,
    pub amount: i64,
}

impl Tutor {
    pub fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join(name)
    }

    pub fn new_upload(&mut self, sender: usize, quality: i64) -> Upload {
        self.serial += 1;
        Upload {
            serial: self.serial,
            sender,
            quality,
            ..Upload::default()
        }
    }
}

pub fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
