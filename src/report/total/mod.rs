//! The marks of a semester: a row for each person, a column for each sheet.

mod excuses;
mod join;
mod reasons;
mod rules;
mod sheet;

use itertools::Itertools;

use self::excuses::{Excuse, Excuses};
use self::join::Joined;
pub use self::rules::{Outcome, Pass, Rules};
use self::sheet::Record;
pub use self::sheet::{Mark, Presence, Remark, Sheet};
use super::export::table::{Cell, text};
use crate::intake::{ClassList, EXCUSED};
use crate::model::{Identity, Points};
use crate::text::naming;

/// Who is in the course, beside what the sheets say.
#[derive(Default)]
pub struct Enrolment<'a> {
    pub roster: Vec<Identity>,
    /// Each is all the names and ids of one person.
    pub people: &'a [Vec<String>],
    /// The latest from Canvas, for its excuses.
    pub gradebook: Option<&'a ClassList>,
}

/// Where one person stands in the sheets and on the roster.
pub struct Places {
    pub on_roster: Option<usize>,
    /// For each sheet, the ids of their rows.
    pub rows: Vec<Vec<String>>,
    /// For each sheet, what it knows of them.
    pub identities: Vec<Option<Identity>>,
    /// For each sheet and then for the roster, whether it may have them under another name.
    pub doubts: Vec<bool>,
    /// For each sheet, whether Canvas has excused them.
    pub is_excused: Vec<bool>,
}

pub struct Person {
    pub identity: Identity,
    pub on_roster: Option<usize>,
    pub marks: Vec<Mark>,
    /// For each sheet.
    pub remarks: Vec<Vec<Remark>>,
    pub outcome: Outcome,
    /// Whether some sheet may have them under a name that could not be joined.
    pub is_unjoined: bool,
    pub may_be_excused: bool,
    /// In a course that has free days, unless an open mark can change it.
    pub free_days_left: Option<u32>,
}

pub struct Totals {
    pub title: Option<String>,
    pub sheets: Vec<Sheet>,
    pub people: Vec<Person>,
    pub rules: Rules,
    /// What each student has for the semester.
    pub free_days: u32,
    pub warnings: Vec<String>,
}

impl Enrolment<'_> {
    pub fn places(&self, sheets: &[Sheet]) -> Result<Vec<Places>, String> {
        let places = |joined: Joined, on_roster, excuses: Vec<Excuse>| Places {
            on_roster,
            rows: Vec::from_iter(
                joined.records[..sheets.len()]
                    .iter()
                    .map(|record| record.map_or(Vec::new(), |own| own.rows.clone())),
            ),
            identities: joined
                .records
                .iter()
                .map(|record| record.map(|own| own.identity.clone()))
                .collect(),
            is_excused: excuses
                .iter()
                .map(|excuse| *excuse == Excuse::Yes)
                .collect(),
            doubts: joined.doubts,
        };
        self.each_person(sheets, places)
    }

    /// Of the names and ids that a tutor has given, those that nobody has.
    pub fn unknown_names(&self, sheets: &[Sheet]) -> Vec<String> {
        let mut unknown = self.people.concat();
        let plain = Enrolment {
            roster: self.roster.clone(),
            ..Enrolment::default()
        };
        if !unknown.is_empty() {
            let _ = plain.each_person(sheets, |joined, _, _| {
                unknown.retain(|name| !joined.answers_to(name))
            });
        }
        unknown
    }

    /// `make` gets each with their position on the roster, and their excuses.
    fn each_person<T>(
        &self,
        sheets: &[Sheet],
        mut make: impl FnMut(Joined, Option<usize>, Vec<Excuse>) -> T,
    ) -> Result<Vec<T>, String> {
        let record = |identity: &Identity| Record {
            label: identity.keys().next().map_or("", |(_, key)| key).to_owned(),
            identity: identity.clone(),
            ..Record::default()
        };
        let roster = self.roster.iter().map(record).collect_vec();
        let lists = sheets
            .iter()
            .map(|sheet| &sheet.records[..])
            .chain([&roster[..]])
            .collect_vec();
        let excuses = Excuses::new(self.gradebook, sheets);
        let person = |joined: Joined| {
            let listed = joined.records[sheets.len()];
            let on_roster =
                listed.and_then(|own| roster.iter().position(|other| std::ptr::eq(own, other)));
            let own_excuses = excuses.of(&joined);
            make(joined, on_roster, own_excuses)
        };
        Ok(join::join(&lists, self.people)?
            .into_iter()
            .map(person)
            .collect())
    }
}

impl Person {
    fn new(
        joined: Joined,
        on_roster: Option<usize>,
        excuses: &[Excuse],
        sheets: &[Sheet],
        rules: &Rules,
    ) -> Self {
        let mark = |(index, sheet): (usize, &Sheet)| match (joined.records[index], excuses[index]) {
            (_, Excuse::Yes) => Mark::Excused,
            (
                Some(Record {
                    mark: Mark::Excused,
                    ..
                }),
                _,
            ) => Mark::Excused,
            _ if on_roster.is_some_and(|position| sheet.excused.contains(&position)) => {
                Mark::Excused
            }
            _ if sheet.is_pending => Mark::NotDue,
            (Some(record), Excuse::No) => record.mark,
            (Some(record), Excuse::Maybe) => Mark::Open(record.mark.at_least().unwrap_or_default()),
            (None, Excuse::No) if !joined.doubts[index] => Mark::Absent,
            (None, _) => Mark::Open(Points::ZERO),
        };
        let marks = sheets.iter().enumerate().map(mark).collect_vec();
        let remarks = joined.records[..sheets.len()]
            .iter()
            .map(|record| record.map_or(Vec::new(), |own| own.remarks.clone()));
        let may_be_excused = excuses.contains(&Excuse::Maybe);
        let mut outcome = rules.outcome(sheets, &marks);
        // An excuse lowers the maximum too, so it can turn either way.
        outcome.passed = outcome.passed.filter(|_| !may_be_excused);
        outcome.total = outcome.total.filter(|_| !may_be_excused);
        Self {
            outcome,
            remarks: remarks.collect(),
            is_unjoined: joined.doubts.contains(&true),
            identity: joined.identity,
            on_roster,
            marks,
            may_be_excused,
            free_days_left: None,
        }
    }
}

impl Totals {
    /// The error is about the names that a tutor has given.
    pub fn new(sheets: Vec<Sheet>, enrolment: &Enrolment, rules: &Rules) -> Result<Self, String> {
        let person = |joined: Joined, on_roster, excuses: Vec<Excuse>| {
            Person::new(joined, on_roster, &excuses, &sheets, rules)
        };
        let mut people = enrolment.each_person(&sheets, person)?;
        people.sort_by_cached_key(|person| {
            let identity = &person.identity;
            (
                crate::intake::name_words(&identity.name),
                identity.keys().map(|(_, key)| key.to_owned()).collect_vec(),
            )
        });
        Ok(Self {
            title: None,
            warnings: warnings_about(&people, !enrolment.roster.is_empty()),
            sheets,
            people,
            rules: *rules,
            free_days: 0,
        })
    }

    /// The titles come first. Ids that nobody has get no column.
    pub fn rows(&self) -> impl Iterator<Item = Vec<Cell>> {
        type Field = fn(&Identity) -> &Option<String>;
        let ids: [(&str, Field); 4] = [
            ("id", |one| &one.id),
            ("student_number", |one| &one.student_number),
            ("login", |one| &one.login),
            ("email", |one| &one.email),
        ];
        let ids = ids
            .into_iter()
            .filter(|(_, field)| {
                self.people
                    .iter()
                    .any(|person| field(&person.identity).is_some())
            })
            .collect_vec();
        let titles = ["name"]
            .into_iter()
            .chain(ids.iter().map(|(title, _)| *title))
            .chain(["total", "max", "passed", "so_far", "failed"]);
        let titles = titles
            .chain(self.sheets.iter().map(|sheet| &*sheet.title))
            .map(text)
            .collect();
        let body = self.people.iter().map(
            move |Person {
                      identity,
                      marks,
                      outcome,
                      ..
                  }| {
                let mut row = vec![text(&identity.name)];
                row.extend(
                    ids.iter()
                        .map(|(_, field)| text(field(identity).as_deref().unwrap_or_default())),
                );
                row.extend([outcome.total, Some(outcome.max)].map(Cell::Number));
                row.push(text(
                    outcome
                        .passed
                        .map_or("", |passed| if passed { "yes" } else { "no" }),
                ));
                row.extend(
                    [
                        Some(outcome.so_far),
                        outcome
                            .failed
                            .map(|count| Points::ONE.share(count as i64, 1)),
                    ]
                    .map(Cell::Number),
                );
                row.extend(marks.iter().map(|mark| match mark {
                    Mark::Points(points) => Cell::Number(Some(*points)),
                    Mark::Open(_) => Cell::Number(None),
                    Mark::Excused => text(EXCUSED),
                    Mark::NotDue => text("not yet due"),
                    Mark::Absent => text("-"),
                }));
                row
            },
        );
        std::iter::once(titles).chain(body)
    }

    pub fn count(&self, passed: Option<bool>) -> usize {
        self.people
            .iter()
            .filter(|person| person.outcome.passed == passed)
            .count()
    }
}

const UNJOINED: &str = "could not be joined across the sheets, so their marks there are open; \
    if two of these names are one person, say so with --person, or with [[person]] in a course file; \
    a --roster with student numbers also helps";
const MAYBE_EXCUSED: &str = "open, as Canvas has excused them from an assignment that is called like no sheet; \
    give each results folder its assignment's name or number, or set `assignment` in a course file";
const ABSENT: &str = "not in every sheet, and without points where they are not";

fn warnings_about(people: &[Person], has_roster: bool) -> Vec<String> {
    let warning = |what: &str, is_meant: &dyn Fn(&Person) -> bool| {
        let meant = people.iter().filter(|person| is_meant(person));
        let names = meant.map(|person| &*person.identity.name);
        naming(what, names.sorted().dedup())
    };
    let is_stranger =
        |person: &Person| has_roster && !person.is_unjoined && person.on_roster.is_none();
    let warnings = [
        warning(UNJOINED, &|person| person.is_unjoined),
        warning(MAYBE_EXCUSED, &|person| person.may_be_excused),
        warning(ABSENT, &|person| person.marks.contains(&Mark::Absent)),
        warning("not on the roster", &is_stranger),
    ];
    warnings.into_iter().flatten().collect()
}
