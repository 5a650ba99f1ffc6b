//! The table of marks as a workbook. Its cells have types, so no text can turn into a formula.

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use super::Refusal;
use super::table::Cell;

pub fn workbook(rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>, Refusal> {
    build(rows).map_err(|error| Refusal(format!("the marks don't fit into a workbook: {error}")))
}

fn build(rows: impl Iterator<Item = Vec<Cell>>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("Marks")?;
    // The prefix keeps a cell text even after somebody edits it.
    let body = Format::new().set_quote_prefix();
    let title = body.clone().set_bold();
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..=u16::MAX).zip(cells) {
            match cell {
                Cell::Text(text) => sheet.write_string_with_format(
                    row,
                    column,
                    text,
                    if row == 0 { &title } else { &body },
                )?,
                Cell::Number(Some(points)) => sheet.write_number(row, column, points.to_f64())?,
                Cell::Number(None) => continue,
            };
        }
    }
    sheet.set_freeze_panes(1, 2)?.autofit();
    workbook.save_to_buffer()
}
