//! Zip and jar files. A member is only unpacked when somebody reads it.

use std::fs::File;
use std::io::{BufReader, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex};

use zip::ZipArchive;
use zip::result::ZipError;

use super::Listing;
use crate::intake::fault::Fault;
use crate::intake::tree::{Content, Folder, Node};

const FIRST_MEMBER: &[u8] = b"PK\x03\x04";
const END_RECORD: &[u8] = b"PK\x05\x06";
/// The end record, with the longest comment that it can have.
const LONGEST_END: u64 = 22 + 0xffff;

pub fn list(mut file: File, listing: &mut Listing) -> Result<(), Fault> {
    listing
        .budget
        .check_members(announced_members(&mut file)?)?;
    let mut start = [0; 4];
    file.rewind()?;
    file.read_exact(&mut start)?;
    let archive = ZipArchive::new(BufReader::new(file))?;
    // In a file that was cut off, the last end record is that of a zip file stored inside it.
    if start == FIRST_MEMBER && archive.offset() > 0 {
        return Err(Fault::Corrupt);
    }
    let directory = archive.metadata();
    let archive = Arc::new(Mutex::new(archive));
    for index in 0..directory.len() {
        let member = directory.entry(index)?;
        let node = if member.is_dir() {
            Node::Folder(Folder::Listed(Arc::default()))
        } else if member.is_symlink() {
            Node::Link
        } else {
            Node::File(Content::InZip {
                archive: archive.clone(),
                index,
                size: member.size(),
            })
        };
        let name = member.name()?;
        listing.add_decoded(name.as_bytes(), name.as_bytes() != member.name_raw(), node)?;
    }
    Ok(())
}

/// Read first, because opening the archive loads its whole directory. It stops at 65,535.
fn announced_members(file: &mut File) -> Result<usize, Fault> {
    let mut end = Vec::new();
    file.seek(SeekFrom::Start(
        file.metadata()?.len().saturating_sub(LONGEST_END),
    ))?;
    file.take(LONGEST_END).read_to_end(&mut end)?;
    let record = end
        .windows(12)
        .rfind(|record| record.starts_with(END_RECORD))
        .ok_or(Fault::Corrupt)?;
    // Some tools put "see the 64-bit record" here for any archive, so only a large one is believed.
    let room = usize::try_from(file.metadata()?.len() / 46).unwrap_or(usize::MAX);
    Ok(room.min(u16::from_le_bytes([record[10], record[11]]).into()))
}

impl From<ZipError> for Fault {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            ZipError::InvalidPassword
            | ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Self::Encrypted,
            ZipError::UnsupportedArchive(cause) if cause.contains("AES") => Self::Encrypted,
            ZipError::CompressionMethodNotSupported(method) => Self::Unsupported(match method {
                12 => "bzip2".to_owned(),
                14 => "LZMA".to_owned(),
                other => format!("ZIP-{other}"),
            }),
            _ => Self::Corrupt,
        }
    }
}
