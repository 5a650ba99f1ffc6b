//! Puts a counter into each loop of a program.

use regex::Regex;

use super::comments::NOT_CODE;
use crate::model::{File, Language, Spot};

const MOST_LOOPS: usize = 1000;
const DEEPEST_PARENTHESES: usize = 5;

/// The changed files, and the place of each loop by its id. An outer loop comes before those in it.
pub fn with_loop_counters(language: &Language, files: &[File]) -> Option<(Vec<File>, Vec<Spot>)> {
    let (counter, skip) = (language.loop_counter.as_ref()?, NOT_CODE.as_str());
    let inside = (0..DEEPEST_PARENTHESES).fold("[^()]*".to_owned(), |inner, _| {
        format!(r"(?:{skip}|[^()]|\({inner}\))*")
    });
    let pattern = Regex::new(
        &counter
            .pattern
            .replace("{skip}", skip)
            .replace("{inside}", &inside),
    )
    .ok()?;
    let mut loops = Vec::new();
    let counting = |file: &File| {
        let (text, mut copied) = (file.text(), 0);
        let (mut code, mut tail) = (counter.head.clone(), "\n".to_owned());
        for found in pattern.captures_iter(&text) {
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
