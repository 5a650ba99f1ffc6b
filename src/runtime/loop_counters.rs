//! Puts a counter into each loop of a program.

use regex::Regex;

use crate::model::{File, Language, Spot};
use crate::source::masked;

const MOST_LOOPS: usize = 1000;
const DEEPEST_PARENTHESES: usize = 5;

/// The changed files, and the place of each loop by its id. An outer loop comes before those in it.
pub fn with_loop_counters(language: &Language, files: &[File]) -> Option<(Vec<File>, Vec<Spot>)> {
    let counter = language.loop_counter.as_ref()?;
    let inside = (0..DEEPEST_PARENTHESES).fold("[^()]*".to_owned(), |inner, _| {
        format!(r"(?:[^()]|\({inner}\))*")
    });
    let pattern = Regex::new(&counter.pattern.replace("{inside}", &inside)).ok()?;
    let mut loops = Vec::new();
    let counting = |file: &File| {
        let text = file.text();
        let searched = language
            .syntax
            .map_or(text.to_string(), |syntax| masked(syntax, &text));
        let mut code = counter.head.clone();
        let mut tail = "\n".to_owned();
        let mut copied = 0;
        for found in pattern.captures_iter(&searched) {
            let groups = found.iter().skip(1).zip(&counter.insert);
            let insertions =
                Vec::from_iter(groups.filter_map(|(group, insert)| Some((group?.start(), insert))));
            if insertions.is_empty() || loops.len() == MOST_LOOPS {
                continue;
            }
            let id = loops.len().to_string();
            for (at, insert) in insertions {
                code.extend([&text[copied..at], &insert.replace("{id}", &id)]);
                copied = at;
            }
            tail += &counter.tail.replace("{id}", &id);
            loops.push(Spot::at(file, found.get_match().start()));
        }
        File::new(&file.path, code + &text[copied..] + &tail)
    };
    Some((files.iter().map(counting).collect(), loops))
}
