//! A failure is the student's only if a small correct program fares better in the same place.

use super::builder::Builder;
use crate::model::{Ending, Fault, File, Language, Limits, Run, Setup};
use crate::runtime::{Sources, Stop, new_process};

impl Builder {
    /// Not remembered, because a host runs short of threads only at times.
    pub fn check_runtime(&self, limits: Limits) -> Result<(), Fault> {
        let Some(probe) = &self.tools.language().probe else {
            return Ok(());
        };
        let run = self
            .run_probe(probe, limits)
            .map_err(|stop| self.as_fault(stop))?;
        self.demand_success(&run)
    }

    pub(super) fn check_compiler(&self) -> Result<(), Fault> {
        let Some(probe) = &self.tools.language().probe else {
            return Ok(());
        };
        let build = || self.runtime.build(&self.tools, &self.sources_of(probe));
        let check = || build().map(drop).map_err(|stop| self.as_fault(stop));
        self.compiler_works.get_or_init(check).clone()
    }

    /// For the first program that crashes, whatever it says of the cause.
    pub(super) fn check_setup(&self) -> Result<(), Fault> {
        let language = self.tools.language();
        let check = || {
            // An exercise's own commands or flags may only fit the programs that it asks for.
            let probe = language
                .probe
                .as_ref()
                .filter(|_| !language.has_own_commands);
            if let Some(Ok(run)) = probe.map(|probe| self.run_probe(probe, Limits::COMPILER)) {
                self.demand_success(&run)?;
            }
            // Python reads a file only when the running program imports it.
            let builds_all = language
                .compile
                .iter()
                .any(|argument| argument == "{sources}");
            if builds_all || language.compile_alone.is_empty() {
                Ok(())
            } else {
                self.check_provided()
            }
        };
        self.setup_works.get_or_init(check).clone()
    }

    pub(super) fn check_packages(&self) -> Result<(), Fault> {
        let language = self.tools.language();
        for (package, [probe, advice]) in
            itertools::iproduct!(&language.packages, &language.package_probe)
        {
            let [probe, advice] = [probe, advice].map(|text| text.replace("{package}", package));
            let run = self
                .run_probe(&probe, Limits::COMPILER)
                .map_err(|stop| self.as_fault(stop))?;
            if run.ending != Ending::Exited(0) {
                let cause = run.stderr.lines().last().unwrap_or("it went over a limit");
                return Err(Fault(format!(
                    "the exercise needs the package {package} ({cause}): {advice}"
                )));
            }
        }
        Ok(())
    }

    fn sources_of(&self, probe: &str) -> Sources {
        let extension = self.tools.language().extensions.first();
        let path = format!("Probe.{}", extension.map_or("", String::as_str));
        Sources {
            own: vec![File::new(&path, probe)],
            main: Some(path),
            ..Sources::default()
        }
    }

    fn run_probe(&self, probe: &str, limits: Limits) -> Result<Run, Stop> {
        let tools = &self.tools;
        let build = self.runtime.build(tools, &self.sources_of(probe))?;
        let main = build.find_main(tools.language(), &mut Vec::new())?;
        let setup = Setup {
            limits,
            ..Setup::default()
        };
        let command = new_process::command(tools, build.folder()?, &main, &setup, false)?;
        Ok(new_process::run(
            tools,
            &command,
            build.folder()?,
            &mut |session| session.feed(&setup),
        )?)
    }

    fn demand_success(&self, run: &Run) -> Result<(), Fault> {
        match run.ending {
            Ending::Exited(0) => Ok(()),
            _ => Err(self.fault("start", run.stderr.trim())),
        }
    }

    fn as_fault(&self, stop: Stop) -> Fault {
        match stop {
            Stop::Fault(fault) => fault,
            Stop::Rejected(rejection) => {
                self.fault("build", rejection.report.unwrap_or_default().log.trim())
            }
        }
    }

    fn fault(&self, action: &str, log: &str) -> Fault {
        let Language { name, install, .. } = self.tools.language();
        let cause = log.lines().next().unwrap_or("it went over a limit");
        Fault(format!(
            "even a correct {name} program does not {action} here ({cause}): check the exercise's flags and limits, or {install}"
        ))
    }
}
