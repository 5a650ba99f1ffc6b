//! `testat merge`

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::exit::{Exit, Failure, warn};
use super::options::Options;
use super::publish::{Telling, conclude};
use crate::engine::gradebook::Gradebook;
use crate::engine::recording::Change;
use crate::store::{self, GradedShard, ResultsFolder, TutorsFile};

#[derive(Args)]
pub struct Merge {
    /// The results folders of all shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results of the whole class
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The shards' exercise is the one that DIR was graded with, although it has a new name or title
    #[arg(long)]
    same_exercise: bool,
}

impl Merge {
    pub fn run(&self, options: &Options) -> Result<Exit, Failure> {
        let target = self.out.canonicalize().ok();
        if target.is_some()
            && self
                .shards
                .iter()
                .any(|shard| shard.canonicalize().ok() == target)
        {
            return Err(Failure::wrong_call(format!(
                "{}: it is one of the shards; choose another --out",
                self.out.display()
            )));
        }
        let shards = store::read_shards(&self.shards)?;
        let files_of = |shard: &GradedShard| shard.tutors_files();
        let of_shards: Vec<Vec<TutorsFile>> = shards.iter().map(files_of).try_collect()?;
        let folder = ResultsFolder::claim(&self.out)?;
        let change = Change::merge(&folder, shards, self.same_exercise)?;
        self.take_over_decisions(&folder, change.book(), of_shards)?;
        conclude(&folder, change, Some(options.lang()), Telling::Everything)
    }

    /// The merged folder's own files count. One that it lacks is made from the shards' files of that name.
    fn take_over_decisions(
        &self,
        folder: &ResultsFolder,
        book: &Gradebook,
        of_shards: Vec<Vec<TutorsFile>>,
    ) -> Result<(), Failure> {
        let own = store::tutors_files(&self.out, &book.record)?;
        for files in &of_shards {
            book.subject().read(files)?;
        }
        let of_shards = of_shards.concat();
        for tutor in of_shards.iter().map(|file| file.tutor.as_deref()).unique() {
            let namesakes = of_shards
                .iter()
                .filter(|file| file.tutor.as_deref() == tutor);
            let all = namesakes.flat_map(|file| entries(file).map(move |entry| (file, entry)));
            // The same file may have been copied to every shard.
            let all = all.unique_by(|(_, (kind, entry))| format!("{kind} {entry}"));
            if let Some(merged) = own.iter().find(|file| file.tutor.as_deref() == tutor) {
                let kept = entries(merged).collect_vec();
                for (file, (kind, entry)) in all.filter(|(_, entry)| !kept.contains(entry)) {
                    let whose = entry.get("submission").map_or(String::new(), |name| {
                        format!(" for `{}`", name.to_string().trim_matches('"'))
                    });
                    warn(format!(
                        "the {kind}{whose} in {} does not count, as it is not in {}",
                        file.path, merged.path
                    ));
                }
            } else {
                let lists = BTreeMap::from_iter(all.map(|(_, entry)| entry).into_group_map());
                let text = toml::to_string(&lists).map_err(Failure::harness)?;
                folder.save(&TutorsFile::name_of(tutor), |out| {
                    out.write_all(text.as_bytes())
                })?;
            }
        }
        Ok(())
    }
}

/// The tables of a valid file, each with its kind.
fn entries(file: &TutorsFile) -> impl Iterator<Item = (String, toml::Value)> + use<> {
    let lists = file
        .text
        .parse::<toml::Table>()
        .unwrap_or_default()
        .into_iter();
    lists.flat_map(|(kind, list)| {
        list.as_array()
            .cloned()
            .unwrap_or(vec![list])
            .into_iter()
            .map(move |entry| (kind.clone(), entry))
    })
}
