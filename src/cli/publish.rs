//! Results on their way into a folder, with files and a summary, and out of one.

use std::path::Path;

use super::exit::{Exit, Failure, print, warn, without_faults};
use crate::engine::marks::{Subject, mark_again};
use crate::model::{Call, Digest, Results, SubmissionResult, Wording};
use crate::report::export::table::{self, Dialect};
use crate::report::{self, concerns};
use crate::store::{self, ResultsFolder, TutorsFile};
use crate::text::quoted;
use crate::words::Lang;

/// The results in `folder` with the tutors' decisions as they are now, and whether that has changed a mark.
pub fn current_results(folder: &Path) -> Result<(Results, bool), Failure> {
    let mut results = store::read::results(folder)?;
    // A shard does not know the whole class, so it can't tell whether an override is a mistake.
    if results.shard.is_some() {
        return Ok((results, false));
    }
    let files = store::tutors_files(folder)?;
    if files.is_empty() {
        // They may only have been left behind when the results were copied.
        if results
            .submissions
            .iter()
            .any(SubmissionResult::has_override)
        {
            warn(format!(
                "{}: overrides.toml is gone: these marks still have the overrides from grading, and grading again drops them",
                folder.display()
            ));
        }
        return Ok((results, false));
    }
    let (graded, decisions) = (
        Digest::from(&results),
        Subject::of_results(&results).read(&files)?,
    );
    mark_again(&mut results, &decisions, None);
    let has_changed = graded != Digest::from(&results);
    Ok((results, has_changed))
}

/// Overrides are about one exercise. A new name or a new title alone may still be the same one.
pub fn check_owner(
    folder: &ResultsFolder,
    files: &[TutorsFile],
    name: &str,
    title: &Wording,
) -> Result<(), Failure> {
    let (
        Some(owner),
        Some(TutorsFile {
            path: overrides, ..
        }),
    ) = (&folder.previous, files.first())
    else {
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

pub fn publish(
    folder: &ResultsFolder,
    results: &Results,
    call: &Call,
    lang: Lang,
) -> Result<Exit, Failure> {
    let is_unchanged = folder
        .previous
        .as_ref()
        .is_some_and(|previous| *previous == Digest::from(results));
    let kept = if is_unchanged {
        None
    } else {
        folder.keep_previous()?
    };
    folder.save(store::GRADES, |out| {
        out.write_all(&table::csv(table::rows(results), Dialect::Plain))
    })?;
    folder.save("report.html", |out| {
        report::html::write_report(results, call, lang, out)
    })?;
    folder.save(store::read::CALL, |out| {
        Ok(serde_json::to_writer(out, call)?)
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
        .chain(concerns::undecided(results))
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
