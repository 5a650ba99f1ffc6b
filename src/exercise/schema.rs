//! Holds the JSON Schema to the keys that the loader asks for.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::sync::LazyLock;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::folder::Folder;
use super::load::load_from;
use crate::document::{Asked, keys_asked_for};

static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../../docs/exercise.schema.json")).unwrap()
});

/// Valid, and has each kind of table.
const EVERY_TABLE: &str = r#"
title = { en = "Every table" }
limits = { time = "1s" }
language = { java = { main = "Main" }, python = {} }
checker = { source = "check.py", limits = { time = "1s" } }
mastermind = { words = { won = "yes" } }
case = [
    { name = "plain", checker = false, stdout = "" },
    { name = "talk", dialogue = [{ expect = "a" }, { end = true }] },
    { name = "call", calls = [{ call = "f()", throws = { type = "E" } }] },
    { name = "api", class = "A" },
    { name = "die", distribution = { outcomes = 6 } },
]
suite = [{ source = "check.py" }]
generated = [{ name = "any", count = 1 }]
rule = [{ name = "loop", require = { construct = "loop" } }]
group = [{ name = "any" }]
manual = [{ name = "style" }]
marks = { late = { per-day = "10%" }, deductions = { package = 1 } }
solution = [{ path = "a" }]
rubric = [{ text = "a" }]
accepted-mutant = [{ was = "a", now = "b", reason = "c" }]
"#;

const SHEET: &str = "title = 'Sheet'\ntask = [{ exercise = 'asciishop' }]";

/// For the keys of each table in the schema, those that the loader asked for in such tables.
type Comparison = BTreeMap<BTreeSet<String>, BTreeSet<String>>;

fn keys_of(rule: &Value) -> Option<BTreeSet<String>> {
    Some(rule["properties"].as_object()?.keys().cloned().collect())
}

fn compare(
    table: &DeTable,
    rule: &Value,
    asked: Option<&BTreeSet<String>>,
    all: &Asked,
    found: &mut Comparison,
) {
    if let (Some(keys), Some(asked)) = (keys_of(rule), asked) {
        found.entry(keys).or_default().extend(asked.clone());
    }
    for (key, value) in table {
        let own = rule["properties"].get(key.get_ref().as_ref());
        compare_within(
            value,
            own.unwrap_or(&rule["additionalProperties"]),
            all,
            found,
        );
    }
}

fn compare_within(value: &Spanned<DeValue>, rule: &Value, all: &Asked, found: &mut Comparison) {
    for rule in alternatives(rule) {
        match value.get_ref() {
            DeValue::Table(table) => compare(table, rule, all.get(&value.span()), all, found),
            DeValue::Array(items) => {
                items
                    .iter()
                    .for_each(|item| compare_within(item, &rule["items"], all, found));
            }
            _ => {}
        }
    }
}

fn all_tables(rule: &Value) -> Vec<BTreeSet<String>> {
    let inner = rule
        .as_object()
        .into_iter()
        .flat_map(|fields| fields.values());
    let inner = inner.chain(rule.as_array().into_iter().flatten());
    keys_of(rule)
        .into_iter()
        .chain(inner.flat_map(all_tables))
        .collect()
}

/// The plain rules that `rule` stands for. `allOf` only ever wraps one reference.
fn alternatives(rule: &Value) -> Vec<&Value> {
    if let Some(target) = rule["$ref"].as_str() {
        return alternatives(SCHEMA.pointer(&target[1..]).unwrap());
    }
    match rule["anyOf"].as_array().or(rule["allOf"].as_array()) {
        Some(rules) => rules.iter().flat_map(alternatives).collect(),
        None => vec![rule],
    }
}

#[test]
fn each_table_of_the_schema_has_exactly_the_keys_that_the_loader_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("exercise.toml"), EVERY_TABLE).unwrap();
    fs::write(folder.path().join("check.py"), "def test_it(): pass").unwrap();
    let folder = Folder::open(folder.path()).unwrap().into_draft();
    let asked = keys_asked_for(|| drop(load_from(&folder, &super::NoLister).unwrap()));

    let mut found = Comparison::new();
    let sheet = tempfile::tempdir().unwrap();
    let root = DeTable::parse(EVERY_TABLE).unwrap();
    compare(
        root.get_ref(),
        &SCHEMA,
        asked.get(&(0..0)),
        &asked,
        &mut found,
    );
    fs::write(sheet.path().join("exercise.toml"), SHEET).unwrap();
    let asked = keys_asked_for(|| {
        drop(
            super::Assignment::load(sheet.path(), &super::NoLister)
                .ok()
                .unwrap(),
        )
    });
    let root = DeTable::parse(SHEET).unwrap();
    compare_within(
        &root.get_ref()["task"],
        &SCHEMA["properties"]["task"],
        &asked,
        &mut found,
    );
    found
        .get_mut(&keys_of(&SCHEMA).unwrap())
        .unwrap()
        .insert("task".to_owned());
    for keys in all_tables(&SCHEMA) {
        assert_eq!(
            found.get(&keys),
            Some(&keys),
            "the loader's keys are on the left"
        );
    }
    let toml = serde_json::to_value(EVERY_TABLE.parse::<toml::Table>().unwrap());
    assert!(jsonschema::is_valid(&SCHEMA, &toml.unwrap()));
}
