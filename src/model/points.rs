//! Points in thousandths, so that sums are exact and the same in any order.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const SCALE: i64 = 1000;
/// Keeps every sum far from overflow, and exact as a JSON number.
const LARGEST: f64 = 1e9;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i64);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("points are a number such as 2 or 0.5, of at most a billion")]
pub struct InvalidPoints;

impl Points {
    pub const ZERO: Self = Self(0);
    pub const ONE: Self = Self(SCALE);

    /// `numerator / denominator` of these points, to the nearest thousandth.
    pub fn share(self, numerator: i64, denominator: i64) -> Self {
        if denominator <= 0 {
            return Self::ZERO;
        }
        let product = i128::from(self.0) * i128::from(numerator);
        let denominator = i128::from(denominator);
        let rounded = (2 * product + denominator).div_euclid(2 * denominator);
        Self(i64::try_from(rounded).unwrap_or(i64::MAX))
    }

    /// To the nearest thousandth.
    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor).round() as i64)
    }

    pub fn thousandths(self) -> i64 {
        self.0
    }

    pub fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }
}

impl TryFrom<f64> for Points {
    type Error = InvalidPoints;

    fn try_from(value: f64) -> Result<Self, InvalidPoints> {
        if value.abs() <= LARGEST {
            Ok(Self((value * SCALE as f64).round() as i64))
        } else {
            Err(InvalidPoints)
        }
    }
}

impl FromStr for Points {
    type Err = InvalidPoints;

    fn from_str(text: &str) -> Result<Self, InvalidPoints> {
        text.parse::<f64>().map_err(|_| InvalidPoints)?.try_into()
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_f64().to_string())
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self(self.0.saturating_neg())
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, Add::add)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % SCALE == 0 {
            serializer.serialize_i64(self.0 / SCALE)
        } else {
            serializer.serialize_f64(self.to_f64())
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number =
            f64::deserialize(deserializer).map_err(|_| de::Error::custom(InvalidPoints))?;
        number.try_into().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn tenths_add_up_exactly() {
        let tenth: Points = "0.1".parse().unwrap();
        assert_eq!((tenth + tenth + tenth).to_string(), "0.3");
    }

    #[test]
    fn what_is_no_number_is_refused() {
        for text in ["nan", "inf", "1e30", "1,5", ""] {
            assert_eq!(text.parse::<Points>(), Err(InvalidPoints), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn points_survive_text_and_json(thousandths in -1_000_000_000_000i64..1_000_000_000_000) {
            let points = Points(thousandths);
            prop_assert_eq!(points.to_string().parse(), Ok(points));
            let json = serde_json::to_string(&points).unwrap();
            prop_assert_eq!(serde_json::from_str::<Points>(&json).unwrap(), points);
        }

        #[test]
        fn a_share_lies_between_none_and_all(thousandths in 0i64..1_000_000, part in 0i64..100, rest in 1i64..100) {
            let points = Points(thousandths);
            prop_assert!((Points::ZERO..=points).contains(&points.share(part, part + rest)));
            prop_assert_eq!(points.share(rest, rest), points);
        }
    }
}
