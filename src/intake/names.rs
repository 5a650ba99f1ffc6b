//! File names as archives and disks hold them: in any encoding, and not to be trusted.

use unicode_normalization::UnicodeNormalization;

use crate::text::Saved;

const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 1024;
/// A name as text, composed: macOS writes `ü` as two characters.
pub fn decode(raw: &[u8]) -> String {
    Saved::read(raw, None).text.nfc().collect()
}

pub fn is_absolute(path: &str) -> bool {
    without_root(path).len() < path.len()
}

/// Without a leading drive letter and separators.
pub fn without_root(path: &str) -> &str {
    let path = match path.as_bytes() {
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => &path[2..],
        _ => path,
    };
    path.trim_start_matches(['/', '\\'])
}

/// The parts of a path in an archive. If it leaves the archive, or no disk could hold it,
/// the error has the parts that are still inside.
pub fn parts(path: &str) -> Result<Vec<&str>, Vec<&str>> {
    let mut parts = Vec::new();
    if is_absolute(path) || path.len() > LONGEST_PATH {
        return Err(parts);
    }
    for part in path.split(['/', '\\']) {
        match part {
            "" | "." => {}
            _ if part == ".." || part.len() > LONGEST_NAME || part.contains('\0') => {
                return Err(parts);
            }
            _ => parts.push(part),
        }
    }
    Ok(parts)
}

/// What follows the last dot, in lower case.
pub fn extension(name: &str) -> String {
    name.rsplit_once('.')
        .map(|(_, extension)| extension.to_ascii_lowercase())
        .unwrap_or_default()
}

/// `anna` for both `anna.zip` and `anna.tar.gz`.
pub fn stem(name: &str) -> &str {
    match name.rsplit_once('.') {
        Some((rest, _)) if extension(rest) == "tar" => stem(rest),
        Some((rest, _)) if !rest.is_empty() => rest,
        _ => name,
    }
}

#[cfg(test)]
mod tests {
    use std::path::{Component, Path};

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_name_reads_the_same_from_every_system() {
        for raw in [
            "Größe Müller".as_bytes(),
            "Gro\u{308}ße Mu\u{308}ller".as_bytes(),
            b"Gr\xf6\xdfe M\xfcller",
        ] {
            assert_eq!(decode(raw), "Größe Müller");
        }
        assert_eq!(decode(b"S\xe1nchez"), "Sánchez");
    }

    #[test]
    fn a_stem_keeps_the_dots_of_a_name() {
        assert_eq!(stem("anna.berg.tar.gz"), "anna.berg");
        assert_eq!(stem("anna.berg.py"), "anna.berg");
        assert_eq!(stem("anna"), "anna");
    }

    proptest! {
        #![proptest_config(crate::seeded_properties())]

        #[test]
        fn an_accepted_path_stays_inside(path in r"(\.\.|\.|/|\\|C:|\x00|[aü ]){0,10}") {
            let (Ok(parts) | Err(parts)) = parts(&path);
            let joined = parts.join("/");
            prop_assert!(!joined.contains(['\\', '\0']));
            prop_assert!(Path::new(&joined).components().all(|part| matches!(part, Component::Normal(_))));
        }

        #[test]
        fn an_ordinary_path_keeps_its_parts(
            names in prop::collection::vec("[a-zü][a-z .]{0,8}", 1..6),
            separator in r"/|\\|/\./",
        ) {
            let path = names.join(&separator);
            prop_assert_eq!(parts(&path).unwrap(), names);
        }
    }
}
