//! A source file with its colours, and with room below each line.

use maud::{Markup, html};

use crate::model::{SourceText, qualified};
use crate::report::tokens::{Kind, tokens};
use crate::text::{clip, printable};

/// Characters. Nobody reads more, and a page would get slow.
const LONGEST_SHOWN: usize = 100_000;

/// For the number of each line, `class` may mark it, and `below` gives what follows it.
pub fn file(
    task: Option<&str>,
    source: &SourceText,
    class: &dyn Fn(usize) -> Option<&'static str>,
    below: &dyn Fn(usize) -> Markup,
) -> Markup {
    let name = qualified(task, &source.path);
    let text = clip(&source.text, LONGEST_SHOWN);
    html! {
        section.card.source data-file=(name) {
            h3 { (printable(&name)) }
            div.listing { @for (number, line) in (1..).zip(coloured(&source.path, &text)) {
                span class=[class(number)] data-label=(number) { @for (colour, piece) in line {
                    @let piece = printable(&piece.replace('\t', "    "));
                    @match colour { Some(colour) => b class=(colour) { (piece) }, None => (piece) }
                } }
                (below(number))
            } }
        }
    }
}

pub fn lines_shown(source: &SourceText) -> usize {
    clip(&source.text, LONGEST_SHOWN).trim_end().lines().count()
}

/// The pieces of each line, with their CSS classes. These are short, as a report has a great many.
fn coloured<'a>(path: &str, text: &'a str) -> Vec<Vec<(Option<&'static str>, &'a str)>> {
    let mut lines = vec![Vec::new()];
    let mut done = 0;
    let mut add = |colour, text: &'a str| {
        for (index, piece) in text.split('\n').enumerate() {
            lines.extend((index > 0).then(Vec::new));
            let last = lines.len() - 1;
            lines[last]
                .extend((!piece.is_empty()).then_some((colour, piece.trim_end_matches('\r'))));
        }
    };
    for token in tokens(path, text) {
        let colour = match token.kind {
            Kind::Comment => "c",
            Kind::Text | Kind::Number => "v",
            Kind::Keyword => "k",
            Kind::Name | Kind::Sign => continue,
        };
        add(None, &text[done..token.start]);
        add(Some(colour), token.text);
        done = token.start + token.text.len();
    }
    add(None, text[done..].trim_end());
    lines
}
