//! How much may be unpacked. docs/platforms.md states these figures.

use super::fault::Fault;
use crate::model::MIB;

/// All source files of one submission together. They are held in memory.
pub const SOURCE_BYTES: u64 = 8 * MIB;
pub const SOURCE_FILES: usize = 1_000;
/// The files that a program may read. Each run gets a copy.
pub const DATA_BYTES: u64 = 16 * MIB;
pub const DATA_FILES: usize = 1_000;
/// Files and folders of one submission, not counting what lies in skipped folders.
pub const LISTED_FILES: usize = 10_000;
pub const FOLDER_DEPTH: usize = 32;
pub const ARCHIVE_DEPTH: usize = 4;
/// What a results folder keeps of one upload. Of a file that does not fit it keeps the name and the size.
pub const KEPT_BYTES: u64 = 1024 * MIB;
pub const KEPT_FILES: usize = 50_000;
/// For one file that is no archive. No program gets to read so large a file.
pub const KEPT_FILE_BYTES: u64 = 64 * MIB;

/// What is left to spend on archives. Nested ones share it, so they can't multiply it.
#[derive(Debug)]
pub struct Budget {
    bytes: u64,
    members: usize,
    spent_bytes: u64,
    spent_members: usize,
}

impl Budget {
    pub fn for_submission() -> Self {
        Self::new(256 * MIB, 50_000)
    }

    pub fn for_class() -> Self {
        Self::new(8192 * MIB, 500_000)
    }

    fn new(bytes: u64, members: usize) -> Self {
        Self {
            bytes,
            members,
            spent_bytes: 0,
            spent_members: 0,
        }
    }

    pub fn spend_bytes(&mut self, bytes: u64) -> Result<(), Fault> {
        if bytes > self.bytes - self.spent_bytes {
            return Err(Fault::TooLarge(self.bytes));
        }
        self.spent_bytes += bytes;
        Ok(())
    }

    pub fn spend_members(&mut self, members: usize) -> Result<(), Fault> {
        self.check_members(members)?;
        self.spent_members += members;
        Ok(())
    }

    pub fn check_members(&self, members: usize) -> Result<(), Fault> {
        if members > self.members - self.spent_members {
            return Err(Fault::TooManyFiles(self.members));
        }
        Ok(())
    }
}
