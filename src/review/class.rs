//! What the server remembers of each student between requests. All else is read when it is asked for.

use itertools::Itertools;

use crate::engine::gradebook::{Gradebook, Student};
use crate::engine::workers;
use crate::model::{MarkColumn, MarkRow, Results};
use crate::store;

#[derive(Default)]
pub struct Class {
    /// In the order of the gradebook's rows.
    pub rows: Vec<MarkRow>,
    /// For each row, the names of the rubric items that its comments use.
    pub items: Vec<Vec<String>>,
}

impl Class {
    /// Marks the students for whom `is_changed` holds anew, and returns their places.
    pub fn follow(
        &mut self,
        book: &Gradebook,
        heading: &Results,
        is_changed: impl Fn(&Student) -> bool,
    ) -> Result<Vec<usize>, store::Error> {
        let columns = MarkColumn::all_of(heading);
        let students = book.rows().collect_vec();
        // A choice between two uploads with one id changes who has a row.
        let has_same_rows = students
            .iter()
            .map(|one| &one.id)
            .eq(self.rows.iter().map(|row| &row.id));
        let changed =
            (0..students.len()).filter(|&place| !has_same_rows || is_changed(students[place]));
        let changed = changed.collect_vec();
        let marked = workers::map(&changed, workers::cores(), |&place| {
            let result = book.result(students[place])?;
            let items = result
                .comments
                .iter()
                .flat_map(|comment| comment.rubric.clone());
            Ok((
                MarkRow::new(&result, &columns),
                items.unique().collect_vec(),
            ))
        });
        let marked: Vec<_> = marked.into_iter().collect::<Result<_, store::Error>>()?;
        self.rows.resize_with(students.len(), MarkRow::default);
        self.items.resize_with(students.len(), Vec::new);
        for (&place, (row, items)) in changed.iter().zip(marked) {
            self.rows[place] = row;
            self.items[place] = items;
        }
        Ok(changed)
    }
}
