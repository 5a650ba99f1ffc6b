//! `status.csv`, as ILIAS's ExerciseStatusFile plugin reads it.

use super::{Export, Refusal, comment, rows};
use crate::intake::Roster;
use crate::model::{Platform, Results, SubmissionResult};
use crate::text::printable;
use crate::words::Lang;

const TITLES: [&str; 11] = [
    "update",
    "usr_id",
    "login",
    "lastname",
    "firstname",
    "status",
    "mark",
    "notice",
    "comment",
    "plagiarism",
    "plag_comment",
];

/// Where the cells are that grading sets.
struct Layout {
    update: usize,
    status: usize,
    mark: usize,
    comment: usize,
}

/// A status file made from the download's folder names alone.
pub fn status_file(results: &Results, lang: Lang) -> Result<Export, Refusal> {
    let mut warnings = Vec::new();
    let titles = TITLES.map(str::to_owned).to_vec();
    let layout = Layout::of(&titles).map_err(Refusal)?;
    let mut table = vec![titles];
    for submission in rows::known_to(Platform::Ilias, results, &mut warnings)? {
        let [last, first, login] = names(submission).map(|name| rows::defused(&printable(name)));
        let mut cells = ["0", &submission.id, &login, &last, &first, "notgraded"]
            .map(str::to_owned)
            .to_vec();
        cells.resize(TITLES.len(), String::new());
        layout.fill(&mut cells, submission, lang);
        table.push(cells);
    }
    Ok(Export {
        bytes: rows::csv_bytes("", b',', table),
        warnings,
    })
}

/// The tutor's own status file, in which notices and all else stay.
pub fn fill_in(results: &Results, roster: &Roster, lang: Lang) -> Result<Export, Refusal> {
    let sheet = &roster.sheet;
    let layout = Layout::of(&sheet.titles).map_err(|cause| sheet.error(cause))?;
    let mut warnings = Vec::new();
    let mut table = rows::all_copied(sheet);
    let mut replaced = rows::Replaced::default();
    for (person, submission) in rows::pair_up(results, roster, &mut warnings)? {
        let cells = &mut table[person.row];
        if !rows::stands(&cells[layout.mark], submission) {
            replaced.note(person, &cells[layout.mark], submission.points);
            layout.fill(cells, submission, lang);
        }
    }
    warnings.extend(replaced.warning());
    let people = roster
        .people
        .iter()
        .map(|person| std::mem::take(&mut table[person.row]));
    Ok(Export {
        bytes: rows::csv_bytes("", b',', [sheet.titles.clone()].into_iter().chain(people)),
        warnings,
    })
}

impl Layout {
    fn of(titles: &[String]) -> Result<Self, String> {
        let find = |wanted: &str| {
            let position = titles
                .iter()
                .position(|title| title.eq_ignore_ascii_case(wanted));
            position.ok_or_else(|| format!("it is no ILIAS status file: it has no column {wanted}"))
        };
        find("usr_id")?;
        Ok(Self {
            update: find("update")?,
            status: find("status")?,
            mark: find("mark")?,
            comment: find("comment")?,
        })
    }

    fn fill(&self, cells: &mut [String], submission: &SubmissionResult, lang: Lang) {
        cells[self.update] = u8::from(submission.points.is_some()).to_string();
        cells[self.mark] = rows::or_empty(submission.points);
        if let Some(passed) = submission.passed {
            cells[self.status] = if passed { "passed" } else { "failed" }.to_owned();
        }
        if comment::may_replace(&cells[self.comment]) {
            cells[self.comment] = comment::plain(submission, lang);
        }
    }
}

/// Last name, first name and login. Someone who handed in nothing has no folder to tell them.
fn names(submission: &SubmissionResult) -> [&str; 3] {
    let without_id = submission
        .origin
        .folder
        .as_deref()
        .and_then(|folder| folder.rsplit_once('_'));
    let mut parts = without_id
        .map_or(submission.name.as_str(), |(names, _)| names)
        .splitn(3, '_');
    [(); 3].map(|()| parts.next().unwrap_or_default())
}
