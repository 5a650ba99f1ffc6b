//! A scripted talk with a program.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// `${name}`, or `$${` for a plain `${`.
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\$\$\{|\$\{(\w+)\}").expect("a valid pattern"));

#[derive(Debug, Clone)]
pub struct Dialogue {
    pub steps: Vec<Step>,
    pub ignore_case: bool,
    pub exit_code: i32,
}

#[derive(Debug, Clone)]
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
#[derive(Debug, Clone)]
pub struct Template(pub String);

pub type Variables = BTreeMap<String, String>;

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
