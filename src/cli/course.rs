//! `testat course`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, Failure, print, warn, without_faults};
use super::options::{Author, Options, jobs};
use super::progress::Progress;
use super::total::tell_outcome;
use crate::course::{self, News, Workbench};
use crate::text::printable;

#[derive(Args)]
pub struct Course {
    /// The course file; `testat new FOLDER --course` starts one
    file: PathBuf,
    /// The folder for the gradebook, and for each sheet's results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The roster's teams or repositories were wrong, so its new ones hold for the graded sheets too
    #[arg(long)]
    corrected: bool,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
}

impl Course {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let mut course = course::Course::load(&self.file, &options.lister())?;
        options
            .seed
            .into_iter()
            .for_each(|seed| course.reseed(seed));
        course.warnings().for_each(warn);
        let places = course.places();
        let secrets = Vec::from_iter(
            places
                .iter()
                .chain([&self.file, &self.out])
                .map(PathBuf::as_path),
        );
        let bench = Workbench {
            out: &self.out,
            sandbox: options.sandbox(Author::Strangers, &secrets)?,
            fresh: options.fresh,
            is_list_corrected: self.corrected,
            observer: &Progress::new(),
            jobs: jobs(self.jobs),
            lang: options.lang(),
        };
        let (totals, news) = course::bring_up_to_date(&course, &bench)?;
        for sheet in &news {
            tell_news(sheet)?;
        }
        tell_outcome(&totals, &Path::new(&self.out).join(course::GRADEBOOK))?;
        let published = news.into_iter().filter_map(|sheet| sheet.published);
        without_faults(published.flat_map(|sheet| sheet.faults).collect())?;
        Ok(Exit::Success)
    }
}

fn tell_news(news: &News) -> Result<(), Failure> {
    let name = printable(&news.name);
    let advice = match news.open_marks {
        Some(1..) => "; `testat review` on its folder shows why",
        _ => "",
    };
    let state = match (news.open_marks, &news.published) {
        (None, _) => "not yet due".to_owned(),
        (Some(open), None) => format!("unchanged, {open} open"),
        (Some(open), Some(_)) => format!("brought up to date, {open} open"),
    };
    print(|out| {
        writeln!(out, "{name}: {state}{advice}")?;
        let changes = news
            .published
            .iter()
            .flat_map(|published| &published.changes);
        changes
            .filter(|changes| changes.has_difference())
            .try_for_each(|changes| changes.write(&mut *out))
    })?;
    let of_results = news
        .published
        .iter()
        .flat_map(|own| own.concerns.warnings().chain(own.alarms.clone()));
    news.warnings
        .iter()
        .cloned()
        .chain(of_results)
        .for_each(|warning| warn(format!("{name}: {warning}")));
    Ok(())
}

impl From<course::Error> for Failure {
    fn from(error: course::Error) -> Self {
        match error {
            course::Error::Intake(error) => error.into(),
            course::Error::Store(error) => error.into(),
            course::Error::Invalid(error) => error.into(),
        }
    }
}
