//! A walk through the graph: where it starts, what it has found, and how it chooses between two files.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;

use super::files::{Graph, Owner};
use crate::source::outline::{Import, Outline};
use crate::source::paths::nearness;

/// What the course's calls and tests ask of the student's code.
#[derive(Debug, Default, Clone)]
pub struct Needs {
    /// Each has to be defined in some file.
    pub names: BTreeSet<String>,
    pub imports: Vec<Import>,
    /// A file that defines some of these is likely to be the one that is meant.
    pub hints: BTreeSet<String>,
}

pub struct Search<'a> {
    pub roots: &'a [usize],
    /// The folder of the student's program.
    pub home: &'a str,
    pub needs: &'a Needs,
    /// They win over other files that define the same.
    pub favourites: &'a [usize],
    /// Only the student's own code can reach them. The course's code and its `needs` can't.
    pub barred: &'a [usize],
    /// Whether Java or C code may get a name from a folder that it has no other tie to.
    pub looks_far: bool,
}

#[derive(Debug, Default, Clone, PartialEq)]
pub struct Reach {
    /// The roots come first.
    pub files: Vec<usize>,
    /// Those that meet the course's [`Needs`] themselves.
    pub called: Vec<usize>,
    /// The folders from which its imports and includes lead to their files.
    pub search_folders: Vec<String>,
    /// The files that could have been taken in place of one of `files`.
    pub alternatives: Vec<Alternative>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Alternative {
    pub file: usize,
    /// Nothing spoke for the one that was taken.
    pub is_tied: bool,
}

/// A file that has what is looked for.
#[derive(Clone, Copy)]
pub(super) struct Offer {
    pub file: usize,
    /// The compiler would find it at home, with no help from an IDE.
    pub is_near: bool,
    /// Its name says that it is the one.
    pub is_named: bool,
}

pub(super) struct Walk<'a> {
    pub graph: &'a Graph<'a>,
    pub search: &'a Search<'a>,
    pub reach: Reach,
    /// Whether it is the course's code that asks for a file right now.
    pub is_for_course: bool,
}

impl Needs {
    pub fn is_empty(&self) -> bool {
        self.names.is_empty() && self.imports.is_empty() && self.hints.is_empty()
    }

    /// Takes the words of `code` as hints, and what it imports as needs.
    pub fn add_imports_of(&mut self, code: &Outline) {
        self.imports.extend(code.imports.iter().cloned());
        let imported = code.imports.iter().flat_map(|import| &import.names);
        let words = code.uses.iter().chain(&code.members).chain(imported);
        self.hints.extend(words.cloned());
    }
}

impl Walk<'_> {
    pub fn has(&self, file: usize) -> bool {
        self.reach.files.contains(&file)
    }

    /// Whether the file is out of bounds for the code that asks right now.
    pub fn is_barred(&self, file: usize) -> bool {
        self.is_for_course && self.search.barred.contains(&file)
    }

    pub fn add(&mut self, file: usize) {
        if !self.has(file) {
            self.reach.files.push(file);
        }
    }

    pub fn path(&self, file: usize) -> String {
        self.graph.path(file, self.search.home).into_owned()
    }

    pub fn search_in(&mut self, folder: &str) {
        if !self.reach.search_folders.iter().any(|own| own == folder) {
            self.reach.search_folders.push(folder.to_owned());
        }
    }

    /// Whether one of `offers` may be taken although it is not near.
    ///
    /// Before a stand-in counts, the student's own code is looked for everywhere.
    pub fn may_look_far(&self, offers: &[Offer]) -> bool {
        let stands_in = |offer: &Offer| self.graph.owner(offer.file) == Owner::StandIn;
        self.search.looks_far || offers.iter().any(stands_in)
    }

    /// Adds the best of `offers` for code in `folder`, and notes the others that might have been meant.
    pub fn take_best(&mut self, folder: &str, offers: &[Offer]) -> Option<usize> {
        let merit = |offer: &Offer| {
            (
                self.has(offer.file),
                self.search.favourites.contains(&offer.file),
                self.graph.owner(offer.file) != Owner::StandIn,
                offer.is_near,
                nearness(folder, &self.path(offer.file)),
                offer.is_named,
            )
        };
        let allowed = offers.iter().filter(|offer| !self.is_barred(offer.file));
        let ranked = allowed.map(|offer| (Reverse(merit(offer)), offer));
        let ranked = ranked.sorted_by_key(|(merit, _)| *merit).collect_vec();
        let (best_merit, best) = *ranked.first()?;
        if self.has(best.file) {
            return Some(best.file);
        }
        for (merit, other) in &ranked[1..] {
            let differs = self.graph.file(other.file).bytes != self.graph.file(best.file).bytes;
            let is_students = self.graph.owner(other.file) == Owner::Student;
            if differs && is_students && other.is_near == best.is_near {
                self.reach.alternatives.push(Alternative {
                    file: other.file,
                    is_tied: *merit == best_merit,
                });
            }
        }
        self.add(best.file);
        Some(best.file)
    }
}
