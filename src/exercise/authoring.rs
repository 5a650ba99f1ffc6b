//! The author's own programs: `reference`, `starter`, `[[solution]]` and `[[accepted-mutant]]`.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::Folder;
use super::case::Case;
use super::generated::Generated;
use super::packed::Unpacked;
use super::starters::{Secrets, harmless_files};
use super::values::not_blank;
use crate::document::Table;
use crate::model::{File, fingerprint};

/// Paths are as the exercise file has them, and need not lead anywhere.
#[derive(Debug, Default)]
pub struct Authoring {
    /// The folder in which they start. `None` for a bundled exercise.
    pub home: Option<PathBuf>,
    /// The real paths of all files that the exercise is made of.
    pub files: HashSet<PathBuf>,
    /// The hashes of those files.
    pub hashes: HashSet<blake3::Hash>,
    /// Keeps `home` on the disk, if the exercise came in an archive.
    pub unpacked: Option<Arc<Unpacked>>,
    pub reference: Option<String>,
    /// The folder with the files from which students start.
    pub starter: Option<String>,
    /// Those that may be added to an upload. In a sheet, also the sheet's own.
    pub starter_files: Vec<File>,
    pub solutions: Vec<Solution>,
    pub generated: Vec<Generated>,
    pub accepted_mutants: Vec<AcceptedMutant>,
    /// The fingerprints of the hidden cases' inputs, which shrinking must not come up with.
    pub hidden_inputs: HashSet<String>,
}

impl Authoring {
    pub(super) fn new(folder: &Folder, reference: Option<String>, starter: Option<String>) -> Self {
        let mut own = Self {
            starter,
            home: folder.on_disk(),
            files: folder.real_paths(),
            hashes: folder.hashes(),
            unpacked: folder.unpacked.clone(),
            reference,
            ..Self::default()
        };
        if let Some(starter) = &own.starter {
            let secrets = Secrets {
                references: Vec::from_iter(own.reference_on_disk()),
                hashes: own.hashes.clone(),
            };
            own.starter_files = harmless_files(folder, starter, &secrets);
        }
        own
    }

    /// Where the solutions and generators lie, as far as they are on this computer.
    pub fn places(&self) -> Vec<PathBuf> {
        let solutions = self.solutions.iter().map(|solution| &solution.path);
        let generators = self.generated.iter().flat_map(|group| &group.generator);
        let paths = self.reference.iter().chain(solutions).chain(generators);
        paths.filter_map(|path| self.on_disk(path)).collect()
    }

    pub fn reference_on_disk(&self) -> Option<PathBuf> {
        self.on_disk(self.reference.as_ref()?)
    }

    /// Where `path` would lie, unless the exercise is bundled.
    pub fn on_disk(&self, path: &str) -> Option<PathBuf> {
        Some(self.home.as_ref()?.join(path.replace('\\', "/")))
    }
}

/// A program whose result is known. It passes every case that it does not name.
#[derive(Debug, Clone, Default)]
pub struct Solution {
    pub path: String,
    /// Cases that it fails, and groups of which it fails at least one case.
    pub fails: Vec<String>,
    /// Groups of which it fails every case.
    pub fails_all: Vec<String>,
}

/// One change to the reference that no case has to notice.
#[derive(Debug, Clone)]
pub struct AcceptedMutant {
    pub was: String,
    pub now: String,
}

pub fn read(
    exercise: &Table,
    basics: Authoring,
    generated: Vec<Generated>,
    cases: &[Case],
) -> Authoring {
    let hidden = cases
        .iter()
        .filter(|case| case.hidden && !generated.is_empty());
    Authoring {
        solutions: exercise.tables("solution", read_solution),
        accepted_mutants: exercise.tables("accepted-mutant", read_accepted_mutant),
        hidden_inputs: hidden.map(|case| fingerprint(&case.setup.stdin)).collect(),
        generated,
        ..basics
    }
}

fn read_solution(table: &Table) -> Solution {
    Solution {
        path: require_text(table, "path"),
        fails: table.each("fails", not_blank),
        fails_all: table.each("fails-all", not_blank),
    }
}

fn read_accepted_mutant(table: &Table) -> AcceptedMutant {
    require_text(table, "reason");
    AcceptedMutant {
        was: require_text(table, "was"),
        now: require_text(table, "now"),
    }
}

fn require_text<'a>(table: &Table<'a>, key: &'a str) -> String {
    table.require::<String>(key);
    table.convert(key, not_blank).unwrap_or_default()
}
