//! Shows a failed generated case with the smallest input on which the program still fails.

mod draws;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock, PoisonError};

use self::draws::{Attempt, minimise, simplicity};
use super::authored::{Generator, Input, Reference, TRACED_DRAWS, locate};
use super::harness::Harness;
use super::tested_program::TestedProgram;
use crate::exercise::{Case, Exercise, Generated};
use crate::model::{Fault, Judgement, Note, Verdict, fingerprint};
use crate::runner::Program;
use crate::text::{clip, escape_invalid};

/// Of the student's program, for one case.
const MOST_RUNS: usize = 100;
const QUOTED_IN_NOTE: usize = 60;
/// Whether a limit is reached depends on timing, and each try would take that long.
const SHRINKABLE: [Verdict; 2] = [Verdict::WrongOutput, Verdict::RuntimeError];

pub struct Shrinker {
    /// For each generated group. `None` inside, if they are not on this computer.
    tools: Vec<OnceLock<Result<Option<Tools>, Fault>>>,
    faults: Mutex<BTreeSet<String>>,
}

struct Tools {
    reference: Reference,
    generator: Generator,
}

impl Shrinker {
    pub fn new(exercise: &Exercise) -> Self {
        let groups = exercise.authoring.generated.iter();
        Self {
            tools: groups.map(|_| OnceLock::new()).collect(),
            faults: Mutex::default(),
        }
    }

    /// Why shrinking did not work, each cause once.
    pub fn faults(&self) -> BTreeSet<String> {
        self.faults
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone()
    }

    /// Takes the first visible failure of each group, and changes only its finding and evidence.
    pub fn shrink(
        &self,
        harness: &Harness,
        tested: &mut TestedProgram,
        judgements: &mut [Judgement],
        notes: &mut Vec<Note>,
    ) {
        let exercise = harness.exercise;
        for (group, tools) in exercise.authoring.generated.iter().zip(&self.tools) {
            let mut judged = exercise.cases.iter().zip(judgements.iter_mut());
            let Some((case, judgement)) = judged.find(|(case, judgement)| {
                !case.hidden && SHRINKABLE.contains(&judgement.verdict()) && group.holds(case)
            }) else {
                continue;
            };
            let shrunk = match tools.get_or_init(|| Tools::find(harness, group)) {
                Ok(Some(tools)) => tools.shrink(harness, tested, case, judgement),
                Ok(None) => Ok(None),
                Err(fault) => Err(fault.clone()),
            };
            match shrunk {
                Ok(note) => notes.extend(note),
                Err(Fault(cause)) => {
                    let mut faults = self.faults.lock().unwrap_or_else(PoisonError::into_inner);
                    faults.insert(cause);
                }
            }
        }
    }
}

impl Tools {
    fn find(harness: &Harness, group: &Generated) -> Result<Option<Self>, Fault> {
        let exercise = harness.exercise;
        let find = |path: &Option<String>| {
            path.as_ref()
                .map_or(Ok(None), |path| locate(exercise, path))
        };
        let (Some(reference), Some(generator)) = (
            find(&exercise.authoring.reference)?,
            find(&group.generator)?,
        ) else {
            return Ok(None);
        };
        let reference = Reference::open(harness, &reference)?;
        // A student need not install the language that the tutor has used.
        if reference.start(harness).is_err() {
            return Ok(None);
        }
        let generator = Generator::open(harness, &generator, group)?;
        Ok(Some(Self {
            reference,
            generator,
        }))
    }

    fn shrink(
        &self,
        harness: &Harness,
        tested: &mut TestedProgram,
        case: &Case,
        judgement: &mut Judgement,
    ) -> Result<Option<Note>, Fault> {
        let mut generating = self.generator.start();
        let whole = self.generator.input(&mut generating, case, &[])?;
        if whole.text != case.setup.stdin {
            return Err(Fault(format!(
                "the generator no longer gives the input of `{}`",
                case.name
            )));
        }
        let start = whole.draws.clone();
        if start.len() >= TRACED_DRAWS {
            return Ok(None);
        }
        let mut trials = Trials {
            harness,
            case,
            answering: self.reference.start(harness)?,
            tested,
            runs: 0,
            best: (whole, judgement.clone()),
        };
        let mut fault = None;
        minimise(&start, |draws| {
            let mut padded = draws.to_vec();
            padded.resize(start.len().max(draws.len()), 0);
            let input = self.generator.input(&mut generating, case, &padded);
            input
                .and_then(|input| trials.attempt(input))
                .unwrap_or_else(|cause| {
                    fault = Some(cause);
                    ControlFlow::Break(())
                })
        });
        let (input, smallest) = fault.map_or(Ok(trials.best), Err)?;
        if input.text == case.setup.stdin {
            return Ok(None);
        }
        (judgement.finding, judgement.evidence) = (smallest.finding, smallest.evidence);
        Ok(Some(Note::Shrunk {
            case: case.name.clone(),
            input: clip(&escape_invalid(&input.text), QUOTED_IN_NOTE),
        }))
    }
}

/// Tries inputs on the student's program, and keeps the smallest that fails as the case did.
struct Trials<'a, 'e> {
    harness: &'a Harness<'a>,
    case: &'a Case,
    answering: Program,
    tested: &'a mut TestedProgram<'e>,
    runs: usize,
    best: (Input, Judgement),
}

impl Trials<'_, '_> {
    fn attempt(&mut self, input: Input) -> Result<Attempt, Fault> {
        let (best, failure) = &self.best;
        let is_simpler = (input.text.len(), simplicity(&input.draws))
            < (best.text.len(), simplicity(&best.draws));
        let hidden_inputs = &self.harness.exercise.authoring.hidden_inputs;
        if !is_simpler || hidden_inputs.contains(&fingerprint(&input.text)) {
            return Ok(ControlFlow::Continue(None));
        }
        let verdict = failure.verdict();
        let judgement = self.judge(&input)?;
        if judgement.verdict() == verdict {
            let draws = input.draws.clone();
            self.best = (input, judgement);
            return Ok(self.unless_spent(Some(draws)));
        }
        let was_quick = judgement.finding.is_none() || SHRINKABLE.contains(&judgement.verdict());
        Ok(if was_quick {
            self.unless_spent(None)
        } else {
            ControlFlow::Break(())
        })
    }

    fn judge(&mut self, input: &Input) -> Result<Judgement, Fault> {
        let mut case = self.case.clone();
        case.setup.stdin.clone_from(&input.text);
        let answer = Reference::answer(&mut self.answering, &case)?;
        self.runs += 1;
        case.check.set_answer(answer.stdout);
        Ok(self.tested.judge(&case))
    }

    fn unless_spent(&self, draws: Option<Vec<u64>>) -> Attempt {
        if self.runs < MOST_RUNS {
            ControlFlow::Continue(draws)
        } else {
            ControlFlow::Break(())
        }
    }
}
