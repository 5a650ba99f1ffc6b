//! Sets the texts that the cases look for against each other.
//!
//! One case can't tell an answer from a prompt. But if another input asks for another text, both are
//! answers, and output that has both says nothing.

use itertools::Itertools;
use lazy_regex::regex_is_match;

use super::case::Case;
use crate::compare::{has_text, is_number};
use crate::model::{Answers, Comparison, Expectation};

/// A case that looks for texts, and has no whole output to compare.
struct Search<'a> {
    case: &'a Case,
    texts: &'a [String],
    /// The words of its arguments and its standard input.
    input: Vec<String>,
}

pub fn relate(cases: &mut [Case]) {
    let searches = cases.iter().map(Search::of).collect_vec();
    let all = searches.iter().flatten().collect_vec();
    let of_searches = searches
        .iter()
        .map(|search| search.as_ref().map(|own| own.answers_among(&all)))
        .collect_vec();
    let dialogues = cases
        .iter()
        .flat_map(|case| case.check.try_as_dialogue_ref());
    let in_dialogues = dialogues.flat_map(|dialogue| dialogue.sole_answers().flatten());
    let in_dialogues = in_dialogues.filter(|text| is_verdict(text)).unique();
    let in_dialogues = in_dialogues.map(str::to_owned).collect_vec();
    for (case, answers) in cases.iter_mut().zip(of_searches) {
        if let Some((expectation, answers)) = case.check.try_as_output_mut().zip(answers) {
            expectation.answers = answers;
        }
        if let Some(dialogue) = case.check.try_as_dialogue_mut() {
            dialogue.answers.clone_from(&in_dialogues);
        }
    }
}

impl<'a> Search<'a> {
    fn of(case: &'a Case) -> Option<Self> {
        let Expectation {
            stdout, contains, ..
        } = case.check.expectation()?;
        (stdout.is_none() && !contains.is_empty()).then(|| Self {
            case,
            texts: contains,
            input: case.setup.input_words(),
        })
    }

    fn answers_among(&self, all: &[&Self]) -> Answers {
        let others = all.iter().filter(|other| other.input != self.input);
        let others = others.collect_vec();
        let is_answer = |text: &&String| {
            let varies = others.iter().any(|other| !other.texts.contains(text));
            is_number(text) || (varies && !is_framing(text) && !is_framing(&self.case.name))
        };
        // A name that every case looks for is meant to be repeated. The largest of three numbers is not.
        let may_be_an_echo = |text: &&String| {
            let mut places = self.input.iter().positions(|word| is_in(text, word));
            places.any(|place| others.iter().any(|other| other.ignores_word(place)))
        };
        let has_a_choice = (0..self.input.len()).any(|place| self.ignores_word(place));
        let in_input = self
            .texts
            .iter()
            .filter(|text| has_a_choice || is_number(text));
        let in_input = in_input.filter(may_be_an_echo);
        // With more input, a program may rightly give several answers.
        let alike = others
            .iter()
            .filter(|other| other.input.len() == self.input.len());
        let rivals = alike.filter_map(|other| other.verdict());
        let input = self.input.join(" ");
        let rivals = rivals.filter(|rival| self.verdict().is_some() && !is_in(rival, &input));
        let rivals = rivals.unique();
        Answers {
            own: self.texts.iter().filter(is_answer).cloned().collect(),
            in_input: in_input.cloned().collect(),
            rivals: rivals.cloned().collect(),
        }
    }

    fn ignores_word(&self, place: usize) -> bool {
        let word = self.input.get(place);
        word.is_some_and(|word| !self.texts.iter().any(|text| is_in(text, word)))
    }

    /// Its one text, if that is an answer such as "even".
    fn verdict(&self) -> Option<&'a String> {
        let only = self.texts.iter().exactly_one().ok();
        only.filter(|text| is_verdict(text) && !is_framing(&self.case.name))
    }
}

fn is_in(text: &str, input: &str) -> bool {
    input.contains(text) && has_text(input, text, Comparison::default())
}

/// Whether it is a fixed answer in words.
fn is_verdict(text: &str) -> bool {
    !regex_is_match!(r"[0-9]|\$\{", text) && !is_framing(text)
}

/// Whether it reads like a prompt, a greeting or a farewell, or is the name of a case about one.
fn is_framing(text: &str) -> bool {
    regex_is_match!(
        r"(?i)[:?>] *$|\b(prompts?|menus?|banner|title|header|greeting|intro|enter|please|welcome|choose|bye|goodbye|game over|win|won|los[et]|menü|titel|begrüßung|gib|geben|bitte|willkommen|tschüss|gewonnen|verloren)\b",
        text
    )
}
