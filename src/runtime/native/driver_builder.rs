//! Links a student's code with a `main` of testat's own.

use std::fs;

use lazy_regex::regex_is_match;

use super::objects::{Keep, Objects, as_fault};
use super::stand_ins::Linked;
use super::{adapt, compiler, errors, profiles, stand_ins};
use crate::model::{Fault, File, Language, Note, Profile};
use crate::runtime::compile::{first_error, read_log};
use crate::runtime::sources::Sources;
use crate::runtime::tools::Tools;

const REPORTS: &str = include_str!("support/reports.c");
const REPORTS_HEADER: &str = include_str!("support/testat_reports.h");

pub struct DriverBuilder<'a> {
    pub tools: &'a Tools,
    /// No `main` is left in them.
    pub sources: Sources,
    /// The paths of the files that had one.
    had_main: Vec<String>,
    pub flags: Vec<String>,
    /// Without those of the profile. A framework is compiled with them.
    pub plain_flags: Vec<String>,
    pub objects: &'a Objects,
}

impl<'a> DriverBuilder<'a> {
    pub fn new(
        tools: &'a Tools,
        sources: &Sources,
        profile: Profile,
        objects: &'a Objects,
    ) -> Result<Self, Fault> {
        let language = tools.language();
        if language.compile_alone.is_empty() {
            return Err(Fault(
                "calls and suites need a `compile` that starts a compiler with {sources} and {flags}".to_owned(),
            ));
        }
        let mut sources = sources.clone();
        sources.main = None;
        adapt::with_respelt_includes(&mut sources);
        let mut notes = adapt::without_mains(&mut sources.own, "testat_students_main", language);
        notes.extend(adapt::without_mains(
            &mut sources.provided,
            "testat_courses_main",
            language,
        ));
        let had_main = notes.into_iter().filter_map(|note| match note {
            Note::MainSetAside { file, .. } => Some(file),
            _ => None,
        });
        let of_profile = profiles::choices_of_flags(profile, language).pop();
        let flags = language
            .flags
            .iter()
            .cloned()
            .chain(of_profile.into_iter().flatten());
        Ok(Self {
            tools,
            sources,
            had_main: had_main.collect(),
            flags: flags.filter_map(for_driver).collect(),
            plain_flags: language
                .flags
                .iter()
                .cloned()
                .filter_map(for_driver)
                .collect(),
            objects,
        })
    }

    pub fn language(&self) -> &Language {
        self.tools.language()
    }

    /// With the language's own ending.
    pub fn source_file(&self, stem: &str, code: impl Into<Vec<u8>>) -> File {
        File::new(format!("{stem}.{}", self.language().extensions[0]), code)
    }

    /// Code that reads what the student's has returned needs these flags too, or a bad read there goes unseen.
    pub fn sanitizers(&self) -> Vec<String> {
        // A later flag can cancel an earlier one, so they keep the order that they have in the command.
        let command = self.language().compile.iter();
        let all = command.flat_map(|word| match word.as_str() {
            "{flags}" => &self.flags[..],
            _ => std::slice::from_ref(word),
        });
        all.filter(|flag| regex_is_match!("^-f(no-)?sanitize=", flag))
            .cloned()
            .collect()
    }

    pub fn reports_header() -> File {
        File::new("testat_reports.h", REPORTS_HEADER)
    }

    /// `sources` and `objects` have the `main`. The inner error is the compiler's log.
    pub fn link(
        &self,
        mut sources: Sources,
        objects: Vec<Vec<u8>>,
        last_flags: &[String],
    ) -> Result<Result<Linked, String>, Fault> {
        let linked = self.link_all(sources.clone(), objects.clone(), last_flags)?;
        let has_clash = |log: &String| regex_is_match!("multiple definition|duplicate symbol", log);
        if !linked.as_ref().is_err_and(has_clash) {
            return Ok(linked);
        }
        // At home, a file with another `main` is no part of the tests.
        let compiled = sources
            .to_compile(self.language())
            .into_iter()
            .map(|file| file.path.clone());
        let spare = Vec::from_iter(compiled.filter(|path| self.had_main.contains(path)));
        sources.own.retain(|file| !spare.contains(&file.path));
        sources.provided.retain(|file| !spare.contains(&file.path));
        let again = self.link_all(sources, objects, last_flags)?;
        let is_whole = again.as_ref().is_ok_and(|own| own.complaints.is_empty());
        Ok(if is_whole { again } else { linked })
    }

    fn link_all(
        &self,
        mut sources: Sources,
        objects: Vec<Vec<u8>>,
        last_flags: &[String],
    ) -> Result<Result<Linked, String>, Fault> {
        let mut flags = Vec::new();
        for (number, object) in objects.into_iter().chain([self.reports()?]).enumerate() {
            let name = format!("testat-object-{number}.o");
            flags.push(format!("./{name}"));
            sources.provided.push(File::new(name, object));
        }
        let object_files = flags.clone();
        flags.extend(
            [
                &self.flags[..],
                last_flags,
                &profiles::search_flags(&sources),
            ]
            .concat(),
        );
        let link =
            |flags: &[String]| stand_ins::link(self.tools, &sources, flags).map_err(as_fault);
        let mut linked = link(&flags)?;
        let log = linked.as_ref().err().map_or("", String::as_str);
        let more_flags = compiler::flags_that_mend(log, self.language());
        if !more_flags.is_empty() {
            linked = link(&[flags, more_flags].concat())?;
        }
        if let Ok(Linked { folder, .. }) = &linked {
            for name in object_files {
                // From here on, they only take up room.
                let _ = fs::remove_file(folder.path().join(name));
            }
        }
        Ok(linked)
    }

    /// The first error of the `log`, if it stands in one of the student's files.
    pub fn students_error(&self, log: &str) -> Option<String> {
        let (file, line, message) = errors::first_place(log)?;
        let is_students = self.sources.own.iter().any(|own| own.path == file);
        is_students.then(|| format!("{file}:{line}: {message}"))
    }

    /// For a `log` that no step or test is to blame for.
    pub fn fault(&self, what: &str, log: &str) -> Fault {
        let cause = first_error(&read_log(log, self.language()));
        Fault(format!(
            "{what} could not be built together with the submission: {cause}"
        ))
    }

    fn reports(&self) -> Result<Vec<u8>, Fault> {
        let file = self.source_file("testat-reports", REPORTS);
        let unit = Sources {
            main: Some(file.path.clone()),
            provided: vec![file, Self::reports_header()],
            ..Sources::default()
        };
        let flags = [profiles::owned(&["-fPIC"]), self.sanitizers()].concat();
        let object = self.objects.get(self.tools, &unit, &flags, Keep::InCache)?;
        object.map_err(|log| self.fault("testat's own code", &log))
    }
}

/// The student's code has passed the course's warnings already, and the driver is not written for them.
fn for_driver(flag: String) -> Option<String> {
    let is_for_another_tool = ["-Wl,", "-Wp,", "-Wa,"]
        .iter()
        .any(|start| flag.starts_with(start));
    let is_warning = flag.starts_with("-W") && !flag.starts_with("-Wno-") && !is_for_another_tool;
    match flag.as_str() {
        _ if is_warning => None,
        "-w" | "-pedantic" | "-pedantic-errors" | "--pedantic" | "--pedantic-errors" => None,
        "-std=c++98" | "-std=c++03" | "-std=gnu++98" | "-std=gnu++03" => {
            Some("-std=gnu++11".to_owned())
        }
        _ => Some(flag),
    }
}
