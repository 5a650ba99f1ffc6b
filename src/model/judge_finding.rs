//! What dialogues, distribution checks, checkers and the Mastermind judges find.

use serde::{Deserialize, Serialize};

use super::{Finding, Verdict};

/// Each is worded by `finding-KIND`. A `replay` holds the options for `testat run` that repeat a run.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum JudgeFinding {
    AnswerLacks {
        step: usize,
        text: String,
        actual: Option<String>,
    },
    AnswerUnmatched {
        step: usize,
        pattern: String,
        actual: Option<String>,
    },
    AnswerHolds {
        step: usize,
        text: String,
    },
    EndedEarly {
        step: usize,
        line: String,
    },

    NoOutcome {
        pattern: String,
        replay: String,
    },
    ForeignOutcome {
        outcome: String,
        replay: String,
    },
    TooManyOutcomes {
        found: u64,
        expected: u64,
    },
    Uneven(Box<Imbalance>),
    UnevenSample(Box<Imbalance>),

    CheckerRejects {
        reason: Option<String>,
    },
    PartlyAccepted {
        percent: String,
        reason: Option<String>,
    },
    Stalemate,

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

    Undecided {
        doubt: Doubt,
    },
}

/// The outcomes that are furthest above and below their due.
///
/// The amounts are fractions if every sequence of draws was walked, and counts of runs otherwise.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Imbalance {
    pub runs: u64,
    pub likeliest: String,
    pub likeliest_amount: String,
    pub likeliest_due: String,
    pub likeliest_replay: String,
    /// `None` if it never came up, and the exercise does not name the outcomes.
    pub rarest: Option<String>,
    pub rarest_amount: String,
    pub rarest_due: String,
    pub rarest_replay: Option<String>,
}

/// Why a person has to decide.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    Counts,
    WhichCount,
    WinCount,
    WinWords,
    LossWords,
    FirstLine,
    Secret,
    GameTooShort,
    GameNeverLost,
    GameBreaksOff,
    Unrepeatable,
    WaitingGuessed,
}

/// What a judge has to say about a case, whether it passed or not. Worded by `note-KIND`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Remark {
    Sampled {
        case: String,
        runs: u64,
    },
    /// `codes` counts those that took one guess, two guesses and so on.
    GuessesNeeded {
        case: String,
        codes: Vec<usize>,
        most: usize,
        total: usize,
    },
    /// What a checker wrote for the tutor alone.
    JudgeMessage {
        case: String,
        text: String,
    },
}

impl Remark {
    /// The case that it is about, unless no student may read it.
    pub fn public_case(&self) -> Option<&str> {
        match self {
            Self::Sampled { case, .. } | Self::GuessesNeeded { case, .. } => Some(case),
            Self::JudgeMessage { .. } => None,
        }
    }
}

impl JudgeFinding {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Undecided { .. } => Verdict::NeedsReview,
            Self::Stalemate | Self::NoGuess => Verdict::Timeout,
            _ => Verdict::WrongOutput,
        }
    }
}

impl From<JudgeFinding> for Finding {
    fn from(finding: JudgeFinding) -> Self {
        Self::Judge(finding)
    }
}

impl From<Doubt> for Finding {
    fn from(doubt: Doubt) -> Self {
        JudgeFinding::Undecided { doubt }.into()
    }
}
