//! `overrides.toml`: the marks that a tutor has set by hand.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use toml::Value;
use unicode_normalization::UnicodeNormalization;

use crate::document::{self, Invalid, Table};
use crate::intake::Candidate;
use crate::model::{MarkDigest, Override, Points, Results, version_of};
use crate::text::nearest;

/// Overrides that all match somebody in the class, and something in the exercise.
#[derive(Debug, Default)]
pub struct Overrides {
    pub entries: Vec<Override>,
    /// For each submission's id, positions in `entries`, and whether each is meant for a whole team.
    by_id: BTreeMap<String, Vec<(usize, bool)>>,
}

struct Reader<'a> {
    class: &'a [Candidate<'a>],
    cases: &'a [&'a str],
    overrides: Overrides,
    /// A submission's id, a case, a version, and whether it was reached through its team.
    taken: HashSet<(&'a str, Option<String>, Option<String>, bool)>,
}

impl Overrides {
    /// `file` is how messages call it. `class` is the whole class, also when a shard is graded.
    pub fn parse(
        file: &str,
        text: &str,
        class: &[Candidate],
        cases: &[&str],
    ) -> Result<Self, Invalid> {
        let mut reader = Reader {
            class,
            cases,
            overrides: Self::default(),
            taken: HashSet::new(),
        };
        document::read(file, text, |root| {
            root.tables("override", |table| reader.read(table))
        })?;
        Ok(reader.overrides)
    }

    /// For a class that has been graded already.
    pub fn parse_for(file: &str, text: &str, results: &Results) -> Result<Self, Invalid> {
        let class: Vec<Candidate> = results.submissions.iter().map(Candidate::from).collect();
        let first = results.submissions.iter().take(1);
        let cases: Vec<&str> = first
            .flat_map(|first| &first.cases)
            .map(|case| case.name.as_str())
            .collect();
        Self::parse(file, text, &class, &cases)
    }

    /// Those of one submission, each with its version, and with the ones that count last.
    ///
    /// One that names no version belongs to the sources in the `earlier` results, as those are what
    /// its writer could look at. Once it is outdated, the results remember its version.
    pub fn of<'a>(
        &self,
        id: &str,
        source_hash: &str,
        earlier: impl IntoIterator<Item = &'a MarkDigest>,
    ) -> Vec<Override> {
        let earlier: Vec<&MarkDigest> = earlier.into_iter().collect();
        let looked_at = earlier
            .first()
            .map_or(source_hash, |mark| &mark.source_hash);
        let bound = |&(position, is_team): &(usize, bool)| {
            let mut entry = self.entries[position].clone();
            let mut outdated = earlier.iter().flat_map(|mark| &mark.outdated_overrides);
            let known =
                outdated.find(|known| (&known.case, known.points) == (&entry.case, entry.points));
            let is_explicit = entry.version.is_some();
            let version = entry.version.or_else(|| known?.version.clone());
            entry.version = version.or(Some(version_of(looked_at)));
            ((!is_team, is_explicit, entry.is_for(source_hash)), entry)
        };
        let own = self.by_id.get(id).into_iter().flatten().map(bound);
        own.sorted_by_key(|(rank, _)| *rank)
            .map(|(_, entry)| entry)
            .collect()
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, table: &Table) -> Option<()> {
        let found = table.convert("submission", |value| self.find(&name(value)?));
        let case = table.convert("case", |value| self.case(name(value)?));
        let points = table.require::<Points>("points");
        let reason = table.get("reason").unwrap_or_default();
        let version = table.convert("version", version);
        if !table.has("submission") {
            table.mistake("`submission` is missing");
        }
        if points.is_some_and(|points| points < Points::ZERO) {
            table.mistake_at(
                "points",
                "`points` is the new mark and not a change to it, so it is 0 or more",
            );
        }
        let Target {
            submission,
            ids,
            is_team,
        } = found.filter(|_| case.is_some() == table.has("case"))?;
        for id in ids {
            if !self
                .taken
                .insert((id, case.clone(), version.clone(), is_team))
            {
                table.mistake("an override further up sets the same points; keep one of the two");
            }
            let positions = self.overrides.by_id.entry(id.to_owned()).or_default();
            positions.push((self.overrides.entries.len(), is_team));
        }
        self.overrides.entries.push(Override {
            submission,
            case,
            points: points.unwrap_or_default(),
            reason,
            version,
        });
        Some(())
    }

    fn find(&self, wanted: &str) -> Result<Target<'a>, String> {
        let ids_where = |matches: &dyn Fn(&Candidate) -> bool| -> Vec<&'a str> {
            self.class
                .iter()
                .filter(|candidate| matches(candidate))
                .map(|candidate| candidate.id)
                .collect()
        };
        let target = |ids, is_team| {
            Ok(Target {
                submission: wanted.to_owned(),
                ids,
                is_team,
            })
        };
        let by_id = ids_where(&|candidate| candidate.id == wanted);
        let by_name = ids_where(&|candidate| candidate.name == wanted);
        let by_team = ids_where(&|candidate| candidate.origin.team.as_deref() == Some(wanted));
        match (by_id.len(), by_name.len(), by_team.len()) {
            (1.., _, _) => target(by_id, false),
            (_, 1, _) => target(by_name, false),
            (_, 2.., _) => Err(format!(
                "several are called `{wanted}`; use an id: {}",
                by_name.join(", ")
            )),
            (_, _, 1..) => target(by_team, true),
            _ => {
                let known = self
                    .class
                    .iter()
                    .flat_map(|candidate| [candidate.id, candidate.name]);
                let nearest = nearest(wanted, known).unwrap_or_default();
                Err(format!(
                    "`{wanted}` matches nobody in the class; the nearest is `{nearest}`"
                ))
            }
        }
    }

    fn case(&self, wanted: String) -> Result<String, String> {
        let known = self.cases.iter().copied();
        let found = known.clone().find(|case| case.nfc().eq(wanted.chars()));
        found.map(str::to_owned).ok_or_else(|| {
            format!(
                "there is no case `{wanted}`; the nearest is `{}`",
                nearest(&wanted, known).unwrap_or_default()
            )
        })
    }
}

struct Target<'a> {
    submission: String,
    ids: Vec<&'a str>,
    is_team: bool,
}

/// Platforms' ids are numbers, and people write them without quotes.
fn name(value: Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.replace('\u{a0}', " ").nfc().collect()),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err("expected text in quotes".to_owned()),
    }
}

fn version(text: String) -> Result<String, String> {
    let text = text.trim().to_lowercase();
    let is_hash = text.len() >= 8 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    let advice =
        "expected the first 8 or more characters of a `source_hash`; the report offers them";
    is_hash.then_some(text).ok_or_else(|| advice.to_owned())
}
