//! `testat export`

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure, print, tell, warn};
use super::options::Options;
use super::publish::current_results;
use crate::intake::{Roster, has_archive_name};
use crate::model::Results;
use crate::report::concerns::Concerns;
use crate::report::export::table::Dialect;
use crate::report::export::{self, canvas, feedback, ilias, moodle, sources, table, xlsx};
use crate::report::feedback::Replay;
use crate::report::{Hidden, junit};
use crate::store;
use crate::words::Lang;

#[derive(Args)]
pub struct Export {
    /// The folder with the results
    #[arg(value_name = "DIR")]
    results: PathBuf,
    /// What to write
    #[arg(long, value_name = "FORMAT")]
    to: Format,
    /// The file to write, or - for stdout
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The platform's own sheet to fill in: Moodle's worksheet, Canvas's gradebook or ILIAS's status.csv
    #[arg(long, value_name = "FILE", required_if_eq("to", "moodle"))]
    worksheet: Option<PathBuf>,
    /// The sheet's encoding if it is not Unicode, such as macintosh or windows-1250 [default: windows-1252]
    #[arg(long, value_name = "NAME", requires = "worksheet", value_parser = super::arguments::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// What the platform calls the assignment: Canvas's column, or TITLE_ID for ILIAS's feedback
    #[arg(long, value_name = "NAME")]
    assignment: Option<String>,
    /// Let the feedback pages show hidden cases like all others, for after the deadline
    #[arg(long)]
    show_hidden: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// The table of marks
    Csv,
    /// The same for German Excel: semicolons and decimal commas
    CsvDe,
    /// The same as a workbook
    Xlsx,
    /// JUnit XML, with hidden cases in full
    Junit,
    /// Your Moodle grading worksheet, filled in
    Moodle,
    /// A gradebook to import into Canvas
    Canvas,
    /// Your status.csv of ILIAS's ExerciseStatusFile plugin, filled in; with --out NAME.zip, its whole upload
    Ilias,
    /// A zip file with a page for each student, as their platform takes it back
    Feedback,
    /// A folder with everyone's source files, as JPlag and compare50 take it
    Sources,
}

impl Export {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        self.protect_inputs()?;
        if self.show_hidden && !matches!(self.to, Format::Feedback | Format::Ilias) {
            return Err(Failure::wrong_call(
                "--show-hidden goes with --to feedback or ilias",
            ));
        }
        let (results, has_changed) = current_results(&self.results)?;
        if matches!(self.to, Format::Sources) {
            return self.save_sources(&results).map(|()| Exit::Success);
        }
        if has_changed {
            tell(
                "note",
                "this export has all that tutors have decided since grading; results.json and the report get it when you grade again",
            );
        }
        let export::Export { bytes, warnings } = self.render(&results, options.lang())?;
        for warning in warnings
            .into_iter()
            .chain(export::gaps(&results))
            .chain(Concerns::of(&results).warnings())
            .chain(self.misnamed())
        {
            warn(warning);
        }
        self.save(&bytes)?;
        Ok(Exit::Success)
    }

    fn protect_inputs(&self) -> Result<(), Failure> {
        let Ok(target) = self.out.canonicalize() else {
            return Ok(());
        };
        let ours =
            [store::RECORD, store::RESULTS, store::OVERRIDES].map(|name| self.results.join(name));
        let is_target = |input: &PathBuf| input.canonicalize().is_ok_and(|input| input == target);
        let is_called = |name: &str| target.file_name().is_some_and(|own| own == name);
        let is_review = target
            .parent()
            .is_some_and(|folder| folder.ends_with(store::REVIEWS))
            && target.extension().is_some_and(|end| end == "toml");
        let reason = if is_review || ours.iter().chain(&self.worksheet).any(is_target) {
            "the export is made from this file"
        } else if is_called(store::RECORD)
            || is_called(store::RESULTS)
            || is_called(store::OVERRIDES)
        {
            "exports are made from this file"
        } else if has_archive_name(&target.to_string_lossy())
            && store::is_foreign(&target, feedback::SIGNATURE)
        {
            "this archive is no earlier export, and may hold the class"
        } else {
            return Ok(());
        };
        Err(Failure::wrong_call(format!(
            "{}: {reason}; choose another --out",
            self.out.display()
        )))
    }

    /// Excel refuses a table whose name promises a workbook.
    fn misnamed(&self) -> Option<String> {
        let is_called_workbook = self.out.extension().is_some_and(|end| end == "xlsx");
        (is_called_workbook && !matches!(self.to, Format::Xlsx)).then(|| {
            format!(
                "{} is no workbook; --to xlsx writes one",
                self.out.display()
            )
        })
    }

    /// What lies there already could be taken for a part of this class.
    fn save_sources(&self, results: &Results) -> Result<(), Failure> {
        if self.out.exists()
            && !self
                .out
                .read_dir()
                .is_ok_and(|mut children| children.next().is_none())
        {
            return Err(Failure::wrong_call(format!(
                "{}: it is not an empty folder; remove it, or choose another --out",
                self.out.display()
            )));
        }
        let (files, warnings) = sources::files(results);
        warnings.into_iter().for_each(warn);
        let provided = self.out.join(sources::PROVIDED);
        std::fs::create_dir_all(&provided).map_err(|error| store::Error::disk(&provided, error))?;
        Ok(crate::runtime::write_files(&self.out, &files)?)
    }

    fn render(&self, results: &Results, lang: Lang) -> Result<export::Export, Failure> {
        let read = |path| Roster::read(path, self.encoding);
        let roster = self.worksheet.as_deref().map(read).transpose()?;
        if let Some(warning) = roster
            .as_ref()
            .and_then(|roster| roster.sheet.warning.as_ref())
        {
            warn(warning);
        }
        let assignment = self.assignment.as_deref();
        let hidden = if self.show_hidden {
            Hidden::Shown
        } else {
            Hidden::Concealed
        };
        Ok(match (self.to, &roster) {
            (Format::Csv, None) => table::csv(table::rows(results), Dialect::Plain).into(),
            (Format::CsvDe, None) => table::csv(table::rows(results), Dialect::GermanExcel).into(),
            (Format::Xlsx, None) => xlsx::workbook(table::rows(results))?.into(),
            (Format::Junit, None) => junit_file(results, lang)?.into(),
            (Format::Feedback, None) => feedback::bundle(results, assignment, hidden, lang)?,
            (Format::Moodle, Some(roster)) => moodle::worksheet(results, roster, lang)?,
            (Format::Canvas, Some(roster)) => canvas::fill_in(results, roster, assignment)?,
            (Format::Canvas, None) => canvas::gradebook(results, assignment)?,
            (Format::Ilias, None) => {
                return Err(Failure::wrong_call(
                    "ILIAS stores every cell of an upload, so a new file would erase your statuses, notices and comments there; \
                     pass the status.csv from ILIAS's download as --worksheet",
                ));
            }
            (Format::Ilias, Some(roster)) => {
                let status = ilias::fill_in(results, roster, lang)?;
                match self
                    .out
                    .extension()
                    .is_some_and(|end| end.eq_ignore_ascii_case("zip"))
                {
                    true => ilias::upload(results, status, hidden, lang)?,
                    false => status,
                }
            }
            _ => {
                return Err(Failure::wrong_call(
                    "--worksheet goes with --to moodle, canvas or ilias",
                ));
            }
        })
    }

    fn save(&self, bytes: &[u8]) -> Result<(), Failure> {
        if self.out == Path::new("-") {
            return print(|out| out.write_all(bytes));
        }
        // Renaming a draft would replace a device or a link, such as /dev/stdout.
        let written = if self
            .out
            .symlink_metadata()
            .is_ok_and(|found| !found.is_file())
        {
            std::fs::File::create(&self.out).and_then(|mut file| file.write_all(bytes))
        } else {
            let folder = self.out.parent().map_or(Ok(()), std::fs::create_dir_all);
            folder.and_then(|()| store::write_atomically(&self.out, |out| out.write_all(bytes)))
        };
        Ok(written.map_err(|error| store::Error::disk(&self.out, error))?)
    }
}

fn junit_file(results: &Results, lang: Lang) -> Result<Vec<u8>, Failure> {
    let mut bytes = Vec::new();
    let replay = Replay::at_home(results);
    junit::write(results, lang, replay.as_ref(), &mut bytes).map_err(Failure::harness)?;
    Ok(bytes)
}

impl From<export::Refusal> for Failure {
    fn from(refusal: export::Refusal) -> Self {
        Self::wrong_call(refusal)
    }
}
