//! Remarks on a submission that decide no case.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Points, Remark, Repair, Wording};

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
    /// Of several programs, one was picked by its name alone.
    ProgramGuessed {
        chosen: String,
        others: Vec<String>,
    },
    WaitingGuessed,
    /// The finding and the evidence of `case` are about this smaller input.
    Shrunk {
        case: String,
        input: String,
    },
    /// Advice that was not followed. What is missing has no place.
    Rule {
        rule: String,
        what: Wording,
        file: Option<String>,
        line: Option<usize>,
        hint: Option<Wording>,
    },
    /// `lost` has the points that each case would have given.
    AllOrNothing {
        group: String,
        lost: BTreeMap<String, Points>,
    },
    CaseOverride {
        case: String,
        points: Points,
        before: Option<Points>,
        reason: String,
    },

    #[serde(untagged)]
    Repair(Repair),
    #[serde(untagged)]
    Remark(Remark),
}
