//! Students' text stays text: nothing in it may steer a terminal or hide a difference.

use std::fmt::Write;

/// Bytes as text, with each byte that is not UTF-8 written as `\xE4`.
pub fn escape_invalid(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// One line in which control and invisible characters are spelt out.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if matches!(character, '\n' | '\r' | '\t') {
            shown.extend(character.escape_default());
        } else if is_invisible(character) {
            shown.extend(character.escape_unicode());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// [`printable`], in double quotes.
pub fn quoted(text: &str) -> String {
    format!("\"{}\"", printable(text))
}

/// At most `limit` characters, and an ellipsis if there were more.
pub fn clip(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

fn is_invisible(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(
            character,
            '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
                | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}'
        )
}

/// A warning about some people, or `None` if there are none.
pub fn naming<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    const MOST_NAMED: usize = 20;
    let names: Vec<String> = names.map(quoted).collect();
    let rest = if names.len() > MOST_NAMED {
        ", …"
    } else {
        ""
    };
    let shown = names[..names.len().min(MOST_NAMED)].join(", ");
    (!names.is_empty()).then(|| format!("{what} ({}): {shown}{rest}", names.len()))
}

/// `text` with spaces in place of the `parts`, so that all else keeps its line and its offset.
pub fn blanked(text: &str, parts: impl IntoIterator<Item = std::ops::Range<usize>>) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for part in parts {
        bytes[part]
            .iter_mut()
            .filter(|byte| **byte != b'\n')
            .for_each(|byte| *byte = b' ');
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// What a keyboard has in place of a character that word processors put in.
pub fn look_alike(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' => " ",
        '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => "",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-",
        '\u{2018}'..='\u{201b}' | '\u{b4}' => "'",
        '\u{201c}'..='\u{201f}' => "\"",
        '…' => "...",
        'ﬁ' => "fi",
        'ﬂ' => "fl",
        _ => return None,
    })
}

/// The text as it would be typed, if that is another.
pub fn without_look_alikes(text: &str) -> Option<String> {
    text.chars().find_map(look_alike)?;
    let plain = |letter| look_alike(letter).map_or(letter.to_string(), str::to_owned);
    Some(text.chars().map(plain).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lone_byte_is_shown_by_its_value() {
        assert_eq!(escape_invalid(b"H\xe4h\xc3\xa4"), "H\\xE4hä");
    }

    #[test]
    fn escapes_and_direction_marks_are_spelt_out() {
        assert_eq!(printable("a\x1b[2J\t\u{202e}ö"), "a\\u{1b}[2J\\t\\u{202e}ö");
    }

    #[test]
    fn clipping_counts_characters() {
        assert_eq!(clip("äöü", 2), "äö…");
        assert_eq!(clip("äöü", 3), "äöü");
    }
}
