//! The part of the host's files that a program gets to see. Both levels show the same part.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::LazyLock;

use crate::sandbox::linux::plan::Plan;

/// What compilers and runtimes need of the system, where it exists.
const SYSTEM: [&str; 8] = [
    "/usr",
    "/bin",
    "/lib",
    "/lib64",
    "/nix/store",
    "/etc/alternatives",
    "/etc/crypto-policies",
    "/etc/ld.so.cache",
];

/// Entries of `/etc` whose full names vary with the distribution and the version.
const ETC_PREFIXES: [&str; 2] = ["java", "ld-musl"];

pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// As many links as the kernel follows in one path.
const MOST_LINKS: usize = 40;

static SYSTEM_VIEW: LazyLock<View> = LazyLock::new(|| {
    let mut view = View::default();
    view.add(SYSTEM);
    view.add(versioned_settings());
    view
});

/// All paths in here are free of links. Of two that contain each other, the deeper one decides.
#[derive(Clone, Default)]
pub struct View {
    pub readable: BTreeSet<PathBuf>,
    /// Each of these lies in a readable folder.
    pub hidden: BTreeSet<PathBuf>,
    /// The links on the way to the readable paths, and their targets.
    pub links: BTreeMap<PathBuf, PathBuf>,
}

impl View {
    /// Looks at the system's folders now, so that processes forked later need not.
    pub fn study_system() {
        LazyLock::force(&SYSTEM_VIEW);
    }

    pub fn of(plan: &Plan) -> View {
        let mut view = SYSTEM_VIEW.clone();
        view.add(plan.command.readable.iter().chain([&plan.command.program]));
        let hidden = plan
            .hidden
            .iter()
            .filter_map(|path| path.canonicalize().ok());
        let is_exposed = |path: &PathBuf| !view.readable.contains(path) && view.shows(path);
        view.hidden = hidden.filter(is_exposed).collect();
        let is_needed = |path: &&PathBuf| !path.parent().is_some_and(|it| view.shows(it));
        view.readable = view.readable.iter().filter(is_needed).cloned().collect();
        view
    }

    /// Leaves out what does not exist.
    fn add(&mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) {
        for path in paths {
            let real = self.resolve(path.as_ref(), MOST_LINKS);
            self.readable.extend(real);
        }
    }

    fn shows(&self, path: &Path) -> bool {
        let is_named = |it: &&Path| self.readable.contains(*it) || self.hidden.contains(*it);
        path.ancestors()
            .find(is_named)
            .is_some_and(|it| self.readable.contains(it))
    }

    /// Makes `path` lead to the same place as on the host, without showing what is there.
    pub fn note_links_to(&mut self, path: &Path) {
        self.resolve(path, MOST_LINKS);
    }

    /// Like `canonicalize`, but notes each link that it follows.
    fn resolve(&mut self, path: &Path, links_left: usize) -> Option<PathBuf> {
        let mut real = PathBuf::new();
        for part in std::path::absolute(path).ok()?.components() {
            if part == Component::ParentDir {
                real.pop();
                continue;
            }
            let next = real.join(part);
            real = match fs::read_link(&next) {
                Ok(target) => {
                    let resolved = self.resolve(&real.join(&target), links_left.checked_sub(1)?)?;
                    self.links.insert(next, target);
                    resolved
                }
                Err(error) if error.raw_os_error() == Some(libc::EINVAL) => next,
                Err(_) => return None,
            };
        }
        Some(real)
    }
}

fn versioned_settings() -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    let is_needed = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        ETC_PREFIXES
            .iter()
            .any(|it| name.as_encoded_bytes().starts_with(it.as_bytes()))
    };
    entries.filter(is_needed).map(|entry| entry.path())
}
