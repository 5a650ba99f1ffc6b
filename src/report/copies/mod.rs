//! Submissions that are the same program apart from comments, layout and names.

mod grammars;
mod pieces;
mod shape;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

pub use self::shape::add_shapes;
use self::shape::shapes;
use crate::model::{Code, Results, Shape, SubmissionResult};

/// Of words, literals and operators. Shorter programs come out alike by themselves.
const SHORT: usize = 30;
/// A larger group is widely shared, unless it is a small part of the class.
const SMALL_GROUP: usize = 4;
const SMALL_PART: usize = 10;

pub struct Copies<'a> {
    /// Those that say the most come first.
    pub groups: Vec<Group<'a>>,
}

pub struct Group<'a> {
    pub programs: Vec<&'a Program>,
    pub is_widely_shared: bool,
    pub is_short: bool,
}

/// What is remembered of one student's program for one task.
pub struct Program {
    pub id: String,
    pub name: String,
    pub attempt: Option<usize>,
    pub task: Option<String>,
    shapes: Vec<Shape>,
}

/// Gathers the programs, one submission at a time.
#[derive(Default)]
pub struct CopyFinder {
    programs: Vec<Program>,
    class_size: usize,
    /// Teams and ids, told apart by the flag.
    authors: HashSet<(String, bool)>,
}

impl Program {
    /// This can take a while, so it is a step of its own that several threads can share.
    pub fn all_of(submission: &SubmissionResult) -> Vec<Self> {
        let program = |code: Code| Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            attempt: submission.attempt,
            task: code.task.map(str::to_owned),
            shapes: shapes(code.sources),
        };
        submission.programs().into_iter().map(program).collect()
    }
}

impl CopyFinder {
    pub fn add(&mut self, submission: &SubmissionResult, programs: Vec<Program>) {
        self.class_size += 1;
        // A team's members are one author.
        let origin = &submission.origin;
        let author = origin
            .team
            .as_ref()
            .or(origin.shared_id.as_ref())
            .unwrap_or(&submission.id);
        if self.authors.insert((author.clone(), origin.team.is_some())) {
            self.programs.extend(programs);
        }
    }

    pub fn find(&self, heading: &Results) -> Copies<'_> {
        let most_in_small_group = SMALL_GROUP.max(self.class_size / SMALL_PART);
        let uses = self.programs.iter().flat_map(|program| {
            let shapes = program.shapes.iter().unique();
            shapes.map(|shape| (&program.task, shape))
        });
        let uses = uses.counts();
        let provided: HashSet<Shape> = shapes(&heading.provided).into_iter().collect();
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for program in &self.programs {
            let is_own = |shape: &&Shape| shape.length > 0 && !provided.contains(*shape);
            let own = program.shapes.iter().filter(is_own).sorted().collect_vec();
            // A helper that half the class has hides no copy, even if only one of the two handed it in.
            let is_rare = |shape: &&Shape| uses[&(&program.task, *shape)] <= most_in_small_group;
            let rare = own.iter().copied().filter(is_rare).collect_vec();
            let compared = if length_of(&rare) >= SHORT { rare } else { own };
            alike
                .entry((Reverse(length_of(&compared)), &program.task, compared))
                .or_default()
                .push(program);
        }
        let groups = alike
            .into_iter()
            .filter(|((Reverse(length), ..), programs)| *length > 0 && programs.len() > 1)
            .map(|((Reverse(length), ..), programs)| Group {
                is_widely_shared: programs.len() > most_in_small_group,
                is_short: length < SHORT,
                programs,
            });
        let by_weight = groups.sorted_by_key(|group| (group.is_short, group.is_widely_shared));
        Copies {
            groups: by_weight.collect(),
        }
    }
}

fn length_of(shapes: &[&Shape]) -> usize {
    shapes.iter().map(|shape| shape.length).sum()
}
