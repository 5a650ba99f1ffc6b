//! Finds the programs that an exercise names. Unlike grading, the author's commands need them.

use super::Error;
use crate::document::Invalid;
use crate::engine::{Generator, Harness, Located, Reference, locate};
use crate::exercise::{Exercise, Generated};

pub fn find(exercise: &Exercise, path: &str) -> Result<Located, Error> {
    let missing = format!("it names the program {path}, and there is no such file or folder");
    Ok(locate(exercise, path)?.ok_or_else(|| Invalid::file(&exercise.name, missing))?)
}

pub fn reference_path(exercise: &Exercise) -> Result<&str, Invalid> {
    exercise.authoring.reference.as_deref().ok_or_else(|| {
        let advice = "it names no model solution; add `reference = \"PATH\"` below its title";
        Invalid::file(&exercise.name, advice)
    })
}

pub fn reference(exercise: &Exercise, harness: &Harness) -> Result<Reference, Error> {
    let located = find(exercise, reference_path(exercise)?)?;
    Ok(Reference::open(harness, &located)?)
}

pub fn generator(
    exercise: &Exercise,
    harness: &Harness,
    group: &Generated,
) -> Result<Generator, Error> {
    let path = group.generator.as_ref().ok_or_else(|| {
        let cause = format!(
            "the [[generated]] table `{}` has no `generator`",
            group.name
        );
        Invalid::file(&exercise.name, cause)
    })?;
    Ok(Generator::open(harness, &find(exercise, path)?, group)?)
}
