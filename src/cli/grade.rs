//! `testat grade`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::exit::{Exit, Failure, warn, warn_of_shrinking};
use super::options::{Author, Options};
use super::progress::Progress;
use super::publish::{check_owner, publish};
use crate::engine::marks::{Overrides, mark};
use crate::engine::{Grader, Harness, Shrinker, reference_at_hand};
use crate::exercise::Exercise;
use crate::intake::{self, Candidate, Class, Lateness, Naming, Pattern};
use crate::model::{Judged, Results, Shard};
use crate::store::{self, Cache, ResultsFolder};

#[derive(Args)]
pub struct Grade {
    /// A folder with an exercise.toml, a TOML file, or the name of a bundled exercise
    exercise: PathBuf,
    /// A folder or archive that holds the submissions, such as a download from Moodle, Canvas or ILIAS
    class: PathBuf,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Who is in the class: your own CSV list, Moodle's worksheet, Canvas's gradebook or ILIAS's status.csv
    #[arg(long, value_name = "FILE", visible_alias = "worksheet")]
    roster: Option<PathBuf>,
    /// The roster's encoding if it is not Unicode, such as macintosh or windows-1250 [default: windows-1252]
    #[arg(long, value_name = "NAME", requires = "roster", value_parser = super::arguments::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// How submissions are named, such as "{name}_{id}_{file}" [default: recognise the platform]
    #[arg(long)]
    pattern: Option<Pattern>,
    /// Take each folder or file as one submission, even if the names look like a platform's
    #[arg(long, conflicts_with = "pattern")]
    plain_names: bool,
    /// Grade only part I of N, for `testat merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Show each failed generated group with the smallest input that fails too; this takes longer
    #[arg(long)]
    shrink: bool,
    /// Find the lines of crashes in C and C++ and of endless loops, as `check` does; this takes longer
    #[arg(long)]
    explain: bool,
}

impl Grade {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let exercise = options.exercise(&self.exercise)?;
        let mut class = self.class(&exercise)?;
        let folder = ResultsFolder::claim(&self.out)?;
        let overrides = self.overrides(&exercise, &class, &folder)?;
        let shard = self.shard.map(|shard| class.narrow_to(shard));
        let secrets = [&self.exercise, &self.class, &self.out]
            .into_iter()
            .chain(&self.roster);
        let secrets: Vec<_> = secrets.map(PathBuf::as_path).collect();
        let sandbox = options.sandbox(Author::Strangers, &secrets)?;

        let jobs = self
            .jobs
            .or(std::thread::available_parallelism().ok())
            .map_or(1, usize::from);
        let results = {
            let harness = Harness::new(&exercise, sandbox, options.fresh);
            let mut grader = Grader::new(&harness);
            grader.cache = Some(Cache::inside(&self.out));
            grader.explains = self.explain;
            grader.shrinker = self.shrink.then(|| Shrinker::new(&exercise));
            let reference = reference_at_hand(&harness);
            class
                .entries
                .extend(reference.iter().map(|located| located.entry.clone()));
            let progress = Progress::new(class.entries.len());
            let mut judged =
                grader.judge_all(&class.entries, jobs, |entry| progress.watch(&entry.name));
            progress.finish();
            warn_of_shrinking(&grader);
            let reference_failures = reference
                .and_then(|_| judged.pop())
                .map(Judged::failures)
                .unwrap_or_default();
            let marked = judged.into_iter().map(|judged| {
                let earlier = folder
                    .previous
                    .as_ref()
                    .and_then(|previous| previous.of(&judged.id));
                let own = overrides.of(&judged.id, &judged.source_hash, earlier);
                mark(judged, &exercise.marks, &own)
            });
            Results {
                shard,
                reference_failures,
                ..grader.results(marked)
            }
        };
        publish(&folder, &results, options.lang())
    }

    fn class(&self, exercise: &Exercise) -> Result<Class, Failure> {
        let late = exercise.marks.late.as_ref();
        let options = intake::Options {
            naming: match &self.pattern {
                Some(pattern) => Naming::Pattern(pattern.clone()),
                None if self.plain_names => Naming::Plain,
                None => Naming::Detect,
            },
            roster: self.roster.clone(),
            encoding: self.encoding,
            lateness: late.map_or(Lateness::Ignored, |rule| {
                rule.deadline
                    .map_or(Lateness::AsReported, Lateness::Deadline)
            }),
            leave_out: vec![self.out.clone(), self.exercise.clone()],
        };
        let class = intake::class(&self.class, &options)?;
        for warning in &class.warnings {
            warn(warning);
        }
        Ok(class)
    }

    /// Read before grading, so that a mistake in them costs no waiting.
    fn overrides(
        &self,
        exercise: &Exercise,
        class: &Class,
        folder: &ResultsFolder,
    ) -> Result<Overrides, Failure> {
        let Some(text) = store::read::overrides(&self.out)? else {
            return Ok(Overrides::default());
        };
        let file = self
            .out
            .join(store::OVERRIDES)
            .to_string_lossy()
            .into_owned();
        check_owner(folder, &file, &exercise.name, &exercise.title)?;
        let everyone: Vec<Candidate> = class.entries.iter().map(Candidate::from).collect();
        let manual = exercise.marks.manual.iter().map(|part| &part.name);
        let cases: Vec<&str> = exercise
            .cases
            .iter()
            .map(|case| &case.name)
            .chain(manual)
            .map(String::as_str)
            .collect();
        Ok(Overrides::parse(&file, &text, &everyone, &cases)?)
    }
}
