//! Takes each step in a real folder and in the model.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use tempfile::TempDir;

use super::fake::{FakeJudge, date};
use super::model::{Decision, Effect, Exercise, Model, Roster, STUDENTS, Upload};
use crate::engine::gradebook::Gradebook;
use crate::engine::recording::{Change, Correction, Order};
use crate::intake;
use crate::model::{Points, Shard, SubmissionResult};
use crate::store::{self, ResultsFolder};

const NAMES: [&str; STUDENTS] = ["anna", "ben", "cem", "dora"];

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
    /// By hand, without a version.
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

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Kill {
    WhileJudging,
    BeforeCommit,
    AfterCommit,
}

pub struct Tutor {
    desk: TempDir,
    model: Model,
    /// As they are on the tutor's desk. The folder learns of them with the next command.
    exercise: Exercise,
    roster: Roster,
    downloads: Vec<Vec<Upload>>,
    serial: i64,
    deliveries: usize,
    merged: Option<(Exercise, Roster)>,
    /// The number of each student's attempt that the report shows.
    reported: Vec<Option<usize>>,
    /// The marks as the folder has them now.
    results: Vec<SubmissionResult>,
    /// The tables of the tutors' files, each with what it is about.
    overrides: Vec<(String, String)>,
    reviews: Vec<(String, String)>,
    amount: i64,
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
            merged: None,
            reported: Vec::new(),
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

    pub fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join(name)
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
            self.reported = self.results.iter().map(|result| result.attempt).collect();
        }
    }

    fn download(&self, age: usize) -> Vec<Upload> {
        self.downloads[self.downloads.len().saturating_sub(age + 1)].clone()
    }

    fn new_upload(&mut self, sender: usize, quality: i64) -> Upload {
        self.serial += 1;
        Upload {
            serial: self.serial,
            sender,
            quality,
            ..Upload::default()
        }
    }

    /// Without `uploads`, what the folder holds is graded again.
    fn grade(&mut self, uploads: &[Upload], has_times: bool, kill: Option<Kill>) -> bool {
        let roster = self.roster_with(if has_times { uploads } else { &[] });
        let is_committed =
            self.run_grade("out", uploads, Some(&csv(&roster)), Order::default(), kill);
        if is_committed {
            self.model.roster = roster;
            self.deliver(uploads, has_times);
            self.judge_all();
        }
        is_committed
    }

    fn update(&mut self, student: usize, quality: i64, has_time: bool, kill: Option<Kill>) -> bool {
        let upload = Upload {
            is_update: true,
            ..self.new_upload(student, quality)
        };
        let roster = format!(
            "login,submitted\n{},{}",
            NAMES[student],
            date(upload.serial)
        );
        let order = Order {
            is_update: true,
            ..Order::default()
        };
        let is_committed =
            self.run_grade("out", &[upload], has_time.then_some(&roster), order, kill);
        if is_committed {
            let time = &mut self.model.roster.times[student];
            *time = time.or(has_time.then_some(upload.serial));
            self.deliver(&[upload], has_time);
            self.judge_all();
        }
        is_committed
    }

    fn merge(&mut self, uploads: &[Upload], kill: Option<Kill>) -> bool {
        let roster = self.roster_with(uploads);
        let shards = [1, 2].map(|index| {
            let name = format!("shard-{index}");
            let _ = fs::remove_dir_all(self.path(&name));
            let order = Order {
                shard: Some(Shard { index, count: 2 }),
                ..Order::default()
            };
            self.run_grade(&name, uploads, Some(&csv(&roster)), order, None);
            self.path(&name)
        });
        let folder = ResultsFolder::claim(&self.path("out")).unwrap();
        let change = Change::merge(&folder, store::read_shards(&shards).unwrap(), false);
        if !conclude(&folder, change, kill) {
            return false;
        }
        let state = Some((self.exercise, roster.clone()));
        if self.merged != state {
            self.merged = state;
            self.model.exercise = self.exercise;
            self.model.roster = roster.clone();
        }
        self.deliver(uploads, false);
        // A shard judges what counts for somebody by the shard's own roster.
        let alone = Model {
            roster,
            uploads: uploads.to_vec(),
            ..Model::default()
        };
        let judged = (0..STUDENTS)
            .flat_map(|student| alone.live(student))
            .map(|upload| upload.serial)
            .collect_vec();
        for known in &mut self.model.uploads {
            known.is_timed |= uploads.iter().any(|upload| upload.serial == known.serial);
            if judged.contains(&known.serial) && self.model.exercise == self.exercise {
                known.judged_by = Some(self.exercise.edition);
            }
        }
        true
    }

    fn withdraw(&mut self, student: usize, place: usize, kill: Option<Kill>) -> bool {
        let Some(upload) = self.model.attempts(student).0.get(place).copied() else {
            return false;
        };
        let correction = Correction::Withdraw {
            student: NAMES[student],
            number: Some(place + 1),
            is_undone: upload.is_withdrawn,
        };
        let folder = ResultsFolder::claim(&self.path("out")).unwrap();
        let is_committed = conclude(&folder, Change::correct(&folder, &correction), kill);
        self.upload(upload.serial).is_withdrawn ^= is_committed;
        is_committed
    }

    fn write_override(&mut self, student: usize, adds: bool) {
        self.amount += 1;
        let (key, effect) = if adds {
            ("add", Effect::Add(self.amount))
        } else {
            ("points", Effect::Total(self.amount))
        };
        let table = format!(
            "[[override]]\nsubmission = '{}'\n{key} = {}\n",
            NAMES[student], self.amount
        );
        replace(&mut self.overrides, NAMES[student].to_owned(), table);
        write(&self.path("out/overrides.toml"), &joined(&self.overrides));
        let upload = self.serial_of(student, self.reported[student]);
        let seen = self.model.live(student).last().map(|latest| latest.serial);
        let decisions = &mut self.model.decisions;
        decisions.retain(|old| old.student != student || matches!(old.effect, Effect::Case(_)));
        decisions.push(Decision {
            student,
            effect,
            upload,
            seen,
        });
    }

    /// Writes what the marking page does, for the attempt that it shows.
    fn review(&mut self, student: usize) {
        self.amount += 1;
        let shown = self.results[student].clone();
        let seen = shown
            .latest_version()
            .map(|version| format!("seen = '{version}'\n"));
        let keys = format!(
            "case = 'run'\npoints = {}\n{}",
            self.amount % 10,
            seen.clone().unwrap_or_default()
        );
        self.write_review(student, "override", "override", &keys);
        let upload = self.serial_of(student, shown.attempt);
        let seen = seen.and(self.model.live(student).last().map(|latest| latest.serial));
        let decisions = &mut self.model.decisions;
        decisions.retain(|old| {
            old.student != student || old.upload != upload || !matches!(old.effect, Effect::Case(_))
        });
        decisions.push(Decision {
            student,
            effect: Effect::Case(self.amount % 10),
            upload,
            seen,
        });
    }

    fn hand_over(&mut self, student: usize, carries: bool) {
        self.write_review(
            student,
            "handover",
            if carries { "carry" } else { "drop" },
            "",
        );
        let upload = self.serial_of(student, self.results[student].attempt);
        self.model
            .handovers
            .retain(|old| (old.0, old.1) != (student, upload));
        self.model.handovers.push((student, upload, carries));
    }

    fn write_review(&mut self, student: usize, topic: &str, kind: &str, keys: &str) {
        let whose = format!(
            "submission = '{}'\nversion = '{}'\n",
            NAMES[student], self.results[student].version
        );
        replace(
            &mut self.reviews,
            format!("{topic} {whose}"),
            format!("[[{kind}]]\n{whose}{keys}"),
        );
        write(&self.path("out/reviews/kim.toml"), &joined(&self.reviews));
    }

    fn serial_of(&self, student: usize, number: Option<usize>) -> Option<i64> {
        Some(self.model.attempts(student).0[number? - 1].serial)
    }

    fn upload(&mut self, serial: i64) -> &mut Upload {
        self.model
            .uploads
            .iter_mut()
            .find(|known| known.serial == serial)
            .unwrap()
    }

    /// A known upload is no new attempt. It gets a time that it lacks, unless that might be a later attempt's.
    fn deliver(&mut self, uploads: &[Upload], has_times: bool) {
        self.deliveries += 1;
        for upload in uploads {
            if self
                .model
                .uploads
                .iter()
                .all(|known| known.serial != upload.serial)
            {
                self.model.uploads.push(Upload {
                    delivery: self.deliveries,
                    ..*upload
                });
            }
        }
        let fits = |upload: &&Upload| {
            let live = self.model.live(upload.sender);
            let place = live.iter().position(|own| own.serial == upload.serial);
            place.is_some_and(|place| {
                live[place + 1..]
                    .iter()
                    .all(|later| later.is_timed && later.serial > upload.serial)
            })
        };
        for upload in uploads
            .iter()
            .filter(|_| has_times)
            .filter(fits)
            .collect_vec()
        {
            self.upload(upload.serial).is_timed = true;
        }
    }

    fn judge_all(&mut self) {
        self.model.exercise = self.exercise;
        for upload in (0..STUDENTS)
            .flat_map(|student| self.model.live(student))
            .collect_vec()
        {
            self.upload(upload.serial).judged_by = Some(self.exercise.edition);
        }
    }

    fn roster_with(&self, uploads: &[Upload]) -> Roster {
        let mut roster = self.roster.clone();
        for upload in uploads {
            roster.times[upload.sender] = Some(upload.serial);
        }
        roster
    }

    /// Returns whether the command got as far as committing.
    fn run_grade(
        &self,
        out: &str,
        uploads: &[Upload],
        roster: Option<&String>,
        order: Order,
        kill: Option<Kill>,
    ) -> bool {
        let path = self.path("class");
        let _ = fs::remove_dir_all(&path);
        // All programs are the same, so only the data file tells one upload from another.
        for upload in uploads {
            let folder = path.join(NAMES[upload.sender]);
            write(&folder.join("main.py"), "");
            write(
                &folder.join("data.txt"),
                &format!("{} {}", upload.quality, upload.serial),
            );
        }
        let class = intake::class(&path, &intake::Options::default()).ok();
        let sheet = roster.map(|text| {
            intake::Sheet::parse(Path::new("roster.csv"), text.as_bytes(), None).unwrap()
        });
        let roster = sheet.map(|sheet| intake::Roster::from_sheet(sheet).unwrap());
        let order = Order {
            class: class.as_ref().map(|class| (&*path, &class.entries[..])),
            roster: roster.as_ref(),
            ..order
        };
        let judge = FakeJudge {
            exercise: self.exercise,
            is_killed: kill == Some(Kill::WhileJudging),
        };
        let folder = ResultsFolder::claim(&self.path(out)).unwrap();
        conclude(&folder, Change::grade(&folder, &order, &judge), kill)
    }
}

fn conclude(
    folder: &ResultsFolder,
    change: Result<Change, store::Error>,
    kill: Option<Kill>,
) -> bool {
    if matches!(kill, Some(Kill::WhileJudging | Kill::BeforeCommit)) {
        return false;
    }
    let (book, _) = change.unwrap().commit(None).unwrap();
    if kill.is_none() {
        folder.finish(&book.record).unwrap();
    }
    true
}

fn csv(roster: &Roster) -> String {
    let row = |student: usize| {
        let team = roster.teams[student].map(|team| format!("T{team}"));
        let due = Some(roster.extensions[student])
            .filter(|day| *day > 0)
            .map(date);
        let cells = [
            Some(NAMES[student].to_owned()),
            team,
            due,
            roster.times[student].map(date),
        ];
        cells.map(Option::unwrap_or_default).join(",")
    };
    format!(
        "login,team,due,submitted\n{}",
        (0..STUDENTS).map(row).join("\n")
    )
}

fn replace(tables: &mut Vec<(String, String)>, topic: String, table: String) {
    tables.retain(|(own, _)| *own != topic);
    tables.push((topic, table));
}

fn joined(tables: &[(String, String)]) -> String {
    tables.iter().map(|(_, table)| table).join("\n")
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}
