//! The gradebook, and a statement for each person.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use itertools::Itertools;
use lazy_regex::regex_replace_all;

use crate::engine::workers;
use crate::report::export::table::{self, Dialect};
use crate::report::html;
use crate::report::total::{Person, Totals};
use crate::store::{self, Error};
use crate::words::Lang;

pub const GRADEBOOK: &str = "gradebook.html";
const TABLE: &str = "gradebook.csv";
const STATEMENTS: &str = "statements";
const MARKER: &str = ".testat-course";

/// Only a folder that is a course's already, or that holds nothing of what is written here.
pub fn claim(out: &Path) -> Result<(), Error> {
    let is_taken = |name: &&str| out.join(name).exists();
    if store::read::has_results(out) {
        return Err(Error::refused(
            out,
            "it holds the results of one sheet; choose another folder for --out",
        ));
    }
    if let Some(name) = [GRADEBOOK, TABLE, STATEMENTS]
        .into_iter()
        .find(is_taken)
        .filter(|_| !is_taken(&MARKER))
    {
        return Err(Error::refused(
            out,
            format!(
                "it holds {name}, which `testat course` did not put there; choose another folder for --out"
            ),
        ));
    }
    fs::create_dir_all(out)
        .and_then(|()| fs::write(out.join(MARKER), ""))
        .map_err(|error| Error::disk(out, error))
}

pub fn write(totals: &Totals, out: &Path, lang: Lang) -> Result<(), Error> {
    save(&out.join(TABLE), &table::csv(totals.rows(), Dialect::Plain))?;
    save(&out.join(GRADEBOOK), html::totals(totals, lang).as_bytes())?;

    let folder = out.join(STATEMENTS);
    let failed = |error| Error::disk(&folder, error);
    fs::create_dir_all(&folder).map_err(failed)?;
    let mut taken = HashSet::new();
    let named = totals
        .people
        .iter()
        .map(|person| (file_name(person, &mut taken), person))
        .collect_vec();
    let rule = totals.rule(lang);
    let saved = workers::map(&named, workers::cores(), |(name, person)| {
        save(
            &folder.join(name),
            html::statement(totals, person, &rule, lang).as_bytes(),
        )
    });
    saved.into_iter().try_collect::<_, (), _>()?;
    // One that is left from another name would show marks that no longer hold.
    for entry in folder.read_dir().map_err(failed)?.flatten() {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        if name.ends_with(".html") && !taken.contains(&name) {
            fs::remove_file(entry.path()).map_err(failed)?;
        }
    }
    Ok(())
}

/// After their login, or else their surest id or their name. `taken` has those so far, in small letters.
fn file_name(person: &Person, taken: &mut HashSet<String>) -> String {
    let identity = &person.identity;
    let key = identity
        .login
        .as_deref()
        .or(identity.keys().next().map(|(_, key)| key));
    let mut stem = regex_replace_all!(r"^\.|[^\w@. -]", key.unwrap_or(&identity.name), "_")
        .chars()
        .take(100)
        .collect::<String>();
    while !taken.insert(format!("{stem}.html").to_lowercase()) {
        stem.push('_');
    }
    format!("{stem}.html")
}

pub fn save(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    if fs::read(path).is_ok_and(|known| known == bytes) {
        return Ok(());
    }
    store::write_atomically(path, |out| out.write_all(bytes))
        .map_err(|error| Error::disk(path, error))
}
