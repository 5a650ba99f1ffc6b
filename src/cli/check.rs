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
use crate::engine::marks::mark_alone;
use crate::engine::{Grading, Observer};
use crate::exercise::Case;
use crate::model::{Marks, Points, Results, SubmissionResult, Verdict, qualified};
use crate::report;
use crate::report::feedback::{Feedback, Replay};
use crate::words::Lang;

#[derive(Args)]
pub struct Check {
    /// A folder with an exercise.toml, a zip of one, a TOML file, or the name of a bundled exercise [default: the bundle here]
    exercise: Option<PathBuf>,
    /// A source file, a folder or an archive
    #[arg(default_value = ".")]
    submission: PathBuf,
    /// SUBMISSION is a class, a download or a results folder: take the one with this id or name
    #[arg(long, value_name = "ID")]
    student: Option<String>,
    /// Run only this case, or those that fit a pattern such as 'small*' (may be repeated)
    #[arg(long, value_name = "NAME")]
    case: Vec<String>,
    /// Check only this task of a sheet (may be repeated)
    #[arg(long, value_name = "NAME")]
    task: Vec<String>,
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
        let [exercise, submission] = arguments::exercise_and_submission(
            self.exercise.as_deref(),
            &self.submission,
            options.lang(),
        )?;
        let once = || self.once(&exercise, &submission, options);
        if self.watch {
            // A mistyped path is no reason to wait.
            options.assignment(&exercise)?;
            arguments::submission(&submission, self.student.as_deref(), options.lang())?;
            watch(&exercise, &submission, options, || once().map(drop));
        }
        once()
    }

    fn once(&self, exercise: &Path, submission: &Path, options: &Options) -> Result<Exit, Failure> {
        let mut results = self.grade(exercise, submission, options)?;
        if !self.show_hidden {
            results.submissions = results
                .submissions
                .into_iter()
                .map(|own| report::student_view(own, report::Hidden::Concealed))
                .collect();
        }
        let replay = self.replay(options, &results);
        let feedback = Feedback {
            results: &results,
            submission: &results.submissions[0],
            lang: options.lang(),
            replay: replay.as_ref(),
        };
        self.format.print(&feedback, submission)?;
        let max = feedback.submission.most_points();
        if let Some(needed) = self.min_points.filter(|needed| *needed > max) {
            let figures = json!({ "needed": needed, "max": max });
            warn(options.lang().say("call-too-many-points", figures));
        }
        without_faults(feedback.submission.faults().collect())?;
        Ok(self.exit(feedback.submission, &results.marks))
    }

    fn grade(
        &self,
        exercise: &Path,
        submission: &Path,
        options: &Options,
    ) -> Result<Results, Failure> {
        let mut assignment = options.assignment(exercise)?;
        let lang = options.lang();
        let mut chosen = Vec::new();
        for pattern in &self.case {
            chosen.extend(arguments::cases(&assignment, pattern, &self.task, lang)?);
        }
        for name in &self.task {
            arguments::task(&assignment, Some(name), lang)?;
        }
        for task in &mut assignment.tasks {
            let is_chosen =
                |case: &Case| chosen.contains(&qualified(task.name.as_deref(), &case.name));
            let is_named = task
                .name
                .as_ref()
                .is_some_and(|name| self.task.contains(name));
            let is_whole = (is_named && !task.exercise.cases.iter().any(is_chosen))
                || (self.case.is_empty() && self.task.is_empty());
            if !is_whole {
                task.exercise.keep_cases(is_chosen);
            }
        }
        let job = arguments::submission(submission, self.student.as_deref(), lang)?;
        let spinner = Spinner(if self.watch {
            ProgressBar::hidden()
        } else {
            spinner(lang)
        });
        // On Gradescope, the program is a student's and the exercise has its hidden cases.
        let has_secrets = matches!(self.format, Format::Gradescope)
            && assignment.cases().any(|(.., case)| case.hidden);
        let grading = Grading {
            assignment: &assignment,
            path: exercise,
            sandbox: options.sandbox(
                Author::of(self.student.is_some() || has_secrets),
                &[exercise, submission],
            )?,
            fresh: options.fresh,
            cache: None,
            observer: &spinner,
            has_all_cases: self.case.is_empty(),
            explains: !self.no_explain,
            shrinks: !self.no_shrink,
            jobs: 1,
        };
        let entry = job.entry.clone();
        let judged = grading.judge_one(job);
        spinner.0.finish_and_clear();
        let mut results = grading.heading();
        results.marks.rubric.clear();
        results
            .submissions
            .push(mark_alone(judged, &entry, &assignment.marks));
        Ok(results)
    }

    /// Gradescope's paths mean nothing on a student's computer.
    fn replay(&self, options: &Options, results: &Results) -> Option<Replay> {
        if matches!(self.format, Format::Gradescope) {
            return Some(Replay {
                seed: options.seed,
                ..Replay::at_home(results)?
            });
        }
        let is_implied = self.submission == Path::new(".");
        Some(Replay {
            exercise: self
                .exercise
                .as_ref()
                .map(|path| path.to_string_lossy().into_owned()),
            submission: (!is_implied).then(|| self.submission.to_string_lossy().into_owned()),
            student: self.student.clone(),
            seed: options.seed,
        })
    }

    fn exit(&self, submission: &SubmissionResult, marks: &Marks) -> Exit {
        let cases = || submission.cases.iter();
        let (passes_now, could_pass) = match self.min_points {
            Some(needed) => (
                submission.certain_points(marks) >= needed,
                submission.possible_points() >= needed,
            ),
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

struct Spinner(ProgressBar);

impl Observer for Spinner {
    fn could_not_shrink(&self, cause: &str) {
        self.0.suspend(|| warn_of_shrinking(cause));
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
