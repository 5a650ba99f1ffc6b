//! Which files a program reaches from where it starts. Each language links its files in its own way.

mod files;
mod java;
mod native;
mod python;
mod search;

pub use files::{Graph, Owner};
pub use search::{Needs, Reach, Search};

use self::search::{Offer, Walk};
use super::library::is_library_name;
use super::outline::{Definition, Import, Kind};
use crate::model::Syntax;
use crate::text::{file_stem, split_folder};

impl Graph<'_> {
    pub fn reach(&self, search: &Search) -> Reach {
        let mut walk = Walk {
            graph: self,
            search,
            reach: Reach::default(),
            is_for_course: true,
        };
        for &root in search.roots {
            walk.add(root);
        }
        // Most programs are one file, which then need not be parsed at all.
        if self.all().len() == 1 && search.needs.is_empty() {
            return walk.reach;
        }
        meet_needs(&mut walk);
        let mut next = 0;
        loop {
            while let Some(&file) = walk.reach.files.get(next) {
                walk.is_for_course = self.owner(file) != Owner::Student;
                match self.syntax() {
                    Some(Syntax::Java) => java::follow(&mut walk, file),
                    Some(Syntax::Python) => python::follow(&mut walk, file),
                    Some(Syntax::C | Syntax::Cpp) => native::follow(&mut walk, file),
                    None => follow_words(&mut walk, file),
                }
                next += 1;
            }
            let is_linked = matches!(self.syntax(), Some(Syntax::C | Syntax::Cpp));
            if !is_linked || !native::link_one_more(&mut walk) {
                return walk.reach;
            }
        }
    }

    /// Whether one of the imports in `needs` could mean this file.
    pub fn is_imported_by(&self, file: usize, needs: &Needs) -> bool {
        let path = &self.file(file).path;
        let mut imports = needs.imports.iter();
        match self.syntax() {
            Some(Syntax::Python) => {
                let mut modules = needs.names.iter().map(|name| Import::of(name));
                imports.any(|import| python::may_mean(import, path))
                    || modules.any(|import| python::may_mean(&import, path))
            }
            Some(Syntax::C | Syntax::Cpp) => imports.any(|import| native::may_mean(import, path)),
            Some(Syntax::Java) => {
                let own = self.outline(file);
                imports.any(|import| import.path == own.package)
                    && needs.names.iter().any(|name| own.defines(name))
            }
            None => false,
        }
    }

    /// Whether the two can't be part of one program, as they define the same.
    pub fn clash(&self, one: usize, other: usize) -> bool {
        let [one, other] = [one, other].map(|file| self.outline(file));
        let is_exclusive = |definition: &&Definition| match self.syntax() {
            Some(Syntax::Java) => one.package == other.package,
            // Two files may each have a class or a constant of one name to themselves.
            Some(Syntax::C | Syntax::Cpp) => definition.kind == Kind::Function,
            Some(Syntax::Python) | None => false,
        };
        let mut exclusive = one.definitions.iter().filter(is_exclusive);
        exclusive.any(|definition| other.definitions.contains(definition))
    }
}

/// The course's code names what it wants, and does not know in which folder or package that lies.
fn meet_needs(walk: &mut Walk) {
    let graph = walk.graph;
    let search = walk.search;
    let mut called = Vec::new();
    if graph.syntax() == Some(Syntax::Python) {
        for import in &search.needs.imports {
            let found = python::import(walk, None, import);
            called.extend(found);
            // The student may have handed in a package's modules without their folder.
            for module in python::without_package(import)
                .iter()
                .filter(|_| found.is_none())
            {
                called.extend(python::import(walk, None, module));
            }
        }
    }
    for name in &search.needs.names {
        let offers = offers_of(walk, name);
        // A module beside the program comes before a function of its name in another folder.
        let is_at_home = |&file: &usize| split_folder(&walk.path(file)).0 == search.home;
        let has_module = graph.with_stem(name).iter().any(is_at_home)
            && offers.iter().all(|offer| !offer.is_near);
        let is_unknown = offers.is_empty() && !is_library_name(graph.syntax(), name);
        let may_be_a_module = has_module || is_unknown;
        called.extend(match graph.syntax() {
            Some(Syntax::Python) if may_be_a_module => {
                python::import(walk, None, &Import::of(name))
                    .or_else(|| walk.take_best(search.home, &offers))
            }
            _ => walk.take_best(search.home, &offers),
        });
    }
    if graph.syntax().is_some_and(Syntax::is_native) {
        native::add_included(walk, &search.needs.imports);
    }
    for file in called {
        if !walk.reach.called.contains(&file) {
            walk.reach.called.push(file);
        }
    }
}

/// The files that define `name`.
fn offers_of(walk: &Walk, name: &str) -> Vec<Offer> {
    let graph = walk.graph;
    let is_library = is_library_name(graph.syntax(), name);
    let offer = |&file: &usize| Offer {
        file,
        is_near: split_folder(&walk.path(file)).0 == walk.search.home,
        is_named: file_stem(&graph.file(file).path) == name,
    };
    let is_function_or_class = |offer: &Offer| {
        let mut definitions = graph.outline(offer.file).definitions.iter();
        definitions.any(|own| own.name == name && !own.is_variable())
    };
    let definers = graph.defining(name).iter();
    let definers = definers.filter(|&&file| !walk.is_barred(file)).map(offer);
    let (mut offers, variables): (Vec<Offer>, Vec<Offer>) =
        definers.partition(is_function_or_class);
    // Many a script has a variable called `sum` or `list`.
    if offers.is_empty() && !is_library {
        offers = variables;
    }
    offers.retain(|offer| offer.is_near || !is_library);
    offers
}

/// Without a grammar, a file needs each other file whose name it mentions.
fn follow_words(walk: &mut Walk, user: usize) {
    let graph = walk.graph;
    let path = walk.path(user);
    let (folder, _) = split_folder(&path);
    for word in &graph.outline(user).uses {
        let offer = |&file: &usize| Offer {
            file,
            is_near: walk.path(file).starts_with(folder),
            is_named: true,
        };
        let mut offers = Vec::from_iter(graph.with_stem(word).iter().map(offer));
        let may_look_far = walk.may_look_far(&offers);
        offers.retain(|offer| (offer.is_near || may_look_far) && word != "main");
        walk.take_best(folder, &offers);
    }
}
