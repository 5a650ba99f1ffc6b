//! Plays games against a program.

use lazy_regex::regex_captures;

use super::code::{all_words, has_repeats, is_secret};
pub use super::history::Exchange;
use super::history::without_earlier_rows;
use super::reading::{Reply, Vocabulary, visible};
use crate::exercise::checks::Mastermind;
use crate::judge::chance::{Luck, nth_seed};
use crate::judge::talk::{breakdown, shown_by};
use crate::model::{Fault, Finding, Judgement, Run, Setup};
use crate::runner::Program;
use crate::runtime::{Session, Stop};

/// What the judge knows before it has played a game.
pub struct Rulebook {
    pub rules: Mastermind,
    pub setup: Setup,
    pub vocabulary: Vocabulary,
    pub words: Vec<String>,
    /// The words without a repeated letter, which every program must take as a guess.
    pub plain: Vec<String>,
    /// The answers to what this program asks before the game.
    pub preamble: Vec<String>,
}

pub struct Table<'a> {
    pub book: &'a Rulebook,
    pub program: &'a mut Program,
}

#[derive(Clone)]
pub struct Game {
    pub luck: Luck,
    /// All that comes before the first guess, and the part of it after the preamble.
    pub opening: String,
    pub last_question: String,
    pub turns: Vec<Exchange>,
    /// Otherwise the program was still waiting for a guess.
    pub is_over: bool,
    /// The judge has answered a question after the game.
    pub was_asked: bool,
    pub run: Run,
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
            preamble: Vec::new(),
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

    /// Whether `text` ends by asking for something other than a guess.
    pub fn is_question(&self, text: &str) -> bool {
        let vocabulary = &self.vocabulary;
        let said = self.read(text).sentences;
        let last = |count| {
            said.iter()
                .rev()
                .map(|sentence| &sentence.words)
                .filter(|words| !words.is_empty())
                .take(count)
        };
        last(2).any(|words| vocabulary.asking.occur_in(words))
            || text.trim_end().ends_with(['?', ':', '>'])
                && !last(1).any(|words| vocabulary.guessing.occur_in(words))
    }

    /// Whether a program that still waits has closed the game, and only asks about another.
    fn takes_leave(&self, opening: &str, turns: &[Exchange]) -> bool {
        let is_guess = |turn: &&Exchange| turn.line.len() == self.rules.length;
        let Some((last, earlier)) = turns.split_last() else {
            return false;
        };
        let asked = prompt(&last.answer);
        let mut before = earlier.iter().map(|turn| &*turn.answer).chain([opening]);
        let is_decided = || {
            let tells =
                |words: &str| self.vocabulary.says_won(words) || self.vocabulary.says_lost(words);
            is_guess(&last) && turns.iter().filter(is_guess).count() >= self.rules.tries
                || self
                    .read(&last.answer)
                    .sentences
                    .iter()
                    .any(|sentence| tells(&sentence.words))
        };
        before.all(|text| prompt(text) != asked) && self.is_question(&last.answer) && is_decided()
    }
}

/// The letters in the last line.
pub fn prompt(text: &str) -> String {
    let line = text.trim_end().rsplit('\n').next().unwrap_or_default();
    line.matches(char::is_alphabetic).collect()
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
            let mut heard = session.listen()?;
            let mut opening = Vec::new();
            for line in &book.preamble {
                opening.extend(heard.output.iter().chain(b"\n"));
                session.send(format!("{line}\n").as_bytes());
                heard = session.listen()?;
            }
            opening.extend(&heard.output);
            let question = visible(&heard.output);
            let mut is_waiting = heard.is_waiting;
            let mut turns = Vec::new();
            let mut was_asked = false;
            while is_waiting && let Some(line) = next(&turns) {
                session.send(format!("{line}\n").as_bytes());
                let heard = session.listen()?;
                let answer = visible(&heard.output);
                let answer = without_earlier_rows(answer, &line, &turns, &book.rules);
                turns.push(Exchange { line, answer });
                is_waiting = heard.is_waiting;
                if is_waiting
                    && book.takes_leave(&question, &turns)
                    && let Some(last) = turns.last_mut()
                {
                    (was_asked, is_waiting) = (true, !decline(session, &mut last.answer)?);
                }
            }
            Ok((visible(&opening), question, turns, !is_waiting, was_asked))
        };
        let ((opening, last_question, turns, is_over, was_asked), run) =
            self.program.converse(&luck.applied_to(&book.setup), talk)?;
        Ok(Game {
            luck: luck.clone(),
            opening,
            last_question,
            turns,
            is_over,
            was_asked,
            run,
        })
    }

    /// Sends all `lines` at once, which is faster but does not work with every program.
    pub fn rush(&mut self, luck: &Luck, lines: &[String]) -> Result<Run, Stop> {
        let input = [&self.book.preamble, lines].concat().join("\n") + "\n";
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

/// Says no to another game. If the program then ends, its last words are added to the `answer`.
fn decline(session: &mut Session, answer: &mut String) -> Result<bool, Fault> {
    let question = answer.to_lowercase();
    let key = regex_captures!(
        r"\b(\d|[qx])\W{1,4}(?:für |for |to |zum )?(?:nein|no|quit|exit|ende|beenden)\b",
        &question
    );
    let rating = regex_captures!(r"\b\d ?(?:-|to|bis) ?(\d+)\b", &question);
    let spelt_out = ["nein", "false"]
        .into_iter()
        .filter(|no| question.contains(no));
    for no in key
        .or(rating)
        .map(|(_, key)| key)
        .into_iter()
        .chain(["n", "N", "no"])
        .chain(spelt_out)
        .chain([""])
    {
        session.send(format!("{no}\n").as_bytes());
        let heard = session.listen()?;
        if !heard.is_waiting {
            *answer = format!("{answer}\n{}", visible(&heard.output));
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
