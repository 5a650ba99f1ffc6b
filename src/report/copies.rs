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
    pub groups: Vec<Vec<(&'a SubmissionResult, Code<'a>)>>,
    pub largest_group: usize,
}

/// A file's hash, and how many of its tokens count.
type Shape = ([u8; 32], usize);

pub fn find(results: &Results) -> Copies<'_> {
    let largest_group = SMALL_GROUP.max(results.submissions.len() / SMALL_PART);
    // A team's members are one author.
    let authors = results.submissions.iter().unique_by(|one| {
        one.origin
            .team
            .as_ref()
            .map(|team| (team, true))
            .unwrap_or((one.origin.shared_id.as_ref().unwrap_or(&one.id), false))
    });
    let programs = authors
        .flat_map(|one| {
            one.programs()
                .into_iter()
                .map(move |code| (one, code, code.sources.iter().map(shape).collect_vec()))
        })
        .collect_vec();
    let uses = programs
        .iter()
        .flat_map(|(_, code, shapes)| shapes.iter().unique().map(|shape| (code.task, shape)))
        .counts();
    let provided: HashSet<Shape> = results.provided.iter().map(shape).collect();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (submission, code, shapes) in &programs {
        let own = shapes
            .iter()
            .filter(|shape| {
                !provided.contains(shape) && uses[&(code.task, *shape)] <= largest_group
            })
            .sorted()
            .collect_vec();
        let length: usize = own.iter().map(|(_, tokens)| tokens).sum();
        if length >= FEWEST_TOKENS {
            groups
                .entry((length, code.task, own))
                .or_default()
                .push((*submission, *code));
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

/// Each name becomes the number of its first appearance.
fn shape(source: &SourceText) -> Shape {
    let text = regex!(r"(?m)^\s*(package [\w.]+;|import [\w.* ]+;?|#\s*include\s*\S+)")
        .replace_all(&source.text, "");
    let (mut hasher, mut names, mut count) = (blake3::Hasher::new(), HashMap::new(), 0);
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
