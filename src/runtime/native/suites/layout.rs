//! The files of a suite beside a student's, and the way from each `#include` to the file that it means.

use std::sync::Arc;

use itertools::Itertools;
use lazy_regex::regex;

use crate::model::{File, SuiteCode};
use crate::runtime::native::includes::included_by;
use crate::runtime::sources::Sources;
use crate::source::frameworks::{
    framework_at, framework_used_in, includes_in, is_native_code, is_native_source,
};
use crate::source::{base_of, relative_path, resolved};
use crate::text::{file_name, split_folder};

/// What a framework needs beside the course's files.
pub struct Needs {
    /// testat's code that tells what the framework does.
    pub reporter: File,
    pub flags_for_tests: Vec<String>,
    pub flags_for_framework: Vec<String>,
    pub libraries: Vec<String>,
}

pub struct Layout {
    /// The course's, with its data, which code may include too.
    pub files: Vec<File>,
}

impl Layout {
    /// What the course provides of the framework moves from the `sources` to here.
    pub fn of(suite: &SuiteCode, sources: &mut Sources) -> Self {
        let knows_framework = |file: &File| {
            framework_at(&file.path)
                .or_else(|| framework_used_in(&file.text()))
                .is_some()
        };
        let provided = sources
            .provided
            .extract_if(.., |file| knows_framework(file))
            .collect_vec();
        // The tests have to see the same header as the student's code does.
        let is_replaced = |file: &File| {
            let mut others = sources.files();
            others.any(|other| file_name(&other.path).eq_ignore_ascii_case(file_name(&file.path)))
                && !knows_framework(file)
        };
        let all = suite.sources.iter().chain(&suite.data).chain(&provided);
        let files = all
            .filter(|file| !is_replaced(file))
            .unique_by(|file| &file.path);
        Self {
            files: files.cloned().collect(),
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.iter().any(|file| file.path == path)
    }

    /// The course's own code, without the framework's.
    pub fn code(&mut self) -> impl Iterator<Item = &mut File> {
        let files = self.files.iter_mut();
        files.filter(|file| is_native_code(&file.path) && framework_at(&file.path).is_none())
    }

    /// The paths of those that are compiled, and not included by another.
    pub fn sources(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<String> {
        let code = self.files.iter().filter(|file| is_native_code(&file.path));
        let texts = code.map(File::text).collect_vec();
        let included = texts
            .iter()
            .flat_map(|text| includes_in(text))
            .map(file_name)
            .collect_vec();
        let paths = self.files.iter().map(|file| file.path.clone());
        paths
            .filter(|path| {
                is_native_source(path) && is_wanted(path) && !included.contains(&file_name(path))
            })
            .collect()
    }

    /// At home, a build file says where headers are looked for. Here each include gets the path of its file.
    pub fn resolve_includes(&mut self, sources: &Sources) {
        let of_course = self
            .files
            .iter()
            .map(|file| file.path.clone())
            .collect_vec();
        let all = of_course
            .iter()
            .chain(sources.files().map(|file| &file.path))
            .collect_vec();
        for file in self
            .files
            .iter_mut()
            .filter(|file| is_native_code(&file.path))
        {
            let (folder, _) = split_folder(&file.path);
            let text = file.text().into_owned();
            let includes = regex!(r#"(?m)^([ \t]*#[ \t]*include[ \t]*)([<"])([^>"\n]+)[>"]"#);
            let resolve = |found: &regex::Captures| {
                let written = &found[3];
                // A student's copy of the framework never counts.
                let may_be_meant =
                    |path: &&String| framework_at(written).is_none() || of_course.contains(path);
                let paths = all.iter().copied().filter(may_be_meant).collect_vec();
                match meant_by(written, &found[2] == "\"", folder, &paths) {
                    Some(path) => format!("{}\"{}\"", &found[1], relative_path(folder, path)),
                    None => found[0].to_owned(),
                }
            };
            file.bytes = includes
                .replace_all(&text, resolve)
                .into_owned()
                .into_bytes();
        }
    }

    /// The file at `path` with all that it includes, and no more, so that it is the same for many students.
    pub fn unit(&self, path: &str, sources: &Sources) -> Sources {
        let all = self
            .files
            .iter()
            .chain(sources.files())
            .unique_by(|file| &file.path)
            .collect_vec();
        let roots = all
            .iter()
            .copied()
            .filter(|file| [path, "testat_reports.h"].contains(&&*file.path));
        let files = roots
            .flat_map(|root| [vec![root], included_by(root, &all)].concat())
            .collect_vec();
        let of_student = files.iter().filter(|file| !self.has(&file.path));
        let texts = of_student.map(|file| file.text()).collect_vec();
        let mut includes = texts.iter().flat_map(|text| includes_in(text));
        let includes_data = includes.any(|include| {
            let mut data = sources.surroundings.files.iter();
            !is_native_code(include) && data.any(|file| file_name(&file.path) == file_name(include))
        });
        Sources {
            main: Some(path.to_owned()),
            provided: files
                .into_iter()
                .unique_by(|file| &file.path)
                .cloned()
                .collect(),
            search_folders: if texts.is_empty() {
                Vec::new()
            } else {
                sources.search_folders.clone()
            },
            surroundings: if includes_data {
                Arc::clone(&sources.surroundings)
            } else {
                Arc::default()
            },
            ..Sources::default()
        }
    }

    /// The paths of the student's source files that are compiled as a part of the tests.
    pub fn included_sources(&self, sources: &Sources) -> Vec<String> {
        let all = self.files.iter().chain(sources.files()).collect_vec();
        let of_course = self
            .files
            .iter()
            .filter(|file| is_native_source(&file.path) && framework_at(&file.path).is_none());
        let included = of_course
            .flat_map(|file| included_by(file, &all))
            .map(|file| file.path.clone());
        included
            .filter(|path| is_native_source(path) && !self.has(path))
            .unique()
            .collect()
    }
}

/// In angle brackets, the name alone may as well mean a header of the system.
fn meant_by<'a>(
    written: &str,
    is_quoted: bool,
    folder: &str,
    paths: &[&'a String],
) -> Option<&'a String> {
    let beside = resolved(folder, written).filter(|_| is_quoted);
    let tail = written.trim_start_matches(['.', '/']);
    let ways: [&dyn Fn(&str) -> bool; 4] = [
        &|path| Some(path) == beside.as_deref(),
        &|path| base_of(path, tail).is_some(),
        &|path| is_quoted && file_name(path) == file_name(written),
        // Windows and macOS don't mind letter case.
        &|path| is_quoted && file_name(path).eq_ignore_ascii_case(file_name(written)),
    ];
    ways.iter()
        .find_map(|is_meant| paths.iter().copied().find(|path| is_meant(path)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_include_means_the_nearest_file_and_no_header_of_the_system() {
        let paths = ["calc.h", "tests/calc.h", "lib/gtest/gtest.h", "time.h"].map(str::to_owned);
        let meant = |written, is_quoted| {
            meant_by(written, is_quoted, "tests/", &paths.each_ref()).map(String::as_str)
        };
        assert_eq!(meant("calc.h", true), Some("tests/calc.h"));
        assert_eq!(meant("../src/calc.h", true), Some("calc.h"));
        assert_eq!(meant("gtest/gtest.h", false), Some("lib/gtest/gtest.h"));
        assert_eq!(meant("sys/time.h", false), None);
    }
}
