//! What the Mastermind judges find.

use derive_more::From;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use crate::model::Verdict;

#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, From, IntoStaticStr)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum MastermindFinding {
    NoGame,
    WrongCounts {
        secret: String,
        guess: String,
        right: u64,
        elsewhere: u64,
        printed_right: u64,
        printed_elsewhere: u64,
    },
    CountsMissing {
        secret: String,
        guess: String,
        right: u64,
        elsewhere: u64,
    },
    NegativeCount {
        secret: String,
        guess: String,
        count: u64,
    },
    WinNotSaid {
        secret: String,
        guesses: usize,
    },
    WinIgnored {
        secret: String,
        guesses: usize,
    },
    WinCalledLoss {
        secret: String,
        guesses: usize,
    },
    WinCount {
        guesses: usize,
        printed: Option<u64>,
    },
    WrongGuessEnds {
        secret: String,
        guess: String,
    },
    LossMistimed {
        tries: usize,
        guesses: Option<usize>,
    },
    LossNotSaid {
        tries: usize,
    },
    LossCalledWin {
        tries: usize,
    },
    NotRevealed {
        secret: String,
        shown: Option<String>,
    },
    BadLineEnds {
        text: String,
    },
    BadLineScored {
        text: String,
    },
    BadLineCounted {
        text: String,
    },
    InvalidSecret {
        secret: String,
        length: usize,
        alphabet: String,
        repeats: bool,
        replay: String,
    },
    TooManyDraws {
        most: usize,
        replay: String,
    },

    DrawsAgain,
    NoGuess,
    GamesLeft {
        games: usize,
        codes: usize,
    },
    NotAGuess {
        text: String,
        length: usize,
        alphabet: String,
    },
    GuessChanged {
        answers: Option<String>,
        before: String,
        now: String,
    },
    CodeNotFound {
        code: String,
        guesses: usize,
    },
    TooManyGuesses {
        late: usize,
        codes: usize,
        tries: usize,
        code: String,
        guesses: usize,
    },

    #[from]
    Undecided {
        doubt: GameDoubt,
    },
}

/// What the judge could not make out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GameDoubt {
    Counts,
    WhichCount,
    WinCount,
    WinWords,
    LossWords,
    FirstLine,
    Generator,
    Secret,
    GameTooShort,
    GameNeverLost,
    GameBreaksOff,
}

impl MastermindFinding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Undecided { .. } => Verdict::NeedsReview,
            Self::NoGuess => Verdict::Timeout,
            _ => Verdict::WrongOutput,
        }
    }

    pub fn input_at_fault(&self) -> Option<&str> {
        match self {
            Self::WrongCounts { guess: input, .. }
            | Self::CountsMissing { guess: input, .. }
            | Self::WinIgnored { secret: input, .. }
            | Self::BadLineScored { text: input } => Some(input),
            _ => None,
        }
    }
}
