//! One line or word of output.

use crate::text::{clip, escape_invalid};

/// How much of a line a finding quotes.
pub const QUOTED: usize = 80;

pub fn same(expected: &[u8], actual: &[u8], ignore_case: bool) -> bool {
    let lower = |bytes| str::from_utf8(bytes).map(str::to_lowercase);
    expected == actual
        || (ignore_case
            && matches!((lower(expected), lower(actual)), (Ok(one), Ok(other)) if one == other))
}

pub fn quote(bytes: &[u8]) -> String {
    clip(&escape_invalid(bytes), QUOTED)
}
