//! Cuts a file into the pieces that a copy would share with it, and notes which names it declares.

use std::borrow::Cow;
use std::collections::HashSet;

use lazy_regex::regex;
use tree_sitter::{Node, TreeCursor};

use super::grammars::{FUNCTIONS, Grammar, HEADINGS};
use crate::model::SourceText;
use crate::report::tokens::{Kind, tokens};
use crate::source::{children, parse_with};

/// The scope of classes, functions and their members, which all files of a program share.
pub const TOP: usize = 0;
/// Deeper scopes count as one, so that no nesting makes looking up a name slow.
const DEEPEST_SCOPE: usize = 50;

pub enum Piece<'a> {
    /// A keyword, a literal or a sign.
    Fixed(Cow<'a, str>),
    Name(Name<'a>),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Name<'a> {
    pub text: &'a str,
    pub scope: usize,
    /// In Java, a method and a variable of one name have nothing to do with each other.
    pub is_method: bool,
}

#[derive(Default)]
pub struct Pieces<'a> {
    pub all: Vec<Piece<'a>>,
    pub declared: HashSet<Name<'a>>,
    /// For each scope but the top, the one around it.
    outer_scopes: Vec<usize>,
}

/// A node that the walk is inside of.
#[derive(Clone, Copy)]
struct Level<'t> {
    node: Node<'t>,
    field: &'t str,
    scope: usize,
    depth_of_scope: usize,
    is_heading: bool,
}

impl<'a> Pieces<'a> {
    pub fn of(file: &'a SourceText, all: &[SourceText]) -> Self {
        let mut pieces = Self::default();
        let parsed = Grammar::of(&file.path, all)
            .and_then(|grammar| Some((parse_with(&grammar.language, &file.text)?, grammar)));
        match parsed {
            Some((tree, grammar)) => pieces.read_tree(tree.walk(), &grammar, &file.text),
            None => pieces.read_words(file),
        }
        pieces
    }

    /// `scope`, and each around it.
    pub fn scopes_from(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |scope| {
            Some(self.outer_scopes[scope.checked_sub(1)?])
        })
    }

    /// Without a grammar no word is known to be a keyword, so each is taken for a name.
    fn read_words(&mut self, file: &'a SourceText) {
        for token in tokens(&file.path, &file.text) {
            let name = Name {
                text: token.text,
                scope: TOP,
                is_method: false,
            };
            match token.kind {
                Kind::Comment => {}
                Kind::Name | Kind::Keyword => {
                    self.declared.insert(name);
                    self.all.push(Piece::Name(name));
                }
                Kind::Text | Kind::Number | Kind::Sign => self.add_fixed(token.text),
            }
        }
    }

    fn read_tree(&mut self, mut cursor: TreeCursor, grammar: &Grammar, text: &'a str) {
        let mut around: Vec<Level> = Vec::new();
        loop {
            let level = self.level_at(&cursor, around.last(), grammar);
            if self.enter(&level, &around, grammar, text) && cursor.goto_first_child() {
                around.push(level);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(left) = around.pop() else { return };
                cursor.goto_parent();
                // In Python, nothing else shows where a block ends.
                if is_block(left.node) {
                    self.add_fixed("}");
                }
            }
        }
    }

    fn level_at<'t>(
        &mut self,
        cursor: &TreeCursor<'t>,
        parent: Option<&Level>,
        grammar: &Grammar,
    ) -> Level<'t> {
        let node = cursor.node();
        let mut level = Level {
            node,
            field: cursor.field_name().unwrap_or_default(),
            scope: parent.map_or(TOP, |parent| parent.scope),
            depth_of_scope: parent.map_or(0, |parent| parent.depth_of_scope),
            is_heading: parent.is_some_and(|parent| parent.is_heading),
        };
        level.is_heading |= HEADINGS.contains(&node.kind());
        let is_scope = node.is_named() && grammar.scopes.contains(&node.kind());
        if is_scope && level.depth_of_scope < DEEPEST_SCOPE {
            self.outer_scopes.push(level.scope);
            level.scope = self.outer_scopes.len();
            level.depth_of_scope += 1;
        }
        level
    }

    /// Returns whether the node's children have to be read.
    fn enter(&mut self, level: &Level, around: &[Level], grammar: &Grammar, text: &'a str) -> bool {
        let node = level.node;
        let kind = node.kind();
        let own_text = text.get(node.byte_range()).unwrap_or_default();
        if kind.ends_with("comment") || is_docstring(node) {
            return false;
        }
        if kind.ends_with("identifier") && node.child_count() == 0 {
            self.add_name(own_text, level, around, grammar);
            return false;
        }
        match kind {
            _ if level.is_heading => {}
            "string_start" | "string_end" | "line_continuation" => {}
            // In Rust, a text can have the names of variables in it.
            "string_literal" => {
                let without_names = regex!(r"\{\w+([:}])").replace_all(own_text, "{$1");
                self.all.push(Piece::Fixed(without_names));
                return false;
            }
            "string_content" => {
                self.add_fixed(own_text);
                return false;
            }
            // The grammar leaves the body of a macro as it is.
            "preproc_arg" => {
                let bare = regex!(r"//.*|\s+").replace_all(own_text, "");
                self.all.push(Piece::Fixed(bare));
            }
            "{" | "}" if around.last().is_some_and(|parent| is_body(parent.node)) => {}
            _ if is_block(node) => self.add_fixed("{"),
            _ if node.child_count() == 0 && !own_text.trim().is_empty() => self.add_fixed(own_text),
            _ => {}
        }
        true
    }

    fn add_name(&mut self, text: &'a str, level: &Level, around: &[Level], grammar: &Grammar) {
        let parent = around.last();
        let parents_kind = parent.map_or("", |parent| parent.node.kind());
        // It is the name of a parameter, which may be anybody's.
        if parents_kind == "keyword_argument" && level.field == "name" {
            return self.add_fixed("_");
        }
        let name = Name {
            text,
            scope: level.scope,
            is_method: level.field == "name" && parents_kind.starts_with("method_"),
        };
        let is_assigned_member = level.field == "attribute"
            && parent.is_some_and(|parent| parent.field == "left")
            && around.iter().rev().nth(1).map(|outer| outer.node.kind()) == Some("assignment");
        if is_assigned_member || grammar.declares(parents_kind, level.field) {
            let is_for_all = is_assigned_member || FUNCTIONS.contains(&parents_kind);
            let scope = if is_for_all { TOP } else { level.scope };
            self.declared.insert(Name { scope, ..name });
        }
        if !level.is_heading {
            self.all.push(Piece::Name(name));
        }
    }

    fn add_fixed(&mut self, text: &'a str) {
        self.all.push(Piece::Fixed(text.into()));
    }
}

fn is_docstring(node: Node) -> bool {
    let is_statement = node.kind() == "expression_statement" && node.child_count() == 1;
    is_statement && node.child(0).is_some_and(|only| only.kind() == "string")
}

fn is_body(node: Node) -> bool {
    ["block", "compound_statement"].contains(&node.kind())
}

/// Braces around one plain statement are only layout.
fn is_block(node: Node) -> bool {
    if !is_body(node) {
        return false;
    }
    let is_code = |child: &Node| {
        child.is_named() && !child.kind().ends_with("comment") && !is_docstring(*child)
    };
    let mut statements = children(node).filter(is_code);
    match (statements.next(), statements.next()) {
        // Without the braces, an `else` after it would be its own.
        (Some(only), None) => only.kind() == "if_statement" && is_before_else(node),
        _ => true,
    }
}

fn is_before_else(node: Node) -> bool {
    node.next_sibling()
        .is_some_and(|next| next.kind().starts_with("el"))
}
