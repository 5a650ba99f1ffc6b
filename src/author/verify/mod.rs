//! Tests an exercise's cases against the programs that its author knows to be right or wrong.

mod item;
mod mutants;
mod solutions;
mod steadiness;

pub use item::Item;

use super::warnings::typed_input;
use super::{Error, programs};
use crate::engine::Harness;
use crate::exercise::{Exercise, Generated};
use crate::sandbox::Sandbox;

pub struct Verifier<'a> {
    pub exercise: &'a Exercise,
    pub sandbox: Sandbox,
    pub fresh: bool,
    pub jobs: usize,
    pub with_mutants: bool,
}

impl Verifier<'_> {
    /// Hands each item to `tell` as soon as it is known.
    pub fn verify(&self, mut tell: impl FnMut(Item)) -> Result<(), Error> {
        let exercise = self.exercise;
        let harness = Harness::new(exercise, self.sandbox.clone(), self.fresh);
        let listed = solutions::listed(exercise)?;
        let reference = programs::reference(exercise, &harness)?;
        let mutants = self
            .with_mutants
            .then(|| mutants::of(exercise, &reference))
            .transpose()?;

        let results = solutions::grade(exercise, &harness, &listed, self.jobs)?;
        let mut items: Vec<Item> = listed.iter().zip(&results).map(solutions::item).collect();
        let mut failed = exercise
            .cases
            .iter()
            .zip(&results[0].cases)
            .filter(|(_, result)| result.finding.is_some());
        items[0]
            .remarks
            .extend(failed.find_map(|(case, _)| typed_input(case)));
        let reference_passes = items[0].problems.is_empty();
        items.into_iter().for_each(&mut tell);
        for group in &exercise.authoring.generated {
            tell(self.stored_inputs(&harness, group)?);
        }
        // All that follows measures against the reference.
        if !reference_passes {
            return Ok(());
        }
        let anew = Harness::new(exercise, self.sandbox.clone(), true);
        steadiness::items(exercise, &reference, &harness, &anew)?
            .into_iter()
            .for_each(&mut tell);
        if let Some(mutants) = mutants {
            let cases = mutants::cheapest_first(exercise, &results[0]);
            let trial = mutants::Trial {
                harness: &harness,
                reference: &reference,
                cases,
            };
            tell(trial.run(&mutants, &exercise.authoring.accepted_mutants, self.jobs)?);
        }
        Ok(())
    }

    fn stored_inputs(&self, harness: &Harness, group: &Generated) -> Result<Item, Error> {
        let generator = programs::generator(self.exercise, harness, group)?;
        let mut program = generator.start();
        let mut problems = Vec::new();
        for case in self.exercise.cases.iter().filter(|case| group.holds(case)) {
            if generator.input(&mut program, case, &[])?.text != case.setup.stdin {
                problems.push(format!(
                    "{}: it gives another one; run `testat record`",
                    case.name
                ));
            }
        }
        let gives = if problems.is_empty() {
            "gives"
        } else {
            "no longer gives"
        };
        let title = format!(
            "the generator of `{}` {gives} the stored inputs",
            group.name
        );
        Ok(Item::new(title, problems))
    }
}
