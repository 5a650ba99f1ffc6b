//! One command's change to a results folder, from reading the record to committing the new one.

use std::collections::{HashMap, HashSet};
use std::time::SystemTime;

use itertools::Itertools;

use super::arrivals::{self, Arrived};
use super::judging::{self, Scope};
use super::order::Order;
use super::recognition::{self, SourceHashes};
use super::{bindings, rosters, slips, times, zones};
use crate::engine::gradebook::Gradebook;
use crate::engine::job::{Job, UploadJudge};
use crate::engine::workers;
use crate::intake::Entry;
use crate::model::{CourseTerms, Shard, ShardOfClass};
use crate::store::{self, Contents, Delivery, Edition, Error, Record, ResultsFolder, TutorsFile};
use crate::words::Lang;

pub struct Change<'a> {
    folder: &'a ResultsFolder,
    /// The folder as the tutors saw it. It has no students if it was empty.
    pub(super) before: Gradebook,
    /// The folder as it is going to be.
    pub(super) book: Gradebook,
    pub(super) warnings: Vec<String>,
}

impl<'a> Change<'a> {
    /// `exercise` is only used if the folder is still empty.
    pub(super) fn begin(
        folder: &'a ResultsFolder,
        exercise: Option<Edition>,
    ) -> Result<Self, Error> {
        let (record, contents) = match (store::read::record_to_change(folder.path())?, exercise) {
            (Some(found), _) => found,
            (None, Some(exercise)) => (Record::new(exercise), Contents::of(folder.path())),
            (None, None) => store::read::record(folder.path())?,
        };
        Ok(Self {
            folder,
            before: Gradebook::new(record.clone(), contents.clone()),
            book: Gradebook::new(record, contents),
            warnings: Vec::new(),
        })
    }

    /// Adds the attempts of a class, and has all judged that needs it. Nothing counts until [`Self::commit`].
    pub fn grade(
        folder: &'a ResultsFolder,
        order: &Order,
        judge: &dyn UploadJudge,
    ) -> Result<Self, Error> {
        let mut change = Self::begin(folder, Some(judge.edition()))?;
        let is_edited = change.take_exercise(judge.edition(), order)?;
        let entries = order.class.map_or(&[][..], |(_, entries)| entries);
        let fresh = rosters::take(&mut change.book.record, order, entries)?;
        let mut arrived = change.take_class(order)?;
        change.settle_zone()?;
        // The tutors' files are read before grading, so that a mistake in them costs no waiting.
        change.follow_decisions()?;
        let entry_of: HashMap<usize, &Entry> = arrived.all.iter().copied().zip(entries).collect();
        change.recognise_imports(&mut arrived, &|_, attempt, choices| {
            let entry = entry_of[&attempt].clone();
            Some(judge.source_hashes(&Job { entry, choices }))
        });
        change.check_for_slips(order, entries, &arrived)?;
        let mut record = change.book.record.clone();
        let warnings = times::apply(&mut record, change.book.everyone(), &fresh, &arrived);
        let counts_lateness = record.exercise.heading.marks.late.is_some();
        change
            .warnings
            .extend(warnings.into_iter().filter(|_| counts_lateness));
        change.replace_record(record);
        change.follow_decisions()?;
        if order.class.is_some() {
            change.book.record.exercise.heading.shard =
                order.shard.map(|shard| change.part_of_class(shard));
        }

        let delivered = change.keep_uploads(order, entries, &arrived)?;
        let scope = match order.is_update && !is_edited {
            true => Scope::Only(&delivered),
            false => Scope::All,
        };
        let warnings =
            judging::judge_uploads(&mut change.book, scope, &delivered, judge, order.threads)?;
        change.warnings.extend(warnings);
        if !order.is_same_exercise {
            slips::check_task_order(&change.before, &change.book)?;
        }
        judging::doubt_repacked_uploads(&mut change.book, &arrived)?;
        if order.class.is_some() {
            let warnings = slips::differences_from_class(&change.book, &arrived, order.is_update);
            change.warnings.extend(warnings);
        }
        Ok(change)
    }

    /// Replaces the record. Returns the folder as it is now, and warnings. The results are still to be written.
    pub fn commit(mut self, lang: Option<Lang>) -> Result<(Gradebook, Vec<String>), Error> {
        // A tutor may have gone on marking meanwhile.
        let files = self.follow_decisions()?;
        self.book.record.changed = bindings::changed_students(&self.before, &self.book);
        rosters::remember_who_is_who(&mut self.book);
        self.book.find_shared_failures()?;
        let book = &mut self.book;
        let record = &mut book.record;
        record.tutors_files = store::fingerprints(&files);
        record
            .removed
            .retain(|name| book.decisions.names.contains(name));
        record.lang = lang.unwrap_or(record.lang);
        env!("CARGO_PKG_VERSION").clone_into(&mut record.version);
        forget_idle_judgings(record);
        book.contents.save_imported(record)?;
        book.contents = Contents::of(self.folder.path());
        self.folder.commit(record)?;
        let mut warnings = self.book.warnings();
        warnings.append(&mut self.warnings);
        Ok((self.book, warnings))
    }

    /// The folder as it is going to be.
    pub fn book(&self) -> &Gradebook {
        &self.book
    }

    pub(super) fn folder(&self) -> &'a ResultsFolder {
        self.folder
    }

    pub(super) fn settle_zone(&mut self) -> Result<(), Error> {
        let mut record = self.book.record.clone();
        let warning = zones::settle(&mut record)
            .map_err(|cause| Error::refused(self.folder.path(), cause))?;
        self.warnings.extend(warning);
        if record.zone().is_some() {
            self.replace_record(record);
        }
        Ok(())
    }

    /// Works out anew who is who. The decisions have to be read again after this.
    pub(super) fn replace_record(&mut self, record: Record) {
        self.book = Gradebook::new(record, self.book.contents.clone());
    }

    /// Finds the attempts that were imported without their files among those that have just `arrived`.
    pub(super) fn recognise_imports(&mut self, arrived: &mut Arrived, hashes: SourceHashes) {
        let has_imports = self
            .before
            .record
            .attempts
            .iter()
            .any(|attempt| attempt.imported.is_some());
        if has_imports && !arrived.new.is_empty() {
            self.replace_record(recognition::recognise(&self.book, arrived, hashes));
        }
    }

    /// Reads the tutors' files, and ties each decision to the attempt that its writer saw.
    pub(super) fn follow_decisions(&mut self) -> Result<Vec<TutorsFile>, Error> {
        let files = self.book.read_decisions()?;
        self.before.decide(self.book.decisions.clone());
        self.book.record.bindings = bindings::bind(&self.before, &self.book);
        self.book.refuse_lost_decisions()?;
        Ok(files)
    }

    /// Returns whether verdicts may differ from those of the exercise before.
    fn take_exercise(&mut self, mut new: Edition, order: &Order) -> Result<bool, Error> {
        let old = &self.before.record.exercise;
        let refusal = |cause: String| Err(Error::refused(self.folder.path(), cause));
        if order.is_update && old.heading.shard.is_some() {
            return refusal("it holds a shard; update the merged results".to_owned());
        }
        // Forgetting the option must not change everyone else's marks.
        if order.is_update
            && old.heading.exercise_hash == new.heading.exercise_hash
            && old.heading.seed != new.heading.seed
        {
            return refusal(format!(
                "it was graded with another seed; pass --seed {}",
                old.heading.seed
            ));
        }
        let is_edited = old.stamp() != new.stamp();
        new.heading.shard.clone_from(&old.heading.shard);
        new.heading
            .reference_failures
            .clone_from(&old.heading.reference_failures);
        new.confirmed.clone_from(&old.confirmed);
        if is_edited || self.before.record.attempts.is_empty() {
            self.book.record.exercise_since = SystemTime::now();
        }
        let record = &mut self.book.record;
        if let Some(terms) = order.course {
            let allowances = record.course.take().map(|known| known.allowances);
            record.course = Some(CourseTerms {
                allowances: allowances.unwrap_or_default(),
                ..terms.clone()
            });
        }
        if let Some(terms) = &mut record.course {
            let total = new.regular_points();
            terms.apply_to(&mut new.heading.marks, total);
            // Another command may have brought another exercise or roster.
            terms.stamp.clear();
        }
        record.exercise = new;
        Ok(is_edited)
    }

    fn take_class(&mut self, order: &Order) -> Result<Arrived, Error> {
        let mut record = self.book.record.clone();
        let mut arrived = Arrived::default();
        if let Some((path, entries)) = order.class {
            let attempts = workers::map(entries, order.threads, |entry| {
                let hashes = entry
                    .upload(&order.leave_out)
                    .and_then(|upload| upload.hashes());
                arrivals::attempt_of(entry, hashes)
            });
            let delivery = Delivery {
                path: Some(path.to_string_lossy().into_owned()),
                is_update: order.is_update,
                roster_changes: match order.is_update {
                    true => record.roster.changes_since(&self.before.record.roster),
                    false => Vec::new(),
                },
            };
            arrived = arrivals::add(&mut record, delivery, attempts);
            arrivals::pass_over_other_commits(&mut record, entries, &arrived, order.set_aside);
        }
        self.replace_record(record);
        Ok(arrived)
    }

    fn check_for_slips(
        &mut self,
        order: &Order,
        entries: &[Entry],
        arrived: &Arrived,
    ) -> Result<(), Error> {
        if self.before.students.is_empty() {
            return Ok(());
        }
        if !order.is_same_exercise {
            let resubmitted = slips::count_resubmitted(&self.book, arrived);
            let warning =
                slips::check_exercise(&self.before, &self.book.record.exercise, resubmitted)?;
            self.warnings.extend(warning);
        }
        match order.class.filter(|_| !order.is_surely_a_class) {
            Some((path, _)) => slips::check_class(&self.before, &self.book, path, entries, arrived),
            None => Ok(()),
        }
    }

    /// Each shard knows the whole class, as a team's members may be in different shards.
    fn part_of_class(&self, shard: Shard) -> ShardOfClass {
        let record = &self.book.record;
        let everyone = self.book.students.iter().filter(|student| student.has_row);
        let everyone = everyone
            .map(|student| (&student.id, &student.name, &student.origin))
            .collect_vec();
        let described = serde_json::json!([everyone, record.roster]).to_string();
        ShardOfClass {
            shard,
            class_hash: blake3::hash(described.as_bytes()).to_string(),
            class_size: everyone.len(),
        }
    }

    /// Stores the uploads of the class that this folder's students need. Returns the hashes of those that are there now.
    fn keep_uploads(
        &self,
        order: &Order,
        entries: &[Entry],
        arrived: &Arrived,
    ) -> Result<HashSet<String>, Error> {
        let Gradebook {
            record, contents, ..
        } = &self.book;
        let held = self.book.held_attempts();
        let is_shard = record.exercise.heading.shard.is_some();
        let needed = arrived
            .all
            .iter()
            .zip(entries)
            .filter(|(index, _)| !is_shard || held.contains(index));
        let needed = needed
            .filter_map(|(index, entry)| Some((&record.attempts[*index].upload()?.hash, entry)));
        let needed = needed.unique_by(|(hash, _)| *hash).collect_vec();
        let kept = workers::map(&needed, order.threads, |&(hash, entry)| {
            if !contents.has_upload(hash) {
                // If the files have changed in this very moment, or lost a leftover, the record names others.
                let upload = entry.upload(&order.leave_out).ok();
                let Some(upload) =
                    upload.filter(|upload| upload.hashes().is_ok_and(|found| found.whole == *hash))
                else {
                    return Ok(None);
                };
                contents.keep_upload(hash, &upload)?;
            }
            Ok(Some(hash.clone()))
        });
        kept.into_iter().flatten_ok().collect()
    }
}

/// Verdicts under an earlier exercise never count again, and neither do those of a removed upload.
fn forget_idle_judgings(record: &mut Record) {
    let stamp = record.exercise.stamp();
    let uploads = record
        .attempts
        .iter()
        .filter_map(|attempt| attempt.upload());
    let hashes: HashSet<&str> = uploads.map(|upload| &*upload.hash).collect();
    let is_of_an_upload = |key: &str| {
        key.split(' ')
            .next()
            .is_some_and(|hash| hashes.contains(hash))
    };
    record
        .judgings
        .retain(|key, judging| judging.stamp == stamp && is_of_an_upload(key));
}
