//! A tutor's own naming, such as `{name}_{id}_{file}`.

use std::str::FromStr;

use regex::Regex;

use super::label::Label;
use crate::intake::names;
use crate::intake::tree::Item;

const FIELDS: [&str; 5] = ["id", "name", "team", "file", "late"];

#[derive(Debug, Clone)]
pub struct Pattern(Regex);

impl FromStr for Pattern {
    type Err = String;

    /// Fields in braces and `*`, or a regular expression with named groups.
    fn from_str(text: &str) -> Result<Self, String> {
        let is_regex = text.contains("(?<") || text.contains("(?P<");
        let body = if is_regex {
            text.to_owned()
        } else {
            from_template(text)?
        };
        let regex = Regex::new(&format!("^(?:{body})$")).map_err(|error| error.to_string())?;
        let fields: Vec<&str> = regex.capture_names().flatten().collect();
        if let Some(unknown) = fields.iter().find(|field| !FIELDS.contains(field)) {
            return Err(format!(
                "there is no field `{unknown}`; the fields are {}",
                FIELDS.join(", ")
            ));
        }
        if !fields
            .iter()
            .any(|field| ["id", "name", "team"].contains(field))
        {
            return Err("it needs {id}, {name} or {team}, as in \"{name}_{id}_*\"".to_owned());
        }
        Ok(Self(regex))
    }
}

fn from_template(template: &str) -> Result<String, String> {
    let literal = |text: &str| regex::escape(text).replace(r"\*", ".*");
    let mut pieces = template.split('{');
    let mut regex = literal(pieces.next().unwrap_or_default());
    for piece in pieces {
        let (field, rest) = piece.split_once('}').ok_or("a `{` is never closed")?;
        let value = match field {
            "late" => ".*?",
            // An id holds no underscore, which settles where a name like `van_Dijk` ends.
            "id" if template.contains('_') => "[^_]+?",
            _ => ".+?",
        };
        regex += &format!("(?<{field}>{value}){}", literal(rest));
    }
    Ok(regex)
}

impl Pattern {
    fn has_field(&self, name: &str) -> bool {
        self.0.capture_names().flatten().any(|field| field == name)
    }

    /// A file's extension need not be in the pattern.
    pub(super) fn label(&self, item: &Item) -> Option<Label> {
        let names_the_file = self.has_field("file");
        let stem = (item.folder().is_none() && !names_the_file).then(|| names::stem(&item.name));
        let found = stem
            .and_then(|stem| self.0.captures(stem))
            .or_else(|| self.0.captures(&item.name))?;
        let part = |field: &str| {
            found
                .name(field)
                .filter(|part| !part.is_empty())
                .map(|part| part.as_str().to_owned())
        };
        let id = part("id").or(part("name")).or(part("team"))?;
        Some(Label {
            name: part("name").unwrap_or_else(|| id.clone()),
            id,
            team: part("team"),
            late: part("late").is_some(),
            has_late_field: self.has_field("late"),
            file: part("file").filter(|file| names::parts(file).is_ok_and(|parts| parts == [file])),
            folder: item.folder().map(|_| item.name.clone()),
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::intake::tree::Node;

    fn label(pattern: &str, name: &str) -> Option<Label> {
        pattern
            .parse::<Pattern>()
            .unwrap()
            .label(&Item::new(name, Node::Link))
    }

    #[test]
    fn a_regular_expression_may_mark_lateness() {
        let pattern = r"(?<id>\d+)(?<late>-late)?\.zip";
        assert!(label(pattern, "17-late.zip").unwrap().late);
        assert!(!label(pattern, "17.zip").unwrap().late);
        assert_eq!(label(pattern, "notes.txt"), None);
    }

    #[test]
    fn a_mistake_in_a_pattern_is_named() {
        for (pattern, cause) in [
            ("{nmae}", "no field `nmae`"),
            ("{id", "never closed"),
            ("*.zip", "it needs"),
        ] {
            assert!(
                pattern.parse::<Pattern>().unwrap_err().contains(cause),
                "{pattern}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_template_finds_what_was_put_in(name in "[a-zü]{1,6}([ _-][a-z]{1,6})?", id in "[0-9]{1,8}", end in r"\.zip|\.tar\.gz|\.py") {
            let label = label("sheet (1)_{name}_{id}", &format!("sheet (1)_{name}_{id}{end}")).unwrap();
            prop_assert_eq!((label.name, label.id), (name, id));
        }
    }
}
