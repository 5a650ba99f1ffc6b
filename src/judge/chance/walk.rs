//! The exact check. The sequences of draws form a tree, and a leaf's chance is the product of
//! 1/range on the way to it.

use std::collections::BTreeMap;

use num_traits::CheckedAdd;

use super::luck::{Luck, TRACED_DRAWS, draws_option, nth_seed};
use super::subject::Interruption;
use super::target::{Fraction, Share, as_float, extremes, shares};
use super::{Observation, Subject, Survey, Target};
use crate::model::{Draw, Imbalance, JudgeFinding};

/// Leaves that are run again with another seed, to notice chance that does not come from the draws.
const SECOND_OPINIONS: usize = 32;

struct Leaf {
    luck: Luck,
    seen: Observation,
    /// Its chance is one in so many.
    odds: u64,
}

struct Sum<'a> {
    chance: Fraction,
    first: &'a Leaf,
}

/// `None` if the tree is too large, or the draws are not all that decides the outcome.
pub fn survey<S: Subject>(
    subject: &mut S,
    target: &Target,
    most_leaves: u64,
    seed: u64,
) -> Result<Option<Survey>, Interruption> {
    let Some(leaves) = walk(subject, most_leaves, seed)? else {
        return Ok(None);
    };
    for number in 0..SECOND_OPINIONS {
        let leaf = &leaves[number * leaves.len() / SECOND_OPINIONS];
        let luck = Luck {
            seed: nth_seed(seed, leaves.len() + number),
            ..leaf.luck.clone()
        };
        if subject.observe(&luck)?.outcome != leaf.seen.outcome {
            return Ok(None);
        }
    }
    Ok(add_up(&leaves).and_then(|sums| compare(&sums, target, leaves.len())))
}

/// Counts through the sequences like an odometer. As no leaf may be rarer than one in
/// `most_leaves`, there can't be more than that, and a tree that is too large shows it early.
fn walk<S: Subject>(
    subject: &mut S,
    most_leaves: u64,
    seed: u64,
) -> Result<Option<Vec<Leaf>>, Interruption> {
    let mut leaves = Vec::new();
    let mut next = Some(Vec::new());
    while let Some(script) = next {
        let mut luck = Luck::nth(seed, leaves.len());
        luck.draws = script.iter().map(|draw: &Draw| draw.value).collect();
        luck.draws.resize(TRACED_DRAWS, 0);
        let seen = subject.observe(&luck)?;
        let Some(odds) = odds(&seen.draws, &script).filter(|&odds| odds <= most_leaves) else {
            return Ok(None);
        };
        next = following(&seen.draws);
        leaves.push(Leaf { luck, seen, odds });
    }
    Ok(Some(leaves))
}

/// `None` unless the draws that were `made` are all known, and are `script` followed by zeros.
fn odds(made: &[Draw], script: &[Draw]) -> Option<u64> {
    let rest = made.strip_prefix(script)?;
    if made.len() >= TRACED_DRAWS || rest.iter().any(|draw| draw.value != 0 || draw.range == 0) {
        return None;
    }
    made.iter()
        .try_fold(1_u64, |odds, draw| odds.checked_mul(draw.range))
}

fn following(draws: &[Draw]) -> Option<Vec<Draw>> {
    let turning = draws.iter().rposition(|draw| draw.value + 1 < draw.range)?;
    let mut next = draws[..=turning].to_vec();
    next[turning].value += 1;
    Some(next)
}

fn add_up(leaves: &[Leaf]) -> Option<BTreeMap<String, Sum<'_>>> {
    let mut sums = BTreeMap::new();
    for leaf in leaves {
        let sum = sums.entry(leaf.seen.outcome.clone()).or_insert(Sum {
            chance: Fraction::ZERO,
            first: leaf,
        });
        sum.chance = sum
            .chance
            .checked_add(&Fraction::new(1, leaf.odds.into()))?;
    }
    Some(sums)
}

fn compare(sums: &BTreeMap<String, Sum>, target: &Target, leaves: usize) -> Option<Survey> {
    let shares = shares(target.outcomes, sums);
    let chance = |share: &Share<Sum>| share.seen.map_or(Fraction::ZERO, |sum| sum.chance);
    let [likeliest, rarest] = extremes(&shares, |sum| as_float(sum.chance))?;
    let witness = likeliest.seen?.first;
    let imbalance = Imbalance {
        runs: leaves as u64,
        likeliest: witness.seen.outcome.clone(),
        likeliest_amount: chance(likeliest).to_string(),
        likeliest_due: likeliest.due.to_string(),
        likeliest_replay: witness.replay(),
        rarest: rarest.name.map(str::to_owned),
        rarest_amount: chance(rarest).to_string(),
        rarest_due: rarest.due.to_string(),
        rarest_replay: rarest.seen.map(|sum| sum.first.replay()),
    };
    let is_even = shares.iter().all(|share| chance(share) == share.due);
    Some(Survey {
        finding: (!is_even).then(|| JudgeFinding::Uneven(Box::new(imbalance)).into()),
        samples: None,
        witness: witness.luck.clone(),
    })
}

impl Leaf {
    fn replay(&self) -> String {
        match &self.seen.draws[..] {
            [] => self.luck.replay(&[]),
            draws => draws_option(draws),
        }
    }
}
