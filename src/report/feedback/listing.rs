//! Numbered lines of input, output or code, with what is invisible made visible.

use crate::model::{Excerpt, Turn};
use crate::text::printable;

const SPACE: &str = "·";

#[derive(Default)]
pub struct Listing {
    pub title: String,
    pub lines: Vec<Line>,
    /// The index of the line that must stay in view.
    pub focus: usize,
    /// How many lines of the whole text are not among `lines`.
    pub cut_before: usize,
    pub cut_after: usize,
    /// Stands below the last line.
    pub remark: Option<String>,
    /// Worth keeping only where space is free, as on a page.
    pub is_extra: bool,
}

#[derive(Default)]
pub struct Line {
    pub label: String,
    pub role: Role,
    /// The text comes in three parts, as the middle one may be marked.
    pub before: String,
    pub marked: String,
    pub after: String,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Plain,
    /// Input in a transcript.
    Typed,
    /// The line as a whole is the one to look at.
    Focus,
    /// The line is wrong from the start of its marked part, which may be empty.
    Marked,
}

impl Listing {
    pub fn of_excerpt(title: String, excerpt: &Excerpt) -> Self {
        let numbered = (excerpt.first_line..).zip(excerpt.lines.iter());
        let cut_before = excerpt.first_line.saturating_sub(1);
        Self {
            title,
            lines: numbered
                .map(|(number, text)| Line::of_data(number.to_string(), text))
                .collect(),
            cut_before,
            cut_after: excerpt
                .total_lines
                .saturating_sub(cut_before + excerpt.lines.iter().count()),
            ..Self::default()
        }
    }

    /// The lines `first..=last` of a source file.
    pub fn of_code(title: String, code: &str, first: usize, last: usize) -> Self {
        let numbered = (1..=last).zip(code.lines()).skip(first.saturating_sub(1));
        Self {
            title,
            lines: numbered
                .map(|(number, text)| Line::of_code(number, text))
                .collect(),
            ..Self::default()
        }
    }

    /// The focus is on its end, which is mostly where it went wrong.
    pub fn of_transcript(title: String, turns: &[Turn]) -> Self {
        let mut lines = Vec::new();
        for turn in turns {
            let (label, role, text) = match turn {
                Turn::Input(text) => (">", Role::Typed, text),
                Turn::Output(text) => ("", Role::Plain, text),
            };
            lines.extend(text.lines().map(|text| Line {
                label: label.to_owned(),
                role,
                before: spaced(text),
                ..Line::default()
            }));
        }
        Self {
            title,
            focus: lines.len().saturating_sub(1),
            lines,
            ..Self::default()
        }
    }

    /// Moves the focus to the line with this number, and returns it if it is here.
    pub fn focus_on(&mut self, number: usize) -> Option<&mut Line> {
        let label = number.to_string();
        let index = self.lines.iter().position(|line| line.label == label);
        self.focus = index.unwrap_or(self.lines.len().saturating_sub(1));
        let line = &mut self.lines[index?];
        line.role = Role::Focus;
        Some(line)
    }

    /// In a transcript, moves the focus to what follows the line `input`.
    pub fn focus_on_answer_to(&mut self, input: &str) {
        let is_input =
            |line: &Line| line.role == Role::Typed && line.before.eq_ignore_ascii_case(input);
        let Some(index) = self.lines.iter().position(is_input) else {
            return;
        };
        self.focus = index;
        if let Some(answer) = self
            .lines
            .get_mut(index + 1)
            .filter(|line| line.role == Role::Plain)
        {
            answer.role = Role::Focus;
        }
    }

    /// Whether a dot in it stands for a space.
    pub fn shows_spaces(&self) -> bool {
        let is_dotted = |line: &Line| line.marked.contains(SPACE) || line.before.ends_with(SPACE);
        self.lines.iter().any(is_dotted)
    }
}

impl Line {
    /// In data every character counts, so blanks at the end are shown.
    fn of_data(label: String, text: &str) -> Self {
        let content = text.trim_end_matches(' ');
        let before = printable(content) + &SPACE.repeat(text.len() - content.len());
        Self {
            label,
            before,
            ..Self::default()
        }
    }

    fn of_code(number: usize, text: &str) -> Self {
        Self {
            label: number.to_string(),
            before: spaced(text),
            ..Self::default()
        }
    }

    /// Shows `text`, and marks the part in which it differs from `other`.
    pub fn mark_difference(&mut self, text: &str, other: &str) {
        let [text, other] = [text, other].map(|text| text.chars().collect::<Vec<_>>());
        let start = equal_length(text.iter(), other.iter());
        let end =
            text.len() - equal_length(text[start..].iter().rev(), other[start..].iter().rev());
        let [before, marked, after] = [&text[..start], &text[start..end], &text[end..]]
            .map(|part| printable(&String::from_iter(part)));
        self.set_parts(before, marked.replace(' ', SPACE), after);
    }

    /// Marks the first `word`, if the line has it.
    pub fn mark_word(&mut self, word: &str) {
        let word = printable(word);
        if let Some((before, after)) = self.before.split_once(&word) {
            self.set_parts(before.to_owned(), word, after.to_owned());
        }
    }

    /// Points at the character in `column`, counted from 1.
    pub fn mark_column(&mut self, column: usize) {
        let mut letters = self.before.chars();
        let before = letters.by_ref().take(column.saturating_sub(1)).collect();
        let marked = letters.by_ref().take(1).collect();
        self.set_parts(before, marked, letters.collect());
    }

    fn set_parts(&mut self, before: String, marked: String, after: String) {
        (self.role, self.before, self.marked, self.after) = (Role::Marked, before, marked, after);
    }
}

/// Where tabs only indent, they are no news.
pub(super) fn spaced(text: &str) -> String {
    printable(&text.trim_end().replace('\t', "    "))
}

fn equal_length<'a>(
    one: impl Iterator<Item = &'a char>,
    other: impl Iterator<Item = &'a char>,
) -> usize {
    one.zip(other)
        .take_while(|(one, other)| one == other)
        .count()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn marking_a_difference_keeps_the_text_and_the_common_ends(text in "[abä]{0,6}", other in "[abä]{0,6}") {
            let mut line = Line::default();
            line.mark_difference(&text, &other);
            prop_assert!(other.starts_with(&line.before) && other.ends_with(&line.after));
            prop_assert_eq!([line.before, line.marked, line.after].concat(), text);
        }
    }
}
