//! A listing, cut down to the lines and columns around its focus.

use unicode_width::UnicodeWidthStr;

use super::screen::{ADVICE, BOLD, FAINT, MARK, PLAIN, Screen, keep_end, keep_start};
use crate::report::feedback::{Feedback, Line, Listing, Role};

const MOST_LINES: usize = 14;
const LINES_AFTER_FOCUS: usize = 3;
const LABEL_WIDTH: usize = 5;

pub fn text(listing: &Listing, feedback: &Feedback, screen: Screen) -> String {
    let end = (listing.focus + 1 + LINES_AFTER_FOCUS)
        .max(MOST_LINES)
        .min(listing.lines.len());
    let start = end.saturating_sub(MOST_LINES);
    let lines = &listing.lines[start..end];
    let label_width = lines
        .iter()
        .map(|line| line.label.len() + 3)
        .fold(LABEL_WIDTH, usize::max);
    let remark = |text: &str| screen.paragraph(&" ".repeat(label_width + 1), FAINT, text);
    let omission = |count: usize| (count > 0).then(|| remark(&feedback.omission(count)));

    let mut text = screen.paragraph("  ", BOLD, &listing.title);
    text.extend(omission(listing.cut_before + start));
    text.extend(lines.iter().map(|line| row(line, label_width, screen)));
    text.extend(omission(listing.cut_after + listing.lines.len() - end));
    text.extend(listing.remark.as_deref().map(remark));
    text
}

fn row(line: &Line, label_width: usize, screen: Screen) -> String {
    let room = screen.room(label_width + 3);
    let gutter = |label: &str| screen.paint(FAINT, &format!("{label:>label_width$} │"));
    let (label, style) = match line.role {
        Role::Plain => (line.label.clone(), PLAIN),
        Role::Typed => (line.label.clone(), ADVICE),
        Role::Focus | Role::Marked => (format!("→ {}", line.label), BOLD),
    };
    if line.role != Role::Marked {
        let text = screen.paint(style, &keep_start(&line.before, room));
        return format!("{} {text}", gutter(&label)).trim_end().to_owned() + "\n";
    }
    // The mark must stay in view, with some of what follows it.
    let before = keep_end(&line.before, room - room / 4);
    let marked = keep_start(&line.marked, room.saturating_sub(before.width()));
    let after = keep_start(
        &line.after,
        room.saturating_sub(before.width() + marked.width()),
    );
    format!(
        "{} {before}{}{after}\n{} {}{}\n",
        gutter(&label),
        screen.paint(MARK, &marked),
        gutter(""),
        " ".repeat(before.width()),
        screen.paint(MARK, &"^".repeat(marked.width().max(1))),
    )
}
