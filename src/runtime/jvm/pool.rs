//! Lends out things that take far longer to warm up than to use.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// Whoever keeps one for longer has met a hard case, which must not hold up the others.
const PATIENCE: Duration = Duration::from_secs(1);

pub struct Pool<T> {
    state: Mutex<State<T>>,
    returned: Condvar,
}

struct State<T> {
    idle: Vec<T>,
    lent: usize,
    waiting: usize,
}

/// Dropping it gives back what `item` then holds.
pub struct Lease<'a, T> {
    pool: &'a Pool<T>,
    /// `None` asks the borrower to make a new one.
    pub item: Option<T>,
}

impl<T> Pool<T> {
    /// For each that is lent, one borrower waits, rather than make another.
    pub fn lease(&self) -> Lease<'_, T> {
        let mut state = self.state();
        if state.waiting < state.lent {
            state.waiting += 1;
            let is_due = |state: &mut State<T>| state.idle.is_empty() && state.lent > 0;
            let waited = self.returned.wait_timeout_while(state, PATIENCE, is_due);
            (state, _) = waited.unwrap_or_else(PoisonError::into_inner);
            state.waiting -= 1;
        }
        state.lent += 1;
        Lease {
            pool: self,
            item: state.idle.pop(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Self {
        Self {
            state: Mutex::new(State {
                idle: Vec::new(),
                lent: 0,
                waiting: 0,
            }),
            returned: Condvar::new(),
        }
    }
}

impl<T> Drop for Lease<'_, T> {
    fn drop(&mut self) {
        let mut state = self.pool.state();
        state.lent -= 1;
        state.idle.extend(self.item.take());
        self.pool.returned.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_comes_back_is_lent_again_and_what_stays_out_holds_nobody_up() {
        let pool = Pool::default();
        pool.lease().item = Some(7);
        let first = pool.lease();
        assert_eq!((first.item, pool.lease().item), (Some(7), None));
    }
}
