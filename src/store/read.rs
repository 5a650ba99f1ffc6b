//! Reads what a results folder holds.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufReader};
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Error;
use crate::model::{Digest, Judged, Marks, Note, RESULTS_FORMAT, Results, SubmissionResult};
use crate::text;

pub const RESULTS: &str = "results.json";
/// The tutor's own file.
pub const OVERRIDES: &str = "overrides.toml";
const OVERRIDES_MEBIBYTES: u64 = 4;

#[derive(Deserialize)]
struct Header {
    format: u32,
    version: Option<String>,
}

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
    parse(&path, |results: &Results| results.format)?
        .map_err(|cause| Error::refused(&path, format!("it is damaged: {cause}")))
}

/// `None` if there are no results, or none that make sense.
pub fn digest(folder: &Path) -> Result<Option<Digest>, Error> {
    let path = folder.join(RESULTS);
    if path.is_file() {
        Ok(parse(&path, |digest: &Digest| digest.format)?.ok())
    } else {
        Ok(None)
    }
}

/// A newer format is refused by name, whether or not it happens to parse.
fn parse<T: DeserializeOwned>(
    path: &Path,
    format: impl Fn(&T) -> u32,
) -> Result<serde_json::Result<T>, Error> {
    let open = || {
        File::open(path)
            .map(BufReader::new)
            .map_err(|error| Error::disk(path, error))
    };
    let parsed = serde_json::from_reader(open()?);
    if parsed
        .as_ref()
        .is_ok_and(|parsed| format(parsed) <= RESULTS_FORMAT)
    {
        return Ok(parsed);
    }
    match serde_json::from_reader(open()?) {
        Ok(Header { format, version }) if format > RESULTS_FORMAT => {
            let writer = version
                .map(|version| format!(", from testat {version}"))
                .unwrap_or_default();
            let cause = format!(
                "it has format {format}{writer}, and this testat reads format {RESULTS_FORMAT}; upgrade testat"
            );
            Err(Error::refused(path, cause))
        }
        // A later release may add kinds of findings and notes without a new format.
        Ok(Header {
            version: Some(version),
            ..
        }) if is_later(&version) => Err(Error::refused(
            path,
            format!(
                "it is from testat {version}, and holds something that this one does not know; upgrade testat"
            ),
        )),
        _ => Ok(parsed),
    }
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

/// The text of the tutor's overrides, if there are any.
pub fn overrides(folder: &Path) -> Result<Option<String>, Error> {
    let path = folder.join(OVERRIDES);
    match text::read_file(&path, OVERRIDES_MEBIBYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            refuse_misnamed(folder).map(|()| None)
        }
        Err(error) => Err(Error::refused(&path, error)),
        Ok(bytes) => text::decode(&bytes)
            .map(Some)
            .map_err(|error| Error::refused(&path, error)),
    }
}

/// Ignoring these would lose the tutor's corrections without a word.
fn refuse_misnamed(folder: &Path) -> Result<(), Error> {
    let slips = [
        "overrides.toml.txt",
        "overrides.txt",
        "override.toml",
        "Overrides.toml",
    ];
    match slips
        .iter()
        .map(|name| folder.join(name))
        .find(|path| path.exists())
    {
        Some(path) => Err(Error::refused(&path, format!("rename it to {OVERRIDES}"))),
        None => Ok(()),
    }
}

/// The facts behind a stored mark. Results show points after marking, and note what they were before.
pub fn judged(stored: SubmissionResult, marks: &Marks) -> Judged {
    let (mut cases, mut notes, mut before) = (stored.cases, stored.notes, HashMap::new());
    notes.retain(|note| {
        match &note.note {
            Note::CaseOverride {
                case,
                before: points,
                ..
            } => before.extend([(case.clone(), *points)]),
            Note::AllOrNothing { lost, .. } => before.extend(
                lost.iter()
                    .map(|(case, points)| (case.clone(), Some(*points))),
            ),
            Note::OverrideOutdated { .. } => {}
            _ => return true,
        }
        false
    });
    cases.retain(|case| marks.manual.iter().all(|part| part.name != case.name));
    for case in &mut cases {
        case.points = before.remove(&case.name).unwrap_or(case.points);
    }
    Judged {
        id: stored.id,
        name: stored.name,
        origin: stored.origin,
        source_hash: stored.source_hash,
        language: stored.language,
        notes,
        compiler: stored.compiler,
        cases,
        sources: stored.sources,
    }
}
