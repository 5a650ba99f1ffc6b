//! Asks a suite's own framework which tests there are, and keeps the answer in the user's cache.

use std::fs;
use std::path::Path;

use itertools::Itertools;

use super::authored::{Reference, locate};
use super::harness::Harness;
use crate::exercise::{Exercise, Lister};
use crate::model::{
    Fault, File, Language, Setup, Start, SuiteCode, SuiteOrder, TestList, fingerprint,
};
use crate::runtime::{Rejection, Sources, cache_folder, own_build};
use crate::sandbox::{Level, Sandbox};
use crate::store::write_atomically;
use crate::text::file_name;
use crate::words::Lang;

pub struct FrameworkLister {
    /// `None` for the best that works here.
    pub level: Option<Level>,
    pub fresh: bool,
}

impl Lister for FrameworkLister {
    fn list(&self, exercise: &Exercise) -> TestList {
        self.try_to_list(exercise)
            .unwrap_or_else(|fault| TestList::failure(fault.0))
    }
}

impl FrameworkLister {
    fn try_to_list(&self, exercise: &Exercise) -> Result<TestList, Fault> {
        let sandbox = self
            .level
            .map_or_else(|| Ok(Sandbox::best()), Sandbox::new)?;
        let harness = Harness::new(exercise, sandbox, self.fresh);
        let language = &exercise.languages[0];
        let mut setup = exercise.cases[0].setup.clone();
        let (sources, order) = match reference(&harness) {
            Some(sources) => (sources, SuiteOrder::List),
            None => {
                add_provided_files(&mut setup, language);
                let any_program = language.probe.as_deref().unwrap_or_default();
                (
                    Sources::of_one_file(any_program, language),
                    SuiteOrder::ListAlone,
                )
            }
        };
        let key = fingerprint(&(own_build(), language, &sources, &setup));
        let stored = cache_folder().map(|cache| cache.join("tests").join(format!("{key}.json")));
        if let Some(list) = stored.as_deref().filter(|_| !self.fresh).and_then(load) {
            return Ok(list);
        }
        tracing::info!("asking the framework which tests there are");
        let list = harness.program(0, sources)?.list_tests(&setup, &order);
        let list = list
            .map_err(|stop| Fault(Lang::En.describe("finding", Rejection::from(stop).finding)))?;
        // What has failed may work as soon as a package is installed.
        if let Some(path) = stored.filter(|_| list.failed.is_empty()) {
            save(&path, &list);
        }
        Ok(list)
    }
}

fn reference(harness: &Harness) -> Option<Sources> {
    let exercise = harness.exercise;
    let located = locate(exercise, exercise.authoring.reference.as_ref()?).ok()??;
    Some(Reference::open(harness, &located).ok()?.sources)
}

/// They may not compile without a student's code. As a part of the suite, they lose only what does not.
fn add_provided_files(setup: &mut Setup, language: &Language) {
    let Some(suite) = setup.start.suite() else {
        return;
    };
    let is_new = |file: &File| {
        suite
            .sources
            .iter()
            .all(|own| file_name(&own.path) != file_name(&file.path))
    };
    let provided = language.provided.iter().chain(&language.stand_ins).cloned();
    let (sources, data): (Vec<File>, Vec<File>) = provided
        .filter(is_new)
        .partition(|file| language.is_source(&file.path));
    let code = SuiteCode {
        sources: suite.sources.iter().cloned().chain(sources).collect_vec(),
        data: suite.data.iter().cloned().chain(data).collect_vec(),
        ..suite.clone()
    };
    setup.start = Start::Suite(code.into());
}

fn load(path: &Path) -> Option<TestList> {
    serde_json::from_slice(&fs::read(path).ok()?).ok()
}

/// Where that fails, the framework is only asked again.
fn save(path: &Path, list: &TestList) {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let _ =
        folder.and_then(|()| write_atomically(path, |out| Ok(serde_json::to_writer(out, list)?)));
}
