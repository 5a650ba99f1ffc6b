//! `testat list`

use std::io::{self, IsTerminal};
use std::path::Path;

use super::exit::{Exit, Failure, print, tell};
use super::options::Options;
use crate::exercise;

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let names = exercise::bundled_names();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    for name in names {
        let exercise = exercise::load(Path::new(name), &exercise::NoLister)?;
        print(|out| {
            writeln!(
                out,
                "{name:<width$}  {}",
                options.lang().pick(&exercise.title)
            )
        })?;
    }
    if io::stdout().is_terminal() {
        tell("testat", &options.lang().say("notice-handouts", ()));
    }
    Ok(Exit::Success)
}
