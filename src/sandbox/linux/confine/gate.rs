//! Answers the system calls that the filter holds up.

use std::ffi::OsStr;
use std::fs::File;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Component, Path};

use super::syscalls::PATH_ARGUMENTS;

/// Readable while a call waits.
#[derive(derive_more::From)]
pub struct Gate(OwnedFd);

/// A call that waits for its answer.
pub struct Call(libc::seccomp_notif);

impl Gate {
    /// Gives `None` if the caller has died meanwhile.
    pub fn next_call(&self) -> Option<Call> {
        // SAFETY: the structure is plain numbers, and is the one that this request takes.
        unsafe {
            let mut call: libc::seccomp_notif = std::mem::zeroed();
            let result = libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_RECV,
                &mut call,
            );
            (result == 0).then_some(Call(call))
        }
    }

    /// Lets a new task pass. A change to a file's mode or times is never carried out, so what is
    /// read of its path decides only whether the program hears of a success or a refusal.
    pub fn answer(&self, call: &Call, workdir: &Path) {
        let (error, flags) = match call.path_address() {
            None => (0, libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32),
            Some(address) if call.names_file_in(workdir, address) => (0, 0),
            Some(_) => (-libc::EPERM, 0),
        };
        let mut answer = libc::seccomp_notif_resp {
            id: call.0.id,
            val: 0,
            error,
            flags,
        };
        // SAFETY: this is the structure that the request takes. It fails only if the caller has died.
        unsafe {
            libc::ioctl(
                self.0.as_raw_fd(),
                libc::SECCOMP_IOCTL_NOTIF_SEND,
                &mut answer,
            )
        };
    }
}

impl Call {
    pub fn is_new_task(&self) -> bool {
        self.path_address().is_none()
    }

    fn path_address(&self) -> Option<u64> {
        let number = i64::from(self.0.data.nr);
        let (_, argument) = PATH_ARGUMENTS.iter().find(|(call, _)| *call == number)?;
        Some(self.0.data.args[*argument])
    }

    fn names_file_in(&self, folder: &Path, address: u64) -> bool {
        let mut bytes = [0; libc::PATH_MAX as usize];
        let memory = File::open(format!("/proc/{}/mem", self.0.pid));
        let is_read = memory
            .and_then(|it| it.read_at(&mut bytes, address))
            .is_ok();
        let name = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        let path = folder.join(OsStr::from_bytes(name));
        is_read
            && path.starts_with(folder)
            && !path.components().any(|it| it == Component::ParentDir)
    }
}

impl AsFd for Gate {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
