//! On Windows, the tree is a job object.

use std::io;
use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::null;
use std::time::Duration;

use windows_sys::Win32::Foundation::HANDLE;
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_EXTENDED_LIMIT_INFORMATION,
    JobObjectExtendedLimitInformation, SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::Threading::CREATE_SUSPENDED;

use crate::sandbox::tree::{Ending, Stdio};

// The documented `ResumeThread` needs a handle that `Child` does not give out.
#[link(name = "ntdll", kind = "raw-dylib")]
unsafe extern "system" {
    fn NtResumeProcess(process: HANDLE) -> i32;
}

/// A program and all that it starts.
pub struct Family {
    pub child: Child,
    job: OwnedHandle,
}

impl Family {
    pub fn start(command: &mut Command, _: Stdio) -> io::Result<Family> {
        // Without this variable, system libraries fail to load.
        command.envs(std::env::var_os("SystemRoot").map(|root| ("SystemRoot", root)));
        let job = new_job()?;
        // Suspended, it can't start a child before it is in the job.
        let mut child = command.creation_flags(CREATE_SUSPENDED).spawn()?;
        if let Err(error) = resume_in(&job, &child) {
            let _ = child.kill();
            return Err(error);
        }
        Ok(Family { child, job })
    }

    pub fn has_exited(&mut self) -> io::Result<bool> {
        Ok(self.child.try_wait()?.is_some())
    }

    pub fn end(&mut self) -> io::Result<Ending> {
        // SAFETY: the handle is open.
        succeeded(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        Ok(Ending {
            end: self.child.wait()?.into(),
            cpu: Duration::ZERO,
            peak_memory: 0,
        })
    }
}

/// Its processes end with testat, and a crash opens no window that would wait for a click.
fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the result is null or a handle that is ours alone.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    // SAFETY: the handle is open, and the pointer and the size describe `limits`.
    succeeded(unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            (&raw const limits).cast(),
            size_of_val(&limits) as u32,
        )
    })?;
    Ok(job)
}

fn resume_in(job: &OwnedHandle, child: &Child) -> io::Result<()> {
    // SAFETY: both handles are open.
    succeeded(unsafe { AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle()) })?;
    // SAFETY: the handle is open.
    match unsafe { NtResumeProcess(child.as_raw_handle()) } {
        0.. => Ok(()),
        status => Err(io::Error::other(format!("status {status:#x} on resuming"))),
    }
}

fn succeeded(result: i32) -> io::Result<()> {
    match result {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
