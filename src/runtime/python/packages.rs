//! The environment in which the user has installed Python's packages.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;

use crate::model::{Fault, fingerprint};
use crate::toolchain::{Toolchain, ask, on_path, stamp};

const SCRIPT: &str = include_str!("support/environment.py");

#[derive(Deserialize)]
struct Environment {
    tool: PathBuf,
    readable: Vec<PathBuf>,
    /// Folders to add to the lists in these variables.
    search: BTreeMap<String, Vec<String>>,
}

/// Makes `toolchain` run in the environment of the interpreter on the PATH, as that reports it.
pub fn enter_environment(toolchain: &mut Toolchain) -> Result<(), Fault> {
    let Some(name) = toolchain.language.run.first().cloned() else {
        return Ok(());
    };
    let tool = on_path(&name, &toolchain.language)?;
    let answer = ask(&tool, &["-c".to_owned(), SCRIPT.to_owned()])?;
    let found = answer
        .lines()
        .find_map(|line| serde_json::from_str::<Environment>(line).ok());
    let found = found.ok_or_else(|| {
        Fault(format!(
            "{} does not say where its packages are",
            tool.display()
        ))
    })?;
    for (variable, folders) in found.search {
        let list = toolchain.language.env.entry(variable).or_default();
        list.extend(
            folders
                .iter()
                .flat_map(|folder| ["{path-separator}", folder]),
        );
    }
    // Installing, upgrading or removing a package changes the time of its folder.
    let stamps: Vec<_> = found.readable.iter().map(stamp).collect();
    toolchain
        .additions
        .push(fingerprint(&(&found.tool, stamps)));
    toolchain.installations.extend(found.readable);
    toolchain.tools.insert(name, found.tool);
    Ok(())
}
