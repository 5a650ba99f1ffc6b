//! What `record` is about to write. Nothing reaches the disk until all of it is known.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::exercise::Case;
use crate::model::Fault;
use crate::store::write_atomically;
use crate::text::{clip, escape_invalid, printable};

const BACKUPS: &str = ".before-record";
const MOST_LINES_SHOWN: usize = 8;
const LONGEST_LINE_SHOWN: usize = 100;

#[derive(Default)]
pub struct Changes {
    /// Ready to print.
    pub report: Vec<String>,
    pub warnings: Vec<String>,
    pub(super) files: Vec<Rewrite>,
    /// Whether something that was there goes away.
    pub(super) replaces: bool,
}

pub(super) struct Rewrite {
    pub path: PathBuf,
    /// `None` for a new file.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// Reports that `what` goes from `old` to `new`, with the lines that differ.
    pub(super) fn tell(&mut self, what: &str, old: Option<&[u8]>, new: &[u8]) {
        self.replaces |= old.is_some();
        let state = if old.is_some() { "changed" } else { "new" };
        self.report.push(printable(&format!("{what}: {state}")));
        self.report.extend(difference(old.unwrap_or_default(), new));
    }

    /// Writes the files. If that replaces anything, it returns the folder that keeps the old ones.
    pub fn apply(&self, home: &Path) -> Result<Option<PathBuf>, Fault> {
        self.files.iter().try_for_each(Rewrite::check)?;
        let backup = self.replaces.then(|| self.back_up(home)).transpose();
        let backup = backup.map_err(Fault::during("keep the old files"))?;
        for file in &self.files {
            let action = format!("write {}", file.path.display());
            file.write().map_err(Fault::during(&action))?;
        }
        Ok(backup)
    }

    fn back_up(&self, home: &Path) -> io::Result<PathBuf> {
        let mut folders = (1u32..).map(|number| home.join(BACKUPS).join(number.to_string()));
        let folder = folders.find(|folder| !folder.exists()).unwrap_or_default();
        for file in self.files.iter().filter(|file| file.old.is_some()) {
            let parts = file.path.strip_prefix(home).unwrap_or(&file.path).iter();
            let stays_inside = |part: &&std::ffi::OsStr| Path::new(part).file_name().is_some();
            let copy = folder.join(parts.filter(stays_inside).collect::<PathBuf>());
            fs::create_dir_all(copy.parent().unwrap_or(&folder))?;
            fs::copy(&file.path, copy)?;
        }
        Ok(folder)
    }
}

impl Rewrite {
    fn check(&self) -> Result<(), Fault> {
        let is_protected = self
            .path
            .metadata()
            .is_ok_and(|found| found.permissions().readonly());
        let cause = if fs::read(&self.path).ok() != self.old {
            "has changed in the meantime"
        } else if is_protected {
            "is read-only"
        } else {
            return Ok(());
        };
        Err(Fault(format!(
            "{} {cause}, so nothing was written",
            self.path.display()
        )))
    }

    /// A link stays a link, and a private file stays private.
    fn write(&self) -> io::Result<()> {
        let path = self.path.canonicalize().unwrap_or(self.path.clone());
        let permissions = path.metadata().map(|found| found.permissions());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        write_atomically(&path, |out| out.write_all(&self.new))?;
        permissions.map_or(Ok(()), |permissions| {
            fs::set_permissions(&path, permissions)
        })
    }
}

pub(super) fn unsteady(who: &str, case: &Case) -> Fault {
    Fault(format!(
        "the {who} printed something else when it ran again for `{}`; it may depend on nothing but its input and its seed",
        case.name
    ))
}

/// The lines between the common start and the common end.
fn difference(old: &[u8], new: &[u8]) -> Vec<String> {
    let texts = [old, new].map(escape_invalid);
    let [old, new] = texts
        .each_ref()
        .map(|text| Vec::from_iter(text.split_inclusive('\n')));
    let start = old
        .iter()
        .zip(&new)
        .take_while(|(old, new)| old == new)
        .count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    let end = ends.take_while(|(old, new)| old == new).count();
    [('-', old), ('+', new)]
        .into_iter()
        .flat_map(|(sign, lines)| shown(sign, &lines[start..lines.len() - end]))
        .collect()
}

fn shown(sign: char, lines: &[&str]) -> Vec<String> {
    let show = |line: &&str| {
        let line = clip(line.trim_end_matches('\n'), LONGEST_LINE_SHOWN);
        format!("  {sign} {}", printable(&line))
    };
    let left_out = lines
        .len()
        .checked_sub(MOST_LINES_SHOWN)
        .filter(|&count| count > 0);
    let rest = left_out.map(|count| format!("  {sign} … and {count} more"));
    lines
        .iter()
        .take(MOST_LINES_SHOWN)
        .map(show)
        .chain(rest)
        .collect()
}
