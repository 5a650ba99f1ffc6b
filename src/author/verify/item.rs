//! What `verify` reports.

/// One thing that was tested.
pub struct Item {
    pub title: String,
    /// Empty if it holds. Each may have several lines.
    pub problems: Vec<String>,
    pub remarks: Vec<String>,
}

impl Item {
    pub(super) fn new(title: impl ToString, problems: Vec<String>) -> Self {
        Self {
            title: title.to_string(),
            problems,
            remarks: Vec::new(),
        }
    }
}
