//! A text file as somebody saved it, so that it can be saved again in the same way.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::NotText;
use super::decode::{decode, detect};

pub struct Saved {
    /// With its own line ends.
    pub text: String,
    codec: &'static Encoding,
    byte_order_mark: Vec<u8>,
}

impl Saved {
    pub fn read(bytes: &[u8]) -> Result<Self, NotText> {
        decode(bytes)?;
        let (_, codec, body) = detect(bytes);
        Ok(Self {
            text: codec.decode_without_bom_handling(body).0.into_owned(),
            codec,
            byte_order_mark: bytes[..bytes.len() - body.len()].to_vec(),
        })
    }

    /// That of the first line.
    pub fn line_end(&self) -> &'static str {
        match self.text.split_once('\n') {
            Some((line, _)) if line.ends_with('\r') => "\r\n",
            None if self.text.contains('\r') => "\r",
            _ => "\n",
        }
    }

    pub fn is_unicode(&self) -> bool {
        self.codec != WINDOWS_1252
    }

    /// `text` in this file's encoding. Unless that [is Unicode](Self::is_unicode), characters may get lost.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let units = text.encode_utf16();
        let body: Vec<u8> = if self.codec == UTF_16LE {
            units.flat_map(u16::to_le_bytes).collect()
        } else if self.codec == UTF_16BE {
            units.flat_map(u16::to_be_bytes).collect()
        } else {
            self.codec.encode(text).0.into_owned()
        };
        [&self.byte_order_mark[..], &body].concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unchanged_text_gives_the_same_bytes() {
        for bytes in [
            &b"a\r\nb\n"[..],
            b"\xef\xbb\xbfH\xc3\xb6he\r",
            b"H\xf6he \x80\x81",
            b"\xff\xfea\0\r\0\n\0",
            b"\0a\0b",
        ] {
            let saved = Saved::read(bytes).unwrap();
            assert_eq!(saved.encode(&saved.text), bytes);
        }
    }
}
