//! What marking adds to the report's pages.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, BufWriter};

use itertools::Itertools;
use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::desk::{Desk, Problem};
use super::fields::{Field, amount, fields};
use super::view::View;
use crate::engine::gradebook::Student;
use crate::engine::marks::Marked;
use crate::engine::workers;
use crate::model::{Amount, Comment, Override, Points, SubmissionResult};
use crate::report::Program;
use crate::report::feedback::{Feedback, Replay, fraction, number};
use crate::report::html::{self, ClassPage, Tools};
use crate::text::printable;
use crate::words::Lang;

const MOST_ITEMS_OFFERED: usize = 300;
/// The script gets its words from the page.
const WORDS: [&str; 6] = [
    "saved",
    "not-saved",
    "no-server",
    "undone",
    "left",
    "nothing-to-undo",
];

pub fn script() -> String {
    [html::SCRIPT, include_str!("marking.js")].concat()
}

/// In a temporary file, as the page of a large class would fill the memory.
pub fn overview(desk: &Desk, view: &View) -> Result<File, Problem> {
    let class = view.class(&desk.book);
    let load = |student: &Student| desk.book.result(student).map(|result| view.student(result));
    let mut page = ClassPage::new(&desk.heading, Some(banner(desk, view)), view.lang);
    for batch in class.values().collect_vec().chunks(workers::BATCH) {
        let prepare =
            |student: &&&Student| load(student).map(|result| (page.prepare(&result), result));
        for prepared in workers::map(batch, workers::cores(), prepare) {
            let (part, result) = prepared?;
            page.add(&result, part);
        }
    }
    let sources = |program: &Program| {
        let found = desk.book.sources(&class[&program.id].id, program);
        found
            .map(|result| view.student(result))
            .map_err(io::Error::other)
    };
    let written = tempfile::tempfile().and_then(|file| {
        let mut out = BufWriter::new(file);
        page.write_start(&sources, &mut out)?;
        page.write_end(&mut out)?;
        Ok(out.into_inner()?)
    });
    written.map_err(|error| Problem(format!("the page could not be written: {error}")))
}

/// The ids of those in this tutor's part who have no mark yet.
fn open_ids<'a>(desk: &'a Desk, view: &View) -> impl Iterator<Item = &'a str> {
    let open = desk.class.rows.iter().filter(|row| row.points.is_none());
    open.filter(|row| view.includes(&row.name, row.team.as_deref()))
        .map(|row| &*row.id)
}

fn banner(desk: &Desk, view: &View) -> Markup {
    let say = |id: &str| view.lang.say(&format!("review-{id}"), ());
    let words = Value::from_iter(WORDS.map(|id| (id, say(id))));
    let first = open_ids(desk, view).min_by_key(|id| view.shown_id(id));
    let facts = json!({ "tutor": desk.own.tutor, "file": desk.own_path().to_string_lossy(), "part": view.part.map(|part| part.to_string()) });
    html! {
        style { (PreEscaped(include_str!("marking.css"))) }
        p #marking data-words=(words) data-drafts=(crate::model::fingerprint(&std::path::absolute(desk.own_path()).ok())) {
            @if let Some(first) = first { a #begin href={ "#" (view.anchor(first)) } autofocus { (say("begin")) } " " }
            button #undo { (say("undo")) } " " (view.lang.say("review-facts", facts))
        }
        p #status role="status" {}
        template #editor { form.editor {
            textarea name="text" rows="2" aria-label=(say("comment")) placeholder=(say("comment")) {}
            @if !desk.heading.marks.manual.is_empty() {
                label { (say("deduct")) " " input name="deduct" size="4" autocomplete="off"; } " "
                select name="case" aria-label=(say("criterion")) { @for part in &desk.heading.marks.manual { option value=(part.name) { (printable(&part.name)) } } } " "
            }
            button { (say("save")) } " " small.adding { (say("comment-keys")) } small.changing { (say("for-everyone")) }
            ul.offers {}
        } }
    }
}

/// With who is left, and the comments to reuse. Without such a student, it has no `html`.
pub fn student(desk: &Desk, view: &View, anchor: &str) -> Result<Value, Problem> {
    let uses = desk.class.items.iter().flatten().counts();
    let is_supplied = |name: &String| {
        desk.heading
            .marks
            .rubric
            .iter()
            .any(|item| item.name == *name)
    };
    let offered = desk
        .book
        .decisions
        .rubric
        .keys()
        .filter(|name| uses.contains_key(name) || is_supplied(name))
        .sorted_by_key(|name| Reverse(uses.get(name)));
    let student = view.find(&desk.book, anchor);
    let marked = student
        .map(|student| desk.book.marked(student))
        .transpose()?;
    let shown = marked
        .as_ref()
        .map(|marked| view.student(marked.result.clone()));
    let names = shown
        .iter()
        .flat_map(|one| &one.comments)
        .flat_map(|comment| &comment.rubric)
        .chain(offered.take(MOST_ITEMS_OFFERED));
    let item = |name: &String| {
        let definitions = desk.book.decisions.definitions(name);
        let content = &definitions.first()?.content;
        let was = definitions.iter().map(|item| item.label()).collect_vec();
        let deduct = content
            .deduct
            .map_or(String::new(), |points| number(points, view.lang));
        Some(
            json!({ "name": name, "text": content.text, "case": content.case.as_deref().unwrap_or_default(), "deduct": deduct, "uses": uses.get(name).unwrap_or(&0), "was": was }),
        )
    };
    let mark = shown.as_ref().filter(|one| one.points.is_some());
    let mark = mark.map(|one| {
        format!(
            "{} {}",
            printable(&one.name),
            fraction(one.points, one.max_points, view.lang)
        )
    });
    Ok(json!({
        "html": student.zip(marked.as_ref()).map(|(student, marked)| article(desk, view, student, marked).0),
        "open": open_ids(desk, view).map(|id| view.anchor(id)).collect_vec(),
        "items": names.unique().filter_map(item).collect_vec(),
        "mark": mark,
        "warning": desk.warning,
    }))
}

fn article(desk: &Desk, view: &View, student: &Student, marked: &Marked) -> Markup {
    let lang = view.lang;
    let submission = &marked.result;
    let versions = submission.versions();
    let (main, further): (Vec<_>, Vec<_>) = fields(desk, marked, &view.anchor(&student.id))
        .into_iter()
        .partition(|field| field.is_main);
    let panel = html! {
        div.panel data-seen=(submission.version) {
            @if submission.has_outdated_decisions() { p.open.handover {
                (lang.say("review-new-attempt", ())) " "
                button.carry { (lang.say("review-carry", ())) } " "
                button.drop { (lang.say("review-drop", ())) }
            } }
            div.fields { @for one in &main { (field(one, submission, lang)) } }
            details.further {
                summary { (lang.say("review-further", ())) }
                div.fields { @for one in further.iter().rev() { (field(one, submission, lang)) } }
            }
            small.keys { (lang.say("review-keys", ())) }
            @for old in submission.comments.iter().filter(|comment| !comment.is_for(&versions)) {
                p.faint { (lang.say("review-old-comment", json!({ "file": old.file, "line": old.line, "text": old.content.text }))) }
            }
        }
    };
    let on_comment = |comment: &Comment| {
        let facts = json!({ "file": comment.file, "line": comment.line, "rubric": comment.rubric, "text": comment.content.text });
        html! { footer data-comment=(facts) {
            small { (printable(comment.tutor.as_deref().unwrap_or("overrides.toml"))) }
            @if comment.rubric.is_some() { " " button.edit { (lang.say("review-edit", ())) } }
            @if comment.tutor.as_ref() == Some(&desk.own.tutor) { " " button.remove { (lang.say("review-remove", ())) } }
        } }
    };
    let replay = &if view.hides_names {
        Replay::at_home(&desk.heading)
    } else {
        desk.book.replay(student, submission)
    };
    let feedback = Feedback {
        results: &desk.heading,
        submission: &view.student(submission.clone()),
        lang,
        replay,
    };
    html::article(
        &feedback,
        &Tools {
            panel,
            on_comment: Some(&on_comment),
        },
    )
}

fn field(field: &Field, submission: &SubmissionResult, lang: Lang) -> Markup {
    let Field {
        target,
        mine,
        others,
        ..
    } = field;
    let name = match (&target.group, &target.cases[..]) {
        (Some(name), _) | (_, [name]) => printable(name),
        (_, []) => lang.say("review-total", ()),
        (_, [first, rest @ ..]) => lang.say(
            "feedback-names",
            json!({ "names": first, "more": rest.len() }),
        ),
    };
    let typed = |amount: Amount| {
        format!(
            "{}{}",
            if matches!(amount, Amount::Add(points) if points >= Points::ZERO) {
                "+"
            } else {
                ""
            },
            number(amount.points(), lang)
        )
    };
    let comments = submission.comments.iter().filter(|comment| {
        comment.is_for(&submission.versions())
            && comment
                .content
                .case
                .as_ref()
                .is_some_and(|case| target.cases.contains(case))
    });
    let deducted: Points = comments.filter_map(|comment| comment.content.deduct).sum();
    let is_conflict = submission
        .conflicts
        .iter()
        .any(|entry| target.covers(entry));
    let by_tutor = others.iter().copied().into_group_map_by(|entry| {
        (
            entry.signature.tutor.as_deref(),
            submission.outdated_overrides.contains(entry),
        )
    });
    let told = |((tutor, is_outdated), entries): ((Option<&str>, bool), Vec<&Override>)| {
        lang.say("review-given", json!({ "tutor": tutor.unwrap_or("overrides.toml"), "amount": amount(&entries).map(typed), "outdated": is_outdated, "reason": entries[0].reason }))
    };
    html! {
        form.field.wanted[field.is_open] data-target=(json!(target)) data-key=(name) {
            label {
                b { (name) } " "
                input name="value" inputmode="decimal" size="4" autocomplete="off" value=[amount(mine).map(typed)];
                " / " (number(field.max, lang))
            }
            @if deducted > Points::ZERO { " " strong.bad { (lang.say("review-deducted", json!({ "points": number(deducted, lang) }))) } }
            " " input name="reason" autocomplete="off" placeholder=(lang.say("review-reason", ())) aria-label=(lang.say("review-reason", ())) value=[mine.first().map(|entry| &entry.reason)];
            button hidden {}
            @if !others.is_empty() { p.open {
                @if is_conflict { b { (lang.say("review-conflict", ())) } " " }
                (by_tutor.into_iter().map(told).sorted().join("; "))
                @if is_conflict { " " button.overrule type="button" { (lang.say("review-overrule", ())) } }
            } }
        }
    }
}
