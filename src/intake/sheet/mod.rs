//! A table of people in a CSV file, however it was saved.

mod column;

use std::path::{Path, PathBuf};

pub use column::Column;
use encoding_rs::Encoding;
use unicode_normalization::UnicodeNormalization;

use super::Error;
use crate::text::{Saved, read_file};

const MOST_MEBIBYTES: u64 = 32;
const WIDEST: usize = 5_000;
const MOST_ROWS: usize = 200_000;
const SEPARATORS: [u8; 4] = *b",;\t|";
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];
/// How far down the titles may be, under headings and empty rows.
const TOP_ROWS: usize = 20;

#[derive(Debug, Clone)]
pub struct Sheet {
    pub path: PathBuf,
    pub titles: Vec<String>,
    columns: Vec<Option<Column>>,
    /// Those under the titles that are not empty. None is wider than the titles.
    pub rows: Vec<Row>,
    /// Says how it was read, if neither the file nor the tutor told.
    pub warning: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Row {
    pub line: u64,
    pub cells: Vec<String>,
}

impl Sheet {
    /// `legacy` counts if the file is not Unicode.
    pub fn read(path: &Path, legacy: Option<&'static Encoding>) -> Result<Self, Error> {
        let bytes = read_file(path, MOST_MEBIBYTES).map_err(|error| Error::new(path, error))?;
        Self::parse(path, &bytes, legacy)
    }

    pub fn parse(
        path: &Path,
        bytes: &[u8],
        legacy: Option<&'static Encoding>,
    ) -> Result<Self, Error> {
        if WORKBOOKS.iter().any(|start| bytes.starts_with(start)) {
            return Err(Error::new(
                path,
                "it is a workbook or an archive; save the sheet as CSV",
            ));
        }
        let saved = Saved::read(bytes, legacy);
        let text = saved.plain().map_err(|cause| Error::new(path, cause))?;
        let text: String = text.trim_end_matches('\u{1a}').nfc().collect();
        let (titles, rows) = table(&text).map_err(|cause| Error::new(path, cause))?;
        let warning = (!saved.is_unicode() && legacy.is_none()).then(|| format!("{} is not Unicode, and was read as Windows-1252; if names look wrong, save it as UTF-8 or name its --encoding", path.display()));
        let columns = titles.iter().map(|title| Column::titled(title)).collect();
        let sheet = Self {
            path: path.to_owned(),
            titles,
            columns,
            rows,
            warning,
        };
        sheet.check_shape()?;
        Ok(sheet)
    }

    pub fn position(&self, column: Column) -> Option<usize> {
        self.columns.iter().position(|found| *found == Some(column))
    }

    pub fn has(&self, column: Column) -> bool {
        self.position(column).is_some()
    }

    /// Trimmed, and empty where there is no such column.
    pub fn cell<'a>(&self, row: &'a Row, column: Column) -> &'a str {
        self.position(column).map_or("", |at| row.cell(at))
    }

    /// For a column that a sheet may have under several titles.
    pub fn cells<'a>(&self, row: &'a Row, column: Column) -> impl Iterator<Item = &'a str> {
        let columns = self.columns.iter().enumerate();
        columns
            .filter(move |(_, found)| **found == Some(column))
            .map(|(at, _)| row.cell(at))
    }

    pub fn error(&self, cause: impl ToString) -> Error {
        Error::new(&self.path, cause)
    }

    pub fn error_in(&self, row: &Row, cause: impl std::fmt::Display) -> Error {
        self.error(format!("line {}: {cause}", row.line))
    }

    fn check_shape(&self) -> Result<(), Error> {
        if let Some(row) = self
            .rows
            .iter()
            .find(|row| row.cells.len() > self.titles.len())
        {
            let cause = "it has more cells than there are titles; is a separator inside a cell without quotes?";
            return Err(self.error_in(row, cause));
        }
        for column in [
            Column::Id,
            Column::Grade,
            Column::Maximum,
            Column::Submitted,
        ] {
            let mut alike = self
                .titles
                .iter()
                .filter(|title| Column::titled(title) == Some(column));
            if let (Some(first), Some(second)) = (alike.next(), alike.next()) {
                return Err(self.error(format!(
                    "the columns {first:?} and {second:?} mean the same; remove one"
                )));
            }
        }
        Ok(())
    }
}

impl Row {
    pub fn cell(&self, at: usize) -> &str {
        self.cells.get(at).map_or("", |cell| cell.trim())
    }
}

/// The titles, and the rows under them.
fn table(text: &str) -> Result<(Vec<String>, Vec<Row>), String> {
    let (separator, top) = match find_titles(text) {
        Some(found) => found,
        None => return table_in_one_column(text),
    };
    let mut rows = all_rows(text, separator)?.split_off(top);
    let titles = rows.remove(0).cells;
    rows.retain(|row| !row.cells.is_empty() && row.cells != titles);
    // A spreadsheet leaves empty columns to the left of a table that it holds further right.
    let margin = rows
        .iter()
        .map(|row| &row.cells)
        .chain([&titles])
        .map(|cells| cells.iter().take_while(|cell| cell.is_empty()).count())
        .min()
        .unwrap_or(0);
    for row in &mut rows {
        row.cells.drain(..margin);
    }
    Ok((
        titles[margin..]
            .iter()
            .map(|title| title.trim().to_owned())
            .collect(),
        rows,
    ))
}

/// Excel puts each line into a single cell if it expected another separator, and saves it so.
fn table_in_one_column(text: &str) -> Result<(Vec<String>, Vec<Row>), String> {
    let rows = all_rows(text, b';')?;
    let lines: Vec<String> = rows.iter().map(|row| row.cells.join(";")).collect();
    let inner = lines.join("\n");
    if find_titles(&inner).is_some() {
        return table(&inner);
    }
    Err("no row has the title of a column that says who is who, such as \"id\", \"login\", \"email\" or \"name\"".to_owned())
}

/// The separator and the row that give the most known titles.
fn find_titles(text: &str) -> Option<(u8, usize)> {
    let mut best = (0, None);
    for separator in SEPARATORS {
        for (index, row) in rows(text, separator).take(TOP_ROWS).enumerate() {
            let columns: Vec<Column> = row
                .cells
                .iter()
                .take(WIDEST)
                .filter_map(|title| Column::titled(title))
                .collect();
            if columns.len() > best.0
                && columns
                    .iter()
                    .any(|column| Column::PERSONAL.contains(column))
            {
                best = (columns.len(), Some((separator, index)));
            }
        }
    }
    best.1
}

fn all_rows(text: &str, separator: u8) -> Result<Vec<Row>, String> {
    // An open quote swallows all that follows, this last line too.
    let mut rows: Vec<Row> = rows(&format!("{text}\n\0"), separator)
        .take(MOST_ROWS + 1)
        .collect();
    if rows.len() > MOST_ROWS || rows.iter().any(|row| row.cells.len() > WIDEST) {
        return Err(format!(
            "it has more than {MOST_ROWS} rows or {WIDEST} columns"
        ));
    }
    match rows.pop() {
        Some(last) if last.cells != ["\0"] => {
            Err(format!("line {}: a quote is never closed", last.line))
        }
        _ => Ok(rows),
    }
}

/// Without the empty cells at their ends.
fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    reader
        .into_records()
        .map_while(Result::ok)
        .map(move |record| {
            let width = (0..record.len())
                .rfind(|&at| !record[at].trim().is_empty())
                .map_or(0, |last| last + 1);
            let line = record.position().map_or(0, |position| {
                // The reader counts a row from the empty lines before it.
                let rest = text.as_bytes().iter().skip(position.byte() as usize);
                position.line() + rest.take_while(|byte| **byte == b'\n').count() as u64
            });
            Row {
                line,
                cells: record
                    .iter()
                    .take(width.min(WIDEST + 1))
                    .map(str::to_owned)
                    .collect(),
            }
        })
}
