//! Looks for simpler draws. It knows nothing of what a generator makes of them.

use std::collections::HashSet;
use std::ops::ControlFlow;

const MOST_TRIES: usize = 400;
/// A generator mostly draws its sizes first.
const SIZE_DRAWS: usize = 3;
/// Values below this are tried one by one, and larger ones by halving.
const SMALL: u64 = 3;

/// `Continue(Some(..))` has the draws that were really made, if they are the best so far.
pub type Attempt = ControlFlow<(), Option<Vec<u64>>>;

/// Hands ever simpler draws to `attempt`, until it takes no more, or breaks. Missing draws mean 0.
pub fn minimise(start: &[u64], attempt: impl FnMut(&[u64]) -> Attempt) {
    let mut search = Search {
        best: trimmed(start).to_vec(),
        tried: HashSet::new(),
        attempt,
    };
    let _ = search.until_settled();
}

/// Of two lists of draws, the one with the lower key is the simpler.
pub fn simplicity(draws: &[u64]) -> (usize, &[u64]) {
    (trimmed(draws).len(), trimmed(draws))
}

fn trimmed(draws: &[u64]) -> &[u64] {
    &draws[..draws
        .iter()
        .rposition(|&draw| draw > 0)
        .map_or(0, |last| last + 1)]
}

struct Search<F> {
    best: Vec<u64>,
    tried: HashSet<Vec<u64>>,
    attempt: F,
}

impl<F: FnMut(&[u64]) -> Attempt> Search<F> {
    fn until_settled(&mut self) -> ControlFlow<()> {
        loop {
            let before = self.best.clone();
            self.cut_tail()?;
            self.lower_first(SIZE_DRAWS)?;
            self.delete_stretches()?;
            self.lower_first(self.best.len())?;
            if self.best == before {
                return ControlFlow::Continue(());
            }
        }
    }

    fn cut_tail(&mut self) -> ControlFlow<()> {
        let mut kept = 0;
        while kept < self.best.len() && !self.adopts(self.best[..kept].to_vec())? {
            kept = kept * 2 + 1;
        }
        ControlFlow::Continue(())
    }

    fn lower_first(&mut self, count: usize) -> ControlFlow<()> {
        (0..count).try_for_each(|index| self.lower(index))
    }

    fn lower(&mut self, index: usize) -> ControlFlow<()> {
        let mut low = 0;
        let mut high = self.best.get(index).copied().unwrap_or(0);
        while low < high && index < self.best.len() {
            let value = if low < SMALL { low } else { low.midpoint(high) };
            let mut draws = self.best.clone();
            draws[index] = value;
            if self.adopts(draws)? {
                high = value;
            } else {
                low = value + 1;
            }
        }
        ControlFlow::Continue(())
    }

    fn delete_stretches(&mut self) -> ControlFlow<()> {
        let mut length = self.best.len() / 2;
        while length > 0 {
            let mut start = self.best.len();
            while let Some(earlier) = start.min(self.best.len()).checked_sub(length) {
                start = earlier;
                self.delete(start, length)?;
            }
            length /= 2;
        }
        ControlFlow::Continue(())
    }

    /// Where an earlier draw says how many follow, that has to go down too.
    fn delete(&mut self, start: usize, length: usize) -> ControlFlow<()> {
        let mut shorter = self.best.clone();
        shorter.drain(start..start + length);
        for index in 0..start.min(SIZE_DRAWS) {
            for fewer in [length as u64, 1] {
                let mut draws = shorter.clone();
                draws[index] = draws[index].saturating_sub(fewer);
                if self.adopts(draws)? {
                    return ControlFlow::Continue(());
                }
            }
        }
        self.adopts(shorter).map_continue(drop)
    }

    fn adopts(&mut self, draws: Vec<u64>) -> ControlFlow<(), bool> {
        let draws = trimmed(&draws);
        if !self.tried.insert(draws.to_vec()) {
            return ControlFlow::Continue(false);
        }
        if self.tried.len() > MOST_TRIES {
            return ControlFlow::Break(());
        }
        let made = (self.attempt)(draws)?;
        if let Some(made) = &made {
            self.best = trimmed(made).to_vec();
        }
        ControlFlow::Continue(made.is_some())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Shrinks a list whose first draw is its length.
    fn smallest_list(items: &[u64], fails: impl Fn(&[u64]) -> bool) -> Vec<u64> {
        let mut best = [&[items.len() as u64], items].concat();
        minimise(&best.clone(), |draws| {
            let mut made = draws.to_vec();
            made.resize(
                1 + draws.first().map_or(0, |&length| length as usize % 100),
                0,
            );
            let is_better = (made.len(), simplicity(&made)) < (best.len(), simplicity(&best));
            ControlFlow::Continue((is_better && fails(&made[1..])).then(|| {
                best.clone_from(&made);
                made
            }))
        });
        best.split_off(1)
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_list_shrinks_to_the_one_item_that_matters(mut items in prop::collection::vec(0u64..1000, 1..60), at: prop::sample::Index) {
            *at.get_mut(&mut items) = 999;
            prop_assert_eq!(smallest_list(&items, |items| items.iter().any(|&item| item >= 900)), [900]);
        }
    }

    #[test]
    fn the_tries_are_counted() {
        let mut tries = 0;
        minimise(&[1000; 500], |_| {
            tries += 1;
            ControlFlow::Continue(None)
        });
        assert_eq!(tries, MOST_TRIES);
    }
}
