//! As much of JSON Schema as it takes to check keys, types and lists of values.

use std::sync::LazyLock;

use serde_json::Value;

pub fn schema() -> &'static Value {
    static SCHEMA: LazyLock<Value> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../../docs/exercise.schema.json")).unwrap()
    });
    &SCHEMA
}

/// The plain rules that `rule` stands for. `allOf` only ever wraps one reference.
pub fn alternatives(rule: &Value) -> Vec<&Value> {
    if let Some(target) = rule["$ref"].as_str() {
        return alternatives(schema().pointer(&target[1..]).unwrap());
    }
    match rule["anyOf"].as_array().or(rule["allOf"].as_array()) {
        Some(rules) => rules.iter().flat_map(alternatives).collect(),
        None => vec![rule],
    }
}

pub fn fits(value: &Value, rule: &Value) -> bool {
    alternatives(rule).into_iter().any(|rule| {
        *rule != false
            && rule["enum"]
                .as_array()
                .is_none_or(|values| values.contains(value))
            && rule["type"]
                .as_str()
                .is_none_or(|name| has_type(value, name))
            && parts_fit(value, rule)
    })
}

fn parts_fit(value: &Value, rule: &Value) -> bool {
    match value {
        Value::Array(items) => items.iter().all(|item| fits(item, &rule["items"])),
        Value::Object(fields) => {
            let mut required = rule["required"].as_array().into_iter().flatten();
            let rule_of = |key| {
                rule["properties"]
                    .get(key)
                    .unwrap_or(&rule["additionalProperties"])
            };
            required.all(|key| fields.contains_key(key.as_str().unwrap()))
                && fields.iter().all(|(key, field)| fits(field, rule_of(key)))
        }
        _ => true,
    }
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && !number.is_f64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}
