//! Times a command, and watches its memory.

use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use std::{fs, thread};

pub struct Measured {
    pub seconds: f64,
    /// Of the process itself, without its children. Zero where there is no `/proc`.
    pub peak_mib: u64,
    pub stdout: String,
}

pub fn measure(command: &mut Command) -> Measured {
    let started = Instant::now();
    let child = command
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the command starts");
    let (process, done) = (child.id(), AtomicBool::new(false));
    thread::scope(|scope| {
        let watcher = scope.spawn(|| {
            let mut peak = 0;
            while !done.load(Ordering::Relaxed) {
                peak = peak.max(peak_mib(process).unwrap_or(0));
                thread::sleep(Duration::from_millis(20));
            }
            peak
        });
        let output = child.wait_with_output().expect("the command ends");
        let seconds = started.elapsed().as_secs_f64();
        done.store(true, Ordering::Relaxed);
        assert!(output.status.success(), "{command:?} failed");
        let stdout = String::from_utf8_lossy(&output.stdout).into_owned();
        Measured {
            seconds,
            peak_mib: watcher.join().expect("the watcher ends"),
            stdout,
        }
    })
}

pub fn median_seconds(rounds: usize, mut command: impl FnMut(usize) -> Command) -> f64 {
    let mut seconds: Vec<f64> = (0..rounds)
        .map(|round| measure(&mut command(round)).seconds)
        .collect();
    seconds.sort_by(f64::total_cmp);
    seconds[rounds / 2]
}

pub fn peak_mib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let line = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(
        line.trim()
            .trim_end_matches(" kB")
            .parse::<u64>()
            .ok()?
            .div_ceil(1024),
    )
}
