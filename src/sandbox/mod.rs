//! Starts every process: a command and limits in, an outcome out.

#![allow(unsafe_code)]

mod advice;
mod command;
mod error;
mod kept;
#[cfg_attr(
    not(all(
        target_os = "linux",
        any(target_arch = "x86_64", target_arch = "aarch64")
    )),
    path = "not_linux.rs"
)]
mod linux;
mod outcome;
mod policy;
mod portable;
mod process;
mod scratch;
mod streams;
mod temporary;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod tree;
mod wall_clock;

use std::env;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

pub use advice::advice;
pub use command::{Command, Limits, Workdir};
pub use error::Error;
pub use kept::KeptSandbox;
pub use linux::Forker;
pub use outcome::{End, Limit, Outcome};
pub use policy::Level;
use policy::Policy;
pub use process::{Event, Process, Until};
pub use temporary::{PrivateFolder, clear_abandoned_folders, private_folder};
use tree::Stdio;

/// Becomes the sandbox's helper, and never returns, if this process was started as one.
///
/// `main` calls this before anything else.
pub fn run_helper_if_asked() {
    linux::run_helper_if_asked();
}

/// Whether a program gets the same addresses in each run.
pub fn fixes_addresses() -> bool {
    static DOES: LazyLock<bool> = LazyLock::new(linux::fixes_addresses);
    *DOES
}

/// A level that is known to work on this host.
#[derive(Clone, Debug)]
pub struct Sandbox {
    policy: Policy,
    keepers: linux::Keepers,
}

impl Sandbox {
    /// Runs the whole set-up of `level` once, and fails if the host refuses any step.
    pub fn new(level: Level) -> Result<Sandbox, Error> {
        let sandbox = Sandbox::unprobed(level);
        if level != Level::None {
            linux::probe(&sandbox.policy, &sandbox.keepers)?;
        }
        Ok(sandbox)
    }

    /// The best level that works here, which may be [`Level::None`].
    pub fn best() -> Sandbox {
        Sandbox::new(Level::Namespaces)
            .or_else(|_| Sandbox::new(Level::Landlock))
            .unwrap_or_else(|_| Sandbox::unprobed(Level::None))
    }

    fn unprobed(level: Level) -> Sandbox {
        let hidden = [Some(env::temp_dir()), env::home_dir()].into_iter();
        let hidden = hidden.flatten().collect();
        Sandbox {
            policy: Policy { level, hidden },
            keepers: linux::Keepers::default(),
        }
    }

    /// Keeps `paths` out of sight even where they lie in a readable folder, such as `/usr/src/app`.
    ///
    /// A file's folder is hidden with it, as its data lie there. The paths need not exist yet.
    #[must_use]
    pub fn hiding(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Sandbox {
        for path in paths.into_iter().flat_map(std::path::absolute) {
            let folder = path.parent().filter(|_| path.is_file());
            self.policy.hidden.extend(folder.map(Path::to_owned));
            self.policy.hidden.push(path);
        }
        self
    }

    pub fn level(&self) -> Level {
        self.policy.level
    }

    /// Starts `command` on pipes. A program that could not start is an error, never an [`End`].
    pub fn spawn(&self, command: &Command) -> Result<Process, Error> {
        self.start(command, Stdio::Piped)
    }

    /// Starts a program that forks for each run. `None` if it does not get ready, or this host can't follow forks.
    pub fn start_forker(&self, command: &Command) -> Result<Option<Forker>, Error> {
        match linux::is_usable() {
            true => Forker::start(&self.policy, &self.keepers, command),
            false => Ok(None),
        }
    }

    /// Sets up the sandbox of `command` for many runs. `None` if this host can't follow them.
    pub fn keep_for(&self, command: &Command) -> Result<Option<KeptSandbox>, Error> {
        if !linux::is_usable() {
            return Ok(None);
        }
        let spawner = Forker::start_spawner(&self.policy, &self.keepers, command)?;
        Ok(spawner.map(|spawner| KeptSandbox::new(spawner, command)))
    }

    /// Whether one parent may fork for several students, as no fork can change it.
    pub fn keeps_forks_from_their_parent(&self) -> bool {
        self.policy.level != Level::None && linux::has_landlock()
    }

    /// Runs `command` on the user's own stdin, stdout and stderr, with no wall or output limit.
    pub fn run_attached(&self, command: &Command) -> Result<Outcome, Error> {
        let mut command = command.clone();
        command.limits.wall = Duration::MAX;
        let mut process = self.start(&command, Stdio::Attached)?;
        process.wait(Until::End)?;
        process.finish()
    }

    fn start(&self, command: &Command, stdio: Stdio) -> Result<Process, Error> {
        if self.policy.level == Level::None && !linux::is_usable() {
            return portable::start(command, stdio);
        }
        linux::start(&self.policy, &self.keepers, command, stdio)
    }
}
