//! Brings every sheet and the gradebook up to date.

use std::collections::HashMap;

use itertools::Itertools;

use super::allowances::Ledger;
use super::error::Error;
use super::grading::{self, GradedSheet, Workbench};
use super::plan::Course;
use super::{output, teams};
use crate::document::Invalid;
use crate::engine::publishing::{Published, publish};
use crate::intake::Candidate;
use crate::model::{CaseResult, Finding, Results, Suspicion, Verdict};
use crate::report::total::{Enrolment, Places, Presence, Sheet, Totals};

/// What there is to tell about one sheet.
pub struct News {
    pub name: String,
    /// `None` if it is not yet due.
    pub open_marks: Option<usize>,
    /// `None` if its results had no need to be written again.
    pub published: Option<Published>,
    pub warnings: Vec<String>,
}

pub fn bring_up_to_date(course: &Course, bench: &Workbench) -> Result<(Totals, Vec<News>), Error> {
    output::claim(bench.out)?;
    let mut memory = teams::Memory::read(bench.out)?;
    if !bench.is_list_corrected {
        memory.refuse_changes(course)?;
    }
    let indices = 0..course.sheets.len();
    let mut graded: Vec<Option<GradedSheet>> = indices
        .clone()
        .map(|index| {
            let sheet = grading::grade(course, index, bench)?;
            if sheet.is_some() {
                memory.note(course, index)?;
            }
            Ok::<_, Error>(sheet)
        })
        .try_collect()?;

    let in_order = indices
        .sorted_by_key(|&index| {
            (
                course.sheets[index].deadline.is_none(),
                course.sheets[index].deadline,
            )
        })
        .collect_vec();
    let rosters = in_order
        .iter()
        .rev()
        .flat_map(|&index| &course.sheets[index].roster)
        .chain([&course.roster]);
    let gradebooks = rosters.filter(|roster| !roster.list.assignments.is_empty());
    let saved = |roster: &&crate::intake::Roster| {
        roster
            .sheet
            .path
            .metadata()
            .and_then(|file| file.modified())
            .ok()
    };
    let enrolment = Enrolment {
        roster: course
            .roster
            .list
            .people
            .iter()
            .map(|person| person.identity.clone())
            .collect(),
        people: &course.people,
        gradebook: gradebooks
            .min_by_key(|roster| std::cmp::Reverse(saved(roster)))
            .map(|roster| &roster.list),
    };
    let invalid = |cause: String| Invalid::file(&course.file, format!("[[person]]: {cause}"));
    let mut sheets = course
        .sheets
        .iter()
        .zip(&graded)
        .map(|(plan, graded)| with_people(plan.heading.heading(), graded.as_ref()))
        .collect_vec();
    let places = enrolment.places(&sheets).map_err(invalid)?;

    let mut ledger = Ledger::new(&places, &course.exceptions, course.free_days);
    let mut days_left = ledger.days_left();
    let mut news = HashMap::new();
    for index in in_order {
        let name = course.sheets[index].name.clone();
        let Some(sheet) = graded[index].take() else {
            ledger.spend(index, |_| None, true);
            news.insert(
                index,
                News {
                    name,
                    open_marks: None,
                    published: None,
                    warnings: Vec::new(),
                },
            );
            continue;
        };
        let (results, own_news) = mark(name, sheet, index, &ledger)?;
        let rows: HashMap<&str, _> = results
            .submissions
            .iter()
            .map(|one| (&*one.id, one.free_days_used()))
            .collect();
        ledger.spend(index, |row| rows.get(row).cloned(), false);
        days_left = ledger.days_left();
        sheets[index] = with_marks(course, index, &results, &places);
        news.insert(index, own_news);
    }
    // An excuse also holds for a sheet that is not yet due, and for a row that the person shares with others.
    for exception in course.exceptions.iter().filter(|one| one.is_excused) {
        sheets[exception.sheet].excused.push(exception.person);
    }

    let mut totals = Totals::new(sheets, &enrolment, &course.admission).map_err(invalid)?;
    totals.title = Some(course.title.clone());
    totals.free_days = course.free_days;
    for person in totals.people.iter_mut().filter(|_| course.free_days > 0) {
        person.free_days_left = person
            .on_roster
            .and_then(|position| days_left.get(&position).copied());
    }
    output::write(&totals, bench.out, bench.lang)?;
    Ok((
        totals,
        news.into_iter()
            .sorted_by_key(|(index, _)| *index)
            .map(|(_, own)| own)
            .collect(),
    ))
}

fn with_people(heading: Sheet, graded: Option<&GradedSheet>) -> Sheet {
    let Some(GradedSheet { book, .. }) = graded else {
        return heading;
    };
    heading.with_people(book.rows().map(|student| {
        let row = Candidate {
            id: &student.id,
            name: &student.name,
            origin: &student.origin,
        };
        (row, Presence::of(student.absence.as_ref()))
    }))
}

/// Gives the sheet's students their allowances, and writes its results if anything has changed.
fn mark(
    name: String,
    mut sheet: GradedSheet,
    index: usize,
    ledger: &Ledger,
) -> Result<(Results, News), Error> {
    let book = &mut sheet.book;
    let allowances = ledger.allowances(index, |row| book.student(row)?.origin.team.as_deref());
    let terms = book.record.course.get_or_insert_default();
    let has_changed = sheet.has_changed || terms.allowances != allowances;
    terms.allowances = allowances;
    let results = book.results()?;
    let mut published = None;
    if has_changed {
        // What this computer could not judge may work the next time.
        let is_hosts = |case: &CaseResult| {
            case.verdict == Verdict::InternalError
                || matches!(
                    case.finding,
                    Some(Finding::Suspect {
                        why: Suspicion::NotInstalled,
                        ..
                    })
                )
        };
        let is_whole = !results.cases().any(is_hosts);
        book.record.course.get_or_insert_default().stamp =
            if is_whole { sheet.stamp } else { String::new() };
        sheet.folder.commit(&book.record)?;
        published = Some(publish(&sheet.folder, book)?);
    }
    let open_marks = results
        .submissions
        .iter()
        .filter(|one| one.points.is_none())
        .count();
    Ok((
        results,
        News {
            name,
            open_marks: Some(open_marks),
            published,
            warnings: sheet.warnings,
        },
    ))
}

fn with_marks(course: &Course, index: usize, results: &Results, places: &[Places]) -> Sheet {
    let plan = &course.sheets[index];
    let mut sheet = Sheet::new(plan.name.clone(), results, plan.heading.is_bonus);
    sheet.names.clone_from(&plan.heading.names);
    let now = jiff::Timestamp::now().as_second();
    let is_ahead = |extra_days: u32| {
        plan.deadline
            .is_some_and(|deadline| course.last_second(deadline, extra_days) >= now)
    };
    let extended = places.iter().filter(|person| {
        course
            .exceptions_of(person.on_roster, index)
            .any(|one| is_ahead(one.extra_days))
    });
    let extended = extended
        .flat_map(|person| &person.rows[index])
        .collect_vec();
    let is_open_to_all = is_ahead(0);
    sheet.wait_for(|row| is_open_to_all || extended.iter().any(|own| *own == row));
    sheet
}
