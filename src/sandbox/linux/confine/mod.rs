//! The walls around a program: what it can see, and which system calls it can make.

mod bpf;
pub mod gate;
pub mod landlock;
pub mod namespaces;
pub mod seccomp;
mod syscalls;
pub mod view;

use std::path::Path;

use rustix::thread::{
    CapabilitiesSecureBits, CapabilitySet, CapabilitySets, set_capabilities,
    set_capabilities_secure_bits, set_no_new_privs,
};

use super::plan::Plan;
use crate::sandbox::Error;
use crate::sandbox::error::Step;

/// Shuts the calling process out of the host's files, and takes root's powers from it for good.
pub fn lock_in(plan: &Plan, workdir: &Path) -> Result<(), Error> {
    set_no_new_privs(true).step("give up gaining privileges")?;
    landlock::restrict(plan, workdir)?;
    // For root, `exec` would look like a gain of powers, and then make the program's addresses random
    // again. Other users can't set this, and need not.
    let _ = set_capabilities_secure_bits(CapabilitiesSecureBits::NO_ROOT);
    let none = CapabilitySets {
        effective: CapabilitySet::empty(),
        permitted: CapabilitySet::empty(),
        inheritable: CapabilitySet::empty(),
    };
    set_capabilities(None, none).step("give up capabilities")
}
