//! The parts of a program that the parser did not understand, and what they might hide.

use std::collections::{BTreeMap, HashSet};

use super::constructs::is;
use super::tree::{Node, Tree};
use crate::model::Construct;

pub struct Gaps<'t> {
    gaps: Vec<Gap<'t>>,
    is_affected: Vec<bool>,
    is_unparsed: Vec<bool>,
}

#[derive(Clone, Copy)]
pub struct Gap<'t> {
    /// Where the parser stumbled.
    pub cause: Node<'t>,
    /// How far its tree may be wrong because of that.
    pub region: Node<'t>,
}

impl<'t> Gaps<'t> {
    pub fn find(tree: &'t Tree) -> Self {
        let mut gaps = BTreeMap::new();
        let mut is_unparsed = Vec::new();
        for node in tree.nodes() {
            let is_cause = node.entry().is_error || node.entry().is_opaque;
            is_unparsed.push(
                is_cause
                    || node
                        .parent()
                        .is_some_and(|parent| is_unparsed[parent.index]),
            );
            if is_cause {
                let region = if node.entry().is_error {
                    region_around(node)
                } else {
                    node
                };
                gaps.entry(region.index).or_insert(Gap {
                    cause: node,
                    region,
                });
            }
        }
        let mut is_affected = Vec::new();
        for node in tree.nodes() {
            is_affected.push(
                gaps.contains_key(&node.index)
                    || node
                        .parent()
                        .is_some_and(|parent| is_affected[parent.index]),
            );
        }
        // The outer of two gaps covers the inner one.
        gaps.retain(|_, gap| {
            gap.region
                .parent()
                .is_none_or(|parent| !is_affected[parent.index])
        });
        Self {
            gaps: gaps.into_values().collect(),
            is_affected,
            is_unparsed,
        }
    }

    /// Whether the node may be something other than it seems.
    pub fn is_unparsed(&self, node: Node) -> bool {
        self.is_unparsed[node.index]
    }

    /// Whether the node may stand elsewhere than it seems.
    pub fn affect(&self, node: Node) -> bool {
        self.is_affected[node.index]
    }

    pub fn cause_for(&self, node: Node) -> Option<Node<'t>> {
        let around = |gap: &&Gap| (gap.region.index..gap.region.entry().end).contains(&node.index);
        self.gaps.iter().find(around).map(|gap| gap.cause)
    }

    /// The gaps in which one of `words` is written. `None` asks for all of them.
    pub fn that_may_hide(&self, words: Option<&HashSet<&str>>) -> Vec<Gap<'t>> {
        let may_hide = |gap: &Gap| {
            let text = gap.region.text();
            let is_sign = |character: char| !character.is_alphanumeric() && character != '_';
            let mut written = text.split(is_sign).chain(text.matches(is_sign));
            // In Java, a word can be spelt with escapes.
            text.contains("\\u")
                || words.is_none_or(|words| written.any(|word| words.contains(word)))
        };
        self.gaps.iter().copied().filter(may_hide).collect()
    }
}

/// The function around an error, or else its top-level statement.
fn region_around(error: Node) -> Node {
    let is_limit = |node: &Node| {
        is(*node, Construct::Function)
            || node.parent().is_none_or(|parent| parent.parent().is_none())
    };
    std::iter::once(error)
        .chain(error.ancestors())
        .find(is_limit)
        .unwrap_or(error)
}
