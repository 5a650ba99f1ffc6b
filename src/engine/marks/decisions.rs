//! Which of the tutors' decisions count for a submission.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use itertools::Itertools;

use crate::model::{
    Amount, Choice, Comment, MarkDigest, Override, RubricItem, Versions, version_of,
};

/// They all match somebody in the class, and something in the exercise.
#[derive(Debug, Default, Clone)]
pub struct Decisions {
    by_id: HashMap<String, Arc<OnOne>>,
    /// By the file's path.
    pub(super) progress: HashMap<String, Progress>,
    /// Every definition of each name. The exercise's comes first.
    pub rubric: BTreeMap<String, Vec<RubricItem>>,
    pub choices: Vec<Choice>,
}

/// What has been read of a file.
#[derive(Debug, Default, Clone)]
pub(super) struct Progress {
    pub overrides: usize,
    pub comments: usize,
    pub items: HashSet<String>,
}

/// Sorted by tutor, and then as they stand in the file.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct OnOne {
    pub overrides: Vec<Given<Override>>,
    pub comments: Vec<Given<Comment>>,
}

#[derive(Debug, Clone)]
pub struct Given<T> {
    pub entry: T,
    pub is_team: bool,
    /// Among the tables of its kind in its file.
    pub position: usize,
}

/// What counts for one version of a submission. Each entry has its version.
#[derive(Debug, Default)]
pub struct ByHand {
    /// At most one for each thing.
    pub overrides: Vec<Override>,
    pub outdated: Vec<Override>,
    pub conflicts: Vec<Override>,
    pub comments: Vec<Comment>,
    /// The texts of rubric items in `comments` that tutors have changed in different ways.
    pub disputed: Vec<String>,
}

/// Moving in its file changes nothing.
impl<T: PartialEq> PartialEq for Given<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.entry, self.is_team) == (&other.entry, other.is_team)
    }
}

impl Decisions {
    pub(super) fn new(rubric: &[RubricItem]) -> Self {
        let rubric = rubric
            .iter()
            .map(|item| (item.name.clone(), vec![item.clone()]));
        Self {
            rubric: rubric.collect(),
            ..Self::default()
        }
    }

    pub(super) fn add_override(&mut self, id: &str, given: Given<Override>) {
        let list = &mut self.on(id).overrides;
        insert_by_tutor(list, given, |one| &one.entry.signature.tutor);
    }

    pub(super) fn add_comment(&mut self, id: &str, given: Given<Comment>) {
        insert_by_tutor(&mut self.on(id).comments, given, |one| &one.entry.tutor);
    }

    fn on(&mut self, id: &str) -> &mut OnOne {
        Arc::make_mut(self.by_id.entry(id.to_owned()).or_default())
    }

    pub(super) fn define(&mut self, item: RubricItem) {
        let list = self.rubric.entry(item.name.clone()).or_default();
        insert_by_tutor(list, item, |one| &one.signature.tutor);
    }

    pub fn about(&self, id: &str) -> Option<&OnOne> {
        self.by_id.get(id).map(Arc::as_ref)
    }

    /// More than one means that tutors disagree. Any tutor's takes the place of the exercise's.
    pub fn definitions(&self, name: &str) -> Vec<&RubricItem> {
        let all = self.rubric.get(name).map_or(&[][..], Vec::as_slice);
        let is_changed = all.iter().any(|item| item.signature.tutor.is_some());
        let is_replaced = |item: &RubricItem| match item.signature.tutor {
            Some(_) => all
                .iter()
                .any(|other| other.signature.replaces.contains(&item.label())),
            None => is_changed || Some(item) != all.last(),
        };
        all.iter()
            .filter(|item| !is_replaced(item))
            .unique_by(|item| &item.content)
            .collect()
    }

    /// A decision that names no version belongs to the sources in the `earlier` results, as those
    /// are what its writer could look at. Once it is outdated, the results remember its version.
    pub fn of(&self, id: &str, versions: &Versions, earlier: &[&MarkDigest]) -> ByHand {
        let (mut by_hand, Some(given)) = (ByHand::default(), self.about(id)) else {
            return ByHand::default();
        };
        let looked_at = earlier
            .first()
            .map_or(versions.clone(), |mark| mark.versions());
        let bound = |Given { entry, is_team, .. }: &Given<Override>| {
            let mut others = earlier.iter().flat_map(|mark| mark.overrides_of_others());
            let known =
                others.find(|known| (known.part(), known.amount) == (entry.part(), entry.amount));
            let version = entry.version.clone().or_else(|| known?.version.clone());
            let bound = Override {
                version: version.or(Some(version_of(looked_at.of(entry.part())))),
                ..entry.clone()
            };
            Ranked {
                is_own: !is_team,
                is_explicit: entry.version.is_some(),
                is_current: bound.is_for(versions),
                entry: bound,
            }
        };
        let all = given.overrides.iter().map(bound).collect_vec();
        for part in all.iter().map(|one| one.entry.part()).unique() {
            by_hand.settle(all.iter().filter(|one| one.entry.part() == part).collect());
        }
        for Given { entry, .. } in &given.comments {
            let mut comment = entry.clone();
            let definitions = entry
                .rubric
                .as_ref()
                .map_or(Vec::new(), |name| self.definitions(name));
            comment.content = definitions
                .first()
                .map_or(comment.content, |item| item.content.clone());
            let mut others = earlier.iter().flat_map(|mark| &mark.comments);
            let known = others.find(|known| {
                (&known.file, known.line, &known.rubric) == (&entry.file, entry.line, &entry.rubric)
                    && (entry.rubric.is_some() || known.content == entry.content)
            });
            comment.version = comment
                .version
                .or_else(|| known?.version.clone())
                .or(Some(version_of(looked_at.of(Some(&entry.file)))));
            by_hand.disputed.extend(
                (definitions.len() > 1 && comment.is_for(versions))
                    .then(|| comment.content.text.clone()),
            );
            // A copy of a tutor's file must not double its deductions.
            let is_same = |other: &Comment| {
                *other
                    == Comment {
                        tutor: other.tutor.clone(),
                        ..comment.clone()
                    }
            };
            if !by_hand.comments.iter().any(is_same) {
                by_hand.comments.push(comment);
            }
        }
        by_hand
    }
}

/// So the order is the same, whichever file was read last.
fn insert_by_tutor<T>(list: &mut Vec<T>, new: T, tutor: fn(&T) -> &Option<String>) {
    list.insert(list.partition_point(|old| tutor(old) <= tutor(&new)), new);
}

struct Ranked {
    is_own: bool,
    is_explicit: bool,
    is_current: bool,
    entry: Override,
}

impl ByHand {
    /// `rivals` are all about one thing.
    fn settle(&mut self, rivals: Vec<&Ranked>) {
        let is_replaced = |one: &Ranked| {
            let replacing = rivals
                .iter()
                .filter(|other| other.is_current && !other.entry.signature.replaces.is_empty());
            replacing
                .into_iter()
                .any(|other| other.entry.signature.replaces.contains(&one.entry.label()))
        };
        let last_word = |tutor| {
            let of_file = rivals
                .iter()
                .filter(|one| one.entry.signature.tutor.as_ref() == tutor && !is_replaced(one));
            of_file.max_by_key(|one| (one.is_own, one.is_explicit, one.is_current))
        };
        let tutors = rivals
            .iter()
            .map(|one| one.entry.signature.tutor.as_ref())
            .unique();
        let counting = tutors
            .filter_map(last_word)
            .max_set_by_key(|one| (one.is_own, one.is_current));
        // Two tutors who each add a point for a reason of their own may mean two points.
        let meaning = |entry: &Override| {
            (
                entry.amount,
                matches!(entry.amount, Amount::Add(_)).then(|| entry.reason.clone()),
            )
        };
        let is_current = counting.iter().all(|one| one.is_current);
        let entries = counting
            .into_iter()
            .map(|one| one.entry.clone())
            .collect_vec();
        match entries.iter().map(meaning).all_equal() {
            _ if !is_current => self.outdated.extend(entries),
            true => self.overrides.extend(entries.into_iter().next()),
            false => self.conflicts.extend(entries),
        }
    }
}
