//! Spreads work over threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

/// `work` for each item, in the items' order whichever thread did it.
pub fn map<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take_and_work = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        indices
            .map_while(|index| Some((index, work(items.get(index)?))))
            .collect::<Vec<_>>()
    };
    let mut done = thread::scope(|scope| {
        // This thread works too, so a host that refuses more threads only makes grading slower.
        let spawn = |_| {
            thread::Builder::new()
                .spawn_scoped(scope, take_and_work)
                .ok()
        };
        let helpers: Vec<_> = (1..jobs.min(items.len())).filter_map(spawn).collect();
        let mut done = take_and_work();
        for helper in helpers {
            done.extend(
                helper
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}
