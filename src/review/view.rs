//! Which students a tutor sees, and under which names.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::engine::gradebook::{Gradebook, Student};
use crate::intake::name_words;
use crate::model::{Note, Origin, Repair, Shard, SubmissionResult};
use crate::report::html;
use crate::words::Lang;

const HIDDEN: &str = "░░░";
/// A shorter word of a name is as likely a variable.
const SHORTEST_NAME: usize = 3;

pub struct View {
    pub part: Option<Shard>,
    pub hides_names: bool,
    pub lang: Lang,
}

impl View {
    /// By name, as Moodle's ids change from sheet to sheet. A team stays together.
    pub fn includes(&self, name: &str, team: Option<&str>) -> bool {
        let words = || name_words(team.unwrap_or(name)).iter().sorted().join(" ");
        self.part.is_none_or(|part| part.holds(&words()))
    }

    /// The id that the page shows for the student with this one.
    pub fn shown_id(&self, id: &str) -> String {
        match self.hides_names {
            true => format!("#{}", &blake3::hash(id.as_bytes()).to_hex()[..10]),
            false => id.to_owned(),
        }
    }

    pub fn anchor(&self, id: &str) -> String {
        html::anchor(&self.shown_id(id))
    }

    pub fn find<'a>(&self, book: &'a Gradebook, anchor: &str) -> Option<&'a Student> {
        book.rows()
            .find(|student| self.anchor(&student.id) == anchor)
    }

    /// By the ids that the page shows, as any other order would give hidden names away.
    pub fn class<'a>(&self, book: &'a Gradebook) -> BTreeMap<String, &'a Student> {
        let included = book
            .rows()
            .filter(|one| self.includes(&one.name, one.origin.team.as_deref()));
        included.map(|one| (self.shown_id(&one.id), one)).collect()
    }

    pub fn student(&self, submission: SubmissionResult) -> SubmissionResult {
        if !self.hides_names {
            return submission;
        }
        let mut shown = submission.clone();
        let people = submission.origin.people.iter().flat_map(|person| {
            person
                .keys()
                .map(|(_, key)| key)
                .chain(person.name.split(' '))
        });
        let parts = submission
            .name
            .split(|letter: char| !letter.is_alphanumeric())
            .chain(people);
        let secrets = parts
            .filter(|part| part.chars().count() >= SHORTEST_NAME)
            .sorted_by_key(|part| part.len())
            .rev()
            .map(regex::escape)
            .join("|");
        if let Some(pattern) = regex::Regex::new(&format!(r"(?i)\b({secrets})\b"))
            .ok()
            .filter(|_| !secrets.is_empty())
        {
            for source in shown
                .sources
                .iter_mut()
                .chain(shown.tasks.iter_mut().flat_map(|task| &mut task.sources))
            {
                // Only in comments and texts, as a student may be called Max.
                source.text = crate::report::edit_prose(source, |prose| {
                    pattern.replace_all(prose, HIDDEN).into_owned()
                });
            }
        }
        shown
            .notes
            .retain(|note| !matches!(note.note, Note::Repair(Repair::WrapperFolder { .. })));
        shown.id = self.shown_id(&submission.id);
        shown.name.clone_from(&shown.id);
        let team = submission
            .origin
            .team
            .as_ref()
            .map(|team| blake3::hash(team.as_bytes()).to_hex()[..6].to_owned());
        SubmissionResult {
            origin: Origin {
                team,
                ..Origin::default()
            },
            ..shown
        }
    }
}
