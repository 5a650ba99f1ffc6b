//! A Python file needs the modules that it imports, and the packages around those.

use super::files::Owner;
use super::search::{Offer, Walk};
use crate::source::library::is_python_module;
use crate::source::outline::Import;
use crate::source::paths::{base_of, folders_around};
use crate::text::split_folder;

const PACKAGE_FILE: &str = "__init__.py";

pub fn follow(walk: &mut Walk, user: usize) {
    for one in &walk.graph.outline(user).imports {
        import(walk, Some(user), one);
    }
}

/// Adds what an import in `user` loads, and returns the module that it names. A suite is no `user`.
pub fn import(walk: &mut Walk, user: Option<usize>, import: &Import) -> Option<usize> {
    let user_path = user.map_or(walk.search.home.to_owned(), |user| walk.path(user));
    let (folder, _) = split_folder(&user_path);
    let dots = import.path.len() - import.path.trim_start_matches('.').len();
    let (module, base) = if dots > 0 {
        let base = folders_around(folder).nth(dots - 1)?;
        let top = top_package(walk, base);
        walk.search_in(folders_around(top).nth(1).unwrap_or(top));
        (None, base.to_owned())
    } else {
        let (module, base) = find(walk, folder, import)?;
        walk.search_in(&base);
        (Some(module), base)
    };
    for tail in targets(import).iter().chain(&packages(import)) {
        if let Some(file) = lying_at(walk, &format!("{base}{tail}")) {
            walk.add(file);
        }
    }
    module
}

/// `cart` for `import shop.cart`, and for `from shop import cart`.
pub fn without_package(import: &Import) -> Vec<Import> {
    let mut parts = import.path.split('.');
    if parts
        .next()
        .is_none_or(|first| first.is_empty() || is_python_module(first))
    {
        return Vec::new();
    }
    match parts.next_back() {
        Some(last) => vec![Import::of(last)],
        None => import.names.iter().map(|name| Import::of(name)).collect(),
    }
}

pub fn may_mean(import: &Import, path: &str) -> bool {
    let mut targets = targets(import).into_iter();
    targets.any(|tail| base_of(path, &tail).is_some())
}

/// The file that an absolute import in `folder` means, and the folder from which it leads there.
fn find(walk: &mut Walk, folder: &str, import: &Import) -> Option<(usize, String)> {
    let graph = walk.graph;
    let home = walk.search.home;
    let is_standard = is_python_module(import.package());
    let mut found: Vec<(Offer, String)> = Vec::new();
    for tail in targets(import) {
        for file in graph.with_name_of(&tail) {
            let path = walk.path(file);
            let Some(base) = base_of(&path, &tail).filter(|_| !walk.is_barred(file)) else {
                continue;
            };
            // Python itself looks only beside the script, and only there can a file hide one of its modules.
            let is_near = base == home;
            let is_courses = graph.owner(file) == Owner::Course;
            let is_known = found.iter().any(|(_, other)| other == base);
            if (is_near || is_courses || !is_standard) && !is_known {
                let offer = Offer {
                    file,
                    is_near,
                    is_named: true,
                };
                found.push((offer, base.to_owned()));
            }
        }
    }
    let is_at_home = |offer: &Offer| offer.is_near && graph.owner(offer.file) != Owner::StandIn;
    if found.iter().any(|(offer, _)| is_at_home(offer)) {
        found.retain(|(offer, _)| is_at_home(offer));
    }
    let offers = Vec::from_iter(found.iter().map(|(offer, _)| *offer));
    let best = walk.take_best(folder, &offers)?;
    let (_, base) = found.into_iter().find(|(offer, _)| offer.file == best)?;
    Some((best, base))
}

/// The paths at which the imported module, or a module that is taken from it, would lie.
fn targets(import: &Import) -> Vec<String> {
    let module = import.path.trim_start_matches('.').replace('.', "/");
    let inner = |name: &String| match module.is_empty() {
        true => name.clone(),
        false => format!("{module}/{name}"),
    };
    let modules = Some(module.clone()).filter(|module| !module.is_empty());
    let modules = modules.into_iter().chain(import.names.iter().map(inner));
    let spellings = |module| [format!("{module}/{PACKAGE_FILE}"), format!("{module}.py")];
    modules.flat_map(spellings).collect()
}

/// The files of the packages that Python loads on its way to the module.
fn packages(import: &Import) -> Vec<String> {
    let module = import.path.trim_start_matches('.').replace('.', "/");
    let is_relative = import.path.starts_with('.');
    let folders = folders_around(&module).filter(|folder| is_relative || !folder.is_empty());
    Vec::from_iter(folders.map(|folder| format!("{folder}{PACKAGE_FILE}")))
}

/// The outermost package that `folder` is part of.
fn top_package<'a>(walk: &Walk, folder: &'a str) -> &'a str {
    let is_package = |folder: &&str| lying_at(walk, &format!("{folder}{PACKAGE_FILE}")).is_some();
    let around = folders_around(folder).skip(1);
    around.take_while(is_package).last().unwrap_or(folder)
}

/// The course's file comes before a student's copy of it, and both before a stand-in.
fn lying_at(walk: &Walk, path: &str) -> Option<usize> {
    let here = walk.graph.with_name_of(path);
    let here = here.filter(|&file| walk.path(file) == path);
    here.max_by_key(|&file| (walk.has(file), walk.graph.owner(file) != Owner::StandIn))
}
