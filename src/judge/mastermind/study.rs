//! What the first few dozen games show about a program. All demands start from here.

use std::collections::{BTreeMap, BTreeSet};

use super::code::{Score, is_secret};
use super::counts::{Counts, Turn};
use super::reading::{Reply, Sentence};
use super::secret;
use super::table::{Exchange, Game, Rulebook, Table, Trial};
use crate::model::Ending;
use crate::runtime::Stop;

const PROBES: usize = 12;
/// Each run that is stopped at a limit takes seconds.
const MOST_STOPPED: usize = 2;
/// In a shorter game, the right guess can't be told from the last.
pub const SHORTEST_GAME: usize = 3;
const NEAR_GAMES: usize = 6;
/// Tries at learning the secret early enough in a game.
const STAGING_ATTEMPTS: usize = 8;

pub struct Study {
    /// Games in which the judge guessed at random until they ended, the longest first.
    pub probes: Vec<Game>,
    /// The guesses that a game takes, as far as the rules allow them.
    pub span: usize,
    /// Whether the same luck gives the same game.
    pub repeats: bool,
    /// The probes that were lost and whose secret is known. Those with a valid secret, if there are any.
    pub lost: Vec<Trial>,
    pub invalid: Option<Trial>,
    /// Unfinished games with wrong guesses of every score, those that almost win among them.
    pub near: Vec<Trial>,
    /// Games in which the last guess was right.
    pub won: Vec<Trial>,
    pub counts: Option<Counts>,
    /// The shapes of the sentences before the first guess.
    opening: BTreeSet<String>,
    /// The shapes of the sentences after wrong guesses that did not end the game.
    ordinary: BTreeSet<String>,
}

impl Study {
    pub fn of(table: &mut Table) -> Result<Self, Stop> {
        let book = table.book;
        let probes = probe(table)?;
        let span = probes[0].turns.len().min(book.rules.tries);
        let mut study = Self {
            opening: shapes(book, &probes[0].opening).collect(),
            ordinary: BTreeSet::new(),
            probes,
            span,
            repeats: false,
            lost: Vec::new(),
            invalid: None,
            near: Vec::new(),
            won: Vec::new(),
            counts: None,
        };
        if span >= SHORTEST_GAME {
            study.repeats = study.replays_alike(table)?;
            study.learn_secrets(table)?;
            study.play_near_misses(table)?;
            study.play_wins(table)?;
        }
        let games = study
            .probes
            .iter()
            .filter(|game| game.turns.len() >= span)
            .chain(study.near.iter().map(|trial| &trial.game));
        let answers = games.flat_map(|game| game.ordinary_turns(span.saturating_sub(1)));
        study.ordinary = answers
            .flat_map(|turn| shapes(book, &turn.answer))
            .collect();
        Ok(study)
    }

    pub fn longest(&self) -> &Game {
        &self.probes[0]
    }

    /// The last answer is left out, because it may tell the time that the game took.
    pub fn replays_alike(&self, table: &mut Table) -> Result<bool, Stop> {
        for game in self.probes.iter().take(2) {
            let turns = game.ordinary_turns(usize::MAX);
            let lines: Vec<String> = turns.iter().map(|turn| turn.line.clone()).collect();
            if table.play(&game.luck, &lines)?.turns != turns {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn ends_on_wrong_guesses(&self) -> bool {
        self.near.iter().any(|trial| trial.game.is_over)
    }

    /// Whether the first line seems to be taken for something else, such as the player's name.
    pub fn asks_something_first(&self, book: &Rulebook) -> bool {
        let scores = |turn: usize| {
            let replies = self
                .probes
                .iter()
                .filter_map(|game| Some(book.read(&game.turns.get(turn)?.answer)));
            let different: BTreeSet<_> = replies.map(|reply| reply.text).collect();
            different.len() > 1
        };
        self.longest().turns.len() > book.rules.tries && !scores(0) && scores(book.rules.tries - 1)
    }

    /// All wrong guesses against a known secret after which the game went on.
    pub fn turns(&self, book: &Rulebook) -> Vec<Turn<'_>> {
        self.lost
            .iter()
            .chain(&self.near)
            .flat_map(|trial| self.turns_of(trial, book))
            .collect()
    }

    pub fn turns_of<'t>(&self, trial: &'t Trial, book: &Rulebook) -> Vec<Turn<'t>> {
        let turn = |(index, exchange): (usize, &Exchange)| Turn {
            trial,
            index,
            score: Score::plain(&trial.secret, &exchange.line),
            reply: book.read(&exchange.answer),
        };
        trial
            .game
            .ordinary_turns(self.span - 1)
            .iter()
            .enumerate()
            .skip(trial.lead_in)
            .map(turn)
            .collect()
    }

    /// What the program says at the end of `game`, and never in the middle of one.
    pub fn closing_sentences(&self, book: &Rulebook, game: &Game) -> Vec<Sentence> {
        let mut sentences = book.read(&game.closing_words()).sentences;
        sentences.retain(|sentence| !self.ordinary.contains(&sentence.shape));
        sentences
    }

    /// The sentences of `reply` that also answer wrong guesses, and are no prompt.
    pub fn familiar<'r>(&self, reply: &'r Reply) -> impl Iterator<Item = &'r Sentence> {
        reply.sentences.iter().filter(|sentence| {
            self.ordinary.contains(&sentence.shape) && !self.opening.contains(&sentence.shape)
        })
    }

    /// Whether `reply` surely scores a guess.
    pub fn is_feedback(&self, reply: &Reply) -> bool {
        let is_labelled =
            |sentence: &Sentence| sentence.numbers.iter().any(|number| number.lean != 0);
        // The rows of a table have no words, so there the answer as a whole has to be familiar.
        let has_nothing_new = || {
            reply
                .sentences
                .iter()
                .all(|sentence| self.ordinary.contains(&sentence.shape))
        };
        let is_wordless =
            |sentence: &Sentence| sentence.words.is_empty() && sentence.numbers.len() >= 2;
        self.familiar(reply)
            .any(|sentence| is_labelled(sentence) || is_wordless(sentence) && has_nothing_new())
    }

    /// Plays the lines that `plan` makes of the secret and of the number of guesses that it took to learn it.
    /// That is 0 if games repeat. Otherwise the secret has to be deduced anew, in the game itself.
    pub fn stage(
        &self,
        table: &mut Table,
        number: usize,
        plan: impl Fn(&str, usize) -> Vec<String>,
    ) -> Result<Option<Trial>, Stop> {
        if self.repeats && !self.lost.is_empty() {
            let Trial { secret, game, .. } = &self.lost[number % self.lost.len()];
            let game = table.play(&game.luck, &plan(secret, 0))?;
            return Ok(Some(Trial {
                secret: secret.clone(),
                game,
                lead_in: 0,
            }));
        }
        let book = table.book;
        for attempt in (0..STAGING_ATTEMPTS).filter(|_| self.counts.is_some()) {
            let fillers = book.wrong_guesses(PROBES + attempt, "", self.span - 1);
            let game = table.play_by(&book.luck(attempt), |turns| {
                match self.deduce(book, turns) {
                    Some((secret, used)) => plan(secret, used).get(turns.len() - used).cloned(),
                    None => fillers.get(turns.len()).cloned(),
                }
            })?;
            if let Some((secret, lead_in)) = self
                .deduce(book, &game.turns)
                .filter(|(_, used)| *used < game.turns.len())
            {
                return Ok(Some(Trial {
                    secret: secret.to_owned(),
                    game,
                    lead_in,
                }));
            }
        }
        Ok(None)
    }

    /// The secret, and how many of the `turns` it takes to leave no other word.
    fn deduce<'b>(&self, book: &'b Rulebook, turns: &[Exchange]) -> Option<(&'b str, usize)> {
        let mut candidates: Vec<&String> = book.words.iter().collect();
        for (used, turn) in (1..).zip(turns) {
            let score = self.counts.as_ref()?.read(&book.read(&turn.answer))?;
            candidates
                .retain(|word| **word != turn.line && Score::plain(word, &turn.line) == score);
            if let [secret] = candidates[..] {
                return is_secret(&book.rules, secret).then_some((secret, used));
            }
        }
        None
    }

    fn learn_secrets(&mut self, table: &mut Table) -> Result<(), Stop> {
        let book = table.book;
        let mut lost = Vec::new();
        for game in self
            .probes
            .iter()
            .filter(|game| game.turns.len() >= self.span)
        {
            // The last guess may have won, rightly or not.
            let last = [game.turns[game.turns.len() - 1].line.clone()];
            if !self.repeats || !table.play(&game.luck, &last)?.is_over {
                lost.push(game.clone());
            }
        }
        let trials = secret::trials(table, &lost, self.span, self.repeats)?;
        let (valid, invalid): (Vec<Trial>, _) = trials
            .into_iter()
            .partition(|trial| is_secret(&book.rules, &trial.secret));
        self.invalid = invalid.first().cloned();
        self.lost = if valid.is_empty() { invalid } else { valid };
        self.counts = Counts::learn(&self.turns(book), book.rules.length);
        Ok(())
    }

    fn play_near_misses(&mut self, table: &mut Table) -> Result<(), Stop> {
        let book = table.book;
        let room = self.span - 1;
        for number in 0..NEAR_GAMES {
            let plan = |secret: &str, used: usize| {
                near_misses(book, secret, number)
                    .into_iter()
                    .take(room - used)
                    .collect()
            };
            let trial = self.stage(table, number, plan)?;
            let was_stopped = trial.as_ref().is_some_and(|trial| is_stopped(&trial.game));
            self.near.extend(trial);
            if was_stopped {
                break;
            }
        }
        self.counts = Counts::learn(&self.turns(book), book.rules.length);
        Ok(())
    }

    fn play_wins(&mut self, table: &mut Table) -> Result<(), Stop> {
        let book = table.book;
        let soonest = if self.repeats { 1 } else { self.span - 2 };
        for guesses in soonest..=self.span {
            let plan = |secret: &str, used: usize| match (guesses - 1).checked_sub(used) {
                Some(wrong) => [
                    book.wrong_guesses(guesses, secret, wrong),
                    vec![secret.to_owned()],
                ]
                .concat(),
                None => Vec::new(),
            };
            // If a wrong guess ended the game, that is the concern of another demand.
            let trial = self.stage(table, guesses, plan)?;
            let was_stopped = trial.as_ref().is_some_and(|trial| is_stopped(&trial.game));
            self.won
                .extend(trial.filter(|trial| trial.game.turns.len() == guesses));
            if was_stopped {
                break;
            }
        }
        Ok(())
    }
}

/// Never empty.
fn probe(table: &mut Table) -> Result<Vec<Game>, Stop> {
    let book = table.book;
    let mut games: Vec<Game> = Vec::new();
    while games.len() < PROBES
        && games.iter().filter(|game| is_stopped(game)).count() < MOST_STOPPED
    {
        let guesses = book.wrong_guesses(games.len(), "", 2 * book.rules.tries + 2);
        games.push(table.play(&book.luck(games.len()), &guesses)?);
    }
    games.sort_by_key(|game| std::cmp::Reverse(game.turns.len()));
    Ok(games)
}

fn is_stopped(game: &Game) -> bool {
    matches!(game.run.ending, Ending::Exceeded(_))
}

fn shapes(book: &Rulebook, text: &str) -> impl Iterator<Item = String> + use<> {
    book.read(text)
        .sentences
        .into_iter()
        .map(|sentence| sentence.shape)
}

/// A guess that is wrong in only one place, and then one of each score, starting with another for each `number`.
fn near_misses(book: &Rulebook, secret: &str, number: usize) -> Vec<String> {
    let mut by_score: BTreeMap<Score, Vec<String>> = BTreeMap::new();
    for word in book.plain.iter().filter(|word| *word != secret) {
        by_score
            .entry(Score::plain(secret, word))
            .or_default()
            .push(word.clone());
    }
    let place = number % book.rules.length;
    let almost = book.plain.iter().find(|word| {
        *word != secret
            && word[..place] == secret[..place]
            && word[place + 1..] == secret[place + 1..]
    });
    let mut each: Vec<&String> = by_score
        .values()
        .filter_map(|words| book.shuffled(words, number).next())
        .collect();
    let turned = number * each.len() / NEAR_GAMES;
    each.rotate_left(turned);
    each.retain(|&word| Some(word) != almost);
    almost.into_iter().chain(each).cloned().collect()
}
