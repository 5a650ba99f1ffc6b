//! Lets a test see which keys a reader asks for.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

/// By the place of each table in its file. The top level is at `0..0`.
pub type Asked = HashMap<Range<usize>, BTreeSet<String>>;

thread_local! {
    static ASKED: RefCell<Asked> = RefCell::default();
}

pub fn keys_asked_for(read: impl FnOnce()) -> Asked {
    ASKED.take();
    read();
    ASKED.take()
}

pub(super) fn note(table: Range<usize>, keys: &[&str]) {
    let keys = keys.iter().map(|&key| key.to_owned()).collect();
    ASKED.with_borrow_mut(|asked| asked.insert(table, keys));
}
