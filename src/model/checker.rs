//! A tutor's own program that decides a case, on the Kattis protocol.

use std::sync::Arc;

use super::{File, Language, Limits, Points};

#[derive(Debug, Clone)]
pub struct CheckerCall {
    pub checker: Arc<Checker>,
    /// The case's expected output, which only the checker interprets.
    pub answer: Vec<u8>,
    /// The most that `score.txt` may give: the case's own points, before a group scales them.
    pub points: Points,
}

#[derive(Debug)]
pub struct Checker {
    pub language: Language,
    /// It starts in the first.
    pub files: Vec<File>,
    pub args: Vec<String>,
    pub is_interactive: bool,
    pub limits: Limits,
}
