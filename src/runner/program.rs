//! One submission's program: built when it is first needed, and run as often as the judges like.

use super::build::{self, Build, Built};
use super::java::FastPath;
use super::process::{self, ProcessChannel};
use super::record::Record;
use super::{Session, Stop, Workshop};
use crate::model::{
    Case, Ending, Fault, Feed, File, Judgement, Note, Run, Setup, Verdict, fingerprint,
};
use crate::sandbox::Limit;
use crate::toolchain::Sources;

pub struct Program<'a> {
    workshop: &'a Workshop,
    sources: &'a Sources,
    built: Option<Result<Built, Fault>>,
    record: Record,
    fast_path: FastPath,
}

impl<'a> Program<'a> {
    pub fn new(workshop: &'a Workshop, sources: &'a Sources) -> Self {
        Self {
            workshop,
            sources,
            built: None,
            record: Record::default(),
            fast_path: FastPath::default(),
        }
    }

    pub fn language_name(&self) -> &'a str {
        &self.workshop.language().name
    }

    /// The student's files, without the provided ones and those that the build left out.
    pub fn own_files(&self) -> Vec<File> {
        let is_left_out = |own: &File| {
            let mut notes = self.record.notes.iter();
            notes.any(|note| matches!(note, Note::LeftOut { file } if *file == own.path))
        };
        self.sources
            .own
            .iter()
            .filter(|file| !is_left_out(file))
            .cloned()
            .collect()
    }

    /// What building and running have brought up so far.
    pub fn notes(&self) -> &[Note] {
        &self.record.notes
    }

    /// Equal for two programs only if they are built and run in the same way.
    pub fn cache_key(&self) -> String {
        fingerprint(&(&self.workshop.identity, self.sources))
    }

    /// Takes over what an earlier grading found out about this program.
    pub fn recall(&mut self, record: Record) {
        self.record = record;
    }

    /// All that is known of this program, if that is more than was recalled.
    pub fn news(&self) -> Option<&Record> {
        self.record.has_grown.then_some(&self.record)
    }

    /// Learns whether the program builds.
    pub fn prepare(&mut self) -> Result<(), Stop> {
        match &self.record.build {
            Some(known) => Ok(known.clone()?),
            None => self.build(),
        }
    }

    /// Has `judge` decide a case, unless it has decided the very same one before.
    pub fn decide(
        &mut self,
        case: &Case,
        judge: impl FnOnce(&mut Self) -> Result<Judgement, Stop>,
    ) -> Result<Judgement, Stop> {
        self.fast_path.begin_case(case.hidden);
        if !case.check.is_judged() {
            return judge(self);
        }
        let key = fingerprint(&(&case.name, &case.setup, format!("{:?}", case.check)));
        if let Some(known) = self.record.judgements.get(&key) {
            return Ok(known.clone());
        }
        let judgement = judge(self)?;
        if judgement.verdict() != Verdict::InternalError {
            self.record.judgements.insert(key, judgement.clone());
            self.record.has_grown = true;
        }
        Ok(judgement)
    }

    /// Runs with the fixed input of `setup`, unless that has been done before.
    pub fn run(&mut self, setup: &Setup) -> Result<Run, Stop> {
        let key = fingerprint(setup);
        if let Some(known) = self.record.runs.get(&key) {
            return Ok(known.clone());
        }
        let is_dialogue = setup.feed == Feed::Lines;
        let ((), run) = self.start(setup, is_dialogue, &mut |session| {
            session.keep_transcript(is_dialogue);
            session.feed(setup)
        })?;
        self.record.runs.insert(key, run.clone());
        self.record.has_grown = true;
        Ok(run)
    }

    /// Starts the program and lets `talk` give it its input. When `talk` returns, a program that
    /// still waits is stopped. A run in doubt is done again, so `talk` must be able to start over.
    pub fn converse<T>(
        &mut self,
        setup: &Setup,
        mut talk: impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<(T, Run), Stop> {
        self.start(setup, true, &mut talk)
    }

    /// Runs on the user's own terminal.
    pub fn run_attached(&mut self, setup: &Setup) -> Result<Ending, Stop> {
        self.build()?;
        let command = process::command(self.workshop, ready(&self.built)?, setup, true)?;
        Ok(self
            .workshop
            .sandbox
            .run_attached(&command)
            .map_err(Fault::from)?
            .end
            .into())
    }

    fn start<T>(
        &mut self,
        setup: &Setup,
        is_dialogue: bool,
        talk: &mut impl FnMut(&mut Session) -> Result<T, Fault>,
    ) -> Result<(T, Run), Stop> {
        self.build()?;
        let (workshop, build) = (self.workshop, ready(&self.built)?);
        let mut kept = None;
        if let Some(classes) = &build.classes {
            kept = self.fast_path.attempt(workshop, classes, setup, talk)?;
            if let Some(settled) = kept.take_if(|_| self.fast_path.is_trusted(classes)) {
                return Ok(settled);
            }
        }
        let (answer, run) = in_new_process(workshop, build, setup, is_dialogue, talk)?;
        self.fast_path
            .compare(kept.as_ref().map(|(_, run)| run), &run);
        if run.waiting_was_guessed && !self.record.notes.contains(&Note::WaitingGuessed) {
            self.record.notes.push(Note::WaitingGuessed);
        }
        Ok((answer, run))
    }

    fn build(&mut self) -> Result<(), Stop> {
        if self.built.is_none() {
            let mut notes = Vec::new();
            let built = build::build(self.workshop, self.sources, &mut notes);
            if let (Ok(built), None) = (&built, &self.record.build) {
                self.record = Record {
                    build: Some(built.as_ref().map(drop).map_err(Clone::clone)),
                    notes,
                    has_grown: true,
                    ..Record::default()
                };
            }
            self.built = Some(built);
        }
        ready(&self.built).map(drop)
    }
}

fn ready(built: &Option<Result<Built, Fault>>) -> Result<&Build, Stop> {
    match built {
        Some(Ok(Ok(build))) => Ok(build),
        Some(Ok(Err(rejection))) => Err(rejection.clone().into()),
        Some(Err(fault)) => Err(fault.clone().into()),
        None => Err(Fault("the program has not been built".to_owned()).into()),
    }
}

/// What the host may have caused counts only the second time, and if a correct program is spared.
fn in_new_process<T>(
    workshop: &Workshop,
    build: &Build,
    setup: &Setup,
    is_dialogue: bool,
    talk: &mut impl FnMut(&mut Session) -> Result<T, Fault>,
) -> Result<(T, Run), Fault> {
    let blames_host = |run: &Run| {
        let signs = workshop.language().host_trouble.as_ref();
        run.ending.is_failure() && signs.is_some_and(|signs| signs.is_match(&run.stderr))
    };
    let mut attempt = || -> Result<(T, Run), Fault> {
        let mut channel = ProcessChannel::start(workshop, build, setup, is_dialogue)?;
        let mut session = Session::new(&mut channel);
        Ok((talk(&mut session)?, session.finish(workshop.language())?))
    };
    let (mut answer, mut run) = attempt()?;
    if run.ending == Ending::Exceeded(Limit::Wall) || blames_host(&run) {
        (answer, run) = attempt()?;
    }
    if blames_host(&run) {
        workshop.check_runtime(setup.limits)?;
    }
    Ok((answer, run))
}
