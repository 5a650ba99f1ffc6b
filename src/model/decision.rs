//! What tutors decide by hand, in `overrides.toml` and in `reviews/`.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{Points, Versions};

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Override {
    /// An id, a name or a team.
    pub submission: String,
    /// With neither a case nor a group, it is about the total.
    pub case: Option<String>,
    /// A group of cases, or a task.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    #[serde(flatten)]
    pub amount: Amount,
    pub reason: String,
    /// The version of the attempt that it was given for.
    pub version: Option<String>,
    #[serde(flatten)]
    pub signature: Signature,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Amount {
    Points(Points),
    Add(Points),
}

/// Tutors write only their own file, so one overrules another by naming the other's decision.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Signature {
    /// Whose file in `reviews/` holds it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tutor: Option<String>,
    /// The labels of the decisions that it overrules.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
}

/// A comment that can be given to many.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RubricItem {
    pub name: String,
    #[serde(flatten)]
    pub content: CommentText,
    #[serde(flatten)]
    pub signature: Signature,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct CommentText {
    pub text: String,
    /// The manual criterion, and what the comment takes off it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub case: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deduct: Option<Points>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Comment {
    /// In a sheet, `TASK/FILE`.
    pub file: String,
    pub line: usize,
    #[serde(flatten)]
    pub content: CommentText,
    /// The item that its content comes from.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rubric: Option<String>,
    pub version: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tutor: Option<String>,
}

/// The files or folders of an upload that the tutor wants graded.
#[derive(Debug, Clone, PartialEq)]
pub struct Choice {
    pub task: Option<String>,
    pub grade: Vec<String>,
    pub version: Option<String>,
}

/// What becomes of the decisions for earlier attempts, now that there is a new one.
#[derive(Debug, Clone, PartialEq)]
pub struct Handover {
    /// That of the new attempt.
    pub version: String,
    /// They are carried over, or else dropped.
    pub carries: bool,
}

impl Override {
    /// Its case or its group.
    pub fn part(&self) -> Option<&str> {
        self.case.as_deref().or(self.group.as_deref())
    }

    /// What the record knows it by, if its file gives it this `version`. With other points it is a new decision.
    pub fn binding_key(&self, version: Option<&str>) -> String {
        json!(["override", self.part(), self.amount.to_string(), version]).to_string()
    }

    /// Whether it is the final mark, whatever the cases say.
    pub fn sets_the_total(&self) -> bool {
        self.part().is_none() && matches!(self.amount, Amount::Points(_))
    }

    pub fn label(&self) -> String {
        self.signature.label(&self.amount.to_string())
    }
}

impl RubricItem {
    pub fn label(&self) -> String {
        self.signature.label(&json!(self.content).to_string())
    }
}

impl Comment {
    pub fn is_for(&self, versions: &Versions) -> bool {
        let version = self.version.as_deref();
        version.is_none_or(|version| versions.include(version, Some(&self.file)))
    }

    /// What the record knows it by, if its file gives it this `version`.
    pub fn binding_key(&self, version: Option<&str>) -> String {
        let what = self.rubric.as_ref().unwrap_or(&self.content.text);
        json!(["comment", self.place(), what, version]).to_string()
    }

    /// As in `Main.java:12`.
    pub fn place(&self) -> String {
        format!("{}:{}", self.file, self.line)
    }
}

impl Choice {
    /// What the record knows it by, if its file gives it this `version`.
    pub fn binding_key(&self, version: Option<&str>) -> String {
        json!(["choice", self.task, self.grade, version]).to_string()
    }
}

impl Signature {
    /// It covers what the decision replaces, so no two can replace each other.
    fn label(&self, content: &str) -> String {
        let hash = blake3::hash([content, &self.replaces.join("\n")].join("\n").as_bytes());
        format!(
            "{}:{}",
            self.tutor.as_deref().unwrap_or_default(),
            &hash.to_hex()[..6]
        )
    }
}

impl Default for Amount {
    fn default() -> Self {
        Self::Points(Points::ZERO)
    }
}

impl Amount {
    pub fn points(self) -> Points {
        let (Self::Points(points) | Self::Add(points)) = self;
        points
    }

    pub fn plus(self, added: Points) -> Self {
        match self {
            Self::Points(points) => Self::Points((points + added).max(Points::ZERO)),
            Self::Add(points) => Self::Add(points + added),
        }
    }

    /// Adding to open points leaves them open.
    pub fn applied_to(self, before: Option<Points>) -> Option<Points> {
        match self {
            Self::Points(points) => Some(points),
            Self::Add(points) => Some((before? + points).max(Points::ZERO)),
        }
    }
}

impl std::fmt::Display for Amount {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Add(points) => write!(f, "{:+}", points.to_f64()),
        }
    }
}
