//! The files in the working folder of one run: the project's, with the case's in their places.

use std::collections::HashSet;

use itertools::Itertools;
use lazy_regex::{regex, regex_is_match};

use super::sources::Sources;
use crate::model::{File, Language, Note, Setup, Spot};
use crate::source::{base_of, folders_around};
use crate::text::split_folder;

/// Files of which no two get in each other's way on a disk. The first to claim a path keeps it.
#[derive(Default)]
pub struct Layout {
    pub files: Vec<File>,
    taken: HashSet<String>,
}

impl Layout {
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let as_folder = format!("{path}/");
        let is_below_a_file =
            folders_around(path).any(|folder| self.taken.contains(folder.trim_end_matches('/')));
        if path.is_empty()
            || self.taken.contains(path)
            || self.taken.contains(&as_folder)
            || is_below_a_file
        {
            return;
        }
        let folders = folders_around(path).filter(|folder| !folder.is_empty());
        self.taken.extend(folders.chain([path]).map(str::to_owned));
        self.files.push(File::new(path, bytes));
    }

    /// The `winners` lie in `start_in`, and the `others` where they leave room.
    ///
    /// A student's `src/in.txt` is their copy of the course's `in.txt`, and gets its content too.
    pub fn merged<'a>(
        winners: &[File],
        start_in: &str,
        others: impl IntoIterator<Item = &'a File>,
    ) -> Self {
        let mut layout = Self::default();
        for file in winners {
            layout.add(&format!("{start_in}{}", file.path), &file.bytes);
        }
        for file in others {
            let originals = winners
                .iter()
                .filter(|winner| base_of(&file.path, &winner.path).is_some());
            let original = originals.max_by_key(|winner| winner.path.len());
            layout.add(&file.path, &original.unwrap_or(file).bytes);
        }
        layout
    }
}

pub fn files(sources: &Sources, setup: &Setup, language: &Language) -> Vec<File> {
    let surroundings = sources.surroundings_for(&setup.start);
    let start_in = &surroundings.start_in;
    // A file that the program is to write must not be handed in ready-made.
    let is_ready_made = |file: &File| {
        let mut written = setup.collects.iter();
        written.any(|name| {
            file.path.strip_prefix(start_in) == Some(name)
                && language
                    .provided
                    .iter()
                    .all(|provided| provided.path != *name)
        })
    };
    let (ready_made, own): (Vec<&File>, Vec<&File>) = surroundings
        .files
        .iter()
        .partition(|file| is_ready_made(file));
    let of_course = setup
        .start
        .suite()
        .map_or(&setup.files, |suite| &suite.data);
    let mut layout = Layout::merged(of_course, start_in, own);
    for file in ready_made {
        layout.add(split_folder(&file.path).0, &[]);
    }
    layout.add(start_in, &[]);
    for spelling in other_spellings(sources, setup) {
        let real = format!("{start_in}{}", spelling.real);
        if let Some(original) = layout.files.iter().find(|file| file.path == real) {
            let bytes = original.bytes.clone();
            layout.add(&format!("{start_in}{}", spelling.written), &bytes);
        }
    }
    layout.files
}

/// A path in the code that only leads to its file on Windows or macOS.
pub struct Spelling {
    written: String,
    real: String,
    place: Spot,
}

/// There, `Data\Words.txt` opens `data/words.txt`. So the file gets a copy under that name.
pub fn other_spellings(sources: &Sources, setup: &Setup) -> Vec<Spelling> {
    let surroundings = sources.surroundings_for(&setup.start);
    let own = surroundings.files.iter();
    let own = own.filter_map(|file| file.path.strip_prefix(&surroundings.start_in));
    let paths = own
        .chain(setup.files.iter().map(|file| file.path.as_str()))
        .collect_vec();
    if paths.is_empty() || !cfg!(target_os = "linux") {
        return Vec::new();
    }
    let spelling = |(written, place): (String, Spot)| {
        let plain = written.replace('\\', "/").to_lowercase();
        let plain = plain.trim_start_matches("./");
        let real = paths.iter().find(|path| path.to_lowercase() == plain)?;
        let is_found_anyway = paths.contains(&written.trim_start_matches("./"));
        (!is_found_anyway).then(|| Spelling {
            written,
            real: (*real).to_owned(),
            place,
        })
    };
    let literals = sources.own.iter().flat_map(paths_in);
    let literals = literals.unique_by(|(path, _)| path.clone());
    literals.filter_map(spelling).collect()
}

impl From<Spelling> for Note {
    fn from(spelling: Spelling) -> Self {
        Self::Adapted {
            file: spelling.place.file,
            line: spelling.place.line,
            was: spelling.written,
            now: Some(spelling.real),
        }
    }
}

/// The texts in quotes that look like the name of a file.
pub fn paths_in(source: &File) -> Vec<(String, Spot)> {
    let text = source.text();
    // A counted repetition of `\w` would take longer to compile than a whole regrade takes.
    let literals = regex!(r#"["']([\w ./\\:-]+\.(?-u:\w){1,8})["']"#).captures_iter(&text);
    let path = |found: regex::Captures| {
        let place = Spot::at(source, found.get_match().start());
        (found[1].replace("\\\\", "\\"), place)
    };
    literals.map(path).collect()
}

pub fn lists_folders(code: &str) -> bool {
    regex_is_match!(
        r"listdir|scandir|iterdir|\b[ir]?glob\b|\bwalk\w*\(|opendir|directory_iterator|listFiles|\.list\(|DirectoryStream|read_dir",
        code
    )
}
