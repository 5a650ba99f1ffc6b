//! Which of a program's functions call which.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::calls::{Call, Names};
use super::parse::TooLarge;
use super::tree::{Node, Tree};
use super::truth::{self, Truth};
use crate::model::Construct;

const MOST_FUNCTIONS: usize = 500;
const MOST_EDGES: usize = 5_000;

/// Functions go by their node's index.
pub struct Graph {
    /// For each call: the functions that it may mean, and whether it does.
    targets: HashMap<usize, (Vec<usize>, Truth)>,
    /// For each function: all that a call of it may run, itself included, and whether it can.
    runs: HashMap<usize, BTreeMap<usize, Truth>>,
}

type Edges = HashMap<usize, BTreeSet<(usize, Truth)>>;

impl Graph {
    pub fn new<'t>(tree: &'t Tree, names: &Names<'t>) -> Result<Self, TooLarge> {
        let functions: Vec<Node> = tree.all(Construct::Function).collect();
        if functions.len() > MOST_FUNCTIONS {
            return Err(TooLarge);
        }
        let mut targets = HashMap::new();
        let mut edges = Edges::new();
        for call in tree.nodes().filter_map(Call::at) {
            let (callees, truth) = names.targets(call);
            let callees: Vec<usize> = callees.iter().map(|callee| callee.index).collect();
            if let Some(caller) = call.node.function() {
                edges
                    .entry(caller.index)
                    .or_default()
                    .extend(callees.iter().map(|callee| (*callee, truth)));
            }
            targets.insert(call.node.index, (callees, truth));
        }
        if edges.values().map(BTreeSet::len).sum::<usize>() > MOST_EDGES {
            return Err(TooLarge);
        }
        let runs = functions
            .iter()
            .map(|function| (function.index, explore(function.index, &edges)))
            .collect();
        Ok(Self { targets, runs })
    }

    /// All functions that may run because of the calls among `nodes`.
    pub fn run_by<'t>(&self, nodes: impl Iterator<Item = Node<'t>>) -> BTreeSet<usize> {
        let callees: BTreeSet<usize> = nodes.flat_map(|node| self.callees(node)).copied().collect();
        callees
            .iter()
            .flat_map(|callee| self.runs[callee].keys())
            .copied()
            .collect()
    }

    pub fn callees(&self, call: Node) -> &[usize] {
        self.targets
            .get(&call.index)
            .map_or(&[], |(callees, _)| callees)
    }

    /// Whether `node` is a call that can lead back to the function that it stands in.
    pub fn is_recursive(&self, node: Node) -> Truth {
        let (Some((callees, truth)), Some(caller)) =
            (self.targets.get(&node.index), node.function())
        else {
            return Truth::No;
        };
        truth::any(
            callees
                .iter()
                .filter_map(|callee| self.runs[callee].get(&caller.index))
                .copied(),
        )
        .min(*truth)
    }
}

fn explore(start: usize, edges: &Edges) -> BTreeMap<usize, Truth> {
    let mut reached = BTreeMap::from([(start, Truth::Yes)]);
    let mut open = vec![start];
    while let Some(caller) = open.pop() {
        let so_far = reached[&caller];
        for &(callee, truth) in edges.get(&caller).into_iter().flatten() {
            let known = reached.entry(callee).or_insert(Truth::No);
            if so_far.min(truth) > *known {
                *known = so_far.min(truth);
                open.push(callee);
            }
        }
    }
    reached
}
