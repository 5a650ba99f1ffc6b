//! How a value that the reference has returned is written, so that any right solution can match it.

use lazy_regex::{Lazy, Regex, lazy_regex, regex_is_match};

use super::editor::Editor;
use crate::model::{Type, Value};

/// As in `<Box object at 0x7f3a2c>` and `Box@1b6d3586`.
pub static ADDRESS: Lazy<Regex> = lazy_regex!(r" at 0x[0-9a-f]{4,}|[\w;]@[0-9a-f]{6,8}\b");

/// `None` for what TOML has no word for. If it `rounds`, a fraction loses the digits that rounding errors decide.
pub fn as_toml(value: &Value, rounds: bool, editor: &Editor) -> Option<String> {
    let inner = |item: &Value| as_toml(item, rounds, editor);
    Some(match value {
        Value::Truth(truth) => truth.to_string(),
        Value::Number(number) if regex_is_match!(r"^-?\d+$", number) => {
            number.parse::<i64>().ok()?.to_string()
        }
        Value::Number(number) => {
            let exact: f64 = number.parse().ok()?;
            let rounded = format!("{exact:.12e}").parse().ok().filter(|_| rounds);
            toml::Value::Float(rounded.unwrap_or(exact)).to_string()
        }
        Value::Text(text) => editor.quoted(text),
        Value::List(items) | Value::Set(items) => {
            let items: Vec<String> = items.iter().map(inner).collect::<Option<_>>()?;
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let entry = |(key, item): &(String, Value)| {
                Some(format!("{} = {}", toml_edit::Key::new(key), inner(item)?))
            };
            let entries: Vec<String> = entries.iter().map(entry).collect::<Option<_>>()?;
            format!("{{ {} }}", entries.join(", "))
        }
        Value::Nothing(_) | Value::Other(_) => return None,
    })
}

/// Whether every right solution's `value` reads like this `text`.
pub fn reads_alike_for_all(text: &str, value: Option<&Value>) -> bool {
    let has_free_order = |part: &&Value| match part {
        Value::Set(items) => items.len() > 1,
        Value::Map(entries) => entries.len() > 1,
        _ => false,
    };
    let has_long_fraction = regex_is_match!(r"\d\.\d{12}", text);
    !ADDRESS.is_match(text)
        && !has_long_fraction
        && !value.is_some_and(|own| own.parts().iter().any(has_free_order))
}

/// Without the type arguments that the value's own spelling already tells.
pub fn telling_part(whole: &Type) -> Type {
    let is_told = |inner: &Type| {
        let is_plain = inner.items.is_empty() && !inner.is_set() && !inner.is_called("tuple");
        let is_told_list = ["list", "List", "dict", "Map"].contains(&&*inner.name)
            && telling_part(inner).items.is_empty();
        is_plain || is_told_list
    };
    let needs_arguments = !whole.keys.iter().all(Type::is_text) || !whole.items.iter().all(is_told);
    let inner = |types: &[Type]| match needs_arguments {
        true => types.iter().map(telling_part).collect(),
        false => Vec::new(),
    };
    Type {
        keys: inner(&whole.keys),
        items: inner(&whole.items),
        ..whole.clone()
    }
}
