//! Joins the results of shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{Error, read};
use crate::model::{Results, ShardOfClass};

const MOST_NAMED: usize = 20;

/// The results of the whole class, as one run would have given them.
pub fn merge(folders: &[PathBuf]) -> Result<Results, Error> {
    let mut shards: BTreeMap<u64, (&Path, Results)> = BTreeMap::new();
    for folder in folders {
        let results = read::results(folder)?;
        let shard = part(folder, &results)?.shard;
        if let Some((first_folder, first)) = shards.values().next() {
            refuse_mismatch((first_folder, first), (folder, &results))?;
        }
        if let Some((other, _)) = shards.insert(shard.index, (folder, results)) {
            return Err(Error::refused(
                folder,
                format!(
                    "shard {shard} is repeated; {} holds it too",
                    other.display()
                ),
            ));
        }
    }
    let present: Vec<u64> = shards.keys().copied().collect();
    let (_, (folder, mut merged)) = shards
        .pop_first()
        .ok_or(Error::Refused("there are no shards to merge".to_owned()))?;
    let whole = part(folder, &merged)?.clone();
    refuse_gaps(&present, whole.shard.count)?;
    merged.shard = None;
    for (_, results) in shards.into_values() {
        merged.submissions.extend(results.submissions);
        merged.reference_failures.extend(results.reference_failures);
    }
    let failures = merged.reference_failures.into_iter();
    merged.reference_failures = failures.unique_by(|failure| failure.case.clone()).collect();
    merged.submissions.sort_by(|a, b| a.id.cmp(&b.id));
    if merged.submissions.len() != whole.class_size
        || !merged.submissions.is_sorted_by(|a, b| a.id < b.id)
    {
        let size = whole.class_size;
        return Err(Error::Refused(format!(
            "the shards don't hold each of the class's {size} submissions once; was one edited?"
        )));
    }
    Ok(merged)
}

fn part<'a>(folder: &Path, results: &'a Results) -> Result<&'a ShardOfClass, Error> {
    results
        .shard
        .as_ref()
        .ok_or_else(|| Error::refused(folder, "it is no shard: it was graded without --shard"))
}

/// All that shards must have in common.
fn traits(folder: &Path, results: &Results) -> Result<[(&'static str, String); 6], Error> {
    let part = part(folder, results)?;
    let short = |hash: &str| hash.chars().take(12).collect::<String>();
    Ok([
        ("number of shards", part.shard.count.to_string()),
        ("exercise", short(&results.exercise_hash)),
        (
            "class or roster",
            format!(
                "{} submissions, {}",
                part.class_size,
                short(&part.class_hash)
            ),
        ),
        ("seed", results.seed.to_string()),
        ("version of testat", results.version.clone()),
        ("sandbox level", results.sandbox.to_string()),
    ])
}

fn refuse_mismatch(first: (&Path, &Results), other: (&Path, &Results)) -> Result<(), Error> {
    let mut pairs = traits(first.0, first.1)?
        .into_iter()
        .zip(traits(other.0, other.1)?);
    match pairs.find(|(expected, found)| expected != found) {
        Some(((what, expected), (_, found))) => Err(Error::refused(
            other.0,
            format!(
                "it does not match {}: the {what} differs ({found} here, {expected} there)",
                first.0.display()
            ),
        )),
        None => Ok(()),
    }
}

fn refuse_gaps(present: &[u64], count: u64) -> Result<(), Error> {
    let gaps = (1..=count).filter(|index| present.binary_search(index).is_err());
    let named: Vec<String> = gaps
        .take(MOST_NAMED)
        .map(|index| format!("{index}/{count}"))
        .collect();
    match named.len() {
        0 => Ok(()),
        1 => Err(Error::Refused(format!("shard {} is missing", named[0]))),
        _ => Err(Error::Refused(format!(
            "shards are missing, among them {}",
            named.join(", ")
        ))),
    }
}
