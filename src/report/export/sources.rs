//! Everyone's source files as the compiler saw them, for tools that look for similar programs.

use std::collections::HashSet;

use itertools::Itertools;

use super::feedback::one_part;
use crate::model::{File, Results, SourceText, SubmissionResult, qualified};
use crate::text::naming;

pub const PROVIDED: &str = "provided";
/// Characters of source that the first release kept of a submission.
const FORMER_LIMIT: usize = 40_000;

/// With warnings.
pub fn files(results: &Results) -> (Vec<File>, Vec<String>) {
    let file = |folder: &str, task, source: &SourceText| {
        let path = qualified(task, &source.path)
            .split('/')
            .map(one_part)
            .join("/");
        File::new(format!("{folder}/{path}"), source.text.clone())
    };
    let mut files = results
        .provided
        .iter()
        .map(|source| file(PROVIDED, None, source))
        .collect_vec();
    let mut teams = HashSet::new();
    let mut folders = HashSet::new();
    let mut teammates = Vec::new();
    for submission in results
        .submissions
        .iter()
        .filter(|one| one.programs().iter().any(|code| !code.sources.is_empty()))
    {
        if submission
            .origin
            .team
            .as_ref()
            .is_some_and(|team| !teams.insert((team, &submission.source_hash)))
        {
            teammates.push(&*submission.name);
            continue;
        }
        let mut folder = format!("submissions/{}", one_part(&submission.id));
        while !folders.insert(folder.to_lowercase()) {
            folder.push('_');
        }
        for code in submission.programs() {
            files.extend(
                code.sources
                    .iter()
                    .map(|source| file(&folder, code.task, source)),
            );
        }
    }
    let cut = results
        .submissions
        .iter()
        .filter(|submission| is_cut(submission));
    let warnings = [
        naming(
            "left out, as a teammate's folder has the same files",
            teammates.into_iter(),
        ),
        naming(
            "cut short by an earlier testat; grade again to get them whole",
            cut.map(|submission| &*submission.name),
        ),
    ];
    (files, warnings.into_iter().flatten().collect())
}

fn is_cut(submission: &SubmissionResult) -> bool {
    let texts = || submission.sources.iter().map(|source| &source.text);
    texts().any(|text| text.ends_with('…'))
        && texts().map(|text| text.chars().count()).sum::<usize>() > FORMER_LIMIT
}
