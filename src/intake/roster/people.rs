//! Reads the people out of a sheet.

use std::collections::BTreeMap;
use std::path::Path;

use itertools::Itertools;
use lazy_regex::{Lazy, Regex, lazy_regex};

use super::key::key;
use super::lateness;
use super::list::{ClassList, Person};
use crate::intake::Error;
use crate::intake::git;
use crate::intake::sheet::{Column, Row, Sheet};
use crate::model::{Identity, Platform};
use crate::text::quoted;

/// Moodle's word for anyone, in identifiers and in place of hidden names.
pub(super) static PARTICIPANT: Lazy<Regex> =
    lazy_regex!(r"(?i)^(?:participant|teilnehmer)[^0-9]*(?<id>[0-9]*)$");
/// How Moodle's status starts once something is handed in.
static HANDED_IN: Lazy<Regex> =
    lazy_regex!(r"(?i)^(?:submitted for grading|zur bewertung abgegeben)");
/// `="0123"`, `'0123` and `123.0`: what becomes of an id in a spreadsheet.
static DRESSED_NUMBER: Lazy<Regex> = lazy_regex!(r#"^(?:="|')?([0-9]+)(?:"|[.,]00?)?$"#);
static FORMATTED_NUMBER: Lazy<Regex> =
    lazy_regex!(r"^(?:[0-9][.,][0-9]+[eE]\+[0-9]+|[0-9]{1,3}(?:[.,'\s][0-9]{3})+(?:[.,]00?)?)$");

/// What people write for someone who is in no team.
static NO_TEAM: Lazy<Regex> = lazy_regex!(
    r"(?i)^\W*(|0|n\W?a|k\W*a|null|none|no(ne| team| group)?|nein|kein(e|s)?( team| gruppe)?|ohne.*|allein(e)?|alone|solo|single|einzel.*|tb[ad])\W*$"
);

/// What Canvas has in place of a mark.
pub const EXCUSED: &str = "EX";

/// What people put under a table.
const SUMS: [&str; 6] = ["total", "sum", "average", "summe", "gesamt", "mittelwert"];

#[derive(Debug, Clone)]
pub struct Roster {
    pub sheet: Sheet,
    pub list: ClassList,
}

impl Roster {
    pub fn read(
        path: &Path,
        legacy: Option<&'static encoding_rs::Encoding>,
    ) -> Result<Self, Error> {
        Self::from_sheet(Sheet::read(path, legacy)?)
    }

    pub fn from_sheet(sheet: Sheet) -> Result<Self, Error> {
        let platform = platform_of(&sheet);
        let team_title = sheet.position(Column::Team).map(|at| &sheet.titles[at]);
        let list = ClassList {
            platform,
            lists_teams: sheet.has(Column::Logins) && sheet.has(Column::Team),
            has_team_column: team_title
                .is_some_and(|title| title.to_lowercase().starts_with("team")),
            has_status: platform == Some(Platform::Moodle) && sheet.has(Column::Status),
            has_due_column: sheet.has(Column::Due),
            people: Vec::new(),
            assignments: (sheet.titles.iter())
                .filter(|title| {
                    platform == Some(Platform::Canvas) && split_assignment(title).is_some()
                })
                .cloned()
                .collect(),
        };
        let mut roster = Self { sheet, list };
        let mut lines = BTreeMap::new();
        for (index, row) in roster.sheet.rows.iter().enumerate() {
            let failed = |cause| roster.sheet.error_in(row, cause);
            let people = match roster.list.lists_teams {
                true => roster.members(index, row),
                false => Vec::from_iter(roster.person(index, row).map_err(failed)?),
            };
            for person in people {
                if let Some(line) = lines.insert(key(&person.id), row.line) {
                    return Err(failed(format!(
                        "{} is on line {line} too",
                        quoted(&person.id)
                    )));
                }
                let person = roster.completed(person);
                roster.list.people.push(person);
            }
        }
        if roster.list.people.is_empty() {
            return Err(roster.sheet.error("it lists nobody"));
        }
        Ok(roster)
    }

    pub fn row_of(&self, person: &Person) -> &Row {
        &self.sheet.rows[person.row]
    }

    /// Adds what the other cells of their row say.
    fn completed(&self, person: Person) -> Person {
        let row = self.row_of(&person);
        let cell = |column| self.sheet.cell(row, column);
        // A date, or a tick in a column of that name, but no 0.
        let has_date = cell(Column::Submitted).contains(|letter| matches!(letter, '1'..='9'));
        let titles = self.sheet.titles.iter().enumerate();
        let excused = titles.filter(|(at, title)| {
            self.list.assignments.contains(title) && row.cell(*at).eq_ignore_ascii_case(EXCUSED)
        });
        Person {
            excused_from: excused.map(|(_, title)| title.clone()).collect(),
            identity: self.identity(&person),
            repository: self
                .sheet
                .has(Column::Repository)
                .then(|| git::without_password(cell(Column::Repository))),
            is_expected: true,
            has_handed_in: has_date || HANDED_IN.is_match(cell(Column::Status)),
            submitted: lateness::submitted(&self.sheet, row),
            due: lateness::due_dates(&self.sheet, row),
            reported_late: self
                .list
                .has_status
                .then(|| lateness::reported(cell(Column::Status))),
            ..person
        }
    }

    /// Fails at the first date that is unclear.
    pub fn check_dates(&self) -> Result<(), Error> {
        for person in &self.list.people {
            if let Some((text, cause)) = person.unclear_date() {
                let cause = format!("{}: {cause}", quoted(text));
                return Err(self.sheet.error_in(self.row_of(person), cause));
            }
        }
        Ok(())
    }

    fn identity(&self, person: &Person) -> Identity {
        let cell = |column| {
            Some(undressed(self.sheet.cell(self.row_of(person), column)))
                .filter(|text| text.contains(char::is_alphanumeric))
        };
        // Where names are hidden, the number in their place lasts only for this assignment.
        let name = if is_anonymous(&person.name) {
            String::new()
        } else {
            person.name.clone()
        };
        match self.list.lists_teams {
            true => Identity {
                login: Some(person.id.clone()),
                ..Identity::default()
            },
            false => Identity {
                name,
                id: cell(Column::Id)
                    .and_then(|_| Identity::lasting_id(self.list.platform, &person.id)),
                student_number: cell(Column::StudentNumber),
                login: cell(Column::Login),
                email: cell(Column::Email),
            },
        }
    }

    fn members(&self, index: usize, row: &Row) -> Vec<Person> {
        let team = format!("Team {}", undressed(self.sheet.cell(row, Column::Team)));
        let member = |login: &str| Person {
            id: login.to_owned(),
            name: String::new(),
            team: Some(team.clone()),
            row: index,
            aliases: vec![login.to_owned()],
            ..Person::default()
        };
        let logins = self.sheet.cell(row, Column::Logins).split([',', ';', ' ']);
        logins
            .filter(|login| !login.is_empty())
            .map(member)
            .collect()
    }

    /// `None` for a row about nobody, such as Canvas's "Points Possible" or a remark.
    fn person(&self, index: usize, row: &Row) -> Result<Option<Person>, String> {
        let cell = |column| self.sheet.cell(row, column);
        let name = self.name(row);
        let mut aliases = Vec::new();
        for column in [Column::StudentNumber, Column::Login, Column::Email] {
            aliases.extend(Some(undressed(cell(column))).filter(|alias| !alias.is_empty()));
        }
        let id = match (self.list.platform, undressed(cell(Column::Id))) {
            (_, id) if SUMS.contains(&id.to_lowercase().as_str()) => None,
            (None, id) => [id]
                .into_iter()
                .chain(aliases.first().cloned())
                .chain([name.clone()])
                .find(|id| !id.is_empty()),
            (Some(_), _) if row.cells.len() == 1 && !PARTICIPANT.is_match(row.cell(0)) => None,
            (Some(_), id) if id.is_empty() => None,
            (Some(_), id) => Some(platform_number(&id)?),
        };
        let Some(id) = id.filter(|id| id.contains(char::is_alphanumeric)) else {
            return Ok(None);
        };
        if FORMATTED_NUMBER.is_match(&id) {
            return Err(format!(
                "a spreadsheet has reformatted the id {}; format that column as text",
                quoted(&id)
            ));
        }
        let team = Some(cell(Column::Team))
            .filter(|team| !NO_TEAM.is_match(team))
            .map(str::to_owned);
        Ok(Some(Person {
            id,
            name,
            team,
            row: index,
            aliases,
            ..Person::default()
        }))
    }

    fn name(&self, row: &Row) -> String {
        let cell = |column| self.sheet.cell(row, column);
        // Beside "Vorname", a column "Name" holds the family name.
        let parts = match (
            cell(Column::FirstName),
            cell(Column::LastName),
            cell(Column::Name),
        ) {
            (first, "", name) if !holds_words(name, first) => [first, name],
            (first, last, "") => [first, last],
            (_, _, name) => ["", name],
        };
        parts
            .iter()
            .flat_map(|part| part.split_whitespace())
            .join(" ")
    }
}

/// Whether it is what Moodle shows in place of a hidden name.
pub fn is_anonymous(name: &str) -> bool {
    PARTICIPANT.is_match(name)
}

/// The name and the id in a title of Canvas's, such as `Sheet 1 (4711)`.
pub fn split_assignment(title: &str) -> Option<(&str, &str)> {
    let (name, id) = title.strip_suffix(')')?.rsplit_once('(')?;
    id.parse::<u64>().is_ok().then(|| (name.trim(), id))
}

fn platform_of(sheet: &Sheet) -> Option<Platform> {
    let titled = |title: &str| {
        sheet
            .titles
            .iter()
            .any(|found| found.eq_ignore_ascii_case(title))
    };
    let participants = sheet
        .rows
        .iter()
        .any(|row| PARTICIPANT.is_match(sheet.cell(row, Column::Id)));
    if participants || (sheet.has(Column::Id) && sheet.has(Column::Graded)) {
        Some(Platform::Moodle)
    } else if titled("usr_id") || (titled("team_id") && sheet.has(Column::Logins)) {
        Some(Platform::Ilias)
    } else if (titled("Student") || (titled("LastName") && titled("FirstName")))
        && sheet.has(Column::Id)
        && sheet.has(Column::Section)
    {
        Some(Platform::Canvas)
    } else {
        None
    }
}

fn holds_words(text: &str, part: &str) -> bool {
    let is_held = |word| text.split([' ', ',']).any(|own| own == word);
    part.split_whitespace().all(is_held)
}

fn undressed(cell: &str) -> String {
    DRESSED_NUMBER.replace(cell, "$1").into_owned()
}

fn platform_number(id: &str) -> Result<String, String> {
    let number = PARTICIPANT.replace(id, "$id");
    if number.is_empty() || !number.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(format!(
            "{} is not an id as the platform writes it",
            quoted(id)
        ));
    }
    Ok(number.into_owned())
}
