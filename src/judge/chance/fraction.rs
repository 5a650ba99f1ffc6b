//! Exact probabilities.

use std::fmt;

/// Always in lowest terms, so equal fractions compare equal.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fraction {
    numerator: u128,
    denominator: u128,
}

impl Fraction {
    pub const ZERO: Self = Self {
        numerator: 0,
        denominator: 1,
    };

    pub fn new(numerator: u128, denominator: u128) -> Self {
        let common = greatest_common_divisor(numerator, denominator);
        Self {
            numerator: numerator / common,
            denominator: denominator / common,
        }
    }

    pub fn checked_add(self, other: Self) -> Option<Self> {
        let common = greatest_common_divisor(self.denominator, other.denominator);
        let (own_factor, other_factor) = (other.denominator / common, self.denominator / common);
        let numerator = self
            .numerator
            .checked_mul(own_factor)?
            .checked_add(other.numerator.checked_mul(other_factor)?)?;
        Some(Self::new(
            numerator,
            self.denominator.checked_mul(own_factor)?,
        ))
    }

    pub fn to_f64(self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.denominator {
            1 => write!(f, "{}", self.numerator),
            denominator => write!(f, "{}/{denominator}", self.numerator),
        }
    }
}

fn greatest_common_divisor(one: u128, other: u128) -> u128 {
    if other == 0 {
        one
    } else {
        greatest_common_divisor(other, one % other)
    }
}
