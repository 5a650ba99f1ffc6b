//! `testat merge`

use std::path::{Path, PathBuf};

use clap::Args;
use serde::Serialize;

use super::exit::{Exit, Failure, warn};
use super::options::Options;
use super::publish::{check_owner, publish, read_overrides};
use crate::engine::marks::mark_again;
use crate::model::{Override, Results};
use crate::store::{self, ResultsFolder};

#[derive(Args)]
pub struct Merge {
    /// The results folders of all shards
    #[arg(value_name = "DIR", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the results of the whole class
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

#[derive(Serialize)]
struct OverridesFile<'a> {
    r#override: &'a [Override],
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
        let overrides = self.overrides(&folder, &results)?;
        let overrides = read_overrides(&results, &self.out, &overrides)?;
        mark_again(&mut results, &overrides, folder.previous.as_ref());
        publish(&folder, &results, options.lang())
    }

    /// The merged folder's own file counts. If it has none, it gets one with the shards' overrides.
    fn overrides(&self, folder: &ResultsFolder, results: &Results) -> Result<String, Failure> {
        let of_shards = self.overrides_of_shards(results)?;
        if let Some(text) = store::read::overrides(&self.out)? {
            let file = self.out.join(store::OVERRIDES);
            check_owner(
                folder,
                &file.to_string_lossy(),
                &results.exercise,
                &results.title,
            )?;
            let own = read_overrides(results, &self.out, &text)?.entries;
            for (shard, entry) in of_shards.iter().filter(|(_, entry)| !own.contains(entry)) {
                let (shard, out) = (shard.display(), self.out.display());
                warn(format!(
                    "an override for `{}` in {shard} does not count, as it is not in {out}",
                    entry.submission
                ));
            }
            return Ok(text);
        }
        let entries: Vec<Override> = of_shards.into_iter().map(|(_, entry)| entry).collect();
        if entries.is_empty() {
            return Ok(String::new());
        }
        let text = toml::to_string(&OverridesFile {
            r#override: &entries,
        })
        .map_err(Failure::harness)?;
        folder.save(store::OVERRIDES, |out| out.write_all(text.as_bytes()))?;
        Ok(text)
    }

    /// Each once, although the same file may have been copied to every shard.
    fn overrides_of_shards(&self, results: &Results) -> Result<Vec<(&Path, Override)>, Failure> {
        let mut found: Vec<(&Path, Override)> = Vec::new();
        for shard in &self.shards {
            let text = store::read::overrides(shard)?.unwrap_or_default();
            for entry in read_overrides(results, shard, &text)?.entries {
                if found.iter().all(|(_, known)| *known != entry) {
                    found.push((shard, entry));
                }
            }
        }
        Ok(found)
    }
}
