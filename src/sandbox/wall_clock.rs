//! Wall time that a busy or suspended host does not use up.

use std::time::Duration;

/// The harness looks every few milliseconds, so a longer gap means that it was suspended itself.
const LONGEST_GAP: Duration = Duration::from_millis(250);

/// Asking the host how long each thread had to wait is too dear to do at every look.
const REFUND_EVERY: Duration = Duration::from_millis(100);

/// However busy the host is, a run ends after this many times its limit.
const MOST_STRETCH: u32 = 30;

#[derive(Default)]
pub struct WallClock {
    elapsed: Duration,
    refunded: Duration,
    refunded_at: Duration,
}

impl WallClock {
    pub fn advance(&mut self, gap: Duration) {
        self.elapsed += gap.min(LONGEST_GAP);
    }

    pub fn refund(&mut self, time: Duration) {
        self.refunded = (self.refunded + time).min(self.elapsed);
    }

    /// Unlike a refund, this does not count towards [`MOST_STRETCH`] either.
    pub fn forget(&mut self, time: Duration) {
        self.elapsed = self.elapsed.saturating_sub(time).max(self.refunded);
    }

    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// Whether `limit` is used up. `starved` tells the time spent waiting for a core since it was last asked.
    pub fn exceeds(&mut self, limit: Duration, starved: impl FnOnce() -> Duration) -> bool {
        if self.counted() > limit || self.elapsed >= self.refunded_at + REFUND_EVERY {
            self.refund(starved());
            self.refunded_at = self.elapsed;
        }
        self.counted() > limit || self.elapsed > limit.saturating_mul(MOST_STRETCH)
    }

    fn counted(&self) -> Duration {
        self.elapsed - self.refunded
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMIT: Duration = Duration::from_secs(1);
    const GAP: Duration = Duration::from_millis(100);

    fn looks_until_timeout(gap: Duration, starved: Duration) -> usize {
        let mut clock = WallClock::default();
        let timed_out = |_: &usize| {
            clock.advance(gap);
            clock.exceeds(LIMIT, || starved)
        };
        (1..).find(timed_out).unwrap()
    }

    #[test]
    fn waiting_for_a_core_does_not_count() {
        assert_eq!(looks_until_timeout(GAP, Duration::ZERO), 11);
        assert_eq!(looks_until_timeout(GAP, GAP / 2), 21);
    }

    #[test]
    fn a_program_that_never_gets_a_core_still_ends() {
        assert_eq!(looks_until_timeout(GAP, GAP), 301);
    }

    #[test]
    fn an_hour_with_the_lid_closed_is_no_timeout() {
        assert!(looks_until_timeout(Duration::from_secs(3600), Duration::ZERO) > 1);
    }
}
