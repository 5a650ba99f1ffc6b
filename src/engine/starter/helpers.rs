//! Finds the starter files that a student's own program uses.

use super::layout::place;
use super::{Starter, have_one_name};
use crate::model::{File, Submission, Syntax};
use crate::source::outline;
use crate::text::{file_name, file_stem, split_folder};

impl Starter<'_> {
    /// A starter file that the upload names and lacks, at the place where its user looks for it.
    pub(super) fn missing_helper(&self, upload: &Submission) -> Option<File> {
        let is_handed_in = |helper: &File| {
            let mut own = upload.files.iter().chain(&upload.data);
            own.any(|file| have_one_name(file, helper))
                || upload
                    .files
                    .iter()
                    .any(|file| self.defines_the_same(file, helper))
        };
        let mut missing = self
            .task
            .files()
            .iter()
            .filter(|helper| !is_handed_in(helper));
        missing.find_map(|helper| {
            let user = upload
                .files
                .iter()
                .find(|file| self.mentions(file, helper))?;
            let original = self.code().find(|file| have_one_name(file, user));
            let (from, _) = split_folder(original.map_or("", |file| &file.path));
            let (folder, _) = split_folder(&user.path);
            Some(File::new(
                place(&helper.path, folder, from),
                helper.bytes.clone(),
            ))
        })
    }

    pub(super) fn mentions(&self, file: &File, helper: &File) -> bool {
        if !self.reads(&helper.path) {
            return file.text().contains(file_name(&helper.path));
        }
        let Some(language) = self.language_of(helper).filter(|own| own.reads(&file.path)) else {
            return false;
        };
        let stem = file_stem(&helper.path);
        let outline = outline(language.syntax, &file.text());
        let mut imports = outline.imports.iter().filter(|import| !import.is_system);
        let imports_it = imports.any(|import| {
            import.path.split(['.', '/']).any(|part| part == stem)
                || import.names.iter().any(|name| name == stem)
        });
        // Java needs no import for a class beside it.
        let uses_it = language.syntax == Some(Syntax::Java)
            && outline.uses.contains(stem)
            && !outline.defines(stem);
        imports_it || uses_it
    }
}
