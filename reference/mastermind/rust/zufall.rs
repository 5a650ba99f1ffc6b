//! Random letters and numbers. Put this file beside your `main.rs`, write `mod zufall;` there,
//! and leave this file as it is.
//!
//! On your own machine the draws differ from run to run. A grader makes them repeat through the
//! environment variables `TESTAT_SEED`, `TESTAT_DRAWS` and `TESTAT_TRACE`.

// Most programs need only one of the two functions.
#![allow(dead_code)]

use std::collections::VecDeque;
use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hasher};
use std::io::Write;
use std::sync::Mutex;

static SOURCE: Mutex<Option<Source>> = Mutex::new(None);

/// Returns a letter from `'A'` to `last`, each equally likely.
pub fn zufallszeichen(last: char) -> char {
    assert!(
        last.is_ascii_uppercase(),
        "zufallszeichen needs a capital letter from A to Z"
    );
    let letters: Vec<char> = ('A'..=last).collect();
    letters[zufallszahl(letters.len())]
}

/// Returns a number from 0 to `n - 1`, each equally likely.
pub fn zufallszahl(n: usize) -> usize {
    assert!(n >= 1, "zufallszahl needs a number of at least 1");
    let mut source = SOURCE.lock().expect("no earlier draw has failed");
    source.get_or_insert_with(Source::new).draw(n as u64) as usize
}

struct Source {
    script: VecDeque<u64>,
    state: u64,
    draws_to_trace: u64,
}

impl Source {
    fn new() -> Self {
        let unpredictable = || RandomState::new().build_hasher().finish();
        let seed = setting("TESTAT_SEED").pop_front();
        Self {
            script: setting("TESTAT_DRAWS"),
            state: seed.unwrap_or_else(unpredictable),
            draws_to_trace: setting("TESTAT_TRACE").pop_front().unwrap_or(0),
        }
    }

    fn draw(&mut self, n: u64) -> u64 {
        let scripted = self.script.pop_front();
        let value = scripted.unwrap_or_else(|| self.next_seeded()) % n;
        if self.draws_to_trace > 0 {
            self.draws_to_trace -= 1;
            // Formatted first, because `eprintln!` would write the line in pieces.
            let line = format!("\x1etestat-draw {n} {value}\n");
            let _ = std::io::stderr().write_all(line.as_bytes());
        }
        value
    }

    /// One step of SplitMix64.
    fn next_seeded(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let word = (self.state ^ (self.state >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let word = (word ^ (word >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        word ^ (word >> 31)
    }
}

/// The comma-separated numbers in an environment variable.
fn setting(name: &str) -> VecDeque<u64> {
    let text = std::env::var(name).unwrap_or_default();
    let number = |word: &str| match word.parse() {
        Ok(number) => number,
        Err(_) => panic!("{name} holds {word:?}, which is not a whole number"),
    };
    text.split_terminator(',').map(number).collect()
}
