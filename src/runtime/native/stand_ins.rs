//! Links a program in which functions are missing. Each gets a stand-in that ends the run, and says so.

use std::collections::BTreeSet;

use lazy_regex::{regex, regex_captures, regex_replace_all};

use crate::model::{Ending, File, JudgeFinding, Run};
use crate::runtime::compile;
use crate::runtime::sources::Sources;
use crate::runtime::stop::Stop;
use crate::runtime::tools::Tools;
use crate::sandbox::PrivateFolder;
use crate::text::clip;

const SUPPORT: &str = include_str!("support/stand_ins.c");
/// As in that file.
const EXIT_CODE: i32 = 127;
const LONGEST_NAME: usize = 200;

pub struct Linked {
    pub folder: PrivateFolder,
    /// What the linker said before there were stand-ins. Empty if none was needed.
    pub complaints: String,
}

pub fn are_needed(log: &str) -> bool {
    !missing_symbols(log).is_empty()
}

/// The inner error is the compiler's log.
pub fn link(
    tools: &Tools,
    sources: &Sources,
    flags: &[String],
) -> Result<Result<Linked, String>, Stop> {
    let language = tools.language();
    let mut flags = flags.to_vec();
    // A stand-in needs the name that the linker knows.
    flags.extend(cfg!(target_os = "linux").then(|| "-Wl,--no-demangle".to_owned()));
    let first = compile::with_all_flags(tools, &language.compile, sources, &flags)?;
    let complaints = first.as_ref().err().cloned().unwrap_or_default();
    let missing = missing_symbols(&complaints);
    if missing.is_empty() {
        return Ok(first.map(|folder| Linked { folder, complaints }));
    }
    let mut code = SUPPORT.to_owned();
    for (number, symbol) in missing.iter().enumerate() {
        code += &format!("TESTAT_STAND_IN({number}, \"{symbol}\")\n");
    }
    let mut sources = sources.clone();
    let name = format!("testat-stand-ins.{}", language.extensions[0]);
    sources.provided.push(File::new(name, code));
    let second = compile::with_all_flags(tools, &language.compile, &sources, &flags)?;
    Ok(second.map(|folder| Linked { folder, complaints }))
}

/// The function whose stand-in has ended the run, if one has.
pub fn reached_in(run: &Run) -> Option<JudgeFinding> {
    let (_, name) = regex_captures!(r"\ntestat: missing function (.*)\n\z", &run.stderr)?;
    let name = regex_replace_all!(
        r"std::(?:__\w+::)?basic_string<char, [\w:]+<char>, [\w:]+<char> ?>",
        name,
        "std::string"
    );
    let name = name.replace("[abi:cxx11]", "");
    // A program in C can't make the name readable under which tests in C++ know a function.
    let name = plain_name(&name).unwrap_or(&name);
    (run.ending == Ending::Exited(EXIT_CODE)).then(|| JudgeFinding::FunctionMissing {
        name: clip(name, LONGEST_NAME),
    })
}

/// The name of the function that C++ calls `symbol`, unless that is in a class or a namespace.
pub fn plain_name(symbol: &str) -> Option<&str> {
    let (_, length, rest) = regex_captures!(r"^_+Z(\d+)(\w+)$", symbol)?;
    rest.get(..length.parse().ok()?)
}

/// As GNU's linker, LLVM's and Apple's say it.
pub fn missing_symbols(log: &str) -> BTreeSet<&str> {
    let message = regex!(
        r#"(?m)undefined reference to [`']([^'\n]+)'$|undefined symbol: (.+)$|^ *"(.+)", referenced from"#
    );
    let found = message.captures_iter(log);
    let names = found.filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()));
    // A name that could break out of the stand-in's text is no function's.
    let is_function =
        |name: &&str| !["main", "_main"].contains(name) && !name.contains(['"', '\\']);
    names.filter(is_function).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_linker_names_what_is_missing() {
        let log = "a.c:(.text+0x1): undefined reference to `half'\nld.lld: error: undefined symbol: _Z1fi\n  \"_g\", referenced from:\n\
            crt1.o: undefined reference to `main'\na.c: more undefined references to `half' follow";
        assert_eq!(
            Vec::from_iter(missing_symbols(log)),
            ["_Z1fi", "_g", "half"]
        );
    }
}
