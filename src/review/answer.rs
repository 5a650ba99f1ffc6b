//! What the script is told: one student, who is left, and the comments to reuse. `scripts/types.d.ts` has the same shapes.

use std::cmp::Reverse;

use itertools::{Itertools, chain};
use maud::html;
use serde_json::{Value, json};

use super::attempts::{self, attempt_with};
use super::desk::{Desk, Problem};
use super::fields::fields;
use super::view::View;
use super::{forms, team};
use crate::engine::gradebook::Student;
use crate::engine::marks::Marked;
use crate::model::{Comment, Note, Override};
use crate::report::feedback::{Feedback, fraction, number};
use crate::report::html::article;
use crate::text::printable;

const MOST_ITEMS_OFFERED: usize = 300;

/// Without a student under this `anchor`, it has only what is about the class.
pub fn about(desk: &Desk, view: &View, anchor: &str) -> Result<Value, Problem> {
    let mut answer = about_class(desk, view);
    if let Some(found) = view.find(&desk.book, anchor) {
        answer["student"] = student(desk, view, found, &desk.book.marked(found)?)?;
    }
    Ok(answer)
}

/// It reads no file, so it can always be given.
pub fn about_class(desk: &Desk, view: &View) -> Value {
    json!({
        "revision": desk.revision,
        "open": open_ids(desk, view).map(|id| view.anchor(id)).collect_vec(),
        "items": offers(desk, view),
        "warning": desk.warning,
        "student": null,
    })
}

/// How the attempt that is shown differs from the one with this `version`.
pub fn difference(desk: &Desk, view: &View, anchor: &str, version: &str) -> Result<Value, Problem> {
    let book = &desk.book;
    let gone = || Problem(view.lang.say("marking-gone", ()));
    let student = view.find(book, anchor).ok_or_else(gone)?;
    let now = view.student(book, book.result(student)?);
    let markup = match attempt_with(&book.mark_each(student)?, version) {
        Some(before) => attempts::difference(&view.student(book, before.clone()), &now, view.lang),
        None => html! { p { (view.lang.say("review-attempt-gone", ())) } },
    };
    Ok(json!(markup.0))
}

/// The ids of those in this tutor's part who have no mark yet.
pub fn open_ids<'a>(desk: &'a Desk, view: &View) -> impl Iterator<Item = &'a str> {
    let open = desk.class.rows.iter().filter(|row| row.points.is_none());
    open.filter(|row| view.includes(&row.name, row.team.as_deref()))
        .map(|row| &*row.id)
}

/// The comments that are in use or come with the exercise, the most used first.
fn offers(desk: &Desk, view: &View) -> Vec<Value> {
    let decisions = &desk.book.decisions;
    let uses = desk.class.items.iter().flatten().counts();
    let supplied = &desk.heading.marks.rubric;
    let is_offered =
        |name: &&String| uses.contains_key(name) || supplied.iter().any(|item| item.name == **name);
    let names = decisions.rubric.keys().filter(is_offered);
    let names = names.sorted_by_key(|name| Reverse(uses.get(name)));
    let offer = |name: &String| {
        let typed = forms::as_typed(&decisions.definitions(name).first()?.content, view.lang);
        Some(json!({ "typed": typed, "uses": uses.get(name).unwrap_or(&0) }))
    };
    names.take(MOST_ITEMS_OFFERED).filter_map(offer).collect()
}

fn student(desk: &Desk, view: &View, student: &Student, marked: &Marked) -> Result<Value, Problem> {
    let lang = view.lang;
    let anchor = view.anchor(&student.id);
    let submission = &marked.result;
    let shown = view.student(&desk.book, submission.clone());
    // The command would name the student.
    let replay = (!view.hides_names).then(|| desk.book.replay(student, submission));
    let feedback = Feedback {
        results: &desk.heading,
        submission: &shown,
        lang,
        replay: replay.as_ref(),
    };
    let fields = fields(desk, marked, &anchor);
    let teammate = team::model_for(desk, marked)?.map(|model| view.shown_name(model.teammate));
    let panel = forms::panel(&fields, teammate.as_deref(), submission, lang);
    let on_comment = |comment: &Comment| forms::comment_footer(comment, desk, lang);
    let items = shown.comments.iter().flat_map(|comment| &comment.rubric);
    let items = items.map(|name| (name, forms::item(name, desk, lang)));
    Ok(json!({
        "anchor": anchor,
        "name": printable(&shown.name),
        "version": submission.version,
        "html": article(&feedback, panel, &on_comment).0,
        "mark": submission.points.map(|points| fraction(Some(points), submission.max_points, lang)),
        "fields": fields.iter().map(|field| forms::facts(field, submission, lang)).collect_vec(),
        "items": Value::from_iter(items),
        "earlier": submission.has_outdated_decisions().then(|| earlier(desk, view, marked)),
    }))
}

/// The decisions that wait to be carried over or dropped, and the attempt that they were made for.
fn earlier(desk: &Desk, view: &View, Marked { result, by_hand }: &Marked) -> Value {
    let lang = view.lang;
    let disguise = view.disguise(&desk.book, result);
    let of_override = |entry: &Override| {
        let part = entry.part().map_or(lang.say("review-total", ()), printable);
        format!("{part}: {}", forms::given(&[entry], lang))
    };
    let of_comment = |comment: &Comment| {
        let facts = json!({
            "place": disguise.cover(&comment.place()),
            "text": comment.content.text.split_whitespace().join(" "),
            "case": comment.content.case,
            "points": comment.content.deduct.map(|points| number(points, lang)),
        });
        lang.say("review-earlier-comment", facts)
    };
    let overrides = &by_hand.outdated;
    let comments = &by_hand.outdated_comments;
    let mut decisions = overrides.iter().map(of_override).collect_vec();
    decisions.extend(comments.iter().map(of_comment));
    if result.has_note(&Note::ChoiceOutdated) {
        decisions.push(lang.describe("note", Note::ChoiceOutdated));
    }
    let version = chain!(
        overrides.iter().flat_map(|entry| &entry.version),
        comments.iter().flat_map(|comment| &comment.version),
        result.origin.replaces.last(),
    )
    .next();
    json!({ "decisions": decisions, "version": version.cloned().unwrap_or_default() })
}
