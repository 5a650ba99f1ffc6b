//! Reads `overrides.toml` and the files in `reviews/`, which all have one syntax.

use std::collections::HashMap;

use itertools::Itertools;
use toml::Value;
use unicode_normalization::UnicodeNormalization;

use super::decisions::{Decisions, Given, Progress};
use crate::document::{self, Invalid, Table};
use crate::exercise::{Assignment, rubric};
use crate::intake::Candidate;
use crate::model::{
    Amount, Choice, Comment, CommentText, Marks, Override, Points, Results, RubricItem, Signature,
};
use crate::store::TutorsFile;
use crate::text::nearest;

/// All that a decision may name.
pub struct Subject<'a> {
    /// The whole class, also when a shard is graded.
    class: Vec<Candidate<'a>>,
    cases: Vec<String>,
    groups: Vec<String>,
    tasks: Vec<String>,
    marks: &'a Marks,
}

impl<'a> Subject<'a> {
    pub fn of_assignment(assignment: &'a Assignment, class: Vec<Candidate<'a>>) -> Self {
        let manual = assignment
            .marks
            .manual
            .iter()
            .map(|part| (part.name.clone(), part.name.clone()));
        let cases = assignment
            .cases()
            .map(|(name, task, case)| (name, assignment.tasks[task].qualified(&case.group)));
        let (cases, groups) = cases.chain(manual).unzip();
        let tasks = assignment
            .tasks
            .iter()
            .filter_map(|task| task.name.clone())
            .collect();
        Self {
            class,
            cases,
            groups,
            tasks,
            marks: &assignment.marks,
        }
    }

    pub fn of_results(results: &'a Results) -> Self {
        let first = || results.submissions.iter().take(1);
        let (cases, groups) = first()
            .flat_map(|first| &first.cases)
            .map(|case| (case.name.clone(), case.group.clone()))
            .unzip();
        let tasks = first()
            .flat_map(|first| &first.tasks)
            .map(|task| task.name.clone())
            .collect();
        Self {
            class: results.submissions.iter().map(Candidate::from).collect(),
            cases,
            groups,
            tasks,
            marks: &results.marks,
        }
    }

    pub fn read(&self, files: &[TutorsFile]) -> Result<Decisions, Invalid> {
        self.read_on(Decisions::new(&self.marks.rubric), files)
    }

    /// Each text is the tables that were appended to its file since `known` was read.
    pub fn read_on(&self, known: Decisions, files: &[TutorsFile]) -> Result<Decisions, Invalid> {
        let ids_by = |key: fn(&Candidate<'a>) -> Option<&'a str>| {
            self.class
                .iter()
                .filter_map(|one| Some((key(one)?, one.id)))
                .into_group_map()
        };
        let mut reader = Reader {
            subject: self,
            directories: [
                ids_by(|one| Some(one.id)),
                ids_by(|one| Some(one.name)),
                ids_by(|one| one.origin.team.as_deref()),
            ],
            decisions: known,
            tutor: None,
            wanted_items: Vec::new(),
        };
        for file in files {
            reader.tutor = file.tutor.clone();
            let mut progress = reader
                .decisions
                .progress
                .remove(&file.path)
                .unwrap_or_default();
            document::read(&file.path, &file.text, |root| {
                reader.read(root, &mut progress)
            })?;
            reader
                .decisions
                .progress
                .insert(file.path.clone(), progress);
        }
        // A comment may use an item from a file that is read after its own.
        let mut wanted = reader.wanted_items.iter();
        match wanted.find(|(_, name)| !reader.decisions.rubric.contains_key(name)) {
            Some((tutor, name)) => {
                let file = files
                    .iter()
                    .find(|file| file.tutor == *tutor)
                    .map_or("", |file| &file.path);
                Err(Invalid::file(
                    file,
                    format!(
                        "a comment uses the [[rubric]] `{name}`, which no file has; is a tutor's file missing?"
                    ),
                ))
            }
            None => Ok(reader.decisions),
        }
    }
}

struct Reader<'a> {
    subject: &'a Subject<'a>,
    /// Ids by id, by name and by team.
    directories: [HashMap<&'a str, Vec<&'a str>>; 3],
    decisions: Decisions,
    tutor: Option<String>,
    wanted_items: Vec<(Option<String>, String)>,
}

struct Target<'a> {
    submission: String,
    ids: Vec<&'a str>,
    is_team: bool,
}

impl<'a> Reader<'a> {
    fn read(&mut self, root: &Table, progress: &mut Progress) {
        root.tables("override", |table| {
            self.read_override(table, progress.overrides);
            progress.overrides += 1;
        });
        root.tables("comment", |table| {
            self.read_comment(table, progress.comments);
            progress.comments += 1;
        });
        root.tables("choice", |table| self.read_choice(table));
        root.tables("rubric", |table| {
            let item = RubricItem {
                signature: self.signature(table),
                ..rubric::read_item(table, &self.subject.marks.manual, &mut progress.items)
            };
            self.decisions.define(item);
        });
    }

    fn read_override(&mut self, table: &Table, position: usize) -> Option<()> {
        let Subject {
            cases,
            groups,
            tasks,
            ..
        } = self.subject;
        let target = self.target(table);
        let case = table.convert("case", |value| one_of("case", value, cases.iter()));
        let group = table.convert("group", |value| {
            one_of("group", value, groups.iter().chain(tasks))
        });
        table.at_most_one_of(&["case", "group"]);
        table.at_most_one_of(&["points", "add"]);
        let amount = match table.get("add") {
            Some(points) => Some(Amount::Add(points)),
            None if table.has("add") => None,
            None => table.require("points").map(Amount::Points),
        };
        if matches!(amount, Some(Amount::Points(points)) if points < Points::ZERO) {
            table.mistake_at("points", "`points` is the new mark and not a change to it, so it is 0 or more; `add` changes it");
        }
        let mut entry = Override {
            submission: String::new(),
            amount: amount.unwrap_or_default(),
            reason: table.get("reason").unwrap_or_default(),
            version: table.convert("version", version),
            signature: self.signature(table),
            case,
            group,
        };
        let Target {
            submission,
            ids,
            is_team,
        } = target
            .filter(|_| entry.part().is_some() == (table.has("case") || table.has("group")))?;
        entry.submission = submission;
        for id in ids {
            let is_rival = |other: &Given<Override>| {
                (other.is_team, &other.entry.signature.tutor) == (is_team, &self.tutor)
                    && (other.entry.part(), &other.entry.version) == (entry.part(), &entry.version)
            };
            if self
                .decisions
                .about(id)
                .is_some_and(|given| given.overrides.iter().any(is_rival))
            {
                table.mistake("an override further up sets the same points; keep one of the two");
            }
            self.decisions.add_override(
                id,
                Given {
                    entry: entry.clone(),
                    is_team,
                    position,
                },
            );
        }
        Some(())
    }

    fn read_comment(&mut self, table: &Table, position: usize) -> Option<()> {
        table.at_most_one_of(&["rubric", "text"]);
        let (target, item) = (self.target(table), table.get::<String>("rubric"));
        let entry = Comment {
            file: table
                .require::<String>("file")
                .unwrap_or_default()
                .replace('\\', "/"),
            line: table.require("line").unwrap_or_default(),
            content: match item {
                Some(_) => CommentText::default(),
                None => rubric::read_text(table, &self.subject.marks.manual),
            },
            rubric: item.clone(),
            version: table.convert("version", version),
            tutor: self.tutor.clone(),
        };
        self.wanted_items
            .extend(item.map(|name| (self.tutor.clone(), name)));
        let Target { ids, is_team, .. } = target?;
        for id in ids {
            self.decisions.add_comment(
                id,
                Given {
                    entry: entry.clone(),
                    is_team,
                    position,
                },
            );
        }
        Some(())
    }

    fn read_choice(&mut self, table: &Table) -> Option<()> {
        let task = table.convert("task", |value| {
            one_of("task", value, self.subject.tasks.iter())
        });
        let grade: Vec<String> = table.each("grade", name);
        if !table.has_items("grade") {
            table.mistake("`grade` is missing: the file or folder to grade");
        }
        for id in self.target(table)?.ids {
            if self
                .decisions
                .choices
                .iter()
                .any(|other| other.id == id && other.task == task && other.grade != grade)
            {
                table.mistake("another [[choice]] is about the same upload; keep one of the two");
            }
            self.decisions.choices.push(Choice {
                id: id.to_owned(),
                task: task.clone(),
                grade: grade.clone(),
            });
        }
        Some(())
    }

    fn signature(&self, table: &Table) -> Signature {
        Signature {
            tutor: self.tutor.clone(),
            replaces: table.each("replaces", Ok),
        }
    }

    fn target(&self, table: &Table) -> Option<Target<'a>> {
        if !table.has("submission") {
            table.mistake("`submission` is missing");
        }
        table.convert("submission", |value| self.find(name(value)?))
    }

    fn find(&self, wanted: String) -> Result<Target<'a>, String> {
        let (ids, is_team) = match self
            .directories
            .each_ref()
            .map(|ids| ids.get(&*wanted).map(Vec::as_slice))
        {
            [Some(ids), ..] | [_, Some(ids @ [_]), _] => (ids, false),
            [_, Some(ids), _] => {
                return Err(format!(
                    "several are called `{wanted}`; use an id: {}",
                    ids.join(", ")
                ));
            }
            [.., Some(ids)] => (ids, true),
            _ => {
                let known = self
                    .subject
                    .class
                    .iter()
                    .flat_map(|candidate| [candidate.id, candidate.name]);
                let nearest = nearest(&wanted, known).unwrap_or_default();
                return Err(format!(
                    "`{wanted}` matches nobody in the class; the nearest is `{nearest}`"
                ));
            }
        };
        Ok(Target {
            ids: ids.to_vec(),
            submission: wanted,
            is_team,
        })
    }
}

fn one_of<'a>(
    kind: &str,
    value: Value,
    known: impl Iterator<Item = &'a String> + Clone,
) -> Result<String, String> {
    let (wanted, known) = (name(value)?, known.map(String::as_str));
    let found = known
        .clone()
        .find(|name| *name == wanted)
        .or_else(|| known.clone().find(|name| name.nfc().eq(wanted.chars())));
    found
        .map(str::to_owned)
        .ok_or_else(|| match nearest(&wanted, known) {
            Some(nearest) => format!("there is no {kind} `{wanted}`; the nearest is `{nearest}`"),
            None => format!("there is no {kind} `{wanted}`"),
        })
}

/// Platforms' ids are numbers, and people write them without quotes.
fn name(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.replace('\u{a0}', " ").nfc().collect()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err("expected text in quotes".to_owned()),
    }
}

fn version(text: String) -> Result<String, String> {
    let text = text.trim().to_lowercase();
    let is_hash = text.len() >= 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let advice =
        "expected the first 8 or more characters of a `source_hash`; the report offers them";
    is_hash.then_some(text).ok_or_else(|| advice.to_owned())
}
