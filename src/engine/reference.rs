//! Builds and runs the exercise's reference, once a student's result depends on what that does.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::authored::{Reference, reference_at_hand};
use super::harness::Harness;
use crate::exercise::Case;
use crate::judge::{self, Judges, ReferenceFacts};
use crate::model::{CompilerReport, Finding, Judgement, Run, Setup, Type};
use crate::runner::Program;
use crate::runtime::Rejection;
use crate::store::Cache;

pub struct LazyReference<'a> {
    harness: &'a Harness<'a>,
    cache: Option<&'a Cache>,
    started: OnceLock<Option<Mutex<Started>>>,
}

struct Started {
    program: Program,
    /// What it came to in each case, by the case's name.
    judgements: HashMap<String, Judgement>,
    /// Not the program's own, which a student who hands in the same may hold while they wait for this.
    cache_key: String,
}

impl<'a> LazyReference<'a> {
    pub fn new(harness: &'a Harness, cache: Option<&'a Cache>) -> Self {
        Self {
            harness,
            cache,
            started: OnceLock::new(),
        }
    }

    /// The judges for a student's program.
    pub fn judges(&self) -> Judges<'_> {
        self.harness.judges().asking(self)
    }

    /// `None` if it builds.
    pub fn compiler_report(&self, language: &str) -> Option<CompilerReport> {
        let rejection = self.with(language, |started| started.program.starts().err())??;
        Rejection::from(rejection).report
    }

    pub fn judgement(&self, language: &str, case: &Case) -> Option<Judgement> {
        self.with(language, |started| self.judge(case, started).clone())
    }

    /// Whether the `judgement` only doubts what texts in the output mean, and the reference has each such doubt too.
    pub fn shares_doubts(&self, case: &Case, judgement: &Judgement) -> bool {
        let is_about_meaning =
            |doubt: &Finding| matches!(doubt, Finding::Judge(own) if own.is_about_meaning());
        let doubts = &judgement.doubts;
        let has_no_more = judgement.finding.as_ref().is_some_and(is_about_meaning)
            && doubts.iter().all(is_about_meaning);
        let has_all = |started: &mut Started| {
            let of_reference = &self.judge(case, started).doubts;
            doubts.iter().all(|doubt| of_reference.contains(doubt))
        };
        has_no_more && self.with_any(has_all).unwrap_or(false)
    }

    fn judge<'s>(&self, case: &Case, started: &'s mut Started) -> &'s Judgement {
        let judge = || {
            tracing::info!(
                "running the reference on {:?}, to compare with it",
                case.name
            );
            let judged = self.harness.judges().judge(case, &mut started.program);
            judged.unwrap_or_else(|stop| Rejection::from(stop).finding.into())
        };
        started
            .judgements
            .entry(case.name.clone())
            .or_insert_with(judge)
    }

    /// `None` unless it is at hand, and in this `language`.
    fn with<T>(&self, language: &str, work: impl FnOnce(&mut Started) -> T) -> Option<T> {
        self.with_any(|started| {
            let is_comparable = started.program.language_name() == language;
            is_comparable.then(|| work(started))
        })?
    }

    /// `None` unless it is at hand.
    fn with_any<T>(&self, work: impl FnOnce(&mut Started) -> T) -> Option<T> {
        let started = self.started.get_or_init(|| self.start().map(Mutex::new));
        let mut started = started
            .as_ref()?
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        let done = work(&mut started);
        let has_grown = std::mem::take(&mut started.program.history.has_grown);
        let history = &started.program.history;
        if let Some(cache) = self.cache.filter(|_| has_grown && !history.is_provisional) {
            cache.with_slot(&started.cache_key, |slot| slot.save(history));
        }
        Some(done)
    }

    fn start(&self) -> Option<Started> {
        let reference = Reference::open(self.harness, &reference_at_hand(self.harness)?).ok()?;
        let mut program = reference.start(self.harness).ok()?;
        let cache_key = format!("{}-reference", program.cache_key());
        if let Some(cache) = self.cache.filter(|_| !self.harness.fresh) {
            program.history = cache
                .with_slot(&cache_key, |slot| slot.load())
                .unwrap_or_default();
        }
        Some(Started {
            program,
            judgements: HashMap::new(),
            cache_key,
        })
    }
}

impl ReferenceFacts for LazyReference<'_> {
    fn is_at_hand(&self, language: &str) -> bool {
        self.with(language, |_| ()).is_some()
    }

    fn prescribes_draws(&self) -> bool {
        self.harness.exercise.authoring.home.is_none()
    }

    fn run(&self, setup: &Setup) -> Option<Run> {
        self.with_any(|started| started.program.run(setup).ok())?
    }

    fn returned_by_reference(&self, language: &str, case: &Case, step: usize) -> Option<Type> {
        self.with(language, |started| {
            let has_passed = self.judge(case, started).finding.is_none();
            let run = has_passed.then(|| started.program.run(&case.setup))?.ok()?;
            judge::outcomes(&run).get(step)?.returned_type.cloned()
        })?
    }
}
