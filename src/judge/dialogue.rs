//! The judge for scripted talks.

use unicode_normalization::UnicodeNormalization;

use super::ending::bad_ending;
use super::talk::{SECOND_CHANCES, shown_by};
use crate::compare::{SOUGHT, sought};
use crate::exercise::Case;
use crate::exercise::checks::{Dialogue, Step, Variables};
use crate::model::{Ending, Fault, Finding, JudgeFinding, Judgement, Pattern};
use crate::runner::Program;
use crate::runtime::{Session, Stop};
use crate::text::{clip, escape_invalid};

const LONGEST_QUOTE: usize = 200;

pub fn judge(dialogue: &Dialogue, case: &Case, program: &mut Program) -> Result<Judgement, Stop> {
    let (failure, run) =
        program.converse(&case.setup, |session| Talk::new(dialogue, session).follow())?;
    let ending = bad_ending(&run, &case.setup.limits, dialogue.exit_code.of(&run));
    let finding = match failure {
        // A program that broke down could not answer, so that is the cause to name.
        Some(failure) if run.ending != Ending::Waiting => ending.or(Some(failure)),
        None if run.ending != Ending::Waiting => ending,
        failure => failure,
    };
    Ok(shown_by(&run, finding))
}

struct Talk<'a, 's> {
    dialogue: &'a Dialogue,
    session: &'a mut Session<'s>,
    /// All that the program has printed since the last `send`.
    answer: String,
    /// How much of the answer earlier steps have used up.
    used: usize,
    is_waiting: bool,
    variables: Variables,
}

impl<'a, 's> Talk<'a, 's> {
    fn new(dialogue: &'a Dialogue, session: &'a mut Session<'s>) -> Self {
        Self {
            dialogue,
            session,
            answer: String::new(),
            used: 0,
            is_waiting: true,
            variables: Variables::new(),
        }
    }

    /// The first step that fails, if any does.
    fn follow(mut self) -> Result<Option<Finding>, Fault> {
        self.listen()?;
        for (number, step) in (1..).zip(&self.dialogue.steps) {
            if let Some(failure) = self.take(number, step)? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    }

    fn take(&mut self, number: usize, step: &Step) -> Result<Option<Finding>, Fault> {
        let failure = match step {
            Step::Send(line) => self.send(number, line.text(&self.variables))?,
            Step::Expect(text) => {
                let text = text.text(&self.variables);
                let is_found = self.seek(&sought(&text, self.dialogue.whole_words))?;
                (!is_found).then(|| JudgeFinding::AnswerLacks {
                    step: number,
                    text,
                    actual: self.rest(),
                })
            }
            Step::Match(pattern) => {
                let is_found = self.seek(&pattern.regex(&self.variables))?;
                (!is_found).then(|| JudgeFinding::AnswerUnmatched {
                    step: number,
                    pattern: pattern.text(&self.variables),
                    actual: self.rest(),
                })
            }
            Step::Forbid(text) => {
                let text = text.text(&self.variables);
                let is_found = self
                    .compile(&sought(&text, self.dialogue.whole_words))?
                    .is_match(&self.answer);
                is_found.then_some(JudgeFinding::AnswerHolds { step: number, text })
            }
            Step::CloseInput => {
                self.session.close_input();
                self.listen()?;
                None
            }
            Step::End => {
                self.listen_while(|_| true)?;
                return Ok(self.is_waiting.then_some(Finding::WaitsForInput));
            }
        };
        Ok(failure.map(Finding::from))
    }

    fn send(&mut self, step: usize, line: String) -> Result<Option<JudgeFinding>, Fault> {
        if !self.is_waiting {
            return Ok(Some(JudgeFinding::EndedEarly {
                step,
                line: clip(&line, LONGEST_QUOTE),
            }));
        }
        self.session.send(format!("{line}\n").as_bytes());
        self.answer.clear();
        self.used = 0;
        self.listen().map(|()| None)
    }

    /// Uses up the answer as far as the next match, and keeps the groups of that match.
    fn seek(&mut self, regex: &str) -> Result<bool, Fault> {
        let pattern = self.compile(regex)?;
        self.listen_while(|talk| talk.find(&pattern).is_none())?;
        let Some((end, groups)) = self.find(&pattern) else {
            return Ok(false);
        };
        self.variables.extend(groups);
        self.used = end;
        Ok(true)
    }

    /// Where the next match ends, and its groups. As for `matches`, a blank before `$` is no mistake.
    fn find(&self, pattern: &Pattern) -> Option<(usize, Variables)> {
        let lines: Vec<&str> = self
            .answer
            .split('\n')
            .map(|line| line.trim_end_matches([' ', '\t']))
            .collect();
        let views = [&self.answer, &lines.join("\n")];
        let matches = views.into_iter().filter_map(|view| {
            let found = pattern.captures_at(view, same_place(&self.answer, self.used, view))?;
            let group = |name: &str| {
                (
                    name.to_owned(),
                    found
                        .name(name)
                        .map_or("", |group| group.as_str())
                        .to_owned(),
                )
            };
            let end = found.name(SOUGHT).unwrap_or(found.get_match()).end();
            let end = same_place(view, end, &self.answer);
            Some((
                end.max(self.used),
                pattern.capture_names().flatten().map(group).collect(),
            ))
        });
        matches.min_by_key(|(end, _)| *end)
    }

    fn compile(&self, regex: &str) -> Result<Pattern, Fault> {
        Pattern::new(regex, self.dialogue.ignore_case)
            .map_err(Fault::during("use a captured value in a pattern"))
    }

    fn listen(&mut self) -> Result<(), Fault> {
        let heard = self.session.listen()?;
        self.answer
            .extend(escape_invalid(&heard.output).replace("\r\n", "\n").nfc());
        self.is_waiting = heard.is_waiting;
        Ok(())
    }

    fn listen_while(&mut self, wants_more: impl Fn(&Self) -> bool) -> Result<(), Fault> {
        for _ in 0..SECOND_CHANCES {
            if !self.is_waiting || !wants_more(self) {
                break;
            }
            self.listen()?;
        }
        Ok(())
    }

    fn rest(&self) -> Option<String> {
        let rest = self.answer[self.used..].trim();
        (!rest.is_empty()).then(|| clip(rest, LONGEST_QUOTE))
    }
}

/// The offset in `other` with the same line and column. The texts differ only in blanks at line ends.
fn same_place(text: &str, offset: usize, other: &str) -> usize {
    let before = &text[..offset];
    let column = before.rsplit('\n').next().map_or(0, str::len);
    let mut lines = other.split('\n');
    let earlier = lines.by_ref().take(before.matches('\n').count());
    let start: usize = earlier.map(|line| line.len() + 1).sum();
    start + column.min(lines.next().map_or(0, str::len))
}
