//! Submissions that are the same program apart from comments, layout and names.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use lazy_regex::regex;

use super::tokens::{Kind, tokens};
use crate::model::{Code, Results, SourceText, SubmissionResult};

/// Of words, literals and operators. Shorter programs come out alike by themselves.
const FEWEST_TOKENS: usize = 30;
/// A larger group is what many would write alike, unless it is a small part of the class.
const SMALL_GROUP: usize = 4;
const SMALL_PART: usize = 10;

pub struct Copies<'a> {
    /// The longest program comes first.
    pub groups: Vec<Vec<&'a Program>>,
    pub largest_group: usize,
}

/// What is remembered of one student's program for one task.
pub struct Program {
    pub id: String,
    pub name: String,
    pub attempt: Option<usize>,
    pub task: Option<String>,
    shapes: Vec<Shape>,
}

/// A file's hash, and how many of its tokens count.
type Shape = ([u8; 32], usize);

/// Gathers the programs, one submission at a time.
#[derive(Default)]
pub struct CopyFinder {
    programs: Vec<Program>,
    class_size: usize,
    /// Teams and ids, told apart by the flag.
    authors: HashSet<(String, bool)>,
}

impl Program {
    /// This takes a while, so it is a step of its own that several threads can share.
    pub fn all_of(submission: &SubmissionResult) -> Vec<Self> {
        let program = |code: Code| Self {
            id: submission.id.clone(),
            name: submission.name.clone(),
            attempt: submission.attempt,
            task: code.task.map(str::to_owned),
            shapes: code.sources.iter().map(shape).collect(),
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
        let largest_group = SMALL_GROUP.max(self.class_size / SMALL_PART);
        let uses = self.programs.iter().flat_map(|program| {
            let shapes = program.shapes.iter().unique();
            shapes.map(|shape| (&program.task, shape))
        });
        let uses = uses.counts();
        let provided: HashSet<Shape> = heading.provided.iter().map(shape).collect();
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for program in &self.programs {
            let is_own = |shape: &&Shape| {
                !provided.contains(*shape) && uses[&(&program.task, *shape)] <= largest_group
            };
            let own = program.shapes.iter().filter(is_own).sorted().collect_vec();
            let length: usize = own.iter().map(|(_, tokens)| tokens).sum();
            if length >= FEWEST_TOKENS {
                groups
                    .entry((length, &program.task, own))
                    .or_default()
                    .push(program);
            }
        }
        Copies {
            groups: groups
                .into_values()
                .rev()
                .filter(|group| group.len() > 1)
                .collect(),
            largest_group,
        }
    }
}

/// Each name becomes the number of its first appearance.
fn shape(source: &SourceText) -> Shape {
    let text = regex!(r"(?m)^\s*(package [\w.]+;|import [\w.* ]+;?|#\s*include\s*\S+)")
        .replace_all(&source.text, "");
    let mut hasher = blake3::Hasher::new();
    let mut names = HashMap::new();
    let mut count = 0;
    let mut take = |kind, text: &str| {
        let next = names.len();
        match kind {
            Kind::Name => {
                hasher.update(&names.entry(text.to_owned()).or_insert(next).to_le_bytes())
            }
            _ => hasher.update(text.as_bytes()).update(b"\n"),
        };
        count += usize::from(!"(){};,.:".contains(text));
    };
    for token in tokens(&source.path, &text) {
        let starts_its_line = || {
            text[..token.start]
                .trim_end_matches([' ', '\t'])
                .bytes()
                .next_back()
                .is_none_or(|byte| byte == b'\n')
        };
        match token.kind {
            Kind::Comment => {}
            // Python's documentation.
            Kind::Text
                if (token.text.starts_with("\"\"\"") || token.text.starts_with("'''"))
                    && starts_its_line() => {}
            // Names stand inside Python's formatted texts too.
            Kind::Text if token.text.starts_with(['f', 'F']) => {
                let fields = regex!(r"\{([^{}]*)\}")
                    .captures_iter(token.text)
                    .map(|field| field.extract::<1>().1[0]);
                fields
                    .flat_map(|field| tokens(&source.path, field))
                    .for_each(|inner| take(inner.kind, inner.text));
            }
            Kind::Text => take(Kind::Text, &token.text.replace('\'', "\"")),
            kind => take(kind, token.text),
        }
    }
    (hasher.finalize().into(), count)
}
