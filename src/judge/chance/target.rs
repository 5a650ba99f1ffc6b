//! The distribution that is demanded, and where a measured one is furthest from it.

use std::collections::BTreeMap;

use crate::exercise::checks::Outcomes;

pub type Fraction = num_rational::Ratio<u128>;

pub fn as_float(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// Puts outcomes into coarser classes, in which a statistical test sees a bias much sooner.
pub type Aspect = Box<dyn Fn(&str) -> String>;

pub struct Target<'a> {
    pub outcomes: &'a Outcomes,
    pub aspects: Vec<Aspect>,
}

/// An outcome, how much of it there is, and the chance that it should have.
pub struct Share<'a, T> {
    /// `None` stands for all the unnamed outcomes that never came up.
    pub name: Option<&'a str>,
    pub seen: Option<&'a T>,
    pub due: Fraction,
}

/// One for each outcome that was `seen` or should have been.
pub fn shares<'a, T>(outcomes: &'a Outcomes, seen: &'a BTreeMap<String, T>) -> Vec<Share<'a, T>> {
    match outcomes {
        Outcomes::Weighted(weights) => {
            let total: u64 = weights.values().sum();
            let share = |(name, &weight): (&'a String, &u64)| Share {
                name: Some(name),
                seen: seen.get(name),
                due: Fraction::new(weight.into(), total.into()),
            };
            weights.iter().map(share).collect()
        }
        &Outcomes::Count(count) => {
            let due = Fraction::new(1, count.into());
            let named = seen.iter().map(|(name, seen)| Share {
                name: Some(name),
                seen: Some(seen),
                due,
            });
            let missing = ((seen.len() as u64) < count).then_some(Share {
                name: None,
                seen: None,
                due,
            });
            named.chain(missing).collect()
        }
    }
}

/// The first of those furthest above their due, and the last of those furthest below.
pub fn extremes<'s, 'a, T>(
    shares: &'s [Share<'a, T>],
    amount: impl Fn(&T) -> f64,
) -> Option<[&'s Share<'a, T>; 2]> {
    let ratio = |share: &Share<T>| share.seen.map_or(0.0, &amount) / as_float(share.due);
    let by_ratio = |one: &&Share<T>, other: &&Share<T>| ratio(one).total_cmp(&ratio(other));
    Some([
        shares.iter().rev().max_by(by_ratio)?,
        shares.iter().rev().min_by(by_ratio)?,
    ])
}
