//! The formats of `testat check`, and what they need to know of the world around.

use std::fs::OpenOptions;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use clap::ValueEnum;
use walkdir::WalkDir;

use super::exit::{Failure, print, warn};
use crate::report::feedback::Feedback;
use crate::report::terminal::{self, Screen};
use crate::report::{github, gradescope, json, junit};

/// Longer lines are hard to read, however wide the window is.
const WIDEST: usize = 120;
const MOST_FILES_SEARCHED: usize = 20_000;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// Like results.json
    Json,
    /// JUnit XML, for GitLab, Jenkins and others
    Junit,
    /// Annotations and a job summary for GitHub Actions
    Github,
    /// Gradescope's results.json
    Gradescope,
}

impl Format {
    pub fn print(self, feedback: &Feedback, submission: &Path) -> Result<(), Failure> {
        print(|out| match self {
            Self::Text => out.write_all(terminal::text(feedback, screen()).as_bytes()),
            Self::Json => json::write(feedback.results, out),
            Self::Junit => junit::write(feedback.results, feedback.lang, feedback.replay, out),
            Self::Gradescope => gradescope::write(feedback, out),
            Self::Github => {
                add_job_summary(feedback);
                github::write_log(feedback, |source| locate(submission, source), out)
            }
        })
    }
}

fn screen() -> Screen {
    let asked = std::env::var("COLUMNS")
        .ok()
        .and_then(|columns| columns.parse().ok())
        .filter(|width| *width > 0);
    let measured = || {
        let (width, _) = io::stdout()
            .is_terminal()
            .then(terminal_size::terminal_size)??;
        Some(usize::from(width.0).min(WIDEST))
    };
    Screen {
        width: asked.or_else(measured),
        // This follows NO_COLOR and CLICOLOR_FORCE, and switches colour on in a Windows console.
        has_colour: anstream::stdout().current_choice() == anstream::ColorChoice::AlwaysAnsi,
    }
}

fn add_job_summary(feedback: &Feedback) {
    let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) else {
        return;
    };
    let file = OpenOptions::new().create(true).append(true).open(&path);
    if let Err(error) =
        file.and_then(|mut file| file.write_all(github::summary(feedback).as_bytes()))
    {
        warn(format!("the job summary {}: {error}", path.display()));
    }
}

/// The file that was compiled as `source`, from the repository's root. Unpacking may have moved or renamed it.
fn locate(submission: &Path, source: &str) -> Option<String> {
    let submission = submission.canonicalize().ok()?;
    let name = Path::new(source).file_name()?;
    let walk = WalkDir::new(&submission).sort_by_file_name().into_iter();
    let entries = walk
        .filter_entry(|entry| entry.file_name() != ".git")
        .take(MOST_FILES_SEARCHED)
        .flatten();
    let is_renamed =
        |path: &Path| path == submission && path.extension() == Path::new(source).extension();
    let namesakes = entries.map(|entry| entry.into_path()).filter(|path| {
        path.file_name()
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
            || is_renamed(path)
    });
    let found = namesakes.min_by_key(|path| !path.ends_with(source))?;
    let root = std::env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into());
    let relative = found
        .strip_prefix(Path::new(&root).canonicalize().ok()?)
        .ok()?;
    Some(relative.to_string_lossy().replace('\\', "/"))
}
