//! Arithmetic on the paths of a project. A folder's path is empty, or ends in `/`.

use crate::text::split_folder;

/// `a/b/`, `a/` and the empty path for `a/b/c.txt`, and for `a/b/` too.
pub fn folders_around(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(split_folder(path).0), |folder| {
        Some(split_folder(folder.strip_suffix('/')?).0)
    })
}

/// The innermost folder that holds all these paths.
pub fn common_folder<'a>(paths: impl IntoIterator<Item = &'a str>) -> &'a str {
    let folders = paths.into_iter().map(|path| split_folder(path).0);
    let shared = |one: &'a str, other: &'a str| {
        let mut around = folders_around(one);
        around
            .find(|folder| other.starts_with(folder))
            .unwrap_or("")
    };
    folders.reduce(shared).unwrap_or("")
}

/// Where `path` leads from `folder`. `None` if it leaves the project.
pub fn resolved(folder: &str, path: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(path.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            name => parts.push(name),
        }
    }
    Some(parts.join("/"))
}

/// The way from `folder` to `path`.
pub fn relative_path(folder: &str, path: &str) -> String {
    let shared = common_folder([folder, path]);
    let steps_up = folder[shared.len()..].matches('/').count();
    "../".repeat(steps_up) + &path[shared.len()..]
}

/// The folder from which `tail` leads to `path`, if `path` ends in it.
pub fn base_of<'a>(path: &'a str, tail: &str) -> Option<&'a str> {
    let base = path.strip_suffix(tail)?;
    (base.is_empty() || base.ends_with('/')).then_some(base)
}

/// Greater for a `path` that is fewer steps away from `folder`.
pub fn nearness(folder: &str, path: &str) -> (usize, isize) {
    let shared = common_folder([folder, path]).matches('/').count();
    let depth = path.matches('/').count() as isize;
    (shared, -depth)
}
