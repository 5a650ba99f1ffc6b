//! 7z files.

use std::fs::File;
use std::io::{BufReader, Read};

use sevenz_rust2::{ArchiveEntry, ArchiveReader, EntryDecision, Error, Password};

use super::Listing;
use crate::intake::fault::Fault;
use crate::intake::tree::Node;

const DICTIONARY_KIB: usize = 300 * 1024;

pub fn list(file: File, listing: &mut Listing) -> Result<(), Fault> {
    let mut archive = ArchiveReader::new_with_memory_limit(
        BufReader::new(file),
        Password::empty(),
        DICTIONARY_KIB,
    )?;
    archive.set_thread_count(1);
    listing
        .budget
        .check_members(archive.archive().files.len())?;
    let mut added = Ok(());
    archive.for_each_entries_with_decision(|member, stream| {
        added = add(member, stream, listing);
        Ok(if added.is_ok() {
            EntryDecision::Continue
        } else {
            EntryDecision::Stop
        })
    })?;
    added
}

fn add(member: &ArchiveEntry, stream: &mut dyn Read, listing: &mut Listing) -> Result<(), Fault> {
    let path = member.name.as_bytes();
    if !member.is_directory && !is_link(member) {
        return listing.add_stream(path, member.size, stream);
    }
    // The decoder works through these bytes although nobody reads them.
    listing.budget.spend_bytes(member.size)?;
    if member.is_directory {
        listing.add_folder(path)
    } else {
        listing.add(path, Node::Link)
    }
}

/// The upper half of the attributes is a Unix mode.
fn is_link(member: &ArchiveEntry) -> bool {
    member.windows_attributes >> 16 & 0o170_000 == 0o120_000
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error, _) | Error::FileOpen(error, _) => error.into(),
            Error::PasswordRequired | Error::MaybeBadPassword(_) => Self::Encrypted,
            Error::UnsupportedCompressionMethod(method) if method.contains("AES") => {
                Self::Encrypted
            }
            Error::UnsupportedCompressionMethod(method) => Self::Unsupported(method),
            Error::MaxMemLimited { max_kb, .. } => Self::TooLarge(max_kb as u64 * 1024),
            _ => Self::Corrupt,
        }
    }
}
