//! Tar files, plain or behind gzip.

use std::cell::Cell;
use std::io::{self, BufReader, Read};

use super::Listing;
use crate::intake::fault::Fault;
use crate::intake::tree::Node;

/// What may lie between two files. The tar crate holds long names in memory, whatever their length.
const HEADER_BYTES: u64 = 256 * 1024;

pub fn list(source: impl Read, listing: &mut Listing) -> Result<(), Fault> {
    let allowance = Cell::new(HEADER_BYTES);
    let mut archive = tar::Archive::new(Rationed {
        source: BufReader::new(source),
        allowance: &allowance,
    });
    for member in archive.entries()? {
        let mut member = member?;
        listing
            .budget
            .spend_bytes(HEADER_BYTES - allowance.get().min(HEADER_BYTES))?;
        let path = member.path_bytes().into_owned();
        let size = member.size();
        let kind = member.header().entry_type();
        if kind.is_file() || kind.is_contiguous() {
            allowance.set(size);
            listing.add_stream(&path, size, &mut member)?;
        } else if kind.is_dir() {
            listing.add_folder(&path)?;
        } else if !kind.is_pax_global_extensions() {
            listing.add(&path, Node::Link)?;
        }
        allowance.set(HEADER_BYTES);
    }
    // Only at its very end does gzip check its sum. Padding after that is harmless.
    match io::copy(&mut archive.into_inner(), &mut io::sink()) {
        Err(error) if error.to_string().contains("checksum") => Err(Fault::Corrupt),
        _ => Ok(()),
    }
}

/// A reader that fails once its allowance is used up.
struct Rationed<'a, R> {
    source: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let left = self.allowance.get().checked_sub(count as u64);
        self.allowance.set(left.ok_or(io::ErrorKind::InvalidData)?);
        Ok(count)
    }
}
