//! `Müller_Anna_amueller_123/Main.java`, for a team inside `Team 45/`.

use std::collections::BTreeSet;

use lazy_regex::{Lazy, Regex, lazy_regex, regex};

use super::label::{Label, unlabelled};
use super::listing::ILIAS_PERSON;
use super::{is_sheet, visible};
use crate::intake::entry::{Entry, Part};
use crate::intake::renamed::ILIAS_LATE;
use crate::intake::tree::Item;
use crate::model::Platform;

static TEAM: Lazy<Regex> = lazy_regex!("^Team[ _][0-9]+$");
/// `None` unless most names are ILIAS's, and their numbers behave like ids.
pub(super) fn entries(items: &[Item], warnings: &mut Vec<String>) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    let mut others = Vec::new();
    for item in items.iter().filter(|item| !is_paperwork(item)) {
        let people = people_in(item);
        if people.is_empty() {
            others.push(item);
        }
        entries.extend(people);
    }
    let ids: BTreeSet<&str> = entries.iter().map(|entry| entry.id.as_str()).collect();
    if ids.len() <= others.len() || ids.len() * 10 < entries.len() * 9 {
        return None;
    }
    entries.extend(others.into_iter().map(|item| unlabelled(item, warnings)));
    Some(entries)
}

/// Each member of a team gets a row, with all that the team handed in.
pub(super) fn people_in(item: &Item) -> Vec<Entry> {
    let team = TEAM.is_match(&item.name).then(|| item.name.clone());
    let folders = if team.is_some() {
        visible(item)
    } else {
        vec![item.clone()]
    };
    let labels: Vec<Label> = folders.iter().filter_map(label).collect();
    if labels.is_empty() {
        return Vec::new();
    }
    let uploads: Vec<Item> = folders.iter().flat_map(visible).collect();
    let late = uploads
        .iter()
        .any(|upload| ILIAS_LATE.is_match(&upload.name));
    let names: BTreeSet<&str> = uploads.iter().map(|upload| upload.name.as_str()).collect();
    // Members who uploaded files of one name keep their folders, so that both versions are seen.
    let part = if names.len() == uploads.len() {
        Part::Inside
    } else {
        Part::Itself
    };
    let parts: Vec<Part> = folders.into_iter().map(part).collect();
    let entry = |label: Label| Entry {
        parts: parts.clone(),
        ..Label {
            team: team.clone(),
            late,
            ..label
        }
        .entry(Some(Platform::Ilias))
    };
    labels.into_iter().map(entry).collect()
}

pub(super) fn label(item: &Item) -> Option<Label> {
    // The folder around the plugin's download has underscores and a number too.
    let is_wrapper = item.name.to_lowercase().starts_with("multi_feedback_");
    let found = ILIAS_PERSON
        .captures(&item.name)
        .filter(|_| item.folder().is_some() && !is_wrapper)?;
    let [last, first, _] = ilias_names(&item.name);
    Some(Label {
        id: found["id"].to_owned(),
        name: format!("{first} {last}").trim().to_owned(),
        folder: Some(item.name.clone()),
        ..Label::default()
    })
}

/// Last name, first name and login. ILIAS writes `__` for a letter such as `ş`, and here that is `?`.
pub fn ilias_names(folder: &str) -> [String; 3] {
    let names = folder.rsplit_once('_').map_or(folder, |(names, _)| names);
    // Before a small letter, the gap is the start of a name: `Berg___ule` is `Berg_?ule`.
    let names = regex!(r"^([^_]+)___(\p{Ll})")
        .replace(names, "${1}_?$2")
        .replace("__", "?");
    let mut parts = names.splitn(3, '_').map(str::to_owned);
    [(); 3].map(|()| parts.next().unwrap_or_default())
}

/// What ILIAS and its status plugin put beside the submissions.
pub(super) fn is_paperwork(item: &Item) -> bool {
    is_sheet(item) || ["checksums.json", "README.md"].contains(&&*item.name)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::intake::tree::{Folder, Node};

    fn folder(name: &str) -> Item {
        Item::new(name, Node::Folder(Folder::Listed(Arc::default())))
    }

    #[test]
    fn a_sheet_number_at_the_end_is_not_taken_for_an_id() {
        let items = [folder("Berg_Anna_sheet_1"), folder("Roth_Ben_sheet_1")];
        assert!(entries(&items, &mut Vec::new()).is_none());
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn the_last_field_is_the_id(
            last in r"\p{L}[\p{L} -]{0,9}",
            login in "[a-z0-9.][a-z0-9_.]{0,8}",
            id in "[1-9][0-9]{0,7}",
        ) {
            let label = label(&folder(&format!("{last}_Anna_{login}_{id}"))).unwrap();
            prop_assert_eq!((label.name, label.id), (format!("Anna {last}"), id));
        }
    }
}
