//! Lets Ctrl-C end an attached program instead of the harness, which still has to tidy up.

use std::sync::atomic::{AtomicBool, Ordering};

static PRESSED: AtomicBool = AtomicBool::new(false);

/// Catches SIGINT for as long as it lives.
pub struct CtrlC {
    earlier: libc::sighandler_t,
}

impl CtrlC {
    pub fn catch() -> CtrlC {
        extern "C" fn note(_: i32) {
            PRESSED.store(true, Ordering::Relaxed);
        }
        PRESSED.store(false, Ordering::Relaxed);
        // SAFETY: the handler only stores to an atomic.
        let earlier = unsafe { libc::signal(libc::SIGINT, note as *const () as usize) };
        CtrlC { earlier }
    }

    pub fn was_pressed(&self) -> bool {
        PRESSED.load(Ordering::Relaxed)
    }
}

impl Drop for CtrlC {
    fn drop(&mut self) {
        // SAFETY: this puts back what was there before.
        unsafe { libc::signal(libc::SIGINT, self.earlier) };
    }
}
