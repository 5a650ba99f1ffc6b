//! Finds the class in which a Java program starts. The source says in which file, and the class files say how.

use itertools::Itertools;

use super::class_file::{ClassFile, Method, PRIVATE, PUBLIC, STATIC};
use crate::model::{Finding, Language, Note, Syntax};
use crate::runtime::sources::Sources;
use crate::source::outline;
use crate::text::{file_stem, split_folder};

/// From Java 25 on, `main` needs neither `public static` nor a parameter.
const JAVA_25: u16 = 69;

/// The class's name as `java` takes it.
pub fn find_main(
    classes: &[ClassFile],
    language: &Language,
    sources: &Sources,
    notes: &mut Vec<Note>,
) -> Result<String, Finding> {
    let main = sources
        .files()
        .find(|file| Some(&file.path) == sources.main.as_ref());
    let main = main.ok_or(Finding::NoMain)?;
    let outline = outline(Some(Syntax::Java), &main.text());
    let is_in_the_file = |class: &&ClassFile| {
        let (folder, name) = split_folder(class.name());
        let outermost = name.split('$').next().unwrap_or(name);
        let is_declared = outline.defines(outermost) || outermost == file_stem(&main.path);
        is_declared && folder == split_folder(&main.path).0
    };
    let starts_classically = |class: &ClassFile| class.methods.iter().any(is_classic_main);
    let can_start = |class: &&ClassFile| {
        lineage(class, classes).into_iter().any(starts_classically)
            || (class.major_version() >= JAVA_25 && has_compact_start(class, classes))
    };
    let simple_name = |class: &ClassFile| split_folder(class.name()).1.to_owned();
    let expected = language
        .main
        .as_deref()
        .map(|main| main.trim_end_matches(".java"));
    let is_expected = |class: &ClassFile| {
        expected.is_some_and(|name| name == java_name(class) || name == simple_name(class))
    };
    let merit = |class: &&ClassFile| {
        (
            is_expected(class),
            // Any class may happen to have a method `main()`, and its subclasses then have it too.
            simple_name(class) == "Main" && !starts_classically(class),
            starts_classically(class),
            class.methods.iter().any(is_compact_main),
            simple_name(class) == file_stem(&main.path),
        )
    };
    let starts = classes.iter().filter(is_in_the_file).filter(can_start);
    let found = match starts.max_set_by_key(merit)[..] {
        [] => return Err(Finding::NoMain),
        [only] => only,
        ref several => {
            let candidates = several
                .iter()
                .map(|class| java_name(class))
                .sorted()
                .collect();
            return Err(Finding::SeveralPrograms { candidates });
        }
    };
    if let Some(expected) = expected.filter(|_| !is_expected(found)) {
        notes.push(Note::OtherMain {
            expected: expected.to_owned(),
            found: java_name(found),
        });
    }
    Ok(java_name(found))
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
