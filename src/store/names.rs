//! What the files of a results folder are called.

pub const RECORD: &str = "record.json";
pub const RESULTS: &str = "results.json";
pub const GRADES: &str = "grades.csv";
pub const REPORT: &str = "report.html";
pub const OVERRIDES: &str = "overrides.toml";
pub const REVIEWS: &str = "reviews";
pub(super) const PREVIOUS: &str = "previous";
pub(super) const CACHE: &str = "cache";
/// It is there while the results may be behind the record.
pub(super) const UNFINISHED: &str = ".unfinished";
/// Only format 1 has it.
pub(super) const CALL: &str = ".call.json";
