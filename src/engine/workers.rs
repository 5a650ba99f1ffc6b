//! The one pool of threads that all work is spread over.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How many results to hold at once, where each is large. It is enough to keep the threads busy.
pub const BATCH: usize = 32;

/// `None` if the host refuses more threads, which only makes grading slower.
static POOL: OnceLock<Option<ThreadPool>> = OnceLock::new();
static MOST_JOBS: AtomicUsize = AtomicUsize::new(0);

/// Makes room for more jobs than there are cores. It has to come before the first [`map`].
pub fn allow(jobs: usize) {
    MOST_JOBS.fetch_max(jobs, Ordering::Relaxed);
}

/// `work` for each item, at most `jobs` at a time, in the items' order whichever thread did it.
pub fn map<T: Sync, R: Send>(items: &[T], jobs: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let threads = jobs.min(items.len());
    let Some(pool) = (threads > 1).then(pool).flatten() else {
        return items.iter().map(work).collect();
    };
    let next = AtomicUsize::new(0);
    let done = Mutex::new(Vec::with_capacity(items.len()));
    // One at a time, as one item may take a thousand times as long as the next.
    let take_items = || {
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item);
            done.lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push((index, result));
        }
    };
    pool.scope(|scope| (0..threads).for_each(|_| scope.spawn(|_| take_items())));
    let mut done = done.into_inner().unwrap_or_else(PoisonError::into_inner);
    done.sort_unstable_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

fn pool() -> Option<&'static ThreadPool> {
    let start = || {
        let threads = cores().max(MOST_JOBS.load(Ordering::Relaxed));
        ThreadPoolBuilder::new().num_threads(threads).build().ok()
    };
    POOL.get_or_init(start).as_ref()
}

/// Asking the system takes reading several files, so it is asked once.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES
}
