//! A tutor's own file. An edit leaves all else in it as they typed it.

use serde::{Deserialize, Serialize};
use toml_edit::{ArrayOfTables, DocumentMut, Item};

use crate::document::Invalid;
use crate::store::TutorsFile;

/// The name of a list of tables, such as `comment`, and the text of one of them.
pub type Entry = (String, String);

#[derive(Default, Serialize, Deserialize)]
pub struct Edit {
    pub remove: Vec<Entry>,
    pub add: Vec<Entry>,
}

pub struct OwnFile {
    pub tutor: String,
    /// The first line of a file that was made here. By it a copy under another name is recognised.
    heading: String,
    /// The rest of the file.
    document: DocumentMut,
    /// What `document` says, so that a long file is not parsed for each mark. `None` after a failed edit.
    text: Option<String>,
    /// Whether `text` was printed from `document`, which may differ in form from what was typed.
    is_printed: bool,
}

impl Edit {
    pub fn reversed(self) -> Self {
        Self {
            remove: self.add,
            add: self.remove,
        }
    }
}

impl OwnFile {
    pub fn new(tutor: String) -> Self {
        Self {
            tutor,
            heading: String::new(),
            document: DocumentMut::new(),
            text: None,
            is_printed: false,
        }
    }

    pub fn load(&mut self, text: &str) -> Result<(), Invalid> {
        if self.text.as_deref() != Some(text) {
            let own_heading = format!("{}{}\n", TutorsFile::HEADING, self.tutor);
            let rest = text.strip_prefix(&own_heading);
            let is_made_here = text.is_empty() || rest.is_some();
            self.heading = if is_made_here {
                own_heading
            } else {
                String::new()
            };
            self.document = rest
                .unwrap_or(text)
                .parse()
                .map_err(|error| self.invalid(error))?;
            for (mut key, item) in self
                .document
                .iter_mut()
                .filter(|(_, item)| !item.is_array_of_tables())
            {
                let mut list = std::mem::take(item)
                    .into_array_of_tables()
                    .unwrap_or_else(|single| single.into_table().into_iter().collect());
                list.iter_mut().take(1).for_each(|first| {
                    first
                        .decor_mut()
                        .set_prefix(key.leaf_decor().prefix().cloned().unwrap_or_default())
                });
                key.fmt();
                *item = list.into();
            }
            (self.text, self.is_printed) = (Some(text.to_owned()), false);
        }
        Ok(())
    }

    pub fn entry(&self, kind: &str, position: usize) -> Option<Entry> {
        Some((kind.to_owned(), self.list(kind)?.get(position)?.to_string()))
    }

    pub fn rubric_item(&self, name: &str) -> Option<Entry> {
        let mut items = self.list("rubric")?.iter();
        self.entry(
            "rubric",
            items.position(|item| {
                item.get("name").or(item.get("text")).and_then(Item::as_str) == Some(name)
            })?,
        )
    }

    /// Returns the new text.
    pub fn apply(&mut self, edit: &Edit) -> Result<String, Invalid> {
        // Printing a long file takes a while, so new tables are appended to its text where possible.
        let mut grown = self.text.take().filter(|_| {
            self.is_printed
                && edit.remove.is_empty()
                && self.document.trailing().as_str() == Some("")
        });
        let mut remarks = String::new();
        for (kind, text) in &edit.remove {
            let wanted = self.parse(text)?;
            let is_it = |table: &toml_edit::Table| {
                let whose = |table: &toml_edit::Table| {
                    table
                        .get("submission")
                        .and_then(Item::as_str)
                        .map(str::to_owned)
                };
                whose(table) == whose(&wanted)
                    && table.to_string().parse::<toml::Table>().ok() == text.parse().ok()
            };
            let position = self.list(kind).and_then(|list| list.iter().position(is_it));
            let position =
                position.ok_or_else(|| self.invalid("this was changed elsewhere meanwhile"))?;
            let removed = self.list_mut(kind).remove(position);
            remarks.extend(
                removed
                    .decor()
                    .prefix()
                    .and_then(|prefix| prefix.as_str())
                    .filter(|prefix| prefix.contains('#')),
            );
        }
        for (kind, text) in &edit.add {
            let mut table = self.parse(text)?;
            if let Some(text) = &mut grown {
                text.push_str(&format!("\n[[{kind}]]\n{table}"));
            }
            table
                .decor_mut()
                .set_prefix(format!("\n{}", std::mem::take(&mut remarks)));
            table.set_position(Some(isize::MAX));
            self.list_mut(kind).push(table);
        }
        self.document
            .set_trailing(remarks + self.document.trailing().as_str().unwrap_or_default());
        self.is_printed = true;
        Ok(self
            .text
            .insert(grown.unwrap_or_else(|| format!("{}{}", self.heading, self.document)))
            .clone())
    }

    fn list(&self, kind: &str) -> Option<&ArrayOfTables> {
        self.document.get(kind)?.as_array_of_tables()
    }

    fn list_mut(&mut self, kind: &str) -> &mut ArrayOfTables {
        let list = self
            .document
            .entry(kind)
            .or_insert(ArrayOfTables::new().into());
        list.as_array_of_tables_mut()
            .expect("loading has made each item such a list")
    }

    fn parse(&self, text: &str) -> Result<toml_edit::Table, Invalid> {
        text.parse()
            .map(DocumentMut::into_table)
            .map_err(|error| self.invalid(error))
    }

    fn invalid(&self, cause: impl std::fmt::Display) -> Invalid {
        Invalid::file(&format!("{}.toml", self.tutor), cause)
    }
}
