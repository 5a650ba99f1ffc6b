//! A judge that starts no process. An upload's quality stands in its file `data.txt`.

use std::collections::HashSet;

use serde_json::json;

use super::model::{DEADLINE, Exercise, earned};
use crate::engine::job::{Job, KeepJudged, TaskFiles, UploadJudge};
use crate::engine::score::row;
use crate::model::{Judged, Judgement, Points, Versions, hash_files};
use crate::store::{Edition, Error};

pub struct FakeJudge {
    pub exercise: Exercise,
    /// It fails after it has stored its first verdict.
    pub is_killed: bool,
}

/// Days count from the start of October.
pub fn date(day: i64) -> String {
    format!("2026-10-{day:02} 12:00")
}

impl FakeJudge {
    fn verdicts(&self, job: &Job) -> Judged {
        let files = job.entry.open(&|_| true, &HashSet::new()).unwrap().files;
        let data = files
            .iter()
            .find(|file| file.path == "data.txt")
            .unwrap()
            .text();
        let quality = data.split(' ').next().unwrap().parse().unwrap();
        Judged {
            source_hash: hash_files(&files),
            ..with_points(earned(quality, self.exercise.edition))
        }
    }
}

fn with_points(points: i64) -> Judged {
    let mut case = row("run", "run", Points::ONE.share(10, 1), Judgement::default());
    case.points = Some(Points::ONE.share(points, 1));
    Judged {
        cases: vec![case],
        ..Judged::default()
    }
}

impl UploadJudge for FakeJudge {
    fn edition(&self) -> Edition {
        let Exercise {
            edition,
            keeps_best,
            counts_lateness,
        } = self.exercise;
        let late =
            json!({ "deadline": date(DEADLINE), "grace_minutes": 0, "per_day": 1, "at_most": 10 });
        let heading = json!({
            "format": 1, "version": "0", "exercise": "fake", "title": { "en": "Fake", "de": "Fake" },
            "exercise_hash": edition.to_string(), "seed": 0, "sandbox": "none", "submissions": [],
            "marks": { "keep": keeps_best.then_some("best"), "late": counts_lateness.then_some(late) },
        });
        Edition {
            heading: serde_json::from_value(heading).unwrap(),
            blank: with_points(0),
            confirmed: Default::default(),
            path: None,
        }
    }

    fn source_hashes(&self, job: &Job) -> Versions {
        Versions::new("", &self.verdicts(job).source_hash, &[])
    }

    fn other_files(&self, _: &Job) -> Option<String> {
        None
    }

    fn judge(
        &self,
        jobs: &[Job],
        _: bool,
        keep: KeepJudged,
    ) -> Result<(Vec<TaskFiles>, Judged), Error> {
        let mut files = Vec::new();
        for job in jobs
            .iter()
            .take(if self.is_killed { 1 } else { usize::MAX })
        {
            files.push(vec![(None, keep(&self.verdicts(job))?)]);
        }
        match self.is_killed {
            true => Err(Error::Disk("killed".to_owned())),
            false => Ok((files, Judged::default())),
        }
    }
}
