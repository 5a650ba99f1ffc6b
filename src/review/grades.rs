//! `grades.csv` while marks change. It is kept by line, since a change seldom touches more than one.

use std::path::Path;
use std::{fs, io, iter};

use crate::model::Results;
use crate::report::export::table::{self, Dialect};
use crate::store::write_atomically;

#[derive(Default)]
pub struct Grades {
    /// The titles come first.
    lines: Vec<Vec<u8>>,
}

impl Grades {
    /// `changed` are places in the class.
    pub fn follow(&mut self, results: &Results, changed: &[usize]) {
        let line = |row| table::csv(iter::once(row), Dialect::Plain);
        let some = changed.iter().map(|&place| &results.submissions[place]);
        let mut lines = table::rows_of(results, some).map(line);
        if lines.next().as_ref() == self.lines.first() {
            for (place, line) in iter::zip(changed, lines) {
                self.lines[place + 1] = line;
            }
        } else {
            self.lines = table::rows(results).map(line).collect();
        }
    }

    pub fn write(&self, path: &Path) -> io::Result<()> {
        let grades = self.lines.concat();
        if fs::read(path).is_ok_and(|old| old == grades) {
            return Ok(());
        }
        write_atomically(path, |out| out.write_all(&grades))
    }
}
