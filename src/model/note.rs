//! Remarks on a submission that decide no case.

use serde::{Deserialize, Serialize};

use super::Repair;

/// Each is worded by the message `note-KIND`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Note {
    Encoding {
        file: String,
        encoding: String,
    },
    NameRestored {
        file: String,
        name: String,
    },
    Package {
        package: String,
    },
    Replaced {
        file: String,
    },
    LeftOut {
        file: String,
    },
    OtherMain {
        expected: String,
        found: String,
    },
    WaitingGuessed,

    #[serde(untagged)]
    Repair(Repair),
}
