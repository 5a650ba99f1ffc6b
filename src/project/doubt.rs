//! Opens the mark wherever the choice of files may have cost a point.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::readings::MOST_TRIED;
use super::upload::{Allowance, MOST_NAMED, Project, Reading};
use crate::model::{File, Finding, Points, RuntimeKind, Verdict};
use crate::text::{file_name, split_folder};

/// What one case came to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Score {
    pub verdict: Verdict,
    /// An open case has lost nothing yet.
    pub lost: Points,
}

/// The points that some cases have lost, and then how many of them have failed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loss(Points, usize);

/// Runs a task's cases on a reading. Tests put a fake in its place, which starts no process.
pub trait Trial {
    /// One for each case. Once the loss has reached `enough`, the other cases may count as failed.
    fn scores(&mut self, reading: &Reading, enough: Option<Loss>) -> Vec<Score>;
}

impl Loss {
    pub fn of(scores: &[Score]) -> Self {
        let has_failed =
            |score: &&Score| score.verdict != Verdict::Passed && !score.verdict.is_open();
        let lost = scores.iter().map(|score| score.lost).sum();
        Self(lost, scores.iter().filter(has_failed).count())
    }
}

impl Project<'_> {
    /// Whether the other `readings` come to the same `scores` as the first.
    pub fn doubt_among(
        &self,
        readings: &[Reading],
        scores: &[Score],
        trial: &mut dyn Trial,
    ) -> Option<Finding> {
        let (first, others) = readings.split_first()?;
        if readings.len() > MOST_TRIED {
            return Some(self.several_programs(readings));
        }
        let different = others.iter().find(|other| {
            tracing::info!(
                "trying {:?} too, as it is as likely as {:?}",
                other.name,
                first.name
            );
            trial.scores(other, None) != scores
        })?;
        // A message names only a few, and these two have to be among them.
        Some(self.several_programs([first, different].into_iter().chain(others)))
    }

    /// Whether a less likely reading, or a file that could not be read, might earn more than `scores`.
    ///
    /// `readings` is empty if the task was not found. `worth` is what all its cases can earn.
    pub fn doubt_from_rivals(
        &self,
        readings: &[Reading],
        scores: &[Score],
        worth: Points,
        trial: &mut dyn Trial,
    ) -> Option<Finding> {
        let loss = Loss::of(scores);
        if loss == Loss::default() {
            return None;
        }
        let rivals = self.rivals(readings);
        let mut doubted = None;
        for (count, rival) in rivals.iter().enumerate() {
            let enough = match rival.is_far_fetched {
                true => loss.min(Loss(worth.share(1, 2), 0)),
                false => loss,
            };
            tracing::info!("trying {:?} too, in case it is meant", rival.reading.name);
            if count == MOST_TRIED || Loss::of(&trial.scores(&rival.reading, Some(enough))) < enough
            {
                doubted = Some(&rival.reading);
                break;
            }
        }
        match doubted {
            Some(rival) if readings.is_empty() => Some(Finding::TaskUnclear {
                expected: self.expected_names(),
                files: vec![rival.name.clone()],
            }),
            Some(rival) => Some(match rival.allowance {
                Allowance::Usual => self.several_programs([&readings[0], rival]),
                Allowance::Generous => Finding::FilesUnread {
                    files: vec![rival.name.clone()],
                },
                Allowance::Literal => Finding::StartUnclear {
                    file: rival.name.clone(),
                },
            }),
            None => self.unread_files(readings.first(), scores),
        }
    }

    /// A C++ program may be linked with a file in C or in assembler, and testat builds in one language.
    fn foreign_sources(&self, reading: &Reading) -> Vec<&String> {
        let code = &self.codes[reading.code];
        let language = code.graph.language;
        let (home, _) = split_folder(code.path(reading.anchor));
        let is_foreign = |file: &&File| {
            let can_be_linked =
                regex_is_match!(r"(?i)\.(c|cc|cpp|s)$", &file.path) && !language.reads(&file.path);
            can_be_linked
                && split_folder(&file.path).0 == home
                && !regex_is_match!(r"\bmain\s*\(", &file.text())
        };
        let files = self.upload.files.iter().chain(&self.upload.data);
        let files = files.filter(|_| language.runtime == RuntimeKind::Native);
        files.filter(is_foreign).map(|file| &file.path).collect()
    }

    /// The archives that could not be unpacked, and the files past a limit that the program names.
    fn unread_files(&self, reading: Option<&Reading>, scores: &[Score]) -> Option<Finding> {
        let upload = &self.upload;
        let code = reading
            .filter(|_| !upload.left_out.is_empty())
            .map(|reading| self.reached_text(reading));
        let is_named = |path: &&String| {
            let folder = path
                .rsplit('/')
                .nth(1)
                .map(|folder| ["\"", "'", "/"].map(|start| format!("{start}{folder}")));
            let mut names = folder
                .into_iter()
                .flatten()
                .chain([file_name(path).to_owned()]);
            code.as_ref()
                .is_some_and(|code| names.any(|name| code.contains(&name)))
        };
        let files = upload
            .unopened
            .iter()
            .chain(upload.left_out.iter().filter(is_named));
        let is_unbuilt = scores
            .iter()
            .any(|score| score.verdict == Verdict::CompileError);
        let foreign = reading
            .filter(|_| is_unbuilt)
            .map(|reading| self.foreign_sources(reading));
        let files = files
            .chain(foreign.into_iter().flatten())
            .take(MOST_NAMED)
            .map(|path| self.shown(path))
            .collect_vec();
        (!files.is_empty()).then_some(Finding::FilesUnread { files })
    }
}
