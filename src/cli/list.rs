//! `testat list`

use std::path::Path;

use super::exit::{Exit, Failure, print};
use super::options::Options;
use crate::exercise;

pub fn run(options: &Options) -> Result<Exit, Failure> {
    let names = exercise::bundled_names();
    let width = names.iter().map(|name| name.len()).max().unwrap_or(0);
    for name in names {
        let exercise = exercise::load(Path::new(name))?;
        print(|out| {
            writeln!(
                out,
                "{name:<width$}  {}",
                options.lang().pick(&exercise.title)
            )
        })?;
    }
    Ok(Exit::Success)
}
