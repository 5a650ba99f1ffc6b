//! Takes out of a students' bundle what its exercise file says about solutions and generators.

use super::toml_text::{parse_without_comments, tables};
use super::{Bundle, Error};

/// An accepted mutant quotes the reference, and a solution's name tells its mistake.
const KEYS: [&str; 3] = ["reference", "solution", "accepted-mutant"];
const KEYS_OF_GENERATED: [&str; 2] = ["generator", "generator-args"];

pub fn without_authors_keys(mut bundle: Bundle) -> Result<Bundle, Error> {
    for file in bundle
        .files
        .iter_mut()
        .filter(|file| file.path == "exercise.toml")
    {
        let mut toml = parse_without_comments(&file.path, &file.text())?;
        toml.retain(|key, _| !KEYS.contains(&key));
        for group in toml.get_mut("generated").into_iter().flat_map(tables) {
            for key in KEYS_OF_GENERATED {
                group.remove(key);
            }
        }
        file.bytes = toml.to_string().into();
    }
    Ok(bundle)
}
