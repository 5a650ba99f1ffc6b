//! Records what the reference's methods give and what its classes declare, and tries the suites on it.

use itertools::Itertools;

use super::changes::{Changes, unsteady};
use super::editor::{Editor, Entry};
use super::values::{ADDRESS, as_toml, reads_alike_for_all, telling_part};
use crate::engine::Harness;
use crate::exercise::Case;
use crate::exercise::checks::{CALL_KEYS, CallStep, Calls, Signatures};
use crate::judge::{self, Outcome};
use crate::model::{Fault, Finding, Report, Run, Setup, Thrown};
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
                Some((_, Report::Misfit { step, .. })) => {
                    Some(*step).filter(|index| is_bare(*index))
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
        let without_addresses = |run: &Run| {
            let text = format!("{:?} {}", run.reports, escape_invalid(&run.stdout));
            ADDRESS.replace_all(&text, "").into_owned()
        };
        if without_addresses(&again) != without_addresses(&run) {
            return Err(unsteady("reference", case));
        }
        let mut has_written = false;
        for (index, (step, outcome)) in calls.steps.iter().zip(&outcomes).enumerate() {
            let finding = judge::judge_step(step, outcome, calls.comparison, &setup.limits);
            if finding.is_none() && !is_bare(index) {
                continue;
            }
            let answers = self.answers(outcome, calls, &entries[index], is_bare(index));
            let Some(answers) =
                answers.filter(|_| !outcome.thrown.is_some_and(|thrown| thrown.is_misfit))
            else {
                return Err(failure(
                    case,
                    Some(&step.place),
                    &finding.unwrap_or(Finding::Manual),
                ));
            };
            self.check_that_others_can_repeat(step, &answers)?;
            self.write(step, &entries[index], answers, is_bare(index));
            has_written = true;
        }
        Ok(has_written)
    }

    /// As TOML, for the keys that the step has or should get. `None` if its keys don't fit what came.
    fn answers(
        &self,
        outcome: &Outcome,
        calls: &Calls,
        entry: &Entry<'a>,
        is_bare: bool,
    ) -> Option<Vec<(&'static str, String)>> {
        let text = |text: &str| self.editor.quoted(text);
        let thrown = outcome
            .thrown
            .and_then(|thrown| self.as_throws(thrown, entry));
        let printed = escape_invalid(outcome.printed);
        // Under a tolerance of its own, the exercise decides how many digits count.
        let rounds = calls.comparison.tolerance.is_none();
        let returns = outcome
            .value
            .and_then(|value| as_toml(value, rounds, self.editor));
        let is_shown = returns.is_none()
            && outcome
                .text
                .is_some_and(|text| reads_alike_for_all(text, outcome.value));
        let has_no_result = outcome.value.is_none() && thrown.is_none();
        let is_wanted = |key: &str| match key {
            _ if !is_bare => entry.has(key),
            "returns" => returns.is_some(),
            "type" => outcome.value.is_some() && !is_shown,
            "shows" => is_shown,
            "throws" => thrown.is_some(),
            _ => !printed.is_empty() || has_no_result,
        };
        let all = [
            returns.clone(),
            outcome
                .returned_type
                .map(|own| text(&telling_part(own).to_string())),
            outcome.text.map(text),
            thrown.clone(),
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

    /// A step that asks for a message goes on doing so.
    fn as_throws(&self, thrown: &Thrown, entry: &Entry<'a>) -> Option<String> {
        let class = self
            .editor
            .quoted(thrown.types.first()?.rsplit(['.', '$']).next()?);
        let written = self.editor.inner(entry, "throws");
        Some(match written.is_some_and(|table| table.has("message")) {
            true => format!(
                "{{ type = {class}, message = {} }}",
                self.editor.quoted(thrown.message())
            ),
            false => class,
        })
    }

    fn check_that_others_can_repeat(
        &mut self,
        step: &CallStep,
        answers: &[(&str, String)],
    ) -> Result<(), Fault> {
        let CallStep {
            place, statement, ..
        } = step;
        let code = &statement.code;
        if let Some((key, _)) = answers.iter().find(|(_, answer)| ADDRESS.is_match(answer)) {
            return Err(Fault(format!(
                "{place}: `{key}` of {code} would hold an object's address, which no other solution has; check one of its fields or methods instead"
            )));
        }
        if let [("type", _)] = answers {
            self.changes.warnings.push(format!(
                "{place}: only the type of {code} is checked, as its text could differ in a right solution; add calls that look inside it"
            ));
        }
        Ok(())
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
