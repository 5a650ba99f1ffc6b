//! Finds the answers to what a program asks before the game, such as a name or "Ready?".
//!
//! The game has begun once the reply depends on the guess.

use super::table::{Game, Rulebook, Table, prompt};
use crate::runner::Program;
use crate::runtime::Stop;

const MOST_QUESTIONS: usize = 4;
const GUESSES: usize = 8;
const YES: [&str; 4] = ["y", "j", "yes", "ja"];
const CHOICES: [&str; 3] = ["1", "2", "3"];

/// Leaves `book.preamble` empty unless answers lead to a game.
pub fn learn(book: &mut Rulebook, program: &mut Program) -> Result<(), Stop> {
    let luck = book.luck(0);
    let mut questions = Vec::new();
    while questions.len() <= MOST_QUESTIONS {
        let table = &mut Table { book, program };
        let question = table.play(&luck, &[])?.last_question;
        // What is asked again in the game asks for a guess, and a program must not swallow one.
        if is_playing(table)? && !questions.contains(&prompt(&question)) {
            return Ok(());
        }
        let Some(answer) = answer(table, &question)? else {
            break;
        };
        book.preamble.push(answer);
        questions.push(prompt(&question));
    }
    book.preamble.clear();
    Ok(())
}

/// Whether a failure may come from the judge's answers. A level from a menu may well change the rules,
/// and a closing question may want another answer than any that the judge has.
pub fn may_have_misanswered(game: &Game, book: &Rulebook) -> bool {
    let has_chosen = book
        .preamble
        .iter()
        .any(|answer| CHOICES.contains(&&**answer));
    has_chosen || game.was_asked && (!game.is_over || book.breakdown(game).is_some())
}

fn is_playing(table: &mut Table) -> Result<bool, Stop> {
    let book = table.book;
    let mut first = None;
    for guess in book.wrong_guesses(0, "", GUESSES) {
        let game = table.play(&book.luck(0), std::slice::from_ref(&guess))?;
        let reply = game
            .last_answer()
            .to_lowercase()
            .replace(&guess.to_lowercase(), "");
        let reply = book.read(&reply).text;
        if book.breakdown(&game).is_some() {
            break;
        } else if *first.get_or_insert_with(|| reply.clone()) != reply {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The first line after which the program asks something else.
fn answer(table: &mut Table, question: &str) -> Result<Option<String>, Stop> {
    let book = table.book;
    let said = table.book.read(question).sentences;
    let last = || {
        said.iter()
            .rev()
            .filter(|sentence| !sentence.words.is_empty())
    };
    if !book.is_question(question) {
        return Ok(None);
    }
    let is_offered = |yes: &&str| {
        last()
            .take(2)
            .any(|sentence| sentence.words.split(' ').any(|word| word == *yes))
    };
    for line in YES
        .into_iter()
        .filter(is_offered)
        .chain(["Sam"])
        .chain(YES)
        .chain(["", "start"])
        .chain(CHOICES)
    {
        let game = table.play(&book.luck(0), &[line.to_owned()])?;
        if !game.is_over && prompt(game.last_answer()) != prompt(question) {
            return Ok(Some(line.to_owned()));
        }
    }
    Ok(None)
}
