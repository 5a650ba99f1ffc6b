//! One program: built when it is first needed, and run as often as the judges like.

mod built;
mod driven;
mod entrance;
mod suites;
mod variant;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use self::built::Built;
pub use self::entrance::{Entrance, Entrances};
use super::blame::may_be_spoilt;
use super::builder::Builder;
use super::history::History;
use super::tally::Tally;
use crate::model::{
    Fault, Feed, File, Finding, JudgeFinding, Language, Note, Profile, Run, Setup, Start,
    fingerprint,
};
use crate::runtime::{
    Build, Driver, Launch, Rejection, Request, Runtime, Session, Sources, Stage, Stop, Talk,
    workdir,
};
use crate::sandbox::{self, Command};

pub struct Program {
    builder: Arc<Builder>,
    sources: Sources,
    builds: HashMap<Profile, Result<Built, Stop>>,
    /// How the exercise's cases enter the code, so that their drivers can be built together.
    pub upcoming: Arc<Entrances>,
    drivers: HashMap<Entrance, Arc<Driver>>,
    /// What its suites have come to so far, by the fingerprint of their setup.
    tallies: HashMap<String, Tally>,
    is_in_hidden_case: bool,
    /// When this case began its many runs, and how long they may take.
    budget: Option<(Instant, Duration)>,
    pub history: History,
    /// Only a variant keeps it.
    first_run: Option<OnceCell<Run>>,
}

impl Program {
    pub fn new(builder: Arc<Builder>, sources: Sources) -> Self {
        Self {
            builder,
            sources,
            builds: HashMap::new(),
            upcoming: Arc::default(),
            drivers: HashMap::new(),
            tallies: HashMap::new(),
            is_in_hidden_case: false,
            budget: None,
            history: History::default(),
            first_run: None,
        }
    }

    /// Another program for the same exercise and language.
    pub fn with_sources(&self, sources: Sources) -> Self {
        Self::new(Arc::clone(&self.builder), sources)
    }

    pub fn language(&self) -> &Language {
        self.builder.tools.language()
    }

    /// What its compiler or interpreter says about its version.
    pub fn tool_version(&self) -> &str {
        self.builder.toolchain().version().1
    }

    pub fn language_name(&self) -> &str {
        &self.language().name
    }

    pub fn sandbox_level(&self) -> sandbox::Level {
        self.builder.tools.sandbox.level()
    }

    pub fn runtime(&self) -> &dyn Runtime {
        &*self.builder.runtime
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The student's files that the program is built from.
    pub fn own_files(&self) -> &[File] {
        &self.sources.own
    }

    /// What building and running have brought up so far.
    pub fn notes(&self) -> &[Note] {
        &self.history.notes
    }

    /// Equal for two programs only if they are built and run in the same way.
    pub fn cache_key(&self) -> String {
        fingerprint(&(&self.builder.identity, &self.sources))
    }

    /// Learns whether there is a program to start.
    pub fn starts(&mut self) -> Result<(), Stop> {
        match &self.history.starts {
            Some(known) => Ok(known.clone()?),
            None => self.main(Profile::Normal).map(drop),
        }
    }

    /// Learns whether the student's code compiles. It needs no `main`, and need not fit the course's files.
    pub fn compiles(&mut self) -> Result<(), Stop> {
        match &self.history.compiles {
            Some(known) => Ok(known.clone()?),
            None => self.library().map(drop),
        }
    }

    pub fn begin_case(&mut self, is_hidden: bool) {
        self.is_in_hidden_case = is_hidden;
        self.budget = None;
        for built in self.builds.values_mut().flatten() {
            built.runs.begin_case(is_hidden);
        }
    }

    /// After this `time`, the case that has begun is left to a person.
    pub fn allow(&mut self, time: Duration) {
        self.budget = Some((Instant::now(), time));
    }

    /// Runs with the fixed input of `setup`, unless that has been done before.
    pub fn run(&mut self, setup: &Setup) -> Result<Run, Stop> {
        let key = self.key_of(setup);
        if let Some(known) = self.history.runs.get(&key) {
            return Ok(known.clone());
        }
        let is_dialogue = setup.feed == Feed::Lines;
        let mut run = match setup.start {
            Start::Main => self.start(setup, is_dialogue, &mut |session| {
                session.keep_transcript(is_dialogue);
                session.feed(setup)
            })?,
            _ => self.drive(setup)?,
        };
        if !setup.keeps_stderr {
            run.shorten_stderr();
        }
        self.history.remember(key, &run);
        Ok(run)
    }

    /// Equal for two runs only if the one can stand for the other.
    fn key_of(&self, setup: &Setup) -> String {
        let is_call = matches!(setup.start, Start::Calls(_));
        match is_call && self.language().shows_addresses {
            true => fingerprint(&(setup, &self.upcoming.fingerprint_of_calls)),
            false => fingerprint(setup),
        }
    }

    /// Starts the program and lets `talk` give it its input. When `talk` returns, a program that
    /// still waits is stopped. A run in doubt is done again, so `talk` must be able to start over.
    pub fn converse<T>(
        &mut self,
        setup: &Setup,
        mut talk: impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<(T, Run), Stop> {
        if let Some((_, time)) = self.budget.filter(|(start, time)| start.elapsed() > *time) {
            return Err(Finding::from(JudgeFinding::OutOfTime {
                seconds: time.as_secs(),
            })
            .into());
        }
        let mut answer = None;
        let mut run = self.start(setup, true, &mut |session| {
            talk(session).map(|said| answer = Some(said))
        })?;
        if !setup.keeps_stderr {
            run.shorten_stderr();
        }
        Ok((answer.expect("each run has a talk"), run))
    }

    /// For a caller that starts the process itself, and only that once.
    pub fn command(&mut self, setup: &Setup, is_dialogue: bool) -> Result<Command, Stop> {
        let request = Request {
            main: &self.main(setup.profile)?,
            driver: &[],
            setup,
            is_dialogue,
        };
        let stage = &self.built(setup.profile)?.stage;
        Ok(Launch::prepare(stage, &request)?.command)
    }

    /// Whether it may start its generator from a clock that the seed does not set. Its runs in one second then all draw the same.
    pub fn may_follow_the_clock(&self) -> bool {
        let reads_clock = |file: &File| lazy_regex::regex_is_match!(r"\btime\s*\(", &file.text());
        self.language().may_see_real_clock && self.sources.files().any(reads_clock)
    }

    /// Whether two runs with one seed may differ, as far as the code shows.
    pub fn may_be_unsteady(&self) -> bool {
        let language = self.builder.tools.language();
        let signs = language.unsteady.as_ref();
        (language.shows_addresses && !sandbox::fixes_addresses())
            || signs.is_some_and(|signs| {
                self.sources
                    .own
                    .iter()
                    .any(|file| signs.is_match(&file.text()))
            })
    }

    fn start(&mut self, setup: &Setup, is_dialogue: bool, talk: &mut Talk) -> Result<Run, Stop> {
        if setup.profile == Profile::Normal {
            self.starts()?;
        }
        let request = Request {
            main: &self.main(setup.profile)?,
            driver: &[],
            setup,
            is_dialogue,
        };
        self.enter(&request, talk)
    }

    fn enter(&mut self, request: &Request, talk: &mut Talk) -> Result<Run, Stop> {
        let builder = Arc::clone(&self.builder);
        let language = builder.tools.language();
        // A driver is built with its profile, and only belongs to the usual build.
        let profile = match request.setup.start {
            Start::Main => request.setup.profile,
            _ => Profile::Normal,
        };
        let runs = &mut self.built(profile)?.runs;
        let mut run = runs.run(request, talk, &|run| may_be_spoilt(run, language))?;
        let has_support = request.setup.tells_crash && !language.has_own_commands;
        if let Some(crash_code) = language.crash_code.filter(|_| has_support) {
            run.tell_crash_by(crash_code);
        }
        let profile = request.setup.profile;
        run.cause = builder
            .runtime
            .cause_of(&run, profile, &self.sources, language);
        builder.check_run(&run, request.setup.limits)?;
        if let Some(first) = &self.first_run {
            first.get_or_init(|| run.clone());
        }
        self.history.is_provisional |= language.missing_in(&run.stderr).is_some();
        if run.waiting_was_guessed {
            self.note(Note::WaitingGuessed);
        }
        // A note would give away the name of a hidden case's file. In a kept JVM, no program opens any.
        if !self.is_in_hidden_case && !run.kept_jvm {
            for spelling in workdir::other_spellings(&self.sources, request.setup) {
                self.note(spelling.into());
            }
        }
        Ok(run)
    }

    fn note(&mut self, note: Note) {
        if !self.history.notes.contains(&note) {
            self.history.notes.push(note);
        }
    }

    fn main(&mut self, profile: Profile) -> Result<String, Stop> {
        Ok(self.built(profile)?.main.clone()?)
    }

    fn built(&mut self, profile: Profile) -> Result<&mut Built, Stop> {
        if !self.builds.contains_key(&profile) {
            let built = self.build(profile);
            self.builds.insert(profile, built);
        }
        let built = self
            .builds
            .get_mut(&profile)
            .expect("it has just been built");
        built.as_mut().map_err(|stop| stop.clone())
    }

    /// The build, or else one without the provided files that the student's code does not fit.
    fn library(&mut self) -> Result<&mut Built, Stop> {
        if let Err(Stop::Rejected(rejection)) = self.built(Profile::Normal).map(drop) {
            let builder = Arc::clone(&self.builder);
            let library = builder.runtime.library(&self.sources, self.language());
            let mut notes = Vec::new();
            let build = |library| builder.build_as_meant(&library, Profile::Normal, &mut notes);
            match library.map(build) {
                Some(Ok(build)) => {
                    notes.into_iter().for_each(|note| self.note(note));
                    let built = self.ready(build, Err(*rejection));
                    self.builds.insert(Profile::Normal, Ok(built));
                    self.history.compiles = Some(Ok(()));
                }
                Some(Err(Stop::Fault(fault))) => return Err(fault.into()),
                Some(Err(Stop::Rejected(_))) | None => {
                    self.history.compiles = Some(Err(*rejection))
                }
            }
            self.history.has_grown = true;
        }
        self.built(Profile::Normal)
    }

    fn build(&mut self, profile: Profile) -> Result<Built, Stop> {
        let mut notes = Vec::new();
        let build = self.builder.build(&self.sources, profile, &mut notes);
        let built = build.map(|build| {
            let main = build.find_main(self.language(), &mut notes);
            self.ready(build, main.map_err(Rejection::from))
        });
        if profile == Profile::Normal && self.history.starts.is_none() {
            self.begin_history(&built, notes);
        }
        built
    }

    fn ready(&self, build: Box<dyn Build>, main: Result<String, Rejection>) -> Built {
        let stage = Stage::new(&self.builder.tools, build, &self.sources);
        let is_variant = self.first_run.is_some();
        let mut built = Built::new(stage, main, !is_variant);
        built.runs.begin_case(self.is_in_hidden_case);
        built
    }

    fn begin_history(&mut self, built: &Result<Built, Stop>, notes: Vec<Note>) {
        let starts = match built {
            Err(Stop::Fault(_)) => return,
            Err(Stop::Rejected(rejection)) => Err(*rejection.clone()),
            Ok(built) => built.main.clone().map(drop),
        };
        let report = starts
            .as_ref()
            .err()
            .and_then(|rejection| rejection.report.as_ref());
        let lacks_something =
            report.is_some_and(|report| self.language().missing_in(&report.log).is_some());
        self.history = History {
            is_provisional: lacks_something,
            starts: Some(starts),
            compiles: built.is_ok().then_some(Ok(())),
            notes,
            has_grown: true,
            ..History::default()
        };
    }
}
