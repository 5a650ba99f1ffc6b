//! Reads a course file, and reports all its mistakes at once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lazy_regex::regex_is_match;
use toml::Value;

use super::plan::{Course, Exception, Former, PlannedSheet};
use crate::document::{self, Invalid, Table};
use crate::exercise::{self, Assignment, Lister, read_deadline, read_late_terms, read_timezone};
use crate::intake::{Roster, git};
use crate::model::{Points, Zone};
use crate::report::total::{Rules, Sheet};
use crate::text::{decode, nearest, read_file};

const MOST_MEBIBYTES: u64 = 16;
const MOST_DAYS: u32 = 365;

struct Reader<'a> {
    /// Where the file's paths start.
    home: &'a Path,
    lister: &'a dyn Lister,
}

impl Course {
    pub fn load(path: &Path, lister: &dyn Lister) -> Result<Self, Invalid> {
        let name = path.to_string_lossy();
        let bytes = read_file(path, MOST_MEBIBYTES).map_err(|error| Invalid::file(&name, error))?;
        let text = decode(&bytes).map_err(|error| Invalid::file(&name, error))?;
        let reader = Reader {
            home: path.parent().unwrap_or(Path::new("")),
            lister,
        };
        let course = document::read(&name, &text, |table| reader.course(table, &name))?;
        course.ok_or_else(|| Invalid::file(&name, "its roster could not be read"))
    }
}

impl Reader<'_> {
    fn course(&self, table: &Table, file: &str) -> Option<Course> {
        let title = table.require("title");
        let timezone = read_timezone(table);
        let late = table.table("late", |table| {
            (read_late_terms(table), table.convert("free-days", days))
        });
        table.require::<Value>("roster");
        let mut roster = table.convert("roster", |path: String| self.roster(&path));
        let people = table.tables("person", |table| table.each("names", Ok::<String, String>));
        if let Some(roster) = &mut roster {
            people.iter().for_each(|names| roster.list.add_names(names));
        }
        let mut names = HashSet::new();
        let mut sheets = table.tables("sheet", |table| {
            self.sheet(table, late.is_some(), &mut names)
        });
        if sheets.is_empty() {
            table.mistake("a course needs at least one [[sheet]]");
        }
        for sheet in &mut sheets {
            sheet.deadline = sheet
                .deadline
                .map(|time| Zone::local(timezone.as_ref(), time));
        }
        let admission = table.table("admission", |table| read_admission(table, &sheets));
        let mut given = HashSet::new();
        let exceptions = table.tables("exception", |table| {
            let exception = read_exception(table, roster.as_ref(), &sheets)?;
            if !given.insert((exception.person, exception.sheet)) {
                table.mistake_at(
                    "student",
                    "there already is an exception for this person and this sheet",
                );
            }
            Some(exception)
        });
        let mut moves = HashSet::new();
        let former = table.tables("former", |table| {
            let former = read_former(table, roster.as_ref(), &sheets)?;
            for key in ["team", "repository"]
                .into_iter()
                .filter(|key| table.has(key))
            {
                if !moves.insert((former.person, former.until, key)) {
                    table.mistake_at(
                        key,
                        "another [[former]] gives it for this person and this sheet",
                    );
                }
            }
            Some(former)
        });
        Some(Course {
            former: former
                .into_iter()
                .flatten()
                .sorted_by_key(|one| one.until)
                .collect(),
            file: file.to_owned(),
            title: title?,
            roster: roster?,
            timezone,
            admission: admission.unwrap_or_default(),
            late: late.map(|(terms, _)| terms),
            free_days: late.and_then(|(_, free_days)| free_days).unwrap_or(0),
            sheets,
            exceptions: exceptions.into_iter().flatten().collect(),
            people,
        })
    }

    fn roster(&self, path: &str) -> Result<Roster, String> {
        let roster =
            Roster::read(&self.home.join(path), None).map_err(|error| error.to_string())?;
        roster.check_dates().map_err(|error| error.to_string())?;
        Ok(roster)
    }

    fn sheet(
        &self,
        table: &Table,
        counts_lateness: bool,
        taken: &mut HashSet<String>,
    ) -> PlannedSheet {
        let name: String = table.require("name").unwrap_or_default();
        let is_reserved = regex_is_match!(r"(?i)^(statements|gradebook\.(csv|html))$", &name);
        if table.has("name") && (is_reserved || !regex_is_match!(r"^\w([\w .-]*\w)?$", &name)) {
            table.mistake_at(
                "name",
                "it names a folder, so use letters, digits, `-` and `_`, and not `statements`",
            );
        } else if !taken.insert(name.to_lowercase()) {
            table.mistake_at(
                "name",
                &format!("duplicate name: there already is a sheet `{name}`"),
            );
        }
        let exercise = table.convert("exercise", |path: String| {
            self.exercise(&path).map_err(|invalid| table.quote(invalid))
        });
        let class = table
            .get::<String>("class")
            .map(|path| self.home.join(path));
        let has_class = class.as_ref().is_some_and(|path| path.exists());
        let roster = table.convert("roster", |path: String| {
            has_class.then(|| self.roster(&path)).transpose()
        });
        let points = table.get::<Points>("points");
        table.at_most_one_of(&["exercise", "points"]);
        if !table.has("exercise") && (has_class || !table.has("points")) {
            table.mistake("`exercise` is missing; until a sheet is written and handed in, `points` can stand for it");
        }
        let deadline = read_deadline(table);
        if counts_lateness && !table.has("deadline") {
            table.mistake("`deadline` is missing, which [late] needs");
        }
        let mut heading = match &exercise {
            Some((_, assignment)) => PlannedSheet::heading_of(&name, assignment),
            None => Sheet::pending(&name, points.unwrap_or_default()),
        };
        heading.is_bonus = table.get("bonus").unwrap_or(false);
        if let Some(column) = table.get::<Value>("assignment") {
            heading.names = vec![as_typed(&column)];
        }
        if let Some((path, class)) = exercise.as_ref().map(|(path, _)| path).zip(class.as_ref()) {
            let is_new = taken.insert(format!(
                "{:?}",
                (
                    path,
                    class,
                    deadline,
                    roster.iter().flatten().map(|own| &own.sheet.path).next()
                )
            ));
            if !is_new {
                table.mistake_at("class", "an earlier sheet has the same exercise, class and deadline, so it would count twice");
            }
        }
        PlannedSheet {
            name,
            exercise,
            class,
            roster: roster.flatten(),
            deadline,
            heading,
        }
    }

    fn exercise(&self, written: &str) -> Result<(PathBuf, Assignment), Invalid> {
        let beside = self.home.join(written);
        let is_bundled = exercise::bundled_names().contains(&written) && !beside.exists();
        let path = if is_bundled {
            written.into()
        } else {
            Path::new(".").join(beside)
        };
        let assignment = Assignment::load(&path, self.lister)?;
        Ok((path, assignment))
    }
}

fn days(count: u32) -> Result<u32, String> {
    Some(count)
        .filter(|_| count <= MOST_DAYS)
        .ok_or(format!("expected a number of days up to {MOST_DAYS}"))
}

/// For keys that take a number as well as a text.
fn as_typed(value: &Value) -> String {
    value.as_str().map_or(value.to_string(), str::to_owned)
}

fn read_admission(table: &Table, sheets: &[PlannedSheet]) -> Rules {
    let rules = Rules {
        pass: table.convert("pass", |value: Value| {
            as_typed(&value).parse().map_err(str::to_owned)
        }),
        drop_worst: table.get("drop-worst").unwrap_or(0),
        most_failed: table.get("most-failed"),
    };
    let regular = sheets.iter().filter(|sheet| !sheet.heading.is_bonus);
    if rules.drop_worst > 0 && rules.drop_worst >= regular.count() {
        table.mistake_at("drop-worst", "that would leave no sheet");
    }
    let without_pass_mark = sheets
        .iter()
        .find(|sheet| rules.fails(&sheet.heading, Points::ZERO).is_none());
    if let Some(sheet) = without_pass_mark.filter(|_| rules.most_failed.is_some()) {
        let advice = "set `pass` in its exercise's [marks], or write `pass` here as a share";
        table.mistake_at(
            "most-failed",
            &format!("the sheet `{}` has no pass mark; {advice}", sheet.name),
        );
    }
    rules
}

fn read_exception(
    table: &Table,
    roster: Option<&Roster>,
    sheets: &[PlannedSheet],
) -> Option<Exception> {
    let person = read_person(table, roster);
    let sheet = read_sheet_name(table, "sheet", sheets);
    let extra_days = table.convert("extra-days", days);
    let is_excused = table.get("excused").unwrap_or(false);
    table.at_most_one_of(&["extra-days", "excused"]);
    if !table.has("extra-days") && !table.has("excused") {
        table.mistake("this exception changes nothing: add `extra-days` or `excused = true`");
    }
    if extra_days.is_some() && sheets[sheet?].deadline.is_none() {
        table.mistake_at(
            "extra-days",
            "the sheet has no `deadline` that could be moved",
        );
    }
    Some(Exception {
        person: person?,
        sheet: sheet?,
        extra_days: extra_days.unwrap_or(0),
        is_excused,
    })
}

fn read_former(table: &Table, roster: Option<&Roster>, sheets: &[PlannedSheet]) -> Option<Former> {
    let person = read_person(table, roster);
    let until = read_sheet_name(table, "until", sheets);
    let team = table.convert("team", |value: Value| Ok(as_text(&value)));
    let repository = table.convert("repository", |address: String| {
        Ok(git::without_password(address.trim()))
    });
    if !table.has("team") && !table.has("repository") {
        table.mistake("this changes nothing: add `team` or `repository`");
    }
    Some(Former {
        person: person?,
        until: until?,
        team,
        repository,
    })
}

/// A student number or a team may be written without quotes.
fn as_text(value: &Value) -> String {
    value
        .as_str()
        .map_or(value.to_string(), |text| text.trim().to_owned())
}

fn read_person(table: &Table, roster: Option<&Roster>) -> Option<usize> {
    table.require::<Value>("student");
    table.convert("student", |value: Value| {
        roster
            .map(|roster| position_on(roster, &as_text(&value)))
            .transpose()
    })?
}

fn read_sheet_name<'a>(table: &Table<'a>, key: &'a str, sheets: &[PlannedSheet]) -> Option<usize> {
    table.require::<Value>(key);
    table.convert(key, |name: String| {
        let found = sheets.iter().position(|sheet| sheet.name == name);
        let near = || nearest(&name, sheets.iter().map(|sheet| &*sheet.name)).unwrap_or_default();
        found.ok_or_else(|| format!("there is no sheet `{name}`; the nearest is `{}`", near()))
    })
}

fn position_on(roster: &Roster, name: &str) -> Result<usize, String> {
    let people = &roster.list.people;
    match people
        .iter()
        .positions(|person| person.answers_to(name))
        .at_most_one()
    {
        Ok(Some(position)) => Ok(position),
        Ok(None) => {
            let known = people
                .iter()
                .flat_map(|person| person.identity.keys().map(|(_, key)| key));
            let near = nearest(name, known).map(|near| format!("; the nearest is `{near}`"));
            Err(format!(
                "nobody on the roster is called `{name}`{}",
                near.unwrap_or_default()
            ))
        }
        Err(_) => Err(format!(
            "several people are called `{name}`; use a login, a student number or a mail address"
        )),
    }
}
