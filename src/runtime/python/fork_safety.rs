//! What Python code shows of whether it could tell a fork from a new process.

use std::collections::BTreeSet;

use lazy_regex::{Lazy, Regex, lazy_regex, regex, regex_is_match};

use crate::model::{File, Syntax};
use crate::source::{self, outline};
use crate::text::file_stem;

/// Importing these early changes nothing, and none starts a thread or leaves work for the exit.
const PLAIN_MODULES: &str = "__future__ abc array bisect cmath collections collections.abc copy csv \
    dataclasses datetime decimal enum fractions functools heapq io itertools json math numbers \
    operator os os.path pathlib random re statistics string sys textwrap time typing unicodedata";

/// Ways to look at the interpreter, the process or the order in which things are set up and freed.
static INTROSPECTION: Lazy<Regex> = lazy_regex!(
    r"(?x) sys\.modules | \bfrom\s+sys\s+import\b.*\bmodules | _getframe | [fb]_back | orig_argv
    | getrefcount | \bset(trace|profile) | excepthook | process_time | getp?pid | os\.times | /proc\b
    | __(import|subclasses|del)__ | collections\.abc\."
);

#[derive(Clone)]
pub struct ForkSafety {
    /// The standard modules that it imports.
    pub modules: BTreeSet<String>,
    /// The order in a set of objects does, and addresses differ in a fork.
    pub may_depend_on_addresses: bool,
}

impl ForkSafety {
    /// `None` if only a new process may run `files`.
    pub fn of(files: &[&File]) -> Option<Self> {
        let texts: Vec<_> = files.iter().map(|file| file.text()).collect();
        let code = texts.join("\n");
        let outlines = Vec::from_iter(texts.iter().map(|text| outline(Some(Syntax::Python), text)));
        let is_own = |module: &&str| {
            let first = module.split('.').next().unwrap_or_default();
            let mut parts = files.iter().flat_map(|file| file.path.split('/'));
            first.is_empty() || parts.any(|part| file_stem(part) == first)
        };
        let imports = outlines.iter().flat_map(|outline| &outline.imports);
        let modules = imports.map(|import| import.path.as_str());
        let modules: BTreeSet<&str> = modules.filter(|module| !is_own(module)).collect();
        let is_plain = |module: &&str| PLAIN_MODULES.split(' ').any(|plain| plain == *module);
        let is_understood = outlines.iter().all(|outline| !outline.has_errors);
        if !is_understood || !modules.iter().all(is_plain) || INTROSPECTION.is_match(&code) {
            return None;
        }
        let has_objects = regex_is_match!(r"(?m)^\s*class\s|\bobject\(", &code);
        Some(Self {
            modules: modules.into_iter().map(str::to_owned).collect(),
            may_depend_on_addresses: regex_is_match!(r"[^.\w](id|hash)\(|__hash__", &code)
                || has_objects && may_make_sets(&code),
        })
    }
}

/// Code that imports only plain modules has no other way to a file than these.
pub fn may_open_files(files: &[&File]) -> bool {
    let ways = regex!(r"open|getattr|\b_?(os|io|pathlib|eval|exec|globals|vars|__builtins__)\b");
    files.iter().any(|file| ways.is_match(&file.text())) || ForkSafety::of(files).is_none()
}

fn may_make_sets(code: &str) -> bool {
    let has_literal = || {
        let tree = source::parse(Syntax::Python, code)?;
        let mut nodes = source::nodes(tree.root_node()).into_iter();
        Some(nodes.any(|node| matches!(node.kind(), "set" | "set_comprehension" | "ERROR")))
    };
    let named =
        regex!(r"\b(frozen)?set\b[^\[ ]|\.(keys|items)\(\)\s*[-&|^]|[-&|^]\s*[\w.]+\.keys\(");
    named.is_match(code) || has_literal().unwrap_or(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fork_safety(code: &str) -> Option<ForkSafety> {
        ForkSafety::of(&[&File::new("main.py", code), &File::new("lib/board.py", "")])
    }

    #[test]
    fn only_plain_and_own_modules_may_be_imported() {
        let plain =
            "import os, re as x\nfrom lib.board import a\nfrom . import b\nif 1: import board";
        assert_eq!(
            Vec::from_iter(fork_safety(plain).unwrap().modules),
            ["os", "re"]
        );
        for code in [
            "import os, atexit",
            "x = 1; import gc",
            "from numpy import e",
        ] {
            assert!(fork_safety(code).is_none(), "{code}");
        }
    }

    #[test]
    fn only_code_that_is_plain_throughout_is_known_to_open_no_file() {
        for (code, expected) in [
            ("import math\nprint(math.pi, input())", false),
            ("print(open(input()).read())", true),
            ("from pathlib import Path", true),
            ("import fileinput", true),
            ("print(", true),
        ] {
            let found = may_open_files(&[&File::new("main.py", code)]);
            assert_eq!(found, expected, "{code}");
        }
    }

    #[test]
    fn addresses_matter_where_objects_may_get_into_a_set() {
        for (code, expected) in [
            ("x = {1, 2}", false),
            ("class A: pass\nx = {A(): 1}", false),
            ("class A: pass\nx = {A(), A()}", true),
            ("class A: pass\nx = set([A()])", true),
            ("print(id(3))", true),
        ] {
            let found = fork_safety(code).unwrap().may_depend_on_addresses;
            assert_eq!(found, expected, "{code}");
        }
    }
}
