//! A tutor's text, in the languages that students read.

use serde::{Deserialize, Serialize};

/// One text may stand for both.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Wording {
    pub en: String,
    pub de: String,
}
