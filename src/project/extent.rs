//! Which files a reading comes to.

use itertools::Itertools;

use super::claims::Claim;
use super::code::Code;
use super::names::is_named_as_test;
use super::upload::{Allowance, Project, Reading};
use crate::model::{Language, Sign};
use crate::source::{Needs, Owner, Reach, Search, Starts};
use crate::text::split_folder;

/// How far the search for files goes. The compiler decides: the first at which a program builds counts.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Breadth {
    /// What a compiler would find by itself.
    Near,
    /// Also a name that only another folder has. It might instead mean something of the language's own.
    Far,
    /// Also the files beside those, in case a macro or reflection has hidden a use.
    Neighbours,
}

/// Two readings for which this is equal are the same program.
#[derive(PartialEq)]
pub struct Identity {
    code: usize,
    start: Option<usize>,
    files: Vec<usize>,
    called: Vec<usize>,
    displaced: Option<usize>,
    allowance: Allowance,
}

impl Project<'_> {
    pub(super) fn reach(&self, reading: &Reading, breadth: Breadth) -> Reach {
        let code = &self.codes[reading.code];
        let graph = &code.graph;
        let mut roots = Vec::from_iter(
            reading
                .start
                .into_iter()
                .chain(reading.roots.iter().copied()),
        );
        roots.extend(graph.owned_by(Owner::Course));
        if finds_files_itself(graph.language) {
            roots.extend(self.whole_folder(code, reading));
            roots.extend(graph.owned_by(Owner::StandIn));
        }
        let is_generous = reading.allowance == Allowance::Generous;
        let is_wide = is_generous || breadth == Breadth::Neighbours;
        let is_barred =
            |file: &usize| self.is_outside(code, *file) && !is_generous && *file != reading.anchor;
        let barred = code.students_files().filter(is_barred).collect_vec();
        let search = |roots: &[usize]| {
            graph.reach(&Search {
                roots,
                home: split_folder(code.path(reading.anchor)).0,
                needs: code.needs,
                favourites: &reading.favourites,
                barred: &barred,
                looks_far: is_wide || breadth == Breadth::Far,
            })
        };
        let reach = search(&roots);
        if !is_wide {
            return reach;
        }
        let folders = reach
            .files
            .iter()
            .filter(|&&file| graph.owner(file) == Owner::Student);
        let folders = folders
            .map(|&file| split_folder(code.path(file)).0)
            .collect_vec();
        let is_neighbour = |&file: &usize| {
            !reach.files.contains(&file)
                && folders.contains(&split_folder(code.path(file)).0)
                && self.is_free(code, file)
                && graph.starts(file) != Starts::Yes
                && !is_test(code, file)
        };
        let neighbours = code.students_files().filter(is_neighbour);
        search(&with_those_that_fit(code, reach.files.clone(), neighbours))
    }

    /// All the code that the reading comes to, to be searched for the names of files.
    pub(super) fn reached_text(&self, reading: &Reading) -> String {
        let graph = &self.codes[reading.code].graph;
        let reached = self.reach(reading, Breadth::Far).files.into_iter();
        reached.map(|file| graph.file(file).text()).join("\n")
    }

    pub(super) fn identity(&self, reading: &Reading) -> Identity {
        let reach = self.reach(reading, Breadth::Far);
        let displaced = self.displaced(reading, &reach);
        let files = reach.files.into_iter().sorted().collect_vec();
        Identity {
            code: reading.code,
            start: reading.start,
            files,
            called: reach.called,
            displaced,
            allowance: reading.allowance,
        }
    }

    /// The file that the course's code asks for by name, if the reading's anchor is another version of it.
    pub(super) fn displaced(&self, reading: &Reading, reach: &Reach) -> Option<usize> {
        let code = &self.codes[reading.code];
        let graph = &code.graph;
        let is_asked_for = |file: usize| graph.is_imported_by(file, &code.all_needs);
        if reading.start == Some(reading.anchor)
            || reading.roots != [reading.anchor]
            || is_asked_for(reading.anchor)
        {
            return None;
        }
        let is_other_version = |&file: &usize| {
            let mut definitions = graph.outline(reading.anchor).definitions.iter();
            graph.owner(file) == Owner::Student
                && is_asked_for(file)
                && code.is_source(file) == code.is_source(reading.anchor)
                && definitions
                    .any(|own| !own.is_variable() && graph.outline(file).defines(&own.name))
        };
        reach.files.iter().copied().find(is_other_version)
    }

    /// The student's files that one of theirs reaches by itself.
    pub(super) fn used_by(&self, code: &Code, file: usize) -> Vec<usize> {
        let reach = code.graph.reach(&Search {
            roots: &[file],
            home: split_folder(code.path(file)).0,
            needs: &Needs::default(),
            favourites: &[],
            barred: &[],
            looks_far: false,
        });
        let is_other = |&other: &usize| other != file && code.graph.owner(other) == Owner::Student;
        reach.files.into_iter().filter(is_other).collect()
    }

    /// Whether nothing says that the file is meant for something else.
    pub(super) fn is_free(&self, code: &Code, file: usize) -> bool {
        let is_ruled_out =
            !self.choice.is_empty() && self.claim(code, file).sign() < Some(Sign::Chosen);
        matches!(self.claim(code, file), Claim::Own(_) | Claim::Unclaimed) && !is_ruled_out
    }

    /// Where testat can't tell what the compiler will read, it gets all that lies with the program.
    fn whole_folder(&self, code: &Code, reading: &Reading) -> Vec<usize> {
        let language = code.graph.language;
        let (home, _) = split_folder(code.path(reading.anchor));
        let belongs = |&file: &usize| {
            let has_main = code.graph.starts(file) == Starts::Yes;
            let is_near = code.path(file).starts_with(home)
                || (!has_main && self.claim(code, file).sign().is_some());
            // The linker would refuse a second `main`.
            is_near && self.is_free(code, file) && !(has_main && language.compiles_all())
        };
        with_those_that_fit(
            code,
            vec![reading.anchor],
            code.students_files().filter(belongs),
        )
    }
}

/// There is no grammar for it, or the exercise builds it with a tool such as `make`.
fn finds_files_itself(language: &Language) -> bool {
    let has_own_tool =
        language.has_own_commands && !language.compile.is_empty() && !language.compiles_all();
    language.syntax.is_none() || has_own_tool
}

pub fn is_test(code: &Code, file: usize) -> bool {
    code.graph.outline(file).is_test || is_named_as_test(code.path(file))
}

fn with_those_that_fit(
    code: &Code,
    mut files: Vec<usize>,
    more: impl Iterator<Item = usize>,
) -> Vec<usize> {
    for file in more {
        let gets_in_the_way = |&own: &usize| own == file || code.graph.clash(own, file);
        if !files.iter().any(gets_in_the_way) {
            files.push(file);
        }
    }
    files
}
