//! Edits to an exercise file that keep its layout.

use toml_edit::{DocumentMut, Item, TableLike};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use crate::document::Invalid;

/// A comment may give away a hidden case, and there is no telling which case it is about.
pub fn parse_without_comments(name: &str, text: &str) -> Result<DocumentMut, Invalid> {
    without_comments(text)
        .parse()
        .map_err(|error| Invalid::file(name, error))
}

fn without_comments(text: &str) -> String {
    let mut kept = String::new();
    let mut skips_line_end = false;
    for token in Source::new(text).lex() {
        match token.kind() {
            TokenKind::Comment => {
                kept.truncate(kept.trim_end_matches([' ', '\t']).len());
                skips_line_end = kept.is_empty() || kept.ends_with('\n');
            }
            TokenKind::Newline if std::mem::take(&mut skips_line_end) || kept.ends_with("\n\n") => {
            }
            _ => kept += &text[token.span().start()..token.span().end()],
        }
    }
    kept
}

/// For a list of tables, whether it is written `[[key]]` or `key = [{ ... }]`.
pub fn retain_tables(list: &mut Item, keep: impl Fn(&dyn TableLike) -> bool) {
    if let Some(tables) = list.as_array_of_tables_mut() {
        tables.retain(|table| keep(table));
    } else if let Some(values) = list.as_array_mut() {
        values.retain(|value| value.as_inline_table().is_none_or(|table| keep(table)));
    }
}

pub fn tables(list: &mut Item) -> Vec<&mut dyn TableLike> {
    match list {
        Item::ArrayOfTables(tables) => tables.iter_mut().map(|table| table as _).collect(),
        other => {
            let values = other
                .as_array_mut()
                .into_iter()
                .flat_map(|values| values.iter_mut());
            values
                .filter_map(|value| Some(value.as_inline_table_mut()? as _))
                .collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_go_and_what_only_looks_like_one_stays() {
        let text = "# top\na = '#' # end\n\n# block\n\nb = \"\"\"\n# art\n\n\n\"\"\"\nc = [\n  # item\n  1,\n]\n";
        assert_eq!(
            without_comments(text),
            "a = '#'\n\nb = \"\"\"\n# art\n\n\n\"\"\"\nc = [\n  1,\n]\n"
        );
    }
}
