//! What is particular to Catch2. Its version 2 is one header, and its version 3 is a library.

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match, regex_replace_all};

use super::layout::{Layout, Needs};
use crate::model::{File, Syntax};
use crate::runtime::native::profiles::owned;
use crate::source::frameworks::{framework_at, function_in, includes_in};
use crate::source::top_level_items;
use crate::text::blanked;

const REPORTER: &str = include_str!("../support/catch.cpp");
const HEADERS_OF_VERSION_3: &str = "#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#include <catch2/catch_version_macros.hpp>";

/// In version 2, the file that asks for Catch's `main` gets these headers too, and its tests may rely on that.
const BESIDE_MAIN: &str = "algorithm cassert cctype cerrno cfloat chrono cmath cstdio cstdlib cstring ctime fstream \
    iomanip iostream iterator limits map memory random regex set sstream stdexcept vector";
const BESIDE_MAIN_FILE: &str = "testat-beside-main.h";

pub fn prepare(layout: &mut Layout) -> Needs {
    let is_courses_own = layout
        .files
        .iter()
        .any(|file| framework_at(&file.path).is_some());
    let mut settings = Vec::new();
    let mut header = None;
    for file in layout.code() {
        let mut text = without_main(&file.text());
        if !is_courses_own {
            text = regex_replace_all!(
                r#"[<"](?:[\w./-]*/)?catch\.hpp[>"]"#,
                &text,
                "<catch2/catch.hpp>"
            )
            .into_owned();
        }
        let own_settings =
            regex!(r"(?m)^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_.*").find_iter(&text);
        settings.extend(own_settings.map(|line| line.as_str().to_owned()));
        header = header.or(includes_in(&text)
            .find(|path| framework_at(path).is_some())
            .map(str::to_owned));
        file.bytes = text.into_bytes();
    }
    let header = header.unwrap_or_default();
    let beside_main = BESIDE_MAIN
        .split(' ')
        .filter(|_| header.ends_with("catch.hpp"));
    let beside_main = beside_main
        .map(|name| format!("#include <{name}>\n"))
        .join("");
    layout.files.push(File::new(BESIDE_MAIN_FILE, beside_main));
    let is_library = regex_is_match!(r"catch2/(.*/)?catch_\w+\.hpp$", &header)
        && !header.contains("amalgamated");
    let includes = if is_library {
        HEADERS_OF_VERSION_3.to_owned()
    } else {
        format!("#include \"{header}\"")
    };
    let settings = settings.iter().unique().join("\n");
    Needs {
        reporter: File::new(
            "testat-reporter.cpp",
            format!("{settings}\n{includes}\n{REPORTER}"),
        ),
        flags_for_tests: Vec::new(),
        // It would catch a crash, and go on to report it as a failed assertion.
        flags_for_framework: owned(&[
            "-DCATCH_CONFIG_RUNNER",
            "-DCATCH_CONFIG_NO_POSIX_SIGNALS",
            "-DCATCH_AMALGAMATED_CUSTOM_MAIN",
        ]),
        libraries: Vec::from_iter(is_library.then(|| "-lCatch2".to_owned())),
    }
}

/// Catch's `main` takes ten seconds to compile, so testat has one for all students.
fn without_main(text: &str) -> String {
    let functions = top_level_items(Syntax::Cpp, text).into_iter();
    let mains = functions
        .filter(|item| item.body.is_some() && function_in(&text[item.head()]) == Some("main"));
    let rest = blanked(text, mains.map(|item| item.range));
    let request = regex!(r"(?m)^[ \t]*#[ \t]*define[ \t]+CATCH_CONFIG_(MAIN|RUNNER)\b.*");
    request
        .replace_all(&rest, format!("#include \"{BESIDE_MAIN_FILE}\""))
        .into_owned()
}
