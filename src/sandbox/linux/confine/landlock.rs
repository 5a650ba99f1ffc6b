//! Landlock: the kernel refuses all files but those named here, and signals to outsiders.

use std::fs;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetError, RulesetStatus,
    Scope, path_beneath_rules,
};

use super::view::{DEVICES, View};
use crate::sandbox::error::Step;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::{Error, Level};

/// The first version that covers `truncate` (Linux 6.2).
pub const COVERS_TRUNCATE: i32 = 3;

/// The first version that covers signals (Linux 6.12), and the newest whose rules are used.
pub const COVERS_SIGNALS: i32 = 6;

/// The rest of the host's `/proc` would show the command lines of other processes.
const PROC: [&str; 4] = ["/proc/self", "/proc/cpuinfo", "/proc/meminfo", "/proc/stat"];

pub fn restrict(plan: &Plan, workdir: &Path) -> Result<(), Error> {
    let step = "use Landlock";
    let readable = match (plan.level, plan.landlock) {
        // The new root holds nothing else, so it also does without Landlock.
        (Level::Namespaces, 0) => return Ok(()),
        (Level::Namespaces, _) => vec!["/".into()],
        (_, 0) => return Err(Error::new(step, "this kernel does not offer it")),
        _ => readable_on_host(&View::of(plan)),
    };
    match enforce(plan.landlock, &readable, workdir).step(step)? {
        RulesetStatus::NotEnforced => Err(Error::new(step, "the kernel did not enforce it")),
        _ => Ok(()),
    }
}

fn enforce(
    version: i32,
    readable: &[PathBuf],
    workdir: &Path,
) -> Result<RulesetStatus, RulesetError> {
    let abi = ABI::from(version.min(COVERS_SIGNALS));
    let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(abi))?;
    if version >= COVERS_SIGNALS {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    let status = ruleset
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(abi)))?
        .add_rules(path_beneath_rules(
            DEVICES,
            AccessFs::ReadFile | AccessFs::WriteFile,
        ))?
        .add_rules(path_beneath_rules([workdir], AccessFs::from_all(abi)))?
        .restrict_self()?;
    Ok(status.ruleset)
}

fn readable_on_host(view: &View) -> Vec<PathBuf> {
    let mut readable = PROC.map(PathBuf::from).to_vec();
    for path in &view.readable {
        add_around_hidden(path, view, &mut readable);
    }
    readable
}

/// Landlock can only allow, so a folder with a hidden part is allowed entry by entry.
fn add_around_hidden(path: &Path, view: &View, readable: &mut Vec<PathBuf>) {
    if !view.hidden.iter().any(|hidden| hidden.starts_with(path)) {
        readable.push(path.to_owned());
    } else if !view.hidden.contains(path) {
        // A link needs no rule of its own, and one for it would open up its target.
        let entries = fs::read_dir(path).into_iter().flatten().flatten();
        for entry in entries.filter(|it| it.file_type().is_ok_and(|kind| !kind.is_symlink())) {
            add_around_hidden(&entry.path(), view, readable);
        }
    }
}
