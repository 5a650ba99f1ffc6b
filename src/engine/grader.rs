//! Takes submissions to what was judged of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use super::blame::Blame;
use super::examination::Examination;
use super::harness::{Harness, Prepared};
use super::shrink::Shrinker;
use super::{cases, repeats, score, workers};
use crate::exercise::Case;
use crate::intake::Entry;
use crate::judge::Inquiry;
use crate::model::{Finding, Judged, Judgement, Note, Verdict, hash_files};
use crate::runner::Program;
use crate::runtime::{Rejection, runtime_of};
use crate::store::Cache;
use crate::{judge, rules};

const MANY_TIMEOUTS: usize = 3;

pub struct Grader<'a> {
    harness: &'a Harness<'a>,
    /// Whether the exercise is whole, and not cut down to the cases that a user asked for.
    pub has_all_cases: bool,
    pub cache: Option<&'a Cache>,
    /// Hears the name of each submission that keeps running out of time, unless its cases are skipped then.
    pub on_timeouts: &'a (dyn Fn(&str) + Sync),
    /// Shrinks failed generated cases, where the reference is at hand.
    pub shrinker: Option<Shrinker>,
    /// Whether further runs look for the line that causes a failure.
    pub explains: bool,
    blame: Blame<'a>,
}

impl<'a> Grader<'a> {
    pub fn new(harness: &'a Harness) -> Self {
        Self {
            harness,
            has_all_cases: true,
            cache: None,
            on_timeouts: &|_| (),
            shrinker: None,
            explains: false,
            blame: Blame::new(harness),
        }
    }

    pub fn judge_one(&self, entry: &Entry, prepare: impl FnOnce() -> Prepared) -> Judged {
        contained(&self.harness.exercise.cases, |judged| {
            self.judge(&entry.name, prepare(), judged)
        })
    }

    /// For programs that are each about this exercise alone, such as its author's.
    pub fn judge_all(&self, entries: &[Entry], jobs: usize) -> Vec<Judged> {
        workers::map(entries, jobs, |entry| {
            self.judge_one(entry, || self.harness.prepare(entry))
        })
    }

    fn judge(&self, name: &str, prepared: Prepared, judged: &mut Judged) {
        let exercise = self.harness.exercise;
        let Prepared {
            submission,
            mut notes,
            sources,
        } = prepared;
        judged.source_hash = hash_files(&submission.files);
        let language = sources
            .as_ref()
            .ok()
            .map(|(index, _)| &exercise.languages[*index]);
        judged.language = language.map(|language| language.name.clone());
        judged.sources = score::source_texts(match &sources {
            Ok((_, sources)) => &sources.own,
            // A person has to choose among them.
            Err(finding) if finding.needs_a_choice() => &submission.files,
            Err(_) => &[],
        });
        let mut examined = None;
        let judgements = sources
            .and_then(|(language, sources)| Ok(self.harness.program(language, sources)?))
            .and_then(|program| {
                let examination = examined.insert(Examination::new(program, self.harness.judges()));
                self.examine(name, examination, &mut notes, judged)
            })
            .unwrap_or_else(|finding| vec![finding.into(); exercise.cases.len()]);
        let remarks = judgements
            .iter()
            .filter_map(|judgement| judgement.remark.clone());
        notes.extend(remarks.map(Note::Remark));
        judged.notes = notes.into_iter().map(score::worded).collect();
        let runtime = language.map(runtime_of);
        judged.cases.reserve_exact(judgements.len());
        for (case, judgement) in exercise.cases.iter().zip(judgements) {
            let mut result = score::case_result(case, judgement);
            if let (None, Some(runtime)) = (result.diagnosis(), &runtime)
                && let Some((diagnosis, spot)) =
                    judge::diagnose(&result, &case.setup, judged, &**runtime)
            {
                let evidence = result.evidence.get_or_insert_default();
                (evidence.diagnosis, evidence.trace) =
                    (Some(diagnosis), spot.into_iter().collect());
            }
            judged.cases.push(result);
        }
        if let Some(Examination { program, .. }) = examined.as_ref().filter(|_| self.explains) {
            let passes = |case: &Case, variant: &mut Program| {
                self.harness
                    .judges()
                    .judge(case, variant)
                    .is_ok_and(|judgement| judgement.finding.is_none())
            };
            Inquiry {
                program,
                sources: &judged.sources,
                passes: &passes,
            }
            .explain(&exercise.cases, &mut judged.cases);
        }
        score::drop_idle_hints(&mut judged.cases);
        score::ration_excerpts(&mut judged.cases, &judged.sources);
    }

    /// `Err` holds for every case.
    fn examine(
        &self,
        name: &str,
        examination: &mut Examination,
        notes: &mut Vec<Note>,
        judged: &mut Judged,
    ) -> Result<Vec<Judgement>, Finding> {
        let exercise = self.harness.exercise;
        let (built, mut judgements) = self.remembering(examination, |examination| {
            let built = match exercise.needs_main {
                true => examination.program.starts(),
                false => examination.program.compiles(),
            };
            let mut timeouts = 0;
            let mut judgements = cases::judge_all(exercise, |case| {
                if timeouts == MANY_TIMEOUTS
                    && exercise.skip_after_timeouts.is_none()
                    && examination.has_grown()
                {
                    (self.on_timeouts)(name);
                }
                let judgement = examination.judge(case);
                timeouts += usize::from(judgement.verdict() == Verdict::Timeout);
                judgement
            });
            let is_suspect = examination.program.may_be_unsteady();
            repeats::confirm(&exercise.cases, &mut judgements, is_suspect, |case| {
                examination.judge(case)
            });
            (built, judgements)
        });
        notes.extend_from_slice(examination.program.notes());
        for (case, judgement) in exercise.cases.iter().zip(&mut judgements) {
            if let Err(fault) = self.blame.for_case(case, judgement, &examination.program) {
                *judgement = Finding::from(fault).into();
            }
        }
        match built.map_err(Rejection::from) {
            Ok(()) => {}
            // Not even a rule knows which code it is about.
            Err(rejection) if rejection.finding.verdict().is_open() => {
                return Err(rejection.finding);
            }
            Err(Rejection { finding, report }) => {
                self.blame
                    .for_build(&examination.program, report.as_ref())?;
                let is_hit = |judgement: &Judgement| judgement.finding.as_ref() == Some(&finding);
                judged.compiler = report.filter(|_| judgements.iter().any(is_hit));
                return Ok(judgements);
            }
        }
        if let Some(doubt) = doubted_guess(notes, &judgements).filter(|_| self.has_all_cases) {
            return Err(doubt);
        }
        if let Some(shrinker) = &self.shrinker {
            shrinker.shrink(self.harness, examination, &mut judgements, notes);
        }
        let program = &examination.program;
        let note = |advice| rules::note(advice, program.language_name(), &program.own_files());
        notes.extend(exercise.advice.iter().filter_map(note));
        Ok(judgements)
    }

    /// Does `work` with what the cache knows of the program, and stores what is new.
    fn remembering<T>(
        &self,
        examination: &mut Examination,
        work: impl FnOnce(&mut Examination) -> T,
    ) -> T {
        let Some(cache) = &self.cache else {
            return work(examination);
        };
        cache.with_slot(&examination.program.cache_key(), |slot| {
            // A fresh run is stored too, or the next regrade would bring back what it has corrected.
            if !self.harness.fresh {
                examination.load(slot);
            }
            let done = work(examination);
            examination.save(slot);
            done
        })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::CaseResult;

    #[test]
    fn a_panic_leaves_one_submission_open_and_the_class_goes_on() {
        let exercise = crate::exercise::load("asciishop".as_ref()).unwrap();
        let entry = crate::intake::single("LICENSE".as_ref()).unwrap();
        let harness = Harness::new(&exercise, crate::sandbox::Sandbox::best(), false);
        let points = workers::map(&[true, false, true], 2, |&panics| {
            let judged = contained(&exercise.cases, |judged| {
                assert!(!panics, "as a test");
                Grader::new(&harness).judge("", harness.prepare(&entry), judged);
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
