//! How much one run may use.

use std::time::Duration;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Limits {
    pub cpu: Duration,
    pub memory: u64,
    pub output: u64,
    pub scratch: u64,
    pub processes: u32,
}

pub const MIB: u64 = 1 << 20;

impl Limits {
    pub const COMPILER: Self = Self {
        cpu: Duration::from_secs(30),
        memory: 1024 * MIB,
        output: MIB,
        scratch: 256 * MIB,
        processes: 256,
    };

    /// Only a program that sleeps or waits gets this far without using up its CPU time.
    pub fn wall(&self) -> Duration {
        self.cpu * 2 + Duration::from_secs(1)
    }
}

impl From<Limits> for crate::sandbox::Limits {
    fn from(limits: Limits) -> Self {
        let Limits {
            cpu,
            memory,
            output,
            scratch,
            processes,
        } = limits;
        Self {
            cpu,
            wall: limits.wall(),
            memory,
            output,
            scratch,
            tasks: processes,
        }
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            cpu: Duration::from_secs(2),
            memory: 256 * MIB,
            output: MIB,
            scratch: 64 * MIB,
            processes: 128,
        }
    }
}
