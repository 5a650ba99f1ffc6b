//! Where a case keeps its expected output, and how it is written there.

use std::collections::BTreeMap;

use super::editor::Entry;
use crate::exercise::Case;
use crate::text::{Saved, decode};

/// A case with one of these, and no expected output, is checked as its author wants it.
const OTHER_CHECKS: [&str; 6] = [
    "writes",
    "stderr-contains",
    "contains",
    "not-contains",
    "matches",
    "exit-code",
];

pub enum Place {
    Inline,
    TextFile(String),
    BytesFile(String),
}

impl Place {
    /// `None` if there is nothing to record for `case`.
    pub fn of(
        case: &Case,
        table: Option<&Entry>,
        pairs: &BTreeMap<String, String>,
    ) -> Option<Self> {
        let needs_answer = case.check.expectation().is_some();
        let call = case.check.checker_call();
        if !needs_answer && call.is_none_or(|call| call.checker.is_interactive) {
            return None;
        }
        if let Some(path) = pairs.get(&case.name) {
            return Some(Self::TextFile(path.clone()));
        }
        let table = table?;
        let path = |key| table.text(key).map(str::to_owned);
        let is_bare =
            needs_answer && (table.has("echo") || !OTHER_CHECKS.iter().any(|key| table.has(key)));
        path("stdout-file")
            .map(Self::TextFile)
            .or(path("stdout-bytes-file").map(Self::BytesFile))
            .or((table.has("stdout") || is_bare).then_some(Self::Inline))
    }

    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Inline => None,
            Self::TextFile(path) | Self::BytesFile(path) => Some(path),
        }
    }
}

/// `text` in the encoding and with the line ends of the `old` file, if they can hold it.
pub fn saved_like(old: Option<&[u8]>, text: &str) -> Vec<u8> {
    old.map(|old| Saved::read(old, None))
        .map(|saved| saved.encode(&text.replace('\n', saved.line_end())))
        .filter(|bytes| decode(bytes).is_ok_and(|decoded| decoded == text))
        .unwrap_or_else(|| text.into())
}
