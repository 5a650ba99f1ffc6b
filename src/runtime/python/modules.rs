//! The name under which Python has to load each file, so that the imports in it work.

use serde::Serialize;

use crate::model::{File, Syntax};
use crate::runtime::sources::Sources;
use crate::source::{folders_around, outline};
use crate::text::{file_name, file_stem, split_folder};

/// The driver reads these fields.
#[derive(Serialize)]
pub struct Module {
    pub path: String,
    /// Its own name. That of `shop/__init__.py` is `shop`.
    pub name: String,
    /// With the packages around it, where it needs those.
    pub dotted: String,
    /// From where `dotted` leads to it.
    pub base: String,
}

impl Module {
    pub fn of(file: &File, sources: &Sources) -> Self {
        let (folder, _) = split_folder(&file.path);
        let module_path = match file_stem(&file.path) {
            "__init__" if !folder.is_empty() => folder.trim_end_matches('/').to_owned(),
            stem => format!("{folder}{stem}"),
        };
        let (beside, name) = split_folder(&module_path);
        let is_searched = |folder: &&str| sources.search_folders.iter().any(|own| own == folder);
        // Loaded under two names, it would have each of its classes twice.
        let mut bases = folders_around(&module_path).filter(is_searched);
        let base = match beside == folder && has_relative_import(file) {
            true => bases.find(|base| *base != folder),
            false => bases.next(),
        };
        let base = base.filter(|base| !beside[base.len()..].contains('.'));
        let base = base.unwrap_or(beside);
        Self {
            path: file.path.clone(),
            name: file_name(name).to_owned(),
            dotted: module_path[base.len()..].replace('/', "."),
            base: base.to_owned(),
        }
    }
}

/// Such a file can't be run as a script.
pub fn has_relative_import(file: &File) -> bool {
    let text = file.text();
    let is_relative = || {
        let imports = &outline(Some(Syntax::Python), &text).imports;
        imports.iter().any(|import| import.path.starts_with('.'))
    };
    text.contains("from .") && is_relative()
}
