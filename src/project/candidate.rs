//! Makes the sources of a reading.

use itertools::Itertools;

use super::anchors::Aim;
use super::code::Code;
use super::extent::Breadth;
use super::listing::Listing;
use super::suites;
use super::surroundings::{Setting, names};
use super::upload::{Project, Reading};
use crate::model::{File, Finding, Note, Syntax};
use crate::runtime::{Sources, Surroundings, runtime_of};
use crate::source::{Owner, Reach, common_folder};
use crate::text::{file_name, split_folder};

pub struct Candidate {
    /// Among the task's.
    pub language: usize,
    pub sources: Sources,
    pub notes: Vec<Note>,
    /// The task's files that the program does not use. A tutor still wants to read them.
    pub unused: Vec<File>,
}

impl Project<'_> {
    /// One for each breadth that makes a difference. The first that builds is the program.
    /// If none does, the errors of the one at the returned index are the student's.
    pub fn candidates(&self, reading: &Reading) -> Result<(Vec<Candidate>, usize), Finding> {
        let listing = self.listing(Some(reading));
        let reaches = [Breadth::Near, Breadth::Far, Breadth::Neighbours]
            .map(|breadth| self.reach(reading, breadth));
        let files = |reach: &Reach| reach.files.iter().copied().sorted().collect_vec();
        let of_errors = usize::from(files(&reaches[0]) != files(&reaches[1]));
        let distinct = reaches.iter().unique_by(|reach| files(reach));
        let mut candidates = distinct.map(|reach| self.candidate(reading, reach, &listing));
        let first = candidates.next().expect("there is a first breadth")?;
        let all = Vec::from_iter([first].into_iter().chain(candidates.map_while(Result::ok)));
        let of_errors = of_errors.min(all.len() - 1);
        Ok((all, of_errors))
    }

    /// For the course's own programs, among which there must be nothing to choose.
    pub fn only_candidate(&self) -> Result<Candidate, Finding> {
        let readings = self.readings()?;
        if readings.len() > 1 {
            return Err(self.several_programs(&readings));
        }
        let (mut candidates, fullest) = self.candidates(&readings[0])?;
        Ok(candidates.swap_remove(fullest))
    }

    fn candidate(
        &self,
        reading: &Reading,
        reach: &Reach,
        listing: &Listing,
    ) -> Result<Candidate, Finding> {
        let code = &self.codes[reading.code];
        let graph = &code.graph;
        let language = graph.language;
        let (home, _) = split_folder(code.path(reading.anchor));
        let paths = reach
            .files
            .iter()
            .map(|&file| graph.path(file, home))
            .collect_vec();
        let listed = listing
            .origins
            .iter()
            .map(|&index| self.upload.files[index].path.as_str());
        let folders = reach.search_folders.iter().map(String::as_str);
        let paths = paths.iter().map(|path| &**path);
        let root = common_folder(paths.chain(listed).chain(folders));
        let mut sources = self.sources(reading, reach, root);

        let mut notes = self.notes_on_files(code, reach, listing);
        let runtime = runtime_of(language);
        let text = sources.files().map(File::text).join("\n");
        let holds_sources = runtime.looks_at_own_folder(&text, language);
        // Asking the runtime takes a parse, which is not worth it without any data.
        let needs_files = holds_sources
            || self.upload.data.is_empty()
            || self.brief().has_calls()
            || runtime.may_open_files(&sources, language);
        let setting = Setting {
            upload: &self.upload,
            language,
            sources: &sources,
            text: &text,
            tests: None,
            root,
            home: graph.source_root(reading.anchor),
            holds_sources,
            needs_files,
            allowance: reading.allowance,
        };
        let surroundings = setting.surroundings(&mut notes);
        sources.for_tests = self.for_tests(setting, reading).map(Into::into);
        sources.surroundings = surroundings.into();
        let unused = self.unused(code, reach, listing);
        notes.extend(self.notes_on_choice(reading, &sources, &unused));
        let sources = runtime.arrange(sources, language, &mut notes)?;

        // A trace that names such a file means the course's.
        let is_in_a_suite = |file: usize| {
            let mut of_suites = self.brief().suites().flat_map(|suite| &suite.sources);
            of_suites.any(|own| file_name(&own.path) == file_name(code.path(file)))
        };
        let readable = unused
            .into_iter()
            .filter(|&file| !graph.outline(file).is_test && !is_in_a_suite(file));
        let for_tutor = |file: usize| {
            let path = &code.path(file)[root.len()..];
            // Java's files have moved into the folders of their packages.
            let is_taken = sources.own.iter().any(|own| own.path == path);
            let path = if is_taken {
                format!("unused/{path}")
            } else {
                path.to_owned()
            };
            File::new(path, graph.file(file).bytes.clone())
        };
        Ok(Candidate {
            language: code.language,
            unused: readable.map(for_tutor).collect(),
            sources,
            notes,
        })
    }

    /// `None` if the task has no suite.
    fn for_tests(&self, of_program: Setting, reading: &Reading) -> Option<Surroundings> {
        self.brief().suites().next()?;
        let code = &self.codes[reading.code];
        let tests = suites::text_of(self.brief().suites());
        let is_named = |folder: &str| names(&tests, folder);
        let language = code.graph.language;
        let home = match suites::may_need_no_code(code.needs, language) {
            true => Some(suites::home_without_imports(
                &self.upload,
                self.brief().suites(),
                is_named,
            )),
            false if language.syntax.is_some_and(Syntax::runs_any_file) => {
                suites::home(code.path(reading.anchor), code.needs, is_named)
            }
            false => None,
        };
        let setting = Setting {
            tests: Some(&tests),
            home: home.unwrap_or(of_program.home),
            holds_sources: true,
            ..of_program
        };
        // The program's own surroundings have given the same notes.
        Some(setting.surroundings(&mut Vec::new()))
    }

    /// With paths that start in `root`.
    fn sources(&self, reading: &Reading, reach: &Reach, root: &str) -> Sources {
        let code = &self.codes[reading.code];
        let graph = &code.graph;
        let (home, _) = split_folder(code.path(reading.anchor));
        let displaced = self.displaced(reading, reach);
        let path = |file: usize| {
            let file = displaced.filter(|_| file == reading.anchor).unwrap_or(file);
            graph.path(file, home)[root.len()..].to_owned()
        };
        let owned_by = |owners: &[Owner]| {
            let files = reach
                .files
                .iter()
                .copied()
                .filter(|&file| Some(file) != displaced);
            let files = files.filter(|&file| owners.contains(&graph.owner(file)));
            let files = files.map(|file| File::new(path(file), graph.file(file).bytes.clone()));
            files.unique_by(|file| file.path.clone()).collect_vec()
        };
        let mut own = owned_by(&[Owner::Student]);
        own.sort_by(|one, other| one.path.cmp(&other.path));
        let is_called = self.aim(code) == Aim::Call && reading.roots == [reading.anchor];
        let anchor = Some(reading.anchor).filter(|_| is_called && reach.called.is_empty());
        Sources {
            own,
            provided: owned_by(&[Owner::Course, Owner::StandIn, Owner::Copy]),
            main: reading.start.map(path),
            called: reach
                .called
                .iter()
                .copied()
                .chain(anchor)
                .map(path)
                .collect(),
            search_folders: reach
                .search_folders
                .iter()
                .map(|folder| folder[root.len()..].to_owned())
                .collect(),
            // Only the tests know which of these files matter.
            is_unchecked: self.is_all_for_the_tests(code),
            ..Sources::default()
        }
    }

    /// The task's own files in this language that the program does not reach.
    pub(super) fn unused(&self, code: &Code, reach: &Reach, listing: &Listing) -> Vec<usize> {
        let is_unused = |file: &usize| {
            !reach.files.contains(file) && listing.origins.contains(&code.origins[*file])
        };
        code.students_files().filter(is_unused).collect()
    }
}
