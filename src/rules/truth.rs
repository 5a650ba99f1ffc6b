//! Answers that may be "can't tell".

use std::ops::Not;

/// In this order, `min` is "and" and `max` is "or".
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Maybe,
    Yes,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Self {
        if holds { Self::Yes } else { Self::No }
    }
}

impl Not for Truth {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::No => Self::Yes,
            Self::Maybe => Self::Maybe,
            Self::Yes => Self::No,
        }
    }
}

/// Whether any of the answers holds.
pub fn any(answers: impl IntoIterator<Item = Truth>) -> Truth {
    answers.into_iter().max().unwrap_or(Truth::No)
}
