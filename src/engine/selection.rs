//! Takes out of an upload what is to be graded: one task's files, or those that a tutor has chosen.

use std::collections::HashSet;
use std::path::PathBuf;

use itertools::Itertools;

use super::harness::{Harness, Prepared};
use super::owners::{Source, mains, names_asked_for, names_of, owners, plain};
use crate::exercise::{Assignment, Task};
use crate::intake::{Entry, Wanted};
use crate::model::{Choice, File, Finding, Language, Note, Repair, Submission};
use crate::runtime::{file_stem, is_named_as_test, runtime_of};
use crate::text::file_name;

const MOST_NAMED: usize = 5;

pub struct Selection<'a> {
    assignment: &'a Assignment,
    secrets: HashSet<PathBuf>,
}

impl<'a> Selection<'a> {
    pub fn new(assignment: &'a Assignment) -> Self {
        Self {
            assignment,
            secrets: assignment.files(),
        }
    }

    /// `harness` is that of the task with this `index`. `choices` are the tutors' for this upload.
    pub fn prepare(
        &self,
        harness: &Harness,
        index: usize,
        entry: &Entry,
        choices: &[Choice],
    ) -> Prepared {
        let task = &self.assignment.tasks[index];
        let fitting = choices
            .iter()
            .filter(|choice| choice.task.is_none() || choice.task == task.name);
        let choice = fitting.max_by_key(|choice| choice.task.is_some());
        if choice.is_none() && task.name.is_none() {
            return harness.prepare(entry);
        }
        let is_source = |name: &str| self.assignment.reads(name);
        let mut upload = match entry.gather(&Wanted {
            is_source: &is_source,
            secrets: &self.secrets,
            archives_apart: true,
        }) {
            Ok(upload) => upload,
            Err(cause) => return harness.arrange(Err(Finding::Unusable(cause))),
        };
        let mut notes = Vec::new();
        let files = std::mem::take(&mut upload.files);
        let sources = self.sources(&files, entry);
        match self.own_files(index, &sources, choices, choice, &mut notes) {
            Ok(own) => {
                let (files, borrowed) = with_helpers(task, own, &sources);
                let mut prepared = harness.arrange(
                    entry
                        .tidy(Submission {
                            files,
                            borrowed,
                            ..upload
                        })
                        .map_err(Finding::Unusable),
                );
                prepared
                    .notes
                    .retain(|note| !matches!(note, Note::Repair(Repair::WrapperFolder { .. })));
                prepared.notes.extend(notes);
                prepared
            }
            // With no source at all, the usual finding tells what was handed in instead.
            Err(_) if files.is_empty() => harness.arrange(Ok(upload)),
            Err(finding) => {
                let is_meant = |file: &&File| match &finding {
                    Finding::TaskUnclear { files, .. } => files.contains(&file.path),
                    other => other.needs_a_choice(),
                };
                let submission = Submission {
                    files: files.iter().filter(is_meant).cloned().collect(),
                    ..Submission::default()
                };
                Prepared {
                    submission,
                    notes,
                    sources: Err(finding),
                }
            }
        }
    }

    /// Without the copies of the course's own files.
    fn sources<'f>(&self, files: &'f [File], entry: &Entry) -> Vec<Source<'f>> {
        let languages = || self.assignment.languages();
        let is_courses = |file: &File| {
            languages()
                .flat_map(|language| language.provided.iter().chain(&language.stand_ins))
                .any(|given| given.bytes == file.bytes)
        };
        let source = |file: &'f File| {
            let language = languages().find(|language| language.reads(&file.path))?;
            let path = entry.original_path(&file.path);
            let links = runtime_of(language).links(&File::new(&path, file.bytes.clone()), language);
            Some(Source { file, path, links })
        };
        files
            .iter()
            .filter(|file| !is_courses(file))
            .filter_map(source)
            .collect()
    }

    fn own_files<'s>(
        &self,
        index: usize,
        sources: &'s [Source<'s>],
        choices: &[Choice],
        choice: Option<&Choice>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<&'s Source<'s>>, Finding> {
        let (tasks, task) = (&self.assignment.tasks, &self.assignment.tasks[index]);
        let mut chosen = Vec::new();
        for path in choice.iter().flat_map(|choice| &choice.grade) {
            let found = lying_at(path, sources);
            if found.is_empty() {
                return Err(Finding::ChoiceMissing { path: path.clone() });
            }
            chosen.extend(found);
        }
        let is_chosen = |source: &&Source| chosen.contains(&&source.file.path);
        let note = choice.map(|choice| Note::Chosen {
            paths: choice.grade.clone(),
        });
        if choice.is_some_and(|choice| choice.task == task.name) {
            notes.extend(note);
            return Ok(sources.iter().filter(is_chosen).collect());
        }
        let owners = owners(tasks, sources);
        let owned_by = |test: &dyn Fn(&[usize]) -> bool| {
            sources
                .iter()
                .zip(&owners)
                .filter(|(_, owners)| test(owners))
                .map(|(source, _)| source)
                .collect_vec()
        };
        let mut own = owned_by(&|owners| owners.contains(&index));
        if own.iter().any(is_chosen) {
            own.retain(is_chosen);
            notes.extend(note);
        }
        if !own.is_empty() {
            return Ok(own);
        }
        let named = mains(task)
            .map(str::to_owned)
            .chain(task.name.iter().map(|name| format!("{name}/")));
        let expected = named.unique().collect();
        let for_others = choices.iter().filter(|choice| choice.task.is_some());
        let taken = for_others
            .flat_map(|choice| &choice.grade)
            .flat_map(|path| lying_at(path, sources))
            .collect_vec();
        let strays = owned_by(&<[usize]>::is_empty).into_iter().filter(|stray| {
            !taken.contains(&&stray.file.path) && self.may_be_for(task, stray, sources)
        });
        let files = strays
            .map(|stray| stray.file.path.clone())
            .take(MOST_NAMED)
            .collect_vec();
        Err(match files.is_empty() {
            true => Finding::TaskMissing { expected },
            false => Finding::TaskUnclear { expected, files },
        })
    }

    /// Whether a file that no task owns could be this one's, under a name of the student's choosing.
    fn may_be_for(&self, task: &Task, stray: &Source, sources: &[Source]) -> bool {
        let stem = file_stem(&stray.path);
        let resembles = |task: &Task| names_of(task).any(|name| plain(stem).contains(&name));
        let is_needed = sources.iter().any(|other| {
            other.path != stray.path
                && stray.links.offers.iter().any(|name| {
                    other.links.needs.contains(name) && !other.links.offers.contains(name)
                })
        });
        let is_provided = self
            .assignment
            .languages()
            .flat_map(|language| &language.provided)
            .any(|file| file.path == file_name(&stray.path));
        let could_be_any = (stray.links.starts || !task.exercise.needs_main)
            && !is_needed
            && !self.assignment.tasks.iter().any(resembles);
        task.exercise
            .languages
            .iter()
            .any(|language| language.is_source(&stray.path))
            && !is_provided
            && !is_named_as_test(stem)
            && (resembles(task) || could_be_any)
    }
}

/// The files at or below `path`, which may leave out the folders in front. The outermost match counts.
fn lying_at<'s>(path: &str, sources: &'s [Source]) -> Vec<&'s String> {
    let wanted = format!(
        "/{}/",
        path.replace('\\', "/")
            .trim_start_matches("./")
            .trim_matches('/')
    )
    .to_lowercase();
    let depth = |source: &'s Source| {
        let whole = format!("/{}/", source.file.path).to_lowercase();
        Some((
            whole[..whole.find(&wanted)?].matches('/').count(),
            &source.file.path,
        ))
    };
    sources
        .iter()
        .filter_map(depth)
        .min_set_by_key(|(depth, _)| *depth)
        .into_iter()
        .map(|(_, path)| path)
        .collect()
}

/// `own`, and whatever it needs from elsewhere in the upload, with the names of what it borrows.
fn with_helpers<'s>(
    task: &Task,
    mut own: Vec<&'s Source<'s>>,
    sources: &'s [Source<'s>],
) -> (Vec<File>, Vec<String>) {
    let languages = task
        .exercise
        .languages
        .iter()
        .filter(|language| own.iter().any(|source| language.is_source(&source.path)))
        .collect_vec();
    let home = own.first().map_or("", |source| &source.path);
    let nearness = |source: &&Source| {
        let shared = source
            .path
            .split('/')
            .zip(home.split('/'))
            .take_while(|(one, other)| one == other)
            .count();
        (shared, std::cmp::Reverse(source.path.matches('/').count()))
    };
    // In C a second program can't be linked in, whatever functions it has. It can only be included.
    let can_help = |source: &&Source, name: &str| {
        let can_join = |language: &Language| {
            !language.is_like_c || !source.links.starts || language.is_source(name)
        };
        languages
            .iter()
            .any(|language| language.reads(&source.path) && can_join(language))
    };
    let mut wanted = Vec::from_iter(
        own.iter()
            .flat_map(|source| &source.links.needs)
            .cloned()
            .chain(names_asked_for(task))
            .sorted()
            .dedup(),
    );
    let mut borrowed = Vec::new();
    while let Some(name) = wanted.pop() {
        let offers_it = |source: &&Source| source.links.offers.contains(&name);
        if own.iter().any(offers_it) {
            continue;
        }
        let helpers = sources
            .iter()
            .filter(|source| offers_it(source) && can_help(source, &name))
            .max_set_by_key(nearness);
        for helper in helpers.into_iter().unique_by(|helper| &helper.file.bytes) {
            wanted.extend(helper.links.needs.iter().cloned().sorted());
            borrowed.extend(helper.links.offers.iter().cloned());
            own.push(helper);
        }
    }
    (
        own.into_iter().map(|source| source.file.clone()).collect(),
        borrowed,
    )
}
