//! `testat list`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;
use serde_json::json;

use super::exit::{Exit, Failure, print, tell};
use super::options::Options;
use crate::exercise::{self, Assignment};
use crate::model::Points;
use crate::report::feedback::number;
use crate::text::printable;
use crate::words::Lang;

#[derive(Args)]
pub struct List {
    /// List the cases of this exercise, with their points
    exercise: Option<PathBuf>,
}

/// A case, or points that a tutor gives.
struct Part {
    name: String,
    points: Points,
    is_bonus: bool,
    /// The id of what else there is to say about it.
    label: Option<&'static str>,
}

impl List {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        match &self.exercise {
            Some(source) => list_cases(&options.assignment(source)?, options.lang())?,
            None => list_exercises(options.lang())?,
        }
        Ok(Exit::Success)
    }
}

fn list_exercises(lang: Lang) -> Result<(), Failure> {
    let names = exercise::bundled_names();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    for name in names {
        let exercise = exercise::load(Path::new(name), &exercise::NoLister)?;
        print(|out| writeln!(out, "{name:<width$}  {}", lang.pick(&exercise.title)))?;
    }
    if io::stdout().is_terminal() {
        tell("testat", &lang.say("notice-handouts", ()));
    }
    Ok(())
}

fn list_cases(assignment: &Assignment, lang: Lang) -> Result<(), Failure> {
    let cases = assignment.cases().map(|(name, _, case)| Part {
        name: printable(&name),
        points: case.points,
        is_bonus: case.is_bonus,
        label: case.hidden.then_some("list-hidden"),
    });
    let by_hand = assignment.marks.manual.iter().map(|part| Part {
        name: printable(&part.name),
        points: part.points,
        is_bonus: part.bonus,
        label: Some("list-by-hand"),
    });
    let parts = cases.chain(by_hand).collect_vec();
    let width = parts
        .iter()
        .map(|part| part.name.chars().count())
        .max()
        .unwrap_or(0);
    let total = assignment.regular_points();
    print(|out| {
        writeln!(out, "{}\n", printable(lang.pick(&assignment.title)))?;
        for part in &parts {
            let labels = part
                .label
                .into_iter()
                .chain(part.is_bonus.then_some("list-bonus"));
            let labels = labels.map(|id| lang.say(id, ())).join(", ");
            let line = format!(
                "{:<width$}  {:>6}  {labels}",
                part.name,
                number(part.points, lang)
            );
            writeln!(out, "{}", line.trim_end())?;
        }
        let figures = json!({ "points": number(total, lang), "plural": total });
        writeln!(out, "\n{}", lang.say("list-total", figures))
    })
}
