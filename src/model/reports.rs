//! What testat's driver reports from inside a run that does not start in `main`.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// A `scope` is a test's id (`CLASS#METHOD`), a class, or empty for everything.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Report {
    Began {
        scope: String,
    },
    /// The student's files are read, and the first step is next.
    Loaded,
    Returned {
        value: Option<Value>,
        text: Option<String>,
    },
    Threw(Thrown),
    Outline(Vec<ClassOutline>),
    Passed {
        scope: String,
    },
    Failed {
        scope: String,
        thrown: Thrown,
    },
    Skipped {
        scope: String,
    },
    /// From the compiler. In a call case the scope is the index of the step.
    Misfit {
        scope: String,
        error: String,
        place: Option<String>,
    },
    Ended,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thrown {
    /// Its own class first, and then those that it extends.
    pub types: Vec<String>,
    pub error: String,
    pub trace: String,
    /// The course's code asked for something that the student's does not have.
    pub is_misfit: bool,
    /// Python code read input or ended the program while it was being imported.
    pub is_top_level_talk: bool,
    /// The innermost line of a suite that it passed.
    pub place: Option<String>,
}

/// A value from any language. A number is kept as it is written, so that no digit is lost.
#[derive(Debug, Clone, PartialEq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Value {
    /// `null` or `None`.
    Nothing(String),
    Truth(bool),
    Number(String),
    Text(String),
    List(Vec<Value>),
    Set(Vec<Value>),
    Map(Vec<(String, Value)>),
    /// An object of the class with this name.
    Other(String),
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing(word) | Self::Number(word) => f.write_str(word),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::List(items) => write!(f, "[{}]", items.iter().format(", ")),
            Self::Set(items) => write!(f, "{{{}}}", items.iter().format(", ")),
            Self::Map(entries) => write!(
                f,
                "{{{}}}",
                entries
                    .iter()
                    .map(|(key, item)| format!("{key}: {item}"))
                    .format(", ")
            ),
            Self::Other(class) => write!(f, "<{class}>"),
        }
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ClassOutline {
    pub name: String,
    /// With `class`, `interface`, `enum` or `record`.
    pub modifiers: Vec<String>,
    /// Each as `extends NAME` or `implements NAME`: those in its declaration, and all.
    pub parents: Vec<String>,
    pub ancestors: Vec<String>,
    pub members: Vec<Member>,
}

/// A constructor, method or field, as a program has it or an exercise asks for it.
#[derive(Debug, Clone, Default, PartialEq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Member {
    pub modifiers: Vec<String>,
    /// Its own type first, and then all that this extends. Empty for a constructor, and in Python.
    pub types: Vec<String>,
    pub name: String,
    /// `None` for a field. Types in Java, and names in Python.
    pub parameters: Option<Vec<String>>,
    /// In Python, the fewest and the most arguments that it takes.
    pub arity: Option<(usize, usize)>,
    pub is_inherited: bool,
}
