//! Reads what a results folder holds.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::contents::{Contents, UPLOADS};
use super::names::{RECORD, RESULTS};
use super::record::{RECORD_FORMAT, Record};
use super::{Error, facts};
use crate::model::{Digest, RESULTS_FORMAT, Results};

#[derive(Deserialize)]
struct Header {
    format: u32,
    version: Option<String>,
}

pub fn has_record(folder: &Path) -> bool {
    folder.join(RECORD).is_file()
}

/// Whether anything has been graded into the folder.
pub fn has_results(folder: &Path) -> bool {
    has_record(folder) || folder.join(RESULTS).is_file()
}

/// The folder's record. Where it has none, one is made from its results, and nothing is written.
pub fn record(folder: &Path) -> Result<(Record, Contents), Error> {
    if !has_record(folder) {
        return Ok(facts::import(folder, results(folder)?));
    }
    let record = parse(&folder.join(RECORD), RECORD_FORMAT, |record: &Record| {
        record.format
    })?;
    Ok((record, Contents::of(folder)))
}

/// Like [`record`], for a command that goes on to change the folder. `None` if it is still empty.
pub fn record_to_change(folder: &Path) -> Result<Option<(Record, Contents)>, Error> {
    if !has_results(folder) {
        return Ok(None);
    }
    let found = record(folder)?;
    let is_versioned = |attempt: &super::Attempt| {
        let imported = attempt.imported.as_ref();
        imported.is_some_and(|imported| !imported.versions.attempt.is_empty())
    };
    // The results name only the attempts that count, so going on from them would lose the others.
    if !has_record(folder)
        && folder.join(UPLOADS).exists()
        && found.0.attempts.iter().any(is_versioned)
    {
        return Err(Error::refused(
            &folder.join(RECORD),
            "it is missing, and only it says whose the uploads are; put it back, or grade into a new folder",
        ));
    }
    Ok(Some(found))
}

/// `results.json` as it stands.
pub fn results(folder: &Path) -> Result<Results, Error> {
    let path = folder.join(RESULTS);
    if folder.is_file() {
        return Err(Error::refused(
            folder,
            "it is a file; name the folder that `testat grade` wrote",
        ));
    }
    if !path.is_file() {
        return Err(Error::refused(
            folder,
            format!("there is no {RESULTS} in it; has `testat grade` finished there?"),
        ));
    }
    parse(&path, RESULTS_FORMAT, |results: &Results| results.format)
}

/// `None` if there are no results, or none that make sense. The file may be large, so it is read in pieces.
pub fn digest(folder: &Path) -> Option<Digest> {
    let file = File::open(folder.join(RESULTS)).ok()?;
    let digest: Digest = serde_json::from_reader(BufReader::new(file)).ok()?;
    (digest.format <= RESULTS_FORMAT).then_some(digest)
}

/// Fails if a later release wrote `results.json`, whatever else is in it.
pub(super) fn refuse_newer_results(folder: &Path) -> Result<(), Error> {
    let path = folder.join(RESULTS);
    let header = File::open(&path).ok().map(BufReader::new);
    let header = header.and_then(|file| serde_json::from_reader(file).ok());
    header.map_or(Ok(()), |header| {
        refuse_newer(&path, &header, RESULTS_FORMAT)
    })
}

/// A newer format is refused by name, whether or not it happens to parse.
fn parse<T: DeserializeOwned>(
    path: &Path,
    known: u32,
    format: impl Fn(&T) -> u32,
) -> Result<T, Error> {
    let bytes = std::fs::read(path).map_err(|error| Error::disk(path, error))?;
    let cause = match serde_json::from_slice(&bytes) {
        Ok(parsed) if format(&parsed) <= known => return Ok(parsed),
        Ok(_) => String::new(),
        Err(cause) => cause.to_string(),
    };
    if let Ok(header) = serde_json::from_slice::<Header>(&bytes) {
        refuse_newer(path, &header, known)?;
        // A later release may add kinds of findings and notes without a new format.
        if let Some(version) = header.version.filter(|version| is_later(version)) {
            return Err(Error::refused(
                path,
                format!(
                    "it is from testat {version}, and holds something that this one does not know; upgrade testat"
                ),
            ));
        }
    }
    Err(Error::refused(
        path,
        format!("it is damaged: {cause}; put back a good copy, or grade into a new folder"),
    ))
}

fn refuse_newer(path: &Path, header: &Header, known: u32) -> Result<(), Error> {
    let Header { format, version } = header;
    if *format <= known {
        return Ok(());
    }
    let writer = version
        .as_ref()
        .map(|version| format!(", from testat {version}"));
    let writer = writer.unwrap_or_default();
    Err(Error::refused(
        path,
        format!(
            "it has format {format}{writer}, and this testat reads format {known}; upgrade testat"
        ),
    ))
}

fn is_later(version: &str) -> bool {
    let numbers = |version: &str| -> Vec<u64> {
        version
            .split(['.', '-'])
            .map_while(|part| part.parse().ok())
            .collect()
    };
    numbers(version) > numbers(env!("CARGO_PKG_VERSION"))
}
