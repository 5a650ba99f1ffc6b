//! Builds a course's tests, their framework and the student's code into one program.
//!
//! Each file of the course is compiled by itself, so that students whose headers are the same share its object.

mod catch;
mod googletest;
mod layout;
mod misfits;
mod unity;

use itertools::Itertools;
use lazy_regex::regex_is_match;

use self::layout::{Layout, Needs};
use super::compiler;
use super::driver_builder::DriverBuilder;
use super::errors::{blame, missing_header, up_to_second_error};
use super::objects::{Keep, Object};
use super::profiles::{owned, search_flags};
use super::stand_ins::{missing_symbols, plain_name};
use crate::model::{Fault, Framework, Report, Setup, SuiteCode, Syntax, Thrown};
use crate::runtime::build::Driver;
use crate::runtime::sources::Sources;
use crate::sandbox::PrivateFolder;
use crate::source::frameworks::framework_at;
use crate::source::outline;

pub fn driver(
    mut builder: DriverBuilder,
    suite: &SuiteCode,
) -> Result<(Driver, Option<PrivateFolder>), Fault> {
    // A course's tests are written for a plain build, and optimising them takes far longer than running them.
    if compiler::has_default_flags(builder.language()) {
        builder.flags.push("-O0".to_owned());
    }
    let mut layout = Layout::of(suite, &mut builder.sources);
    let needs = match suite.framework {
        Framework::Catch => catch::prepare(&mut layout),
        Framework::Unity => unity::prepare(&mut layout, builder.language()),
        _ => googletest::prepare(&mut layout),
    };
    let mut frameworks_files = layout.sources(|path| framework_at(path).is_some());
    let test_files = layout.sources(|path| framework_at(path).is_none());
    frameworks_files.push(needs.reporter.path.clone());
    layout
        .files
        .extend([needs.reporter.clone(), DriverBuilder::reports_header()]);
    layout.resolve_includes(&builder.sources);
    let mut bench = Bench {
        builder: &builder,
        framework: suite.framework,
        layout,
        needs,
        lacks: Vec::new(),
    };
    // If it is not installed, that is to be said whatever the student's code is like.
    let of_framework = frameworks_files
        .iter()
        .map(|path| bench.compile_framework(path));
    let of_framework: Vec<_> = of_framework.try_collect()?;
    let mut objects = Vec::new();
    for path in &test_files {
        match bench.compile_tests(path)? {
            Ok(object) => objects.push(object),
            Err(thrown) => return Ok((failing_all(thrown), None)),
        }
    }
    objects.extend(of_framework);
    let folder = bench.link(objects)?;
    let driver = Driver {
        main: Some(folder.path().display().to_string()),
        misfits: bench.lacks,
        ..Driver::default()
    };
    Ok((driver, Some(folder)))
}

/// What a run of this `setup` needs in its environment.
pub fn variable(setup: &Setup) -> Option<(&'static str, String)> {
    let suite = setup
        .start
        .suite()
        .filter(|suite| suite.framework == Framework::GoogleTest);
    suite.map(|_| ("GTEST_FILTER", googletest::filter(&setup.stdin)))
}

fn failing_all(thrown: Thrown) -> Driver {
    let failed = Report::Failed {
        scope: String::new(),
        run: None,
        thrown,
    };
    Driver {
        misfits: vec![failed, Report::Ended],
        ..Driver::default()
    }
}

struct Bench<'a> {
    builder: &'a DriverBuilder<'a>,
    framework: Framework,
    layout: Layout,
    needs: Needs,
    /// What had to be left out of the course's files.
    lacks: Vec<Report>,
}

impl Bench<'_> {
    /// What does not fit the student's code is set aside. The inner error fails all tests.
    fn compile_tests(&mut self, path: &str) -> Result<Result<Vec<u8>, Thrown>, Fault> {
        let mut more_flags = Vec::new();
        loop {
            let log = match self.try_tests(path, &more_flags)? {
                Ok(object) => return Ok(Ok(object)),
                Err(log) => log,
            };
            let mending = compiler::flags_that_mend(&log, self.builder.language());
            if more_flags.is_empty() && !mending.is_empty() {
                more_flags = mending;
                continue;
            }
            if let Some(header) = missing_header(&log) {
                self.check_that_framework_is_there(&log)?;
                let error = format!("the tests include {header}, which is missing");
                return Ok(Err(Thrown {
                    may_be_courses: !regex_is_match!(r#"#\s*include\s*""#, &log)
                        || header.contains("test"),
                    ..misfits::thrown(error)
                }));
            }
            let is_courses = |path: &str| self.layout.has(path) && framework_at(path).is_none();
            if blame(up_to_second_error(&log), is_courses).is_empty() {
                let error = self.builder.students_error(&log);
                let error = error.ok_or_else(|| self.builder.fault("the tests", &log))?;
                return Ok(Err(misfits::thrown(error)));
            }
            tracing::info!("compiling {path} again, without what does not fit the submission");
            let errors = blame(&log, is_courses);
            if !misfits::set_aside(&mut self.layout.files, &errors, &mut self.lacks) {
                return Err(self.builder.fault("the tests", &log));
            }
        }
    }

    fn try_tests(&self, path: &str, more_flags: &[String]) -> Result<Object, Fault> {
        let builder = self.builder;
        let unit = self.layout.unit(path, &builder.sources);
        let flags = [
            &self.flags_for(path, &builder.flags)[..],
            &self.needs.flags_for_tests,
            &search_flags(&unit),
            &owned(&["-include", "./testat_reports.h"]),
            more_flags,
        ];
        builder
            .objects
            .get(builder.tools, &unit, &flags.concat(), Keep::InMemory)
    }

    fn compile_framework(&self, path: &str) -> Result<Vec<u8>, Fault> {
        let builder = self.builder;
        let unit = self.layout.unit(path, &Sources::default());
        // Unity compares texts and arrays itself. The others leave that to the C library or to the tests, which are checked.
        let sanitizers = match self.framework {
            Framework::Unity => builder.sanitizers(),
            _ => Vec::new(),
        };
        let flags = [
            &self.flags_for(path, &builder.plain_flags)[..],
            &sanitizers,
            &self.needs.flags_for_framework,
            &owned(&["-O0", "-U_FORTIFY_SOURCE"]),
        ];
        let object = builder
            .objects
            .get(builder.tools, &unit, &flags.concat(), Keep::InCache)?;
        object.or_else(|log| {
            self.check_that_framework_is_there(&log)?;
            Err(builder.fault("the test framework", &log))
        })
    }

    fn flags_for(&self, path: &str, flags: &[String]) -> Vec<String> {
        let language = self.builder.language();
        let mut flags = flags.to_vec();
        if language.syntax == Some(Syntax::C) && !path.ends_with(".c") {
            flags.retain(|flag| !flag.starts_with("-std=") && flag != "-fpermissive");
            flags.push("-std=gnu++17".to_owned());
        }
        flags
    }

    fn link(&self, objects: Vec<Vec<u8>>) -> Result<PrivateFolder, Fault> {
        let builder = self.builder;
        let mut sources = builder.sources.clone();
        // A source file that a test includes must not be compiled a second time.
        let included = self.layout.included_sources(&sources);
        if !included.is_empty() || sources.to_compile(builder.language()).is_empty() {
            let lines = included
                .iter()
                .map(|path| format!("#include \"{path}\"\n"))
                .join("");
            sources
                .provided
                .push(builder.source_file("testat-included", format!("#if 0\n{lines}#endif\n")));
        }
        let mut libraries = self.needs.libraries.clone();
        libraries.extend((self.framework != Framework::Unity).then(|| "-lstdc++".to_owned()));
        let mut linked = builder.link(sources.clone(), objects.clone(), &libraries)?;
        let aliases = linked
            .as_ref()
            .map_or(Vec::new(), |own| self.aliases_for_c(&own.complaints));
        if !aliases.is_empty() {
            linked = builder.link(sources, objects, &[libraries, aliases].concat())?;
        }
        match linked {
            Ok(linked)
                if missing_symbols(&linked.complaints)
                    .iter()
                    .any(|name| name.contains("testat_")) =>
            {
                Err(builder.fault("the tests", &linked.complaints))
            }
            Ok(linked) => {
                // A stand-in for a part of the framework would fail the student's tests.
                let is_frameworks =
                    |name: &&str| regex_is_match!(r"^_*(Unity|ZN?K?(7testing|5Catch))", name);
                match missing_symbols(&linked.complaints)
                    .into_iter()
                    .find(is_frameworks)
                {
                    Some(_) => Err(self.not_installed()),
                    None => Ok(linked.folder),
                }
            }
            Err(log)
                if regex_is_match!(
                    r"cannot find -l|library .*not found|unable to find library",
                    &log
                ) =>
            {
                Err(self.not_installed())
            }
            Err(log) => Err(builder.fault("the tests", &log)),
        }
    }

    /// Without `extern "C"`, tests in C++ ask for the student's functions in C under longer names.
    fn aliases_for_c(&self, complaints: &str) -> Vec<String> {
        let language = self.builder.language();
        let is_defined = |name: &str| {
            let mut files = self.builder.sources.files();
            files.any(|file| outline(language.syntax, &file.text()).defines(name))
        };
        let alias = |symbol: &str| {
            let name = plain_name(symbol).filter(|name| is_defined(name))?;
            Some(match cfg!(target_os = "macos") {
                true => format!("-Wl,-alias,_{name},{symbol}"),
                false => format!("-Wl,--defsym,{symbol}={name}"),
            })
        };
        let missing = missing_symbols(complaints).into_iter();
        missing
            .filter(|_| language.syntax == Some(Syntax::C))
            .filter_map(alias)
            .collect()
    }

    fn check_that_framework_is_there(&self, log: &str) -> Result<(), Fault> {
        match missing_header(log).and_then(framework_at) {
            Some(_) => Err(self.not_installed()),
            None => Ok(()),
        }
    }

    fn not_installed(&self) -> Fault {
        let advice = match self.framework {
            Framework::Catch => {
                "Catch2 in the version that the tests include: install it (Debian and Ubuntu: apt install catch2), or add its files to `source`"
            }
            Framework::Unity => "Unity: add unity.c, unity.h and unity_internals.h to `source`",
            _ => {
                "GoogleTest: install it (Debian and Ubuntu: apt install libgtest-dev libgmock-dev), or add its files to `source`"
            }
        };
        Fault(format!("the tests need {advice}"))
    }
}
