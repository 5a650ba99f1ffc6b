//! Reads `overrides.toml` and the files in `reviews/`, which all have one syntax.

use toml::Value;
use unicode_normalization::UnicodeNormalization;

use super::decisions::{Decisions, Given, Progress};
use super::subject::{Meant, Subject};
use crate::document::{self, Invalid, Table};
use crate::exercise::rubric;
use crate::model::{
    Amount, Choice, Comment, CommentText, Handover, Override, Points, RubricItem, Signature,
};
use crate::store::TutorsFile;
use crate::text::nearest;

impl Subject<'_> {
    pub fn read(&self, files: &[TutorsFile]) -> Result<Decisions, Invalid> {
        self.read_on(Decisions::new(&self.marks.rubric), files)
    }

    /// Each text is the tables that were appended to its file since `known` was read.
    pub fn read_on(&self, known: Decisions, files: &[TutorsFile]) -> Result<Decisions, Invalid> {
        let mut reader = Reader {
            subject: self,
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
    decisions: Decisions,
    tutor: Option<String>,
    wanted_items: Vec<(Option<String>, String)>,
}

/// The name in `submission`, and whom it means.
struct Target<'a> {
    name: String,
    meant: Meant<'a>,
}

impl<'a> Target<'a> {
    /// The decision as it is for each of them, with their id.
    fn each<T: Clone>(
        &self,
        entry: &T,
        seen: Option<String>,
        position: usize,
    ) -> Vec<(&'a str, Given<T>)> {
        let members = self.meant.ids.iter().map(|id| (*id, None));
        let former = self
            .meant
            .former_members
            .iter()
            .map(|id| (*id, Some(self.name.clone())));
        let given = |former_team| Given {
            entry: entry.clone(),
            is_team: self.meant.is_team,
            former_team,
            seen: seen.clone(),
            position,
        };
        members
            .chain(former)
            .map(|(id, former_team)| (id, given(former_team)))
            .collect()
    }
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
        root.tables("carry", |table| self.read_handover(table, true));
        root.tables("drop", |table| self.read_handover(table, false));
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
        let seen = table.convert("seen", version);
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
        let target = target
            .filter(|_| entry.part().is_some() == (table.has("case") || table.has("group")))?;
        entry.submission.clone_from(&target.name);
        let is_team = target.meant.is_team;
        for (id, given) in target.each(&entry, seen, position) {
            let is_rival = |other: &Given<Override>| {
                other.former_team == given.former_team
                    && (other.is_team, &other.entry.signature.tutor) == (is_team, &self.tutor)
                    && (other.entry.part(), &other.entry.version) == (entry.part(), &entry.version)
            };
            if self.decisions.about(id).overrides.iter().any(is_rival) {
                table.mistake("an override further up sets the same points; keep one of the two");
            }
            self.decisions.add_override(id, given);
        }
        Some(())
    }

    fn read_comment(&mut self, table: &Table, position: usize) -> Option<()> {
        table.at_most_one_of(&["rubric", "text"]);
        let target = self.target(table);
        let item = table.get::<String>("rubric");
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
        let seen = table.convert("seen", version);
        for (id, given) in target?.each(&entry, seen, position) {
            self.decisions.add_comment(id, given);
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
        let version = table.convert("version", version);
        let entry = Choice {
            task,
            grade,
            version,
        };
        for (id, given) in self.target(table)?.each(&entry, None, 0) {
            let choices = &mut self.decisions.on(id).choices;
            let is_rival = |other: &Given<Choice>| {
                let is_same_team = other.former_team == given.former_team;
                let other = &other.entry;
                is_same_team
                    && other.task == entry.task
                    && other.version == entry.version
                    && other.grade != entry.grade
            };
            if choices.iter().any(is_rival) {
                table.mistake("another [[choice]] is about the same upload; keep one of the two");
            }
            choices.push(given);
        }
        Some(())
    }

    fn read_handover(&mut self, table: &Table, carries: bool) -> Option<()> {
        let target = self.target(table);
        if !table.has("version") {
            table.mistake(
                "`version` is missing: that of the new attempt, which `testat attempts` shows",
            );
        }
        let version = table.convert("version", version)?;
        let entry = Handover { version, carries };
        for (id, given) in target?.each(&entry, None, 0) {
            self.decisions.on(id).handovers.push(given);
        }
        Some(())
    }

    fn signature(&self, table: &Table) -> Signature {
        Signature {
            tutor: self.tutor.clone(),
            replaces: table.each("replaces", Ok),
        }
    }

    fn target(&mut self, table: &Table) -> Option<Target<'a>> {
        if !table.has("submission") {
            table.mistake("`submission` is missing");
        }
        let (name, meant) = table.convert("submission", |value| {
            let name = name(value)?;
            let meant = self.subject.find(&name)?;
            Ok((name, meant))
        })?;
        self.decisions.names.insert(name.clone());
        Some(Target { name, meant })
    }
}

fn one_of<'a>(
    kind: &str,
    value: Value,
    known: impl Iterator<Item = &'a &'a str> + Clone,
) -> Result<String, String> {
    let wanted = name(value)?;
    let known = known.copied();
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
    let advice = "expected the first 8 or more characters of an attempt's `version` or `source_hash`; `testat attempts` shows them";
    is_hash.then_some(text).ok_or_else(|| advice.to_owned())
}
