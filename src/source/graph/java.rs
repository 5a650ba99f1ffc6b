//! A Java file needs the files that declare the types which it names and can see.

use super::files::Owner;
use super::search::{Offer, Walk};
use crate::source::outline::Outline;
use crate::text::{file_stem, split_folder};

pub fn follow(walk: &mut Walk, user: usize) {
    let graph = walk.graph;
    let outline = graph.outline(user);
    let path = walk.path(user);
    let (folder, _) = split_folder(&path);
    let is_students = |file: usize| graph.owner(file) == Owner::Student;
    for name in &outline.uses {
        let mut offers = Vec::new();
        for &file in graph.defining(name) {
            let theirs = graph.outline(file);
            // The course's classes without a package are put into each of the student's packages.
            let is_everywhere =
                |file: usize| !is_students(file) && graph.outline(file).package.is_empty();
            if !(is_everywhere(user) || is_everywhere(file) || sees(outline, &theirs.package, name))
            {
                continue;
            }
            let their_path = walk.path(file);
            let has_same_root = theirs.source_root(&their_path) == outline.source_root(&path);
            offers.push(Offer {
                file,
                is_near: has_same_root
                    || split_folder(&their_path).0 == folder
                    || !is_students(file),
                is_named: file_stem(&their_path) == name,
            });
        }
        let may_look_far = walk.may_look_far(&offers);
        offers.retain(|offer| offer.is_near || may_look_far);
        walk.take_best(folder, &offers);
    }
}

/// Whether `name` in the code of `user` can mean the type of that name in `package`.
fn sees(user: &Outline, package: &str, name: &str) -> bool {
    let full_name = format!("{package}.{name}");
    let imports = || user.imports.iter().map(|import| import.path.as_str());
    let is_imported = imports().any(|path| {
        let rest = path.strip_prefix(&full_name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    });
    let is_imported_from_elsewhere = imports().any(|path| path.ends_with(&format!(".{name}")));
    if is_imported || is_imported_from_elsewhere {
        return is_imported;
    }
    let is_opened = imports().any(|path| path.strip_suffix(".*") == Some(package));
    let may_be_spelt_out = package.split('.').all(|part| user.uses.contains(part));
    package == user.package || is_opened || may_be_spelt_out
}
