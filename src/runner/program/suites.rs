//! Runs a course's tests on a program, and asks their framework which tests there are.

use itertools::Itertools;

use super::Program;
use crate::model::{Doubt, Fault, Report, Setup, SuiteOrder, TestList, fingerprint};
use crate::runner::tally::Tally;
use crate::runtime::Stop;
use crate::source::equals_everything;
use crate::text::file_name;

impl Program {
    /// Runs the suite in `setup` until `is_enough` holds, or to its end. No test runs twice.
    ///
    /// All its tests share a process, as they do at home. Only if one of them ends that do the rest get another.
    pub fn run_suite(
        &mut self,
        setup: &Setup,
        left_out: &[String],
        is_enough: impl Fn(&Tally) -> bool,
    ) -> Result<&Tally, Stop> {
        let key = fingerprint(&(setup, left_out));
        if !self.tallies.contains_key(&key) {
            self.check_that_code_is_tested(setup)?;
            self.tallies.insert(key.clone(), self.new_tally());
        }
        loop {
            let tally = &self.tallies[&key];
            if tally.is_complete() || is_enough(tally) {
                return Ok(&self.tallies[&key]);
            }
            let left_out = left_out.iter().map(String::as_str).chain(tally.settled());
            let order = SuiteOrder::Run {
                left_out: left_out.collect(),
            };
            let run = self.run(&with_order(setup, &order))?;
            self.tallies.entry(key.clone()).or_default().add(run);
        }
    }

    pub fn list_tests(&mut self, setup: &Setup, order: &SuiteOrder) -> Result<TestList, Stop> {
        let run = self.run(&with_order(setup, order))?;
        let mut list = TestList::default();
        let mut has_ended = false;
        for (_, report) in run.reports {
            match report {
                Report::Found(test) => list.tests.push(test),
                Report::Failed { scope, thrown, .. } => list.failed.push((scope, thrown.error)),
                Report::Lacks { name, .. } => list.lacking.push(name),
                Report::Ended => has_ended = true,
                _ => {}
            }
        }
        if !has_ended {
            let cause = run
                .stderr
                .lines()
                .last()
                .unwrap_or("loading it ends the program, or never ends");
            list.failed.push((String::new(), cause.to_owned()));
        }
        Ok(list)
    }

    fn new_tally(&self) -> Tally {
        let mut tally = Tally::default();
        let mut own = self.sources.own.iter();
        let syntax = self.language().syntax;
        if syntax.is_some_and(|syntax| own.any(|file| equals_everything(syntax, &file.text()))) {
            tally.doubt = Some(Doubt::EqualsEverything);
        }
        tally
    }

    /// A suite that brings a solution along would pass for every student.
    fn check_that_code_is_tested(&self, setup: &Setup) -> Result<(), Fault> {
        let of_suite = setup
            .start
            .suite()
            .into_iter()
            .flat_map(|suite| &suite.sources);
        let of_suite = of_suite.map(|file| file_name(&file.path)).collect_vec();
        let own = self.sources.own.iter().map(|file| file_name(&file.path));
        let own = own.filter(|name| *name != "__init__.py").collect_vec();
        if own.is_empty() || own.iter().any(|name| !of_suite.contains(name)) {
            return Ok(());
        }
        Err(Fault(format!(
            "the suite has a {} of its own, so nothing of the submission would be tested",
            own[0]
        )))
    }
}

fn with_order(setup: &Setup, order: &SuiteOrder) -> Setup {
    Setup {
        stdin: order.as_input(),
        ..setup.clone()
    }
}
