//! Remembers what was read from the last few texts.
//!
//! Choosing, building and explaining a program all ask about the same few files in a row.

use std::cell::RefCell;
use std::collections::VecDeque;

use crate::model::Syntax;

const MOST_REMEMBERED: usize = 32;

type Key = (Option<Syntax>, blake3::Hash);

pub struct Recent<T> {
    /// The newest comes first.
    entries: RefCell<VecDeque<(Key, T)>>,
}

impl<T: Clone> Recent<T> {
    pub const fn new() -> Self {
        Self {
            entries: RefCell::new(VecDeque::new()),
        }
    }

    pub fn get_or_read(&self, syntax: Option<Syntax>, text: &str, read: impl FnOnce() -> T) -> T {
        let key = (syntax, blake3::hash(text.as_bytes()));
        let mut entries = self.entries.borrow_mut();
        if let Some((_, known)) = entries.iter().find(|(own, _)| *own == key) {
            return known.clone();
        }
        let new = read();
        entries.truncate(MOST_REMEMBERED - 1);
        entries.push_front((key, new.clone()));
        new
    }
}
