//! The command line: one file for each command.

mod check;
mod exit;
mod grade;
mod list;
mod options;
mod run;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Grades students' programs against cases described in TOML.
#[derive(Parser)]
#[command(name = "testat", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: options::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Grade one file, folder or archive
    Check(check::Check),
    /// Grade every submission of a class
    Grade(grade::Grade),
    /// Build a program and run it on your terminal, seeded
    Run(run::Run),
    /// List the bundled exercises
    List,
}

pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let outcome = match command {
        Command::Check(check) => check.run(&options),
        Command::Grade(grade) => grade.run(&options),
        Command::Run(run) => run.run(&options),
        Command::List => list::run(&options),
    };
    outcome.unwrap_or_else(exit::Failure::report).into()
}
