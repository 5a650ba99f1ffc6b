//! `testat check`

use std::path::{Path, PathBuf};

use clap::Args;

use super::check_output::Format;
use super::exit::{Exit, Failure, warn_of_shrinking, without_faults};
use super::options::{Author, Options, find_case};
use super::watch::watch;
use crate::engine::Grader;
use crate::model::{Marks, Points, Results, SubmissionResult, Verdict};
use crate::report::feedback::{Feedback, Replay};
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
    /// Show a failed generated case as it is, and look for no smaller input
    #[arg(long)]
    no_shrink: bool,
    /// What to print
    #[arg(long, default_value = "text")]
    format: Format,
    /// Check again whenever a source file or the exercise changes
    #[arg(long)]
    watch: bool,
}

impl Check {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        if self.watch {
            // A mistyped path is no reason to wait.
            options.exercise(&self.exercise)?;
            intake::single(&self.submission)?;
            watch(&self.exercise, &self.submission, options, || {
                self.once(options).map(drop)
            });
        }
        self.once(options)
    }

    fn once(&self, options: &Options) -> Result<Exit, Failure> {
        let mut results = self.grade(options)?;
        if !self.show_hidden {
            results.submissions = results
                .submissions
                .into_iter()
                .map(report::student_view)
                .collect();
        }
        let feedback = Feedback {
            results: &results,
            submission: &results.submissions[0],
            lang: options.lang(),
            replay: &self.replay(options),
        };
        self.format.print(&feedback, &self.submission)?;
        without_faults(&results)?;
        Ok(self.exit(feedback.submission, &results.marks))
    }

    fn grade(&self, options: &Options) -> Result<Results, Failure> {
        let mut exercise = options.exercise(&self.exercise)?;
        for name in &self.case {
            find_case(&exercise, name)?;
        }
        exercise
            .cases
            .retain(|case| self.case.is_empty() || self.case.contains(&case.name));
        let entry = intake::single(&self.submission)?;
        let sandbox = options.sandbox(Author::User, &[&self.exercise, &self.submission])?;
        let grader = Grader::new(&exercise, sandbox, options.fresh).shrinking(!self.no_shrink);
        let results = grader.grade_all(&[entry], 1, || ());
        warn_of_shrinking(&grader);
        Ok(results)
    }

    /// Gradescope's paths mean nothing on a student's computer.
    fn replay(&self, options: &Options) -> Replay {
        let is_implied =
            matches!(self.format, Format::Gradescope) || self.submission == Path::new(".");
        Replay {
            exercise: self.exercise.to_string_lossy().into_owned(),
            submission: (!is_implied).then(|| self.submission.to_string_lossy().into_owned()),
            seed: options.seed,
        }
    }

    fn exit(&self, submission: &SubmissionResult, marks: &Marks) -> Exit {
        let cases = || submission.cases.iter();
        let (passes_now, could_pass) = match self.min_points {
            Some(needed) => {
                let possible: Points = cases()
                    .map(|case| case.points.unwrap_or(case.max_points))
                    .sum();
                (
                    submission.certain_points(marks) >= needed,
                    possible + submission.adjusted_by() >= needed,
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
