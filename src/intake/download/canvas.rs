//! `mülleranna_LATE_123_4567_Main-1.java`, all in one folder.

use std::collections::{BTreeMap, BTreeSet};

use lazy_regex::{Captures, regex};

use super::label::Label;
use crate::intake::tree::Item;

/// Anonymous ids are five letters and digits.
fn fields(item: &Item) -> Option<Captures<'_>> {
    let anonymous = regex!(
        r"(?s)^(?:LATE_)?anon_(?<id>[A-Za-z0-9]+)_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$"
    );
    let named = regex!(
        r"(?s)^(?<name>.+?)(?:_LATE|_late)?_(?<id>[0-9]+)_(?:(?<attachment>[0-9]+)_(?<file>.+)|(?<typed>(?:text|link)\.html))$"
    );
    let found = anonymous
        .captures(&item.name)
        .or_else(|| named.captures(&item.name));
    found.filter(|_| item.folder().is_none())
}

pub(super) fn label(item: &Item) -> Option<Label> {
    let found = fields(item)?;
    let id = found.name("id")?;
    let name = found.name("name");
    let between = &item.name[name.map_or(0, |name| name.end())..id.start()];
    Some(Label {
        id: id.as_str().to_owned(),
        name: name.unwrap_or(id).as_str().to_owned(),
        late: between.to_uppercase().contains("LATE"),
        file: found
            .name("file")
            .or(found.name("typed"))
            .map(|file| file.as_str().to_owned()),
        folder: found
            .name("file")
            .map(|file| item.name[..file.start()].to_owned()),
        ..Label::default()
    })
}

/// A tutor's own `sheet_1_2_anna.py` fits the pattern too, but its numbers don't behave like ids.
pub(super) fn recognises(items: &[Item]) -> bool {
    let found: Vec<Captures> = items.iter().filter_map(fields).collect();
    let mut names = BTreeMap::new();
    let mut uploads = BTreeSet::new();
    let consistent = found.iter().all(|fields| {
        let part = |group: &str| fields.name(group).map(|part| part.as_str());
        *names.entry(part("id")).or_insert(part("name")) == part("name")
            && part("attachment").is_none_or(|upload| uploads.insert((part("id"), upload)))
    });
    let only_a_sheet_number = names.len() == 1 && names.keys().flatten().all(|id| id.len() < 3);
    consistent && !only_a_sheet_number && found.len() * 2 > items.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::intake::tree::Node;

    fn files(names: &[&str]) -> Vec<Item> {
        names
            .iter()
            .map(|name| Item::new(*name, Node::Link))
            .collect()
    }

    #[test]
    fn a_tutors_own_numbers_are_not_taken_for_ids() {
        assert!(!recognises(&files(&[
            "sheet_1_2_anna.py",
            "sheet_1_2_ben.py"
        ])));
        assert!(!recognises(&files(&["anna_1_2_a.py", "ben_1_3_a.py"])));
        assert!(!recognises(&files(&[
            "sheet_1_4711_anna.py",
            "sheet_1_4712_ben.py"
        ])));
        assert!(recognises(&files(&[
            "anna_1_2_a.py",
            "ben_2_3_a.py",
            "ben_2_text.html"
        ])));
    }

    #[test]
    fn an_anonymous_name_may_be_late() {
        let label = label(&files(&["LATE_anon_x7Kq2_55_a.py"])[0]).unwrap();
        assert_eq!((label.id.as_str(), label.late), ("x7Kq2", true));
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn underscores_and_digits_in_names_mislead_nothing(
            name in "[b-zü]{1,8}(_[m-zö]{1,5}){0,2}",
            late: bool,
            id in "[1-9][0-9]{0,7}",
            file in r"[a-z0-9_]{1,12}\.py",
        ) {
            let mark = if late { "LATE_" } else { "" };
            let label = label(&files(&[&format!("{name}_{mark}{id}_9001_{file}")])[0]).unwrap();
            prop_assert_eq!((label.name, label.late, label.id, label.file), (name, late, id, Some(file)));
        }
    }
}
