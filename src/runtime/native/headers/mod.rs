//! Precompiles the standard headers that many C++ programs of a class begin with.
//!
//! A program only gets headers that each of its files includes before anything else, so it sees no
//! declaration that it would not have seen anyway.

mod shelf;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use lazy_regex::{regex, regex_is_match};
use shelf::{Place, files_read};

use crate::model::{CompilerReport, Diagnostic, File, fingerprint};
use crate::runtime::sources::Sources;
use crate::runtime::tools::Tools;
use crate::sandbox::{End, Workdir};
use crate::text::file_name;
use crate::toolchain::Placeholders;

/// Precompiling takes about as long as this many builds.
const WORTH_IT: usize = 3;
/// Each takes up to 100 MB of the temporary folder.
const MOST: usize = 8;
const HEADER: &str = "testat-headers.h";
/// Has `std::string` instantiated once, which C++20 would otherwise repeat in each build. It declares no name.
const WARM_UP: &str = "#if defined _GLIBCXX_STRING && __cpp_lib_constexpr_string >= 201907L
static_assert([](auto... kinds) {
    return (... && [](auto letter) {
        decltype(letter) letters[20] = {letter};
        std::basic_string<decltype(letter)> a(letters, 19), b(20, letter), c(letters), d(letters, letters + 19), e(a), f(std::move(e));
        a += b, a += letter, a += letters, c = a, d = std::move(c), b = a + b, a.insert(0, letters), a.reserve(99);
        return true;
    }(kinds));
}('a', L'a', u8'a', u'a', U'a'));
#endif
";

type Includes = BTreeSet<String>;
/// Empty while it is being made, and `None` if that has failed.
type Slot = Arc<OnceLock<Option<Precompiled>>>;

/// By the compiler's flags, since a precompiled header only fits those that it was made with.
#[derive(Default)]
pub struct Headers(Mutex<HashMap<Vec<String>, Demand>>);

#[derive(Default)]
struct Demand {
    made: BTreeMap<Includes, Slot>,
    asked: BTreeMap<Includes, usize>,
    /// What the latest programs included that none has served.
    unserved: Vec<Includes>,
}

struct Precompiled {
    path: String,
    /// The names of the files that went into it. A student's own file would take the place of one.
    read: HashSet<String>,
}

impl Headers {
    /// The further flags that bring in the best of them, where the `files` of `sources` are compiled with these `flags`.
    pub fn flags(
        &self,
        tools: &Tools,
        files: &[&File],
        sources: &Sources,
        flags: &[String],
    ) -> Option<Vec<String>> {
        let language = tools.language();
        let is_standard = !language.precompile.is_empty() && !language.has_own_commands;
        if !tools.keeps_processes || !is_standard {
            return None;
        }
        let includes = files.iter().map(|file| leading_includes(&file.text()));
        let includes = shared(includes).filter(|it| !it.is_empty())?;
        let demands = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_shelved = place(tools, &includes, flags).is_some_and(|it| it.is_filled());
        let due = demands()
            .entry(flags.to_vec())
            .or_default()
            .note(&includes, is_shelved);
        if let Some((wanted, slot)) = due {
            slot.get_or_init(|| provide(tools, &wanted, flags));
        }
        let slot = demands().get(flags)?.best(&includes)?;
        let Precompiled { path, read } = slot.get()?.as_ref()?;
        let mut own = sources.files().chain(&sources.surroundings.files);
        let is_shadowed = own.any(|file| read.contains(file_name(&file.path)));
        (!is_shadowed).then(|| vec!["-include".to_owned(), path.clone()])
    }
}

/// Headers that are brought in this way show in notes, suggestions and the linker's offsets, but not in a plain syntax error.
pub fn leave_no_trace_in(report: &CompilerReport) -> bool {
    let is_syntax = |error: &Diagnostic| error.message.starts_with("expected ");
    (1..5).contains(&report.errors.len())
        && report.errors.iter().all(is_syntax)
        && !regex_is_match!("include|note:|warning:|did you mean|…", &report.log)
}

impl Demand {
    /// Returns what is now worth making, with its place.
    fn note(&mut self, includes: &Includes, is_shelved: bool) -> Option<(Includes, Slot)> {
        if !self.made.keys().any(|made| made.is_subset(includes)) {
            self.unserved.push(includes.clone());
        }
        let asked = self.asked.entry(includes.clone()).or_default();
        *asked += 1;
        let wanted = match self.unserved.len() {
            _ if is_shelved || *asked == WORTH_IT => includes.clone(),
            count if count >= 2 * WORTH_IT => shared(self.unserved.drain(..))?,
            _ => return None,
        };
        if wanted.is_empty() || self.made.len() == MOST || self.made.contains_key(&wanted) {
            return None;
        }
        let slot = Arc::clone(self.made.entry(wanted.clone()).or_default());
        Some((wanted, slot))
    }

    fn best(&self, includes: &Includes) -> Option<Slot> {
        let made = self.made.iter();
        let ready = made.filter(|(_, slot)| slot.get().is_some_and(Option::is_some));
        let fitting = ready.filter(|(made, _)| made.is_subset(includes));
        let (_, slot) = fitting.max_by_key(|(made, _)| made.len())?;
        Some(Arc::clone(slot))
    }
}

fn shared(includes: impl Iterator<Item = Includes>) -> Option<Includes> {
    includes.reduce(|all, next| &all & &next)
}

/// The standard headers and GoogleTest's, whose order makes no difference, before all else but comments.
fn leading_includes(mut source: &str) -> Includes {
    let next = regex!(
        r"(?x) \A \x{FEFF}? (?: \s | //[^\n\\]*\n | /\*(?:[^*\\]|\*+[^*/\\])*\*+/ )*
        \#[\ \t]*include[\ \t]*
        (?: <( [a-z_]+ | bits/stdc\+\+\.h | (?:std[a-z]+|string|math|time|ctype|limits|assert)\.h )>
          | [<\x22]( gtest/gtest\.h | gmock/gmock\.h )[>\x22] )"
    );
    let mut includes = Includes::new();
    while let Some(found) = next.captures(source) {
        includes.extend(
            found
                .get(1)
                .or(found.get(2))
                .map(|name| name.as_str().to_owned()),
        );
        source = &source[found[0].len()..];
    }
    includes
}

fn place(tools: &Tools, includes: &Includes, flags: &[String]) -> Option<Place> {
    let language = tools.language();
    let recipe = (&language.precompile, flags, &language.env, WARM_UP);
    Place::of(&fingerprint(&(includes, recipe, &tools.toolchain.identity)))
}

fn provide(tools: &Tools, includes: &Includes, flags: &[String]) -> Option<Precompiled> {
    let name = format!("headers-{}", fingerprint(&(includes, flags)));
    let folder = tools.support().ok()?.join(name);
    let lines = includes.iter().map(|name| format!("#include <{name}>\n"));
    fs::create_dir(&folder).ok()?;
    fs::write(folder.join(HEADER), lines.collect::<String>() + WARM_UP).ok()?;
    let place = place(tools, includes, flags);
    if place.as_ref().is_none_or(|it| it.fetch(&folder).is_err()) {
        precompile(tools, &folder, flags)?;
        // Without the cache, the next grading only takes longer.
        let _ = place.map(|it| it.store(&folder));
    }
    let read = files_read(&folder).ok()?;
    Some(Precompiled {
        path: folder.join(HEADER).display().to_string(),
        read: read.iter().map(|path| file_name(path).to_owned()).collect(),
    })
}

fn precompile(tools: &Tools, folder: &Path, flags: &[String]) -> Option<()> {
    let placeholders = Placeholders {
        main: HEADER,
        flags,
        ..Placeholders::new(tools.language())
    };
    let command = tools.toolchain.command(
        &tools.language().precompile,
        &placeholders,
        Workdir::Kept(folder.to_owned()),
        tools.compiler_limits,
    );
    let outcome = tools.sandbox.spawn(&command).ok()?.run_out().ok()?;
    (outcome.end == End::Exited(0)).then_some(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_includes_that_nothing_can_have_changed_count() {
        for (source, expected) in [
            (
                "// Größe\n#include <map>\r\n/* a\n*/ #include<cmath>\nint x;",
                "cmath map",
            ),
            ("#include <map>\n#define NDEBUG\n#include <cassert>", "map"),
            ("#include \"own.h\"\n#include <map>", ""),
            (
                "#include \"gtest/gtest.h\"\n#include \"own.h\"",
                "gtest/gtest.h",
            ),
            ("#include <curses.h>\n#include <map>", ""),
            ("// a\\\n#include <map>", ""),
            ("/* a */ #define X\n/* b */ #include <map>", ""),
            ("/*\n#include <map>\n*/", ""),
        ] {
            assert_eq!(Vec::from_iter(leading_includes(source)).join(" "), expected);
        }
    }
}
