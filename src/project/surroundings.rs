//! What lies around a program while it runs.
//!
//! Each file lies where the student had it. But nothing says from which folder they started the
//! program, so a file is also found under the path that it has from each of the usual ones.

use std::cmp::Reverse;

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use super::upload::Allowance;
use crate::model::{File, Language, MIB, Note, Submission};
use crate::runtime::workdir::{Layout, lists_folders, paths_in};
use crate::runtime::{Sources, Surroundings};
use crate::source::{common_folder, folders_around, resolved};
use crate::text::{file_name, split_folder};

/// Build tools put what lies in the first two beside the classes. IDEs start a program in the others.
const RESOURCE_FOLDERS: [&str; 6] = [
    "resources/",
    "res/",
    "cmake-build-debug/",
    "cmake-build-release/",
    "build/",
    "bin/",
];
/// Meant for people or for an editor.
const DOCUMENTS: &str = "pdf doc docx odt ppt pptx rtf md png jpg jpeg gif heic mp4 mov iml ctxt";
/// For the files that get a further path.
const MOST_COPIES: usize = 2_000;
const MOST_COPIED_BYTES: u64 = 32 * MIB;

pub struct Setting<'a> {
    pub upload: &'a Submission,
    pub language: &'a Language,
    pub sources: &'a Sources,
    /// Of all the `sources`.
    pub text: &'a str,
    /// The code of the tests that run there, if any do.
    pub tests: Option<&'a str>,
    /// The folder of the upload in which the paths of the `sources` start.
    pub root: &'a str,
    /// The folder from which the program is most likely started.
    pub home: &'a str,
    pub holds_sources: bool,
    /// Without them, equal programs share their runs though each student has other notes.
    pub needs_files: bool,
    pub allowance: Allowance,
}

/// The data files that the `code` names by a path which does not lead to them from `start_in`, each with that path.
pub fn misplaced<'u>(
    code: &[File],
    upload: &'u Submission,
    start_in: &str,
) -> Vec<(String, &'u File)> {
    if upload.data.is_empty() {
        return Vec::new();
    }
    let find = |(written, _): (String, _)| {
        let path = resolved(start_in, &written)
            .filter(|_| !written.contains(':') && !written.starts_with('/'))?;
        let alike = upload
            .data
            .iter()
            .filter(|file| file_name(&file.path).eq_ignore_ascii_case(file_name(&path)));
        let nearest = alike.max_by_key(|file| {
            (
                file.path == path,
                common_folder([start_in, &file.path]).len(),
            )
        })?;
        (nearest.path != path).then_some((path, nearest))
    };
    code.iter().flat_map(paths_in).filter_map(find).collect()
}

/// Whether `code` has `name` as a whole part of a path.
pub fn names(code: &str, name: &str) -> bool {
    const BORDERS: [char; 4] = ['"', '\'', '/', '\\'];
    code.match_indices(name).any(|(at, _)| {
        code[..at].ends_with(BORDERS) && code[at + name.len()..].starts_with(BORDERS)
    })
}

impl Setting<'_> {
    pub fn surroundings(&self, notes: &mut Vec<Note>) -> Surroundings {
        let folders = self.named_source_folders();
        let mut handed_in = Vec::new();
        if self.needs_files {
            handed_in.extend(self.handed_in());
            handed_in.extend(&folders);
        }
        let start_in = self.start_in(&handed_in);
        let may_look_up = self.holds_sources
            || regex_is_match!(
                r#"["']\.\.[/\\"']|pardir|getParent|chdir|\.parent\b"#,
                self.text
            );
        let is_in_sight = |file: &&&File| {
            let mut source_folders = self.source_folders();
            may_look_up
                || file.path.starts_with(&start_in)
                || source_folders.any(|folder| folder == split_folder(&file.path).0)
        };
        let in_sight = handed_in.iter().filter(is_in_sight).copied();
        let mut copies = match self.allowance {
            Allowance::Usual | Allowance::Generous => self.copies(&handed_in, &start_in),
            Allowance::Literal => Vec::new(),
        };
        if self.allowance == Allowance::Generous {
            let found = misplaced(&self.sources.own, self.upload, &start_in);
            copies.extend(
                found
                    .into_iter()
                    .map(|(path, file)| File::new(path, file.bytes.clone())),
            );
        }
        let mut files =
            Layout::merged(&self.provided(notes), &start_in, in_sight.chain(&copies)).files;

        // Equal programs in folders of different names are then still equal.
        let wrapper = match may_look_up {
            true => "",
            false => common_folder([start_in.as_str(), self.root]),
        };
        for file in &mut files {
            file.path.drain(..wrapper.len());
        }
        files.retain(|file| !file.path.is_empty());
        Surroundings {
            files,
            start_in: start_in[wrapper.len()..].to_owned(),
            sources_in: self.root[wrapper.len()..].to_owned(),
            holds_sources: self.holds_sources,
        }
    }

    /// The data files, and the sources that the program may open as files.
    fn handed_in(&self) -> Vec<&File> {
        let mut named = Vec::new();
        for source in &self.sources.own {
            let text = source.text();
            let is_an_include = |line: usize| {
                text.lines()
                    .nth(line - 1)
                    .is_some_and(|line| line.trim_start().starts_with('#'))
            };
            let literals = paths_in(source)
                .into_iter()
                .filter(|(_, place)| !is_an_include(place.line));
            named.extend(literals.map(|(path, _)| file_name(&path).to_owned()));
        }
        // An exercise can't expect a student's sources in a listing, so they are usually not there.
        let is_generous = self.allowance == Allowance::Generous;
        let has_all_sources = self.holds_sources || (is_generous && lists_folders(self.text));
        let is_opened = |file: &&File| {
            has_all_sources || named.iter().any(|name| name == file_name(&file.path))
        };
        let sources = self.upload.files.iter().filter(is_opened);
        let settings = self
            .language
            .test_settings
            .as_ref()
            .filter(|_| self.tests.is_some());
        let is_a_setting = |file: &&File| settings.is_some_and(|own| own.is_match(&file.path));
        let files = self.upload.data.iter().chain(sources);
        files.filter(|file| !is_a_setting(file)).collect()
    }

    /// A program may write into a folder that holds nothing but sources.
    fn named_source_folders(&self) -> Vec<File> {
        let folders = self
            .upload
            .files
            .iter()
            .flat_map(|file| folders_around(&file.path));
        let is_named = |folder: &&str| {
            let name = file_name(folder.trim_end_matches('/'));
            !name.is_empty() && self.names(name)
        };
        folders
            .unique()
            .filter(is_named)
            .map(|folder| File::new(folder, ""))
            .collect()
    }

    fn names(&self, name: &str) -> bool {
        names(self.text, name) || self.tests.is_some_and(|tests| names(tests, name))
    }

    /// The folder from which the most paths such as `../words.txt` lead to a file.
    fn start_in(&self, files: &[&File]) -> String {
        let literals = regex!(r#"["'](\.\.[/\\][^"'\n]*)["']"#).captures_iter(self.text);
        let is_a_header = |path: &&str| self.language.reads(path);
        let paths = literals
            .map(|found| found.extract::<1>().1[0])
            .filter(|path| !is_a_header(path));
        let paths = paths.unique().take(MOST_COPIES).collect_vec();
        let is_there = |path: &String| {
            let mut paths = files.iter().map(|file| &file.path);
            !path.is_empty() && paths.any(|own| own == path || own.starts_with(&format!("{path}/")))
        };
        let found_from = |folder: &String| {
            let targets = paths.iter().filter_map(|path| resolved(folder, path));
            targets.filter(is_there).count()
        };
        let usual = folders_around(self.home)
            .map(str::to_owned)
            .chain(self.source_folders());
        // CMake and many an IDE start a program in a folder of their own.
        let of_tools = folders_around(self.home).map(|folder| format!("{folder}build/"));
        let folders = usual.chain(of_tools).enumerate();
        let best = folders.max_by_key(|(rank, folder)| (found_from(folder), Reverse(*rank)));
        best.map(|(_, folder)| folder).unwrap_or_default()
    }

    /// Files under the paths that they have from other folders in which the program may have been started.
    fn copies(&self, files: &[&File], start_in: &str) -> Vec<File> {
        let source_folders = self.source_folders().collect_vec();
        let around = source_folders.iter().map(String::as_str).chain([self.home]);
        let around = around.flat_map(folders_around).unique().collect_vec();
        let resources = around.iter().cartesian_product(RESOURCE_FOLDERS);
        let resources = resources.map(|(folder, name)| format!("{folder}{name}"));
        let starts = around
            .iter()
            .map(|folder| (*folder).to_owned())
            .chain(resources);
        let starts = starts.filter(|folder| folder != start_in);

        let mut copies = Vec::new();
        let mut room = MOST_COPIED_BYTES;
        for start in starts.sorted_by_key(|folder| Reverse(folder.len())) {
            for file in files {
                let path = file.path.strip_prefix(&start);
                let Some(path) = path.filter(|path| self.may_be_asked_for(&start, path)) else {
                    continue;
                };
                if let Some(left) = room
                    .checked_sub(file.bytes.len() as u64)
                    .filter(|_| copies.len() < MOST_COPIES)
                {
                    room = left;
                    copies.push(File::new(format!("{start_in}{path}"), file.bytes.clone()));
                }
            }
        }
        copies
    }

    /// Whether the program may open `path`, if it is started in the folder `start`.
    fn may_be_asked_for(&self, start: &str, path: &str) -> bool {
        let first = path.split('/').next().unwrap_or(path);
        let is_for_people = first.starts_with('.')
            || path.rsplit_once('.').is_some_and(|(_, ending)| {
                DOCUMENTS
                    .split(' ')
                    .any(|known| known.eq_ignore_ascii_case(ending))
            });
        let folder = format!("{start}{first}/");
        let is_a_project = first != path
            && self
                .upload
                .files
                .iter()
                .any(|file| file.path.starts_with(&folder));
        // Under a further path, a module could hide another of its name.
        if self.tests.is_some() && self.language.reads(path) && !self.names(file_name(path)) {
            return false;
        }
        !path.is_empty() && (!(is_for_people || is_a_project) || self.names(first))
    }

    /// The course's data files, with the stand-ins for those that the student lacks.
    fn provided(&self, notes: &mut Vec<Note>) -> Vec<File> {
        let language = self.language;
        let is_data = |file: &&File| !language.reads(&file.path);
        let is_lacking = |file: &&File| {
            let mut own = self.upload.data.iter();
            own.all(|own| file_name(&own.path) != file_name(&file.path))
        };
        let stand_ins = language.stand_ins.iter().filter(is_data).filter(is_lacking);
        let names = stand_ins
            .clone()
            .map(|file| file_name(&file.path).to_owned());
        notes.extend(names.unique().map(|file| Note::StoodIn { file }));
        language
            .provided
            .iter()
            .filter(is_data)
            .chain(stand_ins)
            .cloned()
            .collect()
    }

    fn source_folders(&self) -> impl Iterator<Item = String> {
        let folders = self
            .sources
            .own
            .iter()
            .map(|file| split_folder(&file.path).0);
        folders
            .unique()
            .map(|folder| format!("{}{folder}", self.root))
    }
}
