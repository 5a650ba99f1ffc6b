//! One of several parts into which a class is split.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MOST_SHARDS: u64 = 100_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub index: u64,
    pub count: u64,
}

/// Which part of which class some results are.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShardOfClass {
    #[serde(flatten)]
    pub shard: Shard,
    /// Covers who is in the whole class, and how late they were.
    pub class_hash: String,
    pub class_size: usize,
}

impl Shard {
    /// Depends on the id alone, so a latecomer moves nobody else out of their cache.
    pub fn holds(self, id: &str) -> bool {
        let hash = blake3::hash(id.as_bytes());
        let number = u64::from_le_bytes(hash.as_bytes().as_chunks().0[0]);
        number.checked_rem(self.count) == self.index.checked_sub(1)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text
            .split_once('/')
            .and_then(|(index, count)| index.parse().ok().zip(count.parse().ok()));
        match numbers {
            Some((index @ 1.., count @ ..=MOST_SHARDS)) if index <= count => {
                Ok(Self { index, count })
            }
            _ => Err(format!(
                "a shard is written like 2/5, from 1/N to N/N, with N up to {MOST_SHARDS}"
            )),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn every_id_is_in_exactly_one_shard(id in ".*", count in 1u64..20) {
            let holders = (1..=count).filter(|&index| Shard { index, count }.holds(&id));
            prop_assert_eq!(holders.count(), 1);
        }
    }
}
