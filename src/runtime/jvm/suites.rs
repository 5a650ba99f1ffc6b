//! Compiles a course's JUnit files against a student's code, without the parts that don't fit it.

use std::cmp::Reverse;

use itertools::Itertools;

use super::cause::Cause;
use super::cut::Cut;
use super::launcher::{self, MAIN_CLASS};
use super::placing::placed;
use super::workbench::Workbench;
use crate::model::{Fault, File, Report, SuiteCode, Syntax, Thrown};
use crate::runtime::Driver;
use crate::source::outline;
use crate::text::split_folder;

const FRAMEWORK_FOLDERS: [&str; 5] = [
    "org/junit/",
    "junit/",
    "org/hamcrest/",
    "org/assertj/",
    "org/opentest4j/",
];

pub fn driver(bench: &Workbench, suite: &SuiteCode) -> Result<Driver, Fault> {
    let is_frameworks = |class: &&File| {
        FRAMEWORK_FOLDERS
            .iter()
            .any(|folder| class.path.starts_with(folder))
    };
    if let Some(class) = bench.classes.iter().find(is_frameworks) {
        return Ok(failing_all(Thrown {
            error: format!("{} is in a package of the test framework", class.path),
            is_misfit: true,
            ..Thrown::default()
        }));
    }
    let mut files = placed(bench, &suite.sources);
    let mut misfits = Vec::new();
    let mut lost: Vec<(String, Cause)> = Vec::new();
    loop {
        let errors = match bench.compile(&files)? {
            Ok(classes) => return complete(bench, &files, classes, misfits),
            Err(errors) => errors,
        };
        let mut cuts = Vec::new();
        for error in errors {
            let cut = Cut::around(&error, &files);
            let import = cut.as_ref().and_then(|cut| cut.import.as_deref());
            let cause = Cause::of(error, import, &lost, bench.classes, &files);
            match cut {
                Some(cut) => cuts.push((cut, cause)),
                None => return Ok(failing_all(cause.as_thrown())),
            }
        }
        // An import that fails is the cause of other errors, so those wait for the next round.
        let cuts = cuts
            .into_iter()
            .max_set_by_key(|(cut, _)| cut.import.is_some());
        // From the back, as a new body moves all that follows it. What lies inside another cut goes with that.
        let is_inside_another = |cut: &Cut| cuts.iter().any(|(other, _)| other.surrounds(cut));
        let outermost = cuts.iter().filter(|(cut, _)| !is_inside_another(cut));
        let outermost = outermost.unique_by(|(cut, _)| (cut.file, cut.range.clone()));
        for (cut, cause) in outermost.sorted_by_key(|(cut, _)| Reverse(cut.range.start)) {
            let file = &mut files[cut.file];
            file.bytes = cut
                .apply(&file.text(), &cause.error.message, cause.is_doubtful)
                .into_bytes();
            if let Some(name) = cut.lost_name.clone() {
                misfits.push(Report::Lacks {
                    name: name.clone(),
                    thrown: cause.as_thrown(),
                });
                lost.push((name, cause.clone()));
            }
        }
    }
}

fn complete(
    bench: &Workbench,
    files: &[File],
    classes: Vec<File>,
    misfits: Vec<Report>,
) -> Result<Driver, Fault> {
    let all = classes.iter().chain(bench.classes);
    let all = all
        .map(|class| class.path.trim_end_matches(".class"))
        .sorted()
        .dedup()
        .collect_vec();
    let mut args = vec![launcher::versions(bench.tools.language()).join(",")];
    for file in files {
        let (folder, _) = split_folder(&file.path);
        for definition in &outline(Some(Syntax::Java), &file.text()).definitions {
            let outermost = format!("{folder}{}", definition.name);
            let own = all
                .iter()
                .filter(|name| name.split('$').next() == Some(&outermost));
            args.extend(own.map(|name| name.replace('/', ".")));
        }
    }
    Ok(Driver {
        main: Some(MAIN_CLASS.to_owned()),
        files: [classes, launcher::classes(bench.tools, bench.compilers)?].concat(),
        args: args.into_iter().unique().collect(),
        misfits,
        ..Driver::default()
    })
}

fn failing_all(thrown: Thrown) -> Driver {
    let failure = Report::Failed {
        scope: String::new(),
        run: None,
        thrown,
    };
    Driver {
        misfits: vec![failure, Report::Ended],
        ..Driver::default()
    }
}
