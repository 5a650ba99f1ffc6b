//! The rules of a game of Mastermind, and what a case demands of a program that plays it.

use serde::Deserialize;

use super::Budget;

#[derive(Debug, Clone)]
pub struct Mastermind {
    /// ASCII letters or digits, each once.
    pub alphabet: String,
    pub length: usize,
    /// Whether a secret may hold a letter twice.
    pub repeats: bool,
    pub tries: usize,
    /// `None` leaves it to the program.
    pub scoring: Option<Scoring>,
    pub most_draws: usize,
    pub budget: Budget,
    pub words: ExtraWords,
}

/// How a guess that repeats a letter is counted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scoring {
    EachLetter,
    /// Each letter of the secret counts once.
    BoardGame,
}

/// What the judge understands on top of its English and German.
#[derive(Debug, Clone, Default)]
pub struct ExtraWords {
    pub right_place: Vec<String>,
    pub wrong_place: Vec<String>,
    pub won: Vec<String>,
    pub lost: Vec<String>,
    /// The words for 0, 1, 2 and so on.
    pub numbers: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDemand {
    Feedback,
    Win,
    Loss,
    Reveal,
    BadLength,
    ValidSecret,
    Uniform,
    Draws,
}
