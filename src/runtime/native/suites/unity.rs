//! What is particular to Unity. Each of the course's `main` functions is called in turn, and each test goes through testat's code.

use itertools::Itertools;
use lazy_regex::regex;

use super::layout::{Layout, Needs};
use crate::model::{File, Language, Syntax};
use crate::runtime::native::adapt::rename_main;
use crate::runtime::native::profiles::owned;
use crate::source::frameworks::{
    framework_at, functions_in, includes_in, is_generated_runner, is_named_as_unity_test,
    is_native_source, repeated_functions, unity_name, unity_runs,
};

const REPORTER: &str = include_str!("../support/unity.c");

pub fn prepare(layout: &mut Layout, language: &Language) -> Needs {
    layout
        .files
        .retain(|file| !is_generated_runner(&file.text()));
    let is_courses_own = !layout
        .sources(|path| framework_at(path).is_some())
        .is_empty();
    let mut texts = layout.code().map(|file| file.text().into_owned());
    let header = texts.find_map(|text| {
        includes_in(&text)
            .find(|path| framework_at(path).is_some())
            .map(str::to_owned)
    });
    drop(texts);
    let mut sources = layout
        .code()
        .filter(|file| is_native_source(&file.path))
        .collect_vec();
    let repeated = repeated_functions(sources.iter().map(|file| &**file));
    let has_runs = sources
        .iter()
        .any(|file| !unity_runs(&file.text()).is_empty());
    for file in &mut sources {
        if !has_runs {
            add_main(file);
        }
        rename_repeated(file, &repeated);
    }
    let defined = sources
        .iter()
        .flat_map(|file| names_of_functions(file))
        .collect_vec();
    let mut calls = String::new();
    for (number, file) in sources.into_iter().enumerate() {
        let main = format!("testat_suite_main_{number}");
        if !rename_main(file, &main, language) {
            continue;
        }
        let [set_up, tear_down] = ["setUp", "tearDown"].map(|name| {
            let own = unity_name(name, &file.path, &repeated);
            if own != name && defined.contains(&own) {
                own
            } else {
                "testat_nothing".to_owned()
            }
        });
        if language.syntax == Some(Syntax::Cpp) || !file.path.ends_with(".c") {
            give_names_of_c(file, &[&main, &set_up, &tear_down]);
        }
        calls += &format!("TESTAT_PROGRAM({main}, {set_up}, {tear_down})\n");
    }
    let header = header.unwrap_or_default();
    let shared = defined
        .iter()
        .filter(|name| ["setUp", "tearDown"].contains(&name.as_str()));
    let shared = shared
        .map(|name| format!("#define TESTAT_HAS_{name}\n"))
        .join("");
    let reporter = format!(
        "#include \"{header}\"\n{shared}{REPORTER}\nTESTAT_IN_C void testat_run_programs(void) {{\n{calls}}}\n"
    );
    Needs {
        reporter: File::new("testat-reporter.c", reporter),
        flags_for_tests: owned(&["-DUnityDefaultTestRun=testat_run_test"]),
        flags_for_framework: owned(&["-Dputchar=testat_putchar"]),
        libraries: Vec::from_iter((!is_courses_own).then(|| "-lunity".to_owned())),
    }
}

/// In a `file` that is compiled as C++, testat's code could not find these functions otherwise.
fn give_names_of_c(file: &mut File, names: &[&str]) {
    let text = file.text().into_owned();
    let marked =
        regex!(r"\b(?:int|void)\s+(\w+)\s*\(").replace_all(&text, |head: &regex::Captures| {
            match names.contains(&&head[1]) {
                true => format!("extern \"C\" {}", &head[0]),
                false => head[0].to_owned(),
            }
        });
    file.bytes = marked.into_owned().into_bytes();
}

fn names_of_functions(file: &File) -> Vec<String> {
    functions_in(&file.text())
        .into_iter()
        .map(|(name, _)| name.to_owned())
        .collect()
}

fn rename_repeated(file: &mut File, repeated: &[String]) {
    let own = names_of_functions(file);
    let rename = |word: &regex::Captures| match own.iter().any(|name| *name == word[0]) {
        true => unity_name(&word[0], &file.path, repeated),
        false => word[0].to_owned(),
    };
    // Literals are matched too, so that the words in them stay.
    let renamed = regex!(r#""(?:\\.|[^"\\\n])*"|\w+"#)
        .replace_all(&file.text(), rename)
        .into_owned();
    file.bytes = renamed.into_bytes();
}

/// As Unity's own script would.
fn add_main(file: &mut File) {
    let text = file.text().into_owned();
    let functions = functions_in(&text).into_iter();
    let tests = functions.filter(|(_, item)| is_named_as_unity_test(&text[item.head()]));
    let runs = tests
        .map(|(name, _)| format!("TESTAT_RUN({name});"))
        .join(" ");
    if !runs.is_empty() {
        let run = "#define TESTAT_RUN(test) UnityDefaultTestRun(test, #test, 0)";
        let main = format!("int main(void) {{ UNITY_BEGIN(); {runs} return UNITY_END(); }}");
        file.bytes = format!("{text}\n{run}\n{main}\n").into_bytes();
    }
}
