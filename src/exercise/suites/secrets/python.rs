//! The definitions in a Python file, and the statements that fill its variables.

use std::collections::HashSet;

use itertools::Itertools;
use lazy_regex::regex_is_match;
use tree_sitter::Node;

use super::units::{Effect, Kind, Unit, variable_in, with_all_comments};
use crate::exercise::suites::classes::{DEEPEST_CLASS, Parsed, Part};
use crate::exercise::suites::python::part_with;
use crate::exercise::syntax::field;
use crate::source::{children, nodes};

/// The names by which unittest and pytest find things.
fn is_frameworks(name: &str) -> bool {
    regex_is_match!(
        r"^(test|__\w+__$|pytest|collect_ignore|load_tests$|(async)?([sS]et_?[uU]p|[tT]ear_?[dD]own)|(maxDiff|longMessage|failureException|run|runTest|id|shortDescription)$)",
        name
    )
}

pub fn is_set_up(function: Node, text: &str) -> bool {
    regex_is_match!(r"(?i)^(async)?set_?up", field(function, "name", text))
}

pub fn units(file: &Parsed) -> Vec<Unit> {
    let mut reader = Reader {
        file,
        units: Vec::new(),
    };
    reader.read_body(file.tree.root_node(), true, 0);
    reader.units
}

/// The variables that a function assigns to, and that are therefore its own.
pub fn locals<'a>(function: Node, text: &'a str) -> HashSet<&'a str> {
    let inside = nodes(function);
    if inside.iter().any(|node| node.kind() == "global_statement") {
        return HashSet::new();
    }
    let assigning = inside
        .into_iter()
        .filter(|node| ["assignment", "for_statement", "for_in_clause"].contains(&node.kind()));
    let targets = assigning.filter_map(|node| node.child_by_field_name("left"));
    let names = targets.flat_map(single_targets);
    let names = names.filter(|name| name.kind() == "identifier");
    names.map(|name| &text[name.byte_range()]).collect()
}

struct Reader<'a> {
    file: &'a Parsed,
    units: Vec<Unit>,
}

impl Reader<'_> {
    /// The methods of a class without tests may be there for the student's code to call.
    fn read_body(&mut self, body: Node, has_own_functions: bool, depth: usize) {
        if depth > DEEPEST_CLASS {
            return;
        }
        for whole in children(body) {
            let node = whole.child_by_field_name("definition").unwrap_or(whole);
            match node.kind() {
                "function_definition" => self.read_function(whole, node, has_own_functions, depth),
                "class_definition" => self.read_class(whole, node, depth),
                "import_from_statement" => self.read_import(node),
                _ => self.read_statement(node),
            }
        }
    }

    fn read_function(&mut self, whole: Node, function: Node, is_own: bool, depth: usize) {
        let text = &self.file.text;
        let name = field(function, "name", text);
        let decorators = &text[whole.start_byte()..function.start_byte()];
        let runs_unasked = regex_is_match!(r"autouse|\bname\s*=", decorators);
        if is_set_up(function, text) || decorators.contains("autouse") {
            let body = function.child_by_field_name("body");
            body.into_iter()
                .for_each(|body| self.read_body(body, false, depth + 1));
        } else if (is_own || decorators.contains("staticmethod"))
            && !runs_unasked
            && !is_frameworks(name)
        {
            let is_plain = regex_is_match!(
                r"^(\s*@(\w+\.)?(fixture|staticmethod|classmethod)\b.*)*\s*$",
                decorators
            );
            let kind = if is_plain { Kind::Idle } else { Kind::Active };
            self.add(whole, vec![name.to_owned()], kind);
        }
    }

    fn read_class(&mut self, whole: Node, class: Node, depth: usize) {
        let text = &self.file.text;
        let Some(body) = class.child_by_field_name("body") else {
            return;
        };
        let head = &text[whole.start_byte()..body.start_byte()];
        let is_for_tests =
            head.contains("Test") || regex_is_match!(r"\bdef test", &text[body.byte_range()]);
        let is_plain = !is_for_tests && whole == class;
        let kind = if is_plain { Kind::Idle } else { Kind::Active };
        self.add(whole, vec![field(class, "name", text).to_owned()], kind);
        self.read_body(body, is_for_tests, depth + 1);
    }

    /// An import is never cut, but it does not keep what it names.
    fn read_import(&mut self, import: Node) {
        let text = &self.file.text;
        for name in import.children_by_field_name("name", &mut import.walk()) {
            let known_as = name.child_by_field_name("alias").unwrap_or(name);
            self.units.push(Unit {
                part: Part {
                    file: self.file.path.clone(),
                    range: name.byte_range(),
                    filling: text[name.byte_range()].to_owned(),
                },
                names: vec![text[known_as.byte_range()].to_owned()],
                kind: Kind::Import,
                stub: None,
            });
        }
    }

    fn read_statement(&mut self, statement: Node) {
        let Some(effect) = effect_of(statement, &self.file.text, 0) else {
            return;
        };
        if effect
            .names
            .iter()
            .any(|name| is_frameworks(name) && !name.starts_with("test"))
        {
            return;
        }
        let is_constant = statement.kind() == "expression_statement"
            && nodes(statement).iter().all(|node| node.kind() != "call")
            && !self.file.text[statement.byte_range()].starts_with("self.");
        let kind = match effect.kind() {
            Kind::Active if is_constant => Kind::Idle,
            kind => kind,
        };
        self.add(statement, effect.names, kind);
    }

    fn add(&mut self, node: Node, names: Vec<String>, kind: Kind) {
        let part = |stub: &str| part_with(stub, node, with_all_comments(node), self.file);
        let can_be_imported = node.start_position().column == 0 && kind != Kind::Change;
        let targets = names.iter().unique().map(|name| format!("{name} = "));
        let assignment = format!("{}...", String::from_iter(targets));
        self.units.push(Unit {
            part: part("..."),
            stub: can_be_imported.then(|| part(&assignment).filling),
            names,
            kind,
        });
    }
}

fn effect_of(statement: Node, text: &str, depth: usize) -> Option<Effect> {
    let inner = match statement.kind() {
        "expression_statement" => statement.named_child(0)?,
        "for_statement" | "with_statement" if depth < DEEPEST_CLASS => {
            let body = children(statement.child_by_field_name("body")?);
            let code = body.filter(|node| node.is_named() && node.kind() != "comment");
            return Effect::of_all(code.map(|node| effect_of(node, text, depth + 1)));
        }
        _ => return None,
    };
    let (targets, binds) = match inner.kind() {
        "assignment" => {
            let targets = single_targets(inner.child_by_field_name("left")?);
            let is_whole = |target: &Node| {
                regex_is_match!(r"^((self|cls)\.)?\w+$", &text[target.byte_range()])
            };
            let binds = targets.iter().all(is_whole);
            (targets, binds)
        }
        "augmented_assignment" => (vec![inner.child_by_field_name("left")?], false),
        "call" => {
            let function = inner.child_by_field_name("function")?;
            let object = function.child_by_field_name("object")?;
            (vec![object], false)
        }
        _ => return None,
    };
    let names = targets.iter().map(|target| variable_in(*target, text));
    let names: Vec<String> = names.collect::<Option<_>>()?;
    let is_a_variable = |name: &String| name != "self" && name != "cls";
    names
        .iter()
        .all(is_a_variable)
        .then_some(Effect { names, binds })
}

/// The `a` and the `b` of `a, b = …`.
fn single_targets(left: Node) -> Vec<Node> {
    match left.kind() {
        "pattern_list" | "tuple_pattern" => children(left).filter(Node::is_named).collect(),
        _ => vec![left],
    }
}
