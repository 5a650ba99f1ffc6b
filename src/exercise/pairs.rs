//! Cases from a folder of input files and expected files.

use std::collections::BTreeMap;

use super::Folder;
use crate::document::Table;

pub struct Pair {
    pub name: String,
    pub stdin: Vec<u8>,
    pub stdout: Vec<u8>,
    /// Kattis's problem packages keep their hidden cases in a folder `secret`.
    pub is_secret: bool,
}

#[derive(Debug, PartialEq)]
enum Side {
    Input,
    Expected,
}

#[derive(Default)]
struct Paths {
    inputs: Vec<String>,
    expected: Vec<String>,
}

/// The pairs in natural order, so that `2` comes before `10`.
pub fn read(exercise: &Table, folder: &Folder) -> Vec<Pair> {
    let read_pair = |(name, paths): (String, Paths)| {
        let (stdin, stdout) = read_files(&paths, folder)
            .inspect_err(|cause| exercise.mistake_at("pairs", cause))
            .unwrap_or_default();
        Pair {
            name,
            stdin,
            stdout,
            is_secret: paths
                .inputs
                .iter()
                .any(|path| path.split(['/', '\\']).any(|part| part == "secret")),
        }
    };
    let mut pairs: Vec<Pair> = paths_by_name(exercise, folder)
        .into_iter()
        .map(read_pair)
        .collect();
    pairs.sort_by_cached_key(|pair| natural_order(&pair.name));
    pairs
}

/// For each pair, the file with its expected output.
pub fn answer_files(exercise: &Table, folder: &Folder) -> BTreeMap<String, String> {
    let answer_file = |(name, mut paths): (String, Paths)| {
        Some((
            name,
            paths
                .expected
                .pop()
                .or_else(|| expected_beside(paths.inputs.first()?))?,
        ))
    };
    paths_by_name(exercise, folder)
        .into_iter()
        .filter_map(answer_file)
        .collect()
}

/// `NAME.out` for `NAME.in`, and `NAME.o3` for `NAME.i3`.
fn expected_beside(input: &str) -> Option<String> {
    let (stem, extension) = input.rsplit_once('.')?;
    Some(match extension.trim_start_matches(char::is_alphabetic) {
        "" => format!("{stem}.out"),
        number => format!("{stem}.o{number}"),
    })
}

fn paths_by_name(exercise: &Table, folder: &Folder) -> BTreeMap<String, Paths> {
    let Some((root, files)) = exercise.convert("pairs", |root: String| {
        folder.list(&root).map(|files| (root, files))
    }) else {
        return BTreeMap::new();
    };
    let mut by_name: BTreeMap<String, Paths> = BTreeMap::new();
    for file in files {
        let Some((name, side)) = classify(&file) else {
            continue;
        };
        let paths = by_name.entry(name).or_default();
        let paths = if side == Side::Input {
            &mut paths.inputs
        } else {
            &mut paths.expected
        };
        paths.push(format!("{}/{file}", root.trim_end_matches('/')));
        paths.sort();
    }
    if by_name.is_empty() {
        exercise.mistake_at(
            "pairs",
            &format!(
                "{root} holds no NAME.in with NAME.out or NAME.ans, and no NAME.i1 with NAME.o1"
            ),
        );
    }
    by_name
}

/// The case that the file at `path` belongs to, if it is half of a pair in the folder `root`.
pub fn pair_name(root: &str, path: &str) -> Option<String> {
    let file = path.strip_prefix(root.trim_end_matches('/'))?;
    classify(file.strip_prefix('/')?).map(|(name, _)| name)
}

fn read_files(paths: &Paths, folder: &Folder) -> Result<(Vec<u8>, Vec<u8>), String> {
    match (&paths.inputs[..], &paths.expected[..]) {
        ([input], [expected]) => Ok((folder.text(input)?, folder.text(expected)?)),
        ([input], []) if folder.is_draft() => Ok((folder.text(input)?, Vec::new())),
        ([input], []) => Err(format!("{input} has no file with its expected output")),
        ([], [expected]) => Err(format!("{expected} has no input file")),
        (inputs, expected) => Err(format!(
            "{} are more than one pair",
            [inputs, expected].concat().join(", ")
        )),
    }
}

fn classify(file: &str) -> Option<(String, Side)> {
    let (stem, extension) = file.rsplit_once('.')?;
    let extension = extension.to_ascii_lowercase();
    let kind = extension.trim_end_matches(|digit: char| digit.is_ascii_digit());
    match (kind, &extension[kind.len()..]) {
        ("in", "") => Some((stem.to_owned(), Side::Input)),
        ("out" | "ans", "") => Some((stem.to_owned(), Side::Expected)),
        (_, "") => None,
        ("i", number) => Some((format!("{stem}.{number}"), Side::Input)),
        ("o", number) => Some((format!("{stem}.{number}"), Side::Expected)),
        _ => None,
    }
}

/// Runs of digits sort by their length first.
fn natural_order(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit());
    runs.map(|run| {
        (
            if run[0].is_ascii_digit() {
                run.len()
            } else {
                usize::MAX
            },
            run.to_vec(),
        )
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_are_told_apart_by_their_extension() {
        assert_eq!(
            classify("secret/a.b.IN"),
            Some(("secret/a.b".to_owned(), Side::Input))
        );
        assert_eq!(
            classify("shop.o12"),
            Some(("shop.12".to_owned(), Side::Expected))
        );
        for other in ["main.o", "README", "a.in2", "a.txt"] {
            assert_eq!(classify(other), None, "{other}");
        }
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        assert!(natural_order("shop.2") < natural_order("shop.10"));
    }
}
