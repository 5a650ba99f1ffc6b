//! Adds up what a suite's driver reports, over as many processes as it takes to get through its tests.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::model::{Doubt, ID_SEPARATOR, Report, Run, Thrown, scopes_of};

#[derive(Default)]
pub struct Tally {
    /// By scope, for the tests that are through, and for the classes and files that have failed or were skipped.
    records: BTreeMap<String, Record>,
    /// Those that the next process leaves out.
    settled: BTreeSet<String>,
    /// By name, what had to be left out of the suite's files.
    lacking: Vec<(String, Thrown)>,
    /// The points that the tests have said they are worth.
    weights: HashMap<String, f64>,
    /// The process that got to the end.
    last_process: Option<Arc<Run>>,
    /// How many it has taken so far.
    pub processes: usize,
    /// Why no pass can be trusted.
    pub doubt: Option<Doubt>,
}

/// What one test has come to.
#[derive(Debug, Clone, Default)]
pub struct Record {
    pub process: Arc<Run>,
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    /// The first one.
    pub failure: Option<Failure>,
    /// It has more runs than were counted, or it may have.
    pub is_cut_short: bool,
    /// The share of its points that it has given itself.
    pub score: Option<f64>,
    begun: usize,
    has_parameters: bool,
}

#[derive(Debug, Clone)]
pub struct Failure {
    /// The parameters of the run that failed.
    pub run: Option<String>,
    /// `None` if the process ended in it.
    pub thrown: Option<Thrown>,
    /// The end of what was printed before.
    pub printed: Vec<u8>,
}

impl Tally {
    pub fn is_complete(&self) -> bool {
        self.last_process.is_some()
    }

    pub fn settled(&self) -> impl Iterator<Item = &str> {
        self.settled.iter().map(String::as_str)
    }

    pub fn weight_of(&self, id: &str) -> Option<f64> {
        self.weights.get(id).copied()
    }

    pub fn failed_scopes(&self) -> impl Iterator<Item = &str> {
        let failed = self
            .records
            .iter()
            .filter(|(_, record)| record.failure.is_some());
        failed.map(|(scope, _)| scope.as_str())
    }

    /// `None` while a further process is needed. A record without any run says that the framework left the test out.
    pub fn record_of(&self, id: &str) -> Option<Record> {
        let own = self.records.get(id);
        let mut wider = scopes_of(id)
            .skip(1)
            .filter_map(|scope| self.records.get(scope));
        // What a class throws in its tear-down fails tests that have passed. A process that ends in it spares them.
        let has_thrown = |record: &&Record| {
            record
                .failure
                .as_ref()
                .is_some_and(|own| own.thrown.is_some())
        };
        let found = own
            .filter(|record| record.failure.is_some())
            .or(wider.clone().find(has_thrown))
            .or(own)
            .or(wider.next());
        found.cloned().or_else(|| self.record_of_absent(id))
    }

    fn record_of_absent(&self, id: &str) -> Option<Record> {
        let mut record = Record {
            process: self.last_process.clone()?,
            ..Record::default()
        };
        let is_about_it =
            |(name, _): &&(String, Thrown)| id.split(ID_SEPARATOR).any(|part| part == name);
        let cause = self
            .lacking
            .iter()
            .find(is_about_it)
            .or(self.lacking.first());
        if let Some((_, thrown)) = cause {
            record.fail(None, Some(thrown.clone()), &[]);
        }
        Some(record)
    }

    /// Each call settles at least one more scope, or completes the tally.
    pub fn add(&mut self, run: Run) {
        let run = Arc::new(run);
        self.processes += 1;
        let mut process = Process::default();
        let mut printed_from = 0;
        for (at, report) in &run.reports {
            let printed = run.stdout.get(printed_from..*at).unwrap_or_default();
            printed_from = *at;
            self.note(report);
            process.follow(report, printed);
        }
        let culprit = process.end();
        let before = self.settled.len();
        for (scope, record) in process.records {
            self.settled.insert(scope.clone());
            self.keep(scope, record, &run);
        }
        if culprit.is_some() && self.settled.len() > before {
            return;
        }
        // Nothing got through, so it is the loading or the set-up of this scope that ends the process.
        if let Some(scope) = culprit {
            let is_new = !scope.is_empty() && self.settled.insert(scope.clone());
            let mut record = Record::default();
            record.fail(None, None, &[]);
            self.keep(if is_new { scope } else { String::new() }, record, &run);
            if is_new {
                return;
            }
        }
        self.last_process = Some(run);
    }

    fn keep(&mut self, scope: String, record: Record, run: &Arc<Run>) {
        self.records.entry(scope).or_insert(Record {
            process: Arc::clone(run),
            ..record
        });
    }

    /// Keeps what holds beyond one process.
    fn note(&mut self, report: &Report) {
        match report {
            Report::Found(test) => self
                .weights
                .extend(test.weight.map(|weight| (test.id.clone(), weight))),
            Report::Lacks { name, thrown } => self.lacking.push((name.clone(), thrown.clone())),
            Report::ImportedElsewhere => self.doubt = self.doubt.or(Some(Doubt::ImportedElsewhere)),
            Report::Tampered => self.doubt = Some(Doubt::Tampered),
            Report::EqualsEverything => self.doubt = Some(Doubt::EqualsEverything),
            _ => {}
        }
    }
}

/// What one process has reported so far.
#[derive(Default)]
struct Process {
    records: HashMap<String, Record>,
    expected_runs: HashMap<String, usize>,
    /// What it is loading or setting up.
    entered: String,
    /// The test that it is in, with the parameters of the run.
    running: Option<(String, Option<String>)>,
    has_ended: bool,
}

impl Process {
    fn follow(&mut self, report: &Report, printed: &[u8]) {
        match report {
            Report::Found(test) => {
                *self.expected_runs.entry(test.id.clone()).or_default() += test.runs
            }
            Report::Entered { scope } => {
                self.entered.clone_from(scope);
                self.running = None;
            }
            Report::Began { scope, run } => {
                self.running = Some((scope.clone(), run.clone()));
                self.record(scope).begun += 1;
                self.record(scope).has_parameters |= run.is_some();
            }
            Report::Passed { scope } => self.record(scope).passed += 1,
            Report::Skipped { scope } => self.record(scope).skipped += 1,
            Report::Failed { scope, run, thrown } => {
                self.record(scope)
                    .fail(run.clone(), Some(thrown.clone()), printed);
            }
            Report::Counted {
                scope,
                passed,
                failed,
            } => {
                self.record(scope).passed += passed;
                self.record(scope).failed += failed;
            }
            Report::Scored { scope, share } => self.record(scope).score = Some(*share),
            Report::Ended => self.has_ended = true,
            _ => {}
        }
    }

    fn record(&mut self, scope: &str) -> &mut Record {
        self.records.entry(scope.to_owned()).or_default()
    }

    /// Leaves only the records that are final. Returns the scope that the process was in, unless it got to its end.
    fn end(&mut self) -> Option<String> {
        if self.has_ended {
            return None;
        }
        let running = self.running.take();
        let expected_runs = &self.expected_runs;
        self.records.retain(|scope, record| {
            let is_running = running.as_ref().is_some_and(|(own, _)| own == scope);
            let expected = expected_runs.get(scope).copied().unwrap_or(0);
            is_running || record.begun.max(record.skipped) >= expected
        });
        if let Some((scope, run)) = running {
            let record = self.record(&scope);
            record.fail(run, None, &[]);
            record.is_cut_short |= record.has_parameters;
        }
        Some(self.entered.clone())
    }
}

impl Record {
    fn fail(&mut self, run: Option<String>, thrown: Option<Thrown>, printed: &[u8]) {
        // A failure outside the runs of a test keeps its further runs from being made.
        let has_had_runs = self.passed > 0 || self.has_parameters;
        self.is_cut_short |= run.is_none() && has_had_runs;
        self.has_parameters |= run.is_some();
        self.failed += 1;
        self.failure.get_or_insert(Failure {
            run,
            thrown,
            printed: printed.to_vec(),
        });
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::ListedTest;

    /// `>` enters a scope, `(` begins a test, `+` passes it, `-` fails it, `2` lists it with two runs, and `.` ends.
    fn process(script: &str) -> Run {
        let report = |word: &str| {
            let scope = word[1..].to_owned();
            match &word[..1] {
                ">" => Report::Entered { scope },
                "(" => Report::Began { scope, run: None },
                "+" => Report::Passed { scope },
                "-" => Report::Failed {
                    scope,
                    run: None,
                    thrown: Thrown::default(),
                },
                "2" => Report::Found(ListedTest {
                    id: scope,
                    runs: 2,
                    ..ListedTest::default()
                }),
                _ => Report::Ended,
            }
        };
        Run {
            reports: script
                .split_whitespace()
                .map(|word| (0, report(word)))
                .collect(),
            ..Run::default()
        }
    }

    fn outcomes(processes: &[&str], ids: &[&str]) -> Vec<&'static str> {
        let mut tally = Tally::default();
        processes
            .iter()
            .for_each(|script| tally.add(process(script)));
        let outcome = |id: &&str| match tally.record_of(id) {
            None => "due",
            Some(Record {
                failure: Some(failure),
                ..
            }) => failure.thrown.map_or("died", |_| "failed"),
            Some(Record { passed: 0, .. }) => "absent",
            Some(_) => "passed",
        };
        ids.iter().map(outcome).collect()
    }

    #[test]
    fn the_end_of_a_process_costs_only_the_test_that_it_ends_in() {
        let ids = ["A::a", "A::b", "A::c"];
        let first = ">A (A::a +A::a (A::b";
        assert_eq!(outcomes(&[first], &ids), ["passed", "died", "due"]);
        assert_eq!(
            outcomes(&[first, "(A::c +A::c ."], &ids),
            ["passed", "died", "passed"]
        );
    }

    #[test]
    fn a_set_up_that_ends_the_process_costs_only_its_class() {
        let processes = ["(A::a +A::a >B", ">B", "(C::a +C::a ."];
        let ids = ["A::a", "B::a", "C::a", "D::a"];
        assert_eq!(outcomes(&processes[..1], &ids)[1], "due");
        assert_eq!(
            outcomes(&processes, &ids),
            ["passed", "died", "passed", "absent"]
        );
    }

    #[test]
    fn a_failed_tear_down_fails_its_class() {
        let processes = ["(A::a +A::a -A (B::a +B::a ."];
        assert_eq!(
            outcomes(&processes, &["A::a", "B::a"]),
            ["failed", "passed"]
        );
    }

    #[test]
    fn a_test_has_not_passed_while_one_of_its_runs_is_still_due() {
        assert_eq!(outcomes(&["2a (a +a (b"], &["a", "b"]), ["due", "died"]);
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn a_driver_that_keeps_saying_the_same_is_not_started_for_ever(
            script in "([>(+2-](A|A::a|B::b|) ){0,8}"
        ) {
            let mut tally = Tally::default();
            (0..3).for_each(|_| tally.add(process(&script)));
            prop_assert!(tally.is_complete());
        }
    }
}
