//! A failure is the student's only if a small correct program fares better in the same place.

use crate::model::{Ending, Fault, Language, Limits, Profile, Run, Setup};
use crate::runner::builder::Builder;
use crate::runtime::{PlainProcess, Request, Sources, Stage, Stop};
use crate::sandbox::Limit;

/// Why this computer may have caused the end of `run`, which then counts only the second time.
pub fn may_be_spoilt(run: &Run, language: &Language) -> Option<&'static str> {
    if run.ending == Ending::Exceeded(Limit::Wall) {
        return Some("it ran out of time on the clock, and the computer may have been busy");
    }
    blames_host(run, language).then_some("the computer may have refused it a thread or memory")
}

fn blames_host(run: &Run, language: &Language) -> bool {
    let signs = language.host_trouble.as_ref();
    run.ending.is_failure() && signs.is_some_and(|signs| signs.is_match(&run.stderr))
}

impl Builder {
    /// Fails unless the way in which `run` ended is the program's own doing.
    pub(in crate::runner) fn check_run(&self, run: &Run, limits: Limits) -> Result<(), Fault> {
        // A JVM that is kept has shown that Java works here.
        if !run.ending.is_failure() || run.kept_jvm {
            return Ok(());
        }
        if blames_host(run, self.tools.language()) {
            self.check_runtime(limits)?;
        }
        self.check_libraries(run.crash.as_deref().unwrap_or_default())?;
        self.check_setup()
    }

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
        let build = || {
            self.runtime.build(
                &self.tools,
                &Sources::of_one_file(probe, self.tools.language()),
                Profile::Normal,
            )
        };
        let check = || build().map(drop).map_err(|stop| self.as_fault(stop));
        self.compiler_works.get_or_init(check).clone()
    }

    /// For the first program that crashes, whatever it says of the cause.
    fn check_setup(&self) -> Result<(), Fault> {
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
            if language.compiles_all() || language.compile_alone.is_empty() {
                Ok(())
            } else {
                self.check_provided()
            }
        };
        self.setup_works.get_or_init(check).clone()
    }

    pub(in crate::runner) fn check_packages(&self) -> Result<(), Fault> {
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

    fn run_probe(&self, probe: &str, limits: Limits) -> Result<Run, Stop> {
        let sources = Sources::of_one_file(probe, self.tools.language());
        let build = self.runtime.build(&self.tools, &sources, Profile::Normal)?;
        let main = build.find_main(self.tools.language(), &mut Vec::new())?;
        let setup = Setup {
            limits,
            ..Setup::default()
        };
        let request = Request {
            main: &main,
            driver: &[],
            setup: &setup,
            is_dialogue: false,
        };
        let process = PlainProcess(Stage::new(&self.tools, build, &sources));
        Ok(process.run(&request, &mut |session| session.feed(&setup))?)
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
