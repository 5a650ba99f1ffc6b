//! Takes each step in a real folder and in the model.

use itertools::Itertools;
use tempfile::TempDir;

use super::model::{Exercise, Model, Roster, STUDENTS, Upload};
use super::tutor::{Kill, Tutor};
use crate::engine::gradebook::Gradebook;
use crate::model::Points;

#[derive(Debug, Clone, Copy)]
pub enum Step {
    /// On the platform, from where the next download has it.
    HandIn {
        student: usize,
        quality: i64,
    },
    /// The download that is so many hand-ins old.
    Grade {
        age: usize,
        has_times: bool,
    },
    Update {
        student: usize,
        quality: i64,
        has_time: bool,
    },
    Merge {
        age: usize,
    },
    Regrade,
    Edit {
        keeps_best: bool,
        counts_lateness: bool,
    },
    ChangeTeam {
        student: usize,
        team: Option<u8>,
    },
    Extend {
        student: usize,
        day: i64,
    },
    /// By hand, and without a version unless the student has had several attempts.
    Override {
        student: usize,
        adds: bool,
    },
    Review {
        student: usize,
    },
    Handover {
        student: usize,
        carries: bool,
    },
    /// Or takes that back.
    Withdraw {
        student: usize,
        place: usize,
    },
}

pub fn play(keeps_best: bool, steps: &[(Step, Option<Kill>)]) {
    let mut tutor = Tutor::after_first_grading(keeps_best);
    for &(step, kill) in steps {
        tutor.take(step, kill);
    }
}

impl Tutor {
    pub fn after_first_grading(keeps_best: bool) -> Self {
        // Each command waits for the disk, which in memory takes no time.
        let desk = TempDir::new_in("/dev/shm").or_else(|_| TempDir::new());
        let mut tutor = Self {
            desk: desk.unwrap(),
            model: Model::default(),
            exercise: Exercise {
                edition: 0,
                keeps_best,
                counts_lateness: true,
            },
            roster: Roster {
                teams: [Some(0), Some(0), None, None],
                ..Roster::default()
            },
            downloads: vec![Vec::new()],
            serial: 0,
            deliveries: 0,
            results: Vec::new(),
            overrides: Vec::new(),
            reviews: Vec::new(),
            amount: 0,
        };
        tutor.take(
            Step::HandIn {
                student: 0,
                quality: 1,
            },
            None,
        );
        tutor.take(
            Step::HandIn {
                student: 2,
                quality: 2,
            },
            None,
        );
        tutor.downloads.drain(..2);
        tutor.take(
            Step::Grade {
                age: 0,
                has_times: true,
            },
            None,
        );
        tutor
    }

    pub fn take(&mut self, step: Step, kill: Option<Kill>) {
        let mut is_committed = false;
        match step {
            Step::HandIn { student, quality } => {
                let mut download = self.download(0);
                download.retain(|upload| upload.sender != student);
                download.push(self.new_upload(student, quality));
                download.sort_by_key(|upload| upload.sender);
                return self.downloads.push(download);
            }
            Step::Edit {
                keeps_best,
                counts_lateness,
            } => {
                let edition = self.exercise.edition + 1;
                return self.exercise = Exercise {
                    edition,
                    keeps_best,
                    counts_lateness,
                };
            }
            Step::ChangeTeam { student, team } => return self.roster.teams[student] = team,
            Step::Extend { student, day } => return self.roster.extensions[student] = day,
            Step::Grade { age, has_times } => {
                is_committed = self.grade(&self.download(age), has_times, kill)
            }
            Step::Regrade => is_committed = self.grade(&[], false, kill),
            Step::Update {
                student,
                quality,
                has_time,
            } => is_committed = self.update(student, quality, has_time, kill),
            Step::Merge { age } => is_committed = self.merge(&self.download(age), kill),
            Step::Withdraw { student, place } => is_committed = self.withdraw(student, place, kill),
            Step::Override { student, adds } => self.write_override(student, adds),
            Step::Review { student } => self.review(student),
            Step::Handover { student, carries } => self.hand_over(student, carries),
        }
        self.results = Gradebook::open(&self.path("out"))
            .unwrap()
            .results()
            .unwrap()
            .submissions;
        let marks = self
            .results
            .iter()
            .map(|result| result.points)
            .collect_vec();
        let expected =
            (0..STUDENTS).map(|student| Some(Points::ONE.share(self.model.mark(student)?, 1)));
        assert_eq!(marks, expected.collect_vec(), "after {step:?}");
        if is_committed {
            self.model.remember_command();
        }
    }

    fn download(&self, age: usize) -> Vec<Upload> {
        self.downloads[self.downloads.len().saturating_sub(age + 1)].clone()
    }
}
