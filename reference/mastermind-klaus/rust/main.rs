//! Klaus's Mastermind: crack a code of four digits, with a walk before each digit.

mod zufall;

use std::io;

const LENGTH: usize = 4;
const DIGITS: [&str; 6] = ["1", "2", "3", "4", "5", "6"];
const ROUNDS: u32 = 5;
const WALK_METRES: u32 = 50;
const SECONDS: u32 = 45 * 60;

fn main() {
    let code: String = (0..LENGTH)
        .map(|_| DIGITS[zufall::zufallszahl(DIGITS.len())])
        .collect();
    println!("Crack the code. Before each digit, walk 50 m: gehe METRES SECONDS");
    match play(&code) {
        Ok(()) => println!("You win."),
        Err(reason) => println!("{reason}"),
    }
    println!("The code was {code}.");
}

/// Plays one game. An error says why the player did not win.
fn play(code: &str) -> Result<(), &'static str> {
    let mut seconds_left = SECONDS;
    let mut history = String::new();
    for round in 1..=ROUNDS {
        let mut guess = String::new();
        while guess.len() < LENGTH {
            guess += &read_digit(&mut seconds_left)?;
            println!("Guess: {guess}");
        }

        let black = count_in_place(code, &guess);
        let white = count_shared(code, &guess) - black;
        history += &format!("Round {round}: {guess} black {black} white {white}\n");
        print!("{history}");
        if black == LENGTH {
            return Ok(());
        }
    }
    Err("You lose.")
}

/// Reads until the player has walked far enough and names a digit.
fn read_digit(seconds_left: &mut u32) -> Result<String, &'static str> {
    let mut metres_to_go = WALK_METRES;
    for line in io::stdin().lines().map_while(Result::ok) {
        if let Some((metres, seconds)) = parse_walk(&line) {
            metres_to_go = metres_to_go.saturating_sub(metres);
            *seconds_left = seconds_left.checked_sub(seconds).ok_or("Time is up.")?;
            println!("{metres_to_go} m to go, {seconds_left} s left.");
        } else if !DIGITS.contains(&line.as_str()) {
            println!("Not a digit from 1 to 6.");
        } else if metres_to_go > 0 {
            println!("Walk {metres_to_go} m first.");
        } else {
            return Ok(line);
        }
    }
    Err("You gave up.")
}

/// The metres and seconds of a line such as `gehe 50 40`.
fn parse_walk(line: &str) -> Option<(u32, u32)> {
    let (metres, seconds) = line.strip_prefix("gehe ")?.split_once(' ')?;
    Some((metres.parse().ok()?, seconds.parse().ok()?))
}

fn count_in_place(code: &str, guess: &str) -> usize {
    let pairs = code.chars().zip(guess.chars());
    pairs.filter(|(secret, tried)| secret == tried).count()
}

/// Counts the digits that both have, wherever they stand. Each is paired at most once.
fn count_shared(code: &str, guess: &str) -> usize {
    let in_both = |digit| {
        code.matches(digit)
            .count()
            .min(guess.matches(digit).count())
    };
    DIGITS.into_iter().map(in_both).sum()
}
