//! The steps that run a command. Each returns whether that got as far as committing.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::fake::{FakeJudge, date};
use super::model::{Model, Roster, STUDENTS, Upload};
use super::tutor::{Kill, NAMES, Tutor, write};
use crate::engine::recording::{Change, Correction, Order};
use crate::intake;
use crate::model::Shard;
use crate::store::{self, ResultsFolder};

impl Tutor {
    /// Without `uploads`, what the folder holds is graded again.
    pub fn grade(&mut self, uploads: &[Upload], has_times: bool, kill: Option<Kill>) -> bool {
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

    pub fn update(
        &mut self,
        student: usize,
        quality: i64,
        has_time: bool,
        kill: Option<Kill>,
    ) -> bool {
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

    pub fn merge(&mut self, uploads: &[Upload], kill: Option<Kill>) -> bool {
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
        self.model.exercise = self.exercise;
        self.model.roster = roster.clone();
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
            if judged.contains(&known.serial) {
                known.judged_by = Some(self.exercise.edition);
            }
        }
        true
    }

    pub fn withdraw(&mut self, student: usize, place: usize, kill: Option<Kill>) -> bool {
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
