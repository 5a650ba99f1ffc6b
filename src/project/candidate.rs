//! Makes the sources of a reading, and the notes that say what was taken and why.

use itertools::Itertools;

use super::anchors::Aim;
use super::claims::Claim;
use super::code::Code;
use super::extent::{Breadth, is_test};
use super::folders::Place;
use super::listing::Listing;
use super::surroundings::Setting;
use super::upload::{MOST_NAMED, Project, Reading};
use crate::model::{File, Finding, Note, RuntimeKind, Sign, Syntax};
use crate::runtime::{Sources, runtime_of};
use crate::source::{Owner, Reach, Starts, common_folder};
use crate::text::{file_name, split_folder};

/// A semester's repository would otherwise fill the feedback with notes.
const MOST_LEFT_OUT: usize = 20;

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

    pub(super) fn several_programs<'r>(
        &self,
        readings: impl IntoIterator<Item = &'r Reading>,
    ) -> Finding {
        let names = readings.into_iter().flat_map(|reading| {
            let code = &self.codes[reading.code];
            let further = reading.roots.iter().filter(|&&file| file != reading.anchor);
            let further = further.map(move |&file| self.shown_path(code, file));
            [reading.name.clone()].into_iter().chain(further)
        });
        let files = a_few(names.unique().collect());
        let lacks_folder = self.brief().folder.is_some() && !self.places.contains(&Place::Inside);
        match lacks_folder {
            true => Finding::TaskUnclear {
                expected: self.expected_names(),
                files,
            },
            false => Finding::SeveralPrograms { candidates: files },
        }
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
        let root = common_folder(
            paths
                .iter()
                .map(|path| &**path)
                .chain(listed)
                .chain(folders),
        );
        let mut sources = self.sources(reading, reach, root);

        let mut notes = self.notes_on_files(code, reach, listing);
        let runtime = runtime_of(language);
        let text = sources.files().map(File::text).join("\n");
        let setting = Setting {
            upload: &self.upload,
            language,
            sources: &sources,
            text: &text,
            root,
            home: graph.source_root(reading.anchor),
            holds_sources: runtime.looks_at_own_folder(&text, language),
            is_generous: reading.is_generous,
        };
        sources.surroundings = setting.surroundings(&mut notes).into();
        let unused = self.unused(code, reach, listing);
        notes.extend(self.notes_on_choice(reading, &sources, &unused));
        let sources = runtime.arrange(sources, language, &mut notes)?;

        let readable = unused
            .into_iter()
            .filter(|&file| !graph.outline(file).is_test);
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
            surroundings: Default::default(),
        }
    }

    /// The task's own files in this language that the program does not reach.
    fn unused(&self, code: &Code, reach: &Reach, listing: &Listing) -> Vec<usize> {
        let is_unused = |file: &usize| {
            !reach.files.contains(file) && listing.origins.contains(&code.origins[*file])
        };
        code.students_files().filter(is_unused).collect()
    }

    fn notes_on_files(&self, code: &Code, reach: &Reach, listing: &Listing) -> Vec<Note> {
        let graph = &code.graph;
        let is_reached = |origin: usize| {
            reach
                .files
                .iter()
                .any(|&file| code.origins.get(file) == Some(&origin))
        };
        let is_of_interest = |origin: usize, note: &Note| match note {
            Note::Encoding { .. } => is_reached(origin),
            Note::Replaced { .. } => !matches!(self.claims[origin], Claim::Others { .. }),
            _ => listing.origins.contains(&origin),
        };
        let own = code
            .notes
            .iter()
            .filter(|(origin, note)| is_of_interest(*origin, note));
        let mut notes = own
            .map(|(_, note)| self.with_shown_path(note))
            .collect_vec();

        let unused = self.unused(code, reach, listing).into_iter();
        let left_out = unused.filter(|&file| is_in_the_way(code, file));
        let left_out = left_out
            .take(MOST_LEFT_OUT)
            .map(|file| self.shown_path(code, file));
        notes.extend(left_out.map(|file| Note::LeftOut { file }));

        let stand_ins = reach
            .files
            .iter()
            .filter(|&&file| graph.owner(file) == Owner::StandIn);
        let stand_ins = stand_ins
            .map(|&file| file_name(code.path(file)).to_owned())
            .unique();
        notes.extend(stand_ins.map(|file| Note::StoodIn { file }));
        notes
    }

    fn with_shown_path(&self, note: &Note) -> Note {
        let mut note = note.clone();
        if let Note::Encoding { file, .. } | Note::Replaced { file } | Note::LeftOut { file } =
            &mut note
        {
            *file = self.shown(file);
        }
        note
    }

    fn notes_on_choice(&self, reading: &Reading, sources: &Sources, unused: &[usize]) -> Vec<Note> {
        let code = &self.codes[reading.code];
        let graph = &code.graph;
        let language = graph.language;
        let mut notes = Vec::new();
        // In Java the class files tell that.
        let has_classes = language.syntax.is_some_and(Syntax::is_typed_by_classes);
        if let (Some(expected), Some(start), Some(found)) =
            (&language.main, reading.start, &sources.main)
            && !has_classes
            && !language.expects_main_in(code.path(start))
        {
            notes.push(Note::OtherMain {
                expected: expected.clone(),
                found: found.clone(),
            });
        }
        let is_program =
            |&&file: &&usize| graph.starts(file) == Starts::Yes && !graph.outline(file).is_test;
        let others = unused.iter().filter(is_program).take(MOST_NAMED);
        let others = others
            .map(|&file| self.shown_path(code, file))
            .collect_vec();
        let is_guessed =
            self.aim(code) == Aim::Start && reading.sign < Sign::Main && !others.is_empty();
        let has_passed_over = unused
            .iter()
            .any(|&file| !is_test(code, file) && !is_in_the_way(code, file));
        let is_inferred = self.briefs.len() > 1 && reading.sign < Sign::Name;
        if is_guessed {
            let chosen = reading.name.clone();
            notes.push(Note::ProgramGuessed { chosen, others });
        }
        if (is_inferred || (has_passed_over && !is_guessed)) && reading.sign != Sign::Chosen {
            let reached = self.reach(reading, Breadth::Near).files.into_iter();
            let own = reached.filter(|&file| graph.owner(file) == Owner::Student);
            let files = a_few(own.map(|file| self.shown_path(code, file)).collect());
            notes.push(Note::FilesPicked {
                files,
                why: reading.sign,
            });
        }
        notes
    }
}

/// Compiled together with the program, as an IDE would, this file would have broken the build.
fn is_in_the_way(code: &Code, file: usize) -> bool {
    let graph = &code.graph;
    let outline = graph.outline(file);
    let is_broken = outline.has_errors && graph.syntax().is_some_and(Syntax::is_typed_by_classes);
    let is_second_main =
        outline.starts == Starts::Yes && graph.language.runtime == RuntimeKind::Native;
    let is_module_info = file_name(code.path(file)) == "module-info.java";
    outline.is_test || is_broken || is_second_main || is_module_info
}

fn a_few(mut paths: Vec<String>) -> Vec<String> {
    if paths.len() > MOST_NAMED {
        paths.truncate(MOST_NAMED);
        paths.push("…".to_owned());
    }
    paths
}
