//! `grades.csv`: a row for each submission, a column for each group.

use std::io::{self, Write};

use crate::model::{Points, Results};
use crate::text::printable;

pub fn write(results: &Results, out: impl Write) -> io::Result<()> {
    let mut sheet = csv::Writer::from_writer(out);
    let groups = results
        .submissions
        .first()
        .map(|first| first.groups())
        .unwrap_or_default();
    sheet.write_record(
        ["id", "name", "points", "max_points"]
            .into_iter()
            .chain(groups.iter().map(|group| group.name))
            .map(as_text),
    )?;
    for submission in &results.submissions {
        let points = [submission.points, Some(submission.max_points)];
        let points = points
            .into_iter()
            .chain(submission.groups().into_iter().map(|group| group.points()));
        let number =
            |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();
        sheet.write_record(
            [as_text(&submission.id), as_text(&submission.name)]
                .into_iter()
                .chain(points.map(number)),
        )?;
    }
    sheet.flush()
}

/// A spreadsheet would run a name such as `=1+1`.
fn as_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) {
        "'"
    } else {
        ""
    };
    format!("{guard}{}", printable(text))
}
