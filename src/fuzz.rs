//! A seeded mutation fuzzer for the tests. Each parser has a test named `fuzzing_…` that calls it.
//!
//! It makes a few hundred runs, or goes on for `TESTAT_FUZZ_SECONDS`. `TESTAT_FUZZ_SEED` picks other runs.

use std::panic::{self, AssertUnwindSafe};
use std::time::{Duration, Instant};

const QUICK_RUNS: u64 = 200;
const LONGEST_INPUT: usize = 16 * 1024;
/// What parsers tend to stumble over, with `|` between.
const SPLINTERS: &[u8] = b"\0|\n|\r|\t| |\"|'|,|;|.|..|/|\\|_|-|:|=|%|[|]|{|}|0|-1|1e308|nan|65535|\
    99999999999999999999|9223372036854775807|\xff|\xff\xff\xff\xff|\xef\xbb\xbf|\xff\xfe|\xc3\xa4|\xc4\xb0|\xcc\x88|\xf0\x9f\x98\x80";

/// Feeds `parse` damaged copies of `samples`, and shows the input if it panics.
pub fn fuzz(samples: &[impl AsRef<[u8]>], parse: impl Fn(&[u8])) {
    let setting = |name| {
        std::env::var(name)
            .ok()
            .map(|value| value.parse::<u64>().expect(name))
    };
    let end =
        setting("TESTAT_FUZZ_SECONDS").map(|seconds| Instant::now() + Duration::from_secs(seconds));
    let mut mutator = Mutator {
        state: setting("TESTAT_FUZZ_SEED").unwrap_or(2026),
        samples: samples.iter().map(AsRef::as_ref).collect(),
    };
    let mut runs = 0;
    while end.map_or(runs < QUICK_RUNS, |end| Instant::now() < end) {
        let input = mutator.next_input();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| parse(&input)));
        assert!(
            outcome.is_ok(),
            "run {runs} panicked on b\"{}\"",
            input.escape_ascii()
        );
        runs += 1;
    }
    println!("{runs} runs");
}

pub fn fuzz_text(samples: &[&str], parse: impl Fn(&str)) {
    fuzz(samples, |bytes| parse(&String::from_utf8_lossy(bytes)));
}

struct Mutator<'a> {
    state: u64,
    samples: Vec<&'a [u8]>,
}

impl<'a> Mutator<'a> {
    fn next_input(&mut self) -> Vec<u8> {
        let mut input = self.sample().to_vec();
        let most_changes = 1 << self.below(5);
        for _ in 0..=self.below(most_changes) {
            self.mutate(&mut input);
            input.truncate(LONGEST_INPUT);
        }
        input
    }

    fn mutate(&mut self, input: &mut Vec<u8>) {
        let start = self.below(input.len() + 1);
        let end = input.len().min(start + self.below(12));
        let (replaced, piece) = match self.below(7) {
            0 => (start..end, Vec::new()),
            1 => (
                start..input.len().min(start + 1),
                vec![self.below(256) as u8],
            ),
            2 => (start..start, self.splinter()),
            3 => (start..end, self.splinter()),
            4 => (start..start, input[start..end].repeat(self.below(40))),
            5 => (start..end, self.excerpt()),
            _ => {
                // The same length, so that offsets in a binary format still hold.
                let piece = self.splinter();
                (start..input.len().min(start + piece.len()), piece)
            }
        };
        input.splice(replaced, piece);
    }

    fn sample(&mut self) -> &'a [u8] {
        let index = self.below(self.samples.len());
        self.samples[index]
    }

    fn excerpt(&mut self) -> Vec<u8> {
        let sample = self.sample();
        let start = self.below(sample.len() + 1);
        let length = self.below(80);
        sample[start..].iter().take(length).copied().collect()
    }

    fn splinter(&mut self) -> Vec<u8> {
        let splinters: Vec<&[u8]> = SPLINTERS.split(|byte| *byte == b'|').collect();
        splinters[self.below(splinters.len())].to_vec()
    }

    /// A linear congruential generator, whose high bits are good enough here.
    fn below(&mut self, bound: usize) -> usize {
        self.state = self
            .state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (self.state >> 33) as usize % bound
    }
}
