//! The judge for a code breaker: it holds each code in turn, and the program guesses.

use std::collections::HashMap;

use super::code::{Score, is_word};
use super::table::Rulebook;
use crate::exercise::Case;
use crate::exercise::checks::Scoring;
use crate::judge::ending::bad_ending;
use crate::judge::talk::{breakdown, listen_for, listen_to_end, shown_by};
use crate::model::{Ending, Fault, Judgement, MastermindFinding, Remark, Run, Setup, Turn};
use crate::runner::Program;
use crate::runtime::{Session, Stop};
use crate::text::{clip, escape_invalid};

/// A game is given up after this many times the guesses that the rules allow.
const PATIENCE: usize = 10;
const LONGEST_QUOTE: usize = 80;

struct Match<'a> {
    book: &'a Rulebook,
    /// The guess that followed each sequence of answers.
    strategy: HashMap<Vec<String>, String>,
    /// Each code that was found, and the guesses that it took.
    found: Vec<(&'a str, usize)>,
}

pub fn hold_all_codes(
    book: &Rulebook,
    case: &Case,
    program: &mut Program,
) -> Result<Judgement, Stop> {
    let codes: Vec<String> = book.secrets().map(str::to_owned).collect();
    // The order follows from the case's seed, so the program gets another.
    let setup = Setup {
        seed: 0,
        ..book.setup.clone()
    };
    let ((played, failure), run) = program.converse(&setup, |session| {
        let mut played = Match {
            book,
            strategy: HashMap::new(),
            found: Vec::new(),
        };
        let failure = played.play_all(book.shuffled(&codes, 0), session)?;
        Ok((played, failure))
    })?;
    let finding = match failure {
        Some(MastermindFinding::NoGuess) if run.ending == Ending::Exited(0) => Some(
            MastermindFinding::GamesLeft {
                games: played.found.len(),
                codes: codes.len(),
            }
            .into(),
        ),
        Some(failure) => breakdown(&run, &setup.limits).or(Some(failure.into())),
        None => bad_ending(&run, &setup.limits, 0),
    };
    Ok(match finding {
        Some(finding) => shown_by(&run, Some(finding)),
        None => played.grade(case, run),
    })
}

impl<'a> Match<'a> {
    fn play_all(
        &mut self,
        codes: impl Iterator<Item = &'a String>,
        session: &mut Session,
    ) -> Result<Option<MastermindFinding>, Fault> {
        for code in codes {
            if let Some(failure) = self.play(code, session)? {
                return Ok(Some(failure));
            }
        }
        session.close_input();
        listen_to_end(session).map(|()| None)
    }

    fn play(
        &mut self,
        code: &'a str,
        session: &mut Session,
    ) -> Result<Option<MastermindFinding>, Fault> {
        let rules = &self.book.rules;
        let mut answers = Vec::new();
        while answers.len() < PATIENCE * rules.tries {
            let (output, is_waiting) = listen_for(session, |output| output.contains(&b'\n'))?;
            let guess = escape_invalid(output.trim_ascii());
            if let Some(failure) = self.check(&guess, &answers, is_waiting) {
                return Ok(Some(failure));
            }
            let score = Score::of(code, &guess, rules.scoring.unwrap_or(Scoring::BoardGame));
            let answer = format!("{} {}", score.right, score.elsewhere);
            session.send(format!("{answer}\n").as_bytes());
            answers.push(answer);
            if guess == code {
                self.found.push((code, answers.len()));
                return Ok(None);
            }
        }
        Ok(Some(MastermindFinding::CodeNotFound {
            code: code.to_owned(),
            guesses: answers.len(),
        }))
    }

    fn check(
        &mut self,
        guess: &str,
        answers: &[String],
        is_waiting: bool,
    ) -> Option<MastermindFinding> {
        let rules = &self.book.rules;
        if !guess.is_empty() && !is_word(rules, guess) {
            return Some(MastermindFinding::NotAGuess {
                text: clip(guess, LONGEST_QUOTE),
                length: rules.length,
                alphabet: rules.alphabet.clone(),
            });
        }
        if guess.is_empty() || !is_waiting {
            return Some(MastermindFinding::NoGuess);
        }
        let before = self
            .strategy
            .entry(answers.to_vec())
            .or_insert_with(|| guess.to_owned());
        (before != guess).then(|| MastermindFinding::GuessChanged {
            answers: (!answers.is_empty()).then(|| answers.join(", ")),
            before: before.clone(),
            now: guess.to_owned(),
        })
    }

    /// The share of the points is the share of the codes that were found in time.
    fn grade(&self, case: &Case, mut run: Run) -> Judgement {
        let tries = self.book.rules.tries;
        let codes = self.found.len();
        let (worst, &(code, most)) = self
            .found
            .iter()
            .enumerate()
            .max_by_key(|(_, (_, guesses))| guesses)
            .unwrap_or((0, &("", 0)));
        let taking = |guesses| self.found.iter().filter(|found| found.1 == guesses).count();
        let late: usize = (tries + 1..=most).map(taking).sum();
        let guesses_in = |games: &[(&str, usize)]| games.iter().map(|game| game.1).sum::<usize>();
        run.transcript = one_game(&run.transcript, guesses_in(&self.found[..worst]), most);
        run.stdout.clear();
        let finding = MastermindFinding::TooManyGuesses {
            late,
            codes,
            tries,
            code: code.to_owned(),
            guesses: most,
        };
        Judgement {
            partial_credit: (codes - late) as f64 / codes as f64,
            remark: Some(Remark::GuessesNeeded {
                case: case.name.clone(),
                codes: (1..=most).map(taking).collect(),
                most,
                total: guesses_in(&self.found),
            }),
            ..shown_by(&run, (late > 0).then(|| finding.into()))
        }
    }
}

/// The part of a transcript with so many `guesses`, after those of the `earlier` games.
fn one_game(transcript: &[Turn], earlier: usize, guesses: usize) -> Vec<Turn> {
    let exchanges = transcript.split_inclusive(|turn| matches!(turn, Turn::Input(_)));
    exchanges
        .skip(earlier)
        .take(guesses)
        .flatten()
        .cloned()
        .collect()
}
