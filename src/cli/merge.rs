//! `testat merge`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use clap::Args;
use itertools::Itertools;

use super::exit::{Exit, Failure, warn};
use super::options::Options;
use super::publish::{check_owner, publish};
use crate::engine::marks::{Subject, mark_again};
use crate::model::Results;
use crate::store::{self, ResultsFolder, TutorsFile};

#[derive(Args)]
pub struct Merge {
    /// The results folders of all shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results of the whole class
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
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
        let mut results = store::merge(&self.shards)?;
        let folder = ResultsFolder::claim(&self.out)?;
        self.take_over_decisions(&folder, &results)?;
        let decisions = Subject::of_results(&results).read(&store::tutors_files(&self.out)?)?;
        mark_again(&mut results, &decisions, folder.previous.as_ref());
        publish(
            &folder,
            &results,
            &store::read::call(&self.shards[0]),
            options.lang(),
        )
    }

    /// The merged folder's own files count. One that it lacks is made from the shards' files of that name.
    fn take_over_decisions(
        &self,
        folder: &ResultsFolder,
        results: &Results,
    ) -> Result<(), Failure> {
        let (own, mut of_shards) = (store::tutors_files(&self.out)?, Vec::new());
        check_owner(folder, &own, &results.exercise, &results.title)?;
        for shard in &self.shards {
            let files = store::tutors_files(shard)?;
            Subject::of_results(results).read(&files)?;
            of_shards.extend(files);
        }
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
                folder.save(
                    &TutorsFile::path_in(Path::new(""), tutor).to_string_lossy(),
                    |out| out.write_all(text.as_bytes()),
                )?;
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
