//! Names for content: equal content, equal name.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::File;

/// The same on every platform and in every release, so it may appear in results.
pub fn hash_files<'a>(files: impl IntoIterator<Item = &'a File>) -> String {
    let mut hasher = blake3::Hasher::new();
    for part in files
        .into_iter()
        .flat_map(|file| [file.path.as_bytes(), &file.bytes])
    {
        hasher
            .update(&(part.len() as u64).to_le_bytes())
            .update(part);
    }
    hasher.finalize().to_hex().to_string()
}

/// A cache key. `Hash` may differ between builds, which costs a cache miss and no more.
pub fn fingerprint(value: &impl Hash) -> String {
    let mut hasher = Blake3(blake3::Hasher::new());
    value.hash(&mut hasher);
    hasher.0.finalize().to_hex()[..32].to_owned()
}

/// A large value that many cases share. It is hashed once, and is quick to clone and to compare.
#[derive(Debug, Clone)]
pub struct Fingerprinted<T> {
    value: Arc<T>,
    fingerprint: String,
}

impl<T: Hash> From<T> for Fingerprinted<T> {
    fn from(value: T) -> Self {
        Self {
            fingerprint: fingerprint(&value),
            value: Arc::new(value),
        }
    }
}

impl<T> Deref for Fingerprinted<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> PartialEq for Fingerprinted<T> {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint
    }
}

impl<T> Eq for Fingerprinted<T> {}

impl<T> Hash for Fingerprinted<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.fingerprint.hash(state);
    }
}

struct Blake3(blake3::Hasher);

impl Hasher for Blake3 {
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(bytes);
    }

    fn finish(&self) -> u64 {
        let &[a, b, c, d, e, f, g, h, ..] = self.0.finalize().as_bytes();
        u64::from_le_bytes([a, b, c, d, e, f, g, h])
    }
}
