//! What all submissions in one language share: the sandbox, the toolchain and the kept compilers.

use std::path::Path;
use std::sync::OnceLock;

use super::build::{self, Build};
use super::java::Compilers;
use super::process::ProcessChannel;
use super::session::Session;
use super::support::Support;
use crate::model::{Ending, Fault, File, Language, Limits, Setup, fingerprint};
use crate::sandbox::Sandbox;
use crate::toolchain::{Sources, Toolchain};

/// Builds and starts programs in one language.
pub struct Workshop {
    pub(super) sandbox: Sandbox,
    pub(super) toolchain: Toolchain,
    pub(super) compiler_limits: Limits,
    pub(super) keeps_processes: bool,
    pub(super) compilers: Compilers,
    /// Changes with anything but a program and its input that could change a run.
    pub(super) identity: String,
    support: OnceLock<Result<Support, Fault>>,
    compiler_works: OnceLock<Result<(), Fault>>,
}

impl Workshop {
    pub fn new(
        language: &Language,
        sandbox: &Sandbox,
        compiler_limits: Limits,
    ) -> Result<Self, Fault> {
        let toolchain = Toolchain::find(language)?;
        let own_binary = std::env::current_exe()
            .and_then(|path| path.metadata())
            .ok();
        let own_build = (
            env!("CARGO_PKG_VERSION"),
            own_binary.map(|file| (file.len(), file.modified().ok())),
        );
        Ok(Self {
            identity: fingerprint(&(
                own_build,
                &toolchain.identity,
                format!("{language:?}"),
                sandbox.level(),
                compiler_limits,
            )),
            sandbox: sandbox.clone(),
            toolchain,
            compiler_limits,
            keeps_processes: true,
            compilers: Compilers::default(),
            support: OnceLock::new(),
            compiler_works: OnceLock::new(),
        })
    }

    /// If `fresh`, each build and each run gets a new process.
    #[must_use]
    pub fn fresh(self, fresh: bool) -> Self {
        Self {
            keeps_processes: !fresh,
            ..self
        }
    }

    /// The folder `{support}`, which is made when it is first needed.
    pub(super) fn support(&self) -> Result<&Path, Fault> {
        if !self.language().uses_support() {
            return Ok(Path::new(""));
        }
        let support = self
            .support
            .get_or_init(|| Support::provide(&self.toolchain));
        support.as_ref().map(Support::path).map_err(Fault::clone)
    }

    pub fn language(&self) -> &Language {
        &self.toolchain.language
    }

    /// A compile error is only the student's if a correct program compiles here, with these flags.
    pub(super) fn check_compiler(&self) -> Result<(), Fault> {
        self.compiler_works
            .get_or_init(|| self.build_probe().map(drop))
            .clone()
    }

    /// Likewise a failure to start. Not remembered, because a host runs short of threads only at times.
    pub fn check_runtime(&self, limits: Limits) -> Result<(), Fault> {
        let Some(build) = self.build_probe()? else {
            return Ok(());
        };
        let setup = Setup {
            limits,
            ..Setup::default()
        };
        let mut channel = ProcessChannel::start(self, &build, &setup, false)?;
        let mut session = Session::new(&mut channel);
        session.feed(&setup)?;
        let run = session.finish(self.language())?;
        match run.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(self.fault("start", run.stderr.trim())),
        }
    }

    fn build_probe(&self) -> Result<Option<Build>, Fault> {
        let language = self.language();
        let (Some(probe), Some(extension)) = (&language.probe, language.extensions.first()) else {
            return Ok(None);
        };
        let main = format!("Probe.{extension}");
        let own = vec![File {
            path: main.clone(),
            bytes: probe.clone().into_bytes(),
        }];
        match build::build_as_is(
            self,
            &Sources {
                own,
                provided: Vec::new(),
                main,
            },
            &mut Vec::new(),
        )? {
            Ok(build) => Ok(Some(build)),
            Err(rejection) => {
                Err(self.fault("build", rejection.report.unwrap_or_default().log.trim()))
            }
        }
    }

    fn fault(&self, action: &str, log: &str) -> Fault {
        let Language { name, install, .. } = self.language();
        let cause = log.lines().next().unwrap_or("it went over a limit");
        Fault(format!(
            "even a correct {name} program does not {action} here ({cause}): check the exercise's flags and limits, or {install}"
        ))
    }
}
