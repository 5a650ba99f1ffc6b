//! What `collect` has seen of each repository, and when. A student can forge a commit's date, but not this.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::intake::Error;

pub const LOG: &str = ".testat-collect.json";

/// By the name of the repository's folder. All times are seconds since 1970.
#[derive(Default, Serialize, Deserialize)]
pub struct Log(pub BTreeMap<String, Sightings>);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sightings {
    /// Those that succeeded, the earliest first.
    pub collects: Vec<Collect>,
    /// By a commit's hash, the time of the collect that brought it.
    pub first_seen: BTreeMap<String, i64>,
    /// Why the latest one did not succeed.
    pub failure: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Collect {
    pub time: i64,
    /// Counts the commands that have collected into this folder.
    pub run: usize,
    /// Without a password.
    pub address: String,
    /// `None` if there was no commit.
    pub head: Option<String>,
}

impl Log {
    /// Empty if the `folder` was not made by `collect`.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(LOG);
        match fs::read(&path) {
            Ok(bytes) => serde_json::from_slice(&bytes)
                .map_err(|error| Error::new(&path, format!("it is damaged: {error}"))),
            Err(error)
                if [io::ErrorKind::NotFound, io::ErrorKind::NotADirectory]
                    .contains(&error.kind()) =>
            {
                Ok(Self::default())
            }
            Err(error) => Err(Error::new(&path, error)),
        }
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(LOG);
        let write = || -> io::Result<()> {
            let draft = tempfile::Builder::new().prefix(LOG).tempfile_in(folder)?;
            fs::write(draft.path(), serde_json::to_vec(self)?)?;
            draft.persist(&path)?;
            Ok(())
        };
        write().map_err(|error| Error::new(&path, error))
    }

    /// Whether several people have had this address.
    pub fn is_shared(&self, address: &str) -> bool {
        let has_had_it = |seen: &&Sightings| seen.collects.iter().any(|one| one.address == address);
        self.0.values().filter(has_had_it).count() > 1
    }

    /// Whether an earlier command, after the time `limit`, has fetched from the same address as `collect`.
    pub fn had_before(&self, collect: &Collect, limit: i64) -> bool {
        let mut all = self.0.values().flat_map(|seen| &seen.collects);
        all.any(|other| {
            other.run < collect.run && other.time > limit && other.address == collect.address
        })
    }
}
