//! Marks in the forms that spreadsheets and learning platforms take.

pub mod canvas;
mod comment;
pub mod feedback;
pub mod ilias;
pub mod moodle;
mod rows;
pub mod sources;
pub mod table;
pub mod xlsx;

use crate::model::Results;
use crate::text::naming;

/// A file that is ready to be saved, and what the tutor should know before uploading it.
#[derive(Debug, Default)]
pub struct Export {
    pub bytes: Vec<u8>,
    pub warnings: Vec<String>,
}

/// The results and the tutor's options don't make up the file that was asked for.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl From<crate::intake::Error> for Refusal {
    fn from(error: crate::intake::Error) -> Self {
        Self(error.to_string())
    }
}

impl From<Vec<u8>> for Export {
    fn from(bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            warnings: Vec::new(),
        }
    }
}

/// Warnings about the marks that any export of `results` lacks.
pub fn gaps(results: &Results) -> impl Iterator<Item = String> {
    let open = results
        .submissions
        .iter()
        .filter(|submission| submission.points.is_none());
    let open = naming(
        "without a mark until `testat review`, an override or a regrade settles it",
        open.map(|submission| submission.name.as_str()),
    );
    let part = results.shard.as_ref().map(|part| {
        format!(
            "this is only shard {}; `testat merge` joins the class",
            part.shard
        )
    });
    open.into_iter().chain(part)
}
