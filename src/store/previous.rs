//! The earlier results that a folder keeps in `previous/`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::names::{PREVIOUS, RESULTS};
use super::{Draft, Error, write_atomically};

/// Copies `results.json` under the next free number.
pub(super) fn keep(folder: &Path) -> Result<Option<PathBuf>, Error> {
    let current = folder.join(RESULTS);
    if !current.exists() {
        return Ok(None);
    }
    let latest = numbered(folder).map(|(number, _)| number).max();
    let name = format!("results-{}.json", u64::from(latest.unwrap_or(0)) + 1);
    let kept = folder.join(PREVIOUS).join(name);
    let copied = Draft::with_folders(&kept).and_then(|mut draft| {
        io::copy(&mut File::open(&current)?, &mut draft)?;
        draft.finish()
    });
    copied.map_err(|error| Error::disk(&kept, error))?;
    Ok(Some(kept))
}

/// Takes these students out of the current and all earlier results. Returns the files that are no JSON.
pub(super) fn erase(folder: &Path, ids: &[&str]) -> Result<Vec<PathBuf>, Error> {
    let current = Some(folder.join(RESULTS)).filter(|path| path.exists());
    let mut damaged = Vec::new();
    for path in numbered(folder).map(|(_, path)| path).chain(current) {
        let failed = |error| Error::disk(&path, error);
        let mut results: Value =
            serde_json::from_slice(&fs::read(&path).map_err(failed)?).unwrap_or_default();
        let Some(Value::Array(submissions)) = results.get_mut("submissions") else {
            damaged.push(path);
            continue;
        };
        let count = submissions.len();
        submissions.retain(|submission| ids.iter().all(|id| submission["id"] != *id));
        if submissions.len() < count {
            write_atomically(&path, |out| writeln!(out, "{results:#}")).map_err(failed)?;
        }
    }
    Ok(damaged)
}

fn numbered(folder: &Path) -> impl Iterator<Item = (u32, PathBuf)> {
    let files = folder
        .join(PREVIOUS)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    files.filter_map(|file| {
        let name = file.file_name().into_string().ok()?;
        let number = name.strip_prefix("results-")?.strip_suffix(".json")?;
        Some((number.parse().ok()?, file.path()))
    })
}
