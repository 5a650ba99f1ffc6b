//! `testat check`

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::exit::{Exit, Failure, print, without_faults};
use super::options::{Author, Options, find_case};
use crate::engine::Grader;
use crate::model::{Points, SubmissionResult, Verdict};
use crate::{intake, report};

#[derive(Args)]
pub struct Check {
    /// A folder with an exercise.toml, a TOML file, or the name of a bundled exercise
    exercise: PathBuf,
    /// A source file, a folder or an archive
    #[arg(default_value = ".")]
    submission: PathBuf,
    /// Run only this case (may be repeated)
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Succeed with this many points, even if some cases fail
    #[arg(long, value_name = "N")]
    min_points: Option<Points>,
    /// Show hidden cases like all others
    #[arg(long)]
    show_hidden: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Json,
}

impl Check {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let mut exercise = options.exercise(&self.exercise)?;
        for name in &self.case {
            find_case(&exercise, name)?;
        }
        exercise
            .cases
            .retain(|case| self.case.is_empty() || self.case.contains(&case.name));
        let entry = intake::single(&self.submission)?;
        let sandbox = options.sandbox(Author::User, &[&self.exercise, &self.submission])?;
        let mut results =
            Grader::new(&exercise, sandbox, options.fresh).grade_all(&[entry], 1, || ());
        if !self.show_hidden {
            results.submissions = results
                .submissions
                .into_iter()
                .map(report::student_view)
                .collect();
        }
        let submission = &results.submissions[0];
        print(|out| match self.format {
            Format::Text => report::terminal::write(submission, options.lang(), out),
            Format::Json => report::json::write(&results, out),
        })?;
        without_faults(&results)?;
        Ok(self.exit(submission))
    }

    fn exit(&self, submission: &SubmissionResult) -> Exit {
        let cases = || submission.cases.iter();
        let (passes_now, could_pass) = match self.min_points {
            Some(needed) => {
                let adjustments: Points = submission
                    .adjustments
                    .iter()
                    .map(|adjustment| adjustment.points)
                    .sum();
                let certain: Points = cases().filter_map(|case| case.points).sum();
                let possible: Points = cases()
                    .map(|case| case.points.unwrap_or(case.max_points))
                    .sum();
                (
                    certain + adjustments >= needed,
                    possible + adjustments >= needed,
                )
            }
            None => (
                cases().all(|case| case.verdict == Verdict::Passed),
                cases().all(|case| matches!(case.verdict, Verdict::Passed | Verdict::NeedsReview)),
            ),
        };
        match (passes_now, could_pass) {
            (true, _) => Exit::Success,
            (false, true) => Exit::NeedsReview,
            (false, false) => Exit::NotPassed,
        }
    }
}
