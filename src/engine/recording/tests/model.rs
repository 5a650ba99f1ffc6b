//! What the manual says about attempts, with no files and no hashes. Uploads go by their serial numbers.

use itertools::Itertools;

pub const STUDENTS: usize = 4;
pub const DEADLINE: i64 = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Exercise {
    pub edition: i64,
    pub keeps_best: bool,
    pub counts_lateness: bool,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roster {
    pub teams: [Option<u8>; STUDENTS],
    pub extensions: [i64; STUDENTS],
    pub times: [Option<i64>; STUDENTS],
}

/// It was handed in on the day that its serial number gives.
#[derive(Debug, Clone, Copy, Default)]
pub struct Upload {
    pub serial: i64,
    pub sender: usize,
    pub quality: i64,
    pub delivery: usize,
    pub is_update: bool,
    pub is_timed: bool,
    pub is_withdrawn: bool,
    pub judged_by: Option<i64>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Total(i64),
    Add(i64),
    Case(i64),
}

/// An upload of `None` stands for having none.
pub struct Decision {
    pub student: usize,
    pub effect: Effect,
    pub upload: Option<i64>,
    pub seen: Option<i64>,
    /// It names no attempt, and the student has had several.
    pub is_vague: bool,
}

#[derive(Default)]
pub struct Model {
    pub exercise: Exercise,
    pub roster: Roster,
    pub uploads: Vec<Upload>,
    pub decisions: Vec<Decision>,
    /// A student, an upload, and whether the earlier decisions are carried over to it.
    pub handovers: Vec<(usize, Option<i64>, bool)>,
    /// An upload, a student for whom it has counted, and their team then.
    pub has_counted: Vec<(i64, usize, Option<u8>)>,
    /// Each student's attempts after each command.
    pub history: Vec<(usize, Vec<i64>)>,
    pub has_had_several: [bool; STUDENTS],
}

pub fn earned(quality: i64, edition: i64) -> i64 {
    2 * ((quality + edition) % 5) + 2
}

impl Model {
    /// A student's attempts, withdrawn ones too, and whether teammates' uploads leave in doubt which is theirs.
    pub fn attempts(&self, student: usize) -> (Vec<Upload>, bool) {
        let ours = self
            .uploads
            .iter()
            .filter(|one| self.team(student).contains(&one.sender));
        let mut all = Vec::<Upload>::new();
        let mut in_doubt = false;
        let mut work_apart = false;
        for (_, together) in &ours.chunk_by(|one| one.delivery) {
            let (withdrawn, live): (Vec<Upload>, Vec<Upload>) =
                together.partition(|one| one.is_withdrawn);
            work_apart |= live.len() > 1;
            let has_own = all
                .iter()
                .any(|one| one.sender == student && !one.is_withdrawn);
            let is_update = withdrawn.iter().chain(&live).any(|one| one.is_update);
            let shares = is_update || !(work_apart && has_own);
            let own = live.iter().find(|one| one.sender == student);
            let counting = own.or(live.iter().exactly_one().ok().filter(|_| shares));
            in_doubt = counting.is_none() && (in_doubt || (shares && live.len() > 1));
            let listed = withdrawn
                .iter()
                .filter(|one| one.sender == student || (shares && live.is_empty()));
            for new in listed.chain(counting).sorted_by_key(|one| one.sender) {
                let is_later =
                    |old: &Upload| old.is_timed && new.is_timed && old.serial > new.serial;
                all.insert(all.iter().position(is_later).unwrap_or(all.len()), *new);
            }
        }
        let team = self.roster.teams[student];
        let is_left_behind = self.uploads.iter().any(|gone| {
            let was_theirs =
                team.is_some() && self.has_counted.contains(&(gone.serial, student, team));
            let was_beside_it = |own: &Upload| {
                let member = (own.serial, gone.sender, team);
                self.exercise.keeps_best && self.has_counted.contains(&member)
            };
            let has_none_since = all
                .iter()
                .all(|own| own.is_withdrawn || own.delivery < gone.delivery || was_beside_it(own));
            was_theirs
                && !gone.is_withdrawn
                && self.roster.teams[gone.sender] != team
                && has_none_since
        });
        (all, in_doubt || is_left_behind)
    }

    pub fn remember_command(&mut self) {
        for student in 0..STUDENTS {
            let team = self.roster.teams[student];
            let live = self.live(student);
            self.has_counted
                .extend(live.iter().map(|upload| (upload.serial, student, team)));
            let serials = live.iter().map(|upload| upload.serial);
            self.history.push((student, serials.collect()));
            self.has_had_several[student] |= self.attempts(student).0.len() > 1;
        }
    }

    pub fn has_changed(&self, student: usize) -> bool {
        let mut own = self.history.iter().filter(|(whose, _)| *whose == student);
        self.has_had_several[student] || !own.all_equal()
    }

    pub fn live(&self, student: usize) -> Vec<Upload> {
        let (all, in_doubt) = self.attempts(student);
        all.into_iter()
            .filter(|one| !one.is_withdrawn && !in_doubt)
            .collect()
    }

    /// `None` while it is open.
    pub fn mark(&self, student: usize) -> Option<i64> {
        let live = self.live(student);
        let each = (0..live.len().max(1))
            .map(|place| self.mark_of(student, &live, place))
            .collect_vec();
        let latest = each.last()?;
        if !self.exercise.keeps_best || (latest.is_set && latest.points.is_some()) {
            return latest.points;
        }
        let best = each.iter().filter_map(|one| one.points).max();
        best.filter(|best| {
            each.iter()
                .all(|one| one.points.is_some() || one.at_most <= *best)
        })
    }

    fn mark_of(&self, student: usize, live: &[Upload], place: usize) -> Mark {
        let own = self.decisions.iter().filter(|one| one.student == student);
        let standings = own
            .filter_map(|one| Some((one, self.counts(one, live, place)?)))
            .collect_vec();
        let is_outdated = standings.iter().any(|(_, counts)| !counts);
        let mut points = match live.get(place) {
            Some(upload) => upload
                .judged_by
                .filter(|by| *by == self.exercise.edition)
                .map(|by| earned(upload.quality, by)),
            None => {
                (self.roster.times[student].is_none() && !self.attempts(student).1).then_some(0)
            }
        };
        let mut total = None;
        let mut added = 0;
        let made_at = |one: &Decision| {
            live.iter()
                .position(|upload| Some(upload.serial) == one.upload)
        };
        for (one, _) in standings
            .iter()
            .filter(|(_, counts)| *counts)
            .sorted_by_key(|(one, _)| made_at(one))
        {
            match one.effect {
                Effect::Case(given) => points = Some(given),
                Effect::Total(given) => total = Some(given),
                Effect::Add(given) => added = given,
            }
        }
        let due = self
            .team(student)
            .iter()
            .map(|&member| self.roster.extensions[member])
            .fold(DEADLINE, i64::max);
        let late = live.get(place).filter(|_| self.exercise.counts_lateness);
        let penalty = late
            .filter(|upload| upload.is_timed)
            .map_or(0, |upload| (upload.serial - due).max(0));
        let at_most = (points.unwrap_or(10) - penalty).max(0) + added;
        let is_unordered = !self.exercise.keeps_best
            && matches!(live, [.., mail, last] if mail.is_update && !mail.is_timed && !last.is_update && last.is_timed);
        let is_certain = points.is_some()
            && !is_outdated
            && !is_unordered
            && late.is_none_or(|upload| upload.is_timed);
        Mark {
            points: total.or(is_certain.then_some(at_most)),
            at_most: if is_outdated { i64::MAX } else { at_most },
            is_set: total.is_some(),
        }
    }

    /// Whether a decision counts for an attempt, or is outdated there. `None` if it has nothing to do with it.
    fn counts(&self, decision: &Decision, live: &[Upload], place: usize) -> Option<bool> {
        if decision.is_vague {
            return Some(false);
        }
        let serial = |place: usize| live.get(place).map(|upload| upload.serial);
        let find =
            |wanted: Option<i64>| (0..live.len().max(1)).find(|&place| serial(place) == wanted);
        // What was decided for a withdrawn attempt comes up at the one before it.
        let before = |wanted: Option<i64>| {
            let (all, _) = self.attempts(decision.student);
            let earlier = all[..all.iter().position(|one| Some(one.serial) == wanted)?].iter();
            Some(
                earlier
                    .filter(|one| find(Some(one.serial)).is_some())
                    .count()
                    .saturating_sub(1),
            )
        };
        let own = find(decision.upload);
        let seen = own
            .and(decision.seen)
            .and_then(|seen| find(Some(seen)).or(before(Some(seen))));
        if own == Some(place)
            || (Some(place) <= seen && !matches!(decision.effect, Effect::Case(_)))
        {
            return Some(true);
        }
        let first = own
            .max(seen)
            .map_or(before(decision.upload).unwrap_or(0), |known| known + 1);
        let mut counts = None;
        for step in first..=place {
            let is_rival = |other: &&Decision| {
                matches!(
                    (other.effect, decision.effect),
                    (Effect::Case(_), Effect::Case(_))
                )
            };
            let mut rivals = self.decisions.iter().filter(is_rival);
            let handovers = self
                .handovers
                .iter()
                .filter(|one| one.0 == decision.student);
            let handover = handovers
                .filter(|one| find(one.1) >= Some(step))
                .min_by_key(|one| find(one.1));
            if rivals.any(|other| other.student == decision.student && other.upload == serial(step))
                || handover.is_some_and(|one| !one.2)
            {
                return None;
            }
            counts = Some(handover.is_some());
        }
        counts
    }

    fn team(&self, student: usize) -> Vec<usize> {
        let teams = &self.roster.teams;
        (0..STUDENTS)
            .filter(|&other| {
                other == student || (teams[other].is_some() && teams[other] == teams[student])
            })
            .collect()
    }
}

struct Mark {
    points: Option<i64>,
    at_most: i64,
    is_set: bool,
}
