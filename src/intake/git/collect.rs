//! Clones or updates the repositories of a roster.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use itertools::Itertools;

use super::command::{git, git_for_fetching, output, run_with_patience};
use super::log::{Collect, LOG, Log, Sightings};
use super::password::without_password;
use crate::intake::{Column, Error, Person, Roster};
use crate::text::quoted;

const FETCHED: &str = "refs/testat/fetched";
const BRANCHES: &str = "refs/testat/branches";
/// It goes before a student's `.gitattributes`, which could otherwise call for a filter of the user's.
const ATTRIBUTES: &str = "* -filter -text -ident -working-tree-encoding\n";

pub struct Collector {
    folder: PathBuf,
    /// Where an address that is a relative path starts.
    home: PathBuf,
    pub repositories: Vec<Repository>,
    log: Mutex<Log>,
    run: usize,
}

pub struct Repository {
    /// That of its folder.
    pub name: String,
    address: String,
}

pub enum Collected {
    Changed,
    Unchanged,
    Failed(String),
}

impl Collector {
    pub fn new(roster: &Roster, folder: &Path) -> Result<Self, Error> {
        if !roster.sheet.has(Column::Repository) {
            return Err(roster.sheet.error("it has no column `repository`"));
        }
        let failed = |error| Error::new(folder, error);
        fs::create_dir_all(folder).map_err(failed)?;
        let is_visible =
            |entry: fs::DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        if !folder.join(LOG).exists()
            && folder.read_dir().map_err(failed)?.flatten().any(is_visible)
        {
            return Err(Error::new(
                folder,
                "it holds files that `collect` did not put there; choose a new or empty folder for --out",
            ));
        }
        let log = Log::read(folder)?;
        log.write(folder)?;
        let roster_path = std::path::absolute(&roster.sheet.path).map_err(failed)?;
        let collects = log.0.values().flat_map(|seen| &seen.collects);
        Ok(Self {
            run: collects.map(|collect| collect.run + 1).max().unwrap_or(0),
            folder: std::path::absolute(folder).map_err(failed)?,
            home: roster_path.parent().unwrap_or(&roster_path).to_owned(),
            repositories: repositories(roster)?,
            log: Mutex::new(log),
        })
    }

    /// Several can be collected at once.
    pub fn collect(&self, repository: &Repository) -> Collected {
        let folder = self.folder.join(&repository.name);
        // A commit that is missing was not there at this time, however long the fetching takes.
        let time = jiff::Timestamp::now().as_second();
        let fetched = self.fetch(&folder, &repository.address).and_then(|head| {
            let commits = head
                .as_ref()
                .map(|head| check_out(&folder, head))
                .transpose()?;
            Ok((head, commits.unwrap_or_default()))
        });
        let mut log = self.log.lock().unwrap_or_else(PoisonError::into_inner);
        let seen: &mut Sightings = log.0.entry(repository.name.clone()).or_default();
        seen.failure = fetched.as_ref().err().cloned();
        let (head, commits) = match fetched {
            Ok(fetched) => fetched,
            Err(cause) => return Collected::Failed(cause),
        };
        for commit in commits.lines() {
            seen.first_seen.entry(commit.to_owned()).or_insert(time);
        }
        let is_same = seen.collects.last().is_some_and(|last| last.head == head);
        seen.collects.push(Collect {
            time,
            run: self.run,
            address: without_password(&repository.address),
            head,
        });
        if is_same {
            Collected::Unchanged
        } else {
            Collected::Changed
        }
    }

    /// Notes what was seen.
    pub fn finish(self) -> Result<(), Error> {
        self.log
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .write(&self.folder)
    }

    /// The last commit of the default branch. `None` if the repository is empty.
    fn fetch(&self, folder: &Path, address: &str) -> Result<Option<String>, String> {
        prepare(folder)?;
        if address.is_empty() {
            return Err("the roster has no address for it".to_owned());
        }
        if address.starts_with('-') {
            return Err(format!("{} is no address", quoted(address)));
        }
        let fetch = |what: &str| {
            let mut command = git_for_fetching(folder);
            command.current_dir(&self.home);
            run_with_patience(command.args([
                "fetch",
                "--quiet",
                "--prune",
                "--no-tags",
                "--no-recurse-submodules",
                "--",
                address,
                what,
            ]))
        };
        let heads = |refs: &str| {
            output(git(folder).args(["for-each-ref", "--format=%(objectname) %(refname)", refs]))
        };
        let found = match fetch(&format!("+HEAD:{FETCHED}")) {
            Ok(()) => heads(FETCHED)?,
            // A server's default branch may be one that the student never pushed.
            Err(cause) if cause.contains("couldn't find remote ref") => {
                fetch(&format!("+refs/heads/*:{BRANCHES}/*"))?;
                heads(BRANCHES)?
            }
            Err(cause) => return Err(cause),
        };
        let is_usual = |line: &&str| {
            ["main", "master"]
                .iter()
                .any(|name| line.ends_with(&format!("{BRANCHES}/{name}")))
        };
        let only = found
            .lines()
            .at_most_one()
            .or_else(|_| found.lines().filter(is_usual).exactly_one().map(Some));
        let only = only.map_err(|_| "it has several branches, and none is its default")?;
        Ok(only
            .and_then(|line| line.split(' ').next())
            .map(str::to_owned))
    }
}

/// A teammate's repository will do for someone who has no address.
fn repositories(roster: &Roster) -> Result<Vec<Repository>, Error> {
    let address = |person: &Person| {
        roster
            .sheet
            .cell(roster.row_of(person), Column::Repository)
            .to_owned()
    };
    let repository = |person: &Person| {
        let is_safe = !person.id.starts_with('.')
            && !person
                .id
                .contains(|letter: char| letter.is_control() || "/\\:".contains(letter));
        match is_safe {
            true => Ok(Repository {
                name: person.id.clone(),
                address: address(person),
            }),
            false => Err(roster.sheet.error_in(
                roster.row_of(person),
                format!("{} can't be the name of a folder", quoted(&person.id)),
            )),
        }
    };
    let is_guest = roster.list.who_works_in_a_teammates_repository();
    let people = roster.list.people.iter().zip(is_guest);
    people
        .filter(|(_, is_guest)| !is_guest)
        .map(|(person, _)| repository(person))
        .collect()
}

fn prepare(folder: &Path) -> Result<(), String> {
    let attributes = folder.join(".git/info/attributes");
    if attributes.exists() {
        return Ok(());
    }
    let unwritable = |error| format!("its folder could not be made: {error}");
    fs::create_dir_all(folder.join(".git/info")).map_err(unwritable)?;
    output(git(folder).args(["init", "--quiet", "--template="]))?;
    // git has noted the folder's path, which would be wrong once the class is moved.
    let _ = output(git(folder).args(["config", "--unset", "core.worktree"]));
    fs::write(attributes, ATTRIBUTES).map_err(unwritable)
}

/// Returns the hashes of all its commits. git refuses to overwrite what a tutor has changed in the folder.
fn check_out(folder: &Path, head: &str) -> Result<String, String> {
    // With a name of its own, it stays even if the student rewrites their history.
    output(git(folder).args(["update-ref", &format!("refs/testat/seen/{head}"), head]))?;
    output(git(folder).args(["checkout", "--quiet", "--detach", head]))?;
    output(git(folder).args(["rev-list", head]))
}
