//! Small changes to Java source, of the kind that students make by mistake.

use tree_sitter::Node;

use crate::model::Syntax;
use crate::runtime::mutation::Mutation;
use crate::source::parse;

pub fn mutations(source: &str) -> Option<Vec<Mutation>> {
    let tree = parse(Syntax::Java, source).filter(|tree| !tree.root_node().has_error())?;
    let mut found = Vec::new();
    let mut waiting = vec![tree.root_node()];
    while let Some(node) = waiting.pop() {
        let replacements = replacements(node, source).into_iter();
        found.extend(replacements.map(|text| Mutation::new(source, node, text)));
        if node.kind() != "annotation" {
            waiting.extend(node.children(&mut node.walk()));
        }
    }
    found.sort_by_key(|mutation| mutation.span.start);
    Some(found)
}

fn replacements(node: Node, source: &str) -> Vec<String> {
    let text = &source[node.byte_range()];
    let plain: &[&str] = match node.kind() {
        "decimal_integer_literal" | "decimal_floating_point_literal" => return neighbours(text),
        "character_literal" => return next_letter(text).into_iter().collect(),
        "string_literal" if text != "\"\"" => &["\"\""],
        "true" => &["false"],
        "false" => &["true"],
        "expression_statement"
        | "return_statement"
        | "break_statement"
        | "continue_statement"
        | "throw_statement" => &[";"],
        _ if node.is_named() => &[],
        _ => node
            .parent()
            .map_or(&[], |parent| operators(text, parent, source)),
    };
    plain.iter().map(|&text| text.to_owned()).collect()
}

fn operators(operator: &str, expression: Node, source: &str) -> &'static [&'static str] {
    let right = expression.child_by_field_name("right");
    let is_with_zero = right.is_some_and(|right| &source[right.byte_range()] == "0");
    match (expression.kind(), operator) {
        // What is compared with 0 is mostly never negative, so `<= 0` would be no change.
        ("binary_expression", "==") if is_with_zero => &["!="],
        ("binary_expression", "!=") if is_with_zero => &["=="],
        ("binary_expression", "==") => &["!=", "<=", ">="],
        ("binary_expression", "!=") => &["==", "<", ">"],
        ("binary_expression", "<") => &["<=", ">="],
        ("binary_expression", "<=") => &["<", ">"],
        ("binary_expression", ">") => &[">=", "<="],
        ("binary_expression", ">=") => &[">", "<"],
        ("binary_expression", "&&") => &["||"],
        ("binary_expression", "||") => &["&&"],
        ("binary_expression", "+") if !joins_text(expression) => &["-"],
        ("binary_expression", "-") => &["+"],
        ("binary_expression", "*" | "%") => &["/"],
        ("binary_expression", "/") => &["*"],
        ("assignment_expression", "+=" | "-=" | "*=" | "/=") => &["="],
        ("update_expression", "++") => &["--"],
        ("update_expression", "--") => &["++"],
        ("unary_expression", "!" | "-") => &[""],
        _ => &[],
    }
}

/// Saves compiling what can't compile.
fn joins_text(sum: Node) -> bool {
    let mut chain = std::iter::successors(Some(sum), |node| node.child_by_field_name("left"));
    let is_text = |node: Node| node.kind() == "string_literal";
    chain.any(|node| is_text(node) || node.child_by_field_name("right").is_some_and(is_text))
}

/// One more and one less, of the same type.
fn neighbours(literal: &str) -> Vec<String> {
    let digits = literal.trim_end_matches(['l', 'L', 'f', 'F', 'd', 'D']);
    let suffix = &literal[digits.len()..];
    let digits = digits.replace('_', "");
    let values = match (digits.parse::<i128>(), digits.parse::<f64>()) {
        (Ok(whole), _) => [1, -1].map(|step| whole.saturating_add(step).to_string()),
        (_, Ok(decimal)) => [1.0, -1.0].map(|step| format!("{:?}", decimal + step)),
        _ => return Vec::new(),
    };
    values.map(|value| value + suffix).to_vec()
}

fn next_letter(literal: &str) -> Option<String> {
    match literal.as_bytes() {
        [b'\'', letter, b'\''] if letter.is_ascii_alphanumeric() => {
            Some(format!("'{}'", char::from(letter + 1)))
        }
        _ => Some("'x'".to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn changed_lines(statement: &str) -> Vec<String> {
        let source = format!("class A {{ void f() {{\n  {statement}\n}} }}");
        let mutations = mutations(&source).unwrap();
        for mutation in &mutations {
            assert_eq!((mutation.line, &*mutation.was), (2, statement));
            assert_eq!(
                mutation.apply(&source).lines().nth(1).unwrap().trim(),
                mutation.now
            );
        }
        mutations.into_iter().map(|mutation| mutation.now).collect()
    }

    #[test]
    fn comparisons_constants_and_statements_are_changed() {
        assert_eq!(
            changed_lines("if (a < 1_0L) b++;"),
            [
                "if (a <= 1_0L) b++;",
                "if (a >= 1_0L) b++;",
                "if (a < 11L) b++;",
                "if (a < 9L) b++;",
                "if (a < 1_0L) ;",
                "if (a < 1_0L) b--;",
            ]
        );
    }

    #[test]
    fn types_comments_and_the_inside_of_strings_are_left_alone() {
        assert_eq!(
            changed_lines("List<String> ä = f(\"1 < 2\" + b + c); // 3 < 4"),
            ["List<String> ä = f(\"\" + b + c); // 3 < 4"]
        );
    }

    #[test]
    fn source_that_the_grammar_cannot_read_is_refused() {
        assert!(mutations("class A { void f( }").is_none());
    }
}
