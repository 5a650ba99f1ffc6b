//! What becomes of the results in a folder when uploads are graded into it again.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;

use super::score::{row, worded};
use crate::intake::{Candidate, Entry, id_key, name_words};
use crate::model::{
    CaseResult, Finding, Judged, Keep, Marks, Note, NoteResult, Origin, Results, TaskResult,
    Unusable, hash_files, version_of,
};
use crate::store::facts;

/// In [`Origin::replaces`], for someone who was not in the class.
const NOTHING: &str = "nothing";

pub struct Earlier {
    /// Each student's attempts, the latest last.
    students: Vec<Vec<Judged>>,
    /// Whether they were judged by the same exercise with the same seed.
    is_current: bool,
    is_update: bool,
    keeps_best: bool,
    /// Those whose update a whole class did not have.
    pub updated: Vec<String>,
}

impl Earlier {
    pub fn new(stored: Option<Results>, is_current: bool, is_update: bool, marks: &Marks) -> Self {
        let students = stored.into_iter().flat_map(
            |Results {
                 submissions, marks, ..
             }| {
                submissions
                    .into_iter()
                    .map(move |stored| facts::attempts(stored, &marks))
            },
        );
        Self {
            students: students.collect(),
            is_current,
            is_update,
            keeps_best: marks.keep == Some(Keep::Best),
            updated: Vec::new(),
        }
    }

    /// Gives the `entries` of an update the ids that their students have, and adds one for each teammate.
    pub fn recognise(&self, entries: &mut Vec<Entry>) {
        let mut teammates = Vec::new();
        for entry in entries.iter_mut() {
            let Some(known) = self.find(entry) else {
                continue;
            };
            entry.id.clone_from(&known.id);
            if entry.origin.people.is_empty() {
                entry.name.clone_from(&known.name);
                entry.origin.people.clone_from(&known.origin.people);
            }
            let origin = &mut entry.origin;
            origin.team = origin.team.take().or(known.origin.team.clone());
            origin.platform = origin.platform.or(known.origin.platform);
            origin.folder = known.origin.folder.clone().or(origin.folder.take());
            let shares_the_upload = |other: &&Judged| {
                known.origin.team.is_some()
                    && (&other.origin.team, &other.source_hash)
                        == (&known.origin.team, &known.source_hash)
            };
            for other in self.latest().filter(shares_the_upload) {
                let mut copy = entry.clone();
                (copy.id, copy.name) = (other.id.clone(), other.name.clone());
                copy.origin = Origin {
                    late: entry.origin.late,
                    minutes_late: entry.origin.minutes_late,
                    replaces: Vec::new(),
                    ..other.origin.clone()
                };
                teammates.push(copy);
            }
        }
        *entries = entries
            .drain(..)
            .chain(teammates)
            .unique_by(|entry| entry.id.clone())
            .collect();
    }

    /// Everyone who stays in the results whether or not they are among the new entries.
    pub fn staying(&self) -> impl Iterator<Item = Candidate<'_>> {
        let staying = self
            .latest()
            .filter(|judged| self.is_update || !judged.origin.replaces.is_empty());
        staying.map(
            |Judged {
                 id, name, origin, ..
             }| Candidate { id, name, origin },
        )
    }

    /// Each student's attempts, sorted by id.
    pub fn followed_by(&mut self, mut judged: Vec<Judged>) -> Vec<Vec<Judged>> {
        let earlier = std::mem::take(&mut self.students)
            .into_iter()
            .map(|attempts| (attempts[0].id.clone(), attempts));
        let mut earlier: BTreeMap<_, _> = earlier.collect();
        let mut all = Vec::new();
        let template = judged
            .first()
            .map(|first| (first.cases.clone(), first.tasks.clone()))
            .unwrap_or_default();
        let new_ids: HashSet<String> = judged.iter().map(|new| new.id.clone()).collect();
        for (_, attempts) in earlier
            .extract_if(.., |id, _| !new_ids.contains(id))
            .collect_vec()
        {
            let latest = &attempts[attempts.len() - 1];
            if self.is_update {
                // One upload takes the place of all that clashed on its id.
                all.extend(
                    latest
                        .origin
                        .shared_id
                        .as_ref()
                        .is_none_or(|id| !new_ids.contains(id))
                        .then_some(attempts),
                );
            } else if !latest.origin.replaces.is_empty() {
                judged.push(absent(latest, template.clone()));
                earlier.insert(latest.id.clone(), attempts);
            }
        }
        for new in judged {
            let old = earlier.remove(&new.id).unwrap_or_default();
            all.push(self.attempts(old, new));
        }
        all.sort_by(|one, other| one[0].id.cmp(&other[0].id));
        all
    }

    fn attempts(&mut self, mut old: Vec<Judged>, mut new: Judged) -> Vec<Judged> {
        let version = version_of(&new.source_hash);
        let replaces = old
            .last()
            .map_or(Vec::new(), |latest| latest.origin.replaces.clone());
        let is_same = old
            .last()
            .is_some_and(|latest| latest.source_hash == new.source_hash);
        // The class was downloaded before the update came.
        let is_behind = !self.is_update
            && !replaces.is_empty()
            && (new.is_absent() || replaces.contains(&version));
        if self.is_update {
            let before = old
                .last()
                .map_or(NOTHING.to_owned(), |latest| version_of(&latest.source_hash));
            new.origin.replaces = replaces
                .into_iter()
                .chain([before])
                .filter(|other| *other != version)
                .chain([NOTHING.to_owned()])
                .unique()
                .collect();
        } else if is_behind {
            new.origin.replaces = replaces;
            if self.is_current && !is_same {
                self.updated.push(new.name);
                return old;
            }
        }
        let is_outdated = |note: &mut NoteResult| matches!(note.note, Note::AttemptOutdated { .. });
        let mut outdated = Vec::from_iter(
            old.iter_mut()
                .flat_map(|attempt| attempt.notes.extract_if(.., is_outdated))
                .map(|note| note.note),
        );
        if let Some(same) = old
            .iter()
            .find(|attempt| attempt.source_hash == new.source_hash)
            .filter(|_| self.keeps_best && self.is_current)
        {
            // Handing in the same files again makes them no later.
            let earliest = same
                .origin
                .minutes_late
                .zip(new.origin.minutes_late)
                .map(|(one, other)| one.min(other));
            new.origin.minutes_late = earliest.or(new.origin.minutes_late);
        }
        old.retain(|attempt| {
            attempt.source_hash != new.source_hash && is_an_attempt(attempt, &new)
        });
        if !self.keeps_best && !is_behind {
            return vec![new];
        }
        if !self.is_current {
            outdated.extend(old.drain(..).map(|attempt| Note::AttemptOutdated {
                version: version_of(&attempt.source_hash),
            }));
        }
        outdated.retain(|note| {
            *note
                != Note::AttemptOutdated {
                    version: version.clone(),
                }
        });
        new.notes.extend(outdated.into_iter().map(worded));
        old.push(new);
        old
    }

    fn latest(&self) -> impl Iterator<Item = &Judged> {
        self.students.iter().filter_map(|attempts| attempts.last())
    }

    /// By its id, by the roster, or else by a login or name that only one person has.
    fn find(&self, entry: &Entry) -> Option<&Judged> {
        let people = &entry.origin.people;
        let has_alias = |known: &Judged| {
            let mut aliases = known.origin.people.iter().flat_map(|person| person.keys());
            aliases.any(|(_, alias)| id_key(alias) == id_key(&entry.id))
        };
        let words = |name: &str| name_words(name).into_iter().sorted().collect_vec();
        // A platform's other id is another person, whatever the name.
        let may_guess = people.is_empty()
            && entry.origin.platform.is_none()
            && entry.origin.shared_id.is_none();
        let tests: [&dyn Fn(&Judged) -> bool; 4] = [
            &|known| known.id == entry.id,
            &|known| !people.is_empty() && known.origin.people == *people,
            &|known| may_guess && has_alias(known),
            &|known| may_guess && words(&known.name) == words(&entry.name),
        ];
        tests
            .iter()
            .find_map(|test| self.latest().filter(|known| test(known)).exactly_one().ok())
    }
}

/// Not if there was nothing to grade, or if a tutor has chosen other files of the upload since.
fn is_an_attempt(old: &Judged, new: &Judged) -> bool {
    let choices = |judged: &Judged| {
        judged
            .notes
            .iter()
            .filter(|note| matches!(note.note, Note::Chosen { .. }))
            .cloned()
            .collect_vec()
    };
    !old.is_absent() && (choices(new).is_empty() || choices(old) == choices(new))
}

/// For someone whom the class lacks. The cases and tasks are those of anybody else.
fn absent(latest: &Judged, (cases, mut tasks): (Vec<CaseResult>, Vec<TaskResult>)) -> Judged {
    let open = |case: CaseResult| CaseResult {
        hidden: case.hidden,
        bonus: case.bonus,
        ..row(
            &case.name,
            &case.group,
            case.max_points,
            Finding::Unusable(Unusable::NotInClass).into(),
        )
    };
    for task in &mut tasks {
        *task = TaskResult {
            name: std::mem::take(&mut task.name),
            ..Default::default()
        };
    }
    Judged {
        id: latest.id.clone(),
        name: latest.name.clone(),
        origin: latest.origin.clone(),
        source_hash: hash_files([]),
        cases: cases.into_iter().map(open).collect(),
        tasks,
        ..Judged::default()
    }
}
