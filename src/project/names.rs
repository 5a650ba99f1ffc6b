//! What the name of a file or a folder says about the task that it is for.

use itertools::Itertools;
use lazy_regex::regex_captures;

use super::brief::Brief;
use crate::intake::{has_archive_name, name_words};
use crate::text::file_stem;

/// A task by its index, as one name points to it in different ways.
#[derive(Debug, Default, Clone, Copy)]
pub struct Label {
    pub name: Option<usize>,
    pub part_of_name: Option<usize>,
    pub number: Option<usize>,
}

/// The names by which students know each task, without letter case and punctuation.
pub struct Names {
    names: Vec<Vec<String>>,
    /// An exercise that stands alone has none.
    numbers: Vec<Option<u32>>,
}

impl Names {
    pub fn of(briefs: &[Brief]) -> Self {
        let names_of = |brief: &Brief| {
            let stem = |main| match brief.takes(main) {
                true => file_stem(main),
                false => main.rsplit('.').next().unwrap_or(main),
            };
            let own = brief.name.into_iter().chain([brief.exercise_name]);
            let names = brief.mains().map(stem).chain(own).unique().map(plain);
            // Any task's files may be called so.
            let says_something = |name: &String| !["", "main", "test"].contains(&name.as_str());
            names.filter(says_something).collect()
        };
        let number_of =
            |brief: &Brief| Some(number_in(&words(brief.name?)).unwrap_or(brief.number));
        Self {
            names: briefs.iter().map(names_of).collect(),
            numbers: briefs.iter().map(number_of).collect(),
        }
    }

    pub fn is_name_of(&self, task: usize, plain_name: &str) -> bool {
        self.names[task].iter().any(|own| own == plain_name)
    }

    pub fn label(&self, name: &str) -> Label {
        let words = words(without_archive_ending(name));
        let whole = words.concat();
        Label {
            name: self.names.iter().position(|own| own.contains(&whole)),
            part_of_name: self.named_within(&words),
            number: self.numbered(&words),
        }
    }

    /// `sum_digits_2` names the task `sum-digits`, and not the task `sum`. `max_sum` names none.
    fn named_within(&self, words: &[String]) -> Option<usize> {
        let all = self.names.iter().enumerate();
        let all = all.flat_map(|(task, names)| names.iter().map(move |name| (task, name)));
        let is_telling = |name: &str| name.len() > 1 && name.contains(char::is_alphabetic);
        let found = all.filter(|(_, name)| is_telling(name) && has_within(words, name));
        let found = found.collect_vec();
        let is_part_of_another = |name: &str| {
            let mut others = found.iter().map(|(_, other)| other);
            others.any(|other| *other != name && other.contains(name))
        };
        let longest = found.iter().filter(|(_, name)| !is_part_of_another(name));
        longest.map(|(task, _)| *task).all_equal_value().ok()
    }

    fn numbered(&self, words: &[String]) -> Option<usize> {
        let number = number_in(words)?;
        let tasks = self.numbers.iter().positions(|own| *own == Some(number));
        tasks.exactly_one().ok()
    }
}

/// 2 for `aufgabe2`, `Task 02`, `a2`, `2_sum` and `sheet3_task2`.
fn number_in(words: &[String]) -> Option<u32> {
    let name = words.join(" ");
    let (_, after_sheet, alone) = regex_captures!(
        r"(?x)
        ^ (?: [a-z]+ \s \d{1,2} \s (?:aufgabe|aufg|task|exercise|ex|problem|question|[atpq]) \s (\d{1,2})
            | (?: (?:aufgabe|aufg|task|exercise|ex|problem|part|teil|beispiel|bsp|question|[atpq]) \s )? (\d{1,2}) )
        (?: \s [a-z]{3,} [a-z\s]* )? $",
        &name
    )?;
    after_sheet.parse().or(alone.parse()).ok()
}

/// `sum`, `test` and `2` for `SumTest02`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).tuple_windows() {
        let is_new_word = before.is_lowercase() && letter.is_uppercase();
        if is_new_word || before.is_ascii_digit() != letter.is_ascii_digit() {
            spaced.push(' ');
        }
        spaced.push(letter);
    }
    let without_zeros = |word: String| {
        word.parse::<u64>()
            .map_or(word, |number| number.to_string())
    };
    name_words(&spaced).into_iter().map(without_zeros).collect()
}

pub fn plain(name: &str) -> String {
    words(name).concat()
}

/// Whether some of the `words` in a row spell this plain `name`.
pub fn has_within(words: &[String], name: &str) -> bool {
    (0..words.len()).any(|first| {
        let mut rest = name;
        for word in &words[first..] {
            match rest.strip_prefix(word.as_str()) {
                Some("") => return true,
                Some(shorter) => rest = shorter,
                None => break,
            }
        }
        false
    })
}

/// An archive has become a folder, and still has its ending.
pub fn without_archive_ending(mut name: &str) -> &str {
    while is_archive(name) && name != file_stem(name) {
        name = file_stem(name);
    }
    name
}

pub fn is_archive(name: &str) -> bool {
    has_archive_name(name) || name.ends_with(".jar")
}

/// Any task's program may be called this.
pub fn is_main(path: &str) -> bool {
    plain(file_stem(path)) == "main"
}

/// `test_game`, `TestGame` and `GameTest` try a program out; `Contest` and `Testament` don't.
pub fn is_named_as_test(path: &str) -> bool {
    let words = words(file_stem(path));
    let mut ends = words.first().into_iter().chain(words.last());
    ends.any(|word| ["test", "tests", "tester", "conftest"].contains(&word.as_str()))
}
