//! Dates and times as platforms and spreadsheets write them.

use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A minute on the course's own clock. Sheets name no time zone, so none is assumed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(i64);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidMoment {
    #[error("it is no date; write it like 2026-10-05 23:59")]
    Unknown,
    #[error("its day and month could be either way round; write it like 2026-10-05 23:59")]
    Ambiguous,
    #[error("it names a time zone; write it in the course's local time, like 2026-10-05 23:59")]
    Zoned,
}

const MINUTES_A_DAY: i64 = 24 * 60;
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän"],
    &["feb"],
    &["mar", "mär", "mrz"],
    &["apr"],
    &["may", "mai"],
    &["jun"],
    &["jul"],
    &["aug"],
    &["sep"],
    &["oct", "okt"],
    &["nov"],
    &["dec", "dez"],
];

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let clock = r"(?<hour>[0-9]{1,2}):(?<minute>[0-9]{2})(?::[0-9]{2}(?:\.[0-9]+)?)?";
    let after = r"(?:\s*(?<half>[ap])\.?m\.?|\s*uhr)?\s*(?<zone>z|utc|[+-][0-9:]{2,5})?";
    Regex::new(&format!(r"(?:t|\s|,|\bum\b|\bat\b)+{clock}{after}$")).expect("it is valid")
});

impl Moment {
    /// When something was handed in. A bare day means its start.
    pub fn earliest(text: &str) -> Result<Self, InvalidMoment> {
        parse(text, 0)
    }

    /// A deadline. A bare day means its end.
    pub fn latest(text: &str) -> Result<Self, InvalidMoment> {
        parse(text, MINUTES_A_DAY - 1)
    }

    pub fn minutes_after(self, other: Self) -> i64 {
        self.0 - other.0
    }
}

fn parse(text: &str, default_minute: i64) -> Result<Moment, InvalidMoment> {
    let text = text.trim().to_lowercase();
    let (date, minute) = match TIME.captures(&text) {
        Some(time) if time.name("zone").is_some() => return Err(InvalidMoment::Zoned),
        Some(time) => (&text[..text.len() - time[0].len()], minute_of_day(&time)),
        None => (text.as_str(), Some(default_minute)),
    };
    let (year, month, day) = year_month_day(date)?;
    let moment = day_number(year, month, day).zip(minute);
    moment
        .map(|(day, minute)| Moment(day * MINUTES_A_DAY + minute))
        .ok_or(InvalidMoment::Unknown)
}

fn minute_of_day(time: &Captures) -> Option<i64> {
    let (hour, minute): (i64, i64) = (time["hour"].parse().ok()?, time["minute"].parse().ok()?);
    let hour = match time.name("half").map(|half| half.as_str()) {
        Some(_) if !(1..=12).contains(&hour) => return None,
        Some("a") => hour % 12,
        Some(_) => hour % 12 + 12,
        None => hour,
    };
    Some(hour * 60 + minute).filter(|total| minute < 60 && *total <= MINUTES_A_DAY)
}

fn year_month_day(date: &str) -> Result<(i64, i64, i64), InvalidMoment> {
    let words = || {
        date.split(|letter: char| !letter.is_alphanumeric())
            .filter(|word| !word.is_empty())
    };
    let numbers: Vec<i64> = words()
        .filter_map(|word| word.parse::<u16>().ok())
        .map(i64::from)
        .collect();
    let month = words().find_map(|word| {
        (1..)
            .zip(MONTHS)
            .find(|(_, starts)| starts.iter().any(|start| word.starts_with(start)))
    });
    let full = |year: i64| if year < 100 { year + 2000 } else { year };
    match (month, &numbers[..]) {
        (Some((month, _)), &[year @ (1000..), day] | &[day, year]) => Ok((full(year), month, day)),
        (None, &[year @ (1000..), month, day]) => Ok((year, month, day)),
        (None, &[day, month, year]) if date.contains('.') => Ok((full(year), month, day)),
        (None, &[day, month, year]) if day > 12 || day == month => Ok((full(year), month, day)),
        (None, &[month, day @ (13..), year]) => Ok((full(year), month, day)),
        (None, [_, _, _]) => Err(InvalidMoment::Ambiguous),
        _ => Err(InvalidMoment::Unknown),
    }
}

/// Days since the start of the calendar, or `None` for a date that does not exist.
fn day_number(year: i64, month: i64, day: i64) -> Option<i64> {
    let leap_days = |years: i64| years / 4 - years / 100 + years / 400;
    let february = 28 + leap_days(year) - leap_days(year - 1);
    let lengths = [31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let earlier = usize::try_from(month - 1).ok()?;
    let exists = (1..=*lengths.get(earlier)?).contains(&day) && (1970..=9999).contains(&year);
    exists.then(|| year * 365 + leap_days(year - 1) + lengths[..earlier].iter().sum::<i64>() + day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_gives_the_same_minute() {
        let expected = Moment::earliest("2026-10-25 23:59");
        assert!(expected.is_ok());
        for text in [
            "2026-10-25T23:59:30",
            "Sunday, 25 October 2026, 11:59 PM",
            "Sunday, October 25, 2026, 11:59\u{202f}PM",
            "Sonntag, 25. Oktober 2026, 23:59",
            "25.10.26 23:59",
            "25.10.2026 um 23:59 Uhr",
            "10/25/2026 11:59:00 pm",
            "25/10/2026 23:59",
            "25-Oct-26 23:59",
        ] {
            assert_eq!(Moment::earliest(text), expected, "{text}");
        }
        assert_eq!(Moment::latest("2026-10-25"), expected);
    }

    #[test]
    fn distances_cross_midnight_and_leap_days() {
        let minutes = |later, earlier| {
            Moment::earliest(later)
                .unwrap()
                .minutes_after(Moment::earliest(earlier).unwrap())
        };
        assert_eq!(minutes("1 January 2027, 12:01 AM", "2026-12-31 23:59"), 2);
        assert_eq!(minutes("2028-03-01", "2028-02-28"), 2 * MINUTES_A_DAY);
        assert_eq!(minutes("2029-01-01", "2028-01-01"), 366 * MINUTES_A_DAY);
    }

    #[test]
    fn what_is_unclear_is_refused() {
        assert_eq!(
            Moment::earliest("05/10/2026 12:00"),
            Err(InvalidMoment::Ambiguous)
        );
        assert_eq!(
            Moment::earliest("2026-10-05T12:00:00+02:00"),
            Err(InvalidMoment::Zoned)
        );
        for text in ["2026-02-29", "2026-10-05 25:00", "46300.5", "soon", ""] {
            assert_eq!(
                Moment::earliest(text),
                Err(InvalidMoment::Unknown),
                "{text}"
            );
        }
    }
}
