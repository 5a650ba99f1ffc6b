//! Which file uses which, following each name through re-exports to the file that defines it.

use std::collections::{BTreeMap, BTreeSet};

use syn::visit::{self, Visit};
use syn::{Item, UseTree};

use super::sources;

type Path = Vec<String>;

pub struct Imports(BTreeMap<Path, Names>);

/// What one file defines, imports and mentions.
#[derive(Default)]
struct Names {
    defined: BTreeSet<String>,
    /// Each ends in the name that it brings in, or in `*`.
    imported: Vec<Path>,
    mentioned: Vec<Path>,
}

impl Imports {
    pub fn read() -> Self {
        let files = sources().map(|source| {
            let (mut names, syntax) = (Names::default(), source.syntax());
            names.defined = syntax.items.iter().filter_map(name_of).collect();
            names.visit_file(&syntax);
            (source.module, names)
        });
        Self(files.collect())
    }

    pub fn edges(&self) -> BTreeSet<(Path, Path)> {
        let mut edges = BTreeSet::new();
        for (file, names) in &self.0 {
            let paths = names.imported.iter().chain(&names.mentioned);
            let used = paths.filter_map(|path| self.home(file, path));
            edges.extend(
                used.filter(|used| used != file)
                    .map(|used| (file.clone(), used)),
            );
        }
        edges
    }

    /// The file that defines what `path` names in `module`, unless that is a module or foreign.
    fn home(&self, module: &[String], path: &[String]) -> Option<Path> {
        let (first, rest) = path.split_first()?;
        let child = [module, &path[..1]].concat();
        match first.as_str() {
            "crate" => return self.home(&[], rest),
            "super" => return self.home(module.split_last()?.1, rest),
            "self" => return self.home(module, rest),
            _ if !rest.is_empty() && self.0.contains_key(&child) => return self.home(&child, rest),
            _ => {}
        }
        let names = self.0.get(module)?;
        if first == "*" || names.defined.contains(first) {
            return Some(module.to_vec());
        }
        names
            .imported
            .iter()
            .find_map(|import| match import.split_last()? {
                (name, front)
                    if name == first
                        && front
                            .first()
                            .is_some_and(|start| start != name || self.0.contains_key(&child)) =>
                {
                    self.home(module, &[import, rest].concat())
                }
                (name, [child]) if name == "*" => {
                    let child = [module, std::slice::from_ref(child)].concat();
                    self.0.get(&child)?.defined.contains(first).then_some(child)
                }
                _ => None,
            })
    }
}

fn name_of(item: &Item) -> Option<String> {
    let name = match item {
        Item::Const(item) => &item.ident,
        Item::Enum(item) => &item.ident,
        Item::Fn(item) => &item.sig.ident,
        Item::Static(item) => &item.ident,
        Item::Struct(item) => &item.ident,
        Item::Trait(item) => &item.ident,
        Item::Type(item) => &item.ident,
        _ => return None,
    };
    Some(name.to_string())
}

fn leaves(tree: &UseTree, front: &[String]) -> Vec<Path> {
    let with = |name: String| [front, &[name]].concat();
    match tree {
        UseTree::Path(path) => leaves(&path.tree, &with(path.ident.to_string())),
        UseTree::Name(name) if name.ident == "self" => vec![front.to_vec()],
        UseTree::Name(name) => vec![with(name.ident.to_string())],
        UseTree::Rename(name) => vec![with(name.ident.to_string())],
        UseTree::Glob(_) => vec![with("*".to_owned())],
        UseTree::Group(group) => group
            .items
            .iter()
            .flat_map(|tree| leaves(tree, front))
            .collect(),
    }
}

impl Visit<'_> for Names {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.imported.extend(leaves(&item.tree, &[]));
    }

    fn visit_path(&mut self, path: &syn::Path) {
        if path.segments.len() > 1 {
            let names = path.segments.iter().map(|part| part.ident.to_string());
            self.mentioned.push(names.collect());
        }
        visit::visit_path(self, path);
    }
}
