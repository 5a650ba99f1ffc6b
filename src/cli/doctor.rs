//! `testat doctor`

use serde_json::json;

use super::exit::{Exit, Failure, print};
use super::options::Options;
use crate::model::{Fault, Language, Limits};
use crate::runner::Builder;
use crate::sandbox::{self, Level, Sandbox};
use crate::toolchain::{Toolchain, built_in_languages};
use crate::words::Lang;

/// A missing language is no failure: few hosts need all of them.
pub fn run(options: &Options) -> Result<Exit, Failure> {
    let lang = options.lang();
    let best = Sandbox::best();
    show_levels(best.level(), lang)?;
    let sandbox = match options.sandbox.level() {
        Some(level) => Sandbox::new(level).map_err(Failure::harness)?,
        None => best,
    };
    let heading = lang.say("doctor-languages", json!({ "level": sandbox.level() }));
    print(|out| writeln!(out, "\n{heading}"))?;
    for language in built_in_languages() {
        row(&language.name, &describe_language(language, &sandbox, lang))?;
    }
    Ok(Exit::Success)
}

fn show_levels(best: Level, lang: Lang) -> Result<(), Failure> {
    print(|out| {
        writeln!(
            out,
            "{}",
            lang.say("doctor-sandbox", json!({ "level": best }))
        )
    })?;
    for level in [Level::Namespaces, Level::Landlock, Level::None] {
        let state = match Sandbox::new(level) {
            Ok(_) => lang.say("doctor-level", json!({ "level": level })),
            Err(error) => failure(&error, lang),
        };
        row(&level.to_string(), &state)?;
    }
    for advice in sandbox::advice(best) {
        print(|out| writeln!(out, "\n{}", lang.describe("doctor-advice", advice)))?;
    }
    Ok(())
}

fn describe_language(language: &Language, sandbox: &Sandbox, lang: Lang) -> String {
    let try_out = || -> Result<String, Fault> {
        let (tool, version) = Toolchain::find(language)?.version()?;
        Builder::new(language, sandbox, Limits::COMPILER, false)?
            .check_runtime(Limits::default())?;
        let tool = tool.display().to_string();
        Ok(lang.say("doctor-works", json!({ "version": version, "tool": tool })))
    };
    try_out().unwrap_or_else(|fault| failure(&fault, lang))
}

fn failure(cause: &impl ToString, lang: Lang) -> String {
    lang.say("doctor-fails", json!({ "cause": cause.to_string() }))
}

fn row(name: &str, state: &str) -> Result<(), Failure> {
    print(|out| writeln!(out, "  {name:<10}  {state}"))
}
