//! Builds the steps of call cases into one program.
//!
//! That includes the student's files, so it sees their declarations whether or not there is a header.

use std::collections::HashSet;
use std::rc::Rc;

use itertools::Itertools;

use super::driver_builder::DriverBuilder;
use super::errors::{blame, up_to_second_error};
use super::includes::included_by;
use super::script::{self, OwnNames, Prelude};
use super::stand_ins::Linked;
use crate::model::{Fault, File, Report, Statement, Syntax};
use crate::runtime::build::Driver;
use crate::runtime::sources::Sources;
use crate::sandbox::PrivateFolder;
use crate::text::file_name;

const VALUES_HEADER: &str = include_str!("support/testat_values.h");
const USUAL_IN_C: &str = "stdbool.h stdint.h stdio.h stdlib.h string.h";
const USUAL_IN_CPP: &str = "algorithm cmath iostream sstream stdexcept string vector";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Run,
    /// The cases are only built. One that uses a function which nobody defines does not fit.
    Probe,
}

/// A case that does not compile is left out, and the others are compiled again.
pub fn drivers(
    builder: &DriverBuilder,
    cases: &[&[Statement]],
    purpose: Purpose,
) -> Result<(Vec<Driver>, Option<PrivateFolder>), Fault> {
    let mut first_log = None;
    for (prelude, sees_all) in preludes(builder) {
        match drivers_after(&prelude, builder, cases, purpose)? {
            Ok((drivers, folder))
                if sees_all || drivers.iter().all(|one| one.misfits.is_empty()) =>
            {
                return Ok((drivers, folder));
            }
            Ok(_) => {}
            Err(log) => drop(first_log.get_or_insert(log)),
        }
        tracing::info!("compiling the calls again, with other files included before them");
    }
    let mut log = first_log.unwrap_or_default();
    if let Some(prelude) = after_usual_headers(builder).filter(|_| lacks_a_name(&log)) {
        match drivers_after(&prelude, builder, cases, purpose)? {
            Ok(built) => return Ok(built),
            Err(later) => log = later,
        }
    }
    // A header is only checked by the code that includes it.
    let error = builder.students_error(&log).filter(|_| !has_clash(&log));
    let error = error.ok_or_else(|| builder.fault("the calls", &log))?;
    let misfit = |_| Driver {
        misfits: vec![Report::Misfit {
            step: 0,
            error: error.clone(),
        }],
        ..Driver::default()
    };
    Ok((cases.iter().map(misfit).collect(), None))
}

/// One for each case, and the folder that holds their program.
pub type Drivers = (Vec<Driver>, Option<PrivateFolder>);

/// The inner error is a log in which no step is to blame.
fn drivers_after(
    prelude: &Prelude,
    builder: &DriverBuilder,
    cases: &[&[Statement]],
    purpose: Purpose,
) -> Result<Result<Drivers, String>, Fault> {
    let mut drivers = cases.iter().map(|_| Driver::default()).collect_vec();
    loop {
        let open = cases.iter().copied().enumerate();
        let open = open
            .filter(|(index, _)| drivers[*index].misfits.is_empty())
            .collect_vec();
        if open.is_empty() {
            return Ok(Ok((drivers, None)));
        }
        let code = script::program(prelude, &open, builder.language());
        let script = builder.source_file("testat-calls", code);
        let mut sources = builder.sources.clone();
        sources.main = Some(script.path.clone());
        let values = File::new("testat_values.h", VALUES_HEADER);
        sources
            .provided
            .extend([script, values, DriverBuilder::reports_header()]);
        let log = match builder.link(sources, Vec::new(), &script::flags(prelude, cases))? {
            Err(log) => log,
            Ok(Linked { folder, complaints }) => {
                for (index, _) in open {
                    if purpose == Purpose::Probe && script::is_named_in(&complaints, index) {
                        let error = "it is not defined".to_owned();
                        drivers[index]
                            .misfits
                            .push(Report::Misfit { step: 0, error });
                    }
                    drivers[index].main = Some(folder.path().display().to_string());
                    drivers[index].args = vec![index.to_string()];
                }
                return Ok(Ok((drivers, Some(folder))));
            }
        };
        let blamed = blame(&log, |file| script::step_in(file).is_some());
        let is_first_blamed = !blame(up_to_second_error(&log), |file| {
            script::step_in(file).is_some()
        })
        .is_empty();
        let lacks_library = blamed
            .iter()
            .any(|error| script::may_lack_library(prelude, &error.message));
        if has_clash(&log) || !is_first_blamed || lacks_library {
            return Ok(Err(log));
        }
        for error in blamed {
            let Some((case, step)) = script::step_in(&error.file) else {
                continue;
            };
            // A student's `#line` could name any case.
            let Some(driver) = drivers.get_mut(case).filter(|own| own.misfits.is_empty()) else {
                continue;
            };
            driver.misfits.push(Report::Misfit {
                step,
                error: error.message,
            });
        }
        if open
            .iter()
            .all(|(index, _)| drivers[*index].misfits.is_empty())
        {
            return Ok(Err(log));
        }
    }
}

/// Whether the files that were included define something twice. Errors in the steps may only follow from that.
fn has_clash(log: &str) -> bool {
    let first_error = log
        .lines()
        .find(|line| line.contains("error: "))
        .unwrap_or_default();
    let is_clash = lazy_regex::regex_is_match!(
        r"error: (redefinition|redeclaration|conflicting|ambiguating|typedef redefinition|static declaration)",
        first_error
    );
    // The student could use this name, so one of the headers that testat has added is to blame.
    let is_ambiguous =
        lazy_regex::regex_is_match!(r"error: reference to \S+ is ambiguous", first_error)
            && up_to_second_error(log).contains("std::");
    match first_error.starts_with(script::STEP) {
        true => is_ambiguous,
        false => is_clash,
    }
}

fn lacks_a_name(log: &str) -> bool {
    lazy_regex::regex_is_match!(
        r"error: .*(not a member of|no member named|not declared|undeclared|unknown type name|does not name a|no template named)",
        up_to_second_error(log)
    )
}

/// At home, a header may get by on what the file that includes it has included before.
fn after_usual_headers(builder: &DriverBuilder) -> Option<Prelude> {
    let (mut prelude, _) = preludes(builder).into_iter().next()?;
    let is_cpp = builder.language().syntax == Some(Syntax::Cpp);
    let usual = if is_cpp { USUAL_IN_CPP } else { USUAL_IN_C };
    prelude
        .paths
        .splice(..0, usual.split(' ').map(str::to_owned));
    Some(prelude)
}

/// What may stand before the steps, from the most to the least. Each says whether the steps see all of the student's functions with it.
fn preludes(builder: &DriverBuilder) -> Vec<(Prelude, bool)> {
    let sources = &builder.sources;
    let language = builder.language();
    let is_header = |file: &&File| language.reads(&file.path) && !language.is_source(&file.path);
    let called = sources
        .called
        .iter()
        .filter_map(|path| sources.files().find(|file| file.path == *path));
    let mut called = called.collect_vec();
    if called.is_empty() {
        called = sources.own.iter().take(1).collect();
    }
    let of_course = sources.provided.iter().filter(is_header);
    let with_course = called.iter().copied().chain(of_course).collect_vec();
    let names = Rc::new(OwnNames::of(sources, language));
    let prelude = |files: &[&File], has_library| Prelude {
        paths: outermost(files, sources),
        has_library,
        names: Rc::clone(&names),
    };
    let all = [
        (prelude(&with_course, true), true),
        (prelude(&called, true), true),
        (prelude(&called, false), true),
        (
            prelude(&sources.files().filter(is_header).collect_vec(), true),
            false,
        ),
    ];
    all.into_iter().dedup().collect()
}

/// The paths of those `files` that none of the others brings along. A header may have no guard against being read twice.
fn outermost(files: &[&File], sources: &Sources) -> Vec<String> {
    let all = sources.files().collect_vec();
    let included = files.iter().flat_map(|file| included_by(file, &all));
    let included: HashSet<&str> = included.map(|file| file_name(&file.path)).collect();
    let files = files
        .iter()
        .filter(|file| !included.contains(file_name(&file.path)));
    let files = files.unique_by(|file| (file_name(&file.path), &file.bytes));
    files.map(|file| file.path.clone()).collect()
}
