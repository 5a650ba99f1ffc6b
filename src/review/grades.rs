//! `grades.csv` while marks change. It is kept by line, since a change seldom touches more than one.

use std::path::Path;
use std::{fs, io, iter};

use crate::model::{MarkRow, Results};
use crate::report::export::table::{self, Dialect, Layout};
use crate::store::write_atomically;

#[derive(Default)]
pub struct Grades {
    layout: Layout,
    /// The titles come first.
    lines: Vec<Vec<u8>>,
}

impl Grades {
    /// `changed` are places in `rows`.
    pub fn follow(&mut self, heading: &Results, rows: &[MarkRow], changed: &[usize]) {
        let line = |row| table::csv(iter::once(row), Dialect::Plain);
        let layout = Layout::new(heading, rows);
        if layout == self.layout && self.lines.len() == rows.len() + 1 {
            for &place in changed {
                self.lines[place + 1] = line(layout.row(&rows[place]));
            }
        } else {
            self.lines = layout.table(rows).map(line).collect();
            self.layout = layout;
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
