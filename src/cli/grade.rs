//! `testat grade`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::exit::{Exit, Failure, warn};
use super::options::{Author, Options, jobs};
use super::progress::Progress;
use super::publish::{Telling, conclude};
use crate::engine::Grading;
use crate::engine::recording::{Change, Order};
use crate::exercise::Assignment;
use crate::intake::{self, Class, Naming, Pattern, Roster, git};
use crate::model::{Moment, RESULTS_MARKER, Shard, Zone};
use crate::store::{self, Cache, ResultsFolder};

#[derive(Args)]
pub struct Grade {
    /// A folder with an exercise.toml, a zip of one, a TOML file, or the name of a bundled exercise
    exercise: PathBuf,
    /// A folder or archive that holds the submissions, such as a download from Moodle, Canvas or ILIAS
    /// [default: grade again what DIR holds]
    class: Option<PathBuf>,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many submissions to grade at once [default: one for each core]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Who is in the class: your own CSV list, Moodle's worksheet, Canvas's gradebook or ILIAS's status.csv
    /// [default: the one that DIR was last graded with]
    #[arg(long, value_name = "FILE", visible_alias = "worksheet")]
    roster: Option<PathBuf>,
    /// Forget all that earlier rosters have told DIR about people, teams and extensions
    #[arg(long)]
    no_roster: bool,
    /// The roster's encoding if it is not Unicode, such as macintosh or windows-1250 [default: windows-1252]
    #[arg(long, value_name = "NAME", requires = "roster", value_parser = super::arguments::encoding)]
    encoding: Option<&'static encoding_rs::Encoding>,
    /// How submissions are named, such as "{name}_{id}_{file}" [default: recognise the platform]
    #[arg(long)]
    pattern: Option<Pattern>,
    /// Take each folder or file as one submission, even if the names look like a platform's
    #[arg(long, conflicts_with = "pattern")]
    plain_names: bool,
    /// For git repositories, grade the last commit up to this time, such as "2026-10-05 23:59"
    #[arg(long, value_name = "TIME", requires = "class", conflicts_with = "pattern", value_parser = Moment::latest)]
    at: Option<Moment>,
    /// Grade only part I of N, for `testat merge` to join
    #[arg(long, value_name = "I/N", requires = "class")]
    shard: Option<Shard>,
    /// CLASS holds only new or changed submissions, and the roster only some people; everyone else keeps their results
    #[arg(long, conflicts_with = "shard")]
    update: bool,
    /// The exercise is the one that DIR was graded with, although it has a new name or title
    #[arg(long)]
    same_exercise: bool,
    /// Show each failed generated group with the smallest input that fails too; this takes longer
    #[arg(long)]
    shrink: bool,
    /// Find the lines of crashes in C and C++ and of endless loops, as `check` does; this takes longer
    #[arg(long)]
    explain: bool,
}

impl Grade {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let assignment = options.assignment(&self.exercise)?;
        assignment.warnings().for_each(warn);
        let mut class = self
            .class
            .as_deref()
            .map(|path| self.read_class(path))
            .transpose()?;
        let roster = self.read_roster()?;
        if let Some((path, class)) = self.class.as_deref().zip(class.as_mut()) {
            let limit = self.last_second(path, &assignment)?;
            let list = roster.as_ref().map(|roster| &roster.list);
            git::pick_commits(path, class, list, |_| limit)?;
        }
        self.refuse_an_empty_folder()?;
        let folder = ResultsFolder::claim(&self.out)?;
        let cache = Cache::inside(&self.out);
        let secrets = [&self.exercise, &self.out]
            .into_iter()
            .chain(&self.class)
            .chain(&self.roster);
        let secrets = Vec::from_iter(secrets.map(PathBuf::as_path));
        let grading = Grading {
            assignment: &assignment,
            path: &self.exercise,
            sandbox: options.sandbox(Author::Strangers, &secrets)?,
            fresh: options.fresh,
            cache: Some(&cache),
            observer: &Progress::new(),
            has_all_cases: true,
            explains: self.explain,
            shrinks: self.shrink,
            jobs: jobs(self.jobs),
        };
        let mut leave_out = assignment.files();
        leave_out.extend(self.out.canonicalize());
        let order = Order {
            class: self
                .class
                .as_deref()
                .zip(class.as_ref().map(|class| &class.entries[..])),
            set_aside: class.as_ref().map_or(&[], |class| &class.set_aside),
            roster: roster.as_ref(),
            forgets_roster: self.no_roster,
            is_update: self.update,
            shard: self.shard,
            is_same_exercise: self.same_exercise,
            is_surely_a_class: self.plain_names || self.pattern.is_some(),
            leave_out,
            threads: jobs(self.jobs),
            course: None,
        };
        let change = Change::grade(&folder, &order, &grading)?;
        if !self.update {
            cache.prune();
        }
        conclude(&folder, change, Some(options.lang()), Telling::Everything)
    }

    /// That of the minute up to which commits count. Without a zone of its own, it is in the exercise's or else in this computer's.
    fn last_second(&self, class: &Path, assignment: &Assignment) -> Result<Option<i64>, Failure> {
        let Some(time) = self.at else {
            return Ok(None);
        };
        let mut folders = class.read_dir().into_iter().flatten().flatten();
        if !git::holds_repositories(class)
            && !folders.any(|entry| entry.path().join(".git").is_dir())
        {
            return Err(Failure::wrong_call(format!(
                "{}: --at needs a folder with a git repository for each student",
                class.display()
            )));
        }
        let zone = assignment
            .marks
            .timezone
            .clone()
            .or_else(Zone::of_this_computer);
        if zone.is_none() && !time.has_zone() {
            return Err(Failure::wrong_call(
                "this computer's time zone has no name; give --at one, as in \"2026-10-05 23:59 +02:00\"",
            ));
        }
        Ok(Some(time.first_second(zone.as_ref()) + 59))
    }

    fn refuse_an_empty_folder(&self) -> Result<(), Failure> {
        let cause = match (&self.class, self.update) {
            _ if store::read::has_results(&self.out) => return Ok(()),
            (Some(_), false) => return Ok(()),
            (Some(_), true) => {
                "it holds no results to update; grade the class without --update first"
            }
            (None, _) => "it holds no results to grade again; name the class after the exercise",
        };
        Err(Failure::wrong_call(format!(
            "{}: {cause}",
            self.out.display()
        )))
    }

    fn read_class(&self, path: &Path) -> Result<Class, Failure> {
        if path.join(RESULTS_MARKER).exists() && store::read::has_results(path) {
            return Err(Failure::wrong_call(format!(
                "{}: it holds results, and is no class; to grade them again, name only the exercise and --out",
                path.display()
            )));
        }
        let ours = [&self.out, &self.exercise].into_iter().chain(&self.roster);
        let options = intake::Options {
            naming: match &self.pattern {
                Some(pattern) => Naming::Pattern(pattern.clone()),
                None if self.plain_names || self.at.is_some() => Naming::Plain,
                None => Naming::Detect,
            },
            leave_out: ours.cloned().collect(),
        };
        let class = intake::class(path, &options)?;
        class.warnings.iter().for_each(warn);
        Ok(class)
    }

    fn read_roster(&self) -> Result<Option<Roster>, Failure> {
        let Some(path) = &self.roster else {
            return Ok(None);
        };
        let roster = Roster::read(path, self.encoding)?;
        roster.sheet.warning.iter().for_each(warn);
        Ok(Some(roster))
    }
}
