//! A world of the program's own: users, processes, network, IPC, and a root built from its view.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::fs::{self, File};
use std::io;
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use rustix::fs::{CWD, FileType, fstat};
use rustix::mount::{
    MountFlags, MountPropagationFlags, MoveMountFlags, OpenTreeFlags, UnmountFlags, mount,
    mount_change, move_mount, open_tree, unmount,
};
use rustix::process::{getegid, geteuid, pivot_root};
use rustix::thread::UnshareFlags;

use super::view::{DEVICES, View};
use crate::sandbox::error::Step;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::linux::sys;
use crate::sandbox::scratch::{self, BLOCK};
use crate::sandbox::{Error, Workdir};

/// Where a fresh working folder appears.
pub const WORKDIR: &str = "/testat-run";

/// The program's user and group, whoever runs the harness.
const ID: u32 = 1000;

/// The new root is put together on top of this folder, which every host has.
const BUILDING_SITE: &str = "/dev";

const STREAM_LINKS: [(&str, &str); 4] = [
    ("/dev/fd", "/proc/self/fd"),
    ("/dev/stdin", "/proc/self/fd/0"),
    ("/dev/stdout", "/proc/self/fd/1"),
    ("/dev/stderr", "/proc/self/fd/2"),
];

/// The runs of one keeper take turns in these namespaces. Seccomp lets them leave nothing there.
pub fn enter_as_keeper() -> Result<(), Error> {
    let user = geteuid().as_raw();
    let group = getegid().as_raw();
    let namespaces = UnshareFlags::NEWUSER | UnshareFlags::NEWNET | UnshareFlags::NEWIPC;
    sys::unshare(namespaces).step("create namespaces")?;
    for (file, content) in [
        ("setgroups", "deny".to_owned()),
        ("uid_map", format!("{ID} {user} 1")),
        ("gid_map", format!("{ID} {group} 1")),
    ] {
        fs::write(format!("/proc/self/{file}"), content).step(format_args!("write {file}"))?;
    }
    Ok(())
}

pub fn enter_as_init(plan: &Plan, workdir: &Path) -> Result<(), Error> {
    sys::unshare(UnshareFlags::NEWNS).step("create a mount namespace")?;
    let private = MountPropagationFlags::PRIVATE | MountPropagationFlags::REC;
    mount_change("/", private).step("part from the host's mounts")?;

    let parts = parts(plan, workdir)?;
    let kept = (!plan.has_private_workdir())
        .then(|| copy_mount(workdir))
        .transpose()?;
    mount_tmpfs(Path::new(BUILDING_SITE), "mode=755").step("create a root")?;
    for (path, part) in &parts {
        part.place(&on_site(path))
            .step(format_args!("provide {}", path.display()))?;
    }
    switch_root().step("switch to the new root")?;
    match kept {
        Some(folder) => attach(&folder, workdir),
        None => mount_tmpfs(workdir, &scratch_options(plan)),
    }
    .step("mount the working folder")
}

/// Something in the new root.
enum Part {
    Host(OwnedFd),
    Link(PathBuf),
    /// An empty folder on top of a hidden one.
    Cover,
    Folder,
    Proc,
}

/// Sorted by path, so that each part comes after those that it lies in.
fn parts(plan: &Plan, workdir: &Path) -> Result<BTreeMap<PathBuf, Part>, Error> {
    let mut view = View::of(plan);
    if let Workdir::Kept(as_given) = &plan.command.workdir {
        view.note_links_to(as_given);
    }
    let mut parts = BTreeMap::from([(workdir.into(), Part::Folder), ("/proc".into(), Part::Proc)]);
    for path in view.readable.into_iter().chain(DEVICES.map(PathBuf::from)) {
        parts.insert(path.clone(), Part::Host(copy_mount(&path)?));
    }
    for path in view.hidden {
        let part = match path.is_dir() {
            true => Part::Cover,
            false => Part::Host(copy_mount(Path::new("/dev/null"))?),
        };
        parts.insert(path, part);
    }
    let streams = STREAM_LINKS.map(|(path, target)| (path.into(), target.into()));
    // Named semaphores are files in there. This way they count as scratch, and go when the run does.
    let is_free = parts.keys().all(|path| !path.starts_with("/dev/shm"));
    let shared_memory = is_free.then(|| ("/dev/shm".into(), workdir.into()));
    let links = view.links.into_iter().chain(streams).chain(shared_memory);
    parts.extend(links.map(|(path, target)| (path, Part::Link(target))));
    Ok(parts)
}

impl Part {
    fn place(&self, path: &Path) -> io::Result<()> {
        if fs::symlink_metadata(path).is_err() {
            self.create(path)?;
        }
        let plain = MountFlags::NOSUID | MountFlags::NODEV | MountFlags::NOEXEC;
        match self {
            Part::Host(source) => attach(source, path),
            Part::Cover => mount_tmpfs(path, "mode=755"),
            Part::Proc => Ok(mount("proc", path, "proc", plain, None)?),
            Part::Link(_) | Part::Folder => Ok(()),
        }
    }

    fn create(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        match self {
            Part::Link(target) => symlink(target, path),
            Part::Host(source) if !FileType::from_raw_mode(fstat(source)?.st_mode).is_dir() => {
                File::create(path).map(drop)
            }
            _ => fs::create_dir(path),
        }
    }
}

fn on_site(path: &Path) -> PathBuf {
    Path::new(BUILDING_SITE).join(path.strip_prefix("/").unwrap_or(path))
}

/// Stacks the old root on top of the new one, and takes it off.
fn switch_root() -> io::Result<()> {
    std::env::set_current_dir(BUILDING_SITE)?;
    pivot_root(".", ".")?;
    unmount(".", UnmountFlags::DETACH)?;
    sys::make_read_only(File::open("/")?.as_fd())
}

/// A little more than the limit, so that a full folder shows as over it.
fn scratch_options(plan: &Plan) -> String {
    let with_folders = |(name, length): &(String, u64)| {
        scratch::cost(*length) + BLOCK * name.matches('/').count() as u64
    };
    let given: u64 = plan.files.iter().map(with_folders).sum();
    let size = given + plan.command.limits.scratch.min(1 << 50) + 2 * BLOCK;
    format!("mode=700,size={size},nr_inodes={}", size / BLOCK + 1)
}

fn copy_mount(path: &Path) -> Result<OwnedFd, Error> {
    let flags = OpenTreeFlags::OPEN_TREE_CLONE
        | OpenTreeFlags::OPEN_TREE_CLOEXEC
        | OpenTreeFlags::AT_RECURSIVE;
    open_tree(CWD, path, flags).step(format_args!("provide {}", path.display()))
}

fn attach(source: &OwnedFd, path: &Path) -> io::Result<()> {
    Ok(move_mount(
        source,
        "",
        CWD,
        path,
        MoveMountFlags::MOVE_MOUNT_F_EMPTY_PATH,
    )?)
}

fn mount_tmpfs(path: &Path, options: &str) -> io::Result<()> {
    let flags = MountFlags::NOSUID | MountFlags::NODEV;
    Ok(mount(
        "tmpfs",
        path,
        "tmpfs",
        flags,
        CString::new(options)?.as_c_str(),
    )?)
}
