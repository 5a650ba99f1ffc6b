//! Puts typed values into English or German. The sentences are in `en/` and `de/`, as Fluent files.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantNames;

use crate::model::{JudgeFinding, Wording};
use crate::text::printable;

static ENGLISH_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/words/en");
static GERMAN_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/words/de");
static ENGLISH: LazyLock<Bundle> = LazyLock::new(|| bundle("en", &ENGLISH_FILES));
static GERMAN: LazyLock<Bundle> = LazyLock::new(|| bundle("de", &GERMAN_FILES));

const _: () = assert!(
    words_findings(include_str!("en/judges.ftl")),
    "words/en/judges.ftl lacks a finding"
);
const _: () = assert!(
    words_findings(include_str!("de/judges.ftl")),
    "words/de/judges.ftl lacks a finding"
);

type Bundle = FluentBundle<FluentResource>;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lang {
    #[default]
    En,
    De,
}

impl Lang {
    /// The message `id`. The fields of `arguments` are its variables, made [`printable`].
    pub fn say(self, id: &str, arguments: impl Serialize) -> String {
        self.format(id, &serde_json::to_value(arguments).unwrap_or_default())
    }

    /// The message `TOPIC-KIND`, for an enum that serialises with a `kind` tag.
    pub fn describe(self, topic: &str, value: impl Serialize) -> String {
        let mut fields = serde_json::to_value(value).unwrap_or_default();
        // One value may hold another of its topic.
        let mut inner_kind = Value::Null;
        for inner in fields
            .as_object_mut()
            .into_iter()
            .flat_map(|fields| fields.values_mut())
            .filter(|field| field["kind"].is_string())
        {
            inner_kind = inner["kind"].clone();
            *inner = self.describe(topic, inner.take()).into();
        }
        if inner_kind.is_string() {
            fields["inner_kind"] = inner_kind;
        }
        let kind = fields["kind"].as_str().unwrap_or_default();
        self.format(&format!("{topic}-{kind}"), &fields)
    }

    /// Like [`Self::describe`], and followed by the message `TOPIC-KIND-in-LANGUAGE` if there is one.
    pub fn describe_for(
        self,
        language: Option<&str>,
        topic: &str,
        value: impl Serialize,
    ) -> String {
        let kind = serde_json::json!(value)["kind"].take();
        let id = format!(
            "{topic}-{}-in-{}",
            plain(&kind),
            language.unwrap_or_default()
        );
        let advice = ENGLISH.has_message(&id).then(|| self.say(&id, ()));
        [self.describe(topic, value)]
            .into_iter()
            .chain(advice)
            .join(" ")
    }

    /// The tutor's own text in this language.
    pub fn pick(self, wording: &Wording) -> &str {
        match self {
            Self::En => &wording.en,
            Self::De => &wording.de,
        }
    }

    /// Of a [`Wording`], the text in this language. Any other value stays as it is.
    fn own_wording(self, value: &Value) -> &Value {
        let key = match self {
            Self::En => "en",
            Self::De => "de",
        };
        value.get(key).unwrap_or(value)
    }

    fn format(self, id: &str, fields: &Value) -> String {
        let bundle: &Bundle = match self {
            Self::En => &ENGLISH,
            Self::De => &GERMAN,
        };
        let Some(pattern) = bundle.get_message(id).and_then(|message| message.value()) else {
            debug_assert!(false, "no message {id} in {self:?}");
            return id.to_owned();
        };
        let fields = fields.as_object().into_iter().flatten();
        let arguments: FluentArgs = fields
            .map(|(name, value)| (name.as_str(), argument(self.own_wording(value))))
            .collect();
        let mut errors = Vec::new();
        let text = bundle.format_pattern(pattern, Some(&arguments), &mut errors);
        debug_assert!(errors.is_empty(), "message {id} in {self:?}: {errors:?}");
        text.into_owned()
    }
}

/// So that the compiler names the word files too when a kind of check is added.
const fn words_findings(file: &str) -> bool {
    let mut kinds = JudgeFinding::VARIANTS;
    while let [kind, rest @ ..] = kinds {
        if !const_str::contains!(file, *kind) {
            return false;
        }
        kinds = rest;
    }
    true
}

fn argument(value: &Value) -> FluentValue<'static> {
    match value.as_f64() {
        Some(number) => number.into(),
        None => plain(value).into(),
    }
}

fn plain(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::String(text) => printable(text),
        Value::Array(items) => items.iter().map(plain).join(", "),
        other => other.to_string(),
    }
}

fn bundle(locale: &str, files: &Dir) -> Bundle {
    let mut bundle = Bundle::new_concurrent(locale.parse().into_iter().collect());
    // Isolation marks would show as stray characters in terminals and sheets.
    bundle.set_use_isolating(false);
    for file in files.files() {
        let source = String::from_utf8_lossy(file.contents()).into_owned();
        let resource = FluentResource::try_new(source).expect("the built-in messages parse");
        bundle
            .add_resource(resource)
            .expect("each built-in message has its own id");
    }
    bundle
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn ids(files: &Dir) -> BTreeSet<String> {
        let lines = files
            .files()
            .flat_map(|file| file.contents_utf8().unwrap().lines());
        lines
            .filter(|line| line.starts_with(|first: char| first.is_ascii_lowercase()))
            .map(|line| line.split(' ').next().unwrap().to_owned())
            .collect()
    }

    #[test]
    fn both_languages_have_the_same_messages() {
        assert_eq!(ids(&ENGLISH_FILES), ids(&GERMAN_FILES));
        for id in ids(&ENGLISH_FILES) {
            assert!(ENGLISH.has_message(&id) && GERMAN.has_message(&id), "{id}");
        }
    }
}
