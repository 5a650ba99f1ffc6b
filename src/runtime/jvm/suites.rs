//! Compiles a course's JUnit files against a student's code, without the parts that don't fit it.

use std::cmp::Reverse;

use itertools::Itertools;
use lazy_regex::{regex, regex_captures};

use super::class_file::ClassFile;
use super::cut::Cut;
use super::launcher::{self, MAIN_CLASS};
use super::placing::placed;
use super::workbench::Workbench;
use crate::model::{Diagnostic, Fault, File, Report, SuiteCode, Syntax, Thrown};
use crate::runtime::Driver;
use crate::source::outline;
use crate::text::{file_name, file_stem, split_folder};

const FRAMEWORK_FOLDERS: [&str; 5] = [
    "org/junit/",
    "junit/",
    "org/hamcrest/",
    "org/assertj/",
    "org/opentest4j/",
];

/// Why a part of the suite does not compile.
#[derive(Clone)]
struct Cause {
    error: Diagnostic,
    /// It may be a library that lacks something, and not the student's code.
    is_doubtful: bool,
}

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
            let cause = cause_of(error, import, &lost, bench, &files);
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

/// What only misses a part that was cut earlier has that part's cause.
fn cause_of(
    error: Diagnostic,
    import: Option<&str>,
    lost: &[(String, Cause)],
    bench: &Workbench,
    files: &[File],
) -> Cause {
    let words = regex!(r"[\w$]+")
        .find_iter(&error.message)
        .map(|word| word.as_str());
    let words = words.collect_vec();
    if let Some((_, cause)) = lost.iter().find(|(name, _)| words.contains(&&**name)) {
        return cause.clone();
    }
    Cause {
        is_doubtful: may_be_about_a_library(&error, import, &words, bench, files),
        error,
    }
}

fn may_be_about_a_library(
    error: &Diagnostic,
    import: Option<&str>,
    words: &[&str],
    bench: &Workbench,
    files: &[File],
) -> bool {
    let is_students = |name: &str| {
        let mut classes = bench.classes.iter();
        classes.any(|class| file_stem(&class.path).split('$').any(|own| own == name))
    };
    let file = files.iter().find(|file| file.path == error.file);
    let text = file.map(File::text).unwrap_or_default();
    let line = text.lines().nth(error.line - 1).unwrap_or_default();
    if let Some(path) = import {
        let mut own_folders = bench
            .classes
            .iter()
            .map(|class| split_folder(&class.path).0);
        let package = format!(
            "{}/",
            path.rsplit_once('.')
                .unwrap_or_default()
                .0
                .replace('.', "/")
        );
        return !path.split('.').any(is_students) && !own_folders.any(|folder| folder == package);
    }
    if let Some((_, name)) =
        regex_captures!(r"^there is no (?:class|variable) (\w+)", &error.message)
    {
        return line.contains(&format!("@{name}"));
    }
    // A missing method is the student's if it is looked for in their class. Any other error has to be about their code.
    let is_in_line = |word: &str| {
        regex!(r"[\w$]+")
            .find_iter(line)
            .any(|own| own.as_str() == word)
    };
    let classes = ClassFile::parse_all(bench.classes);
    let mut methods = classes.iter().flat_map(|class| &class.methods);
    let lacks_method = error.message.contains(" no method ");
    let mut names = regex!(r"[\w$]+").find_iter(line);
    let uses_students_code = methods.any(|method| is_in_line(&method.name))
        || names.any(|word| is_students(word.as_str()));
    !words.iter().copied().any(is_students) && (lacks_method || !uses_students_code)
}

impl Cause {
    fn as_thrown(&self) -> Thrown {
        Thrown {
            error: self.error.message.clone(),
            is_misfit: true,
            may_be_courses: self.is_doubtful,
            place: Some(format!(
                "{}:{}",
                file_name(&self.error.file),
                self.error.line
            )),
            ..Thrown::default()
        }
    }
}
