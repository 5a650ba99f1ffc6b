//! `[[group]]`, `[[manual]]` and `[marks]`: how the cases add up to a mark.

use std::collections::{BTreeMap, HashSet};

use strum::VariantNames;
use toml::Value;

use super::case::Case;
use super::values::not_negative;
use crate::document::Table;
use crate::model::{
    Cost, Deductible, Keep, LateRule, LateTerms, ManualPoints, Marks, Moment, Points, Zone,
    parse_duration, qualified,
};
use crate::text::nearest;

/// Also shares each group's points out among its `cases`.
pub fn read(exercise: &Table, cases: &mut [Case]) -> Marks {
    let mut groups = HashSet::new();
    let all_or_nothing = exercise.tables("group", |table| read_group(table, cases, &mut groups));
    let names = cases
        .iter()
        .flat_map(|case| [case.name.clone(), case.group.clone()]);
    let marks = Marks {
        all_or_nothing: all_or_nothing.into_iter().flatten().collect(),
        ..Marks::default()
    };
    with_own_rules(exercise, marks, names.collect(), regular_points(cases))
}

/// Each of the `tasks` has its name, its own rules and its cases.
pub fn read_for_sheet<'a>(
    sheet: &Table,
    tasks: impl Iterator<Item = (&'a str, &'a Marks, &'a [Case])>,
) -> Marks {
    let mut marks = Marks::default();
    let mut names = HashSet::new();
    let mut total = Points::ZERO;
    for (task, own, cases) in tasks {
        let inside = |name: &String| qualified(Some(task), name);
        marks
            .all_or_nothing
            .extend(own.all_or_nothing.iter().map(inside));
        marks
            .manual
            .extend(own.manual.iter().map(|part| ManualPoints {
                name: inside(&part.name),
                ..*part
            }));
        marks
            .rubric
            .extend(own.rubric.iter().cloned().map(|mut item| {
                (item.name, item.content.case) =
                    (inside(&item.name), item.content.case.as_ref().map(inside));
                item
            }));
        if !own.deductions.is_empty() {
            marks
                .task_deductions
                .insert(task.to_owned(), own.deductions.clone());
        }
        let late = own.late.clone().filter(LateRule::costs_points);
        marks.late_in_tasks.extend(late);
        marks.best_in_tasks |= own.keep == Some(Keep::Best);
        names.extend(
            cases
                .iter()
                .map(|case| inside(&case.name))
                .chain([task.to_owned()]),
        );
        total = total + regular_points(cases);
    }
    names.extend(marks.manual.iter().map(|part| part.name.clone()));
    let mut marks = with_own_rules(sheet, marks, names, total);
    if marks.late.is_some() {
        marks.late_in_tasks.clear();
    }
    marks.best_in_tasks &= marks.keep.is_none();
    marks
}

pub fn regular_points(cases: &[Case]) -> Points {
    cases
        .iter()
        .filter(|case| !case.is_bonus)
        .map(|case| case.points)
        .sum()
}

/// Adds `[[manual]]` and `[marks]`.
fn with_own_rules(
    table: &Table,
    mut marks: Marks,
    mut taken: HashSet<String>,
    of_cases: Points,
) -> Marks {
    let manual = table.tables("manual", |table| read_manual(table, &mut taken));
    marks.manual.extend(manual.into_iter().flatten());
    let mut items = HashSet::new();
    let rubric = table.tables("rubric", |table| {
        super::rubric::read_item(table, &marks.manual, &mut items)
    });
    marks.rubric.extend(rubric);
    let total = of_cases + marks.regular_manual_points();
    table.table("marks", |table| read_rules(table, total, &mut marks));
    marks
}

/// The group's name, if it is all or nothing.
fn read_group(table: &Table, cases: &mut [Case], seen: &mut HashSet<String>) -> Option<String> {
    let points = table.convert("points", not_negative);
    let all_or_nothing = table.get("all-or-nothing").unwrap_or(false);
    let is_bonus = table.get("bonus").unwrap_or(false);
    let name: String = table.require("name")?;
    for case in cases.iter_mut().filter(|case| case.group == name) {
        case.is_bonus |= is_bonus;
    }
    if !seen.insert(name.clone()) {
        table.mistake_at(
            "name",
            &format!("duplicate name: there already is a [[group]] `{name}`"),
        );
    }
    if !cases.iter().any(|case| case.group == name) {
        let nearest =
            nearest(&name, cases.iter().map(|case| case.group.as_str())).unwrap_or_default();
        table.mistake_at(
            "name",
            &format!("no case is in the group `{name}`; the nearest is `{nearest}`"),
        );
    }
    if let Some(points) = points {
        share_out(
            points,
            cases
                .iter_mut()
                .filter(|case| case.group == name)
                .map(|case| &mut case.points)
                .collect(),
        );
    }
    all_or_nothing.then_some(name)
}

/// In proportion to the present `shares`. Rounding each running total makes them add up exactly.
pub fn share_out(points: Points, shares: Vec<&mut Points>) {
    let all_zero = shares.iter().all(|share| **share == Points::ZERO);
    let weight = |share: Points| if all_zero { 1 } else { share.thousandths() };
    let whole: i64 = shares.iter().map(|share| weight(**share)).sum();
    let mut done = 0;
    for share in shares {
        let before = points.share(done, whole);
        done += weight(*share);
        *share = points.share(done, whole) - before;
    }
}

fn read_manual(table: &Table, taken: &mut HashSet<String>) -> Option<ManualPoints> {
    let points = table.convert("points", not_negative).unwrap_or(Points::ONE);
    let bonus = table.get("bonus").unwrap_or(false);
    let name: String = table.require("name")?;
    if !taken.insert(name.clone()) {
        table.mistake_at(
            "name",
            &format!("duplicate name: there already is a case or group `{name}`"),
        );
    }
    Some(ManualPoints {
        name,
        points,
        bonus,
    })
}

fn read_rules(table: &Table, total: Points, marks: &mut Marks) {
    marks.pass = table.convert("pass", |value| match amount(value, total)? {
        pass if pass > total => Err(format!(
            "nobody can reach it, as there are only {total} points"
        )),
        pass => Ok(pass),
    });
    marks.deductions = table
        .table("deductions", |table| read_deductions(table, total))
        .unwrap_or_default();
    table.table("late", |table| {
        marks.late = Some(read_late(table, total));
        marks.timezone = read_timezone(table);
    });
    marks.keep = table.get("keep");
}

fn read_deductions<'a>(table: &Table<'a>, total: Points) -> BTreeMap<Deductible, Points> {
    let read = |key: &'a str| {
        let kind = key.parse().inspect_err(|_| {
            let nearest = nearest(key, Deductible::VARIANTS.iter().copied()).unwrap_or_default();
            table.mistake_at(
                key,
                &format!("there is no kind of note `{key}`; the nearest is `{nearest}`"),
            );
        });
        kind.ok()
            .zip(table.convert(key, |value| amount(value, total)))
    };
    table.keys().into_iter().filter_map(read).collect()
}

fn read_late(table: &Table, total: Points) -> LateRule {
    read_late_terms(table).rule(total, read_deadline(table))
}

/// A course file has these keys too.
pub fn read_late_terms(table: &Table) -> LateTerms {
    if !table.has("per-day") {
        table.mistake("`per-day` is missing");
    }
    let grace = table.convert("grace", |text: String| parse_duration(&text));
    LateTerms {
        grace_minutes: grace
            .unwrap_or_default()
            .as_secs()
            .div_ceil(60)
            .cast_signed(),
        per_day: table
            .convert("per-day", cost)
            .unwrap_or(Cost::Points(Points::ZERO)),
        at_most: table.convert("at-most", cost),
    }
}

pub fn read_deadline(table: &Table) -> Option<Moment> {
    table.convert("deadline", |value| {
        let text = match value {
            Value::String(text) => text,
            other => other.to_string(),
        };
        Moment::latest(&text).map_err(|error| error.to_string())
    })
}

pub fn read_timezone(table: &Table) -> Option<Zone> {
    table.convert("timezone", |name: String| name.try_into())
}

/// Points, or a percentage of the `total`.
fn amount(value: Value, total: Points) -> Result<Points, String> {
    Ok(cost(value)?.of(total))
}

fn cost(value: Value) -> Result<Cost, String> {
    let percent = |text: &str| text.trim().strip_suffix('%')?.trim().parse::<Points>().ok();
    let (number, kind): (_, fn(Points) -> Cost) = match value {
        Value::String(text) => (percent(&text), Cost::Percent),
        other => (other.try_into().ok(), Cost::Points),
    };
    let number =
        number.ok_or(r#"expected points such as 0.5, or a share of all points such as "10%""#)?;
    not_negative(number).map(kind)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_groups_cases_add_up_to_its_points(thousandths in 0i64..100_000, weights in prop::collection::vec(0i64..5, 1..30)) {
            let points = Points::ONE.share(thousandths, 1000);
            let mut shares: Vec<Points> = weights.iter().map(|weight| Points::ONE.share(*weight, 1)).collect();
            share_out(points, shares.iter_mut().collect());
            prop_assert!(shares.iter().all(|share| *share >= Points::ZERO));
            prop_assert_eq!(shares.into_iter().sum::<Points>(), points);
        }
    }
}
