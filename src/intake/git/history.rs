//! Turns each repository of a class into what it held at a certain time. The files come straight from git's objects.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Stdio;
use std::sync::{Arc, Mutex};

use lazy_regex::bytes_regex_captures;

use super::address::{self, Witnesses};
use super::command::{bytes, git, not_started, output};
use super::log::{LOG, Log, Sightings};
use crate::intake::archive::listing::Listing;
use crate::intake::entry::Part;
use crate::intake::limits::{Budget, KEPT_FILE_BYTES};
use crate::intake::tree::{Content, Item, Node};
use crate::intake::{Class, ClassList, Entry, Error};
use crate::model::{Commit, Moment, Unusable};
use crate::text::{naming, printable};

/// Whether `collect` has made the folder, or each folder in it is a repository.
pub fn holds_repositories(class: &Path) -> bool {
    let inside = class.read_dir().into_iter().flatten().flatten();
    let visible = inside.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let folders = Vec::from_iter(
        visible
            .map(|entry| entry.path())
            .filter(|path| path.is_dir()),
    );
    class.join(LOG).exists()
        || (!folders.is_empty() && folders.iter().all(|folder| is_repository(folder)))
}

/// `last_second` gives for each of the class's entries the time up to which commits count. Without one, it keeps its files, unless collecting it has failed.
pub fn pick_commits(
    path: &Path,
    class: &mut Class,
    roster: Option<&ClassList>,
    last_second: impl Fn(usize) -> Option<i64>,
) -> Result<(), Error> {
    let log = Log::read(path)?;
    let listed = address::listed(&class.entries, roster.filter(|_| !log.0.is_empty()));
    let mut spool = None;
    let mut open: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for (index, entry) in class.entries.iter_mut().enumerate() {
        let seen = log.0.get(entry.source_name());
        let folder = path.join(entry.source_name());
        let picked = match last_second(index) {
            Some(limit) => {
                let new_spool = || tempfile::tempfile().map(|file| Arc::new(Mutex::new(file)));
                let shared = spool
                    .take()
                    .map_or_else(new_spool, Ok)
                    .map_err(|error| Error::new(path, error))?;
                let shared = spool.insert(shared);
                let witnesses =
                    seen.map(|seen| address::witnesses(&log, seen, listed[index], limit));
                witnesses.transpose().and_then(|witnesses| {
                    take_commit(entry, &folder, limit, seen.zip(witnesses), shared)
                })
            }
            None => seen
                .and_then(|seen| seen.failure.clone())
                .map_or(Ok(()), |cause| Err(not_collected(cause))),
        };
        if let Err(cause) = picked {
            if let Unusable::NotCollected { cause } = &cause {
                open.entry(cause.clone())
                    .or_default()
                    .push(entry.name.clone());
            }
            entry.parts = vec![Part::Missing(cause)];
            entry.tells_lateness = true;
        }
    }
    for (cause, names) in open {
        let what = format!(
            "without a mark, since the repository could not be read: {}",
            printable(&cause)
        );
        class
            .warnings
            .extend(naming(&what, names.iter().map(String::as_str)));
    }
    if let Some(roster) = roster {
        if !log.0.is_empty() {
            class.keep_one_repository_each(roster);
        }
        class.leave_to_teammates(roster);
    }
    Ok(())
}

fn is_repository(folder: &Path) -> bool {
    folder
        .join(".git")
        .symlink_metadata()
        .is_ok_and(|found| found.is_dir())
}

fn not_collected(cause: String) -> Unusable {
    Unusable::NotCollected { cause }
}

fn take_commit(
    entry: &mut Entry,
    folder: &Path,
    limit: i64,
    collected: Option<(&Sightings, Witnesses)>,
    spool: &Arc<Mutex<File>>,
) -> Result<(), Unusable> {
    if !is_repository(folder) {
        return Err(not_collected("it is no git repository".to_owned()));
    }
    // A history that was rewritten after the deadline may have lost the commit that was there in time.
    let heads = match &collected {
        Some((_, Witnesses { first, latest })) => {
            Vec::from_iter(first.head.iter().chain(&latest.head).map(String::as_str))
        }
        None => vec!["HEAD"],
    };
    if heads.is_empty() {
        return Err(Unusable::NoCommit);
    }
    let mut command = git(folder);
    command.args([
        "rev-list",
        "--ignore-missing",
        "--first-parent",
        "--date-order",
        "--timestamp",
    ]);
    let history = output(command.args(heads).arg("--")).map_err(not_collected)?;
    let mut commits = history.lines().filter_map(|line| {
        let (time, hash) = line.split_once(' ')?;
        Some((time.parse::<i64>().ok()?, hash))
    });
    let is_shallow = folder.join(".git/shallow").exists();
    let (time, hash) =
        commits
            .find(|(time, _)| *time <= limit)
            .ok_or_else(|| match is_shallow {
                true => not_collected(
                    "it is a shallow clone, which lacks the earlier commits".to_owned(),
                ),
                false => Unusable::NoCommit,
            })?;
    let missed_by = collected.and_then(|(seen, Witnesses { first, .. })| {
        let first_seen = seen.first_seen.get(hash);
        first_seen
            .is_none_or(|time| *time > first.time)
            .then_some(first)
    });
    entry.parts = files_of(folder, hash, spool)?
        .into_iter()
        .map(Part::Itself)
        .collect();
    entry.tells_lateness = true;
    entry.origin.submitted = Moment::at_second(time);
    entry.origin.commit = Some(Commit {
        hash: hash.to_owned(),
        absent_at: missed_by.and_then(|collect| Moment::at_second(collect.time)),
    });
    Ok(())
}

fn files_of(folder: &Path, commit: &str, spool: &Arc<Mutex<File>>) -> Result<Vec<Item>, Unusable> {
    let tree = bytes(git(folder).args(["ls-tree", "-r", "-z", "--long", "--full-tree", commit]))
        .map_err(not_collected)?;
    let mut command = git(folder);
    command
        .args(["cat-file", "--batch"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut reader = command
        .spawn()
        .map_err(|error| not_collected(not_started(error)))?;
    let mut budget = Budget::for_submission();
    let mut listing = Listing::with_spool(&mut budget, spool);
    let pipes = reader.stdin.take().zip(reader.stdout.take());
    let listed = pipes.map(|(mut questions, answers)| {
        let mut answers = BufReader::new(answers);
        let mut lines = tree
            .split(|byte| *byte == 0)
            .filter(|line| !line.is_empty());
        lines.try_for_each(|line| add_file(line, &mut questions, &mut answers, &mut listing))
    });
    // Its pipes are closed by now, so it ends.
    let _ = reader.wait();
    listed.transpose()?;
    Ok(listing.into_tree())
}

/// `line` is one of `git ls-tree`.
fn add_file(
    line: &[u8],
    questions: &mut impl Write,
    answers: &mut impl BufRead,
    listing: &mut Listing,
) -> Result<(), Unusable> {
    let damaged = || not_collected("one of its files is missing or damaged".to_owned());
    let (_, mode, hash, size, path) =
        bytes_regex_captures!(r"(?s-u)^(\d+) \w+ (\w+) +(\S+)\t(.*)$", line).ok_or_else(damaged)?;
    let about_it = |fault: crate::intake::fault::Fault| fault.about(&String::from_utf8_lossy(path));
    // Neither a link nor a submodule is followed.
    if !mode.starts_with(b"100") {
        return listing.add(path, Node::Link).map_err(about_it);
    }
    let size: u64 = String::from_utf8_lossy(size)
        .parse()
        .map_err(|_| damaged())?;
    if size > KEPT_FILE_BYTES {
        return listing
            .add(path, Node::File(Content::NotKept { size }))
            .map_err(about_it);
    }
    let mut heading = String::new();
    let asked = questions
        .write_all(&[hash, b"\n"].concat())
        .and_then(|()| answers.read_line(&mut heading));
    if asked.is_err() || !heading.ends_with(&format!(" blob {size}\n")) {
        return Err(damaged());
    }
    listing
        .add_stream(path, size, &mut answers.by_ref().take(size))
        .map_err(about_it)?;
    answers.skip_until(b'\n').map(drop).map_err(|_| damaged())
}
