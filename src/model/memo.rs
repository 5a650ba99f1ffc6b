//! Remembers answers from one grading to the next, and forgets those that nobody asks for any more.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Debug)]
pub struct Memo<T> {
    /// Only these are stored again.
    used: BTreeMap<String, T>,
    unused: BTreeMap<String, T>,
}

impl<T> Memo<T> {
    pub fn get(&mut self, key: &str) -> Option<&T> {
        self.used.extend(self.unused.remove_entry(key));
        self.used.get(key)
    }

    pub fn insert(&mut self, key: String, value: T) {
        self.used.insert(key, value);
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.used.values()
    }
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self {
            used: BTreeMap::new(),
            unused: BTreeMap::new(),
        }
    }
}

impl<T: Serialize> Serialize for Memo<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.used.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Memo<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self {
            used: BTreeMap::new(),
            unused: BTreeMap::deserialize(deserializer)?,
        })
    }
}
