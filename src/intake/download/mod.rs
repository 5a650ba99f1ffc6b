//! Tells who handed in what, from the names in a class folder or a platform's download.

mod canvas;
mod ilias;
mod label;
mod listing;
mod moodle;
mod pattern;

use std::collections::BTreeMap;

pub use ilias::ilias_names;
pub use label::is_sheet;
use label::{Label, unlabelled};
pub use listing::{is_litter, visible};
pub use pattern::Pattern;

use super::entry::{Entry, Part};
use super::tree::Item;
use crate::model::Platform;

/// How the submissions in a class are named.
#[derive(Debug, Clone, Default)]
pub enum Naming {
    #[default]
    Detect,
    /// A folder or file per student, even if the names look like a platform's.
    Plain,
    Pattern(Pattern),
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
    let mut rest = items.iter().filter(|item| !ilias::is_paperwork(item));
    match (rest.next(), rest.next()) {
        (Some(only), None) => detect(&visible(only), wrappers.checked_sub(1)?, warnings),
        _ => None,
    }
}

/// Whether a platform named this folder after one student or team.
pub fn is_labelled(item: &Item) -> bool {
    moodle::label(&item.name).is_some() || !ilias::people_in(item).is_empty()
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
        entry.parts.push(part);
    }
    labelled.into_values().chain(others).collect()
}
