//! Tells who handed in what, from the names in a class folder or a platform's download.

mod canvas;
mod ilias;
mod moodle;
mod pattern;

use std::collections::BTreeMap;

use super::entry::{Entry, Part};
use super::litter;
use super::tree::{Item, Node};
use crate::model::{Origin, Platform};
use crate::text::quoted;
pub use pattern::Pattern;

/// How the submissions in a class are named.
#[derive(Debug, Clone, Default)]
pub enum Naming {
    #[default]
    Detect,
    /// A folder or file per student, even if the names look like a platform's.
    Plain,
    Pattern(Pattern),
}

/// What one name in a download says.
#[derive(Debug, Default, PartialEq, Eq)]
struct Label {
    id: String,
    name: String,
    team: Option<String>,
    late: bool,
    /// The name that the student gave the file, if the label is only a prefix to it.
    file: Option<String>,
    /// What to call the folder that takes feedback back.
    folder: Option<String>,
}

/// Folders that may lie around a download: one from unpacking it, and two of ILIAS's own.
const WRAPPERS: usize = 3;

pub fn entries(items: Vec<Item>, naming: &Naming, warnings: &mut Vec<String>) -> Vec<Entry> {
    let plain = || items.iter().cloned().map(Entry::plain).collect();
    match naming {
        Naming::Pattern(pattern) => by_label(&items, None, |item| pattern.label(item), warnings),
        Naming::Detect => detect(&items, WRAPPERS, warnings).unwrap_or_else(plain),
        Naming::Plain => plain(),
    }
}

fn detect(items: &[Item], wrappers: usize, warnings: &mut Vec<String>) -> Option<Vec<Entry>> {
    if items.iter().any(|item| moodle::label(&item.name).is_some()) {
        return Some(by_label(
            items,
            Some(Platform::Moodle),
            |item| moodle::label(&item.name),
            warnings,
        ));
    }
    if canvas::recognises(items) {
        return Some(by_label(
            items,
            Some(Platform::Canvas),
            canvas::label,
            warnings,
        ));
    }
    if let Some(entries) = ilias::entries(items, warnings) {
        return Some(entries);
    }
    // ILIAS puts a sheet beside the folder.
    let mut rest = items.iter().filter(|item| !is_sheet(item));
    match (rest.next(), rest.next()) {
        (Some(only), None) => detect(&visible(only), wrappers.checked_sub(1)?, warnings),
        _ => None,
    }
}

/// Someone with only one name is often entered with `.` as the other, which must not hide them.
pub fn is_litter(item: &Item) -> bool {
    let is_mac_twin = item.folder().is_none() && litter::is_system_file(&item.name);
    let is_persons = moodle::label(&item.name).is_some() || ilias::label(item).is_some();
    is_mac_twin || (litter::is_litter(&item.name) && !is_persons)
}

/// Whether a platform named this folder after one student or team.
pub fn is_labelled(item: &Item) -> bool {
    moodle::label(&item.name).is_some() || !ilias::people_in(item).is_empty()
}

pub fn is_sheet(item: &Item) -> bool {
    item.folder().is_none()
        && [".xlsx", ".xls", ".csv"]
            .iter()
            .any(|end| item.name.ends_with(end))
}

/// What a folder holds. One that can't be read says so when its submission is opened.
pub fn visible(folder: &Item) -> Vec<Item> {
    let mut items = folder
        .folder()
        .and_then(|folder| folder.items().ok())
        .unwrap_or_default();
    items.retain(|item| !is_litter(item) && !matches!(item.node, Node::Stray));
    items
}

/// Joins all that bears one id and name. What bears no label still gets a row.
fn by_label(
    items: &[Item],
    platform: Option<Platform>,
    read: impl Fn(&Item) -> Option<Label>,
    warnings: &mut Vec<String>,
) -> Vec<Entry> {
    let mut labelled: BTreeMap<(String, String), Entry> = BTreeMap::new();
    let mut others = Vec::new();
    for item in items {
        let Some(label) = read(item) else {
            others.push(unlabelled(item, warnings));
            continue;
        };
        let key = (label.id.clone(), label.name.clone());
        let entry = labelled.entry(key).or_insert_with(|| label.entry(platform));
        entry.origin.late |= label.late;
        let part = match label.file {
            Some(name) => Part::Itself(Item {
                name,
                ..item.clone()
            }),
            None => Part::Inside(item.clone()),
        };
        if let Ok(parts) = &mut entry.parts {
            parts.push(part);
        }
    }
    labelled.into_values().chain(others).collect()
}

fn unlabelled(item: &Item, warnings: &mut Vec<String>) -> Entry {
    warnings.push(format!(
        "{} is not named like the other submissions; it gets a row of its own",
        quoted(&item.name)
    ));
    Entry::plain(item.clone())
}

impl Label {
    fn entry(&self, platform: Option<Platform>) -> Entry {
        let origin = Origin {
            platform,
            folder: self.folder.clone(),
            team: self.team.clone(),
            late: self.late,
            ..Origin::default()
        };
        Entry {
            origin,
            ..Entry::new(&self.id, &self.name, Vec::new())
        }
    }
}

/// The name that a file had before the platform changed it, if it looks changed.
pub fn original_name(platform: Platform, name: &str) -> Option<String> {
    let original = match platform {
        Platform::Moodle => return None,
        Platform::Canvas => canvas::original_name(name),
        Platform::Ilias => ilias::original_name(name),
    };
    (original != name).then_some(original)
}
