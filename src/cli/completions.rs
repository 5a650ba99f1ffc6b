//! `testat completions`

use clap::{Args, Command};
use clap_complete::Shell;

use super::exit::{Exit, Failure, print};

#[derive(Args)]
pub struct Completions {
    /// The shell that will read the script
    shell: Shell,
}

impl Completions {
    pub fn run(&self, mut testat: Command) -> Result<Exit, Failure> {
        // `generate` would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut testat, "testat", &mut script);
        print(|out| out.write_all(&script))?;
        Ok(Exit::Success)
    }
}
