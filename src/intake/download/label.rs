//! What a name in a download says about whose work it is.

use crate::intake::entry::Entry;
use crate::intake::tree::Item;
use crate::model::{Origin, Platform};
use crate::text::quoted;

/// What one name in a download says.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Label {
    pub id: String,
    pub name: String,
    pub team: Option<String>,
    pub late: bool,
    /// Whether a tutor's pattern has a field for that.
    pub has_late_field: bool,
    /// The name that the student gave the file, if the label is only a prefix to it.
    pub file: Option<String>,
    /// What to call the folder that takes feedback back.
    pub folder: Option<String>,
}

impl Label {
    pub fn entry(&self, platform: Option<Platform>) -> Entry {
        let origin = Origin {
            platform,
            folder: self.folder.clone(),
            team: self.team.clone(),
            late: self.late,
            ..Origin::default()
        };
        Entry {
            origin,
            renamed_by: platform,
            tells_lateness: self.has_late_field
                || matches!(platform, Some(Platform::Canvas | Platform::Ilias)),
            ..Entry::new(&self.id, &self.name, Vec::new())
        }
    }
}

pub fn unlabelled(item: &Item, warnings: &mut Vec<String>) -> Entry {
    warnings.push(format!(
        "{} is not named like the other submissions; it gets a row of its own",
        quoted(&item.name)
    ));
    Entry::plain(item.clone())
}

pub fn is_sheet(item: &Item) -> bool {
    item.folder().is_none()
        && [".xlsx", ".xls", ".csv"]
            .iter()
            .any(|end| item.name.ends_with(end))
}
