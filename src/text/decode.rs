//! Reads a text file in any of the ways that editors save one.

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16,
    Windows1252,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Utf8 => "UTF-8",
            Self::Utf8WithBom => "UTF-8 with a byte order mark",
            Self::Utf16 => "UTF-16",
            Self::Windows1252 => "Windows-1252",
        })
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Decoded {
    /// Without a byte order mark, and with LF line ends.
    pub text: String,
    pub encoding: Encoding,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotText {
    #[error("it holds NUL bytes, so it is not a text file")]
    Binary,
    #[error("it starts as {0} but does not go on that way; save it again as UTF-8")]
    Damaged(Encoding),
}

pub fn decode(bytes: &[u8]) -> Result<Decoded, NotText> {
    let (encoding, codec, body) = detect(bytes);
    let text = codec
        .decode_without_bom_handling_and_without_replacement(body)
        .ok_or(NotText::Damaged(encoding))?;
    if text.contains('\0') {
        return Err(NotText::Binary);
    }
    let text = with_lf(text.trim_start_matches('\u{feff}'));
    Ok(Decoded { text, encoding })
}

pub(super) fn detect(bytes: &[u8]) -> (Encoding, &'static encoding_rs::Encoding, &[u8]) {
    if let Some((codec, bom_length)) = encoding_rs::Encoding::for_bom(bytes) {
        let is_utf8 = codec == encoding_rs::UTF_8;
        let encoding = if is_utf8 {
            Encoding::Utf8WithBom
        } else {
            Encoding::Utf16
        };
        (encoding, codec, &bytes[bom_length..])
    } else if let Some(codec) = unmarked_utf16(bytes) {
        (Encoding::Utf16, codec, bytes)
    } else if str::from_utf8(bytes).is_ok() {
        (Encoding::Utf8, encoding_rs::UTF_8, bytes)
    } else {
        (Encoding::Windows1252, encoding_rs::WINDOWS_1252, bytes)
    }
}

/// Mostly Latin text in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static encoding_rs::Encoding> {
    let (units, rest) = bytes.as_chunks::<2>();
    let mostly_zero =
        |at: usize| units.iter().filter(|unit| unit[at] == 0).count() * 2 > units.len();
    match (rest.is_empty(), mostly_zero(0), mostly_zero(1)) {
        (true, false, true) => Some(encoding_rs::UTF_16LE),
        (true, true, false) => Some(encoding_rs::UTF_16BE),
        _ => None,
    }
}

/// A lone CR ends a line only in a file without LF; elsewhere somebody meant it.
fn with_lf(text: &str) -> String {
    if text.contains('\n') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n")
    } else {
        text.replace('\r', "\n")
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
            assert_eq!(decode(&saved).unwrap().text, TEXT, "{saved:?}");
        }
    }

    #[test]
    fn binary_and_damaged_files_are_refused() {
        assert_eq!(decode(b"\x7fELF\x02\0\0\0\0"), Err(NotText::Binary));
        assert_eq!(
            decode(b"\xff\xfea\0b"),
            Err(NotText::Damaged(Encoding::Utf16))
        );
    }
}
