//! The loop that trusts fast runs, with executors that start no process.

use std::sync::{Arc, Mutex};

use super::history::History;
use super::runs::Runs;
use crate::model::{Ending, Fault, Run, Setup};
use crate::runtime::{Attempt, Executor, Fitness, Request, Talk};

type Log = Arc<Mutex<String>>;

/// It writes its letter into the log for each run, and prints `output`, or is in doubt without one.
struct Fake {
    letter: char,
    fitness: Fitness,
    output: Option<&'static str>,
    log: Log,
}

impl Executor for Fake {
    fn name(&self) -> &'static str {
        "a fake"
    }

    fn fitness(&mut self, _: &Request) -> Fitness {
        self.fitness
    }

    fn execute(&mut self, _: &Request, _: &mut Talk) -> Result<Attempt, Fault> {
        self.log.lock().unwrap().push(self.letter);
        let run = |output: &str| Run {
            ending: Ending::Exited(0),
            stdout: output.into(),
            ..Run::default()
        };
        Ok(self.output.map_or(Attempt::InDoubt("of a test"), |output| {
            Attempt::Ran(Box::new(run(output)))
        }))
    }

    fn start_afresh(&mut self) {
        self.log.lock().unwrap().push('|');
    }
}

/// The plain executor is `p`, and prints "right". The fast one is `f`.
fn with_fast(fitness: Fitness, output: Option<&'static str>) -> (Runs, Log) {
    let log = Log::default();
    let fake = |letter, fitness, output| {
        Box::new(Fake {
            letter,
            fitness,
            output,
            log: Arc::clone(&log),
        })
    };
    let runs = Runs::new(
        fake('p', Fitness::Fit, Some("right")),
        Some(fake('f', fitness, output)),
    );
    (runs, log)
}

fn run_with(runs: &mut Runs, spoilt: Option<&'static str>) -> String {
    let request = Request {
        main: "main",
        driver: &[],
        setup: &Setup::default(),
        is_dialogue: false,
    };
    let run = runs.run(&request, &mut |_| Ok(()), &|_| spoilt).unwrap();
    String::from_utf8(run.stdout).unwrap()
}

fn run(runs: &mut Runs, times: usize) -> Vec<String> {
    (0..times).map(|_| run_with(runs, None)).collect()
}

#[test]
fn a_fit_program_needs_no_new_process_and_an_unfit_one_gets_nothing_else() {
    for (fitness, expected) in [(Fitness::Fit, "fff"), (Fitness::Unfit, "ppp")] {
        let (mut runs, log) = with_fast(fitness, Some("right"));
        run(&mut runs, 3);
        assert_eq!(*log.lock().unwrap(), expected);
    }
}

#[test]
fn a_run_in_doubt_goes_to_a_new_process_and_at_most_every_fifth_is_tried() {
    let (mut runs, log) = with_fast(Fitness::Fit, None);
    assert_eq!(run(&mut runs, 7), ["right"; 7]);
    assert_eq!(*log.lock().unwrap(), "fpppppfpp");
}

#[test]
fn a_program_that_may_depend_on_addresses_is_trusted_after_thirty_equal_runs() {
    let (mut runs, log) = with_fast(Fitness::FitIfChecked, Some("right"));
    run(&mut runs, 32);
    assert_eq!(*log.lock().unwrap(), format!("p{}ff", "fp".repeat(29)));
    runs.begin_case(false);
    run(&mut runs, 1);
    assert!(
        log.lock().unwrap().ends_with("ffp"),
        "each case earns its own trust"
    );
}

#[test]
fn one_disagreement_leaves_the_rest_of_the_case_to_new_processes() {
    let (mut runs, log) = with_fast(Fitness::FitIfChecked, Some("wrong"));
    assert_eq!(run(&mut runs, 40), ["right"; 40]);
    assert_eq!(log.lock().unwrap().matches('f').count(), 1);
}

#[test]
fn a_process_that_has_seen_a_hidden_case_serves_no_visible_one() {
    let (mut runs, log) = with_fast(Fitness::Fit, Some("right"));
    for is_hidden in [false, true, true, false] {
        runs.begin_case(is_hidden);
        run(&mut runs, 1);
    }
    assert_eq!(*log.lock().unwrap(), "fff|f");
}

#[test]
fn a_run_that_the_host_may_have_spoilt_is_repeated_once() {
    let (mut runs, log) = with_fast(Fitness::Unfit, None);
    run_with(&mut runs, Some("the host was busy"));
    assert_eq!(*log.lock().unwrap(), "pp");
}

#[test]
fn only_a_few_large_runs_are_remembered() {
    let mut history = History::default();
    let printing = |bytes: usize| Run {
        stdout: vec![b'.'; bytes],
        ..Run::default()
    };
    for number in 0..10 {
        history.remember(format!("large {number}"), &printing(200 << 10));
        history.remember(format!("small {number}"), &printing(10));
    }
    assert_eq!(history.runs.values().count(), 12);
}
