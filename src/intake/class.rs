//! Finds every submission of a class, and gives each an id of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use super::download::{self, Naming};
use super::entry::Entry;
use super::gather::Setting;
use super::limits::Budget;
use super::roster::{self, Lateness, Roster};
use super::tree::{Folder, Item, Node};
use super::{Error, archive, names};
use crate::model::{Platform, RESULTS_MARKER, Shard, ShardOfClass};
use crate::text::quoted;

pub struct Class {
    /// Sorted by id. No two share one.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
}

#[derive(Default)]
pub struct Options {
    pub naming: Naming,
    pub roster: Option<PathBuf>,
    /// Of the roster, if that is not Unicode.
    pub encoding: Option<&'static encoding_rs::Encoding>,
    pub lateness: Lateness,
    /// The class holds only some uploads, so nobody is missing from it.
    pub is_update: bool,
    /// What may lie in the class folder but is no submission, such as the results.
    pub leave_out: Vec<PathBuf>,
}

impl Class {
    /// Of the entries that claimed the same id as `id`, keeps the one called `name`. Returns whether there is one.
    pub fn keep_only(&mut self, id: &str, name: &str) -> bool {
        let is_rival = |entry: &Entry| entry.origin.shared_id.as_deref() == Some(id);
        let is_chosen =
            |entry: &Entry| is_rival(entry) && entry.source_name() == name.trim_end_matches('/');
        let Some(chosen) = self.entries.iter_mut().find(|entry| is_chosen(entry)) else {
            return false;
        };
        (chosen.id, chosen.origin.shared_id) = (id.to_owned(), None);
        self.entries.retain(|entry| !is_rival(entry));
        true
    }

    /// Keeps only the entries of `shard`, and says which part of which class they are.
    pub fn narrow_to(&mut self, shard: Shard) -> ShardOfClass {
        let everyone: Vec<_> = self
            .entries
            .iter()
            .map(|entry| (&entry.id, &entry.name, &entry.origin))
            .collect();
        let class_hash =
            blake3::hash(serde_json::json!(everyone).to_string().as_bytes()).to_string();
        let class_size = everyone.len();
        self.entries.retain(|entry| shard.holds(&entry.id));
        ShardOfClass {
            shard,
            class_hash,
            class_size,
        }
    }
}

/// The submissions in a folder or archive.
pub fn class(path: &Path, options: &Options) -> Result<Class, Error> {
    let mut warnings = Vec::new();
    let mut items = top_items(path)?;
    let ours: Vec<PathBuf> = (options.leave_out.iter().chain(&options.roster))
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    items.retain(|item| is_submission(item, &ours, &mut warnings));
    warnings.extend(download_beside_its_sheet(&items));
    let mut entries = download::entries(items, &options.naming, &mut warnings);
    if entries.is_empty() {
        return Err(Error::new(path, "it holds no submissions"));
    }
    let read = |path| Roster::read(path, options.encoding);
    let roster = options.roster.as_deref().map(read).transpose()?;
    if let Some(roster) = &roster {
        warnings.extend(roster.sheet.warning.clone());
        roster::enrol(
            roster,
            options.lateness,
            !options.is_update,
            &mut entries,
            &mut warnings,
        )?;
    }
    let is_in_team = |entry: &Entry| {
        entry.origin.platform == Some(Platform::Ilias) && entry.origin.team.is_some()
    };
    if roster.is_none() && entries.iter().any(is_in_team) {
        warnings.push("a team's members who uploaded nothing have no row; pass the teams' status.csv as --roster".to_owned());
    }
    warnings.extend(options.lateness.blind_spot(roster.as_ref(), &entries));
    separate_ids(&mut entries, &mut warnings);
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class { entries, warnings })
}

/// One file, folder or archive as a submission.
pub fn single(path: &Path) -> Result<Entry, Error> {
    let failed = |error| Error::new(path, error);
    let real = path.canonicalize().map_err(failed)?;
    let kind = real.metadata().map_err(failed)?.file_type();
    let setting = if kind.is_dir() {
        Setting::AtWork
    } else {
        Setting::HandedIn
    };
    Ok(Entry {
        setting,
        ..Entry::plain(Item::on_disk(real, kind))
    })
}

fn top_items(path: &Path) -> Result<Vec<Item>, Error> {
    let failed = |error| Error::new(path, error);
    let real = path.canonicalize().map_err(failed)?;
    if real.is_dir() {
        return Folder::OnDisk(real).items().map_err(failed);
    }
    if !real.is_file() || !archive::has_archive_name(&path.to_string_lossy()) {
        return Err(Error::new(
            path,
            "a class is a folder or an archive; `testat check` grades a single file",
        ));
    }
    let items = archive::open(File::open(real).map_err(failed)?, &mut Budget::for_class());
    let items = items.map_err(|fault| Error::new(path, fault))?;
    Ok(without_wrapper(
        items,
        &path.file_name().unwrap_or_default().to_string_lossy(),
    ))
}

/// Packing a class folder puts that folder at the top of the archive.
fn without_wrapper(items: Vec<Item>, archive: &str) -> Vec<Item> {
    let mut visible = items.iter().filter(|item| !download::is_litter(item));
    if let (Some(only), None) = (visible.next(), visible.next()) {
        let inside = download::visible(only);
        let is_one_student =
            download::is_labelled(only) || inside.iter().any(|item| item.name == "src");
        if (inside.len() > 1 || only.name == names::stem(archive))
            && !inside.is_empty()
            && !is_one_student
        {
            return inside;
        }
    }
    items
}

/// The folder into which a tutor saved a download is easily taken for the class.
fn download_beside_its_sheet(items: &[Item]) -> Option<String> {
    let others: Vec<&Item> = items
        .iter()
        .filter(|item| !download::is_sheet(item))
        .collect();
    let [only] = others[..] else { return None };
    (only.folder().is_none() && archive::has_archive_name(&only.name)).then(|| {
        format!(
            "{} is graded as one submission; if it holds the class, pass it in place of its folder",
            quoted(&only.name)
        )
    })
}

fn is_submission(item: &Item, ours: &[PathBuf], warnings: &mut Vec<String>) -> bool {
    let reason = match item.disk_path() {
        _ if matches!(item.node, Node::Stray) => "it leads out of the archive",
        _ if download::is_litter(item) => return false,
        Some(path) if ours.iter().any(|own| own == path) => return false,
        Some(path) if path.join(RESULTS_MARKER).exists() => "it holds results",
        _ if item.folder().is_none() && names::stem(&item.name).eq_ignore_ascii_case("readme") => {
            return false;
        }
        _ => return true,
    };
    warnings.push(format!("{} was left out: {reason}", quoted(&item.name)));
    false
}

/// The first to claim an id keeps it; the others get `ID~2` and so on.
fn separate_ids(entries: &mut [Entry], warnings: &mut Vec<String>) {
    let mut claims: BTreeMap<String, Vec<&mut Entry>> = BTreeMap::new();
    for entry in entries {
        claims.entry(entry.id.clone()).or_default().push(entry);
    }
    let taken: BTreeSet<String> = claims.keys().cloned().collect();
    for (id, rivals) in claims.into_iter().filter(|(_, rivals)| rivals.len() > 1) {
        let spare = (2..)
            .map(|number| format!("{id}~{number}"))
            .filter(|id| !taken.contains(id));
        let mut kept = Vec::new();
        for (entry, own_id) in rivals
            .into_iter()
            .zip([id.clone()].into_iter().chain(spare))
        {
            kept.push(format!(
                "{} as {}",
                quoted(entry.source_name()),
                quoted(&own_id)
            ));
            entry.origin.shared_id = Some(id.clone());
            entry.id = own_id;
        }
        warnings.push(format!(
            "{} submissions clash on the id {}; all are kept, unless a [[choice]] names one: {}",
            kept.len(),
            quoted(&id),
            kept.join(", ")
        ));
    }
}
