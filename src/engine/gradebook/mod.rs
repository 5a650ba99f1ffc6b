//! The marks of a class, as a pure function of its record, what was judged, and the tutors' decisions.
//!
//! Nothing here writes, and nothing depends on the command that brought an attempt. Students are
//! marked one at a time, so the size of a class costs little memory.

mod attribution;
mod book;
mod enrolment;
mod lateness;
mod marking;
mod senders;
mod student;
mod suspicions;
mod team_names;
mod teams;
mod uploads;
mod verdicts;

pub use book::Gradebook;
pub use student::Student;
pub use verdicts::judging_key;
