//! The syntax trees of all files as one list, without comments. A node's descendants follow it.

use std::ops::Range;

use crate::model::Syntax;

pub struct Tree {
    pub syntax: Syntax,
    pub files: Vec<ParsedFile>,
    pub entries: Vec<Entry>,
}

pub struct ParsedFile {
    pub path: String,
    pub text: String,
    pub parsed: tree_sitter::Tree,
}

pub struct Entry {
    /// The parser's id, by which queries answer.
    pub id: usize,
    /// Empty for keywords and punctuation.
    pub kind: String,
    /// What it is to its parent, such as `condition`. May be empty.
    pub field: String,
    pub file: usize,
    pub line: usize,
    pub bytes: Range<usize>,
    pub parent: Option<usize>,
    /// The index after its last descendant.
    pub end: usize,
    /// The innermost function around it.
    pub function: Option<usize>,
    pub is_error: bool,
    /// It parsed, but may hide code: a macro's body, for example.
    pub is_opaque: bool,
}

impl Tree {
    pub fn node(&self, index: usize) -> Node<'_> {
        Node { tree: self, index }
    }

    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Node<'_>> {
        (0..self.entries.len()).map(|index| self.node(index))
    }
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    pub index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    pub fn entry(self) -> &'t Entry {
        &self.tree.entries[self.index]
    }

    pub fn syntax(self) -> Syntax {
        self.tree.syntax
    }

    pub fn kind(self) -> &'t str {
        &self.entry().kind
    }

    pub fn field(self) -> &'t str {
        &self.entry().field
    }

    pub fn text(self) -> &'t str {
        let entry = self.entry();
        self.tree.files[entry.file]
            .text
            .get(entry.bytes.clone())
            .unwrap_or_default()
    }

    /// The file and the line in which it starts.
    pub fn place(self) -> (String, usize) {
        (
            self.tree.files[self.entry().file].path.clone(),
            self.entry().line,
        )
    }

    pub fn parent(self) -> Option<Self> {
        self.entry().parent.map(|index| self.tree.node(index))
    }

    pub fn parent_kind(self) -> &'t str {
        self.parent().map_or("", Self::kind)
    }

    pub fn function(self) -> Option<Self> {
        self.entry().function.map(|index| self.tree.node(index))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// Each ancestor, after its child on the way there.
    pub fn steps_outward(self) -> impl Iterator<Item = (Self, Self)> {
        std::iter::once(self)
            .chain(self.ancestors())
            .zip(self.ancestors())
    }

    /// The node itself and all below it.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.index..self.entry().end).map(move |index| self.tree.node(index))
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let child_at = move |index| (index < self.entry().end).then(|| self.tree.node(index));
        std::iter::successors(child_at(self.index + 1), move |child| {
            child_at(child.entry().end)
        })
    }

    pub fn named_children(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| !child.kind().is_empty())
    }

    pub fn child(self, field: &str) -> Option<Self> {
        self.children().find(|child| child.field() == field)
    }

    pub fn is_name(self) -> bool {
        matches!(
            self.kind(),
            "identifier" | "type_identifier" | "field_identifier"
        )
    }

    /// `a.b.c` without spaces or comments, if the node is such a name and nothing more.
    pub fn dotted_name(self) -> Option<String> {
        let mut name = String::new();
        for node in self.subtree() {
            match node.kind() {
                "field_access"
                | "attribute"
                | "scoped_identifier"
                | "scoped_type_identifier"
                | "dotted_name" => {}
                _ if node.is_name() || matches!(node.text(), "." | "this" | "super") => {
                    name += node.text()
                }
                _ => return None,
            }
        }
        Some(name)
    }
}
