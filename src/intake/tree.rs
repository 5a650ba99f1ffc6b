//! Folders on disk and the insides of archives as one kind of tree, whose files are read on demand.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::fault::Fault;
use super::limits::{Budget, KEPT_BYTES};
use super::names;

#[derive(Debug, Clone)]
pub struct Item {
    pub name: String,
    /// Whether the name was written in an old code page.
    pub recoded: bool,
    pub node: Node,
}

#[derive(Debug, Clone)]
pub enum Node {
    File(Content),
    Folder(Folder),
    /// A link, pipe or device. It is never opened.
    Link,
    /// A path that leaves its archive.
    Stray,
}

#[derive(Debug, Clone)]
pub enum Folder {
    OnDisk(PathBuf),
    Listed(Arc<[Item]>),
}

#[derive(Debug, Clone)]
pub enum Content {
    OnDisk(PathBuf),
    InZip {
        archive: Arc<Mutex<zip::ZipArchive<io::BufReader<File>>>>,
        index: usize,
        size: u64,
    },
    /// Copied out of an archive that can only be read from front to back.
    Spooled {
        spool: Arc<Mutex<File>>,
        start: u64,
        size: u64,
    },
    /// Too large for a results folder to keep. Only its size is known.
    NotKept {
        size: u64,
    },
}

impl Item {
    pub fn new(name: impl Into<String>, node: Node) -> Self {
        Self {
            name: name.into(),
            recoded: false,
            node,
        }
    }

    pub fn on_disk(path: PathBuf, kind: fs::FileType) -> Self {
        let name = path.file_name().unwrap_or_default();
        Self {
            recoded: name.to_str().is_none(),
            name: names::decode(name.as_encoded_bytes()),
            node: if kind.is_dir() {
                Node::Folder(Folder::OnDisk(path))
            } else if kind.is_file() {
                Node::File(Content::OnDisk(path))
            } else {
                Node::Link
            },
        }
    }

    pub fn folder(&self) -> Option<&Folder> {
        match &self.node {
            Node::Folder(folder) => Some(folder),
            _ => None,
        }
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match &self.node {
            Node::Folder(Folder::OnDisk(path)) | Node::File(Content::OnDisk(path)) => Some(path),
            _ => None,
        }
    }
}

impl Folder {
    /// Sorted by name.
    pub fn items(&self) -> io::Result<Vec<Item>> {
        let mut items = match self {
            Self::Listed(items) => items.to_vec(),
            Self::OnDisk(path) => path
                .read_dir()?
                .map(|child| {
                    child.and_then(|child| Ok(Item::on_disk(child.path(), child.file_type()?)))
                })
                .collect::<io::Result<_>>()?,
        };
        items.sort_by(|a, b| (&a.name, a.disk_path()).cmp(&(&b.name, b.disk_path())));
        Ok(items)
    }
}

impl Content {
    pub fn size(&self) -> Result<u64, Fault> {
        match self {
            Self::OnDisk(path) => Ok(path.metadata().map_err(Fault::Host)?.len()),
            Self::InZip { size, .. } | Self::Spooled { size, .. } | Self::NotKept { size } => {
                Ok(*size)
            }
        }
    }

    /// Writes [`Self::size`] bytes, or fails.
    pub fn copy_to(&self, target: &mut dyn Write) -> Result<(), Fault> {
        match self {
            Self::OnDisk(path) => {
                let mut file = File::open(path).map_err(Fault::Host)?;
                copy_exactly(&mut file, self.size()?, target)
            }
            Self::InZip {
                archive,
                index,
                size,
            } => copy_exactly(&mut locked(archive).by_index(*index)?, *size, target),
            Self::Spooled { spool, start, size } => {
                let mut spool = locked(spool);
                spool.seek(SeekFrom::Start(*start))?;
                copy_exactly(&mut (&*spool).take(*size), *size, target)
            }
            Self::NotKept { .. } => Err(Fault::TooLarge(KEPT_BYTES)),
        }
    }

    pub fn hash(&self) -> Result<String, Fault> {
        if let Self::NotKept { size } = self {
            return Ok(format!("{size} bytes"));
        }
        let mut hasher = blake3::Hasher::new();
        self.copy_to(&mut hasher)?;
        Ok(hasher.finalize().to_string())
    }

    /// As a file to seek in. A copy has no name, so even a killed run leaves none behind.
    pub fn to_file(&self, budget: &mut Budget) -> Result<File, Fault> {
        if let Self::OnDisk(path) = self {
            return File::open(path).map_err(Fault::Host);
        }
        budget.spend_bytes(self.size()?)?;
        let mut file = tempfile::tempfile().map_err(Fault::Host)?;
        self.copy_to(&mut file)?;
        file.rewind()?;
        Ok(file)
    }
}

/// Asking for one byte more makes a decoder check its sum, and shows a size that lies.
pub fn copy_exactly(source: &mut dyn Read, size: u64, target: &mut dyn Write) -> Result<(), Fault> {
    let copied = io::copy(&mut source.take(size.saturating_add(1)), target)?;
    if copied == size {
        Ok(())
    } else {
        Err(Fault::Corrupt)
    }
}

/// Every reader seeks first, so a lock that a panic left behind holds nothing stale.
pub fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
