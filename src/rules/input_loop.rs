//! Finds the loop that takes a program's input round by round.
//!
//! A loop that only asks again after a bad line reads input too, and so does one that offers
//! another game. What sets the input loop apart is that it counts its rounds.

use std::collections::{BTreeSet, HashSet};

use super::calls::{Call, Names, function_name};
use super::constructs::{is, left_by};
use super::graph::Graph;
use super::parse::TooLarge;
use super::reading;
use super::tree::{Node, Tree};
use super::truth::Truth;
use super::variables::{Change, Variable, Variables};
use crate::model::Construct;

const MOST_READING_LOOPS: usize = 50;

/// The loops that could be the input loop. A rule has to hold, or fail, for all of them.
pub struct Candidates<'t> {
    pub loops: Vec<InputLoop<'t>>,
    /// The rounds could also come from recursion, or there is no loop that reads.
    pub may_be_none: bool,
    pub reads_at_all: bool,
}

pub struct InputLoop<'t> {
    pub node: Node<'t>,
    memory: Memory,
    /// The functions that a round may run.
    calls: BTreeSet<usize>,
    changed: HashSet<Variable<'t>>,
    /// Stepped, tested and never reset.
    counters: HashSet<Variable<'t>>,
}

/// What a loop carries from one round into the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Memory {
    Nothing,
    Something,
    Counter,
}

pub fn find<'t>(
    tree: &'t Tree,
    names: &Names<'t>,
    graph: &Graph,
) -> Result<Candidates<'t>, TooLarge> {
    let reads = reading::find(tree, names, graph);
    let reads_each_round = |node: &Node| {
        reading::walks_over_stdin(*node) || repeated_parts(*node).any(|part| reads[part.index])
    };
    let mut nodes: Vec<Node> = tree
        .nodes()
        .filter(|node| is(*node, Construct::Loop))
        .filter(reads_each_round)
        .collect();
    if nodes.len() > MOST_READING_LOOPS {
        return Err(TooLarge);
    }
    drop_unused(&mut nodes, tree, graph);

    let is_tested = tested_nodes(tree);
    let mut loops: Vec<InputLoop> = nodes
        .into_iter()
        .map(|node| InputLoop::new(node, tree, &names.variables, graph, &is_tested))
        .collect();
    let best = loops
        .iter()
        .map(|found| found.memory)
        .max()
        .unwrap_or(Memory::Nothing);
    let likeliest: Vec<Node> = loops
        .iter()
        .filter(|found| found.memory == best)
        .map(|found| found.node)
        .collect();
    // A loop around the likeliest one may count in a way that was not seen.
    loops.retain(|found| {
        found.memory == best
            || (found.memory > Memory::Nothing && likeliest.iter().any(|inner| found.runs(*inner)))
    });

    let reads_recursively = tree
        .nodes()
        .filter(|node| graph.is_recursive(*node) != Truth::No)
        .any(|call| reads[call.index]);
    let may_be_none = loops.is_empty() || (best < Memory::Counter && reads_recursively);
    Ok(Candidates {
        loops,
        may_be_none,
        reads_at_all: reads.contains(&true),
    })
}

/// Drops the loops in functions that nothing calls, unless that would leave none.
fn drop_unused(loops: &mut Vec<Node>, tree: &Tree, graph: &Graph) {
    let is_start = |node: &Node| {
        node.function()
            .is_none_or(|function| function_name(function) == "main")
    };
    let called = graph.run_by(tree.nodes().filter(is_start));
    let is_used = |node: &Node| {
        is_start(node)
            || node
                .entry()
                .function
                .is_some_and(|function| called.contains(&function))
    };
    if loops.iter().any(is_used) {
        loops.retain(is_used);
    }
}

/// A loop without what runs only before or after its rounds, such as `int i = 0`.
fn repeated_parts(node: Node) -> impl Iterator<Item = Node> {
    // The body of a Python comprehension stands beside its `for`.
    let comprehension = node.parent().filter(|_| node.kind() == "for_in_clause");
    let parts = node
        .children()
        .chain(comprehension.and_then(|outer| outer.child("body")));
    parts.filter(|part| matches!(part.field(), "condition" | "update" | "body"))
}

/// For each node, whether its value goes into a condition, a comparison or a result.
fn tested_nodes(tree: &Tree) -> Vec<bool> {
    let mut is_tested = Vec::new();
    for node in tree.nodes() {
        let compares = node
            .child("operator")
            .is_some_and(|operator| ["<", "<=", ">", ">=", "==", "!="].contains(&operator.text()));
        let tests = compares
            || node.field() == "condition"
            || matches!(node.kind(), "comparison_operator" | "return_statement");
        is_tested.push(tests || node.parent().is_some_and(|parent| is_tested[parent.index]));
    }
    is_tested
}

impl<'t> InputLoop<'t> {
    fn new(
        node: Node<'t>,
        tree: &'t Tree,
        variables: &Variables<'t>,
        graph: &Graph,
        is_tested: &[bool],
    ) -> Self {
        let own = || repeated_parts(node).flat_map(Node::subtree);
        let calls = graph.run_by(own());
        // A loop that calls its own function again would seem to reset its own variables.
        let called = tree
            .nodes()
            .filter(|other| other.function() != node.function())
            .filter(|other| {
                other
                    .entry()
                    .function
                    .is_some_and(|function| calls.contains(&function))
            });
        let round: Vec<Node> = own().chain(called).collect();

        let changes: Vec<_> = round
            .iter()
            .filter_map(|node| variables.change_at(*node))
            .collect();
        let changed: HashSet<Variable> = changes.iter().map(|(variable, _)| *variable).collect();
        let reset: HashSet<Variable> = changes
            .iter()
            .filter(|(_, change)| *change == Change::Reset)
            .map(|(variable, _)| *variable)
            .collect();
        let carried: HashSet<Variable> = changed.difference(&reset).copied().collect();
        let tested = round
            .iter()
            .filter(|node| is_tested[node.index])
            .filter_map(|node| variables.of(*node));
        let mut counters: HashSet<Variable> = tested
            .filter(|variable| carried.contains(variable))
            .collect();

        let mut changed = changed;
        let is_bounded = is(node, Construct::ForEach) && !reading::walks_over_stdin(node);
        let items = node
            .child("name")
            .or(node.child("left"))
            .into_iter()
            .flat_map(|item| variables.all_in(item));
        if is_bounded {
            counters.extend(items)
        } else {
            changed.extend(items)
        }
        let memory = match (counters.is_empty(), carried.is_empty()) {
            (false, _) => Memory::Counter,
            (true, false) => Memory::Something,
            (true, true) => Memory::Nothing,
        };
        Self {
            node,
            memory,
            calls,
            changed,
            counters,
        }
    }

    fn runs(&self, inner: Node) -> bool {
        inner
            .ancestors()
            .any(|outer| outer == self.node || self.calls.contains(&outer.index))
    }

    /// Whether `node` is a `break` that leaves this loop just because its rounds are used up.
    pub fn is_limit_break(&self, node: Node<'t>, variables: &Variables<'t>) -> Truth {
        if !left_by(node).contains(&self.node) {
            return Truth::No;
        }
        let guards: Vec<(Node, Node)> = node
            .steps_outward()
            .take_while(|(_, outer)| *outer != self.node)
            .filter_map(|(branch, outer)| Some((branch, outer.child("condition")?)))
            .collect();
        let tests_limit =
            |(_, condition): &(Node, Node<'t>)| self.tests_only_counters(*condition, variables);
        let is_taken_at_limit = guards
            .first()
            .is_some_and(|guard| guard.0.field() == "consequence" && tests_limit(guard));
        // With a second counter, or behind another test, it could still be about the input.
        let is_plain = self.counters.len() == 1 && guards.iter().all(tests_limit);
        Truth::from(is_taken_at_limit).min(if is_plain { Truth::Yes } else { Truth::Maybe })
    }

    fn tests_only_counters(&self, condition: Node<'t>, variables: &Variables<'t>) -> bool {
        let changing: Vec<Variable> = variables
            .all_in(condition)
            .filter(|variable| self.changed.contains(variable) || self.counters.contains(variable))
            .collect();
        let calls = condition.subtree().any(|node| Call::at(node).is_some());
        !calls
            && !changing.is_empty()
            && changing
                .iter()
                .all(|variable| self.counters.contains(variable))
    }
}
