//! The record of a results folder: who handed in which upload, and when.
//!
//! Marks, sheets and pages are all worked out from it. A command changes it in one step, by
//! replacing one file, and only after all that it refers to is on disk.

use std::collections::{BTreeMap, BTreeSet};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::intake::{Candidate, ClassList, RosterChange};
use crate::model::{
    Allowance, CourseTerms, Finding, Judged, Keep, Moment, Origin, Platform, Points, Results,
    Unusable, Versions, Zone,
};
use crate::words::Lang;

/// Format 1 had no record, and kept everything in `results.json`.
pub const RECORD_FORMAT: u32 = 2;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub format: u32,
    /// The release of testat that wrote it.
    pub version: String,
    /// The language of `report.html`.
    pub lang: Lang,
    pub exercise: Edition,
    /// It lists nobody if no roster was given.
    pub roster: ClassList,
    pub deliveries: Vec<Delivery>,
    /// In the order in which they came.
    pub attempts: Vec<Attempt>,
    /// By the upload, and by the tutor's choice of files in it.
    pub judgings: BTreeMap<String, Judging>,
    /// By the student's id, and then by what the decision says.
    pub bindings: BTreeMap<String, BTreeMap<String, Binding>>,
    /// The ids of the students for whom the results have not always shown the same attempt.
    pub changed: BTreeSet<String>,
    /// For results that were just imported: the version of the best attempt, by the student's id.
    #[serde(skip)]
    pub shown: BTreeMap<String, String>,
    /// For each case that nobody passes, the findings that several different programs have in it.
    #[serde(default)]
    pub shared_failures: BTreeMap<String, Vec<Finding>>,
    /// The hash of each tutor's file that holds decisions, so that a missing or changed one is noticed.
    pub tutors_files: BTreeMap<String, String>,
    /// The names by which tutors' files still speak of students who were removed.
    pub removed: BTreeSet<String>,
    /// For results that were just imported: the id and the case or group of each override that went into them.
    #[serde(skip)]
    pub imported_overrides: Vec<(String, Option<String>)>,
    /// The hashes of uploads that are to be deleted.
    pub discarded: BTreeSet<String>,
    /// When the exercise and the roster became what they are. Of a folder and a shard, the newer one's count.
    pub exercise_since: SystemTime,
    pub roster_since: SystemTime,
    /// The rosters that have been given, the latest last.
    pub roster_files: Vec<RosterFile>,
    /// If it is a sheet of a course file.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub course: Option<CourseTerms>,
    /// That of the computer on which a time with a zone first came, where the exercise names none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub assumed_zone: Option<Zone>,
}

/// The exercise as it was at the last grading. With this, marks can be given without its files.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Edition {
    /// The top of `results.json`, without submissions.
    pub heading: Results,
    /// All cases and tasks, as they are for somebody who handed in nothing.
    pub blank: Judged,
    /// The cases that the reference passes.
    #[serde(default)]
    pub confirmed: BTreeSet<String>,
    /// As the tutor typed it, for the commands that replay a case.
    pub path: Option<String>,
}

/// One class or update that brought new attempts.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Delivery {
    /// As the tutor typed it.
    pub path: Option<String>,
    pub is_update: bool,
    /// What the roster of an update has changed, so that withdrawing it takes that back too.
    pub roster_changes: Vec<RosterChange>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct RosterFile {
    pub path: String,
    /// Of what it said.
    pub hash: String,
}

/// One upload under one name. The roster has no say in it, so a corrected one applies to all attempts.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    /// An index into the record's deliveries.
    pub delivery: usize,
    pub id: String,
    pub name: String,
    /// What its folder or file was called.
    pub source_name: String,
    /// What the download said about it, when it was handed in, and whom a roster last took it to be from.
    pub origin: Origin,
    /// Whether `origin.late` is known to be right even where it is false.
    pub tells_lateness: bool,
    /// A tutor has set its time, so no roster or shard changes it.
    pub is_dated_by_tutor: bool,
    /// The minutes by which Moodle calls it late.
    pub reported_late: Option<i64>,
    /// The hash that tells it from the student's other attempts.
    pub version: String,
    pub files: Files,
    pub is_withdrawn: bool,
    /// It was not a tutor who withdrew it: the time up to which commits count has picked another.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_passed_over: bool,
    /// The id and the team of each team member for whom it has ever counted.
    pub has_counted_for: BTreeSet<(String, String)>,
    /// The version of another attempt, which may have been handed in after this one.
    pub may_precede: Option<String>,
    pub imported: Option<Imported>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Files {
    Kept(KeptUpload),
    /// It was imported from results that don't hold its files.
    Lost,
    /// This computer could not read it. The next reading takes its place.
    Unreadable(Unusable),
    /// It is no attempt, but an imported row of somebody who had none.
    Nothing(Unusable),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct KeptUpload {
    /// The name of its file in `uploads/`.
    pub hash: String,
    /// How many of its files and folders are no part of its version.
    pub leftovers: usize,
    /// The platform that it came through, which may have changed the names of its files.
    pub platform: Option<Platform>,
}

/// What results without a record knew of an attempt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    /// By these the tutors' decisions name it, and by these its files are recognised.
    pub versions: Versions,
    /// `None` if the results had only its version.
    pub judging: Option<Judging>,
    /// The name and the team that the results had, which may have come from a roster.
    pub name: String,
    pub team: Option<String>,
    /// Its files have turned out to be a teammate's upload.
    pub is_teammates: bool,
    /// Whether its mark was the student's mark.
    pub has_counted: bool,
    /// The versions of earlier uploads, which must never come back as new attempts.
    pub replaces: Vec<String>,
}

/// Where to find what was judged of one upload.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Judging {
    /// That of the edition which it was judged by.
    pub stamp: String,
    /// The name of each task, and of its file in `judged/`.
    pub tasks: Vec<(Option<String>, String)>,
    /// In a sheet, the hash of the upload's files that are not source code.
    pub other_files: Option<String>,
}

/// The attempt that a decision is about, where the decision itself does not name it exactly.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    pub version: String,
    /// The student's latest attempt at that time.
    pub seen: Option<String>,
}

impl Record {
    pub fn new(exercise: Edition) -> Self {
        Self {
            format: RECORD_FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            lang: Lang::En,
            exercise,
            roster: ClassList::default(),
            deliveries: Vec::new(),
            attempts: Vec::new(),
            judgings: BTreeMap::new(),
            bindings: BTreeMap::new(),
            changed: BTreeSet::new(),
            shown: BTreeMap::new(),
            shared_failures: BTreeMap::new(),
            tutors_files: BTreeMap::new(),
            removed: BTreeSet::new(),
            imported_overrides: Vec::new(),
            discarded: BTreeSet::new(),
            exercise_since: SystemTime::UNIX_EPOCH,
            roster_since: SystemTime::UNIX_EPOCH,
            roster_files: Vec::new(),
            course: None,
            assumed_zone: None,
        }
    }

    pub fn zone(&self) -> Option<&Zone> {
        let named = self.exercise.heading.marks.timezone.as_ref();
        named.or(self.assumed_zone.as_ref())
    }

    /// On the course's clock.
    pub fn local(&self, moment: Moment) -> Moment {
        Zone::local(self.zone(), moment)
    }

    pub fn allowance(&self, id: &str) -> Option<&Allowance> {
        self.course.as_ref()?.allowances.get(id)
    }

    pub fn keeps_best(&self) -> bool {
        self.exercise.heading.marks.keep == Some(Keep::Best)
    }

    pub fn delivery_of(&self, attempt: &Attempt) -> Option<&Delivery> {
        self.deliveries.get(attempt.delivery)
    }

    pub fn came_by_update(&self, attempt: &Attempt) -> bool {
        self.delivery_of(attempt)
            .is_some_and(|delivery| delivery.is_update)
    }

    /// The names of all files in `judged/` that it refers to.
    pub fn judged_files(&self) -> impl Iterator<Item = &str> {
        let imported = self.attempts.iter().filter_map(Attempt::imported_judging);
        let judgings = self.judgings.values().chain(imported);
        judgings.flat_map(|judging| judging.tasks.iter().map(|(_, file)| file.as_str()))
    }
}

impl Edition {
    /// Without bonus points.
    pub fn regular_points(&self) -> Points {
        let cases = self.blank.cases.iter().filter(|case| !case.bonus);
        let of_cases: Points = cases.map(|case| case.max_points).sum();
        of_cases + self.heading.marks.regular_manual_points()
    }

    /// It changes with everything in an exercise that can change a verdict.
    pub fn stamp(&self) -> String {
        format!("{} {}", self.heading.exercise_hash, self.heading.seed)
    }
}

impl Attempt {
    /// The id that its name gave it. `id` is another where two submissions claimed the same.
    pub fn claimed_id(&self) -> &str {
        self.origin.shared_id.as_ref().unwrap_or(&self.id)
    }

    pub fn candidate(&self) -> Candidate<'_> {
        Candidate {
            id: &self.id,
            name: &self.name,
            origin: &self.origin,
        }
    }

    pub fn submitted(&self) -> Option<Moment> {
        self.origin.submitted
    }

    pub fn upload(&self) -> Option<&KeptUpload> {
        match &self.files {
            Files::Kept(upload) => Some(upload),
            _ => None,
        }
    }

    pub fn imported_judging(&self) -> Option<&Judging> {
        self.imported.as_ref()?.judging.as_ref()
    }
}
