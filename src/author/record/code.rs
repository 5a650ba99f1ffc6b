//! Records what the reference's methods give and what its classes declare, and tries the suites on it.

use itertools::Itertools;

use super::changes::{Changes, unsteady};
use super::editor::{Editor, Entry};
use crate::engine::Harness;
use crate::exercise::Case;
use crate::exercise::checks::{CALL_KEYS, CallStep, Calls, Signatures};
use crate::judge::{self, Outcome};
use crate::model::{Fault, Finding, Report, Run, Setup, Value};
use crate::runner::Program;
use crate::runtime::Rejection;
use crate::text::escape_invalid;
use crate::words::Lang;

pub struct CodeRecorder<'r, 'a> {
    pub harness: &'r Harness<'a>,
    pub editor: &'r mut Editor<'a>,
    pub changes: &'r mut Changes,
    /// Two starts of it, which have to agree.
    pub references: &'r mut [Program; 2],
}

impl<'a> CodeRecorder<'_, 'a> {
    /// Returns whether anything had to be written. What the reference passes stays as its author wrote it.
    pub fn record(&mut self, case: &Case, table: Option<&Entry<'a>>) -> Result<bool, Fault> {
        match (
            case.check.try_as_calls_ref(),
            case.check.try_as_signatures_ref(),
            table,
        ) {
            (Some(calls), _, Some(table)) => self.record_calls(calls, case, table),
            (_, Some(signatures), Some(table))
                if signatures.demands.is_empty() && table.has("has") =>
            {
                self.record_signatures(signatures, case, table)
                    .map(|()| false)
            }
            _ => self.demand_pass(case).map(|()| false),
        }
    }

    fn demand_pass(&mut self, case: &Case) -> Result<(), Fault> {
        let judged = self.harness.judges().judge(case, &mut self.references[0]);
        let judgement = judged.unwrap_or_else(|stop| Rejection::from(stop).finding.into());
        judgement.finding.map_or(Ok(()), |finding| {
            Err(failure(case, judgement.misfit_at.as_deref(), &finding))
        })
    }

    fn record_signatures(
        &mut self,
        signatures: &Signatures,
        case: &Case,
        table: &Entry,
    ) -> Result<(), Fault> {
        self.demand_pass(case)?;
        let run = self.run(0, case, &case.setup)?;
        let classes = judge::outline(&run).into_iter().flatten();
        let declared = classes
            .filter(|class| class.name == signatures.class)
            .take(1)
            .flat_map(judge::declarations)
            .collect_vec();
        if declared.is_empty() {
            return Err(Fault(format!(
                "the reference's {} declares nothing for `has` in `{}`; leave the key out",
                signatures.class, case.name
            )));
        }
        let lines = declared
            .iter()
            .map(|line| format!("    {},\n", self.editor.quoted(line)))
            .join("");
        self.editor.set(table, "has", &format!("[\n{lines}]"));
        self.changes.tell(
            &format!("has of {}", case.name),
            None,
            declared.join("\n").as_bytes(),
        );
        Ok(())
    }

    fn record_calls(
        &mut self,
        calls: &Calls,
        case: &Case,
        table: &Entry<'a>,
    ) -> Result<bool, Fault> {
        let entries = self.editor.entries(table, "calls");
        let is_bare = |index: usize| {
            entries[index].has("call") && !CALL_KEYS.iter().any(|key| entries[index].has(key))
        };
        let mut asking = calls.clone();
        for (_, step) in asking
            .steps
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| is_bare(*index))
        {
            (step.statement.wants_value, step.statement.wants_text) = (true, true);
        }
        let (setup, run) = loop {
            let setup = Setup {
                start: asking.start(),
                ..case.setup.clone()
            };
            let run = self.run(0, case, &setup)?;
            // Only the compiler knows that a method has no value to ask for.
            let void = match run.reports.first() {
                Some((_, Report::Misfit { scope, .. })) => {
                    scope.parse().ok().filter(|index| is_bare(*index))
                }
                _ => None,
            };
            match void
                .map(|index| &mut asking.steps[index].statement)
                .filter(|statement| statement.wants_value)
            {
                Some(statement) => (statement.wants_value, statement.wants_text) = (false, false),
                None => break (setup, run),
            }
        };
        let outcomes = judge::outcomes(&run);
        if outcomes.len() < calls.steps.len() {
            return self.demand_pass(case).map(|()| false);
        }
        let again = self.run(1, case, &setup)?;
        if (&again.reports, &again.stdout) != (&run.reports, &run.stdout) {
            return Err(unsteady("reference", case));
        }
        let mut has_written = false;
        for (index, (step, outcome)) in calls.steps.iter().zip(&outcomes).enumerate() {
            let finding = judge::judge_step(step, outcome, calls.comparison, &setup.limits);
            if finding.is_none() && !is_bare(index) {
                continue;
            }
            let answers = self.answers(outcome, &entries[index], is_bare(index));
            let Some(answers) =
                answers.filter(|_| !outcome.thrown.is_some_and(|thrown| thrown.is_misfit))
            else {
                return Err(failure(
                    case,
                    Some(&step.place),
                    &finding.unwrap_or(Finding::Manual),
                ));
            };
            self.write(step, &entries[index], answers, is_bare(index));
            has_written = true;
        }
        Ok(has_written)
    }

    /// As TOML, for the keys that the step has or should get. `None` if its keys don't fit what came.
    fn answers(
        &self,
        outcome: &Outcome,
        entry: &Entry,
        is_bare: bool,
    ) -> Option<Vec<(&'static str, String)>> {
        let text = |text: &str| self.editor.quoted(text);
        let thrown = outcome
            .thrown
            .and_then(|thrown| thrown.types.first()?.rsplit(['.', '$']).next());
        let printed = escape_invalid(outcome.printed);
        let returns = outcome.value.and_then(|value| self.as_toml(value));
        let has_no_result = returns.is_none() && outcome.text.is_none() && thrown.is_none();
        let is_wanted = |key: &str| match key {
            _ if !is_bare => entry.has(key),
            "returns" => returns.is_some(),
            "shows" => returns.is_none() && outcome.text.is_some(),
            "throws" => thrown.is_some(),
            _ => !printed.is_empty() || has_no_result,
        };
        let all = [
            returns.clone(),
            outcome.text.map(text),
            thrown.map(text),
            Some(text(&printed)),
        ];
        let wanted = CALL_KEYS
            .into_iter()
            .zip(all)
            .filter(|(key, _)| is_wanted(key));
        let answers: Vec<_> = wanted
            .map(|(key, answer)| Some((key, answer?)))
            .collect::<Option<_>>()?;
        (thrown.is_none() || is_wanted("throws")).then_some(answers)
    }

    fn write(
        &mut self,
        step: &CallStep,
        entry: &Entry,
        answers: Vec<(&str, String)>,
        is_bare: bool,
    ) {
        for (key, answer) in answers {
            self.editor.set(entry, key, &answer);
            let old = (!is_bare).then_some(&b""[..]);
            self.changes.tell(
                &format!("{key} of {} ({})", step.statement.code, step.place),
                old,
                answer.as_bytes(),
            );
        }
    }

    /// `None` for what TOML has no word for.
    fn as_toml(&self, value: &Value) -> Option<String> {
        let each = |items: &[Value]| {
            items
                .iter()
                .map(|item| self.as_toml(item))
                .collect::<Option<Vec<_>>>()
        };
        Some(match value {
            Value::Truth(truth) => truth.to_string(),
            Value::Number(number) if number.bytes().all(|byte| b"-0123456789".contains(&byte)) => {
                number.parse::<i64>().ok()?.to_string()
            }
            Value::Number(number) => toml::Value::Float(number.parse().ok()?).to_string(),
            Value::Text(text) => self.editor.quoted(text),
            Value::List(items) | Value::Set(items) => format!("[{}]", each(items)?.join(", ")),
            Value::Map(entries) => {
                let entry = |(key, item): &(String, Value)| {
                    Some(format!(
                        "{} = {}",
                        toml_edit::Key::new(key),
                        self.as_toml(item)?
                    ))
                };
                format!(
                    "{{ {} }}",
                    entries
                        .iter()
                        .map(entry)
                        .collect::<Option<Vec<_>>>()?
                        .join(", ")
                )
            }
            Value::Nothing(_) | Value::Other(_) => return None,
        })
    }

    fn run(&mut self, which: usize, case: &Case, setup: &Setup) -> Result<Run, Fault> {
        self.references[which]
            .run(setup)
            .map_err(|stop| failure(case, None, &Rejection::from(stop).finding))
    }
}

fn failure(case: &Case, place: Option<&str>, finding: &Finding) -> Fault {
    let place = place.map(|place| format!("{place}: ")).unwrap_or_default();
    Fault(format!(
        "{place}the reference fails `{}`: {}",
        case.name,
        Lang::En.describe("finding", finding)
    ))
}
