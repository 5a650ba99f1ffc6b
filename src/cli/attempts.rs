//! `testat attempts`

use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure, print};
use super::publish;
use crate::engine::gradebook::{Gradebook, Student};
use crate::report::attempts::{self, AttemptLine, State};

#[derive(Args)]
pub struct Attempts {
    /// The folder with the results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// An id, a name or a team [default: everyone]
    student: Option<String>,
}

impl Attempts {
    pub fn run(&self) -> Result<Exit, Failure> {
        let book = publish::open(&self.results)?;
        let students = match &self.student {
            Some(name) => vec![book.find(name).map_err(Failure::wrong_call)?],
            None => book
                .students
                .iter()
                .filter(|student| book.holds(student))
                .collect(),
        };
        let mut lines = Vec::new();
        for student in students {
            lines.extend(lines_of(&book, student)?.iter().map(AttemptLine::cells));
        }
        print(|out| attempts::write(lines, out))?;
        Ok(Exit::Success)
    }
}

fn lines_of<'a>(book: &'a Gradebook, student: &Student) -> Result<Vec<AttemptLine<'a>>, Failure> {
    let shown = book.result(student)?;
    let mut marks = book
        .mark_each(student)?
        .into_iter()
        .map(|marked| marked.result)
        .peekable();
    let line = |(number, &index): (usize, &usize)| {
        let attempt = &book.record.attempts[index];
        let state = match shown.attempt == Some(number) {
            _ if attempt.is_withdrawn => State::Withdrawn,
            true if shown.points.is_some() => State::Counts,
            true => State::Open,
            false if book.record.keeps_best() => State::Other,
            false => State::Replaced,
        };
        let path = attempt
            .upload()
            .map(|upload| book.contents.upload_path(&upload.hash));
        AttemptLine {
            student: match student.id == student.name {
                true => student.id.clone(),
                false => format!("{} ({})", student.name, student.id),
            },
            number,
            attempt,
            class: book
                .record
                .delivery_of(attempt)
                .and_then(|delivery| delivery.path.as_deref()),
            result: marks.next_if(|result| result.attempt == Some(number)),
            state,
            file: path
                .filter(|path| path.exists())
                .map(|path| path.display().to_string()),
        }
    };
    Ok((1..).zip(&student.attempts).map(line).collect())
}
