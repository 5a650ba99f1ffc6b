//! One upload, as one task sees it.

use super::brief::Brief;
use super::claims::{Claim, claims};
use super::code::Code;
use super::folders::{Place, lying_at, places};
use crate::model::{Choice, Finding, Repair, Sign, Submission};
use crate::text::file_name;

/// A message names no more files than these.
pub const MOST_NAMED: usize = 5;

pub struct Project<'a> {
    /// Those of all tasks of the sheet.
    pub(super) briefs: &'a [Brief<'a>],
    pub(super) index: usize,
    pub(super) upload: Submission,
    /// One for each of the upload's sources.
    pub(super) claims: Vec<Claim>,
    /// Likewise.
    pub(super) places: Vec<Place>,
    /// One for each of the task's languages in which something was handed in.
    pub(super) codes: Vec<Code<'a>>,
    /// What a tutor has chosen for this task.
    pub(super) choice: Vec<String>,
    /// The sources that the choice names one by one, and not by their folder.
    pub(super) hand_picked: Vec<usize>,
    /// Why no file can be graded, whatever it holds.
    pub(super) refusal: Option<Finding>,
}

/// One way to find the task's program in the upload. Its files are indices into the graph of its `code`.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// The files that set it apart from the others, as a message names them.
    pub name: String,
    pub(super) code: usize,
    /// The student's file that the program is built around.
    pub(super) anchor: usize,
    /// The file in which the program starts, if any case starts it.
    pub(super) start: Option<usize>,
    pub(super) roots: Vec<usize>,
    /// They win over other files that define the same.
    pub(super) favourites: Vec<usize>,
    pub(super) allowance: Allowance,
    pub(super) sign: Sign,
}

/// Which files a reading gets. A run with any but the usual ones can only open a mark.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Allowance {
    Usual,
    /// Also files that it shows no need for, or that lie outside the `folder`.
    Generous,
    /// Data files lie only where the student had them, and under no further path.
    Literal,
}

impl<'a> Project<'a> {
    /// For the task with this `index`. `choices` are the tutors' for this upload.
    pub fn new(
        briefs: &'a [Brief<'a>],
        index: usize,
        mut upload: Submission,
        choices: &[Choice],
    ) -> Self {
        let brief = &briefs[index];
        let is_for_it =
            |choice: &&Choice| choice.task.is_none() || choice.task.as_deref() == brief.name;
        let choice = choices
            .iter()
            .filter(is_for_it)
            .max_by_key(|choice| choice.task.is_some());
        if let Some(choice) = choice {
            settle_two_versions(&mut upload, choice);
        }
        let places = places(&upload, brief.folder);
        let languages = 0..brief.languages.len();
        let mut project = Self {
            briefs,
            index,
            claims: claims(briefs, index, &upload.files, &places),
            codes: Vec::from_iter(
                languages.filter_map(|language| Code::read(brief, language, &upload)),
            ),
            places,
            upload,
            choice: Vec::new(),
            hand_picked: Vec::new(),
            refusal: None,
        };
        project.set_aside_what_is_not_the_students();
        project.set_aside_copies_of_suites();
        for other in choices.iter().filter(|choice| !is_for_it(choice)) {
            project.leave_to_another_task(other);
        }
        if let Some(choice) = choice {
            project.follow(choice);
        }
        project
    }

    pub(super) fn brief(&self) -> &'a Brief<'a> {
        &self.briefs[self.index]
    }

    pub(super) fn claim(&self, code: &Code, file: usize) -> Claim {
        self.claims[code.origins[file]]
    }

    /// Whether the task names a `folder`, and nothing in the upload is called so.
    pub(super) fn lacks_folder(&self) -> bool {
        self.brief().folder.is_some() && !self.places.contains(&Place::Inside)
    }

    /// Whether it lies outside the `folder` that is to be graded.
    pub(super) fn is_outside(&self, code: &Code, file: usize) -> bool {
        !self.places[code.origins[file]].is_eligible()
    }

    /// In a sheet, a copy of what the course gives for one task is no program for any other.
    fn set_aside_what_is_not_the_students(&mut self) {
        if self.brief().name.is_none() {
            return;
        }
        let languages = self.briefs.iter().flat_map(|brief| brief.languages);
        let given = Vec::from_iter(languages.flat_map(|language| &language.provided));
        let stand_ins = self.briefs.iter().flat_map(|brief| brief.languages);
        let stand_ins = Vec::from_iter(stand_ins.flat_map(|language| &language.stand_ins));
        for (file, claim) in self.upload.files.iter().zip(&mut self.claims) {
            let is_the_same = given
                .iter()
                .chain(&stand_ins)
                .any(|own| own.bytes == file.bytes);
            let is_named_so = given
                .iter()
                .any(|own| file_name(&own.path) == file_name(&file.path));
            if is_the_same || (is_named_so && *claim == Claim::Unclaimed) {
                *claim = Claim::Excluded;
            }
        }
    }

    /// A student's project has the course's tests in it. A changed file that is no test may be their solution.
    fn set_aside_copies_of_suites(&mut self) {
        let of_suites = Vec::from_iter(self.brief().suites().flat_map(|suite| &suite.sources));
        for code in &self.codes {
            for file in code.students_files() {
                let own = code.graph.file(file);
                let mut namesakes = of_suites
                    .iter()
                    .filter(|it| file_name(&it.path) == file_name(&own.path));
                let is_a_copy =
                    namesakes.any(|it| it.bytes == own.bytes || code.graph.outline(file).is_test);
                if is_a_copy && !own.bytes.is_empty() {
                    self.claims[code.origins[file]] = Claim::Excluded;
                }
            }
        }
    }

    fn leave_to_another_task(&mut self, choice: &Choice) {
        for index in choice
            .grade
            .iter()
            .flat_map(|path| lying_at(path, &self.upload))
        {
            if self.claims[index] == Claim::Unclaimed {
                self.claims[index] = Claim::Others { is_guess: false };
            }
        }
    }

    /// A choice for a whole sheet only picks among the files that a task has anyway.
    fn follow(&mut self, choice: &Choice) {
        let is_for_this_task = choice.task.as_deref() == self.brief().name;
        for path in &choice.grade {
            let found = lying_at(path, &self.upload);
            if found.is_empty() {
                self.refusal = Some(Finding::ChoiceMissing { path: path.clone() });
            }
            for index in found {
                if !is_for_this_task && self.claims[index].sign().is_none() {
                    continue;
                }
                self.claims[index] = Claim::Own(Sign::Chosen);
                self.places[index] = Place::Inside;
                self.choice.clone_from(&choice.grade);
                let name = file_name(&self.upload.files[index].path);
                self.hand_picked
                    .extend(name.eq_ignore_ascii_case(file_name(path)).then_some(index));
            }
        }
    }
}

/// Of two files that a platform has told apart, the chosen one gets the name that both had.
fn settle_two_versions(upload: &mut Submission, choice: &Choice) {
    for (first, second) in std::mem::take(&mut upload.two_versions) {
        let chosen = choice.grade.iter().flat_map(|path| lying_at(path, upload));
        let chosen = Vec::from_iter(chosen.map(|index| upload.files[index].path.clone()));
        match (chosen.contains(&first), chosen.contains(&second)) {
            (true, false) => upload.files.retain(|file| file.path != second),
            (false, true) => {
                upload.files.retain(|file| file.path != first);
                for file in upload.files.iter_mut().filter(|file| file.path == second) {
                    file.path.clone_from(&first);
                }
                upload.repairs.push(Repair::PlatformName {
                    from: second,
                    to: first,
                });
            }
            _ => upload.two_versions.push((first, second)),
        }
    }
}
