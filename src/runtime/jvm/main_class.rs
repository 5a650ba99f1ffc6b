//! Finds the class in which a Java program starts. Class files know; patterns over source only guess.

use itertools::Itertools;

use super::class_file::{ClassFile, Method, PRIVATE, PUBLIC, STATIC};
use crate::model::{File, Finding, Language, Note};
use crate::runtime::sources::{
    Sources, file_stem, guessed, is_named_as_test, prefer, several_programs,
};

/// From Java 25 on, `main` needs neither `public static` nor a parameter.
const JAVA_25: u16 = 69;

/// The class's name as `java` takes it.
pub fn find_main(
    classes: &[ClassFile],
    language: &Language,
    Sources {
        provided, borrowed, ..
    }: &Sources,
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

    let starts_classically = |class: &ClassFile| class.methods.iter().any(is_classic_main);
    let can_start = |class: &&ClassFile| {
        let is_expected = is_expected(&java_name(class));
        starts_classically(class)
            || (is_expected && lineage(class, classes).into_iter().any(starts_classically))
            || (class.major_version() >= JAVA_25 && has_compact_start(class, classes))
    };
    let mut starts = classes
        .iter()
        .filter(can_start)
        .sorted_by_key(|class| java_name(class))
        .collect_vec();
    let is_among = |class: &ClassFile, files: &[File]| {
        files
            .iter()
            .any(|file| file_stem(&file.path) == simple_name(&java_name(class)))
    };
    starts.retain(|class| !borrowed.contains(&simple_name(&java_name(class))));
    // The course's solution to an earlier sheet must not earn this one's points.
    starts.retain(|class| {
        is_expected(&java_name(class))
            || !(is_among(class, &language.stand_ins) && is_among(class, provided))
    });
    prefer(&mut starts, |class| is_expected(&java_name(class)));
    prefer(&mut starts, |class| is_among(class, &language.provided));
    prefer(&mut starts, |class| !is_among(class, &language.stand_ins));
    // Any class may happen to have a method `main()`, and its subclasses then have it too.
    prefer(&mut starts, |class| {
        simple_name(&java_name(class)) == "Main" && !starts_classically(class)
    });
    prefer(&mut starts, |class| starts_classically(class));
    prefer(&mut starts, |class| {
        class.methods.iter().any(is_compact_main)
    });
    let mut candidates: Vec<String> = starts.into_iter().map(java_name).collect();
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

fn java_name(class: &ClassFile) -> String {
    class.name().replace('/', ".")
}

/// The class, and those of the program's that it extends or implements.
fn lineage<'c, 'a>(
    class: &'c ClassFile<'a>,
    classes: &'c [ClassFile<'a>],
) -> Vec<&'c ClassFile<'a>> {
    let mut found = vec![class];
    let mut next = 0;
    while let Some(&heir) = found.get(next) {
        for parent in classes
            .iter()
            .filter(|other| heir.supertypes().contains(other.name()))
        {
            if found.iter().all(|known| known.name() != parent.name()) {
                found.push(parent);
            }
        }
        next += 1;
    }
    found
}

/// For a `main` that is not static, the launcher has to make an object.
fn has_compact_start(class: &ClassFile, classes: &[ClassFile]) -> bool {
    let is_plain_constructor = |method: &Method| {
        method.name == "<init>" && method.descriptor == "()V" && method.flags & PRIVATE == 0
    };
    let can_be_made = !class.is_abstract() && class.methods.iter().any(is_plain_constructor);
    let has_main = |owner: &ClassFile, flags| {
        owner
            .methods
            .iter()
            .any(|method| is_compact_main(method) && method.flags & STATIC == flags)
    };
    has_main(class, STATIC)
        || (can_be_made
            && lineage(class, classes)
                .iter()
                .any(|owner| has_main(owner, 0)))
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
