//! `testat grade`

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::exit::{Exit, Failure, warn, warn_of_shrinking};
use super::options::{Author, Options, jobs};
use super::progress::Progress;
use super::publish::{check_owner, publish};
use crate::engine::marks::{Subject, mark_attempts};
use crate::engine::{Earlier, Graded, Grading};
use crate::exercise::Assignment;
use crate::intake::{self, Candidate, Class, Lateness, Naming, Pattern};
use crate::model::{Call, Choice, Keep, Results, Shard};
use crate::store::{self, Cache, ResultsFolder};
use crate::text::{naming, quoted};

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
    /// CLASS holds only new or changed submissions; everyone else keeps their results
    #[arg(long, conflicts_with = "shard")]
    update: bool,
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
        let mut class = self.class(&assignment)?;
        if self.update && !self.out.join(store::RESULTS).exists() {
            return Err(Failure::wrong_call(format!(
                "{}: it holds no results to update; grade the class without --update first",
                self.out.display()
            )));
        }
        let folder = ResultsFolder::claim(&self.out)?;
        let mut earlier = self.earlier(&assignment, &folder)?;
        if self.update {
            earlier.recognise(&mut class.entries);
        }
        let everyone = Vec::from_iter(
            class
                .entries
                .iter()
                .map(Candidate::from)
                .chain(earlier.staying())
                .unique_by(|one| one.id)
                .map(|one| (one.id.to_owned(), one.name.to_owned(), one.origin.clone())),
        );
        let subject = Subject::of_assignment(
            &assignment,
            everyone
                .iter()
                .map(|(id, name, origin)| Candidate { id, name, origin })
                .collect(),
        );
        // Read before grading, so that a mistake in them costs no waiting.
        let files = store::tutors_files(&self.out)?;
        check_owner(&folder, &files, &assignment.name, &assignment.title)?;
        let decisions = subject.read(&files)?;
        // A choice between two uploads is settled here, and one within an upload when that is opened.
        let is_within = |choice: &&Choice| {
            !choice
                .grade
                .iter()
                .any(|name| class.keep_only(&choice.id, name))
        };
        let choices = Vec::from_iter(decisions.choices.iter().filter(is_within).cloned());
        let shard = self.shard.map(|shard| class.narrow_to(shard));
        let secrets = [&self.exercise, &self.class, &self.out]
            .into_iter()
            .chain(&self.roster);
        let secrets = Vec::from_iter(secrets.map(PathBuf::as_path));
        let sandbox = options.sandbox(Author::Strangers, &secrets)?;
        let progress = Progress::new(class.entries.len() * assignment.tasks.len());
        let cache = Cache::inside(&self.out);
        let grading = Grading {
            assignment: &assignment,
            sandbox,
            fresh: options.fresh,
            cache: Some(&cache),
            on_timeouts: &|name| progress.note_timeouts(name),
            choices: &choices,
            has_all_cases: true,
            explains: self.explain,
            shrinks: self.shrink,
            jobs: jobs(self.jobs),
        };
        let Graded {
            judged,
            mut results,
            shrinking_faults,
        } = grading.judge_all(&class.entries, |entry| progress.watch(&entry.name));
        progress.finish();
        if !self.update {
            cache.prune();
        }
        warn_of_shrinking(&shrinking_faults);
        results.shard = shard;
        // A tutor may have gone on marking meanwhile.
        let decisions = subject.read(&store::tutors_files(&self.out)?)?;
        for attempts in earlier.followed_by(judged) {
            let before = folder
                .previous
                .as_ref()
                .and_then(|previous| previous.of(&attempts[0].id));
            results.submissions.push(mark_attempts(
                attempts,
                &assignment.marks,
                &decisions,
                before.as_slice(),
            ));
        }
        naming(
            "keeping what came by --update, as this class has only what it replaced",
            earlier.updated.iter().map(String::as_str),
        )
        .into_iter()
        .for_each(warn);
        publish(&folder, &results, &self.call(&class), options.lang())
    }

    fn call(&self, class: &Class) -> Call {
        let (mut call, path) = (
            store::read::call(&self.out),
            self.class.to_string_lossy().into_owned(),
        );
        call.exercise = Some(self.exercise.to_string_lossy().into_owned());
        match self.update {
            true => call.updates.extend(
                class
                    .entries
                    .iter()
                    .map(|entry| (entry.id.clone(), path.clone())),
            ),
            false => call.class = Some(path),
        }
        call
    }

    /// The results in the folder, if this grading builds on them.
    fn earlier(&self, assignment: &Assignment, folder: &ResultsFolder) -> Result<Earlier, Failure> {
        let previous = folder.previous.as_ref();
        let is_current = previous.is_some_and(|previous| {
            previous.exercise_hash == assignment.hash && previous.seed == assignment.seed
        });
        let is_ours = previous.is_some_and(|previous| {
            previous.exercise == assignment.name || previous.title == assignment.title
        });
        let has_updates = previous
            .iter()
            .flat_map(|previous| &previous.submissions)
            .any(|mark| !mark.origin.replaces.is_empty());
        let keeps_best = assignment.marks.keep == Some(Keep::Best)
            && self.out.join(store::RESULTS).exists()
            && previous.is_none_or(|_| is_ours);
        let stored = (self.update || keeps_best || (is_ours && has_updates))
            .then(|| store::read::results(&self.out))
            .transpose()?;
        if let Some(Results {
            exercise,
            title,
            shard,
            ..
        }) = stored
            .as_ref()
            .filter(|stored| self.update && (!is_current || stored.shard.is_some()))
        {
            let cause = match shard {
                Some(_) => "it holds a shard; update the merged results".to_owned(),
                None if is_ours => "the exercise or the seed has changed since these results; grade the whole class again first".to_owned(),
                None => format!("it holds the results of another exercise, `{exercise}` ({})", quoted(&title.en)),
            };
            return Err(Failure::wrong_call(format!(
                "{}: {cause}",
                self.out.display()
            )));
        }
        Ok(Earlier::new(
            stored,
            is_current,
            self.update,
            &assignment.marks,
        ))
    }

    fn class(&self, exercise: &Assignment) -> Result<Class, Failure> {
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
            is_update: self.update,
            leave_out: vec![self.out.clone(), self.exercise.clone()],
        };
        let class = intake::class(&self.class, &options)?;
        for warning in &class.warnings {
            warn(warning);
        }
        Ok(class)
    }
}
