//! Spreads work over threads.

use std::sync::LazyLock;

use rayon::ThreadPoolBuilder;
use rayon::prelude::*;

/// `work` for each item, in the items' order whichever thread did it.
pub fn map<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = jobs.min(items.len());
    match (threads > 1).then(|| ThreadPoolBuilder::new().num_threads(threads).build()) {
        // One at a time, as one item may take a thousand times as long as the next.
        Some(Ok(pool)) => pool.install(|| items.par_iter().with_max_len(1).map(&work).collect()),
        // A host that refuses more threads only makes grading slower.
        _ => items.iter().map(work).collect(),
    }
}

/// Asking the system takes reading several files, so it is asked once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// How many results to hold at once, where each is large. It is enough to keep the threads busy.
pub const BATCH: usize = 32;
