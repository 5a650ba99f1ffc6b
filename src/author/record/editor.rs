//! Sets values in an exercise file, and leaves every other byte of it as it is.

use std::fmt::Write;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::text::Saved;

/// A new key goes after the first of these that its table has.
const ANCHORS: [&str; 7] = [
    "call",
    "class",
    "stdin",
    "stdin-file",
    "stdin-bytes-file",
    "count",
    "name",
];

type Value<'a> = Spanned<DeValue<'a>>;

pub struct Editor<'a> {
    saved: &'a Saved,
    root: DeTable<'a>,
    splices: Vec<(Range<usize>, String)>,
}

/// One table of a list, such as a `[[case]]`.
#[derive(Clone)]
pub struct Entry<'a> {
    keys: DeTable<'a>,
    is_inline: bool,
}

impl Entry<'_> {
    pub fn has(&self, key: &str) -> bool {
        self.keys.contains_key(key)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.get_ref().as_str()
    }
}

/// What TOML can parse of `text`, with every character in its place: a CR alone ends no line there.
pub fn parseable(text: &str) -> String {
    if text.contains('\n') {
        text.replace("\r\r\n", " \r\n")
    } else {
        text.replace('\r', "\n")
    }
}

impl<'a> Editor<'a> {
    /// `text` is the [`parseable`] form of `saved`.
    pub fn new(saved: &'a Saved, text: &'a str) -> Result<Self, toml::de::Error> {
        Ok(Self {
            saved,
            root: DeTable::parse(text)?.into_inner(),
            splices: Vec::new(),
        })
    }

    pub fn entry(&self, list: &str, name: &str) -> Option<Entry<'a>> {
        let mut tables = items(self.root.get(list)?).iter();
        let is_named = |table: &&Value| {
            table
                .get_ref()
                .get("name")
                .and_then(|own| own.get_ref().as_str())
                == Some(name)
        };
        self.as_entry(tables.find(is_named)?)
    }

    /// The tables in a list inside `entry`.
    pub fn entries(&self, entry: &Entry<'a>, list: &str) -> Vec<Entry<'a>> {
        entry
            .keys
            .get(list)
            .into_iter()
            .flat_map(items)
            .filter_map(|table| self.as_entry(table))
            .collect()
    }

    pub fn inner(&self, entry: &Entry<'a>, key: &str) -> Option<Entry<'a>> {
        self.as_entry(entry.keys.get(key)?)
    }

    fn as_entry(&self, table: &Value<'a>) -> Option<Entry<'a>> {
        let keys = table.get_ref().as_table()?.clone();
        Some(Entry {
            keys,
            is_inline: self.saved.text[table.span()].starts_with('{'),
        })
    }

    /// How many values in the file are this text.
    pub fn mentions(&self, text: &str) -> usize {
        self.root.values().map(|value| mentions(value, text)).sum()
    }

    pub fn set_text(&mut self, entry: &Entry, key: &str, text: &str) {
        self.set(entry, key, &self.quoted(text));
    }

    pub fn set(&mut self, entry: &Entry, key: &str, value: &str) {
        if let Some(old) = entry.keys.get(key) {
            return self.splices.push((old.span(), value.to_owned()));
        }
        let mut anchors = ANCHORS.iter().filter_map(|key| entry.keys.get(*key));
        let anchor = anchors
            .next()
            .expect("an entry is found by its name")
            .span();
        if entry.is_inline {
            return self.insert(anchor.end, format!(", {key} = {value}"));
        }
        let text = &self.saved.text;
        let line = text[..anchor.start]
            .rsplit(['\n', '\r'])
            .next()
            .unwrap_or_default();
        let indent = &line[..line.len() - line.trim_start().len()];
        let rest = &text[anchor.end..];
        let line_end = anchor.end + rest.find(['\n', '\r']).unwrap_or(rest.len());
        self.insert(line_end, format!("\n{indent}{key} = {value}"));
    }

    /// Adds a case after all others, in the way that they are written.
    pub fn add_case(&mut self, name: &str, seed: u64) {
        let name = self.quoted(name);
        let text = &self.saved.text;
        let inline = format!("{{ name = {name}, seed = {seed} }}");
        let list = self.root.get("case");
        match list.map(|list| (list.span(), items(list).last().map(Spanned::span))) {
            Some((list, None)) => self.insert(list.start + 1, format!("{inline}, ")),
            Some((_, Some(last))) if text[last.clone()].starts_with('{') => {
                self.insert(last.end, format!(", {inline}"));
            }
            _ => self.insert(
                text.len(),
                format!("\n[[case]]\nname = {name}\nseed = {seed}\n"),
            ),
        }
    }

    /// The file's new bytes, or `None` if nothing was set.
    pub fn finish(mut self) -> Result<Option<Vec<u8>>, toml::de::Error> {
        let mut edited = String::new();
        let mut done = 0;
        self.splices.sort_by_key(|(span, _)| span.start);
        for (span, text) in &self.splices {
            edited += &self.saved.text[done..span.start];
            edited += &text.replace('\n', self.saved.line_end());
            done = span.end;
        }
        edited += &self.saved.text[done..];
        DeTable::parse(&parseable(&edited))?;
        Ok((!self.splices.is_empty()).then(|| self.saved.encode(&edited)))
    }

    fn insert(&mut self, at: usize, text: String) {
        self.splices.push((at..at, text));
    }

    /// Several lines stand as they are, one below the other.
    pub fn quoted(&self, text: &str) -> String {
        let is_block = text.trim_end_matches('\n').contains('\n');
        let mut body = String::new();
        for letter in text.chars() {
            match letter {
                '\n' if is_block => body.push(letter),
                '\n' | '\r' | '\t' | '"' | '\\' => body.extend(letter.escape_default()),
                _ if letter.is_control() || !(letter.is_ascii() || self.saved.is_unicode()) => {
                    let _ = write!(body, "\\U{:08X}", u32::from(letter));
                }
                _ => body.push(letter),
            }
        }
        if is_block {
            format!("\"\"\"\n{body}\"\"\"")
        } else {
            format!("\"{body}\"")
        }
    }
}

fn items<'v, 'a>(list: &'v Value<'a>) -> &'v [Value<'a>] {
    match list.get_ref() {
        DeValue::Array(items) => items,
        _ => std::slice::from_ref(list),
    }
}

fn mentions(value: &Value, text: &str) -> usize {
    match value.get_ref() {
        DeValue::Array(items) => items.iter().map(|item| mentions(item, text)).sum(),
        DeValue::Table(table) => table.values().map(|item| mentions(item, text)).sum(),
        other => usize::from(other.as_str() == Some(text)),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const FILES: [&[u8]; 6] = [
        b"[[case]]\nname = 'a'",
        b"# gr\xf6\xdfe\r\n[[case]]\r\n  name = 'a' # why\r\n[case.limits]\r\ntime = '1s'\r\n",
        b"[[case]]\rname = 'a'\rstdin = '''\rx\r'''\rhint.en = 'b'\r",
        b"case = [{ name = 'b' }, { name = 'a', stdout = 'old' }, ]",
        b"\xef\xbb\xbfcase = [{ name = 'a' }]",
        b"[[case]]\nstdout = '''\nold\n''' # stays\nname = 'a'\n",
    ];

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn any_text_is_read_back_as_it_was_set(file in prop::sample::select(&FILES[..]), output in "[\"'\\\\\r\n\t\0 aä€😀\u{7f}\u{feff}]{0,12}") {
            let saved = Saved::read(file, None);
            let text = parseable(&saved.text);
            let mut editor = Editor::new(&saved, &text).unwrap();
            editor.set_text(&editor.entry("case", "a").unwrap(), "stdout", &output);
            editor.add_case("new", 7);
            let edited = crate::text::decode(&editor.finish().unwrap().unwrap()).unwrap();
            let toml: toml::Table = edited.parse().unwrap();
            let [.., set, added] = &toml["case"].as_array().unwrap()[..] else { panic!("{edited}") };
            prop_assert_eq!(set["stdout"].as_str(), Some(&*output));
            prop_assert_eq!(added["seed"].as_integer(), Some(7));
        }
    }
}
