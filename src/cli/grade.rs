//! `testat grade`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::exit::{Exit, Failure, print, tell, without_faults};
use super::options::{Author, Options};
use crate::engine::Grader;
use crate::{intake, report, store};

#[derive(Args)]
pub struct Grade {
    /// A folder with an exercise.toml, a TOML file, or the name of a bundled exercise
    exercise: PathBuf,
    /// A folder or archive that holds the submissions
    class: PathBuf,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Grade {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let exercise = options.exercise(&self.exercise)?;
        let class = intake::class(
            &self.class,
            &intake::Options {
                leave_out: vec![self.out.clone()],
                ..Default::default()
            },
        )?;
        for warning in &class.warnings {
            tell("warning", warning);
        }
        let sandbox =
            options.sandbox(Author::Strangers, &[&self.exercise, &self.class, &self.out])?;
        std::fs::create_dir_all(&self.out)
            .map_err(|error| Failure::harness(format!("{}: {error}", self.out.display())))?;

        let jobs = self
            .jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, usize::from);
        let progress = progress_bar(class.entries.len());
        let results =
            Grader::new(&exercise, sandbox).grade_all(&class.entries, jobs, || progress.inc(1));
        progress.finish_and_clear();

        self.save("results.json", |out| report::json::write(&results, out))?;
        self.save("grades.csv", |out| report::grades::write(&results, out))?;
        print(|out| report::summary::write(&results, out))?;
        without_faults(&results)?;
        Ok(Exit::Success)
    }

    fn save(
        &self,
        name: &str,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let path = self.out.join(name);
        store::write_atomically(&path, write)
            .map_err(|error| Failure::harness(format!("{}: {error}", path.display())))
    }
}

/// On stderr, and only if that is a terminal.
fn progress_bar(submissions: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} submissions, {eta} left");
    let bar = ProgressBar::new(submissions as u64).with_style(style.expect("a valid template"));
    bar.tick();
    bar
}
