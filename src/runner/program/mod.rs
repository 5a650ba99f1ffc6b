//! One program: built when it is first needed, and run as often as the judges like.

mod driven;
mod variant;

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bstr::ByteSlice;

use super::builder::{Builder, Startable};
use super::history::History;
use crate::model::{
    Ending, Fault, Feed, File, Finding, JudgeFinding, Note, Run, Setup, Start, fingerprint,
};
use crate::runtime::data::{self, Overlay};
use crate::runtime::{
    Driver, Launch, Rejection, Runtime, Session, Sources, Stop, Talk, new_process,
};
use crate::sandbox::{self, Command, Limit, Workdir};
use crate::text::file_name;

pub struct Program {
    builder: Arc<Builder>,
    sources: Sources,
    started: Option<Result<Startable, Stop>>,
    /// Where the exercise's cases enter the code, so that their drivers can be built together.
    pub upcoming: Arc<[Start]>,
    drivers: HashMap<Start, Arc<Driver>>,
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
            started: None,
            upcoming: Arc::default(),
            drivers: HashMap::new(),
            is_in_hidden_case: false,
            budget: None,
            history: History::default(),
            first_run: None,
        }
    }

    pub fn language_name(&self) -> &str {
        &self.builder.tools.language().name
    }

    pub fn runtime(&self) -> &dyn Runtime {
        &*self.builder.runtime
    }

    /// The student's files, without the provided ones and those that the build left out.
    pub fn own_files(&self) -> Vec<File> {
        let mut own = self.sources.own.clone();
        own.retain(|own| {
            !self
                .notes()
                .iter()
                .any(|note| matches!(note, Note::LeftOut { file } if *file == own.path))
        });
        own
    }

    pub fn is_provided(&self, path: &str) -> bool {
        self.sources
            .provided
            .iter()
            .any(|file| file.path == path || file_name(&file.path) == path)
    }

    pub fn has_provided_code(&self) -> bool {
        let language = self.builder.tools.language();
        self.sources
            .provided
            .iter()
            .any(|file| language.is_source(&file.path))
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
            None => Ok(self.startable()?.main.clone().map(drop)?),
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
        (self.is_in_hidden_case, self.budget) = (is_hidden, None);
        if let Some(Ok(Startable { build, .. })) = &mut self.started {
            build.begin_case(is_hidden);
        }
    }

    /// After this `time`, the case that has begun is left to a person.
    pub fn allow(&mut self, time: Duration) {
        self.budget = Some((Instant::now(), time));
    }

    /// Runs with the fixed input of `setup`, unless that has been done before.
    pub fn run(&mut self, setup: &Setup) -> Result<Run, Stop> {
        let key = fingerprint(setup);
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
        let main = self.startable()?.main.clone()?;
        Ok(self.new_process(&main, setup, is_dialogue)?.0)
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

    /// Whether the code or the case names a data file that was handed in.
    pub fn may_read_own_data(&self, setup: &Setup) -> bool {
        let code = self.sources.files().map(|file| &file.bytes[..]);
        let texts = code
            .chain(setup.args.iter().map(String::as_bytes))
            .chain([&setup.stdin[..]]);
        let texts: Vec<&[u8]> = texts.collect();
        let names = self.sources.data.iter().map(|file| file_name(&file.path));
        let mut own = names.filter(|name| {
            !self.is_provided(name) && setup.files.iter().all(|file| file.path != *name)
        });
        own.any(|name| texts.iter().any(|text| text.contains_str(name)))
    }

    fn start(&mut self, setup: &Setup, is_dialogue: bool, talk: &mut Talk) -> Result<Run, Stop> {
        self.starts()?;
        let main = self.startable()?.main.clone()?;
        self.enter(&main, &[], setup, is_dialogue, talk)
    }

    fn enter(
        &mut self,
        main: &str,
        driver: &[File],
        setup: &Setup,
        is_dialogue: bool,
        talk: &mut Talk,
    ) -> Result<Run, Stop> {
        let builder = Arc::clone(&self.builder);
        let is_variant = self.first_run.is_some();
        let (build, tools) = (&mut self.startable()?.build, &builder.tools);
        if !is_variant && let Some(run) = build.run_kept(tools, main, driver, setup, talk)? {
            return Ok(run);
        }
        let folder = build.folder()?.to_owned();
        let (command, mut overlay) = self.new_process(main, setup, is_dialogue)?;
        overlay
            .add_driver(&folder, driver)
            .inspect_err(|fault| self.started = Some(Err(fault.clone().into())))?;
        let launch = Launch {
            main,
            setup,
            command: &command,
        };
        let build = &mut self.startable()?.build;
        let run = run_in_doubt(&builder, setup, || {
            if !is_variant && let Some(run) = build.run_forked(tools, &launch, talk)? {
                return Ok(run);
            }
            new_process::run(tools, &command, &folder, talk).inspect(|run| build.learn_from(run))
        });
        if let Err(fault) = overlay.remove() {
            self.started = Some(Err(fault.into()));
        }
        let run = run?;
        if let Some(first) = &self.first_run {
            first.get_or_init(|| run.clone());
        }
        self.history.is_provisional |= tools.language().missing_in(&run.stderr).is_some();
        if run.waiting_was_guessed && !self.notes().contains(&Note::WaitingGuessed) {
            self.history.notes.push(Note::WaitingGuessed);
        }
        Ok(run)
    }

    /// Its files lie in the working folder, and beside the code until the overlay is removed.
    fn new_process(
        &mut self,
        main: &str,
        setup: &Setup,
        is_dialogue: bool,
    ) -> Result<(Command, Overlay), Stop> {
        let builder = Arc::clone(&self.builder);
        let mut files = self.sources.data.clone();
        // A file that the program is to write must not be handed in ready-made.
        let may_stay =
            |file: &File| !setup.without_own_data && !setup.collects.contains(&file.path);
        files.retain(|file| may_stay(file) || self.is_provided(file_name(&file.path)));
        let mut files = data::merged(&setup.files, &files);
        for (copy, note) in data::as_spelt_in(&self.sources.own, &files) {
            files.push(copy);
            if !self.is_in_hidden_case && !self.notes().contains(&note) {
                self.history.notes.push(note);
            }
        }
        let Startable {
            build,
            main: own_main,
        } = self.startable()?;
        let (tools, folder) = (&builder.tools, build.folder()?);
        let mut command = new_process::command(tools, folder, main, setup, is_dialogue)?;
        let beside = [
            folder,
            &folder.join(build.main_folder(own_main.as_deref().unwrap_or(main))),
        ];
        let overlay = Overlay::lay(&beside, &files, tools.language())?;
        command.workdir = Workdir::Fresh(
            files
                .into_iter()
                .map(|file| (file.path, file.bytes))
                .collect(),
        );
        Ok((command, overlay))
    }

    fn startable(&mut self) -> Result<&mut Startable, Stop> {
        let started = self.started.take().unwrap_or_else(|| self.build());
        self.started
            .insert(started)
            .as_mut()
            .map_err(|stop| stop.clone())
    }

    /// The build, or else one without the provided files that the student's code does not fit.
    fn library(&mut self) -> Result<&mut Startable, Stop> {
        if let Err(Stop::Rejected(rejection)) = self.startable().map(drop) {
            let Builder { runtime, tools, .. } = &*self.builder;
            let sources = Sources {
                own: self.own_files(),
                ..self.sources.clone()
            };
            let library = runtime.library(&sources, tools.language());
            match library.map(|library| runtime.build(tools, &library)) {
                Some(Ok(mut build)) => {
                    build.begin_case(self.is_in_hidden_case);
                    self.started = Some(Ok(Startable {
                        build,
                        main: Err(*rejection),
                    }));
                    self.history.compiles = Some(Ok(()));
                }
                Some(Err(Stop::Fault(fault))) => return Err(fault.into()),
                Some(Err(Stop::Rejected(_))) | None => {
                    self.history.compiles = Some(Err(*rejection))
                }
            }
            self.history.has_grown = true;
        }
        self.startable()
    }

    fn build(&mut self) -> Result<Startable, Stop> {
        let (mut notes, language) = (Vec::new(), self.builder.tools.language());
        let started = self
            .builder
            .build(&self.sources, &mut notes)
            .map(|mut build| {
                let main = build
                    .find_main(language, &mut notes)
                    .map_err(Rejection::from);
                build.begin_case(self.is_in_hidden_case);
                Startable { build, main }
            });
        let starts = match &started {
            _ if self.history.starts.is_some() => return started,
            Err(Stop::Fault(_)) => return started,
            Err(Stop::Rejected(rejection)) => Err(*rejection.clone()),
            Ok(Startable { main, .. }) => main.clone().map(drop),
        };
        let report = starts
            .as_ref()
            .err()
            .and_then(|rejection| rejection.report.as_ref());
        self.history = History {
            is_provisional: report.is_some_and(|report| language.missing_in(&report.log).is_some()),
            starts: Some(starts),
            compiles: started.is_ok().then_some(Ok(())),
            notes,
            has_grown: true,
            ..History::default()
        };
        started
    }
}

/// What the host may have caused counts only the second time, and if a correct program is spared.
fn run_in_doubt(
    builder: &Builder,
    setup: &Setup,
    mut start: impl FnMut() -> Result<Run, Fault>,
) -> Result<Run, Fault> {
    let blames_host = |run: &Run| {
        let signs = builder.tools.language().host_trouble.as_ref();
        run.ending.is_failure() && signs.is_some_and(|signs| signs.is_match(&run.stderr))
    };
    let mut run = start()?;
    if run.ending == Ending::Exceeded(Limit::Wall) || blames_host(&run) {
        run = start()?;
    }
    if blames_host(&run) {
        builder.check_runtime(setup.limits)?;
    }
    if run.ending.is_failure() {
        builder.check_libraries(run.crash.as_deref().unwrap_or_default())?;
        builder.check_setup()?;
    }
    Ok(run)
}
