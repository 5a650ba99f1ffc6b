//! The `dialogue` of a case: a list of steps, each a table with one key.

use std::collections::{BTreeMap, BTreeSet};

use lazy_regex::{Captures, Lazy, Regex, lazy_regex};

use crate::document::Table;
use crate::model::{Comparison, ExitCode, Pattern};

/// `${name}`, or `$${` for a plain `${`.
static VARIABLE: Lazy<Regex> = lazy_regex!(r"\$\$\{|\$\{(\w+)\}");

#[derive(Debug, Clone, Hash)]
pub struct Dialogue {
    pub steps: Vec<Step>,
    pub comparison: Comparison,
    /// Each text that is all that some dialogue of the exercise expects in answer to a line.
    pub answers: Vec<String>,
    pub exit_code: ExitCode,
}

#[derive(Debug, Clone, Hash)]
pub enum Step {
    Send(Template),
    Expect(Template),
    /// A regular expression, whose named groups become variables.
    Match(Template),
    Forbid(Template),
    CloseInput,
    End,
}

/// Text in which `${name}` stands for a captured value.
#[derive(Debug, Clone, Hash)]
pub struct Template(pub String);

pub type Variables = BTreeMap<String, String>;

impl Dialogue {
    /// For each line that it sends, the text that it then expects, if that is all it looks for.
    pub fn sole_answers(&self) -> impl Iterator<Item = Option<&str>> {
        let rounds = self.steps.split(|step| matches!(step, Step::Send(_)));
        rounds.skip(1).map(|steps| {
            let is_demand = |step: &&Step| matches!(step, Step::Expect(_) | Step::Match(_));
            match Vec::from_iter(steps.iter().filter(is_demand))[..] {
                [Step::Expect(text)] => Some(&*text.0),
                _ => None,
            }
        })
    }

    pub fn expected_texts(&self) -> impl Iterator<Item = &str> {
        self.steps.iter().filter_map(|step| match step {
            Step::Expect(text) => Some(&*text.0),
            _ => None,
        })
    }
}

impl Template {
    pub fn variables(&self) -> impl Iterator<Item = &str> {
        VARIABLE
            .captures_iter(&self.0)
            .filter_map(|found| Some(found.get(1)?.as_str()))
    }

    pub fn text(&self, variables: &Variables) -> String {
        self.fill(variables, str::to_owned)
    }

    /// What a program printed matches only itself, whatever characters it holds.
    pub fn regex(&self, variables: &Variables) -> String {
        self.fill(variables, |value| format!("(?:{})", regex::escape(value)))
    }

    fn fill(&self, variables: &Variables, spell: impl Fn(&str) -> String) -> String {
        let value = |found: &Captures| match found.get(1) {
            Some(name) => spell(variables.get(name.as_str()).map_or("", String::as_str)),
            None => "${".to_owned(),
        };
        VARIABLE.replace_all(&self.0, value).into_owned()
    }
}

const STEP_KEYS: [&str; 6] = ["send", "expect", "match", "forbid", "close-input", "end"];

/// What the steps so far allow the next one.
#[derive(Default)]
struct Context {
    captured: BTreeSet<String>,
    input_is_closed: bool,
}

pub fn read(case: &Table, inherited: Comparison) -> Dialogue {
    let mut context = Context::default();
    let steps = case.tables("dialogue", |step| context.read_step(step));
    let only_gives = |step: &Option<Step>| matches!(step, Some(Step::Send(_) | Step::CloseInput));
    if steps.iter().all(only_gives) {
        case.mistake_at("dialogue", "this dialogue checks nothing: give it a step with `expect`, `match`, `forbid` or `end`");
    }
    if case.has("exit-code") && !steps.iter().any(|step| matches!(step, Some(Step::End))) {
        case.mistake_at("exit-code", "`exit-code` needs the step { end = true }");
    }
    Dialogue {
        steps: steps.into_iter().flatten().collect(),
        comparison: Comparison {
            ignore_case: case.get("ignore-case").unwrap_or(inherited.ignore_case),
            whole_words: case.get("whole-words").or(inherited.whole_words),
            ..Comparison::default()
        },
        answers: Vec::new(),
        exit_code: super::output::read_exit_code(case),
    }
}

impl Context {
    fn read_step(&mut self, table: &Table) -> Option<Step> {
        // TOML gives the keys of a table no order, so two in one step would be ambiguous.
        table.at_most_one_of(&STEP_KEYS);
        if !STEP_KEYS.iter().any(|key| table.has(key)) {
            table.mistake(&format!("a step needs one of `{}`", STEP_KEYS.join("`, `")));
        }
        if self.input_is_closed && table.has("send") {
            table.mistake_at("send", "nothing can be sent after `close-input` or `end`");
        }
        self.input_is_closed |= table.has("close-input") || table.has("end");
        let flag = |key, step| {
            table.convert(key, |is_set: bool| {
                is_set.then_some(step).ok_or("expected true".to_owned())
            })
        };
        table
            .convert("send", |text| self.template(text).map(Step::Send))
            .or_else(|| table.convert("expect", |text| self.sought(text).map(Step::Expect)))
            .or_else(|| table.convert("forbid", |text| self.sought(text).map(Step::Forbid)))
            .or_else(|| table.convert("match", |text| self.pattern(text).map(Step::Match)))
            .or_else(|| flag("close-input", Step::CloseInput))
            .or_else(|| flag("end", Step::End))
    }

    fn template(&self, text: String) -> Result<Template, String> {
        let template = Template(text);
        if let Some(name) = template
            .variables()
            .find(|name| !self.captured.contains(*name))
        {
            return Err(format!(
                "no earlier `match` has a group (?<{name}>…); write $${{ for a plain ${{"
            ));
        }
        Ok(template)
    }

    fn sought(&self, text: String) -> Result<Template, String> {
        if text.is_empty() {
            return Err("empty text is found in any output".to_owned());
        }
        self.template(text)
    }

    fn pattern(&mut self, text: String) -> Result<Template, String> {
        let template = self.sought(text)?;
        let pattern = Pattern::new(&template.regex(&Variables::new()), false)?;
        self.captured
            .extend(pattern.capture_names().flatten().map(str::to_owned));
        Ok(template)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_doubled_dollar_keeps_the_braces() {
        let variables = Variables::from([("n".to_owned(), "7".to_owned())]);
        let template = Template("$5 ${n} $${n}".to_owned());
        assert_eq!(template.text(&variables), "$5 7 ${n}");
        assert_eq!(template.variables().collect::<Vec<_>>(), ["n"]);
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_captured_value_is_never_read_as_a_pattern(value in "[ -~]{0,12}") {
            let variables = Variables::from([("n".to_owned(), value.clone())]);
            let regex = Regex::new(&Template("^${n}$".to_owned()).regex(&variables)).unwrap();
            prop_assert!(regex.is_match(&value));
            prop_assert!(!regex.is_match(&(value + "x")));
        }
    }
}
