//! Grades submissions against one exercise.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use super::shrink::Shrinker;
use super::{cases, score, workers};
use crate::intake::Entry;
use crate::judge::{Checkers, Panel};
use crate::model::{
    Exercise, Fault, File, Finding, Judgement, Note, RESULTS_FORMAT, Results, SubmissionResult,
    hash_files,
};
use crate::rules;
use crate::runner::{Program, Rejection, Stop, Workshop};
use crate::sandbox::Sandbox;
use crate::store::Cache;
use crate::toolchain::{Sources, collect_sources};

pub struct Grader<'a> {
    pub(super) exercise: &'a Exercise,
    pub(super) sandbox: Sandbox,
    checkers: Checkers,
    pub(super) fresh: bool,
    has_all_cases: bool,
    cache: Option<Cache>,
    shrinker: Option<Shrinker>,
    /// One for each of the exercise's languages. Only those that somebody uses need to be installed.
    workshops: Vec<OnceLock<Result<Workshop, Fault>>>,
}

/// A submission that is unpacked, and not yet built.
pub struct Prepared {
    source_hash: String,
    pub notes: Vec<Note>,
    /// The index of its language, and its sources.
    pub sources: Result<(usize, Sources), Finding>,
    /// All source files, if a person has to choose among them.
    undecided: Vec<File>,
}

impl<'a> Grader<'a> {
    /// If `fresh`, nothing is reused: neither a process nor an earlier result.
    pub fn new(exercise: &'a Exercise, sandbox: Sandbox, fresh: bool) -> Self {
        let places = exercise.authoring.places();
        let sandbox = sandbox.hiding(places.iter().flat_map(|place| place.canonicalize()));
        Self {
            exercise,
            checkers: Checkers::new(&sandbox),
            sandbox,
            fresh,
            has_all_cases: true,
            cache: None,
            shrinker: None,
            workshops: exercise.languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self {
            cache: Some(cache),
            ..self
        }
    }

    /// Whether the exercise is whole, and not cut down to the cases that a user asked for.
    #[must_use]
    pub fn with_all_cases(self, has_all_cases: bool) -> Self {
        Self {
            has_all_cases,
            ..self
        }
    }

    /// Whether failed generated cases are shrunk, where the reference is at hand.
    #[must_use]
    pub fn shrinking(self, is_on: bool) -> Self {
        Self {
            shrinker: is_on.then(|| Shrinker::new(self.exercise)),
            ..self
        }
    }

    pub fn shrinking_faults(&self) -> BTreeSet<String> {
        self.shrinker.iter().flat_map(Shrinker::faults).collect()
    }

    /// Grades on `jobs` threads, and calls `on_graded` as each submission is done.
    pub fn grade_all(
        &self,
        entries: &[Entry],
        jobs: usize,
        on_graded: impl Fn() + Sync,
    ) -> Results {
        let submissions = workers::map(entries, jobs, |entry| {
            let result = self.grade(entry);
            on_graded();
            result
        });
        Results {
            format: RESULTS_FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            exercise: self.exercise.name.clone(),
            title: self.exercise.title.clone(),
            exercise_hash: self.exercise.hash.clone(),
            seed: self.exercise.seed,
            sandbox: self.sandbox.level(),
            marks: self.exercise.marks.clone(),
            shard: None,
            submissions,
        }
    }

    pub fn prepare(&self, entry: &Entry) -> Prepared {
        let languages = &self.exercise.languages;
        match entry.open_for(languages) {
            Ok(submission) => {
                let mut notes = submission
                    .repairs
                    .iter()
                    .cloned()
                    .map(Note::Repair)
                    .collect();
                let sources = collect_sources(&submission, languages, &mut notes);
                Prepared {
                    source_hash: hash_files(&submission.files),
                    undecided: match sources {
                        Err(Finding::SeveralPrograms { .. }) => submission.files,
                        _ => Vec::new(),
                    },
                    notes,
                    sources,
                }
            }
            Err(cause) => Prepared {
                source_hash: hash_files([]),
                undecided: Vec::new(),
                notes: Vec::new(),
                sources: Err(Finding::Unusable(cause)),
            },
        }
    }

    pub fn program<'p>(
        &'p self,
        language: usize,
        sources: &'p Sources,
    ) -> Result<Program<'p>, Fault> {
        let set_up = || {
            Workshop::new(
                &self.exercise.languages[language],
                &self.sandbox,
                self.exercise.compiler_limits,
            )
            .map(|workshop| workshop.fresh(self.fresh))
        };
        let workshop = self.workshops[language]
            .get_or_init(set_up)
            .as_ref()
            .map_err(Fault::clone)?;
        Ok(Program::new(workshop, sources))
    }

    pub fn panel(&self) -> Panel<'_> {
        Panel::new(&self.checkers)
    }

    fn grade(&self, entry: &Entry) -> SubmissionResult {
        let Prepared {
            source_hash,
            mut notes,
            sources,
            undecided,
        } = self.prepare(entry);
        let mut result = SubmissionResult {
            id: entry.id.clone(),
            name: entry.name.clone(),
            origin: entry.origin.clone(),
            source_hash,
            sources: score::source_texts(&undecided),
            ..SubmissionResult::default()
        };
        let judged = match sources {
            Ok((language, sources)) => {
                result.language = Some(self.exercise.languages[language].name.clone());
                result.sources = score::source_texts(&sources.own);
                self.judge(language, &sources, &mut notes)
            }
            Err(finding) => Err(Rejection::from(finding).into()),
        };
        let judgements = judged.unwrap_or_else(|stop| {
            let Rejection { finding, report } = stop.into();
            result.compiler = report;
            vec![Judgement::from(finding); self.exercise.cases.len()]
        });
        score::fill_in(&mut result, self.exercise, judgements, notes);
        result
    }

    fn judge(
        &self,
        language: usize,
        sources: &Sources,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Judgement>, Stop> {
        let mut program = self.program(language, sources)?;
        let mut judgements = self.remembering(&mut program, |program| {
            program
                .prepare()
                .map(|()| cases::judge_all(self.exercise, &self.panel(), program))
        });
        notes.extend_from_slice(program.notes());
        if let (Ok(judgements), true) = (&judgements, self.has_all_cases)
            && let Some(doubt) = doubted_guess(notes, judgements)
        {
            return Err(Rejection::from(doubt).into());
        }
        if let (Some(shrinker), Ok(judgements)) = (&self.shrinker, &mut judgements) {
            shrinker.shrink(self, &mut program, judgements, notes);
        }
        let advice = self.exercise.advice.iter().filter(|_| judgements.is_ok());
        notes.extend(advice.filter_map(|advice| {
            rules::note(advice, program.language_name(), &program.own_files())
        }));
        judgements
    }

    /// Does `work` with what the cache knows of `program`, and stores what is new.
    fn remembering<T>(&self, program: &mut Program, work: impl FnOnce(&mut Program) -> T) -> T {
        let Some(cache) = &self.cache else {
            return work(program);
        };
        cache.with_slot(&program.cache_key(), |slot| {
            // A fresh run is stored too, or the next regrade would bring back what it has corrected.
            if !self.fresh {
                program.recall(slot.load().unwrap_or_default());
            }
            let done = work(program);
            if let Some(record) = program.news() {
                slot.save(record);
            }
            done
        })
    }
}

/// A program that only its name picked, and that passes nothing, may well be the wrong one.
fn doubted_guess(notes: &[Note], judgements: &[Judgement]) -> Option<Finding> {
    let runs = || {
        judgements
            .iter()
            .filter(|judgement| judgement.usage.is_some())
    };
    let fails_all = runs().next().is_some() && runs().all(|judgement| judgement.finding.is_some());
    notes.iter().find_map(|note| match note {
        Note::ProgramGuessed { chosen, others } if fails_all => Some(Finding::SeveralPrograms {
            candidates: [chosen].into_iter().chain(others).cloned().collect(),
        }),
        _ => None,
    })
}
