//! Judges what is new in one sheet of a course. Its results are written later, once the free days are known.

use std::path::Path;

use itertools::Itertools;
use walkdir::WalkDir;

use super::error::Error;
use super::plan::{Course, PlannedSheet};
use super::teams;
use crate::engine::gradebook::Gradebook;
use crate::engine::recording::{Change, Order};
use crate::engine::{Grading, Observer};
use crate::exercise::Assignment;
use crate::intake::{self, Candidate, Class, Entry, Naming, Roster, git};
use crate::model::fingerprint;
use crate::runtime::own_build;
use crate::sandbox::Sandbox;
use crate::store::{self, Cache, ResultsFolder};
use crate::words::Lang;

pub struct Workbench<'a> {
    pub out: &'a Path,
    pub sandbox: Sandbox,
    pub fresh: bool,
    /// What the list now says about teams and repositories holds for the graded sheets too.
    pub is_list_corrected: bool,
    pub observer: &'a dyn Observer,
    pub jobs: usize,
    pub lang: Lang,
}

pub struct GradedSheet {
    pub folder: ResultsFolder,
    pub book: Gradebook,
    /// Whether its results are behind its record.
    pub has_changed: bool,
    /// Of all that it was graded from.
    pub stamp: String,
    pub warnings: Vec<String>,
}

struct Job<'a> {
    course: &'a Course,
    index: usize,
    sheet: &'a PlannedSheet,
    roster: Roster,
    bench: &'a Workbench<'a>,
}

/// `None` if it is not yet due.
pub fn grade(
    course: &Course,
    index: usize,
    bench: &Workbench,
) -> Result<Option<GradedSheet>, Error> {
    let sheet = &course.sheets[index];
    let path = bench.out.join(&sheet.name);
    let class = sheet
        .class
        .as_deref()
        .filter(|class| has_come(course, sheet, class));
    let has_results = store::read::has_results(&path);
    let Some((exercise, assignment)) = sheet
        .exercise
        .as_ref()
        .filter(|_| class.is_some() || has_results)
    else {
        return Ok(None);
    };
    let job = Job {
        course,
        index,
        sheet,
        roster: roster_for(course, index),
        bench,
    };
    let stamp = job.stamp(assignment, class);
    let was_stopped = ResultsFolder::claim_if_unfinished(&path).is_some();
    let folder = ResultsFolder::claim(&path)?;
    if store::read::has_record(&path) && !bench.fresh {
        let book = Gradebook::open(&path)?;
        let files = store::tutors_files(&path, &book.record)?;
        let is_same = book
            .record
            .course
            .as_ref()
            .is_some_and(|terms| terms.stamp == stamp);
        if is_same && store::fingerprints(&files) == book.record.tutors_files {
            return Ok(Some(GradedSheet {
                folder,
                book,
                has_changed: was_stopped,
                stamp,
                warnings: Vec::new(),
            }));
        }
    }
    let (book, warnings) = job.grade(&folder, exercise, assignment, class)?;
    Ok(Some(GradedSheet {
        folder,
        book,
        has_changed: true,
        stamp,
        warnings,
    }))
}

/// Repositories are there all semester, so for them it is the deadline that tells.
fn has_come(course: &Course, sheet: &PlannedSheet, class: &Path) -> bool {
    let grace = course.grace_seconds();
    let is_ahead = sheet.deadline.is_some_and(|deadline| {
        course.last_second(deadline, 0) + grace >= jiff::Timestamp::now().as_second()
    });
    let is_empty = class
        .read_dir()
        .is_ok_and(|mut inside| inside.next().is_none());
    class.exists() && !is_empty && !(is_ahead && git::holds_repositories(class))
}

fn roster_for(course: &Course, sheet: usize) -> Roster {
    let mut list = course.roster.list.clone();
    teams::put_back(course, sheet, &mut list);
    let Some(own) = &course.sheets[sheet].roster else {
        return Roster {
            list,
            ..course.roster.clone()
        };
    };
    let mut own = own.clone();
    course
        .people
        .iter()
        .for_each(|names| own.list.add_names(names));
    Roster {
        list: list.for_sheet(own.list),
        ..own
    }
}

impl Job<'_> {
    fn stamp(&self, assignment: &Assignment, class: Option<&Path>) -> String {
        let files = class
            .into_iter()
            .flat_map(|class| WalkDir::new(class).sort_by_file_name())
            .flatten();
        let files = files.map(|file| {
            let facts = file
                .metadata()
                .ok()
                .map(|found| (found.len(), found.modified().ok(), found.created().ok()));
            (file.into_path(), facts)
        });
        let exceptions = self
            .course
            .exceptions
            .iter()
            .filter(|one| one.sheet == self.index);
        let extensions = exceptions
            .map(|one| (one.person, one.extra_days))
            .filter(|(_, days)| *days > 0)
            .collect_vec();
        let settings = serde_json::json!([
            self.course.terms_of(self.sheet),
            assignment.marks,
            self.roster.list,
            Vec::from_iter(
                self.roster
                    .list
                    .people
                    .iter()
                    .flat_map(|one| &one.repository)
            ),
            self.bench.sandbox.level(),
            self.bench.lang,
        ]);
        fingerprint(&(
            own_build(),
            &assignment.hash,
            assignment.seed,
            settings.to_string(),
            extensions,
            files.collect_vec(),
        ))
    }

    fn grade(
        &self,
        folder: &ResultsFolder,
        exercise: &Path,
        assignment: &Assignment,
        class: Option<&Path>,
    ) -> Result<(Gradebook, Vec<String>), Error> {
        let Workbench {
            sandbox,
            fresh,
            observer,
            jobs,
            lang,
            out,
            ..
        } = self.bench;
        let read = class.map(|path| self.read_class(path)).transpose()?;
        let cache = Cache::inside(folder.path());
        let grading = Grading {
            assignment,
            path: exercise,
            sandbox: sandbox.clone(),
            fresh: *fresh,
            cache: Some(&cache),
            observer: *observer,
            has_all_cases: true,
            explains: false,
            shrinks: false,
            jobs: *jobs,
        };
        let mut leave_out = assignment.files();
        leave_out.extend(out.canonicalize());
        let order = Order {
            class: class.zip(read.as_ref().map(|own| &own.entries[..])),
            set_aside: read.as_ref().map_or(&[], |own| &own.set_aside),
            // Without the class, its own roster has not been read.
            roster: class.map(|_| &self.roster),
            leave_out,
            threads: *jobs,
            course: Some(&self.course.terms_of(self.sheet)),
            ..Order::default()
        };
        let change = Change::grade(folder, &order, &grading)?;
        cache.prune();
        let (book, warnings) = change.commit(Some(*lang))?;
        let of_class = read.into_iter().flat_map(|own| own.warnings);
        Ok((
            book,
            assignment
                .warnings()
                .chain(of_class)
                .chain(warnings)
                .collect(),
        ))
    }

    fn read_class(&self, path: &Path) -> Result<Class, Error> {
        let is_in_git = git::holds_repositories(path);
        let options = intake::Options {
            naming: if is_in_git {
                Naming::Plain
            } else {
                Naming::Detect
            },
            leave_out: [self.course.places(), vec![self.bench.out.to_owned()]].concat(),
        };
        let mut class = intake::class(path, &options)?;
        if is_in_git {
            let limits = self.last_seconds(&class.entries);
            git::pick_commits(path, &mut class, Some(&self.roster.list), |index| {
                limits[index]
            })?;
        }
        Ok(class)
    }

    /// For each repository, the time up to which its commits count. One member's extension is the whole team's.
    fn last_seconds(&self, entries: &[Entry]) -> Vec<Option<i64>> {
        let course = self.course;
        let people = &self.roster.list.people;
        let candidates = entries.iter().map(Candidate::from);
        let owners = self
            .roster
            .list
            .assign(&candidates.collect_vec())
            .of_candidate;
        let of_person = |person: &intake::Person| {
            let mut exceptions = course
                .exceptions
                .iter()
                .filter(|one| one.sheet == self.index);
            let own = exceptions.find(|one| {
                course.roster.list.people[one.person]
                    .identity
                    .keys()
                    .any(|(_, key)| person.answers_to(key))
                    || course.roster.list.people[one.person].id == person.id
            });
            let usual =
                course.last_second(self.sheet.deadline?, own.map_or(0, |one| one.extra_days));
            let due = person.due(course.timezone.as_ref()).ok().flatten();
            Some(due.map_or(usual, |due| course.last_second(due, 0).max(usual)))
        };
        let grace = course.grace_seconds();
        let limit = |owners: &Vec<usize>| {
            let is_member = |(position, person): &(usize, &intake::Person)| {
                owners.contains(position)
                    || (person.team.is_some()
                        && owners
                            .iter()
                            .any(|owner| people[*owner].team == person.team))
            };
            let members = people.iter().enumerate().filter(is_member);
            let usual = course.last_second(self.sheet.deadline?, 0);
            Some(
                members
                    .filter_map(|(_, person)| of_person(person))
                    .max()
                    .unwrap_or(usual)
                    + grace,
            )
        };
        owners.iter().map(limit).collect()
    }
}
