//! From what the tutor did on the page to an edit of their file.

use std::collections::HashMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::{Desk, Problem};
use super::fields::{Target, own_overrides};
use super::file::{Edit, Entry};
use super::pages;
use super::view::View;
use crate::engine::gradebook::Student;
use crate::engine::marks::Marked;
use crate::exercise::share_out;
use crate::model::{Amount, CommentText, Override, Points};

const LONGEST_TEXT: usize = 20_000;

#[derive(Deserialize)]
pub struct Request {
    change: Change,
    /// The student whom the page shows afterwards.
    show: String,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Change {
    /// An empty `value` takes the points back.
    Points {
        targets: Vec<Target>,
        value: String,
        reason: String,
        overrule: bool,
    },
    /// Without `rubric`, the text becomes a new item.
    Comment {
        place: Place,
        rubric: Option<String>,
        typed: Option<Typed>,
    },
    Uncomment {
        place: Place,
        rubric: Option<String>,
        text: String,
    },
    /// `was` has the labels of the definitions that the tutor saw.
    Item {
        name: String,
        was: Vec<String>,
        typed: Typed,
    },
    /// What becomes of the decisions for the student's earlier attempts.
    Handover {
        student: String,
        seen: String,
        carries: bool,
    },
    Undo {
        edit: Edit,
    },
}

#[derive(Deserialize)]
struct Place {
    student: String,
    seen: String,
    file: String,
    line: u32,
}

#[derive(Deserialize)]
struct Typed {
    text: String,
    deduct: String,
    case: String,
}

/// The answer holds the student, and the change that undoes this one.
pub fn make(desk: &mut Desk, view: &View, request: Request) -> Result<Value, Problem> {
    let undo = desk.change(|desk| {
        Planner {
            desk,
            view,
            edit: Edit::default(),
        }
        .plan(request.change)
    })?;
    let mut answer = pages::student(desk, view, &request.show)?;
    answer["undo"] = json!({ "kind": "undo", "edit": undo });
    Ok(answer)
}

struct Planner<'a> {
    desk: &'a Desk,
    view: &'a View,
    edit: Edit,
}

impl<'a> Planner<'a> {
    fn plan(mut self, change: Change) -> Result<Edit, Problem> {
        match change {
            Change::Points {
                targets,
                value,
                reason,
                overrule,
            } => {
                let rows = self.desk.book.rows();
                let anchors: HashMap<_, _> =
                    rows.map(|one| (self.view.anchor(&one.id), one)).collect();
                for target in &targets {
                    let marked =
                        self.unchanged(anchors.get(&target.student).copied(), &target.seen)?;
                    self.give(
                        &marked,
                        target,
                        value.trim(),
                        &self.bounded(&reason)?,
                        overrule,
                    )?;
                }
            }
            Change::Comment {
                place,
                rubric,
                typed,
            } => {
                let name = match (rubric, typed) {
                    (Some(name), _) => name,
                    (None, typed) => {
                        self.item_for(&typed.ok_or_else(|| self.problem("review-no-text", ()))?)?
                    }
                };
                let submission = self.student(&place.student, &place.seen)?.result;
                self.edit.add.push(entry(
                    "comment",
                    [
                        ("submission", json!(submission.id)),
                        ("version", json!(submission.version)),
                        ("seen", json!(submission.latest_version())),
                        ("file", json!(place.file)),
                        ("line", json!(place.line)),
                        ("rubric", json!(name)),
                    ],
                ));
            }
            Change::Uncomment {
                place,
                rubric,
                text,
            } => {
                let marked = self.student(&place.student, &place.seen)?;
                let given = marked.by_hand.standing_comments.iter();
                let own =
                    given.filter(|given| given.entry.tutor.as_ref() == Some(&self.desk.own.tutor));
                let meant = own.filter(|given| {
                    (&given.entry.file, given.entry.line, &given.entry.rubric)
                        == (&place.file, place.line as usize, &rubric)
                        && (rubric.is_some() || given.entry.content.text == text)
                });
                self.edit.remove.extend(
                    meant.filter_map(|given| self.desk.own.entry("comment", given.position)),
                );
            }
            Change::Item { name, was, typed } => {
                if self
                    .desk
                    .book
                    .decisions
                    .definitions(&name)
                    .iter()
                    .map(|item| item.label())
                    .ne(was)
                {
                    return Err(self.problem("review-changed-meanwhile", ()));
                }
                let all = self
                    .desk
                    .book
                    .decisions
                    .rubric
                    .get(&name)
                    .into_iter()
                    .flatten();
                let others = all.filter(|item| {
                    item.signature
                        .tutor
                        .as_ref()
                        .is_some_and(|tutor| *tutor != self.desk.own.tutor)
                });
                self.edit.remove.extend(self.desk.own.rubric_item(&name));
                self.define(
                    &name,
                    &self.content(&typed)?,
                    others.map(|item| item.label()).collect(),
                );
            }
            Change::Handover {
                student,
                seen,
                carries,
            } => {
                let submission = self.student(&student, &seen)?.result;
                let keys = [
                    ("submission", json!(submission.id)),
                    ("version", json!(submission.version)),
                ];
                self.edit
                    .add
                    .push(entry(if carries { "carry" } else { "drop" }, keys));
            }
            Change::Undo { edit } => return Ok(edit),
        }
        Ok(self.edit)
    }

    fn give(
        &mut self,
        marked: &Marked,
        target: &Target,
        value: &str,
        reason: &str,
        overrule: bool,
    ) -> Result<(), Problem> {
        let submission = &marked.result;
        let own = own_overrides(self.desk, marked, target);
        if own
            .iter()
            .map(|(_, entry)| entry.label())
            .ne(target.was.iter().flatten().cloned())
        {
            return Err(self.problem("review-changed-meanwhile", ()));
        }
        self.edit.remove.extend(
            own.iter()
                .filter_map(|(position, _)| self.desk.own.entry("override", *position)),
        );
        if value.is_empty() {
            return Ok(());
        }
        let cases = target.cases_of(submission);
        let max: Points = cases.iter().map(|case| case.max_points).sum();
        let amount = parse_amount(value, max).ok_or_else(|| {
            self.problem("review-bad-points", json!({ "value": value, "max": max }))
        })?;
        let mut shares = cases
            .iter()
            .map(|case| (Some(&case.name), case.max_points))
            .collect_vec();
        if target.cases.is_empty() {
            shares = vec![(None, Points::ONE)];
        }
        share_out(
            amount.points(),
            shares.iter_mut().map(|(_, share)| share).collect(),
        );
        for (case, share) in shares {
            let is_about_it =
                |entry: &&Override| entry.case.as_ref() == case && entry.group == target.group;
            let given = marked
                .by_hand
                .standing_overrides
                .iter()
                .map(|given| &given.entry);
            let rivals = given.filter(|entry| {
                overrule && entry.signature.tutor.as_ref() != Some(&self.desk.own.tutor)
            });
            let overruled = rivals
                .chain(&submission.outdated_overrides)
                .filter(is_about_it)
                .map(Override::label);
            let inherited = own
                .iter()
                .map(|(_, entry)| *entry)
                .filter(is_about_it)
                .flat_map(|entry| entry.signature.replaces.clone());
            let key = if matches!(amount, Amount::Add(_)) {
                "add"
            } else {
                "points"
            };
            let keys = [
                ("submission", json!(submission.id)),
                ("version", json!(submission.version)),
                ("seen", json!(submission.latest_version())),
                ("case", json!(case)),
                ("group", json!(target.group)),
                (key, json!(share)),
                ("reason", json!(reason)),
                (
                    "replaces",
                    json!(overruled.chain(inherited).unique().collect_vec()),
                ),
            ];
            self.edit.add.push(entry("override", keys));
        }
        Ok(())
    }

    /// The name of the item that says this. It is made if there is none.
    fn item_for(&mut self, typed: &Typed) -> Result<String, Problem> {
        let content = self.content(typed)?;
        let decisions = &self.desk.book.decisions;
        let says_it = |name: &&String| {
            decisions
                .definitions(name)
                .iter()
                .all(|item| item.content == content)
        };
        if let Some(name) = decisions.rubric.keys().find(says_it) {
            return Ok(name.clone());
        }
        let mut names = (1..).map(|number| format!("{}-{number}", self.desk.own.tutor));
        let name = names
            .find(|name| !decisions.rubric.contains_key(name))
            .unwrap_or_default();
        self.define(&name, &content, Vec::new());
        Ok(name)
    }

    fn define(
        &mut self,
        name: &str,
        CommentText { text, case, deduct }: &CommentText,
        replaces: Vec<String>,
    ) {
        self.edit.add.push(entry(
            "rubric",
            [
                ("name", json!(name)),
                ("text", json!(text)),
                ("case", json!(case)),
                ("deduct", json!(deduct)),
                ("replaces", json!(replaces)),
            ],
        ));
    }

    fn content(&self, typed: &Typed) -> Result<CommentText, Problem> {
        let max = self
            .desk
            .heading
            .marks
            .manual
            .iter()
            .find(|part| part.name == typed.case)
            .map_or(Points::ZERO, |part| part.points);
        let deduct = match typed.deduct.trim().trim_start_matches(['-', '−']) {
            "" => None,
            value => Some(
                parse_amount(value, max)
                    .ok_or_else(|| {
                        self.problem("review-bad-points", json!({ "value": value, "max": max }))
                    })?
                    .points(),
            ),
        };
        let text = Some(self.bounded(&typed.text)?)
            .filter(|text| !text.is_empty())
            .ok_or_else(|| self.problem("review-no-text", ()))?;
        let deduct = deduct.filter(|points| *points > Points::ZERO);
        Ok(CommentText {
            text,
            case: deduct.map(|_| typed.case.clone()),
            deduct,
        })
    }

    fn bounded(&self, text: &str) -> Result<String, Problem> {
        (text.chars().count() <= LONGEST_TEXT)
            .then(|| text.trim().to_owned())
            .ok_or_else(|| self.problem("review-too-long", json!({ "most": LONGEST_TEXT })))
    }

    fn student(&self, anchor: &str, seen: &str) -> Result<Marked, Problem> {
        self.unchanged(self.view.find(&self.desk.book, anchor), seen)
    }

    /// The student's mark, if it is still about the attempt that the tutor has `seen`.
    fn unchanged(&self, student: Option<&Student>, seen: &str) -> Result<Marked, Problem> {
        let marked = student
            .map(|student| self.desk.book.marked(student))
            .transpose()?;
        marked
            .filter(|marked| marked.result.versions().include(seen, None))
            .ok_or_else(|| self.problem("review-resubmitted", ()))
    }

    fn problem(&self, id: &str, facts: impl serde::Serialize) -> Problem {
        Problem(self.view.lang.say(id, facts))
    }
}

/// `1,5` and `75%` are points, and `+1` and `-0.5` are added. None of them is more than `max`.
fn parse_amount(value: &str, max: Points) -> Option<Amount> {
    let number: Points = value
        .trim_end_matches('%')
        .trim()
        .replace(',', ".")
        .parse()
        .ok()?;
    let points = if value.ends_with('%') {
        max.share(number.thousandths(), 100 * Points::ONE.thousandths())
    } else {
        number
    };
    (-max..=max)
        .contains(&points)
        .then_some(if value.starts_with(['+', '-']) {
            Amount::Add(points)
        } else {
            Amount::Points(points)
        })
}

/// Keys without a value are left out.
fn entry<const N: usize>(kind: &str, keys: [(&str, Value); N]) -> Entry {
    let given = keys
        .into_iter()
        .filter(|(_, value)| *value != "" && *value != json!([]));
    let line = |(key, value): (&str, Value)| {
        Some(format!("{key} = {}\n", toml::Value::try_from(value).ok()?))
    };
    (kind.to_owned(), given.filter_map(line).collect())
}
