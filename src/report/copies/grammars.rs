//! For each grammar, the kinds of node that declare a name, and those that bound where it counts.

use crate::model::{SourceText, Syntax};
use crate::source::grammar;

pub struct Grammar {
    pub language: tree_sitter::Language,
    /// A name that is declared inside one of these is another than the same name outside.
    pub scopes: &'static [&'static str],
    /// The kind of a node, and the field in which it holds a name that it declares.
    /// An empty kind stands for any, and an empty field for a child that has none.
    pub declarations: &'static [(&'static str, &'static str)],
}

/// The name of one of these counts outside it.
pub const FUNCTIONS: [&str; 5] = [
    "method_declaration",
    "constructor_declaration",
    "function_declarator",
    "function_definition",
    "function_item",
];

/// An IDE writes these by itself, and a copy may be in another package.
pub const HEADINGS: [&str; 6] = [
    "package_declaration",
    "import_declaration",
    "import_statement",
    "import_from_statement",
    "preproc_include",
    "use_declaration",
];

impl Grammar {
    /// `all` are the program's files, which tell whether a header is in C or in C++.
    pub fn of(path: &str, all: &[SourceText]) -> Option<Self> {
        let has_c = || all.iter().any(|file| file.path.ends_with(".c"));
        let (_, extension) = path.rsplit_once('.')?;
        Some(match &*extension.to_lowercase() {
            "java" => Self::java(),
            "py" => Self::python(),
            "rs" => Self::rust(),
            "c" => Self::native(Syntax::C),
            "h" if has_c() => Self::native(Syntax::C),
            "cpp" | "cc" | "cxx" | "h" | "hpp" | "hh" | "hxx" | "tpp" => Self::native(Syntax::Cpp),
            _ => return None,
        })
    }

    fn java() -> Self {
        Self {
            language: grammar(Syntax::Java),
            scopes: &[
                "method_declaration",
                "constructor_declaration",
                "block",
                "for_statement",
                "enhanced_for_statement",
                "catch_clause",
                "lambda_expression",
            ],
            declarations: &[
                ("class_declaration", "name"),
                ("interface_declaration", "name"),
                ("enum_declaration", "name"),
                ("record_declaration", "name"),
                ("enum_constant", "name"),
                ("method_declaration", "name"),
                ("variable_declarator", "name"),
                ("formal_parameter", "name"),
                ("catch_formal_parameter", "name"),
                ("enhanced_for_statement", "name"),
                ("resource", "name"),
                ("instanceof_expression", "name"),
                ("lambda_expression", "parameters"),
                ("inferred_parameters", ""),
                ("type_parameter", ""),
                ("type_pattern", ""),
                ("labeled_statement", ""),
            ],
        }
    }

    fn python() -> Self {
        Self {
            language: grammar(Syntax::Python),
            scopes: &[
                "function_definition",
                "lambda",
                "list_comprehension",
                "set_comprehension",
                "dictionary_comprehension",
                "generator_expression",
            ],
            declarations: &[
                ("function_definition", "name"),
                ("class_definition", "name"),
                ("parameters", ""),
                ("lambda_parameters", ""),
                ("typed_parameter", ""),
                ("default_parameter", "name"),
                ("typed_default_parameter", "name"),
                ("list_splat_pattern", ""),
                ("dictionary_splat_pattern", ""),
                ("assignment", "left"),
                ("for_statement", "left"),
                ("for_in_clause", "left"),
                ("pattern_list", ""),
                ("tuple_pattern", ""),
                ("list_pattern", ""),
                ("as_pattern_target", ""),
                ("named_expression", "name"),
                ("aliased_import", "alias"),
            ],
        }
    }

    fn native(syntax: Syntax) -> Self {
        Self {
            language: grammar(syntax),
            scopes: &[
                "function_definition",
                "compound_statement",
                "for_statement",
                "for_range_loop",
                "lambda_expression",
                "catch_clause",
            ],
            declarations: &[
                ("", "declarator"),
                ("reference_declarator", ""),
                ("parenthesized_declarator", ""),
                ("structured_binding_declarator", ""),
                ("struct_specifier", "name"),
                ("union_specifier", "name"),
                ("class_specifier", "name"),
                ("enum_specifier", "name"),
                ("enumerator", "name"),
                ("alias_declaration", "name"),
                ("namespace_definition", "name"),
                ("type_parameter_declaration", ""),
                ("labeled_statement", "label"),
                ("preproc_def", "name"),
                ("preproc_function_def", "name"),
                ("preproc_params", ""),
            ],
        }
    }

    fn rust() -> Self {
        Self {
            language: tree_sitter_rust::LANGUAGE.into(),
            scopes: &[
                "function_item",
                "block",
                "for_expression",
                "closure_expression",
                "match_arm",
            ],
            declarations: &[
                ("", "pattern"),
                ("function_item", "name"),
                ("struct_item", "name"),
                ("enum_item", "name"),
                ("trait_item", "name"),
                ("type_item", "name"),
                ("const_item", "name"),
                ("static_item", "name"),
                ("enum_variant", "name"),
                ("field_declaration", "name"),
                ("type_parameter", "name"),
                ("closure_parameters", ""),
                ("tuple_pattern", ""),
                ("tuple_struct_pattern", ""),
                ("mut_pattern", ""),
                ("reference_pattern", ""),
            ],
        }
    }

    pub fn declares(&self, parent: &str, field: &str) -> bool {
        let mut known = self.declarations.iter();
        known.any(|&(kind, own)| own == field && (kind == parent || kind.is_empty()))
    }
}
