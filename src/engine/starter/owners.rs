//! Which task of a sheet a file is for, going by the starters.

use std::collections::HashSet;

use lazy_regex::regex_captures;

use super::{Part, Starter, have_one_name};
use crate::model::File;
use crate::source::outline;

fn is_in(file: &File, folder: &str) -> bool {
    let path = format!("/{}", file.path.to_lowercase());
    path.contains(&format!("/{}/", folder.to_lowercase()))
}

impl Starter<'_> {
    pub(super) fn other_tasks(&self) -> impl Iterator<Item = &Part<'_>> {
        self.all.iter().filter(|other| other.name != self.task.name)
    }

    /// A folder with a task's name decides. Without one, no other task's starter may fit the file better.
    pub(super) fn may_be_ours(&self, file: &File) -> bool {
        let is_in_folder_of = |part: &Part| part.name.is_some_and(|name| is_in(file, name));
        let is_anothers = |other: &Part| {
            is_in_folder_of(other) || self.fit(file, other) > self.fit(file, self.task)
        };
        let mut part_to_grade = self.task.exercise.folder.iter();
        part_to_grade.all(|folder| is_in(file, folder))
            && (is_in_folder_of(self.task) || !self.other_tasks().any(is_anothers))
    }

    /// `None` unless the `part` has a starter file of that name. Otherwise what the two share, the most telling first.
    fn fit(&self, file: &File, part: &Part) -> Option<(usize, bool, usize)> {
        let original = part
            .files()
            .iter()
            .find(|original| have_one_name(file, original))?;
        let mut languages = part.exercise.languages.iter();
        let syntax = languages
            .find(|language| language.reads(&file.path))?
            .syntax;
        let texts = [file.text(), original.text()];
        let [own, theirs] = texts.each_ref().map(|text| outline(syntax, text));
        let definitions = theirs
            .definitions
            .iter()
            .filter(|one| own.defines(&one.name));
        let number =
            regex_captures!(r"(\d+)[^/\d]*/[^/]*$", &file.path).map(|(_, digits)| digits.parse());
        let [own_lines, their_lines] = texts
            .each_ref()
            .map(|text| HashSet::<&str>::from_iter(text.lines().map(str::trim)));
        Some((
            definitions.count(),
            number == Some(Ok(part.number)),
            own_lines.intersection(&their_lines).count(),
        ))
    }
}
