//! Which address counts for a deadline, as a student may move to another repository during the semester.

use itertools::Itertools;

use super::log::{Collect, Log, Sightings};
use crate::intake::{Candidate, ClassList, Entry};
use crate::model::Unusable;
use crate::text::quoted;

const ADVICE: &str = "put the right one into the column `repository` of this sheet's roster";

/// What the roster says about the repository of one entry.
#[derive(Clone, Copy)]
pub enum Listed<'a> {
    At(&'a str),
    /// They work in a teammate's.
    Teammates,
    Empty,
    Unknown,
}

/// The two states of a repository in which its commits up to a deadline are looked for.
pub struct Witnesses<'a> {
    pub first: &'a Collect,
    pub latest: &'a Collect,
}

pub fn listed<'a>(entries: &[Entry], roster: Option<&'a ClassList>) -> Vec<Listed<'a>> {
    let Some(roster) = roster else {
        return vec![Listed::Unknown; entries.len()];
    };
    let candidates = entries.iter().map(Candidate::from);
    let is_guest = roster.who_works_in_a_teammates_repository();
    let of_owners = |owners: Vec<usize>| {
        let [owner] = owners[..] else {
            return Listed::Unknown;
        };
        match roster.people[owner].repository.as_deref() {
            Some("") if is_guest[owner] => Listed::Teammates,
            Some("") => Listed::Empty,
            Some(address) => Listed::At(address),
            None => Listed::Unknown,
        }
    };
    let owners = roster.assign(&candidates.collect_vec()).of_candidate;
    owners.into_iter().map(of_owners).collect()
}

/// `limit` is the last second in which a commit counts.
pub fn witnesses<'a>(
    log: &Log,
    seen: &'a Sightings,
    listed: Listed,
    limit: i64,
) -> Result<Witnesses<'a>, Unusable> {
    let open = |cause: String| Unusable::NotCollected { cause };
    let mut collects = seen
        .collects
        .iter()
        .filter(|collect| collect.time > limit)
        .collect_vec();
    let mut stale =
        "it has not been collected since the deadline, with any grace and extension".to_owned();
    match listed {
        Listed::Teammates => return Err(Unusable::NoCommit),
        // A later list has led them to a partner's repository.
        Listed::Empty
            if !collects.is_empty() && collects.iter().all(|one| log.is_shared(&one.address)) =>
        {
            return Err(Unusable::NoCommit);
        }
        Listed::At(address) => {
            if !collects.is_empty() {
                stale = format!(
                    "it has not been collected from {} since the deadline",
                    quoted(address)
                );
            }
            collects.retain(|collect| collect.address == address);
        }
        Listed::Empty | Listed::Unknown => {}
    }
    let Some((first, latest)) = collects.first().zip(collects.last()) else {
        return Err(open(seen.failure.clone().unwrap_or(stale)));
    };
    if !collects.iter().map(|collect| &collect.address).all_equal() {
        return Err(open(format!(
            "its address has changed since the deadline; {ADVICE}"
        )));
    }
    if !matches!(listed, Listed::At(_)) && log.had_before(first, limit) {
        return Err(open(format!(
            "its address was only somebody else's at the first collect after the deadline; {ADVICE}, or leave that cell empty"
        )));
    }
    Ok(Witnesses { first, latest })
}
