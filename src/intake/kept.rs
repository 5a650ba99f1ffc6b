//! The zip file in which a results folder keeps one upload.
//!
//! A tutor can unpack it by hand. Its last member lists the upload exactly, with what a zip file
//! can't say: two files of one name, a path that left its archive, or a file that was too large.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufReader, Seek, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::fault::Fault;
use super::tree::{Content, Folder, Item, Node};
use super::upload::Upload;
use super::{archive, limits};
use crate::model::Unusable;

const LISTING: &str = ".testat-upload.json";
/// Compressing a smaller file takes longer than it is worth.
const SMALL_FILE: u64 = 64 * 1024;

#[derive(Serialize, Deserialize)]
struct Listing {
    is_cut: bool,
    lines: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    name: String,
    depth: usize,
    recoded: bool,
    kind: Kind,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    /// `index` is its position in the zip file.
    File {
        index: usize,
        size: u64,
    },
    NotKept {
        size: u64,
    },
    Folder,
    Link,
    Stray,
}

impl Upload {
    pub fn write(&self, out: impl Write + Seek) -> io::Result<()> {
        let mut zip = ZipWriter::new(out);
        let mut names = HashSet::from([LISTING.to_owned()]);
        let mut lines = Vec::new();
        for member in &self.members {
            let kind = match &member.item.node {
                Node::File(Content::NotKept { size }) => Kind::NotKept { size: *size },
                Node::File(content) => {
                    let index = names.len() - 1;
                    let name = free_name(&member.path, &mut names);
                    let size = content.size().map_err(as_io_error)?;
                    zip.start_file(&name, packing(&name, size))?;
                    content.copy_to(&mut zip).map_err(as_io_error)?;
                    Kind::File { index, size }
                }
                Node::Folder(_) => Kind::Folder,
                Node::Link => Kind::Link,
                Node::Stray => Kind::Stray,
            };
            lines.push(Line {
                name: member.item.name.clone(),
                depth: member.depth,
                recoded: member.item.recoded,
                kind,
            });
        }
        let is_cut = self.is_cut;
        let listing = serde_json::to_vec(&Listing { is_cut, lines })?;
        zip.start_file(LISTING, packing(LISTING, listing.len() as u64))?;
        zip.write_all(&listing)?;
        zip.finish()?;
        Ok(())
    }

    /// Reads the list back from the file that [`Self::write`] made.
    pub fn read(path: &Path) -> io::Result<Self> {
        let (items, is_cut) = open(path)?;
        let upload = Self::list(&items, &HashSet::new()).map_err(|_| io::ErrorKind::InvalidData)?;
        Ok(Self { is_cut, ..upload })
    }
}

/// What lies at the top of the upload.
pub(super) fn read(path: &Path) -> Result<Vec<Item>, Unusable> {
    match open(path) {
        Ok((items, false)) => Ok(items),
        Ok((_, true)) => Err(Unusable::TooManyFiles {
            limit: limits::LISTED_FILES,
        }),
        Err(error) => Err(Fault::Host(error).about(&path.to_string_lossy())),
    }
}

fn open(path: &Path) -> io::Result<(Vec<Item>, bool)> {
    let mut zip = ZipArchive::new(BufReader::new(File::open(path)?))?;
    let text = io::read_to_string(zip.by_name(LISTING)?)?;
    let Listing { is_cut, lines } = serde_json::from_str(&text)?;
    if lines.iter().any(|line| line.depth > limits::FOLDER_DEPTH) {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let zip = Arc::new(Mutex::new(zip));
    let mut lines = lines.into_iter().peekable();
    Ok((items_at(0, &mut lines, &zip), is_cut))
}

fn items_at(
    depth: usize,
    lines: &mut std::iter::Peekable<std::vec::IntoIter<Line>>,
    zip: &Arc<Mutex<ZipArchive<BufReader<File>>>>,
) -> Vec<Item> {
    let mut items = Vec::new();
    while let Some(line) = lines.next_if(|line| line.depth == depth) {
        let node = match line.kind {
            Kind::File { index, size } => Node::File(Content::InZip {
                archive: Arc::clone(zip),
                index,
                size,
            }),
            Kind::NotKept { size } => Node::File(Content::NotKept { size }),
            Kind::Folder => Node::Folder(Folder::Listed(items_at(depth + 1, lines, zip).into())),
            Kind::Link => Node::Link,
            Kind::Stray => Node::Stray,
        };
        items.push(Item {
            name: line.name,
            recoded: line.recoded,
            node,
        });
    }
    items
}

/// A name that no other member has, and that can't lead out of the folder where it is unpacked.
fn free_name(path: &str, taken: &mut HashSet<String>) -> String {
    let parts = path.split('/').map(|part| match part {
        "" | "." | ".." => "_".to_owned(),
        _ => part.replace(['\\', ':'], "_"),
    });
    let mut name = Vec::from_iter(parts).join("/");
    while !taken.insert(name.clone()) {
        name.push('_');
    }
    name
}

fn packing(name: &str, size: u64) -> SimpleFileOptions {
    let options = SimpleFileOptions::default();
    if size < SMALL_FILE || archive::has_archive_name(name) {
        options.compression_method(CompressionMethod::Stored)
    } else {
        options.compression_level(Some(1))
    }
}

/// A full disk has to stay recognisable as one.
fn as_io_error(fault: Fault) -> io::Error {
    match fault {
        Fault::Host(error) => error,
        other => io::Error::other(other),
    }
}
