//! What counts in a download's folder.

use lazy_regex::{Lazy, Regex, lazy_regex};

use super::moodle;
use crate::intake::litter;
use crate::intake::tree::{Item, Node};

pub static ILIAS_PERSON: Lazy<Regex> = lazy_regex!(r"^(?<names>.+_.+_.+)_(?<id>[0-9]+)$");

/// Someone with only one name is often entered with `.` as the other, which must not hide them.
pub fn is_litter(item: &Item) -> bool {
    let is_mac_twin = item.folder().is_none() && litter::is_system_file(&item.name);
    let is_persons = moodle::label(&item.name).is_some()
        || (item.folder().is_some() && ILIAS_PERSON.is_match(&item.name));
    is_mac_twin || (litter::is_litter(&item.name) && !is_persons)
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
