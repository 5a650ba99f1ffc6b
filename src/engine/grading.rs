//! Grades uploads for an exercise or a sheet, one task after the other.

use itertools::Itertools;

use super::authored::reference_at_hand;
use super::grader::Grader;
use super::harness::Harness;
use super::score::source_texts;
use super::selection::Selection;
use super::shrink::Shrinker;
use super::workers;
use crate::exercise::{Assignment, Task};
use crate::intake::Entry;
use crate::model::{
    Choice, FailedCase, File, Judged, Note, RESULTS_FORMAT, Results, SourceText, TaskResult,
    hash_files,
};
use crate::sandbox::Sandbox;
use crate::store::Cache;

pub struct Grading<'a> {
    pub assignment: &'a Assignment,
    pub sandbox: Sandbox,
    pub fresh: bool,
    /// Where a class is graded, that of its results folder. Then the references are tried too.
    pub cache: Option<&'a Cache>,
    pub on_timeouts: &'a (dyn Fn(&str) + Sync),
    pub choices: &'a [Choice],
    pub has_all_cases: bool,
    pub explains: bool,
    pub shrinks: bool,
    pub jobs: usize,
}

pub struct Graded {
    pub judged: Vec<Judged>,
    /// Still without submissions.
    pub results: Results,
    pub shrinking_faults: Vec<String>,
}

impl Grading<'_> {
    /// Keeps what `watch` returns for as long as one task of a submission takes.
    pub fn judge_all<T>(&self, entries: &[Entry], watch: impl Fn(&Entry) -> T + Sync) -> Graded {
        let mut graded = Graded {
            judged: Vec::new(),
            results: self.empty_results(),
            shrinking_faults: Vec::new(),
        };
        let selection = Selection::new(self.assignment, self.choices);
        let tasks = self.assignment.tasks.iter().enumerate();
        for (index, task) in tasks.filter(|(_, task)| !task.exercise.cases.is_empty()) {
            let harness = Harness::new(
                &task.exercise,
                self.sandbox.clone().hiding(self.assignment.places()),
                self.fresh,
            );
            let mut grader = Grader::new(&harness);
            (grader.has_all_cases, grader.explains) = (self.has_all_cases, self.explains);
            (grader.cache, grader.on_timeouts) = (self.cache, self.on_timeouts);
            grader.shrinker = self.shrinks.then(|| Shrinker::new(&task.exercise));
            let reference = self.cache.and_then(|_| reference_at_hand(&harness));
            let all = entries
                .iter()
                .map(|entry| (entry, true))
                .chain(reference.iter().map(|found| (&found.entry, false)));
            let mut judged =
                workers::map(&all.collect_vec(), self.jobs, |&(entry, is_students)| {
                    let _watched = is_students.then(|| watch(entry));
                    grader.judge_one(entry, || match is_students {
                        true => selection.prepare(&harness, index, entry),
                        false => harness.prepare(entry),
                    })
                });
            let failures = judged
                .split_off(entries.len())
                .into_iter()
                .flat_map(Judged::failures);
            graded
                .results
                .reference_failures
                .extend(failures.map(|failure| FailedCase {
                    case: task.qualified(&failure.case),
                    ..failure
                }));
            graded
                .shrinking_faults
                .extend(grader.shrinker.iter().flat_map(Shrinker::faults));
            graded.judged.resize_with(entries.len(), Judged::default);
            graded
                .judged
                .iter_mut()
                .zip(judged)
                .for_each(|(whole, part)| join(whole, part, task));
        }
        graded
    }

    fn empty_results(&self) -> Results {
        let assignment = self.assignment;
        Results {
            format: RESULTS_FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            exercise: assignment.name.clone(),
            title: assignment.title.clone(),
            exercise_hash: assignment.hash.clone(),
            seed: assignment.seed,
            sandbox: self.sandbox.level(),
            marks: assignment.marks.clone(),
            shard: None,
            reference_failures: Vec::new(),
            provided: assignment
                .tasks
                .iter()
                .filter(|_| self.cache.is_some())
                .flat_map(provided)
                .collect(),
            submissions: Vec::new(),
        }
    }
}

fn provided(task: &Task) -> Vec<SourceText> {
    let languages = task.exercise.languages.iter();
    let files = languages.flat_map(|language| {
        language
            .provided
            .iter()
            .chain(&language.stand_ins)
            .filter(|file| language.reads(&file.path))
    });
    source_texts(
        &files
            .unique()
            .map(|file| File::new(task.qualified(&file.path), file.bytes.clone()))
            .collect_vec(),
    )
}

fn join(whole: &mut Judged, part: Judged, task: &Task) {
    let Some(name) = task.name.clone() else {
        *whole = part;
        return;
    };
    (whole.id, whole.name, whole.origin) = (part.id, part.name, part.origin);
    for mut note in part.notes {
        match &mut note.note {
            // These are about the upload, and each task finds them.
            Note::Repair(_) => {}
            Note::Remark(remark) => *remark.case_mut() = task.qualified(remark.case_mut()),
            _ => note.task = Some(name.clone()),
        }
        if !whole.notes.contains(&note) {
            whole.notes.push(note);
        }
    }
    for mut case in part.cases {
        (case.name, case.group) = (task.qualified(&case.name), task.qualified(&case.group));
        whole.cases.push(case);
    }
    whole.tasks.push(TaskResult {
        name,
        source_hash: part.source_hash,
        language: part.language,
        compiler: part.compiler,
        sources: part.sources,
    });
    whole.source_hash = hash_files(
        &whole
            .tasks
            .iter()
            .map(|task| File::new(&task.name, task.source_hash.clone()))
            .collect_vec(),
    );
}
