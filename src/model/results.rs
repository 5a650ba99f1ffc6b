//! The document that grading produces: `results.json`, and the input of every report.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Code, Comment, CompilerReport, Diagnosis, Evidence, Finding, Marks, Note, Origin, Override,
    Points, ShardOfClass, SourceText, TaskResult, Verdict, Versions, Wording,
};
use crate::sandbox::Level;

pub const RESULTS_FORMAT: u32 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Results {
    pub format: u32,
    pub version: String,
    pub exercise: String,
    pub title: Wording,
    pub exercise_hash: String,
    pub seed: u64,
    pub sandbox: Level,
    #[serde(default)]
    pub marks: Marks,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardOfClass>,
    /// The cases that the exercise's own reference did not pass, where the class was graded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reference_failures: Vec<FailedCase>,
    /// The source files that the course gives to everyone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub provided: Vec<SourceText>,
    pub submissions: Vec<SubmissionResult>,
    /// The result of somebody who handed in nothing. It shows which cases the exercise has today.
    #[serde(skip)]
    pub blank: Option<Box<SubmissionResult>>,
    /// Whether the exercise is known to be one that comes with testat, so that every student has it.
    #[serde(skip)]
    pub is_bundled: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct FailedCase {
    pub case: String,
    pub finding: Finding,
}

impl Results {
    /// A result that has the exercise's cases, groups and maximum.
    pub fn typical(&self) -> Option<&SubmissionResult> {
        self.blank.as_deref().or(self.submissions.first())
    }

    pub fn cases(&self) -> impl Iterator<Item = &CaseResult> {
        self.submissions
            .iter()
            .flat_map(|submission| &submission.cases)
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SubmissionResult {
    pub id: String,
    pub name: String,
    #[serde(default, skip_serializing_if = "Origin::is_unknown")]
    pub origin: Origin,
    /// The number of the attempt that this result is about, from 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attempt: Option<usize>,
    /// The name of that attempt's files, by which a tutor's decision says what it was made for.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub version: String,
    pub source_hash: String,
    pub language: Option<String>,
    /// `None` while a case is open or an override outdated, unless an override sets the total.
    pub points: Option<Points>,
    pub max_points: Points,
    /// `None` without a pass mark, or without points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub passed: Option<bool>,
    pub adjustments: Vec<Adjustment>,
    /// Given for another attempt. They keep the mark open until a tutor carries them over or drops them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub outdated_overrides: Vec<Override>,
    /// Those of several tutors that differ on one thing. They keep the mark open too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<Override>,
    /// With those that were written for another attempt.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<Comment>,
    pub notes: Vec<NoteResult>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiler: Option<CompilerReport>,
    pub cases: Vec<CaseResult>,
    /// The student's own files, under the names that the compiler saw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sources: Vec<SourceText>,
    /// Of a sheet. Each has its own language, compiler's report and sources.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tasks: Vec<TaskResult>,
    /// Where the best attempt counts.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub other_attempts: Vec<OtherAttempt>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct OtherAttempt {
    /// From 1, in the order in which they were handed in.
    pub number: usize,
    /// Those that count for it, each with its version.
    pub overrides: Vec<Override>,
    pub result: SubmissionResult,
}

impl SubmissionResult {
    pub fn versions(&self) -> Versions {
        Versions::new(&self.version, &self.source_hash, &self.tasks)
    }

    /// Where several attempts compete, the version of the latest one.
    pub fn latest_version(&self) -> Option<&str> {
        let other = self.other_attempts.last()?;
        let latest = if Some(other.number) > self.attempt {
            &other.result
        } else {
            self
        };
        Some(&latest.version)
    }

    /// Whether it waits for a tutor to carry over or drop what was decided for another attempt.
    pub fn has_outdated_decisions(&self) -> bool {
        let mut notes = self.notes.iter().map(|note| &note.note);
        notes.any(|note| {
            matches!(
                note,
                Note::OverrideOutdated { .. } | Note::CommentsOutdated | Note::ChoiceOutdated
            )
        })
    }

    /// The cause of each case in which the harness could not do its job. That of a concealed case is empty.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let faulty = self
            .cases
            .iter()
            .filter(|case| case.verdict == Verdict::InternalError);
        faulty.map(|case| case.message.clone().unwrap_or_default())
    }

    pub fn has_note(&self, note: &Note) -> bool {
        self.notes.iter().any(|own| own.note == *note)
    }

    /// The one program, or one for each task.
    pub fn programs(&self) -> Vec<Code<'_>> {
        match &self.tasks[..] {
            [] => vec![self.code_of("")],
            tasks => tasks.iter().map(|task| self.code_of(&task.name)).collect(),
        }
    }

    /// The program that the case with this name is about.
    pub fn code_of(&self, case: &str) -> Code<'_> {
        let own = Code {
            task: None,
            language: self.language.as_deref(),
            compiler: self.compiler.as_ref(),
            sources: &self.sources,
        };
        own.or_of_task(&self.tasks, case)
    }

    /// The mark if every open case passes.
    pub fn possible_points(&self) -> Points {
        let cases = self
            .cases
            .iter()
            .map(|case| case.points.unwrap_or(case.max_points));
        self.points
            .unwrap_or(cases.sum::<Points>() + self.adjusted_by())
    }

    /// The points if every open case fails, and takes its all-or-nothing group with it.
    pub fn certain_points(&self, marks: &Marks) -> Points {
        let groups = self.groups();
        let is_at_risk = |group: &GroupResult| {
            group.points().is_none() && marks.all_or_nothing.iter().any(|name| name == group.name)
        };
        let safe = groups.iter().filter(|group| !is_at_risk(group));
        let earned = safe
            .flat_map(|group| &group.cases)
            .filter_map(|case| case.points);
        (earned.sum::<Points>() + self.adjusted_by()).max(Points::ZERO)
    }

    /// What the tests gave for certain, and the most that they give. Bonus cases are left out.
    pub fn automatic_points(&self, marks: &Marks) -> (Points, Points) {
        let cases = self.cases.iter();
        let regular = cases.filter(|case| !case.is_manual() && !case.bonus);
        let tested = Self {
            cases: regular.cloned().collect(),
            ..Self::default()
        };
        (tested.certain_points(marks), tested.most_points())
    }

    /// Where the whole submission can't be used, every case has this one.
    pub fn first_finding(&self) -> Option<&Finding> {
        self.cases.first()?.finding.as_ref()
    }

    /// The case or group of each override that has a bearing on it. `None` stands for the total.
    pub fn overridden_parts(&self) -> impl Iterator<Item = Option<&str>> {
        let parts = self.notes.iter().filter_map(|note| match &note.note {
            Note::CaseOverride { case: part, .. } | Note::GroupOverride { group: part, .. } => {
                Some(Some(&**part))
            }
            _ => None,
        });
        let kinds = [AdjustmentKind::Override, AdjustmentKind::Added];
        let total = self
            .adjustments
            .iter()
            .filter(move |one| kinds.contains(&one.kind));
        let in_doubt = self.outdated_overrides.iter().chain(&self.conflicts);
        parts
            .chain(total.map(|_| None))
            .chain(in_doubt.map(Override::part))
    }

    pub fn is_excused(&self) -> bool {
        self.adjustments
            .iter()
            .any(|one| one.kind == AdjustmentKind::Excused)
    }

    /// The fewest and the most free days that it takes.
    pub fn free_days_used(&self) -> RangeInclusive<u32> {
        let used = self.notes.iter().find_map(|note| match note.note {
            Note::FreeDays { used, most, .. } => Some(used.unwrap_or(0)..=most),
            _ => None,
        });
        used.unwrap_or(0..=0)
    }

    pub fn is_absent(&self) -> bool {
        self.first_finding().is_some_and(Finding::is_absence)
    }

    /// Whether a person has marked a case that testat did not pass.
    pub fn is_settled(&self, case: &CaseResult) -> bool {
        let sets_it = |note: &NoteResult| match &note.note {
            Note::CaseOverride { case: name, .. } => *name == case.name,
            Note::GroupOverride { before, .. } => before
                .get(&case.name)
                .is_some_and(|points| *points != case.points),
            _ => false,
        };
        match case.verdict {
            Verdict::Passed => false,
            verdict if verdict.is_open() => case.points.is_some() || self.points.is_some(),
            _ => self.notes.iter().any(sets_it),
        }
    }

    /// By testat, or with all its points by a person.
    pub fn has_passed(&self, case: &CaseResult) -> bool {
        case.verdict == Verdict::Passed
            || (self.is_settled(case) && case.points >= Some(case.max_points))
    }

    /// Whether an adjustment of this `kind` stands in for open cases, so that its amount means nothing.
    pub fn is_total_by_hand(&self, kind: AdjustmentKind) -> bool {
        kind == AdjustmentKind::Override && self.cases.iter().any(|case| case.points.is_none())
    }

    /// With the bonus points.
    pub fn most_points(&self) -> Points {
        self.cases.iter().map(|case| case.max_points).sum()
    }

    pub fn adjusted_by(&self) -> Points {
        self.adjustments
            .iter()
            .map(|adjustment| adjustment.points)
            .sum()
    }

    /// The groups, in the order of their first cases.
    pub fn groups(&self) -> Vec<GroupResult<'_>> {
        self.grouped_by(|case| &case.group)
    }

    /// What a table of marks has a column for: the tasks of a sheet, or else the groups.
    pub fn columns(&self) -> Vec<GroupResult<'_>> {
        self.grouped_by(|case| self.code_of(&case.name).task.unwrap_or(&case.group))
    }

    fn grouped_by<'a>(
        &'a self,
        name_of: impl Fn(&'a CaseResult) -> &'a str,
    ) -> Vec<GroupResult<'a>> {
        let mut groups: Vec<GroupResult> = Vec::new();
        for case in &self.cases {
            let name = name_of(case);
            match groups.iter_mut().find(|group| group.name == name) {
                Some(group) => group.cases.push(case),
                None => groups.push(GroupResult {
                    name,
                    cases: vec![case],
                }),
            }
        }
        groups
    }
}

pub struct GroupResult<'a> {
    pub name: &'a str,
    pub cases: Vec<&'a CaseResult>,
}

impl GroupResult<'_> {
    /// Without the bonus points, unless it has no others.
    pub fn full_points(&self) -> Points {
        let is_bonus = self.is_bonus();
        let regular = self.cases.iter().filter(|case| is_bonus || !case.bonus);
        regular.map(|case| case.max_points).sum()
    }

    pub fn is_bonus(&self) -> bool {
        self.cases.iter().all(|case| case.bonus)
    }

    pub fn points(&self) -> Option<Points> {
        self.cases.iter().map(|case| case.points).sum()
    }

    pub fn max_points(&self) -> Points {
        self.cases.iter().map(|case| case.max_points).sum()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseResult {
    pub name: String,
    pub group: String,
    pub hidden: bool,
    /// Its points are not part of the submission's `max_points`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub bonus: bool,
    pub verdict: Verdict,
    /// `None` while the verdict is open.
    pub points: Option<Points>,
    pub max_points: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub finding: Option<Finding>,
    /// The finding in English.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<Wording>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evidence: Option<Box<Evidence>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub usage: Option<Usage>,
}

impl CaseResult {
    /// Whether it is a `[[manual]]` of a submission that has something to read.
    pub fn is_manual(&self) -> bool {
        self.finding == Some(Finding::Manual)
    }

    /// What it fell short by. An open case has lost nothing yet.
    pub fn lost_points(&self) -> Points {
        let points = self.points.unwrap_or(self.max_points);
        (self.max_points - points).max(Points::ZERO)
    }

    /// The evidence that holds the program's output. For a killed program it stands under `usage`.
    pub fn printed(&self) -> Option<&Evidence> {
        let partial = self
            .usage
            .as_ref()
            .and_then(|usage| usage.partial.as_deref());
        partial.or(self.evidence.as_deref())
    }

    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.evidence.as_ref()?.diagnosis.as_ref()
    }
}

impl From<&super::Run> for Usage {
    fn from(run: &super::Run) -> Self {
        Self {
            cpu_ms: run.cpu_ms,
            kept_jvm: run.kept_jvm,
            forked: run.forked,
            partial: None,
        }
    }
}

/// All that depends on timing, and so may differ between two gradings.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Usage {
    pub cpu_ms: u64,
    /// The run took place in a kept JVM, and not in a process of its own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub kept_jvm: bool,
    /// Its process was forked from a started Python, or in the sandbox that its C or C++ program keeps.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub forked: bool,
    /// What a program had printed when it was killed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partial: Option<Box<Evidence>>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjustment {
    pub kind: AdjustmentKind,
    pub points: Points,
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum AdjustmentKind {
    Deduction,
    Late,
    Override,
    /// By an override with `add`.
    Added,
    /// The sheet does not count for the student, so it has no points and no maximum.
    Excused,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoteResult {
    #[serde(flatten)]
    pub note: Note,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub task: Option<String>,
    /// The note in English.
    pub message: String,
}
