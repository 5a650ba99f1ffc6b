//! Adds the uploads of a class to the record. One that the record knows is no new attempt.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::intake::{Entry, UploadHashes, is_called_otherwise_than};
use crate::model::{File, Unusable, hash_files};
use crate::store::{Attempt, Delivery, Files, KeptUpload, Record};

/// The attempt that `entry` is, if the record does not know it yet.
pub fn attempt_of(entry: &Entry, hashes: Result<UploadHashes, Unusable>) -> Attempt {
    let (version, files) = match hashes {
        Ok(hashes) => {
            let upload = KeptUpload {
                hash: hashes.whole,
                leftovers: hashes.leftovers,
                platform: entry.origin.platform,
            };
            (hashes.essence, Files::Kept(upload))
        }
        Err(cause) => {
            let version = hash_files([&File::new(&entry.id, "unreadable")]);
            (version, Files::Unreadable(cause))
        }
    };
    Attempt {
        delivery: 0,
        id: entry.id.clone(),
        name: entry.name.clone(),
        source_name: entry.source_name().to_owned(),
        origin: entry.origin.clone(),
        tells_lateness: entry.tells_lateness,
        is_dated_by_tutor: false,
        reported_late: None,
        version,
        files,
        is_withdrawn: false,
        is_passed_over: false,
        has_counted_for: BTreeSet::new(),
        may_precede: None,
        imported: None,
    }
}

/// Where the attempts of one delivery are in the record.
#[derive(Debug, Default)]
pub struct Arrived {
    /// One for each, in their order.
    pub all: Vec<usize>,
    /// Those that the record did not know.
    pub new: HashSet<usize>,
}

pub fn add(record: &mut Record, delivery: Delivery, attempts: Vec<Attempt>) -> Arrived {
    forget_unreadable(record, &attempts);
    let mut by_claim: HashMap<String, Vec<usize>> = HashMap::new();
    for (index, attempt) in record.attempts.iter().enumerate() {
        by_claim
            .entry(attempt.claimed_id().to_owned())
            .or_default()
            .push(index);
    }
    let mut taken: HashSet<String> = record
        .attempts
        .iter()
        .map(|attempt| attempt.id.clone())
        .collect();
    let mut arrived = Arrived::default();
    for mut attempt in attempts {
        let earlier = by_claim
            .get(attempt.claimed_id())
            .map_or(&[][..], Vec::as_slice);
        if let Some(&known) = earlier
            .iter()
            .find(|&&known| is_same(&record.attempts[known], &attempt))
        {
            refresh(record, known, attempt);
            arrived.all.push(known);
            continue;
        }
        let namesakes = Vec::from_iter(earlier.iter().map(|&index| &record.attempts[index]));
        give_id(&mut attempt, &namesakes, &mut taken);
        attempt.delivery = record.deliveries.len();
        arrived.all.push(record.attempts.len());
        arrived.new.insert(record.attempts.len());
        record.attempts.push(attempt);
    }
    if !arrived.new.is_empty() {
        record.deliveries.push(delivery);
    }
    arrived
}

/// Of a repository, only the commit that was picked now counts. What came by an update stays.
pub fn pass_over_other_commits(
    record: &mut Record,
    entries: &[Entry],
    arrived: &Arrived,
    set_aside: &[String],
) {
    // If a tutor has withdrawn the commit that was picked, they also say what counts in its place.
    let is_refused = |attempt: &Attempt| attempt.is_withdrawn && !attempt.is_passed_over;
    let picked = entries
        .iter()
        .zip(&arrived.all)
        .filter(|(entry, index)| {
            entry.is_picked_by_time() && !is_refused(&record.attempts[**index])
        })
        .map(|(entry, index)| (&*entry.id, Some(*index)));
    let without_commit = set_aside.iter().map(|id| (id.as_str(), None));
    let picked: HashMap<&str, Option<usize>> = picked.chain(without_commit).collect();
    for index in 0..record.attempts.len() {
        let is_update = record.came_by_update(&record.attempts[index]);
        let attempt = &mut record.attempts[index];
        let Some(&own) = picked.get(&*attempt.id).filter(|_| !is_update) else {
            continue;
        };
        if attempt.is_withdrawn == attempt.is_passed_over {
            attempt.is_passed_over = own != Some(index);
            attempt.is_withdrawn = own != Some(index);
        }
    }
}

/// What could not be read last time makes way for what is read now.
fn forget_unreadable(record: &mut Record, arriving: &[Attempt]) {
    let ids: HashSet<&str> = arriving.iter().map(Attempt::claimed_id).collect();
    let is_read_again =
        |old: &Attempt| matches!(old.files, Files::Unreadable(_)) && ids.contains(old.claimed_id());
    record.attempts.retain(|old| !is_read_again(old));
}

fn is_same(known: &Attempt, new: &Attempt) -> bool {
    // Two who clash on an id may well have the same files.
    let is_same_sender = new.origin.shared_id.is_none() || known.name == new.name;
    known.version == new.version && is_same_sender
}

/// A known attempt keeps its place and its time. Its student's name may have changed meanwhile.
fn refresh(record: &mut Record, index: usize, again: Attempt) {
    let stamp = record.exercise.stamp();
    let known = &mut record.attempts[index];
    // A shard that is merged from its results alone brings new verdicts in place of files.
    if known.upload().is_none()
        && again
            .imported_judging()
            .is_some_and(|judging| judging.stamp == stamp)
    {
        *known = Attempt {
            delivery: known.delivery,
            is_withdrawn: known.is_withdrawn,
            ..again
        };
        return;
    }
    if again.origin.commit.is_some() {
        known.tells_lateness = true;
        known.origin.commit.clone_from(&again.origin.commit);
        known.origin.submitted = known
            .submitted()
            .filter(|_| known.is_dated_by_tutor)
            .or(again.submitted());
    } else if !known.is_dated_by_tutor {
        // Of all that arrives, only a shard's attempts have their times already.
        known.origin.submitted = [known.submitted(), again.submitted()]
            .into_iter()
            .flatten()
            .min();
        known.reported_late = [known.reported_late, again.reported_late]
            .into_iter()
            .flatten()
            .min();
    }
    if known.imported.is_none() && known.origin.platform == again.origin.platform {
        known.name = again.name;
        known.source_name = again.source_name;
        known.origin.folder = again.origin.folder;
        known.origin.team = again.origin.team;
    }
    // A platform takes its mark away once there is an extension.
    if again.tells_lateness && known.tells_lateness {
        known.origin.late &= again.origin.late;
    }
    // Leftovers can cost points, so a copy without them is the better one to keep.
    if let (Files::Kept(kept), Files::Kept(cleaner)) = (&mut known.files, again.files)
        && cleaner.leftovers < kept.leftovers
    {
        *kept = cleaner;
    }
}

/// Submissions that claim one id are told apart by a suffix, which has to stay with the same one.
fn give_id(attempt: &mut Attempt, namesakes: &[&Attempt], taken: &mut HashSet<String>) {
    let claim = attempt.claimed_id().to_owned();
    let is_same_sender = |known: &&&Attempt| match attempt.origin.shared_id {
        Some(_) => known.source_name == attempt.source_name,
        None => !is_called_otherwise_than(&attempt.candidate(), &known.candidate()),
    };
    let same = namesakes
        .iter()
        .filter(is_same_sender)
        .min_by_key(|known| known.id != claim);
    if let Some(known) = same {
        attempt.id.clone_from(&known.id);
    } else if !taken.insert(attempt.id.clone()) {
        let mut spare = (2..).map(|number| format!("{claim}~{number}"));
        attempt.id = spare
            .find(|id| taken.insert(id.clone()))
            .unwrap_or_default();
    }
    if attempt.id != claim {
        attempt.origin.shared_id = Some(claim);
    }
}
