//! On Windows, `taskkill` ends the tree.

use std::io;
use std::process::{Child, Command};
use std::time::Duration;

use crate::sandbox::tree::{Ending, Stdio};

pub fn prepare(command: &mut Command, _: Stdio) {
    // Without this variable, system libraries fail to load.
    command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
}

pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

pub fn end(child: &mut Child) -> io::Result<Ending> {
    if !has_exited(child)? {
        let id = child.id().to_string();
        // If `taskkill` is missing, at least the program itself ends.
        let _ = Command::new("taskkill")
            .args(["/F", "/T", "/PID", &id])
            .output();
        let _ = child.kill();
    }
    Ok(Ending {
        end: child.wait()?.into(),
        cpu: Duration::ZERO,
        peak_memory: 0,
    })
}
