//! Turns bytes into text, and back into bytes that are saved in the same way.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    #[error("it holds NUL bytes, so it is not a text file")]
    Binary,
    #[error("it starts as {0} but does not go on that way; save it again as UTF-8")]
    Damaged(&'static str),
}

/// A text as somebody saved it.
pub struct Saved {
    /// With its own line ends.
    pub text: String,
    encoding: &'static Encoding,
    byte_order_mark: Vec<u8>,
    is_damaged: bool,
}

/// The text of a file, with LF line ends.
pub fn decode(bytes: &[u8]) -> Result<String, NotText> {
    Saved::read(bytes, None).plain()
}

impl Saved {
    /// What is not Unicode is read as `legacy`, or else as Windows-1252. No other encoding is guessed.
    pub fn read(bytes: &[u8], legacy: Option<&'static Encoding>) -> Self {
        let unmarked = || {
            let unicode = unmarked_utf16(bytes).or(str::from_utf8(bytes).ok().map(|_| UTF_8));
            (unicode.or(legacy).unwrap_or(WINDOWS_1252), 0)
        };
        let (encoding, start) = Encoding::for_bom(bytes).unwrap_or_else(unmarked);
        let (text, is_damaged) = encoding.decode_without_bom_handling(&bytes[start..]);
        Self {
            text: text.into_owned(),
            encoding,
            byte_order_mark: bytes[..start].to_vec(),
            is_damaged,
        }
    }

    /// With LF line ends. A lone CR ends a line only in a file without LF; elsewhere somebody meant it.
    pub fn plain(&self) -> Result<String, NotText> {
        let text = self.text.trim_start_matches('\u{feff}');
        if self.is_damaged {
            Err(NotText::Damaged(self.encoding_name()))
        } else if text.contains('\0') {
            Err(NotText::Binary)
        } else if text.contains('\n') {
            Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n"))
        } else {
            Ok(text.replace('\r', "\n"))
        }
    }

    pub fn encoding_name(&self) -> &'static str {
        match self.encoding.name() {
            "UTF-8" if self.is_marked() => "UTF-8 with a byte order mark",
            "UTF-16LE" | "UTF-16BE" => "UTF-16",
            "windows-1252" => "Windows-1252",
            other => other,
        }
    }

    pub fn is_marked(&self) -> bool {
        !self.byte_order_mark.is_empty()
    }

    pub fn is_unicode(&self) -> bool {
        [UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)
    }

    pub fn is_plain_utf8(&self) -> bool {
        self.encoding == UTF_8 && !self.is_marked()
    }

    /// That of the first line.
    pub fn line_end(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => "\r\n",
            None if self.text.contains('\r') => "\r",
            _ => "\n",
        }
    }

    /// `text` in this file's encoding. Unless that [is Unicode](Self::is_unicode), characters may get lost.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let units = text.encode_utf16();
        let body: Vec<u8> = match self.encoding.name() {
            "UTF-16LE" => units.flat_map(u16::to_le_bytes).collect(),
            "UTF-16BE" => units.flat_map(u16::to_be_bytes).collect(),
            _ => self.encoding.encode(text).0.into_owned(),
        };
        [&self.byte_order_mark[..], &body].concat()
    }
}

/// Mostly Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let (units, rest) = bytes.as_chunks::<2>();
    let mostly_zero =
        |at: usize| units.iter().filter(|unit| unit[at] == 0).count() * 2 > units.len();
    match (rest.is_empty(), mostly_zero(0), mostly_zero(1)) {
        (true, false, true) => Some(UTF_16LE),
        (true, true, false) => Some(UTF_16BE),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "Höhe €\nzwei\n";

    #[test]
    fn every_way_of_saving_gives_the_same_text() {
        let crlf = TEXT.replace('\n', "\r\n");
        let little: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = crlf.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for saved in [
            [b"\xef\xbb\xbf", crlf.as_bytes()].concat(),
            [b"\xff\xfe", &little[..]].concat(),
            [b"\xfe\xff", &big[..]].concat(),
            little,
            big,
            b"H\xf6he \x80\r\nzwei\r\n".to_vec(),
            TEXT.replace('\n', "\r").into_bytes(),
        ] {
            assert_eq!(decode(&saved).unwrap(), TEXT, "{saved:?}");
            let read = Saved::read(&saved, None);
            assert_eq!(read.encode(&read.text), saved);
        }
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert_eq!(decode(b"\x7fELF\x02\0\0\0\0"), Err(NotText::Binary));
        assert_eq!(decode(b"\xff\xfea\0b"), Err(NotText::Damaged("UTF-16")));
    }
}
