//! Text that fits a terminal: its width, and whether it takes colour.

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::model::Verdict;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const ADVICE: Style = AnsiColor::Cyan.on_default();
pub const MARK: Style = AnsiColor::Yellow.on_default().bold();

/// Below this nothing is readable, however it is wrapped.
const NARROWEST: usize = 24;

/// The default is a file or a pipe: no colour, and no wrapping.
#[derive(Clone, Copy, Default)]
pub struct Screen {
    pub width: Option<usize>,
    pub has_colour: bool,
}

impl Screen {
    pub(super) fn paint(self, style: Style, text: &str) -> String {
        if self.has_colour && !text.is_empty() {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }

    /// The columns that are left after the first `used`.
    pub(super) fn room(self, used: usize) -> usize {
        self.width.map_or(usize::MAX, |width| {
            width.max(NARROWEST).saturating_sub(used)
        })
    }

    /// Wrapped lines, of which the first starts with `lead` and the others line up behind it.
    pub(super) fn paragraph(self, lead: &str, style: Style, text: &str) -> String {
        let indent = " ".repeat(lead.width());
        let options = textwrap::Options::new(self.room(indent.len()).min(text.len()))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let leads = std::iter::once(lead).chain(std::iter::repeat(&*indent));
        let lines = leads.zip(textwrap::wrap(text, options));
        lines
            .map(|(lead, line)| self.paint(style, &format!("{lead}{line}")) + "\n")
            .collect()
    }
}

pub fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Passed => AnsiColor::Green.on_default(),
        Verdict::Skipped => PLAIN,
        _ if verdict.is_open() => AnsiColor::Yellow.on_default(),
        _ => AnsiColor::Red.on_default(),
    }
}

/// The start of `text` that fits in `room` columns, with an ellipsis if that is not all.
pub fn keep_start(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    fitting(text.chars(), room)
        .chain((room > 0).then_some('…'))
        .collect()
}

/// Likewise the end.
pub fn keep_end(text: &str, room: usize) -> String {
    if text.width() <= room {
        return text.to_owned();
    }
    let backwards: String = fitting(text.chars().rev(), room).chain(['…']).collect();
    backwards.chars().rev().collect()
}

/// Leaves one column for the ellipsis.
fn fitting(letters: impl Iterator<Item = char>, room: usize) -> impl Iterator<Item = char> {
    letters.scan(1, move |used, letter| {
        *used += letter.width().unwrap_or(0);
        (*used <= room).then_some(letter)
    })
}
