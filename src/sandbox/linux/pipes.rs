//! The harness's ends of a program's three pipes. None of them ever blocks.

use std::io::{self, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::os::fd::{BorrowedFd, OwnedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::io::{ioctl_fionbio, ioctl_fionread};

use super::activity::PipeId;
use super::sys;
use crate::sandbox::streams::{CHUNK, Stream, Streams};

/// The default has no pipes, as for an attached program.
#[derive(Default)]
pub struct Pipes {
    stdin: Option<PipeWriter>,
    outputs: Vec<(Stream, PipeReader)>,
    buffer: Vec<u8>,
}

impl Pipes {
    /// Also gives the program's ends.
    pub fn new() -> io::Result<(Pipes, [OwnedFd; 3])> {
        let (their_stdin, stdin) = io::pipe()?;
        let (stdout, their_stdout) = io::pipe()?;
        let (stderr, their_stderr) = io::pipe()?;
        ioctl_fionbio(&stdin, true)?;
        ioctl_fionbio(&stdout, true)?;
        ioctl_fionbio(&stderr, true)?;
        let pipes = Pipes {
            stdin: Some(stdin),
            outputs: vec![(Stream::Stdout, stdout), (Stream::Stderr, stderr)],
            buffer: vec![0; CHUNK],
        };
        Ok((
            pipes,
            [their_stdin.into(), their_stdout.into(), their_stderr.into()],
        ))
    }

    /// Waits until a pipe or `also` is ready, and moves what it can. Returns whether `also` is ready.
    pub fn pump(
        &mut self,
        streams: &mut Streams,
        also: BorrowedFd,
        patience: Duration,
    ) -> io::Result<bool> {
        self.write(streams)?;
        let mut fds = vec![PollFd::new(&also, PollFlags::IN)];
        fds.extend(
            self.outputs
                .iter()
                .map(|(_, pipe)| PollFd::new(pipe, PollFlags::IN)),
        );
        let backed_up = self.stdin.as_ref().filter(|_| !streams.input.is_empty());
        fds.extend(backed_up.map(|pipe| PollFd::new(pipe, PollFlags::OUT)));
        sys::poll(&mut fds, patience)?;
        let is_ready = !fds[0].revents().is_empty();
        self.read(streams)?;
        Ok(is_ready)
    }

    /// Collects what is left in the pipes, without waiting for more.
    pub fn drain(&mut self, streams: &mut Streams) -> io::Result<()> {
        while self.read(streams)? && !streams.overflowed() {}
        Ok(())
    }

    /// Names the stdin pipe if it is open and all that was put into it has been read.
    pub fn empty_stdin(&self) -> Option<PipeId> {
        let stdin = self
            .stdin
            .as_ref()
            .filter(|it| ioctl_fionread(it) == Ok(0))?;
        let stat = rustix::fs::fstat(stdin).ok()?;
        Some(PipeId(stat.st_dev, stat.st_ino))
    }

    fn write(&mut self, streams: &mut Streams) -> io::Result<()> {
        while let Some(stdin) = self.stdin.as_mut().filter(|_| !streams.input.is_empty()) {
            match stdin.write(streams.input.as_slices().0) {
                Ok(count) => drop(streams.input.drain(..count)),
                Err(error) if error.kind() == ErrorKind::WouldBlock => return Ok(()),
                Err(error) if error.kind() == ErrorKind::BrokenPipe => self.stdin = None,
                Err(error) => return Err(error),
            }
        }
        streams.input.clear();
        if streams.input_closed {
            self.stdin = None;
        }
        Ok(())
    }

    /// Reads once from each pipe. Returns whether anything came.
    fn read(&mut self, streams: &mut Streams) -> io::Result<bool> {
        let before = streams.received();
        let mut closed = Vec::new();
        for (stream, pipe) in &mut self.outputs {
            match pipe.read(&mut self.buffer) {
                Ok(0) => closed.push(*stream),
                Ok(count) => streams.receive(*stream, &self.buffer[..count]),
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                Err(error) => return Err(error),
            }
        }
        self.outputs.retain(|(stream, _)| !closed.contains(stream));
        Ok(streams.received() > before)
    }
}
