//! Dates and times as platforms and spreadsheets write them.

use std::collections::BTreeSet;
use std::fmt;

use jiff::civil::{Date, DateTime, Time};
use lazy_regex::{Captures, Lazy, Regex, lazy_regex};
use serde::{Deserialize, Serialize};

/// A minute on the course's own clock. Sheets name no time zone, so none is assumed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Moment(DateTime);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidMoment {
    #[error("it is no date; write it like 2026-10-05 23:59")]
    Unknown,
    #[error("its day and month could be either way round; write it like 2026-10-05 23:59")]
    Ambiguous,
    #[error("it names a time zone; write it in the course's local time, like 2026-10-05 23:59")]
    Zoned,
}

/// A space stands for `-`, `/` and `,` too.
#[rustfmt::skip]
const DAYS: [&str; 13] = [
    "%Y %m %d", "%Y.%m.%d", "%Y %b %d", "%d. %m. %Y", "%d. %m. %y",
    "%d %b %Y", "%d %b %y", "%b %d %Y", "%b %d %y",
    "%d %m %Y", "%d %m %y", "%m %d %Y", "%m %d %y",
];
const TIMES: [&str; 4] = ["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S%.f %p"];

/// Each month as the formats spell it, and its other English and German names.
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "jan january januar jänner jän", "feb february februar feber", "mar march märz maerz mär mrz", "apr april",
    "may mai", "jun june juni", "jul july juli", "aug august", "sep sept september",
    "oct october oktober okt", "nov november", "dec december dezember dez",
];
/// Words that add nothing to a date.
const FILLERS: &str = "t at um uhr den of monday tuesday wednesday thursday friday saturday sunday \
    mon tue wed thu fri sat sun montag dienstag mittwoch donnerstag freitag samstag sonntag mo di mi do fr sa so";

static WORD: Lazy<Regex> = lazy_regex!(r"(?:\. *)?(\p{L}+)\.?|[-/,\s]");
static CLOCK: Lazy<Regex> = lazy_regex!(r"[0-9]{1,2}:");
static ZONE: Lazy<Regex> = lazy_regex!(r":[0-9]{2}[^+-]*(z|utc|[+-][0-9:]{2,5})$");

impl Moment {
    /// When something was handed in. A bare day means its start.
    pub fn earliest(text: &str) -> Result<Self, InvalidMoment> {
        parse(text, "00:00")
    }

    /// A deadline. A bare day means its end.
    pub fn latest(text: &str) -> Result<Self, InvalidMoment> {
        parse(text, "23:59")
    }

    pub fn minutes_after(self, other: Self) -> i64 {
        self.0.duration_since(other.0).as_mins()
    }

    /// Whether it may have been written as a day without a time.
    pub fn is_start_of_day(self) -> bool {
        self.0.time() == Time::midnight()
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%Y-%m-%d %H:%M").fmt(f)
    }
}

impl From<Moment> for String {
    fn from(moment: Moment) -> Self {
        moment.to_string()
    }
}

/// Reads only what `Display` writes.
impl TryFrom<String> for Moment {
    type Error = jiff::Error;

    fn try_from(text: String) -> Result<Self, jiff::Error> {
        text.parse().map(Self)
    }
}

fn parse(text: &str, usual_time: &str) -> Result<Moment, InvalidMoment> {
    let text = text.trim().to_lowercase();
    if ZONE.is_match(&text) {
        return Err(InvalidMoment::Zoned);
    }
    let text = simplified(&text);
    let (day, time) = CLOCK
        .find(&text)
        .map_or((&*text, usual_time), |clock| text.split_at(clock.start()));
    let read = |format| Date::strptime(format, day.trim()).ok();
    let days: BTreeSet<Date> = DAYS
        .into_iter()
        .filter_map(read)
        .filter(|day| day.year() >= 1970)
        .collect();
    match Vec::from_iter(days)[..] {
        [day] => at(day, time.trim())
            .map(Moment)
            .ok_or(InvalidMoment::Unknown),
        [] => Err(InvalidMoment::Unknown),
        _ => Err(InvalidMoment::Ambiguous),
    }
}

/// Only whole words are translated. An unknown one stays, and then no format fits.
fn simplified(text: &str) -> String {
    let translate = |found: &Captures| {
        let word = found.get(1).map_or("", |word| word.as_str());
        let is_among = |words: &str| words.split(' ').any(|known| known == word);
        match MONTHS.into_iter().find(|names| is_among(names)) {
            Some(names) => format!(" {} ", &names[..3]),
            None if is_among(FILLERS) => " ".to_owned(),
            None => format!(" {word} "),
        }
    };
    let text = text.replace("a.m", "am").replace("p.m", "pm");
    WORD.replace_all(&text, translate).into_owned()
}

fn at(day: Date, time: &str) -> Option<DateTime> {
    if ["24:00", "24:00:00"].contains(&time) {
        return Some(day.tomorrow().ok()?.at(0, 0, 0, 0));
    }
    let time = TIMES
        .iter()
        .find_map(|format| Time::strptime(format, time).ok())?;
    Some(day.at(time.hour(), time.minute(), 0, 0))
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
            "So., 25. Okt. 2026 23:59",
            "25. 10. 2026, 23:59",
            "Oct 25 2026 at 11:59p.m.",
            "2026/10/25 23:59:59.5",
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
        assert_eq!(minutes("1.3.2027", "28 Feb 2027 24:00"), 0);
        assert_eq!(minutes("3.März 2027 9:05", "3/3/27 9:00 AM"), 5);
        assert_eq!(minutes("2028-03-01", "2028-02-28"), 2 * 24 * 60);
        assert_eq!(minutes("2029-01-01", "2028-01-01"), 366 * 24 * 60);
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
        for text in [
            "2026-02-29",
            "2026-10-05 25:00",
            "46300.5",
            "soon",
            "",
            "mardi 6 octobre 2026, 12:00",
            "6 Marketing 2026",
        ] {
            assert_eq!(
                Moment::earliest(text),
                Err(InvalidMoment::Unknown),
                "{text}"
            );
        }
    }
}
