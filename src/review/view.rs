//! Which students a tutor sees, and under which names.

use itertools::Itertools;

use crate::intake::name_words;
use crate::model::{Note, Origin, Repair, Results, Shard, SubmissionResult};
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
    pub fn includes(&self, submission: &SubmissionResult) -> bool {
        let name = submission.origin.team.as_ref().unwrap_or(&submission.name);
        self.part
            .is_none_or(|part| part.holds(&name_words(name).iter().sorted().join(" ")))
    }

    pub fn anchor(&self, submission: &SubmissionResult) -> String {
        match self.hides_names {
            true => html::anchor(&SubmissionResult {
                id: pseudonym(submission),
                ..SubmissionResult::default()
            }),
            false => html::anchor(submission),
        }
    }

    pub fn find<'a>(&self, results: &'a Results, anchor: &str) -> Option<&'a SubmissionResult> {
        results
            .submissions
            .iter()
            .find(|submission| self.anchor(submission) == anchor)
    }

    pub fn class(&self, results: &Results) -> Results {
        let mut submissions = results
            .submissions
            .iter()
            .filter(|one| self.includes(one))
            .map(|one| self.student(one))
            .collect_vec();
        // The order would give the names away.
        submissions.sort_by(|one, other| one.id.cmp(&other.id));
        results.with(submissions)
    }

    pub fn student(&self, submission: &SubmissionResult) -> SubmissionResult {
        let mut shown = submission.clone();
        if !self.hides_names {
            return shown;
        }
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
        (shown.id, shown.name) = (pseudonym(submission), pseudonym(submission));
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

fn pseudonym(submission: &SubmissionResult) -> String {
    format!(
        "#{}",
        &blake3::hash(submission.id.as_bytes()).to_hex()[..10]
    )
}
