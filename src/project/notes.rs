//! Tells students and tutors which files were taken, and why.

use itertools::Itertools;

use super::anchors::Aim;
use super::claims::Claim;
use super::code::Code;
use super::extent::{Breadth, is_test};
use super::listing::Listing;
use super::upload::{MOST_NAMED, Project, Reading};
use crate::model::{Finding, Note, RuntimeKind, Sign, Syntax};
use crate::runtime::Sources;
use crate::source::{Owner, Reach, Starts};
use crate::text::file_name;

/// A semester's repository would otherwise fill the feedback with notes.
const MOST_LEFT_OUT: usize = 20;

impl Project<'_> {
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
        match self.lacks_folder() {
            true => Finding::TaskUnclear {
                expected: self.expected_names(),
                files,
            },
            false => Finding::SeveralPrograms { candidates: files },
        }
    }

    pub(super) fn notes_on_files(
        &self,
        code: &Code,
        reach: &Reach,
        listing: &Listing,
    ) -> Vec<Note> {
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

    pub(super) fn notes_on_choice(
        &self,
        reading: &Reading,
        sources: &Sources,
        unused: &[usize],
    ) -> Vec<Note> {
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
