//! Decides whose fault a failure is. It counts against the student only once all others are ruled out.
//!
//! | Suspect | Who is asked |
//! |---|---|
//! | This computer, and the sandbox | A small correct program and the cause of the crash, in `host` |
//! | The course's files | The compiler, without the student's code, in `course` |
//! | The course's calls and tests | The exercise's reference, in `reference` |
//!
//! Each check gives a `Fault` if the student is not to blame, and the mark then stays open.

mod course;
mod host;
mod reference;

pub use host::check_case_against_sandbox;
pub(super) use host::may_be_spoilt;
pub use reference::{check_build_against, check_case_against};
