//! The less likely ways to read an upload. They are tried if the likeliest fails a case.

use std::cmp::Reverse;
use std::collections::HashSet;

use itertools::Itertools;

use super::anchors::Aim;
use super::claims::Claim;
use super::extent::{Breadth, is_test};
use super::surroundings::misplaced;
use super::upload::{Allowance, Project, Reading};
use crate::model::File;
use crate::runtime::workdir::lists_folders;
use crate::source::Owner;
use crate::text::split_folder;

/// A reading that something speaks against. It never gives points, but it can open the mark.
pub struct Rival {
    pub reading: Reading,
    /// It is probably meant for something else, so a case that it passes by luck says nothing.
    pub is_far_fetched: bool,
}

impl Project<'_> {
    /// `readings` is empty if the task has none.
    pub(super) fn rivals(&self, readings: &[Reading]) -> Vec<Rival> {
        let mut near = Vec::new();
        let mut far = Vec::new();
        if let Some(first) = readings.first() {
            near.extend(self.variations(first, false));
            near.extend(self.generous(first));
            near.extend(self.literal(first));
            near.extend(self.parts_of(first));
        }
        // The only file is the reading itself, so it need not be parsed.
        let has_no_other = self.upload.files.len() == 1 && !readings.is_empty();
        let anchors = match has_no_other {
            true => Vec::new().into_iter(),
            false => self.anchors(true).into_iter(),
        };
        for anchor in anchors.sorted_by_key(|anchor| Reverse(anchor.claim.sign())) {
            let code = &self.codes[anchor.code];
            match anchor.claim {
                Claim::Unclaimed if is_test(code, anchor.file) => far.push(self.around(&anchor)),
                Claim::Own(_) | Claim::Unclaimed => near.push(self.around(&anchor)),
                // One file may well hold the functions for two tasks.
                Claim::Others { is_guess } if is_guess || self.aim(code) == Aim::Call => {
                    far.push(self.around(&anchor))
                }
                Claim::Others { .. } | Claim::Excluded => {}
            }
        }
        let rivals = |list: Vec<Reading>, is_far_fetched| {
            let distinct = self.distinct(list, readings).into_iter();
            distinct.map(move |reading| Rival {
                reading,
                is_far_fetched,
            })
        };
        rivals(near, false).chain(rivals(far, true)).collect()
    }

    /// For a reading of all files, one for each file that no other uses. The rest may be another week's.
    fn parts_of(&self, whole: &Reading) -> Vec<Reading> {
        let code = &self.codes[whole.code];
        if whole.roots.len() < 2 || !self.choice.is_empty() || self.is_all_for_the_tests(code) {
            return Vec::new();
        }
        let used: HashSet<usize> = whole
            .roots
            .iter()
            .flat_map(|&file| self.used_by(code, file))
            .collect();
        let tops = whole
            .roots
            .iter()
            .filter(|file| !used.contains(file) && code.is_source(**file));
        let part = |&file: &usize| Reading {
            name: self.shown_path(code, file),
            anchor: file,
            start: self.start_for(code, file),
            roots: vec![file],
            ..whole.clone()
        };
        tops.map(part).collect()
    }

    /// `None` unless the code names a data file that lies in another folder.
    fn literal(&self, reading: &Reading) -> Option<Reading> {
        let graph = &self.codes[reading.code].graph;
        let code = self.reached_text(reading);
        let is_borrowed = |file: &&File| {
            let (folder, name) = split_folder(&file.path);
            !name.is_empty() && code.contains(name) && folder != graph.source_root(reading.anchor)
        };
        let borrowed = self.upload.data.iter().find(is_borrowed)?;
        Some(Reading {
            name: self.shown(&borrowed.path),
            allowance: Allowance::Literal,
            ..reading.clone()
        })
    }

    /// `None` if being generous adds no file.
    fn generous(&self, reading: &Reading) -> Option<Reading> {
        let code = &self.codes[reading.code];
        let mut generous = Reading {
            allowance: Allowance::Generous,
            ..reading.clone()
        };
        let narrow = self.reach(reading, Breadth::Far).files;
        let is_new =
            |file: &usize| !narrow.contains(file) && code.graph.owner(*file) == Owner::Student;
        let added = self
            .reach(&generous, Breadth::Far)
            .files
            .into_iter()
            .find(is_new);
        let files = narrow
            .iter()
            .map(|&file| code.graph.file(file).clone())
            .collect_vec();
        let data = misplaced(&files, &self.upload, code.graph.source_root(reading.anchor));
        generous.name = match (added, data.first()) {
            (Some(source), _) => self.shown_path(code, source),
            (None, Some((_, file))) => self.shown(&file.path),
            (None, None) if files.iter().any(|file| lists_folders(&file.text())) => {
                let (_, ending) = reading.name.rsplit_once('.').unwrap_or_default();
                format!("{}*.{ending}", split_folder(&reading.name).0)
            }
            (None, None) => return None,
        };
        Some(generous)
    }
}
