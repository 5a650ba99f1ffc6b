//! `testat withdraw`, `testat date` and `testat remove`

use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, Failure, print};
use super::publish::{Telling, conclude};
use crate::engine::recording::{Change, Correction};
use crate::model::Moment;
use crate::store::{self, ResultsFolder};
use crate::text::quoted;

#[derive(Args)]
pub struct Withdraw {
    /// The folder with the results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// An id, a name or a team
    #[arg(required_unless_present = "delivery")]
    student: Option<String>,
    /// Its number, as `testat attempts` shows it [default: the student's only attempt]
    attempt: Option<usize>,
    /// Withdraw all attempts that came with this class or update, by its number in `testat attempts`
    #[arg(long, value_name = "N", conflicts_with = "student")]
    delivery: Option<usize>,
    /// Let what was withdrawn count again
    #[arg(long)]
    undo: bool,
}

#[derive(Args)]
pub struct Date {
    /// The folder with the results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// An id, a name or a team
    student: String,
    /// Its number, as `testat attempts` shows it
    attempt: usize,
    /// When it was handed in, such as "2026-10-05 14:30"
    #[arg(value_parser = Moment::earliest)]
    time: Moment,
}

#[derive(Args)]
pub struct Remove {
    /// The folder with the results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// An id, or a name that only one student has
    student: String,
}

impl Withdraw {
    pub fn run(&self) -> Result<Exit, Failure> {
        let is_undone = self.undo;
        let correction = match self.delivery {
            Some(number) => Correction::WithdrawDelivery { number, is_undone },
            None => Correction::Withdraw {
                student: self.student.as_deref().unwrap_or_default(),
                number: self.attempt,
                is_undone,
            },
        };
        correct(&self.results, &correction)
    }
}

impl Date {
    pub fn run(&self) -> Result<Exit, Failure> {
        let correction = Correction::Date {
            student: &self.student,
            number: self.attempt,
            time: self.time,
        };
        correct(&self.results, &correction)
    }
}

impl Remove {
    pub fn run(&self) -> Result<Exit, Failure> {
        let student = &self.student;
        let exit = correct(&self.results, &Correction::Remove { student })?;
        let name = quoted(student);
        print(|out| {
            writeln!(
                out,
                "{name} is removed. A class or a roster that still has them would bring them back."
            )
        })?;
        Ok(exit)
    }
}

fn correct(path: &Path, correction: &Correction) -> Result<Exit, Failure> {
    // Claiming would make the folder, if its name is mistyped.
    if !store::read::has_results(path) {
        store::read::results(path)?;
    }
    let folder = ResultsFolder::claim(path)?;
    let change = Change::correct(&folder, correction)?;
    conclude(&folder, change, None, Telling::OnlyChanges)
}
