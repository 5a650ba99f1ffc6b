//! Runs that enter a program through one of testat's drivers, and not through its `main`.

use std::sync::Arc;
use std::time::Duration;

use itertools::Itertools;

use super::{Entrance, Program};
use crate::model::{Feed, Limits, Report, Run, Setup, Start, SuiteCode};
use crate::runtime::{Driver, Request, Session, Stop};

/// On top of a test's own time.
const TO_START_A_FRAMEWORK: Duration = Duration::from_secs(20);
const TO_SET_UP_A_CLASS: Duration = Duration::from_secs(5);
const TO_LOAD_ASSERTIONS: Duration = Duration::from_secs(1);

impl Program {
    /// Runs the driver for `setup`, as far as it can be built.
    pub(super) fn drive(&mut self, setup: &Setup) -> Result<Run, Stop> {
        self.compiles()?;
        let driver = self.driver(Entrance {
            start: setup.start.clone(),
            profile: setup.profile,
            is_hidden: self.is_in_hidden_case,
        })?;
        let mut own = Setup {
            args: [&driver.args[..], &setup.args].concat(),
            stdin: [&driver.input[..], &setup.stdin].concat(),
            feed: Feed::All,
            ..setup.clone()
        };
        let suite = setup.start.suite();
        if suite.is_some() {
            own.limits.cpu += TO_START_A_FRAMEWORK;
        }
        let mut talk = |session: &mut Session| {
            session.keep_transcript(false);
            session.open_reports();
            let Some(suite) = suite else {
                return session.feed(&own);
            };
            session.send(&own.stdin);
            session.close_input();
            session.follow_reports(&|report| limits_after(report, suite, setup.limits))
        };
        let mut run = match &driver.main {
            Some(main) => {
                let request = Request {
                    main,
                    driver: &driver.files,
                    setup: &own,
                    is_dialogue: false,
                };
                self.enter(&request, &mut talk)?
            }
            None => Run::default(),
        };
        run.reports.splice(
            0..0,
            driver.misfits.iter().map(|misfit| (0, misfit.clone())),
        );
        self.history.is_provisional |= run.reports.iter().any(|(_, report)| match report {
            Report::Threw(thrown) | Report::Failed { thrown, .. } => self
                .builder
                .tools
                .language()
                .missing_in(&thrown.error)
                .is_some(),
            _ => false,
        });
        Ok(run)
    }

    fn driver(&mut self, wanted: Entrance) -> Result<Arc<Driver>, Stop> {
        if !self.drivers.contains_key(&wanted) {
            let builder = Arc::clone(&self.builder);
            let upcoming = Arc::clone(&self.upcoming);
            let is_due = |other: &&Entrance| {
                matches!(
                    (&wanted.start, &other.start),
                    (Start::Calls(_), Start::Calls(_))
                ) && (other.profile, other.is_hidden) == (wanted.profile, wanted.is_hidden)
                    && !self.drivers.contains_key(other)
            };
            let due = upcoming.all.iter().filter(is_due).chain([&wanted]).unique();
            let due = due.cloned().collect_vec();
            let starts = due.iter().map(|one| &one.start).collect_vec();
            let build = &self.library()?.stage.build;
            let drivers = build.drivers(&builder.tools, &starts, wanted.profile)?;
            let drivers = drivers.into_iter().map(Arc::new);
            self.drivers.extend(due.into_iter().zip(drivers));
        }
        Ok(Arc::clone(&self.drivers[&wanted]))
    }
}

/// `None` if the limits go on counting.
fn limits_after(report: &Report, suite: &SuiteCode, usual: Limits) -> Option<Limits> {
    let (limits, more_time) = match report {
        Report::Began { scope, .. } => {
            let own = suite.own_limits.get(scope);
            (own.copied().unwrap_or(usual), TO_LOAD_ASSERTIONS)
        }
        Report::Entered { .. } | Report::Found(_) => (usual, TO_SET_UP_A_CLASS),
        _ => return None,
    };
    Some(Limits {
        cpu: limits.cpu + more_time,
        ..limits
    })
}
