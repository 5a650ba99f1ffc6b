//! What all submissions of one grading share: the sandbox and the toolchains.

use std::sync::OnceLock;

use super::build::{self, Build};
use super::process::ProcessChannel;
use super::session::Session;
use crate::model::{Ending, Fault, File, Language, Limits, Setup};
use crate::sandbox::Sandbox;
use crate::toolchain::{Sources, Toolchain};

/// Builds and starts programs in one language.
pub struct Workshop {
    pub(super) sandbox: Sandbox,
    pub(super) toolchain: Toolchain,
    pub(super) compiler_limits: Limits,
    compiler_works: OnceLock<Result<(), Fault>>,
}

impl Workshop {
    pub fn new(
        language: &Language,
        sandbox: &Sandbox,
        compiler_limits: Limits,
    ) -> Result<Self, Fault> {
        Ok(Self {
            sandbox: sandbox.clone(),
            toolchain: Toolchain::find(language)?,
            compiler_limits,
            compiler_works: OnceLock::new(),
        })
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
        let mut session = Session::new(ProcessChannel::start(self, &build, &setup)?);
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
