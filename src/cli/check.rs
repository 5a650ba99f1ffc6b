//! `testat check`

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::arguments;
use super::check_output::Format;
use super::exit::{Exit, Failure, warn, warn_of_shrinking, without_faults};
use super::options::{Author, Options};
use super::watch::watch;
use crate::engine::{Grader, Harness, Shrinker};
use crate::model::{Marks, Points, Results, SubmissionResult, Verdict};
use crate::report;
use crate::report::feedback::{Feedback, Replay};
use crate::words::Lang;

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
    /// Make no further runs to find the line that causes a failure
    #[arg(long)]
    no_explain: bool,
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
            arguments::submission(&self.submission, options.lang())?;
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
            replay: &self.replay(options, &results),
        };
        self.format.print(&feedback, &self.submission)?;
        let max = feedback.submission.most_points();
        if let Some(needed) = self.min_points.filter(|needed| *needed > max) {
            let figures = json!({ "needed": needed, "max": max });
            warn(options.lang().say("call-too-many-points", figures));
        }
        without_faults(&results)?;
        Ok(self.exit(feedback.submission, &results.marks))
    }

    fn grade(&self, options: &Options) -> Result<Results, Failure> {
        let mut exercise = options.exercise(&self.exercise)?;
        for name in &self.case {
            arguments::case(&exercise, name, options.lang())?;
        }
        exercise
            .cases
            .retain(|case| self.case.is_empty() || self.case.contains(&case.name));
        let entry = arguments::submission(&self.submission, options.lang())?;
        let sandbox = options.sandbox(Author::User, &[&self.exercise, &self.submission])?;
        let harness = Harness::new(&exercise, sandbox, options.fresh);
        let mut grader = Grader::new(&harness);
        grader.has_all_cases = self.case.is_empty();
        grader.explains = !self.no_explain;
        grader.shrinker = (!self.no_shrink).then(|| Shrinker::new(&exercise));
        let spinner = if self.watch {
            ProgressBar::hidden()
        } else {
            spinner(options.lang())
        };
        let results = grader.check(&[entry], 1);
        spinner.finish_and_clear();
        warn_of_shrinking(&grader);
        Ok(results)
    }

    /// Gradescope's paths mean nothing on a student's computer.
    fn replay(&self, options: &Options, results: &Results) -> Replay {
        if matches!(self.format, Format::Gradescope) {
            return Replay {
                seed: options.seed,
                ..Replay::at_home(results)
            };
        }
        let is_implied = self.submission == Path::new(".");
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
                cases().all(|case| case.bonus || case.verdict == Verdict::Passed),
                cases().all(|case| {
                    case.bonus || matches!(case.verdict, Verdict::Passed | Verdict::NeedsReview)
                }),
            ),
        };
        match (passes_now, could_pass) {
            (true, _) => Exit::Success,
            (false, true) => Exit::NeedsReview,
            (false, false) => Exit::NotPassed,
        }
    }
}

/// On stderr, and only if that is a terminal: thousands of runs for a distribution can take minutes.
fn spinner(lang: Lang) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {elapsed}").expect("a valid template");
    let spinner = ProgressBar::new_spinner()
        .with_style(style)
        .with_message(lang.say("watch-checking", ()));
    spinner.enable_steady_tick(Duration::from_millis(500));
    spinner
}
