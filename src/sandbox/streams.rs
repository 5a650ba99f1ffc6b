//! The harness's side of stdin, stdout and stderr: a queue in, bounded buffers out.

use std::collections::VecDeque;

/// How much is moved at a time: the usual capacity of a pipe.
pub const CHUNK: usize = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Default)]
pub struct Streams {
    /// Input that the program's pipe has not taken yet.
    pub input: VecDeque<u8>,
    /// The pipe is to be closed once `input` is empty.
    pub input_closed: bool,
    stdout: Vec<u8>,
    stderr: Vec<u8>,
    received: u64,
    limit: u64,
    unannounced: bool,
}

impl Streams {
    /// Counts output from zero, up to `limit`.
    pub fn allow(&mut self, limit: u64) {
        self.received = 0;
        self.limit = limit;
    }

    /// Keeps as much of `bytes` as the limit leaves room for.
    pub fn receive(&mut self, stream: Stream, bytes: &[u8]) {
        let room = self.limit.saturating_sub(self.received);
        let kept = room.min(bytes.len() as u64) as usize;
        self.buffer(stream).extend_from_slice(&bytes[..kept]);
        self.received += bytes.len() as u64;
        self.unannounced |= kept > 0;
    }

    pub fn take(&mut self, stream: Stream) -> Vec<u8> {
        std::mem::take(self.buffer(stream))
    }

    /// Whether output has come since the last call, and is still there to be taken.
    pub fn announce(&mut self) -> bool {
        std::mem::take(&mut self.unannounced) && self.stdout.len() + self.stderr.len() > 0
    }

    pub fn received(&self) -> u64 {
        self.received
    }

    pub fn overflowed(&self) -> bool {
        self.received > self.limit
    }

    fn buffer(&mut self, stream: Stream) -> &mut Vec<u8> {
        match stream {
            Stream::Stdout => &mut self.stdout,
            Stream::Stderr => &mut self.stderr,
        }
    }
}
