//! `[[rubric]]`, which has the same keys in an exercise and in a tutor's file.

use std::collections::HashSet;

use super::values::{not_blank, not_negative};
use crate::document::Table;
use crate::model::{CommentText, ManualPoints, RubricItem};
use crate::text::nearest;

pub fn read_item(
    table: &Table,
    manual: &[ManualPoints],
    taken: &mut HashSet<String>,
) -> RubricItem {
    let content = read_text(table, manual);
    let name = table
        .convert("name", not_blank)
        .unwrap_or(content.text.clone());
    if !taken.insert(name.clone()) {
        table.mistake("duplicate name: a [[rubric]] further up has it too");
    }
    RubricItem {
        name,
        content,
        ..RubricItem::default()
    }
}

pub fn read_text(table: &Table, manual: &[ManualPoints]) -> CommentText {
    let names = || manual.iter().map(|part| &*part.name);
    let deduct = table.convert("deduct", not_negative);
    let case = table.convert("case", |name: String| match nearest(&name, names()) {
        _ if names().any(|known| known == name) => Ok(name),
        Some(nearest) => Err(format!(
            "there is no [[manual]] `{name}`; the nearest is `{nearest}`"
        )),
        None => Err("the exercise has no [[manual]] to take points off".to_owned()),
    });
    let case = match manual {
        _ if table.has("case") || deduct.is_none() => case,
        [only] => Some(only.name.clone()),
        _ => {
            table.mistake_at(
                "deduct",
                "`deduct` needs `case`: the name of the [[manual]] to take the points off",
            );
            None
        }
    };
    table.require::<String>("text");
    CommentText {
        text: table.convert("text", not_blank).unwrap_or_default(),
        case,
        deduct,
    }
}
