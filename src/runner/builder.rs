//! Builds programs in one language, and tells the student's failures from the host's.

use std::sync::{Arc, OnceLock};

use crate::model::fingerprint;
use crate::model::{Ending, Fault, File, Language, Limits, Note, Setup};
use crate::runtime::{Build, Runtime, Sources, Stop, Tools, new_process, runtime_of};
use crate::sandbox::Sandbox;
use crate::toolchain::Toolchain;

pub struct Builder {
    pub(super) runtime: Box<dyn Runtime>,
    pub(super) tools: Tools,
    /// Changes with anything but a program and its input that could change a run.
    pub(super) identity: String,
    compiler_works: OnceLock<Result<(), Fault>>,
}

pub(super) struct Startable {
    pub build: Box<dyn Build>,
    pub main: String,
}

impl Builder {
    /// If `fresh`, each build and each run gets a new process.
    pub fn new(
        language: &Language,
        sandbox: &Sandbox,
        compiler_limits: Limits,
        fresh: bool,
    ) -> Result<Arc<Self>, Fault> {
        let (toolchain, runtime) = (Toolchain::find(language)?, runtime_of(language));
        let own_binary = std::env::current_exe().and_then(|path| path.metadata());
        let own_binary = own_binary.map(|file| (file.len(), file.modified().ok()));
        let own_build = (env!("CARGO_PKG_VERSION"), own_binary.ok());
        let host = (own_build, &toolchain.identity, sandbox.level());
        Ok(Arc::new(Self {
            identity: fingerprint(&(host, language, compiler_limits)),
            tools: Tools {
                sandbox: sandbox.clone(),
                toolchain,
                compiler_limits,
                keeps_processes: !fresh,
                provide_support: runtime.support(),
                provided_support: OnceLock::new(),
            },
            runtime,
            compiler_works: OnceLock::new(),
        }))
    }

    pub(super) fn build(
        &self,
        sources: &Sources,
        notes: &mut Vec<Note>,
    ) -> Result<Box<dyn Build>, Stop> {
        let built = self.runtime.build(&self.tools, sources);
        let Err(Stop::Rejected(_)) = built else {
            return built;
        };
        // A compile error is only the student's if a correct program compiles here, with these flags.
        let check_compiler = || self.build_probe().map(drop);
        self.compiler_works.get_or_init(check_compiler).clone()?;
        let Some(fewer) = self.runtime.without_unused(sources, self.tools.language()) else {
            return built;
        };
        let unused = sources.own.iter().filter(|file| !fewer.own.contains(file));
        notes.extend(unused.map(|file| Note::LeftOut {
            file: file.path.clone(),
        }));
        self.runtime.build(&self.tools, &fewer)
    }

    /// Likewise a failure to start. Not remembered, because a host runs short of threads only at times.
    pub fn check_runtime(&self, limits: Limits) -> Result<(), Fault> {
        let Some(Startable { build, main }) = self.build_probe()? else {
            return Ok(());
        };
        let (tools, folder) = (&self.tools, build.folder()?);
        let setup = Setup {
            limits,
            ..Setup::default()
        };
        let command = new_process::command(tools, folder, &main, &setup, false)?;
        let run = new_process::run(tools, &command, folder, &mut |session| session.feed(&setup))?;
        match run.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(self.fault("start", run.stderr.trim())),
        }
    }

    fn build_probe(&self) -> Result<Option<Startable>, Fault> {
        let language = self.tools.language();
        let (Some(probe), Some(extension)) = (&language.probe, language.extensions.first()) else {
            return Ok(None);
        };
        let path = format!("Probe.{extension}");
        let sources = Sources {
            main: Some(path.clone()),
            own: vec![File::new(path, probe.clone())],
            provided: Vec::new(),
        };
        let built = self.runtime.build(&self.tools, &sources).and_then(|build| {
            let main = build.find_main(language, &mut Vec::new())?;
            Ok(Some(Startable { build, main }))
        });
        built.map_err(|stop| match stop {
            Stop::Fault(fault) => fault,
            Stop::Rejected(rejection) => {
                self.fault("build", rejection.report.unwrap_or_default().log.trim())
            }
        })
    }

    fn fault(&self, action: &str, log: &str) -> Fault {
        let Language { name, install, .. } = self.tools.language();
        let cause = log.lines().next().unwrap_or("it went over a limit");
        Fault(format!(
            "even a correct {name} program does not {action} here ({cause}): check the exercise's flags and limits, or {install}"
        ))
    }
}
