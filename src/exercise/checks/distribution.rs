//! The `distribution` table of a case.

use std::collections::BTreeMap;
use std::time::Duration;

use itertools::Itertools;
use toml::Value;

use crate::document::Table;
use crate::model::{Pattern, parse_duration};

#[derive(Debug, Clone, Hash)]
pub struct Distribution {
    /// Finds the outcome in the output. Without it, the whole output is the outcome.
    pub capture: Option<Pattern>,
    pub outcomes: Outcomes,
    pub budget: Budget,
}

#[derive(Debug, Clone, Hash)]
pub enum Outcomes {
    /// So many, all equally likely, whatever they are called.
    Count(u64),
    /// Each as likely as its share of the weights.
    Weighted(BTreeMap<String, u64>),
}

/// The runs are counted, so the speed of the host can leave a mark open, but never change it.
#[derive(Debug, Clone, Copy, Hash)]
pub struct Budget {
    /// The most sequences of draws that are walked one by one.
    pub sequences: u64,
    /// The runs with which the statistical test begins.
    pub samples: u64,
    /// On the wall clock, for one case.
    pub time: Duration,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            sequences: 10_000,
            samples: 2_000,
            time: Duration::from_secs(300),
        }
    }
}

const MOST_RUNS: u64 = 1_000_000;
const FEWEST_SAMPLES: u64 = 100;

pub fn read(table: &Table) -> Distribution {
    if !table.has("outcomes") {
        table.mistake("`outcomes` is missing");
    }
    Distribution {
        capture: table.get("capture"),
        outcomes: table
            .convert("outcomes", read_outcomes)
            .unwrap_or(Outcomes::Count(1)),
        budget: read_budget(table),
    }
}

pub fn read_budget(table: &Table) -> Budget {
    let runs = |key, fewest: u64| {
        table.convert(key, |runs: u64| {
            if (fewest..=MOST_RUNS).contains(&runs) {
                Ok(runs)
            } else {
                Err(format!("expected {fewest} to {MOST_RUNS}"))
            }
        })
    };
    let default = Budget::default();
    let sequences = runs("sequences", 0).unwrap_or(default.sequences);
    let samples = runs("samples", FEWEST_SAMPLES).unwrap_or(default.samples);
    let time = table.convert("time", |text: String| parse_duration(&text));
    let multiple = sequences.max(samples).div_ceil(default.sequences);
    Budget {
        sequences,
        samples,
        time: time.unwrap_or(default.time * multiple as u32),
    }
}

fn read_outcomes(value: Value) -> Result<Outcomes, String> {
    let weighted: Vec<(String, u64)> = match value {
        Value::Integer(count @ 1..) => return Ok(Outcomes::Count(count.unsigned_abs())),
        Value::Array(names) => names
            .into_iter()
            .map(|name| Ok((read_name(name)?, 1)))
            .collect::<Result<_, String>>()?,
        Value::Table(weights) => weights
            .into_iter()
            .map(|(name, weight)| Ok((name, read_weight(&weight)?)))
            .collect::<Result<_, String>>()?,
        _ => Vec::new(),
    };
    let mut weights = BTreeMap::new();
    for (name, weight) in weighted {
        // Captured outcomes are tidied in the same way.
        let name = name.split_whitespace().join(" ");
        if weights.insert(name.clone(), weight).is_some() {
            return Err(format!("`{name}` is there twice"));
        }
    }
    if weights.is_empty() {
        return Err(
            "expected how many outcomes there are, a list of them, or a table of their weights"
                .to_owned(),
        );
    }
    Ok(Outcomes::Weighted(weights))
}

fn read_name(name: Value) -> Result<String, String> {
    match name {
        Value::String(text) => Ok(text),
        Value::Integer(number) => Ok(number.to_string()),
        _ => Err("an outcome is text in quotes, or a whole number".to_owned()),
    }
}

fn read_weight(weight: &Value) -> Result<u64, String> {
    let whole = weight
        .as_integer()
        .and_then(|weight| u32::try_from(weight).ok());
    whole
        .filter(|&weight| weight > 0)
        .map(u64::from)
        .ok_or("a weight is a whole number, 1 or more: write 1 and 3 for 0.25 and 0.75".to_owned())
}
