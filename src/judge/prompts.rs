//! A line such as "Even or odd?" has the answer of every case in it, and so shows nothing.
//!
//! One run can't tell a prompt from an answer. A line that starts the output for two different
//! inputs, and offers the answers of both, is one.

use itertools::Itertools;

use super::ending::judgement;
use crate::compare::has_text;
use crate::exercise::Case;
use crate::model::{Evidence, Expectation, JudgeFinding, Judgement, Run};
use crate::runner::Program;

/// A case that only looks for texts, and what the program did in it.
struct Search<'a> {
    index: usize,
    case: &'a Case,
    expectation: &'a Expectation,
    run: Run,
    output: String,
}

/// Opens each passed case whose text stands only in a prompt. It takes no further run.
pub fn doubt_prompts(cases: &[Case], judgements: &mut [Judgement], program: &mut Program) {
    let passed = cases
        .iter()
        .enumerate()
        .filter(|(index, _)| judgements[*index].finding.is_none());
    let searches = passed
        .filter_map(|(index, case)| Search::of(index, case, program))
        .collect_vec();
    for own in &searches {
        if let Some(doubt) = searches.iter().find_map(|other| own.doubt_beside(other)) {
            let input = || Evidence::of_input(&own.case.setup.stdin);
            judgements[own.index] = judgement(&own.run, Some(doubt.into()), input);
        }
    }
}

impl<'a> Search<'a> {
    fn of(index: usize, case: &'a Case, program: &mut Program) -> Option<Self> {
        let expectation = case.check.expectation();
        let expectation =
            expectation.filter(|own| own.stdout.is_none() && !own.contains.is_empty())?;
        let run = program.run(&expectation.prepare(&case.setup)).ok()?;
        Some(Self {
            index,
            case,
            expectation,
            output: String::from_utf8_lossy(&run.stdout).into_owned(),
            run,
        })
    }

    fn doubt_beside(&self, other: &Self) -> Option<JudgeFinding> {
        let [own_setup, other_setup] = [self, other].map(|search| &search.case.setup);
        if (&own_setup.stdin, &own_setup.args) == (&other_setup.stdin, &other_setup.args) {
            return None;
        }
        let has = |output: &str, text: &str| has_text(output, text, self.expectation.comparison);
        let (opening, rest) = self.output.split_at(self.shared_length(other));
        // Most programs have no such line, and an exercise may have many cases.
        let mut own_texts = self.expectation.contains.iter();
        if opening.is_empty() || !own_texts.any(|text| has(opening, text)) {
            return None;
        }
        let mut pairs = self
            .texts_beyond(other)
            .cartesian_product(other.texts_beyond(self));
        let (text, rival) = pairs.find(|(text, rival)| {
            let is_offered = |line: &&str| has(line, text) && has(line, rival);
            let Some(prompt) = opening.lines().find(is_offered) else {
                return false;
            };
            // A prompt need not end its line, so the answer may follow the offer there.
            let without_prompt = opening.replace(prompt, "\n") + rest;
            !has(&without_prompt, text) && !self.is_said_twice(prompt, text)
        })?;
        Some(JudgeFinding::TextInPrompt {
            text: text.clone(),
            // Not even one text of a hidden case is given away.
            other: if other.case.hidden { "…" } else { rival }.to_owned(),
        })
    }

    fn is_said_twice(&self, line: &str, text: &str) -> bool {
        let has = |part: &str| has_text(part, text, self.expectation.comparison);
        let mut blanks = line.match_indices(' ');
        blanks.any(|(at, _)| has(&line[..at]) && has(&line[at..]))
    }

    /// The texts that this case asks for, and `other` does not, not even as a part of one.
    fn texts_beyond(&self, other: &Self) -> impl Iterator<Item = &'a String> + Clone + use<'a> {
        let others = &other.expectation.contains;
        let comparison = self.expectation.comparison;
        let is_apart = move |text: &&String| {
            let has = |whole: &str, part: &str| has_text(whole, part, comparison);
            let overlaps = |theirs: &String| has(theirs, text) || has(text, theirs);
            !others.iter().any(overlaps)
        };
        self.expectation.contains.iter().filter(is_apart)
    }

    /// How far both outputs are the same, up to the end of a word.
    fn shared_length(&self, other: &Self) -> usize {
        let [own, others] = [self, other].map(|search| search.output.split_inclusive([' ', '\n']));
        let shared = own.zip(others).take_while(|(own, other)| own == other);
        shared.map(|(word, _)| word.len()).sum()
    }
}
