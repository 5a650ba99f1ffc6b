//! The judge for call cases. The driver only reports what came; all comparing is done here.

use itertools::Itertools;

use super::thrown::{breakdown, finding_for, for_other_language, is_a, shown_with};
use crate::compare::{self, same_value};
use crate::exercise::Case;
use crate::exercise::checks::{CallStep, Calls};
use crate::model::{
    Comparison, Excerpt, Expectation, Finding, JudgeFinding, Judgement, Limits, Report, Run,
    Thrown, Turn, Value,
};
use crate::runner::Program;
use crate::runtime::Stop;
use crate::text::{clip, escape_invalid};

const LONGEST_SHOWN: usize = 200;

/// What one step came to.
pub struct Outcome<'a> {
    pub value: Option<&'a Value>,
    pub text: Option<&'a str>,
    pub thrown: Option<&'a Thrown>,
    pub printed: &'a [u8],
}

pub fn judge(calls: &Calls, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
    if !calls
        .languages
        .iter()
        .any(|name| name == program.language_name())
    {
        return Ok(for_other_language());
    }
    let run = program.run(&case.setup)?;
    let limits = &case.setup.limits;
    let typed = |step: &CallStep| Turn::Input(format!("{}\n", step.statement.code));
    match &run.reports[..] {
        [(_, Report::Misfit { scope, error, .. }), ..] => {
            let index = scope.parse().unwrap_or(0).min(calls.steps.len() - 1);
            let finding = JudgeFinding::Misfit {
                error: error.clone(),
            }
            .into();
            let judgement = shown_with(
                &run,
                Some(finding),
                calls.steps[..=index].iter().map(typed).collect(),
                None,
            );
            return Ok(Judgement {
                usage: None,
                misfit_at: Some(calls.steps[index].place.clone()),
                ..judgement
            });
        }
        [_, (_, Report::Threw(thrown)), ..] => {
            return Ok(shown_with(
                &run,
                Some(finding_for(thrown, limits)),
                Vec::new(),
                Some(thrown),
            ));
        }
        _ => {}
    }
    let mut transcript = Vec::new();
    let mut outcomes = outcomes(&run).into_iter();
    for step in &calls.steps {
        transcript.push(typed(step));
        let Some(outcome) = outcomes.next() else {
            return Ok(shown_with(
                &run,
                Some(breakdown(&run, limits)?),
                transcript,
                None,
            ));
        };
        transcript.extend(outcome.turns());
        let Some(finding) = judge_step(step, &outcome, calls.comparison, limits) else {
            continue;
        };
        let line = finding
            .line()
            .or(matches!(finding, Finding::NoOutput { .. }).then_some(1));
        let mut judgement = shown_with(&run, Some(finding), transcript, outcome.thrown);
        if let (Some(line), Some(evidence), Some(expected)) =
            (line, &mut judgement.evidence, &step.prints)
        {
            evidence.expected = Excerpt::around(expected.as_bytes(), line);
            evidence.output = Excerpt::around(outcome.printed, line);
        }
        return Ok(Judgement {
            misfit_at: Some(step.place.clone()),
            ..judgement
        });
    }
    Ok(shown_with(&run, None, transcript, None))
}

/// One for each step that came to an end.
pub fn outcomes(run: &Run) -> Vec<Outcome<'_>> {
    let steps = run
        .reports
        .iter()
        .skip_while(|(_, report)| *report != Report::Loaded);
    let outcomes = steps
        .tuple_windows()
        .map_while(|((start, _), (end, report))| {
            let printed = run.stdout.get(*start..*end)?;
            match report {
                Report::Returned { value, text } => Some(Outcome {
                    value: value.as_ref(),
                    text: text.as_deref(),
                    thrown: None,
                    printed,
                }),
                Report::Threw(thrown) => Some(Outcome {
                    value: None,
                    text: None,
                    thrown: Some(thrown),
                    printed,
                }),
                _ => None,
            }
        });
    outcomes.collect()
}

/// The first way in which the outcome falls short, if any.
pub fn judge_step(
    step: &CallStep,
    outcome: &Outcome,
    comparison: Comparison,
    limits: &Limits,
) -> Option<Finding> {
    let short = |text: &dyn ToString| clip(&text.to_string(), LONGEST_SHOWN);
    let call = short(&step.statement.code);
    let wrong = match (outcome.thrown, &step.throws) {
        // A method that is not there throws in Python, and `Exception` must not cover that.
        (Some(thrown), Some(wanted))
            if is_a(thrown, wanted) && (!thrown.is_misfit || thrown.types[0] == *wanted) =>
        {
            None
        }
        (Some(thrown), wanted)
            if thrown.is_misfit || wanted.is_none() || is_a(thrown, "SystemExit") =>
        {
            let has_exited = is_a(thrown, "SystemExit");
            return Some(if has_exited {
                JudgeFinding::ExitedInCall.into()
            } else {
                finding_for(thrown, limits)
            });
        }
        (thrown, Some(wanted)) => Some(JudgeFinding::NotThrown {
            call,
            expected: wanted.clone(),
            actual: thrown.map(|thrown| short(&thrown.error)),
        }),
        (_, None) => match (
            step.returns.as_ref().zip(outcome.value),
            step.shows.as_deref().zip(outcome.text),
        ) {
            (Some((expected, actual)), _)
                if !same_value(expected, actual, comparison.tolerance) =>
            {
                Some(JudgeFinding::WrongReturn {
                    call,
                    expected: short(expected),
                    actual: short(actual),
                })
            }
            (_, Some((expected, actual))) if expected != actual => Some(JudgeFinding::WrongText {
                call,
                expected: short(&expected),
                actual: short(&actual),
            }),
            _ => None,
        },
    };
    let stdout = step.prints.clone().map(String::into_bytes);
    let printing = Expectation {
        stdout,
        comparison,
        ..Expectation::default()
    };
    wrong
        .map(Finding::from)
        .or_else(|| compare::check(&printing, outcome.printed))
}

impl Outcome<'_> {
    fn turns(&self) -> impl Iterator<Item = Turn> {
        let result = self
            .value
            .map(Value::to_string)
            .or(self.text.map(str::to_owned));
        let result = result.or(self.thrown.map(|thrown| thrown.error.clone()));
        let texts = [Some(escape_invalid(self.printed)), result]
            .into_iter()
            .flatten();
        texts
            .filter(|text| !text.is_empty())
            .map(|text| Turn::Output(format!("{}\n", text.trim_end_matches('\n'))))
    }
}
