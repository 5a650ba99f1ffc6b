//! Finds the files that a student has made of the starter's.

use itertools::Itertools;

use super::{Starter, Version, have_one_name, is_untouched};
use crate::model::{File, Submission};
use crate::source::{Starts, base_of, outline};

impl<'a> Starter<'a> {
    pub(super) fn edited(&self, upload: &Submission) -> Vec<Version<'a>> {
        let pairs = self.code().cartesian_product(&upload.files);
        let edited = pairs.filter(|(original, file)| {
            have_one_name(file, original)
                && self.may_be_ours(file)
                && self.is_nearest(file, original)
                && !self.code().any(|any| is_untouched(file, any))
        });
        edited
            .map(|(original, file)| (original, file.path.clone()))
            .collect()
    }

    /// A starter may have one name in several folders, and the file's own folder then tells which is meant.
    fn is_nearest(&self, file: &File, original: &File) -> bool {
        let fit =
            |original: &File| base_of(&file.path, &original.path).map(|_| original.path.len());
        self.code().all(|other| fit(other) <= fit(original))
    }

    /// Such as `cart (1).py`. It takes the place of an untouched file only if it is `all_the_work` that there is.
    pub(super) fn renamed(&self, upload: &Submission, all_the_work: bool) -> Vec<Version<'a>> {
        let ours = || upload.files.iter().filter(|file| self.may_be_ours(file));
        let version_of = |original: &'a File| {
            if !all_the_work && ours().any(|file| have_one_name(file, original)) {
                return None;
            }
            let new_files = ours().filter(|file| !self.is_from_starter(file));
            let only = new_files
                .filter(|file| self.is_rewrite(file, original))
                .exactly_one()
                .ok()?;
            Some((original, only.path.clone()))
        };
        let versions = self.code().filter_map(version_of).collect_vec();
        let uses = versions.iter().counts_by(|(_, path)| path.clone());
        versions
            .into_iter()
            .filter(|(_, path)| uses[path] == 1)
            .collect()
    }

    /// It defines the same, and is no test and no whole program in the place of a part.
    fn is_rewrite(&self, file: &File, original: &File) -> bool {
        let syntax = self
            .language_of(original)
            .and_then(|language| language.syntax);
        let [own, theirs] = [file, original].map(|file| outline(syntax, &file.text()));
        let is_whole_program = own.starts == Starts::Yes && theirs.starts != Starts::Yes;
        self.defines_the_same(file, original) && !own.is_test && !is_whole_program
    }

    /// Whether `file` defines most of what `original` does.
    pub(super) fn defines_the_same(&self, file: &File, original: &File) -> bool {
        let language = self.language_of(original);
        let Some(language) =
            language.filter(|own| own.is_source(&file.path) && own.is_source(&original.path))
        else {
            return false;
        };
        let [own, theirs] = [file, original].map(|file| outline(language.syntax, &file.text()));
        let names = theirs
            .definitions
            .iter()
            .filter(|one| !one.is_variable() && one.name != "main");
        let (shared, others): (Vec<_>, Vec<_>) = names.partition(|one| own.defines(&one.name));
        shared.len() > others.len()
    }
}
