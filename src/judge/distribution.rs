//! The judge for how likely a program's random results are.

use super::Judge;
use super::chance::{self, Luck, Observation, Subject, Target};
use super::talk::{bad_ending, shown_by};
use crate::model::{Case, Distribution, Finding, JudgeFinding, Judgement, Outcomes, Run};
use crate::runner::{Program, Stop};
use crate::text::{clip, escape_invalid};

const LONGEST_OUTCOME: usize = 1000;

/// Why a survey ended before its time.
enum Interruption {
    Stopped(Stop),
    Failed(Box<Judgement>),
}

struct Sampler<'a, 'p> {
    distribution: &'a Distribution,
    case: &'a Case,
    program: &'a mut Program<'p>,
}

impl Judge for Distribution {
    fn judge(&self, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
        let mut sampler = Sampler {
            distribution: self,
            case,
            program,
        };
        let target = Target {
            outcomes: &self.outcomes,
            aspects: Vec::new(),
        };
        match chance::survey(&mut sampler, &target, self.budget, case.setup.seed) {
            Ok(survey) => Ok(survey.judgement(case, &sampler.run(&survey.witness)?)),
            Err(Interruption::Failed(judgement)) => Ok(*judgement),
            Err(Interruption::Stopped(stop)) => Err(stop),
        }
    }
}

impl Subject for Sampler<'_, '_> {
    type Interruption = Interruption;

    fn observe(&mut self, luck: &Luck) -> Result<Observation, Interruption> {
        let run = self.run(luck).map_err(Interruption::Stopped)?;
        match self.outcome(&run, luck) {
            Ok(outcome) => Ok(Observation {
                outcome,
                draws: run.draws,
            }),
            Err(finding) => Err(Interruption::Failed(Box::new(shown_by(
                &run,
                Some(finding),
            )))),
        }
    }
}

impl Sampler<'_, '_> {
    fn run(&mut self, luck: &Luck) -> Result<Run, Stop> {
        let setup = luck.applied_to(&self.case.setup);
        let ((), run) = self
            .program
            .converse(&setup, |session| session.feed(&setup))?;
        Ok(run)
    }

    fn outcome(&self, run: &Run, luck: &Luck) -> Result<String, Finding> {
        if let Some(finding) = bad_ending(run, &self.case.setup.limits) {
            return Err(finding);
        }
        let output = escape_invalid(&run.stdout);
        let captured = match &self.distribution.capture {
            None => output,
            Some(pattern) => {
                let found = pattern
                    .captures(&output)
                    .ok_or_else(|| JudgeFinding::NoOutcome {
                        pattern: pattern.as_str().to_owned(),
                        replay: luck.replay(&run.draws),
                    })?;
                let groups = found.iter().skip(usize::from(found.len() > 1)).flatten();
                groups
                    .map(|group| group.as_str())
                    .collect::<Vec<_>>()
                    .join(" ")
            }
        };
        let words: Vec<&str> = captured.split_whitespace().collect();
        let outcome = clip(&words.join(" "), LONGEST_OUTCOME);
        match &self.distribution.outcomes {
            Outcomes::Weighted(weights) if !weights.contains_key(&outcome) => {
                Err(JudgeFinding::ForeignOutcome {
                    outcome,
                    replay: luck.replay(&run.draws),
                }
                .into())
            }
            _ => Ok(outcome),
        }
    }
}
