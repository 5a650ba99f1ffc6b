//! Who is in the class: a tutor's own list, or a platform's sheet.

mod absent;
mod enrol;
mod lateness;
mod matching;
mod people;
#[cfg(test)]
mod tests;

pub(super) use enrol::enrol;
pub use lateness::Lateness;
pub use matching::{Candidate, words as name_words};
pub use people::{Person, Roster, is_anonymous, key as id_key};
