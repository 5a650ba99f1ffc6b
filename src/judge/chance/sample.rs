//! The statistical check. A clear result ends it early, and a suspicious one buys more runs.

use std::collections::BTreeMap;

use super::subject::Interruption;
use super::surprise::{Cell, surprise};
use super::target::{Share, as_float, extremes, shares};
use super::{Aspect, Luck, Subject, Survey, Target};
use crate::exercise::checks::Outcomes;
use crate::model::{Doubt, Finding, Imbalance, JudgeFinding};

/// The runs are doubled between two looks.
const LOOKS: u32 = 4;
/// The chance, over all looks, of failing a fair program.
const FALSE_ALARM: f64 = 1e-6;
/// Below this [`surprise`], more runs are not worth their time.
const SUSPICIOUS: f64 = 1.0;
/// Runs that are repeated before a failure counts.
const SECOND_OPINIONS: usize = 8;

/// How often a class of outcomes came up, and in which run first.
struct Tally {
    count: u64,
    first: usize,
}

/// The outcomes so far, sorted into the classes of one aspect.
struct View {
    classes: Outcomes,
    tallies: BTreeMap<String, Tally>,
    runs: u64,
}

pub fn survey<S: Subject>(
    subject: &mut S,
    target: &Target,
    samples: u64,
    seed: u64,
) -> Result<Survey, Interruption> {
    let mut outcomes = Vec::new();
    let mut failure = None;
    for look in 0..LOOKS {
        while (outcomes.len() as u64) < samples << look {
            outcomes.push(subject.observe(&Luck::nth(seed, outcomes.len()))?.outcome);
        }
        let (view, surprise) = most_surprising(target, &outcomes);
        if surprise > (f64::from(LOOKS) / FALSE_ALARM).ln() {
            failure = view.finding(seed);
        }
        if failure.is_some() || surprise < SUSPICIOUS {
            break;
        }
    }
    let (mut finding, witness) = failure.unzip();
    for (number, outcome) in outcomes.iter().enumerate().take(SECOND_OPINIONS) {
        // A generator that starts from the clock is fair to a player, though not to runs that follow each other this fast.
        if finding.is_some() && subject.observe(&Luck::nth(seed, number))?.outcome != *outcome {
            finding = Some(Doubt::Unrepeatable.into());
        }
    }
    Ok(Survey {
        finding,
        samples: Some(outcomes.len() as u64),
        witness: Luck::nth(seed, witness.unwrap_or(0)),
    })
}

/// The surprise allows for the number of views, each of which is a chance of a false alarm.
fn most_surprising(target: &Target, outcomes: &[String]) -> (View, f64) {
    let rated = |view: View| {
        let surprise = view.surprise() - ((1 + target.aspects.len()) as f64).ln();
        (view, surprise)
    };
    let whole = rated(View::new(target.outcomes.clone(), outcomes.iter().cloned()));
    let coarser = target
        .aspects
        .iter()
        .filter_map(|aspect| View::of_aspect(aspect, target.outcomes, outcomes));
    coarser.map(rated).fold(
        whole,
        |best, next| if next.1 > best.1 { next } else { best },
    )
}

impl View {
    fn new(classes: Outcomes, outcomes: impl Iterator<Item = String>) -> Self {
        let mut view = Self {
            classes,
            tallies: BTreeMap::new(),
            runs: 0,
        };
        for (first, class) in outcomes.enumerate() {
            view.tallies
                .entry(class)
                .or_insert(Tally { count: 0, first })
                .count += 1;
            view.runs += 1;
        }
        view
    }

    fn of_aspect(aspect: &Aspect, demanded: &Outcomes, outcomes: &[String]) -> Option<Self> {
        let Outcomes::Weighted(weights) = demanded else {
            return None;
        };
        let mut classes = BTreeMap::new();
        for (name, weight) in weights {
            *classes.entry(aspect(name)).or_default() += weight;
        }
        Some(Self::new(
            Outcomes::Weighted(classes),
            outcomes.iter().map(|outcome| aspect(outcome)),
        ))
    }

    fn surplus(&self) -> Option<JudgeFinding> {
        let found = self.tallies.len() as u64;
        match self.classes {
            Outcomes::Count(expected) if found > expected => {
                Some(JudgeFinding::TooManyOutcomes { found, expected })
            }
            _ => None,
        }
    }

    fn surprise(&self) -> f64 {
        if self.surplus().is_some() {
            return f64::INFINITY;
        }
        let cell = |share: Share<Tally>| Cell {
            count: share.seen.map_or(0, |tally| tally.count) as f64,
            chance: as_float(share.due),
            copies: match (&self.classes, share.name) {
                (Outcomes::Count(count), None) => (count - self.tallies.len() as u64) as f64,
                _ => 1.0,
            },
        };
        let cells: Vec<Cell> = shares(&self.classes, &self.tallies)
            .into_iter()
            .map(cell)
            .collect();
        surprise(&cells, self.runs as f64)
    }

    /// The finding, and the number of a run with the likeliest outcome.
    fn finding(&self, seed: u64) -> Option<(Finding, usize)> {
        let shares = shares(&self.classes, &self.tallies);
        let [likeliest, rarest] = extremes(&shares, |tally| tally.count as f64)?;
        let amount = |share: &Share<Tally>| share.seen.map_or(0, |tally| tally.count).to_string();
        let due = |share: &Share<Tally>| match as_float(share.due) * self.runs as f64 {
            few if few < 10.0 => format!("{few:.2}"),
            many => format!("{many:.0}"),
        };
        let replay = |tally: &Tally| Luck::nth(seed, tally.first).replay(&[]);
        let imbalance = Imbalance {
            runs: self.runs,
            likeliest: likeliest.name?.to_owned(),
            likeliest_amount: amount(likeliest),
            likeliest_due: due(likeliest),
            likeliest_replay: replay(likeliest.seen?),
            rarest: rarest.name.map(str::to_owned),
            rarest_amount: amount(rarest),
            rarest_due: due(rarest),
            rarest_replay: rarest.seen.map(replay),
        };
        let finding = self
            .surplus()
            .unwrap_or(JudgeFinding::UnevenSample(Box::new(imbalance)));
        Some((finding.into(), likeliest.seen?.first))
    }
}
