//! One program before the judges, with the verdicts that they have given it before.

use std::collections::BTreeMap;

use lazy_regex::regex_is_match;

use crate::exercise::Case;
use crate::judge::Judges;
use crate::model::{Finding, JudgeFinding, Judgement, Limits, Memo, Verdict, fingerprint};
use crate::project::part_for;
use crate::runner::{History, Program};
use crate::runtime::Rejection;
use crate::store::Cache;

/// Exercises on threads like to start a thousand.
const MANY_THREADS: u32 = 1100;

pub struct TestedProgram<'a> {
    pub program: Program,
    judges: Judges<'a>,
    /// Cases in which the judge decides what to run next, by the fingerprint of the whole case.
    judgements: Memo<Judgement>,
    /// Where the program does not build, the parts of it that single cases reach, by their keys in the cache.
    parts: BTreeMap<String, Program>,
    /// What an earlier grading found out about those.
    known_parts: BTreeMap<String, History>,
    has_grown: bool,
    has_asked_cache: bool,
}

impl<'a> TestedProgram<'a> {
    pub fn new(program: Program, judges: Judges<'a>) -> Self {
        Self {
            program,
            judges,
            judgements: Memo::default(),
            parts: BTreeMap::new(),
            known_parts: BTreeMap::new(),
            has_grown: false,
            has_asked_cache: false,
        }
    }

    /// Does `work` with what the cache knows of the program, and stores what is new.
    ///
    /// A `fresh` run is stored too, or the next regrade would bring back what it has corrected.
    pub fn remembering<T>(
        &mut self,
        cache: Option<&Cache>,
        fresh: bool,
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(cache) = cache else {
            return work(self);
        };
        cache.with_slot(&self.program.cache_key(), |slot| {
            if !fresh && !self.has_asked_cache {
                (self.program.history, self.judgements, self.known_parts) =
                    slot.load().unwrap_or_default();
            }
            self.has_asked_cache = true;
            let done = work(self);
            if self.has_grown()
                && !self
                    .programs()
                    .any(|program| program.history.is_provisional)
            {
                let new = self.parts.iter().map(|(key, part)| (key, &part.history));
                let parts = BTreeMap::from_iter(self.known_parts.iter().chain(new));
                slot.save(&(&self.program.history, &self.judgements, parts));
            }
            done
        })
    }

    /// Whether anything has had to be run.
    pub fn has_grown(&self) -> bool {
        self.has_grown || self.programs().any(|program| program.history.has_grown)
    }

    pub fn judge(&mut self, case: &Case) -> Judgement {
        let _case = tracing::info_span!("case", name = ?case.name).entered();
        // Any other check is judged anew from its runs, which the program remembers.
        let key = case
            .check
            .is_judged()
            .then(|| fingerprint(&(&case.name, &case.setup, &case.check)));
        if let Some(known) = key.as_ref().and_then(|key| self.judgements.get(key)) {
            return known.clone();
        }
        let mut judgement = judge(&mut self.judges, case, &mut self.program);
        let is_unbuilt = matches!(judgement.finding, Some(Finding::CompileError { .. }));
        if is_unbuilt && case.check.runs_program() {
            judgement = self.judge_part(case).unwrap_or(judgement);
        }
        if let Some(doubt) = self.doubt_limit_of_threads(case, &judgement) {
            judgement.finding = Some(doubt);
        }
        if let Some(key) = key.filter(|_| judgement.verdict() != Verdict::InternalError) {
            self.judgements.insert(key, judgement.clone());
            self.has_grown = true;
        }
        judgement
    }

    /// The default limit is there against endless forking. No author has chosen it, so it fails no right program.
    fn doubt_limit_of_threads(&mut self, case: &Case, judgement: &Judgement) -> Option<Finding> {
        let Some(Finding::TooManyProcesses { limit }) = judgement.finding else {
            return None;
        };
        if limit != Limits::default().processes || !case.check.is_repeatable(false) {
            return None;
        }
        let mut roomy = case.clone();
        roomy.setup.limits.processes = MANY_THREADS;
        let passes = judge(&mut self.judges, &roomy, &mut self.program)
            .finding
            .is_none();
        let error = format!("more than {limit} threads or processes");
        passes.then(|| JudgeFinding::SandboxRefused { error }.into())
    }

    /// `None` if the case reaches all of the program.
    fn judge_part(&mut self, case: &Case) -> Option<Judgement> {
        let whole = &self.program;
        let mut new = whole.with_sources(part_for(
            &case.setup.start,
            whole.sources(),
            whole.language(),
        )?);
        let part = self.parts.entry(new.cache_key()).or_insert_with_key(|key| {
            tracing::info!("building only what this case reaches, as the whole does not build");
            new.history = self.known_parts.remove(key).unwrap_or_default();
            new
        });
        // A test that gets to the broken file is better told by the compiler.
        Some(judge(&mut self.judges, case, part)).filter(|own| !has_met_broken_file(own))
    }

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.parts.values().chain([&self.program])
    }
}

fn judge(judges: &mut Judges, case: &Case, program: &mut Program) -> Judgement {
    let judged = judges.judge(case, program);
    let mut judgement = judged.unwrap_or_else(|stop| Rejection::from(stop).finding.into());
    // Only a replay needs the whole run, and it can be large.
    judgement.shown = None;
    judgement
}

fn has_met_broken_file(judgement: &Judgement) -> bool {
    let Some(Finding::Crashed { error, .. }) = &judgement.finding else {
        return false;
    };
    regex_is_match!(r"\b(Syntax|Indentation|Tab)Error: ", error)
}
