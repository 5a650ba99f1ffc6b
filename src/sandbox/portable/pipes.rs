//! Pipes that never block the harness, on hosts without a common way to poll them.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::sandbox::streams::{CHUNK, Stream, Streams};

/// How long a process that got away may keep the pipes open.
const LAST_OUTPUT: Duration = Duration::from_secs(1);

type Chunk = (Stream, Vec<u8>);

#[derive(Default)]
pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    output: Option<Receiver<Chunk>>,
}

impl Pipes {
    pub fn connect(child: &mut Child) -> io::Result<Pipes> {
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(stdin), Some(stdout), Some(stderr)) = pipes else {
            return Ok(Pipes::default());
        };
        let (input, queued) = mpsc::channel();
        let (for_stdout, output) = mpsc::sync_channel(1);
        let for_stderr = for_stdout.clone();
        thread::Builder::new().spawn(move || feed(stdin, &queued))?;
        thread::Builder::new().spawn(move || collect(stdout, Stream::Stdout, &for_stdout))?;
        thread::Builder::new().spawn(move || collect(stderr, Stream::Stderr, &for_stderr))?;
        Ok(Pipes {
            input: Some(input),
            output: Some(output),
        })
    }

    /// Returns whether any output came.
    pub fn pump(&mut self, streams: &mut Streams, patience: Duration) -> bool {
        let queued = Vec::from(std::mem::take(&mut streams.input));
        if let Some(input) = self.input.as_ref().filter(|_| !queued.is_empty()) {
            // This fails only if the program has closed stdin, as it may.
            let _ = input.send(queued);
        }
        if streams.input_closed {
            self.input = None;
        }
        let Some(output) = &self.output else {
            thread::sleep(patience);
            return false;
        };
        match output.recv_timeout(patience) {
            Ok((stream, bytes)) => {
                streams.receive(stream, &bytes);
                return true;
            }
            Err(RecvTimeoutError::Disconnected) => self.output = None,
            Err(RecvTimeoutError::Timeout) => {}
        }
        false
    }

    pub fn drain(&mut self, streams: &mut Streams) {
        let started = Instant::now();
        while self.output.is_some() && started.elapsed() < LAST_OUTPUT {
            self.pump(streams, LAST_OUTPUT);
        }
    }
}

fn feed(mut stdin: ChildStdin, queued: &Receiver<Vec<u8>>) -> io::Result<()> {
    queued.iter().try_for_each(|bytes| stdin.write_all(&bytes))
}

fn collect(mut pipe: impl Read, stream: Stream, output: &SyncSender<Chunk>) {
    let mut buffer = vec![0; CHUNK];
    loop {
        match pipe.read(&mut buffer) {
            Ok(count @ 1..) if output.send((stream, buffer[..count].to_vec())).is_ok() => {}
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            _ => return,
        }
    }
}
