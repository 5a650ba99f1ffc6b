//! From what the tutor did on the page to an edit of their file.

mod comments;
mod handover;
mod planner;
mod points;
mod team;

use serde::Deserialize;
use serde_json::{Value, json};

use self::comments::{Place, Typed};
use self::planner::Planner;
use super::answer;
use super::desk::{Desk, Problem};
use super::fields::Target;
use super::file::Edit;
use super::view::View;

#[derive(Deserialize)]
pub struct Request {
    change: Change,
    /// The student whom the answer is to be about.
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
    Comment {
        place: Place,
        typed: Typed,
    },
    Uncomment {
        place: Place,
        rubric: Option<String>,
        text: String,
    },
    /// Rewords a comment for all who have it. `was` has the labels of the definitions that the tutor saw.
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
    /// Takes over what a teammate has been given.
    Team {
        student: String,
        seen: String,
    },
    /// An edit that an earlier answer gave. Undoing that again redoes the change.
    Undo {
        edit: Edit,
    },
}

/// The answer also holds the change that undoes this one, unless nothing has changed.
pub fn make(desk: &mut Desk, view: &View, request: Request) -> Result<Value, Problem> {
    let makes_an_item = matches!(request.change, Change::Comment { .. });
    let mut undo = desk.change(|desk| plan(&Planner { desk, view }, request.change))?;
    if makes_an_item {
        // Somebody may use the new item before the undo, so it stays. Unused, it is not offered.
        undo.remove.retain(|entry| entry.kind != "rubric");
    }
    let about_student = desk
        .refreshed()
        .and_then(|desk| answer::about(desk, view, &request.show));
    // The page has to learn that the change is made, and how to undo it, even if the student can't be shown.
    let mut answer = about_student.unwrap_or_else(|problem| {
        let mut answer = answer::about_class(desk, view);
        answer["warning"] = json!(problem.to_string());
        answer
    });
    answer["undo"] = json!((!undo.is_empty()).then(|| json!({ "kind": "undo", "edit": undo })));
    Ok(answer)
}

fn plan(planner: &Planner, change: Change) -> Result<Edit, Problem> {
    match change {
        Change::Points {
            targets,
            value,
            reason,
            overrule,
        } => {
            let given = points::Typed {
                value: value.trim(),
                reason: &planner.bounded(&reason)?,
                overrule,
            };
            points::give(planner, &targets, &given)
        }
        Change::Comment { place, typed } => comments::add(planner, &place, &typed),
        Change::Uncomment {
            place,
            rubric,
            text,
        } => comments::remove(planner, &place, rubric, &text),
        Change::Item { name, was, typed } => comments::reword(planner, &name, &was, &typed),
        Change::Handover {
            student,
            seen,
            carries,
        } => handover::decide(planner, &student, &seen, carries),
        Change::Team { student, seen } => team::take_over(planner, &student, &seen),
        Change::Undo { edit } => Ok(edit),
    }
}
