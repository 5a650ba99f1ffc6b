//! Finds every submission of a class, and gives each an id of its own.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::download::{self, Naming};
use super::entry::Entry;
use super::gather::Setting;
use super::limits::Budget;
use super::tree::{Folder, Item, Node};
use super::{Candidate, ClassList, Error, archive, names};
use crate::model::RESULTS_MARKER;
use crate::text::quoted;

pub struct Class {
    /// Sorted by id. No two share one.
    pub entries: Vec<Entry>,
    pub warnings: Vec<String>,
    /// The ids of the repositories that have made way for another one.
    pub set_aside: Vec<String>,
}

impl Class {
    /// After a new login, one person has two folders. The old one counts as long as it was collected.
    pub(super) fn keep_one_repository_each(&mut self, roster: &ClassList) {
        let candidates = self.entries.iter().map(Candidate::from).collect_vec();
        let matches = roster.assign(&candidates);
        let mut spare = Vec::new();
        for (person, own) in roster.people.iter().zip(&matches.of_person) {
            let own = own
                .iter()
                .filter(|&&index| matches.of_candidate[index].len() == 1);
            let entries = own.map(|&index| &self.entries[index]);
            let ranked =
                entries.sorted_by_key(|entry| (!entry.is_picked_by_time(), entry.id == person.id));
            spare.extend(ranked.skip(1).map(|entry| entry.id.clone()));
        }
        self.entries.retain(|entry| !spare.contains(&entry.id));
        self.set_aside.extend(spare);
    }

    /// A repository without a commit is no upload of someone who is in a team. Their teammate's then counts for them.
    pub(super) fn leave_to_teammates(&mut self, roster: &ClassList) {
        let is_in_team = |entry: &Entry| {
            roster
                .people
                .iter()
                .any(|person| person.team.is_some() && person.answers_to(&entry.id))
        };
        let empty = self
            .entries
            .extract_if(.., |entry| entry.has_no_commit() && is_in_team(entry));
        self.set_aside.extend(empty.map(|entry| entry.id));
    }
}

#[derive(Default)]
pub struct Options {
    pub naming: Naming,
    /// What may lie in the class folder but is no submission, such as the results.
    pub leave_out: Vec<PathBuf>,
}

/// The submissions in a folder or archive.
pub fn class(path: &Path, options: &Options) -> Result<Class, Error> {
    let mut warnings = Vec::new();
    let mut items = top_items(path)?;
    let ours: Vec<PathBuf> = (options.leave_out.iter())
        .filter_map(|path| path.canonicalize().ok())
        .collect();
    items.retain(|item| is_submission(item, &ours, &mut warnings));
    if matches!(options.naming, Naming::Detect) && items.len() > 1 && items.iter().all(is_tutorial)
    {
        let cause = format!(
            "it looks like a folder of tutorials, and {} would become one student; \
             grade one tutorial at a time. If these are students, pass --plain-names",
            quoted(&items[0].name)
        );
        return Err(Error::new(path, cause));
    }
    warnings.extend(download_beside_its_sheet(&items));
    let mut entries = download::entries(items, &options.naming, &mut warnings);
    if entries.is_empty() {
        return Err(Error::new(path, "it holds no submissions"));
    }
    separate_ids(&mut entries);
    entries.sort_by(|a, b| a.id.cmp(&b.id));
    Ok(Class {
        entries,
        warnings,
        set_aside: Vec::new(),
    })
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

/// A `group1` may be a team, so that name is no sign.
fn is_tutorial(item: &Item) -> bool {
    regex_is_match!(
        r"(?i)^(tut|tutorial|tutorium|section|recitation|(ü|ue)bungsgruppe)([ _-]\w{1,2}|\d+\w?)(\.zip)?$",
        &item.name
    )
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
fn separate_ids(entries: &mut [Entry]) {
    let mut claims: BTreeMap<String, Vec<&mut Entry>> = BTreeMap::new();
    for entry in entries {
        claims.entry(entry.id.clone()).or_default().push(entry);
    }
    let taken: BTreeSet<String> = claims.keys().cloned().collect();
    for (id, rivals) in claims.into_iter().filter(|(_, rivals)| rivals.len() > 1) {
        let spare = (2..)
            .map(|number| format!("{id}~{number}"))
            .filter(|id| !taken.contains(id));
        let own_ids = [id.clone()].into_iter().chain(spare);
        for (entry, own_id) in rivals.into_iter().zip(own_ids) {
            entry.origin.shared_id = Some(id.clone());
            entry.id = own_id;
        }
    }
}
