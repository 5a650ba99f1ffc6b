//! Finds the class in which a Java program starts. Class files know; patterns over source only guess.

use itertools::Itertools;

use super::class_file::ClassFile;
use super::class_file::{Method, PRIVATE, PUBLIC, STATIC};
use crate::model::{Finding, Language, Note};
use crate::runtime::sources::{file_stem, guessed, is_named_as_test, prefer, several_programs};

/// From Java 25 on, `main` needs neither `public static` nor a parameter.
const JAVA_25: u16 = 69;

/// The class's name as `java` takes it.
pub fn find_main(
    classes: &[ClassFile],
    language: &Language,
    notes: &mut Vec<Note>,
) -> Result<String, Finding> {
    let expected = language
        .main
        .as_deref()
        .map(|main| main.trim_end_matches(".java"));
    let simple_name = |name: &str| name.rsplit('.').next().unwrap_or(name).to_owned();
    let is_expected = |name: &String| {
        expected.is_some_and(|expected| expected == name || expected == simple_name(name))
    };

    let can_start = |class: &&ClassFile| {
        class.methods.iter().any(|method| {
            is_classic_main(method) || (class.major_version() >= JAVA_25 && is_compact_main(method))
        })
    };
    let names = classes.iter().filter(can_start).map(ClassFile::name);
    let mut candidates: Vec<String> = names.map(|name| name.replace('/', ".")).sorted().collect();
    prefer(&mut candidates, is_expected);
    prefer(&mut candidates, |name| {
        language
            .provided
            .iter()
            .any(|file| file_stem(&file.path) == simple_name(name))
    });
    let rivals = candidates.clone();
    prefer(&mut candidates, |name| {
        !is_named_as_test(&simple_name(name))
    });

    let found = match &candidates[..] {
        [] => return Err(Finding::NoMain),
        [only] => only.clone(),
        several => return Err(several_programs(several.iter())),
    };
    notes.extend(guessed(&found, rivals.iter()));
    if let Some(expected) = expected.filter(|_| !is_expected(&found)) {
        notes.push(Note::OtherMain {
            expected: expected.to_owned(),
            found: found.clone(),
        });
    }
    Ok(found)
}

pub fn is_classic_main(method: &Method) -> bool {
    method.name == "main"
        && method.descriptor == "([Ljava/lang/String;)V"
        && method.flags & (PUBLIC | STATIC) == PUBLIC | STATIC
}

fn is_compact_main(method: &Method) -> bool {
    method.name == "main"
        && ["([Ljava/lang/String;)V", "()V"].contains(&&*method.descriptor)
        && method.flags & PRIVATE == 0
}
