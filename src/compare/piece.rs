//! One line or word of output.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use crate::model::{Compare, Comparison};
use crate::text::{clip, escape_invalid};

/// How much of a line a finding quotes.
pub const QUOTED: usize = 80;

/// Equal for two pieces that count as the same. An `ä` may be one character or two.
pub fn key(piece: &[u8], comparison: Comparison) -> Cow<'_, [u8]> {
    let is_plain = piece.is_ascii() || comparison.mode == Compare::Exact;
    match str::from_utf8(piece) {
        Ok(text) if comparison.ignore_case || !is_plain => {
            let text = if is_plain {
                text.to_owned()
            } else {
                text.nfc().collect()
            };
            (if comparison.ignore_case {
                text.to_lowercase()
            } else {
                text
            })
            .into_bytes()
            .into()
        }
        _ => piece.into(),
    }
}

pub fn same(expected: &[u8], actual: &[u8], comparison: Comparison) -> bool {
    expected == actual || key(expected, comparison) == key(actual, comparison)
}

pub fn quote(bytes: &[u8]) -> String {
    clip(&escape_invalid(bytes), QUOTED)
}
