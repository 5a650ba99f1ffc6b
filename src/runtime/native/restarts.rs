//! The fast path of C and C++: a program keeps its sandbox, and is started anew in that for each run.
//!
//! It gets the same arguments, variables and addresses as in a sandbox of its own. Only its place
//! among the processes differs.

use std::path::Path;
use std::sync::Arc;

use lazy_regex::regex_is_match;

use super::memory;
use crate::model::{Fault, Profile, Run};
use crate::runtime::build::Stage;
use crate::runtime::executor::{Attempt, Executor, Fitness, Request, Talk};
use crate::runtime::{forking, new_process};
use crate::sandbox::{Command, KeptSandbox};

pub struct Restarts {
    stage: Arc<Stage>,
    kept: Option<KeptSandbox>,
}

impl Restarts {
    /// `None` if the user, the exercise or the program calls for a new sandbox for each run.
    pub fn new(stage: &Arc<Stage>) -> Option<Self> {
        let language = stage.tools.language();
        // A sanitizer traces the program to find leaks, which a kept sandbox refuses.
        let is_plain = !language.has_own_commands && !memory::is_checked_by_course(language);
        let mut files = stage.sources.files();
        let could_tell = files.any(|file| could_tell_the_difference(&file.text()));
        (stage.tools.keeps_processes && is_plain && !could_tell).then(|| Self {
            stage: Arc::clone(stage),
            kept: None,
        })
    }

    /// `None` if no sandbox can be kept on this computer. The program lies in `folder`.
    fn restart(
        &mut self,
        command: &Command,
        folder: &Path,
        talk: &mut Talk,
    ) -> Result<Option<Run>, Fault> {
        let tools = &self.stage.tools;
        self.kept.take_if(|kept| !kept.can_run(command));
        if self.kept.is_none() {
            self.kept = tools.sandbox.keep_for(command)?;
        }
        let Some(kept) = &self.kept else {
            return Ok(None);
        };
        let process = kept.spawn(command)?;
        new_process::follow(tools, process, command.limits.memory, folder, talk).map(Some)
    }
}

impl Executor for Restarts {
    fn name(&self) -> &'static str {
        "a kept sandbox"
    }

    /// A suite has one run for all its tests, so it would gain nothing.
    fn fitness(&mut self, request: &Request) -> Fitness {
        match request.setup.profile == Profile::Normal && request.setup.start.suite().is_none() {
            true => Fitness::Fit,
            false => Fitness::Unfit,
        }
    }

    fn execute(&mut self, request: &Request, talk: &mut Talk) -> Result<Attempt, Fault> {
        let stage = Arc::clone(&self.stage);
        forking::attempt(&stage, request, |command, folder| {
            self.restart(command, folder, talk)
        })
    }

    fn start_afresh(&mut self) {
        self.kept = None;
    }
}

/// Whether `code` could learn its process id, reach another process, or change the working folder itself.
fn could_tell_the_difference(code: &str) -> bool {
    regex_is_match!(
        r"(?x-u)
          \b( getp?pid | gettid | getpg(id|rp) | getsid | getrusage | syscall | asm | __asm(__)? | dlsym
            | pthread_create | thrd_create | j?thread | async | omp )\b
        | \b( v?fork | clone | system | popen | posix_spawnp? | exec[lv]p?e? | daemon
            | kill(pg)? | raise | sigqueue | ptrace | prctl | nice | setpriority | prlimit | sched_\w+
            | [fl]?chmod(at)? | permissions | [fl]?setxattr ) \s* \(
        | /proc\b | /dev/",
        code
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_code_that_deals_with_processes_could_tell() {
        for (code, expected) in [
            ("srand(time(0) ^ getpid());", true),
            ("system(\"clear\");", true),
            ("fopen(\"/proc/self/stat\", \"r\");", true),
            ("std::thread worker(work);", true),
            (
                "srand(time(0)); /* A booking system */ skill(rand());",
                false,
            ),
            ("fopen(\"data/process.txt\", \"w\");", false),
        ] {
            assert_eq!(could_tell_the_difference(code), expected, "{code}");
        }
    }
}
