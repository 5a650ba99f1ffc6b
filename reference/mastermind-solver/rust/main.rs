//! Breaks every code in at most five guesses, with Knuth's minimax strategy.

use std::collections::HashMap;
use std::error::Error;
use std::io;

const LENGTH: usize = 4;
const DIGITS: usize = 6;

type Code = [usize; LENGTH];
/// Black and white.
type Answer = (usize, usize);

/// A point in the game. It keeps its guess and what follows, so later games cost no search.
struct Position {
    candidates: Vec<Code>,
    guess: Code,
    next: HashMap<Answer, Position>,
}

impl Position {
    fn new(candidates: Vec<Code>) -> Self {
        Self {
            guess: best_guess(&candidates),
            candidates,
            next: HashMap::new(),
        }
    }

    fn after(&mut self, given: Answer) -> &mut Self {
        self.next.entry(given).or_insert_with(|| {
            let mut remaining = self.candidates.clone();
            remaining.retain(|&code| answer(code, self.guess) == given);
            Self::new(remaining)
        })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut start = Position::new(all_codes().collect());
    let mut position = &mut start;
    print(position.guess);
    for line in io::stdin().lines() {
        let line = line?;
        let (black, white) = line.split_once(' ').ok_or("expected two numbers")?;
        position = match (black.parse()?, white.parse()?) {
            (LENGTH, _) => &mut start,
            given => position.after(given),
        };
        print(position.guess);
    }
    Ok(())
}

/// The codes from 1111 to 6666, in rising order.
fn all_codes() -> impl Iterator<Item = Code> {
    let code = |number: usize| [3, 2, 1, 0].map(|power| number / DIGITS.pow(power) % DIGITS + 1);
    (0..DIGITS.pow(LENGTH as u32)).map(code)
}

/// The guess whose worst answer leaves the fewest candidates. At the start that is 1122.
fn best_guess(candidates: &[Code]) -> Code {
    // The first of equally good guesses wins, so those that can be the code go first.
    let guesses = candidates.iter().copied().chain(all_codes());
    guesses
        .min_by_key(|&guess| worst_case(candidates, guess))
        .expect("there is always a guess")
}

fn worst_case(candidates: &[Code], guess: Code) -> usize {
    let mut codes_per_answer = [[0; LENGTH + 1]; LENGTH + 1];
    let mut worst = 0;
    for &code in candidates {
        let (black, white) = answer(code, guess);
        codes_per_answer[black][white] += 1;
        worst = worst.max(codes_per_answer[black][white]);
    }
    worst
}

fn answer(code: Code, guess: Code) -> Answer {
    let mut unpaired = [0; DIGITS + 1];
    for digit in code {
        unpaired[digit] += 1;
    }
    let mut black = 0;
    let mut shared = 0;
    for (digit, wanted) in guess.into_iter().zip(code) {
        if digit == wanted {
            black += 1;
        }
        if unpaired[digit] > 0 {
            unpaired[digit] -= 1;
            shared += 1;
        }
    }
    (black, shared - black)
}

fn print(guess: Code) {
    println!("{}", guess.map(|digit| digit.to_string()).concat());
}
