//! `Anna Müller_123_assignsubmission_file/Main.java`, and its variants.

use lazy_regex::{Lazy, Regex, lazy_regex};

use super::label::Label;
use crate::intake::has_archive_name;

static NAME: Lazy<Regex> = lazy_regex!(
    r"(?s)^(?<folder>(?<name>.*?)(?:_(?<id>[0-9]*))?_assignsubmission_[a-z0-9]+_?)(?<file>.*)$"
);

pub(super) fn label(name: &str) -> Option<Label> {
    let found = NAME.captures(name)?;
    let part = |group: &str| {
        found
            .name(group)
            .map(|part| part.as_str())
            .filter(|part| !part.is_empty())
    };
    Some(Label {
        // The default group has no number.
        id: part("id").or(part("name"))?.to_owned(),
        name: part("name").or(part("id"))?.to_owned(),
        // A bare `.zip` is left where someone has packed the folder.
        file: part("file")
            .filter(|file| !(file.starts_with('.') && has_archive_name(name)))
            .map(str::to_owned),
        folder: part("folder").map(str::to_owned),
        ..Label::default()
    })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_default_group_is_known_by_its_name() {
        for folder in [
            "Default group_assignsubmission_file",
            "Default group__assignsubmission_file",
        ] {
            assert_eq!(label(folder).unwrap().id, "Default group");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn every_version_gives_the_same_person(
            name in r"\p{L}[\p{L}0-9 .'-]{0,20}",
            id in "[1-9][0-9]{0,7}",
            file in r"[A-Za-z0-9_]{1,9}\.java",
            plugin in "file|onlinetext",
        ) {
            let folder = format!("{name}_{id}_assignsubmission_{plugin}");
            for (end, expected) in [(String::new(), None), ("_".to_owned(), None), (format!("_{file}"), Some(file))] {
                let label = label(&format!("{folder}{end}")).unwrap();
                prop_assert_eq!((&label.name, &label.id, label.file), (&name, &id, expected));
            }
        }
    }
}
