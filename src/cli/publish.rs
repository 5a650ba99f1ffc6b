//! What `grade` and `merge` both end with: marks, files and a summary.

use std::path::Path;

use super::exit::{Exit, Failure, print, warn, without_faults};
use crate::engine::marks::Overrides;
use crate::model::{Digest, Results, Wording};
use crate::report::export::table::{self, Dialect};
use crate::report::{self, concerns};
use crate::store::{self, ResultsFolder};
use crate::text::quoted;
use crate::words::Lang;

pub fn read_overrides(results: &Results, folder: &Path, text: &str) -> Result<Overrides, Failure> {
    Ok(Overrides::parse_for(
        &folder.join(store::OVERRIDES).to_string_lossy(),
        text,
        results,
    )?)
}

/// Overrides are about one exercise. A new name or a new title alone may still be the same one.
pub fn check_owner(
    folder: &ResultsFolder,
    overrides: &str,
    name: &str,
    title: &Wording,
) -> Result<(), Failure> {
    let Some(owner) = &folder.previous else {
        return Ok(());
    };
    let described = format!("`{}` ({})", owner.exercise, quoted(&owner.title.en));
    match (owner.exercise == name, owner.title == *title) {
        (true, true) => {}
        (false, false) => {
            return Err(Failure::wrong_call(format!(
                "{overrides} belongs to the exercise {described}; choose another --out for this one"
            )));
        }
        _ => warn(format!(
            "{overrides} was written for the exercise {described}, and now counts for this one"
        )),
    }
    Ok(())
}

pub fn publish(folder: &ResultsFolder, results: &Results, lang: Lang) -> Result<Exit, Failure> {
    let is_unchanged = folder
        .previous
        .as_ref()
        .is_some_and(|previous| *previous == Digest::from(results));
    let kept = if is_unchanged {
        None
    } else {
        folder.keep_previous()?
    };
    folder.save("grades.csv", |out| {
        out.write_all(&table::csv(results, Dialect::Plain))
    })?;
    folder.save("report.html", |out| {
        report::html::write_report(results, lang, out)
    })?;
    // Last, so that a run that stops before this still reports its changes when it is repeated.
    folder.save(store::RESULTS, |out| report::json::write(results, out))?;
    print(|out| {
        report::summary::write(results, &mut *out)?;
        if let Some(previous) = &folder.previous {
            report::changes::write(previous, results, &mut *out)?;
        }
        kept.iter()
            .try_for_each(|path| writeln!(out, "The previous results are in {}.", path.display()))
    })?;
    for warning in concerns::excess(results)
        .chain(concerns::outdated(results))
        .chain(concerns::unread(results))
    {
        warn(warning);
    }
    report::alarms(results, lang).into_iter().for_each(warn);
    without_faults(results)?;
    Ok(Exit::Success)
}

impl From<store::Error> for Failure {
    fn from(error: store::Error) -> Self {
        match error {
            store::Error::Refused(_) => Self::wrong_call(error),
            store::Error::Disk(_) => Self::harness(error),
        }
    }
}
