//! Spreadsheet programs save text in more ways than editors do.

use encoding_rs::{MACINTOSH, WINDOWS_1252};
use unicode_normalization::UnicodeNormalization;

use crate::intake::names::from_dos;
use crate::text::{self, Encoding};

const COMMON_LETTERS: &str = "äöüÄÖÜßéèáàâçñóíúøå";
const WORKBOOKS: [&[u8]; 2] = [b"PK\x03\x04", b"\xd0\xcf\x11\xe0"];

pub fn decode(bytes: &[u8]) -> Result<String, String> {
    if WORKBOOKS
        .iter()
        .any(|signature| bytes.starts_with(signature))
    {
        return Err("it is a workbook or an archive; save the sheet as CSV".to_owned());
    }
    let decoded = text::decode(bytes).map_err(|error| error.to_string())?;
    let text = if decoded.encoding == Encoding::Windows1252 {
        likeliest(bytes, decoded.text)
    } else {
        encoded_twice(&decoded.text).unwrap_or(decoded.text)
    };
    Ok(text.trim_end_matches('\u{1a}').nfc().collect())
}

/// Excel also offers "CSV (Macintosh)" and "CSV (MS-DOS)".
fn likeliest(bytes: &[u8], as_windows: String) -> String {
    let others = [
        MACINTOSH.decode(bytes).0.into_owned(),
        bytes.iter().map(from_dos).collect(),
    ];
    let others = others
        .into_iter()
        .filter_map(|text| Some(text::decode(text.as_bytes()).ok()?.text));
    let score = |text: &String| {
        text.chars()
            .filter(|letter| COMMON_LETTERS.contains(*letter))
            .count()
    };
    others.fold(as_windows, |best, other| {
        if score(&other) > score(&best) {
            other
        } else {
            best
        }
    })
}

/// `MÃ¼ller`: UTF-8 that was opened as Windows-1252, and saved as UTF-8.
fn encoded_twice(text: &str) -> Option<String> {
    let (bytes, _, lossy) = WINDOWS_1252.encode(text);
    let repaired = str::from_utf8(&bytes).ok().filter(|_| !lossy)?;
    Some(repaired.trim_start_matches('\u{feff}').to_owned())
}
