//! Learns where a program's answers hold the two counts: they are what tracks the true values through all turns.

use std::collections::{BTreeMap, BTreeSet};

use super::code::Score;
use super::reading::{CLEAR, HINTED, Lean, Number, Reply};
use super::table::Trial;

/// With fewer turns, a number could track a count by chance.
const FEWEST_TURNS: usize = 12;
/// How far from either end of an answer a count is looked for.
const REACH: usize = 12;

/// A wrong guess and its answer.
pub struct Turn<'a> {
    pub trial: &'a Trial,
    /// Counted from 0.
    pub index: usize,
    pub score: Score,
    pub reply: Reply,
}

/// A way to get a number out of an answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Address {
    /// The first or last number whose words lean within these bounds. If there is none, it means 0.
    Labelled {
        least: Lean,
        most: Lean,
        is_last: bool,
    },
    Nth(usize),
    /// For a program that prints all earlier turns again.
    NthLast(usize),
    /// Pegs: how often a character comes, beyond the times that it always does.
    Tally {
        symbol: char,
        always: usize,
    },
}

/// All addresses that track each count, the most trustworthy first.
pub struct Counts {
    pub right: Vec<Address>,
    pub elsewhere: Vec<Address>,
    /// Shapes of answers that stand for one score, such as "Not a single hit".
    set_phrases: BTreeMap<String, Score>,
}

impl Turn<'_> {
    pub fn guess(&self) -> &str {
        &self.trial.game.turns[self.index].line
    }
}

impl Address {
    pub fn all(replies: &[&Reply]) -> Vec<Self> {
        let bounds = [
            (CLEAR, CLEAR),
            (HINTED, CLEAR),
            (HINTED, HINTED),
            (-CLEAR, -CLEAR),
            (-CLEAR, -HINTED),
            (-HINTED, -HINTED),
        ];
        let labelled = bounds.into_iter().flat_map(|(least, most)| {
            [false, true].map(|is_last| Self::Labelled {
                least,
                most,
                is_last,
            })
        });
        let symbols: BTreeSet<char> = replies
            .iter()
            .flat_map(|reply| reply.text.chars())
            .collect();
        let tallies = symbols
            .into_iter()
            .filter(|symbol| !symbol.is_whitespace() && !symbol.is_ascii_digit())
            .filter_map(|symbol| {
                let always = replies
                    .iter()
                    .map(|reply| reply.text.matches(symbol).count())
                    .min()?;
                Some(Self::Tally { symbol, always })
            });
        labelled
            .chain((0..REACH).map(Self::Nth))
            .chain((0..REACH).map(Self::NthLast))
            .chain(tallies)
            .collect()
    }

    /// The number that it points at, and how many come before that.
    pub fn locate(self, reply: &Reply) -> Option<(usize, Number)> {
        let mut numbers = reply.numbers().enumerate();
        match self {
            Self::Labelled {
                least,
                most,
                is_last,
            } => {
                let mut fitting = numbers.filter(|(_, number)| {
                    (least..=most).contains(&number.lean) && !number.is_total
                });
                if is_last {
                    fitting.last()
                } else {
                    fitting.next()
                }
            }
            Self::Nth(index) => numbers.nth(index),
            Self::NthLast(index) => numbers.nth(reply.numbers().count().checked_sub(index + 1)?),
            Self::Tally { .. } => None,
        }
    }

    pub fn read(self, reply: &Reply) -> Option<u64> {
        let written = self.locate(reply).map(|(_, number)| number.value);
        match self {
            Self::Labelled { .. } => written.or(Some(0)),
            Self::Nth(_) | Self::NthLast(_) => written,
            Self::Tally { symbol, always } => {
                Some(reply.text.matches(symbol).count().checked_sub(always)? as u64)
            }
        }
    }
}

impl Counts {
    /// `None` unless both counts are right in all `turns`.
    pub fn learn(turns: &[Turn], length: usize) -> Option<Self> {
        let mut set_phrases = set_phrases(turns, length);
        let usual: Vec<&Turn> = turns
            .iter()
            .filter(|turn| !set_phrases.contains_key(&turn.reply.shape()))
            .collect();
        let addresses = Address::all(&turns.iter().map(|turn| &turn.reply).collect::<Vec<_>>());
        let tracking = |count: fn(Score) -> u64| {
            let tracks = |address: &Address| {
                usual
                    .iter()
                    .all(|turn| address.read(&turn.reply) == Some(count(turn.score)))
            };
            let found: Vec<Address> = addresses.iter().copied().filter(tracks).collect();
            (!found.is_empty() && usual.len() >= FEWEST_TURNS).then_some(found)
        };
        let mut counts = Self {
            right: tracking(|score| score.right)?,
            elsewhere: tracking(|score| score.elsewhere)?,
            set_phrases: BTreeMap::new(),
        };
        let misread: BTreeSet<String> = turns
            .iter()
            .filter(|turn| counts.read(&turn.reply) != Some(turn.score))
            .map(|turn| turn.reply.shape())
            .collect();
        set_phrases.retain(|shape, _| misread.contains(shape));
        counts.set_phrases = set_phrases;
        Some(counts)
    }

    pub fn read(&self, reply: &Reply) -> Option<Score> {
        if !self.set_phrases.is_empty()
            && let Some(&score) = self.set_phrases.get(&reply.shape())
        {
            return Some(score);
        }
        Some(Score {
            right: self.right[0].read(reply)?,
            elsewhere: self.elsewhere[0].read(reply)?,
        })
    }

    /// Gives the program the benefit of every address that has held so far.
    pub fn gives(&self, reply: &Reply, score: Score) -> bool {
        let any_reads = |addresses: &[Address], count| {
            addresses
                .iter()
                .any(|address| address.read(reply) == Some(count))
        };
        self.read(reply) == Some(score)
            || any_reads(&self.right, score.right) && any_reads(&self.elsewhere, score.elsewhere)
    }
}

pub fn by_shape<'t, 'a>(turns: &'t [Turn<'a>]) -> BTreeMap<String, Vec<&'t Turn<'a>>> {
    let mut groups: BTreeMap<String, Vec<&Turn>> = BTreeMap::new();
    for turn in turns {
        groups.entry(turn.reply.shape()).or_default().push(turn);
    }
    groups
}

/// Only "nothing" and "all, but none in its place" can be said without a number.
fn set_phrases(turns: &[Turn], length: usize) -> BTreeMap<String, Score> {
    let extremes = [0, length as u64].map(|elsewhere| Score {
        right: 0,
        elsewhere,
    });
    let sole_score = |(shape, group): (String, Vec<&Turn>)| {
        let score = extremes
            .into_iter()
            .find(|&score| group.iter().all(|turn| turn.score == score))?;
        Some((shape, score))
    };
    by_shape(turns).into_iter().filter_map(sole_score).collect()
}
