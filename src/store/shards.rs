//! Reads the folders of shards, and makes sure that together they are one whole class.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Contents, Error, Record, TutorsFile, read, tutors_files};
use crate::model::{Results, ShardOfClass};

const MOST_NAMED: usize = 20;

pub struct GradedShard {
    pub record: Record,
    pub contents: Contents,
}

impl GradedShard {
    pub fn tutors_files(&self) -> Result<Vec<TutorsFile>, Error> {
        tutors_files(self.contents.folder(), &self.record)
    }

    fn heading(&self) -> (&Path, &Results) {
        (self.contents.folder(), &self.record.exercise.heading)
    }
}

/// In the order of their numbers.
pub fn read_shards(folders: &[PathBuf]) -> Result<Vec<GradedShard>, Error> {
    let mut shards: BTreeMap<u64, GradedShard> = BTreeMap::new();
    let mut count = 0;
    for folder in folders {
        let (mut record, contents) = read::record(folder)?;
        // Of a shard, often only `results.json` is passed on, and the tutors' files go into the merged folder.
        if !read::has_record(folder) {
            record.tutors_files.clear();
        }
        let graded = GradedShard { record, contents };
        let shard = part(folder, graded.heading().1)?.shard;
        if let Some(first) = shards.values().next() {
            refuse_mismatch(first.heading(), graded.heading())?;
        }
        if let Some(other) = shards.insert(shard.index, graded) {
            let other = other.contents.folder().display();
            let cause = format!("shard {shard} is repeated; {other} holds it too");
            return Err(Error::refused(folder, cause));
        }
        count = shard.count;
    }
    refuse_gaps(&Vec::from_iter(shards.keys().copied()), count)?;
    Ok(shards.into_values().collect())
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
