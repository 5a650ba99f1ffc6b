//! Takes submissions to what was judged of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::harness::Harness;
use super::reference::LazyReference;
use super::shrink::Shrinker;
use super::tested_program::TestedProgram;
use super::trial::{self, ReadingTrial};
use super::{cases, repeats, score, workers};
use crate::exercise::Case;
use crate::intake::Entry;
use crate::judge::CauseFinder;
use crate::model::{Doubt, Fault, Finding, Judged, Judgement, Note, Verdict, hash_files};
use crate::project::{Project, Reading};
use crate::runner::{Program, blame};
use crate::runtime::Rejection;
use crate::store::Cache;
use crate::{judge, rules};

const MANY_TIMEOUTS: usize = 3;

pub struct Grader<'a> {
    harness: &'a Harness<'a>,
    /// Whether the exercise is whole, and not cut down to the cases that a user asked for.
    pub has_all_cases: bool,
    cache: Option<&'a Cache>,
    /// Hears the name of each submission that keeps running out of time, unless its cases are skipped then.
    pub on_timeouts: &'a (dyn Fn(&str) + Sync),
    /// Shrinks failed generated cases, where the reference is at hand.
    pub shrinker: Option<Shrinker>,
    /// Whether further runs look for the line that causes a failure.
    pub explains: bool,
    /// The author wants to hear how the reference fails, and not that this costs no student a point.
    is_for_author: bool,
    reference: LazyReference<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(harness: &'a Harness, cache: Option<&'a Cache>) -> Self {
        Self {
            harness,
            has_all_cases: true,
            cache,
            on_timeouts: &|_| (),
            shrinker: None,
            explains: false,
            is_for_author: false,
            reference: LazyReference::new(harness, cache),
        }
    }

    /// For the reference, and the author's other solutions.
    pub fn for_author(harness: &'a Harness, cache: Option<&'a Cache>) -> Self {
        Self {
            is_for_author: true,
            ..Self::new(harness, cache)
        }
    }

    pub fn judge_one<'p>(
        &self,
        entry: &Entry,
        open: impl FnOnce() -> Result<Project<'p>, Finding>,
    ) -> Judged {
        let exercise = self.harness.exercise;
        let _submission =
            tracing::info_span!("submission", name = ?entry.name, exercise = ?exercise.name)
                .entered();
        contained(&exercise.cases, |judged| match open() {
            Ok(project) => self.judge(&entry.name, &project, judged),
            Err(finding) => {
                judged.source_hash = hash_files([]);
                self.fill_in(self.in_every_case(finding), Vec::new(), None, judged);
            }
        })
    }

    /// For programs that are each about this exercise alone, such as its author's.
    pub fn judge_all(&self, entries: &[Entry], jobs: usize) -> Vec<Judged> {
        workers::map(entries, jobs, |entry| {
            self.judge_one(entry, || self.harness.open(entry))
        })
    }

    fn judge(&self, name: &str, project: &Project, judged: &mut Judged) {
        let mut trial = ReadingTrial {
            harness: self.harness,
            reference: &self.reference,
            project,
            cache: self.cache,
        };
        let found = project.readings();
        let readings = found.as_deref().unwrap_or_default();
        let listing = project.listing(readings.first());
        judged.source_hash = listing.hash;
        let mut notes = listing.notes;
        let notes_on_upload = notes.len();

        let opened = found
            .as_ref()
            .map_err(Finding::clone)
            .and_then(|readings| trial.open(&readings[0]));
        let mut tested = opened.and_then(|(candidate, tested)| {
            let language = &self.harness.exercise.languages[candidate.language];
            judged.language = Some(language.name.clone());
            judged.sources =
                score::source_texts(&[candidate.sources.own, candidate.unused].concat());
            notes.extend(candidate.notes);
            tested
        });
        let examined = tested.as_mut().map_err(|finding| finding.clone());
        let judgements = examined.and_then(|tested| self.examine(name, tested, &mut notes, judged));
        let mut judgements = judgements.unwrap_or_else(|finding| self.in_every_case(finding));
        if let Some(doubt) = self.doubt(readings, &judgements, &mut trial) {
            notes.truncate(notes_on_upload);
            judged.compiler = None;
            judgements = self.in_every_case(doubt);
        }
        let finding = judgements
            .first()
            .and_then(|judgement| judgement.finding.as_ref());
        if finding.is_some_and(Finding::needs_a_choice) {
            judged.sources = score::source_texts(&listing.files);
        }
        let program = tested.as_ref().ok().map(|tested| &tested.program);
        self.fill_in(judgements, notes, program, judged);
    }

    /// Why the mark has to stay open, if other files could have been meant and would have fared otherwise.
    fn doubt(
        &self,
        readings: &[Reading],
        judgements: &[Judgement],
        trial: &mut ReadingTrial,
    ) -> Option<Finding> {
        let cases = &self.harness.exercise.cases;
        let scores = trial::scores(cases, judgements);
        if scores.iter().all(|score| score.verdict.is_open()) && readings.len() < 2 {
            return None;
        }
        let project = trial.project;
        let worth = cases.iter().map(|case| case.points).sum();
        // In a few cases that a user has asked for, any program may happen to do better.
        let from_rivals = |trial| project.doubt_from_rivals(readings, &scores, worth, trial);
        match project.doubt_among(readings, &scores, trial) {
            None if self.has_all_cases => from_rivals(trial),
            doubt => doubt,
        }
    }

    fn in_every_case(&self, finding: Finding) -> Vec<Judgement> {
        vec![finding.into(); self.harness.exercise.cases.len()]
    }

    /// Turns the judgements into results, each with its likely cause.
    fn fill_in(
        &self,
        judgements: Vec<Judgement>,
        mut notes: Vec<Note>,
        program: Option<&Program>,
        judged: &mut Judged,
    ) {
        let cases = &self.harness.exercise.cases;
        let remarks = judgements
            .iter()
            .filter_map(|judgement| judgement.remark.clone());
        notes.extend(remarks.map(Note::Remark));
        judged.notes = notes.into_iter().map(score::worded).collect();
        judged.cases.reserve_exact(judgements.len());
        for (case, judgement) in cases.iter().zip(judgements) {
            let mut result = score::case_result(case, judgement);
            if let (None, Some(program)) = (result.diagnosis(), program)
                && let Some((diagnosis, spot)) = judge::diagnose(&result, case, judged, program)
            {
                let evidence = result.evidence.get_or_insert_default();
                evidence.diagnosis = Some(diagnosis);
                evidence.trace = spot.into_iter().collect();
            }
            judged.cases.push(result);
        }
        if let Some(program) = program.filter(|_| self.explains) {
            let passes = |case: &Case, variant: &mut Program| {
                tracing::info!(
                    "running a changed copy on {:?}, to find the cause of its failure",
                    case.name
                );
                let judgement = self.reference.judges().judge(case, variant);
                judgement.is_ok_and(|judgement| judgement.finding.is_none())
            };
            let finder = CauseFinder {
                program,
                sources: &judged.sources,
                passes: &passes,
            };
            finder.explain(cases, &mut judged.cases);
        }
        score::drop_idle_hints(&mut judged.cases);
        score::ration_excerpts(&mut judged.cases, &judged.sources);
    }

    /// `Err` holds for every case.
    fn examine(
        &self,
        name: &str,
        tested: &mut TestedProgram,
        notes: &mut Vec<Note>,
        judged: &mut Judged,
    ) -> Result<Vec<Judgement>, Finding> {
        let exercise = self.harness.exercise;
        let (built, mut judgements) =
            tested.remembering(self.cache, self.harness.fresh, |tested| {
                let built = self.harness.build(&mut tested.program);
                (built, self.judge_cases(name, tested))
            });
        let program = &tested.program;
        notes.extend_from_slice(program.notes());
        let judged_cases = exercise.cases.iter().zip(&mut judgements);
        for (case, judgement) in judged_cases.filter(|(case, _)| exercise.can_cost_points(case)) {
            if let Some(refusal) = blame::check_case_against_sandbox(judgement, program) {
                judgement.finding = Some(refusal);
            }
            let of_reference = || self.reference.judgement(program.language_name(), case);
            let is_misfit = judgement.finding.as_ref().is_some_and(Finding::is_misfit);
            let is_courses_code =
                case.check.is_courses_code() && (is_misfit || !self.is_for_author);
            if let Some(finding) = blame::check_case_against(
                of_reference,
                judgement,
                is_courses_code,
                program.sources(),
            ) {
                *judgement = finding.into();
            }
        }
        match built.map_err(Rejection::from) {
            Ok(()) => {}
            // Not even a rule knows which code it is about.
            Err(rejection) if rejection.finding.verdict().is_open() => {
                return Err(rejection.finding);
            }
            Err(rejection) => {
                self.check_rejection(&rejection, program)?;
                let mut findings = judgements
                    .iter()
                    .filter_map(|judgement| judgement.finding.as_ref());
                judged.compiler = rejection
                    .report
                    .filter(|_| findings.any(Finding::is_about_the_build));
                return Ok(judgements);
            }
        }
        if let Some(shrinker) = &self.shrinker {
            shrinker.shrink(self.harness, tested, &mut judgements, notes);
        }
        let program = &tested.program;
        let note = |advice| rules::note(advice, program.language_name(), program.own_files());
        notes.extend(exercise.advice.iter().filter_map(note));
        Ok(judgements)
    }

    fn judge_cases(&self, name: &str, tested: &mut TestedProgram) -> Vec<Judgement> {
        let exercise = self.harness.exercise;
        let mut timeouts = 0;
        let mut judgements = cases::judge_all(exercise, |case| {
            let goes_on = exercise.skip_after_timeouts.is_none();
            if timeouts == MANY_TIMEOUTS && goes_on && tested.has_grown() {
                (self.on_timeouts)(name);
            }
            let judgement = tested.judge(case);
            timeouts += usize::from(judgement.verdict() == Verdict::Timeout);
            judgement
        });
        let is_suspect = tested.program.may_be_unsteady();
        repeats::confirm(&exercise.cases, &mut judgements, is_suspect, |case| {
            tested.judge(case)
        });
        for (case, judgement) in exercise.cases.iter().zip(&mut judgements) {
            if self.reference.shares_doubts(case, judgement) {
                (judgement.finding, judgement.evidence) = (None, None);
            }
        }
        if self.has_all_cases && !self.is_for_author && exercise.expects_only_silence() {
            for run in judgements.iter_mut().filter(|own| own.usage.is_some()) {
                run.finding.get_or_insert(Doubt::NothingExpected.into());
            }
        }
        judgements
    }

    fn check_rejection(&self, rejection: &Rejection, program: &Program) -> Result<(), Fault> {
        let Some(report) = &rejection.report else {
            return Ok(());
        };
        let of_reference = || self.reference.compiler_report(program.language_name());
        blame::check_build_against(of_reference, report, program.sources(), program.language())
    }
}

/// Has `judge` fill in what it finds. If it panics, that leaves only this submission open.
fn contained(cases: &[Case], judge: impl FnOnce(&mut Judged)) -> Judged {
    let mut judged = Judged::default();
    if let Err(panic) = catch_unwind(AssertUnwindSafe(|| judge(&mut judged))) {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or_default();
        let fault = Finding::Internal {
            cause: format!("it has a bug, which you can report: {text}"),
        };
        let open = |case| score::case_result(case, fault.clone().into());
        judged.cases = cases.iter().map(open).collect();
    }
    judged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::CaseResult;

    #[test]
    fn a_panic_leaves_one_submission_open_and_the_class_goes_on() {
        let exercise =
            crate::exercise::load("asciishop".as_ref(), &crate::exercise::NoLister).unwrap();
        let entry = crate::intake::single("LICENSE".as_ref()).unwrap();
        let harness = Harness::new(&exercise, crate::sandbox::Sandbox::best(), false);
        let points = workers::map(&[true, false, true], 2, |&panics| {
            let judged = contained(&exercise.cases, |judged| {
                assert!(!panics, "as a test");
                Grader::new(&harness, None).judge("", &harness.open(&entry).unwrap(), judged);
            });
            let is_told = |case: &CaseResult| {
                case.message
                    .as_ref()
                    .is_some_and(|text| text.ends_with("as a test"))
            };
            assert_eq!(judged.cases.iter().all(is_told), panics);
            crate::engine::marks::mark_alone(judged, &entry, &exercise.marks).points
        });
        assert_eq!(points, [None, Some(crate::model::Points::ZERO), None]);
    }
}
