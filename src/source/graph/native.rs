//! A C or C++ file needs what it includes, and the files that define what all of them use.

use std::collections::{BTreeSet, HashSet};

use super::files::Owner;
use super::search::{Offer, Walk};
use crate::source::outline::{Definition, Import, Kind, Starts};
use crate::source::paths::{base_of, folders_around, resolved};
use crate::text::{file_name, file_stem, split_folder};

pub fn follow(walk: &mut Walk, user: usize) {
    let path = walk.path(user);
    let (folder, _) = split_folder(&path);
    for import in &walk.graph.outline(user).imports {
        include(walk, folder, import);
    }
}

pub fn may_mean(import: &Import, path: &str) -> bool {
    let written = import.path.replace('\\', "/");
    !import.is_system && file_name(&written).eq_ignore_ascii_case(file_name(path))
}

/// The tests need a file that they include, even if it defines nothing that they use.
pub fn add_included(walk: &mut Walk, imports: &[Import]) {
    let home = walk.search.home;
    for import in imports.iter().filter(|import| !import.is_system) {
        let offer = |file: usize| Offer {
            file,
            is_near: split_folder(&walk.path(file)).0 == home,
            is_named: true,
        };
        let written = import.path.to_lowercase();
        let namesakes = walk.graph.with_name_of(&written);
        let offers = Vec::from_iter(namesakes.map(offer));
        walk.take_best(home, &offers);
    }
}

/// Letter case does not count, as it does not on Windows and macOS.
fn include(walk: &mut Walk, folder: &str, import: &Import) {
    let written = import.path.replace('\\', "/").to_lowercase();
    let beside = resolved(folder, &written).map(|path| path.to_lowercase());
    let mut offers = Vec::new();
    for file in walk.graph.with_name_of(&written) {
        let path = walk.path(file).to_lowercase();
        let is_near = Some(&path) == beside.as_ref();
        let is_students = walk.graph.owner(file) == Owner::Student;
        // Another week's `string.h` is not what `<string.h>` means.
        let may_be_far = !import.is_system || !is_students || walk.search.looks_far;
        if is_near || (may_be_far && base_of(&path, &written).is_some()) {
            offers.push(Offer {
                file,
                is_near,
                is_named: true,
            });
        }
    }
    // An upload may have lost its folders on the way, so that `../include/list.h` now lies beside its user.
    if offers.is_empty() && !import.is_system {
        let namesakes = walk.graph.with_name_of(&written);
        let mut flattened = namesakes.filter(|&file| split_folder(&walk.path(file)).0 == folder);
        if let Some(file) = flattened.next() {
            walk.take_best(
                folder,
                &[Offer {
                    file,
                    is_near: true,
                    is_named: true,
                }],
            );
        }
        return;
    }
    // The compiler looks beside the file first, whatever else has been included.
    let is_beside = |offer: &Offer| offer.is_near && walk.graph.owner(offer.file) != Owner::StandIn;
    if offers.iter().any(is_beside) {
        offers.retain(is_beside);
    }
    let Some(found) = walk.take_best(folder, &offers) else {
        return;
    };
    let path = walk.path(found);
    if Some(path.to_lowercase()) != beside {
        let mut around = folders_around(&path);
        let base = around.nth(written.matches('/').count()).unwrap_or_default();
        walk.search_in(base);
    }
}

/// Adds a file that the linker would miss. Returns whether there was one.
///
/// It takes one at a time, as each may define what would otherwise bring in a second version.
pub fn link_one_more(walk: &mut Walk) -> bool {
    let home = walk.search.home;
    // The offers already leave out what is barred.
    walk.is_for_course = false;
    next_offers(walk).is_some_and(|offers| walk.take_best(home, &offers).is_some())
}

/// The program's own folders are used up first, so that their files keep another project's out.
fn next_offers(walk: &Walk) -> Option<Vec<Offer>> {
    let is_own = |offer: &Offer| offer.is_near && walk.graph.owner(offer.file) != Owner::StandIn;
    let mut choices = offers_of_missing_definitions(walk);
    choices.extend(offers_beside_headers(walk));
    let first_near = choices.iter().position(|offers| offers.iter().any(is_own));
    choices.into_iter().nth(first_near.unwrap_or(0))
}

/// For each definition that is used and not yet linked, the files that have it.
fn offers_of_missing_definitions(walk: &Walk) -> Vec<Vec<Offer>> {
    let graph = walk.graph;
    let outlines = || walk.reach.files.iter().map(|&file| graph.outline(file));
    let used: BTreeSet<&String> = outlines().flat_map(|outline| &outline.uses).collect();
    let mut known: HashSet<&Definition> = outlines().flat_map(|own| &own.definitions).collect();
    let is_needed = |definition: &Definition| {
        let class = definition.class.as_ref();
        definition.kind != Kind::Class && class.is_none_or(|class| used.contains(class))
    };
    let mut choices = Vec::new();
    for name in &used {
        let definers = graph.defining(name);
        let definitions = definers
            .iter()
            .flat_map(|&file| &graph.outline(file).definitions);
        for definition in definitions {
            if definition.name == **name && is_needed(definition) && known.insert(definition) {
                let has_it = |file: &usize| graph.outline(*file).definitions.contains(definition);
                let files = definers.iter().copied().filter(has_it);
                let is_for_driver = is_wanted_by_driver(walk, name);
                let is_allowed =
                    |file: &usize| !is_for_driver || !walk.search.barred.contains(file);
                choices.extend(linkable(walk, files.filter(is_allowed), is_for_driver));
            }
        }
    }
    choices
}

/// `list.c` belongs to `list.h`, even if only a macro or an operator shows that.
fn offers_beside_headers(walk: &Walk) -> Vec<Vec<Offer>> {
    let graph = walk.graph;
    let is_source = |file: usize| graph.language.is_source(&graph.file(file).path);
    let headers = walk.reach.files.iter().filter(|&&file| !is_source(file));
    let choices = headers.filter_map(|&header| {
        let namesakes = graph.with_stem(file_stem(&graph.file(header).path));
        let is_served = namesakes
            .iter()
            .any(|&file| is_source(file) && walk.has(file));
        // A header that the task asks for is no way into another week's folder.
        let is_barred = |file: &usize| walk.search.barred.contains(file);
        let is_allowed =
            |file: &usize| is_barred(&header) || !is_barred(file) || driver(walk).is_none();
        let files = namesakes.iter().copied().filter(is_allowed);
        linkable(walk, files, false).filter(|_| !is_served)
    });
    choices.collect()
}

/// The course's file in which the program starts, if there is one.
fn driver(walk: &Walk) -> Option<usize> {
    let start = walk.search.roots.first().copied();
    start.filter(|&start| walk.graph.owner(start) != Owner::Student)
}

/// A file that has such a name may have a `main` too, which is then set aside.
fn is_wanted_by_driver(walk: &Walk, name: &str) -> bool {
    driver(walk).is_some_and(|driver| walk.graph.outline(driver).uses.contains(name))
}

/// `None` if none of `files` can be linked to the program.
fn linkable(
    walk: &Walk,
    files: impl Iterator<Item = usize>,
    may_have_main: bool,
) -> Option<Vec<Offer>> {
    let graph = walk.graph;
    let is_source = |file: usize| graph.language.is_source(&graph.file(file).path);
    let can_join = |&file: &usize| {
        let mut reached = walk.reach.files.iter();
        is_source(file)
            && (may_have_main || graph.starts(file) != Starts::Yes)
            && !reached.any(|&own| own == file || graph.clash(own, file))
    };
    let reached = Vec::from_iter(walk.reach.files.iter().map(|&file| walk.path(file)));
    let offer = |file: usize| {
        let path = walk.path(file);
        let (folder, _) = split_folder(&path);
        let namesakes = || {
            reached
                .iter()
                .filter(|own| file_stem(own) == file_stem(&path))
        };
        let has_header = namesakes().next().is_some();
        let has_source = namesakes().any(|own| graph.language.is_source(own));
        Offer {
            file,
            is_near: reached.iter().any(|own| split_folder(own).0 == folder),
            is_named: has_header && !has_source,
        }
    };
    let mut offers = Vec::from_iter(files.filter(can_join).map(offer));
    let may_look_far = walk.may_look_far(&offers);
    offers.retain(|offer| offer.is_near || offer.is_named || may_look_far);
    (!offers.is_empty()).then_some(offers)
}
