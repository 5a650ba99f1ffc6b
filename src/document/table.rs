//! One TOML table. Asking for a key makes it known; any other key is a mistake.

use std::cell::RefCell;
use std::ops::Range;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::{Invalid, Mistakes};

type Value<'a> = Spanned<DeValue<'a>>;

pub struct Table<'a> {
    entries: &'a DeTable<'a>,
    span: Range<usize>,
    mistakes: &'a Mistakes,
    known: RefCell<Vec<&'a str>>,
}

impl<'a> Table<'a> {
    pub(super) fn visit<T>(
        entries: &'a DeTable<'a>,
        span: Range<usize>,
        mistakes: &'a Mistakes,
        read: impl FnOnce(&Table<'a>) -> T,
    ) -> T {
        let table = Self {
            entries,
            span,
            mistakes,
            known: RefCell::default(),
        };
        let value = read(&table);
        table.report_unknown_keys();
        if table.span == (0..0) {
            mistakes.explain_unknown_keys(&table.known.borrow());
        }
        #[cfg(test)]
        super::asked::note(table.span.clone(), &table.known.borrow());
        value
    }

    pub fn has(&self, key: &'a str) -> bool {
        self.value(key).is_some()
    }

    /// Whether the key is there, and not an empty list.
    pub fn has_items(&self, key: &'a str) -> bool {
        !self.items(key).is_empty()
    }

    pub fn is_table(&self, key: &'a str) -> bool {
        self.value(key)
            .is_some_and(|value| value.get_ref().is_table())
    }

    /// All keys in file order, for a table whose keys are names. None of them counts as unknown.
    pub fn keys(&self) -> Vec<&'a str> {
        let mut keys: Vec<_> = self.entries.keys().collect();
        keys.sort_by_key(|key| key.span().start);
        let keys: Vec<&str> = keys.into_iter().map(|key| key.get_ref().as_ref()).collect();
        self.known.borrow_mut().extend(&keys);
        keys
    }

    /// `None` if the key is absent, or after reporting that its value is wrong.
    pub fn get<T: DeserializeOwned>(&self, key: &'a str) -> Option<T> {
        self.convert(key, Ok)
    }

    /// Like [`Self::get`], and an absent key is a mistake.
    pub fn require<T: DeserializeOwned>(&self, key: &'a str) -> Option<T> {
        if !self.has(key) {
            self.mistake(&format!("`{key}` is missing"));
        }
        self.get(key)
    }

    /// Like [`Self::get`], and an `Err` from `convert` is a mistake at the value.
    pub fn convert<R: DeserializeOwned, T>(
        &self,
        key: &'a str,
        convert: impl FnOnce(R) -> Result<T, String>,
    ) -> Option<T> {
        self.read_value(key, self.value(key)?, convert)
    }

    /// The items of a list, each checked by itself. A single value stands for a list of one.
    pub fn each<R: DeserializeOwned, T>(
        &self,
        key: &'a str,
        mut convert: impl FnMut(R) -> Result<T, String>,
    ) -> Vec<T> {
        self.items(key)
            .iter()
            .filter_map(|item| self.read_value(key, item, &mut convert))
            .collect()
    }

    /// Reads `[key]`.
    pub fn table<T>(&self, key: &'a str, read: impl FnOnce(&Table<'a>) -> T) -> Option<T> {
        self.read_table(key, self.value(key)?, read)
    }

    /// Reads each `[[key]]`.
    pub fn tables<T>(&self, key: &'a str, mut read: impl FnMut(&Table<'a>) -> T) -> Vec<T> {
        self.items(key)
            .iter()
            .filter_map(|item| self.read_table(key, item, &mut read))
            .collect()
    }

    /// Where in the file it starts.
    pub fn offset(&self) -> usize {
        self.span.start
    }

    /// Reports a mistake of the table as a whole.
    pub fn mistake(&self, message: &str) {
        self.mistakes.add(self.span.clone(), message);
    }

    pub fn mistake_at(&self, key: &'a str, message: &str) {
        self.mistakes.add(
            self.value(key).map_or(self.span.clone(), Spanned::span),
            message,
        );
    }

    /// The message for a value that names an invalid file. That file's own mistakes are shown last.
    pub fn quote(&self, invalid: Invalid) -> String {
        self.mistakes.quote(invalid)
    }

    /// Reports all but the first of `keys` that are there.
    pub fn at_most_one_of(&self, keys: &[&'a str]) {
        let given: Vec<&str> = keys.iter().copied().filter(|key| self.has(key)).collect();
        for key in given.iter().skip(1) {
            self.mistake_at(
                key,
                &format!("`{key}` and `{}` exclude each other", given[0]),
            );
        }
    }

    fn value(&self, key: &'a str) -> Option<&'a Value<'a>> {
        self.known.borrow_mut().push(key);
        self.entries.get(key)
    }

    fn items(&self, key: &'a str) -> &'a [Value<'a>] {
        self.value(key).map_or(&[], |value| match value.get_ref() {
            DeValue::Array(items) => items,
            _ => std::slice::from_ref(value),
        })
    }

    fn read_value<R: DeserializeOwned, T>(
        &self,
        key: &str,
        value: &Value<'a>,
        convert: impl FnOnce(R) -> Result<T, String>,
    ) -> Option<T> {
        R::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|error| in_plain_words(error.message()))
            .and_then(convert)
            .inspect_err(|cause| {
                self.mistakes
                    .add(value.span(), &format!("`{key}`: {cause}"))
            })
            .ok()
    }

    fn read_table<T>(
        &self,
        key: &str,
        value: &'a Value<'a>,
        read: impl FnOnce(&Table<'a>) -> T,
    ) -> Option<T> {
        let DeValue::Table(entries) = value.get_ref() else {
            self.mistakes
                .add(value.span(), &format!("`{key}` must be a table"));
            return None;
        };
        Some(Table::visit(entries, value.span(), self.mistakes, read))
    }

    fn report_unknown_keys(&self) {
        let known = self.known.borrow();
        for key in self
            .entries
            .keys()
            .filter(|key| !known.contains(&key.get_ref().as_ref()))
        {
            let name = key.get_ref();
            let nearest = crate::text::nearest(name, known.iter().copied());
            self.mistakes.add_unknown_key(key.span(), name, nearest);
        }
    }
}

/// serde names Rust's types, which mean nothing to the author of the file.
fn in_plain_words(message: &str) -> String {
    const WORDS: [(&str, &str); 11] = [
        ("expected u64", "expected a whole number, 0 or more"),
        ("expected u32", "expected a whole number, 0 or more"),
        ("expected usize", "expected a whole number, 0 or more"),
        ("expected u8", "expected a whole number from 0 to 255"),
        ("expected f64", "expected a number"),
        ("expected a boolean", "expected true or false"),
        ("expected a string", "expected text in quotes"),
        ("expected a sequence", "expected a list in [ ]"),
        ("unknown variant", "unknown value"),
        ("invalid type:", "found"),
        ("invalid value:", "found"),
    ];
    WORDS
        .iter()
        .fold(message.to_owned(), |message, (rust, plain)| {
            message.replace(rust, plain)
        })
}
