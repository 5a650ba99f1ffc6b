//! Plays games against a program.

use super::code::{all_words, has_repeats, is_secret};
use super::reading::{Reply, Vocabulary, visible};
use crate::exercise::checks::Mastermind;
use crate::judge::chance::{Luck, nth_seed};
use crate::judge::talk::{breakdown, shown_by};
use crate::model::{Fault, Finding, Judgement, Run, Setup};
use crate::runner::Program;
use crate::runtime::{Session, Stop};

/// What the judge knows before it has seen a program.
pub struct Rulebook {
    pub rules: Mastermind,
    pub setup: Setup,
    pub vocabulary: Vocabulary,
    pub words: Vec<String>,
    /// The words without a repeated letter, which every program must take as a guess.
    pub plain: Vec<String>,
}

pub struct Table<'a> {
    pub book: &'a Rulebook,
    pub program: &'a mut Program,
}

#[derive(Clone)]
pub struct Game {
    pub luck: Luck,
    pub opening: String,
    pub turns: Vec<Exchange>,
    /// Otherwise the program was still waiting for a guess.
    pub is_over: bool,
    pub run: Run,
}

#[derive(Clone, PartialEq)]
pub struct Exchange {
    pub line: String,
    pub answer: String,
}

/// A game whose secret is known.
#[derive(Clone)]
pub struct Trial {
    pub secret: String,
    pub game: Game,
    /// The turns that it took to learn the secret.
    pub lead_in: usize,
}

impl Rulebook {
    pub fn new(rules: &Mastermind, setup: &Setup) -> Self {
        let words = all_words(rules);
        Self {
            rules: rules.clone(),
            setup: setup.clone(),
            vocabulary: Vocabulary::new(&rules.words),
            plain: words
                .iter()
                .filter(|word| !has_repeats(word))
                .cloned()
                .collect(),
            words,
        }
    }

    pub fn read(&self, text: &str) -> Reply {
        Reply::read(text, &self.rules, &self.vocabulary)
    }

    pub fn secrets(&self) -> impl Iterator<Item = &str> {
        self.words
            .iter()
            .map(String::as_str)
            .filter(|word| is_secret(&self.rules, word))
    }

    pub fn luck(&self, number: usize) -> Luck {
        Luck::nth(self.setup.seed, number)
    }

    /// Goes through `words` once, in an order that depends on `number` and the seed.
    pub fn shuffled<'w>(
        &self,
        words: &'w [String],
        number: usize,
    ) -> impl Iterator<Item = &'w String> + use<'w> {
        let seed = nth_seed(!self.setup.seed, number);
        let mut left: Vec<&String> = words.iter().collect();
        (1..=words.len())
            .rev()
            .map(move |size| left.swap_remove(nth_seed(seed, size) as usize % size))
    }

    /// Different plain guesses, none of which is `secret`.
    pub fn wrong_guesses(&self, number: usize, secret: &str, count: usize) -> Vec<String> {
        self.shuffled(&self.plain, number)
            .filter(|word| *word != secret)
            .take(count)
            .cloned()
            .collect()
    }

    /// The crash or the limit that ended a game.
    pub fn breakdown(&self, game: &Game) -> Option<Finding> {
        breakdown(&game.run, &self.setup.limits)
    }

    /// Whether a program that still waits has closed the game, and only asks about another.
    fn takes_leave(&self, opening: &str, turns: &[Exchange]) -> bool {
        let Some(last) = turns
            .last()
            .filter(|last| may_take_leave(&last.answer, opening))
        else {
            return false;
        };
        let vocabulary = &self.vocabulary;
        let says = |text: &str, meaning: &dyn Fn(&str) -> bool| {
            self.read(text)
                .sentences
                .iter()
                .any(|sentence| meaning(&sentence.words))
        };
        let asks = |words: &str| vocabulary.farewell.occur_in(words);
        let is_decided = || {
            turns.len() >= self.rules.tries
                || says(&last.answer, &|words| {
                    vocabulary.says_won(words) || vocabulary.says_lost(words)
                })
        };
        says(&last.answer, &asks) && !says(opening, &asks) && is_decided()
    }
}

/// Spares the reading of most answers: those that end in the same prompt as the opening.
fn may_take_leave(answer: &str, opening: &str) -> bool {
    fn prompt(text: &str) -> impl Iterator<Item = char> {
        let line = text.trim_end().rsplit('\n').next().unwrap_or_default();
        line.chars().filter(|letter| letter.is_alphabetic())
    }
    prompt(opening).next().is_none() || !prompt(answer).eq(prompt(opening))
}

impl Table<'_> {
    /// Sends `lines` one by one, as far as the program takes them.
    pub fn play(&mut self, luck: &Luck, lines: &[String]) -> Result<Game, Stop> {
        self.play_by(luck, |turns| lines.get(turns.len()).cloned())
    }

    /// `next` gets the turns so far. It starts over when it gets none.
    pub fn play_by(
        &mut self,
        luck: &Luck,
        mut next: impl FnMut(&[Exchange]) -> Option<String>,
    ) -> Result<Game, Stop> {
        let book = self.book;
        let talk = |session: &mut Session| {
            let heard = session.listen()?;
            let (opening, mut is_waiting, mut turns) =
                (visible(&heard.output), heard.is_waiting, Vec::new());
            while is_waiting && let Some(line) = next(&turns) {
                session.send(format!("{line}\n").as_bytes());
                let heard = session.listen()?;
                turns.push(Exchange {
                    line,
                    answer: visible(&heard.output),
                });
                is_waiting =
                    heard.is_waiting && !(book.takes_leave(&opening, &turns) && decline(session)?);
            }
            Ok((opening, turns, !is_waiting))
        };
        let ((opening, turns, is_over), run) =
            self.program.converse(&luck.applied_to(&book.setup), talk)?;
        Ok(Game {
            luck: luck.clone(),
            opening,
            turns,
            is_over,
            run,
        })
    }

    /// Sends all `lines` at once, which is faster but does not work with every program.
    pub fn rush(&mut self, luck: &Luck, lines: &[String]) -> Result<Run, Stop> {
        let input = lines.join("\n") + "\n";
        let talk = |session: &mut Session| {
            session.send(input.as_bytes());
            session.listen().map(drop)
        };
        let ((), run) = self
            .program
            .converse(&luck.applied_to(&self.book.setup), talk)?;
        Ok(run)
    }
}

/// Says no to another game. Returns whether the program has then ended.
fn decline(session: &mut Session) -> Result<bool, Fault> {
    for no in ["n\n", "N\n", "no\n", "nein\n"] {
        session.send(no.as_bytes());
        if !session.listen()?.is_waiting {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Game {
    pub fn last_answer(&self) -> &str {
        self.turns.last().map_or(&self.opening, |turn| &turn.answer)
    }

    /// A player sees standard error too, and some students announce a loss there.
    pub fn closing_words(&self) -> String {
        format!(
            "{}\n{}",
            self.last_answer(),
            visible(self.run.stderr.as_bytes())
        )
    }

    /// The turns after which the game went on.
    pub fn ordinary_turns(&self, most: usize) -> &[Exchange] {
        &self.turns[..self
            .turns
            .len()
            .saturating_sub(self.is_over.into())
            .min(most)]
    }

    pub fn has_guess(&self, word: &str) -> bool {
        self.turns.iter().any(|turn| turn.line == word)
    }

    pub fn passes(&self) -> Judgement {
        shown_by(&self.run, None)
    }

    pub fn shows(&self, finding: impl Into<Finding>) -> Judgement {
        shown_by(&self.run, Some(finding.into()))
    }
}
