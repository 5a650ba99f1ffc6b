//! How late a submission was, from what a sheet says.

use lazy_regex::{Lazy, Regex, lazy_regex};

use super::{Person, Roster};
use crate::intake::sheet::Column;
use crate::intake::{Entry, Error};
use crate::model::{Moment, Platform};
use crate::text::{naming, quoted};

static LATE_BY: Lazy<Regex> =
    lazy_regex!(r"(?i)((?:[0-9]+\s+\p{L}+\.?\s+)+)(?:late|zu spät|später|verspätet)\b");
static EXTENSION: Lazy<Regex> =
    lazy_regex!(r"(?i)(?:extension granted until|verlänger[^:]*bis):?\s*(.+?)(?:\s+-(?:\s|$)|$)");
const SECONDS: [(&[&str], i64); 5] = [
    (&["sec", "sek"], 1),
    (&["min"], 60),
    (&["hour", "stunde"], 3600),
    (&["day", "tag"], 86_400),
    (&["year", "jahr"], 365 * 86_400),
];

#[derive(Debug, Clone, Copy, Default)]
pub enum Lateness {
    /// Dates are not even read, so one that is unclear stops nothing.
    #[default]
    Ignored,
    /// Moodle's own word on it counts.
    AsReported,
    /// The time of submission counts, against this or the person's own later deadline.
    Deadline(Moment),
}

impl Lateness {
    pub(super) fn minutes_late(
        self,
        roster: &Roster,
        person: &Person,
    ) -> Result<Option<i64>, Error> {
        let row = roster.row_of(person);
        let is_filled = |cell: &&str| !["", "-"].contains(cell);
        let cell = |column| Some(roster.sheet.cell(row, column)).filter(is_filled);
        let invalid = |text: &str, cause| {
            roster
                .sheet
                .error_in(row, format!("{}: {cause}", quoted(text)))
        };
        let status = cell(Column::Status).unwrap_or_default();
        let common = match self {
            Self::Ignored => return Ok(None),
            Self::AsReported if roster.platform == Some(Platform::Moodle) => {
                return Ok(Some(reported(status)));
            }
            Self::AsReported => None,
            Self::Deadline(deadline) => Some(deadline),
        };
        let Some(submitted) = cell(Column::Submitted) else {
            return Ok(None);
        };
        let submitted = Moment::earliest(submitted).map_err(|cause| invalid(submitted, cause))?;
        let extension = EXTENSION.captures(status).and_then(|found| found.get(1));
        let mut due = common;
        for own in roster
            .sheet
            .cells(row, Column::Due)
            .filter(is_filled)
            .chain(extension.map(|date| date.as_str()))
        {
            due = due.max(Some(
                Moment::latest(own).map_err(|cause| invalid(own, cause))?,
            ));
        }
        Ok(due.map(|due| submitted.minutes_after(due)))
    }

    /// A warning if the exercise has a late penalty that nothing here could set off.
    pub(in crate::intake) fn blind_spot(
        self,
        roster: Option<&Roster>,
        entries: &[Entry],
    ) -> Option<String> {
        let is_untold = |entry: &&Entry| {
            let origin = &entry.origin;
            !origin.late
                && origin.minutes_late.is_none()
                && !matches!(origin.platform, Some(Platform::Canvas | Platform::Ilias))
        };
        if matches!(self, Self::Ignored) {
            return None;
        }
        let handed_in = || entries.iter().filter(|entry| entry.parts.is_ok());
        if !handed_in().all(|entry| is_untold(&entry)) {
            // Without a roster, only those who were late may have a mark in their name.
            let untold = handed_in()
                .filter(is_untold)
                .filter(|_| roster.is_some_and(|roster| roster.sheet.has(Column::Submitted)));
            return naming(
                "counted as on time, since the roster does not say when they handed in",
                untold.map(|entry| entry.name.as_str()),
            );
        }
        let remedy = match roster {
            None => "pass Moodle's worksheet, or a roster with a column \"submitted\", as --roster",
            Some(_) => "the roster needs a column \"submitted\", and it or the exercise a deadline",
        };
        Some(format!(
            "no late penalty was applied, since nothing says who was late; {remedy}"
        ))
    }
}

impl Roster {
    /// By Moodle's status.
    pub fn says_late(&self, person: &Person) -> bool {
        reported(self.sheet.cell(self.row_of(person), Column::Status)) > 0
    }
}

/// The minutes in "Submitted for grading - 2 days 3 hours late".
fn reported(status: &str) -> i64 {
    let span = LATE_BY
        .captures(status)
        .map(|found| found[1].to_lowercase())
        .unwrap_or_default();
    let words: Vec<&str> = span.split_whitespace().collect();
    let seconds = words.as_chunks().0.iter().filter_map(|[amount, unit]| {
        let (_, seconds) = SECONDS
            .iter()
            .find(|(starts, _)| starts.iter().any(|start| unit.starts_with(start)))?;
        Some(i64::from(amount.parse::<u16>().ok()?) * seconds)
    });
    (seconds.fold(0, i64::saturating_add) - 1).div_euclid(60) + 1
}
