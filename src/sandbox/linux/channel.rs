//! Messages and file descriptors over a socket between two of our own processes.

use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer,
    SendAncillaryMessage, SendFlags, recvmsg, sendmsg,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

const ROOM_FOR_FDS: usize = rustix::cmsg_space!(ScmRights(4));

/// No step of the helper takes anywhere near this long, however busy the host is.
const PATIENCE: Duration = Duration::from_secs(120);

/// Each message is its length, which carries the descriptors, and then JSON.
#[derive(Debug, derive_more::From)]
#[from(OwnedFd)]
pub struct Channel(UnixStream);

impl Channel {
    pub fn pair() -> io::Result<(Channel, Channel)> {
        let (near, far) = UnixStream::pair()?;
        near.set_read_timeout(Some(PATIENCE))?;
        near.set_write_timeout(Some(PATIENCE))?;
        Ok((Channel(near), Channel(far)))
    }

    pub fn send(&self, message: &impl Serialize, fds: &[BorrowedFd]) -> io::Result<()> {
        self.send_frame(&serde_json::to_vec(message)?, fds)
    }

    pub fn send_frame(&self, bytes: &[u8], fds: &[BorrowedFd]) -> io::Result<()> {
        let frame = [&bytes.len().to_le_bytes(), bytes].concat();
        let mut room = [MaybeUninit::uninit(); ROOM_FOR_FDS];
        let mut attached = SendAncillaryBuffer::new(&mut room);
        attached.push(SendAncillaryMessage::ScmRights(fds));
        let parts = [IoSlice::new(&frame)];
        let sent = retry_on_intr(|| sendmsg(self, &parts, &mut attached, SendFlags::NOSIGNAL))?;
        self.send_bytes(&frame[sent..])
    }

    /// Gives `None` once the other side has hung up.
    pub fn receive<T: DeserializeOwned>(&self) -> io::Result<Option<(T, Vec<OwnedFd>)>> {
        let mut length = [0; size_of::<usize>()];
        let mut room = [MaybeUninit::uninit(); ROOM_FOR_FDS];
        let mut attached = RecvAncillaryBuffer::new(&mut room);
        let flags = RecvFlags::CMSG_CLOEXEC | RecvFlags::WAITALL;
        let parts = &mut [IoSliceMut::new(&mut length)];
        if retry_on_intr(|| recvmsg(self, parts, &mut attached, flags))?.bytes == 0 {
            return Ok(None);
        }
        let fds = match attached.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(fds)) => fds.collect(),
            _ => Vec::new(),
        };
        let json = self.receive_bytes(usize::from_le_bytes(length))?;
        Ok(Some((serde_json::from_slice(&json)?, fds)))
    }

    pub fn send_bytes(&self, bytes: &[u8]) -> io::Result<()> {
        (&self.0).write_all(bytes)
    }

    pub fn receive_bytes(&self, count: usize) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; count];
        (&self.0).read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Drops whatever the other side still sends.
    pub fn await_hang_up(&self) -> io::Result<()> {
        io::copy(&mut &self.0, &mut io::sink()).map(drop)
    }

    /// Looks to the other side as if this process had died, but still receives.
    pub fn hang_up(&self) {
        let _ = self.0.shutdown(Shutdown::Write);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}

impl From<Channel> for std::process::Stdio {
    fn from(channel: Channel) -> Self {
        OwnedFd::from(channel.0).into()
    }
}
