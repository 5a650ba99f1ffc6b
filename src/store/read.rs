//! Reads what a results folder holds.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Error;
use crate::model::{Call, Digest, RESULTS_FORMAT, Results};

pub const RESULTS: &str = "results.json";
pub const CALL: &str = ".call.json";
pub const GRADES: &str = "grades.csv";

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

/// Without it, commands only have placeholders.
pub fn call(folder: &Path) -> Call {
    let bytes = std::fs::read(folder.join(CALL)).unwrap_or_default();
    serde_json::from_slice(&bytes).unwrap_or_default()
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
    let bytes = std::fs::read(path).map_err(|error| Error::disk(path, error))?;
    let parsed = serde_json::from_slice(&bytes);
    if parsed
        .as_ref()
        .is_ok_and(|parsed| format(parsed) <= RESULTS_FORMAT)
    {
        return Ok(parsed);
    }
    match serde_json::from_slice(&bytes) {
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
