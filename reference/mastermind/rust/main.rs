//! Mastermind: the player has twelve guesses to find four different letters from A to H.

mod zufall;

use std::io::{self, Write};

const LENGTH: usize = 4;
const MAX_GUESSES: u32 = 12;
const LETTERS: [char; 8] = ['A', 'B', 'C', 'D', 'E', 'F', 'G', 'H'];

fn main() -> io::Result<()> {
    let secret = draw_secret();
    println!("Find my word: four different letters from A to H.");

    for guesses in 1..=MAX_GUESSES {
        let guess = read_guess()?;
        if guess == secret {
            println!("You win! Guesses needed: {guesses}");
            return Ok(());
        }
        print_feedback(&secret, &guess);
    }

    println!("You lose. The secret was {secret}.");
    Ok(())
}

/// Draws only among the letters that are left, so all 8 * 7 * 6 * 5 words are equally likely.
fn draw_secret() -> String {
    let mut unused = LETTERS.to_vec();
    let mut secret = String::new();
    while secret.len() < LENGTH {
        // The drawn letter stands for a position: A for the first unused letter, and so on.
        let last = LETTERS[unused.len() - 1];
        let position = zufall::zufallszeichen(last) as usize - 'A' as usize;
        secret.push(unused.remove(position));
    }
    secret
}

fn read_guess() -> io::Result<String> {
    loop {
        print!("Your guess: ");
        // Without a line end, the prompt would stay in the buffer.
        io::stdout().flush()?;
        let line = io::stdin().lines().next();
        let guess = line.ok_or(io::ErrorKind::UnexpectedEof)??;
        if guess.chars().count() == LENGTH {
            return Ok(guess);
        }
        println!("Please enter exactly four letters.");
    }
}

fn print_feedback(secret: &str, guess: &str) {
    let mut right_place = 0;
    let mut wrong_place = 0;
    for (letter, wanted) in guess.chars().zip(secret.chars()) {
        if letter == wanted {
            right_place += 1;
        } else if secret.contains(letter) {
            wrong_place += 1;
        }
    }
    println!("Right place: {right_place}, wrong place: {wrong_place}");
}
