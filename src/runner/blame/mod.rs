//! Decides whose fault a failure is. It counts against the student only once all others are ruled out.
//!
//! | Suspect | Who is asked |
//! |---|---|
//! | This computer | A small correct program, in `host` |
//! | The sandbox | The cause of the crash, and the code, in `sandbox` |
//! | The course's files | The compiler, without the student's code, in `course` |
//! | The course's calls and tests | The exercise's reference, in `reference` |
//!
//! Each check gives a `Fault` if the student is not to blame, and the mark then stays open.

mod course;
mod host;
mod reference;
mod sandbox;

pub(super) use host::may_be_spoilt;
pub use reference::{check_build_against, check_case_against};
pub use sandbox::check_case_against_sandbox;
