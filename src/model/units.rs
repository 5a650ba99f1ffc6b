//! Sizes and durations as people write them.

use std::time::Duration;

const SIZE_UNITS: [(&str, u64); 7] = [
    ("GiB", 1 << 30),
    ("MiB", 1 << 20),
    ("KiB", 1 << 10),
    ("B", 1),
    ("GB", 1_000_000_000),
    ("MB", 1_000_000),
    ("kB", 1000),
];
const TIME_UNITS: [(&str, u64); 3] = [("min", 60_000), ("s", 1000), ("ms", 1)];

pub fn parse_size(text: &str) -> Result<u64, String> {
    quantity(text, &SIZE_UNITS, 1 << 40).ok_or_else(|| {
        r#"a size is written like "256 MiB" or "64 KiB", and lies between 1 B and 1024 GiB"#
            .to_owned()
    })
}

pub fn parse_duration(text: &str) -> Result<Duration, String> {
    quantity(text, &TIME_UNITS, 24 * 3_600_000)
        .map(Duration::from_millis)
        .ok_or_else(|| {
            r#"a time is written like "2s", "1.5s" or "500ms", and lies between 1 ms and a day"#
                .to_owned()
        })
}

/// In the largest unit that gives a whole number.
pub fn show_size(bytes: u64) -> String {
    let whole = SIZE_UNITS
        .into_iter()
        .filter(|(_, factor)| bytes.is_multiple_of(*factor));
    let (unit, factor) = whole.max_by_key(|(_, factor)| *factor).unwrap_or(("B", 1));
    format!("{} {unit}", bytes / factor)
}

fn quantity(text: &str, units: &[(&str, u64)], largest: u64) -> Option<u64> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let (_, factor) = units
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))?;
    let amount = (number.trim().parse::<f64>().ok()? * *factor as f64).round();
    (1.0..=largest as f64)
        .contains(&amount)
        .then_some(amount as u64)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn usual_spellings_are_read() {
        assert_eq!(parse_size("256 MiB"), Ok(256 << 20));
        assert_eq!(parse_size("1.5kb"), Ok(1500));
        assert_eq!(parse_duration("1.5 s"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse_duration("2min"), Ok(Duration::from_secs(120)));
    }

    #[test]
    fn a_missing_unit_or_an_absurd_amount_is_refused() {
        for text in ["2", "s", "0s", "-1s", "1,5s", "1e99s", "nan s", "2 parsecs"] {
            assert!(parse_duration(text).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_shown_size_reads_back(amount in 1u64..1_000_000, shift in 0u32..21) {
            prop_assert_eq!(parse_size(&show_size(amount << shift)), Ok(amount << shift));
        }
    }
}
