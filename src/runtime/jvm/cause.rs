//! Why a part of a JUnit file does not compile, and whether that is surely the student's doing.

use itertools::Itertools;
use lazy_regex::{regex, regex_captures};

use super::class_file::ClassFile;
use crate::model::{Diagnostic, File, Thrown};
use crate::text::{file_name, file_stem, split_folder};

#[derive(Clone)]
pub struct Cause {
    pub error: Diagnostic,
    /// It may be a library or the test itself that lacks something.
    pub is_doubtful: bool,
}

impl Cause {
    /// `import` is what the faulty part imports, if it is an import. `classes` are the student's.
    ///
    /// What only misses a part that was `lost` earlier has that part's cause.
    pub fn of(
        error: Diagnostic,
        import: Option<&str>,
        lost: &[(String, Cause)],
        classes: &[File],
        suite: &[File],
    ) -> Self {
        let named = words(&error.message);
        if let Some((_, cause)) = lost.iter().find(|(name, _)| named.contains(&&**name)) {
            return cause.clone();
        }
        let file = suite.iter().find(|file| file.path == error.file);
        let text = file.map(File::text).unwrap_or_default();
        let line = text.lines().nth(error.line - 1).unwrap_or_default();
        let is_students = match import {
            Some(path) => imports_students_code(path, classes),
            None => is_about_students_code(&error.message, line, classes),
        };
        Self {
            is_doubtful: !is_students,
            error,
        }
    }

    pub fn as_thrown(&self) -> Thrown {
        Thrown {
            error: self.error.message.clone(),
            is_misfit: true,
            may_be_courses: self.is_doubtful,
            place: Some(format!(
                "{}:{}",
                file_name(&self.error.file),
                self.error.line
            )),
            ..Thrown::default()
        }
    }
}

fn imports_students_code(path: &str, classes: &[File]) -> bool {
    let (package, _) = path.rsplit_once('.').unwrap_or_default();
    let folder = format!("{}/", package.replace('.', "/"));
    let has_package = classes
        .iter()
        .any(|class| split_folder(&class.path).0 == folder);
    has_package || path.split('.').any(|part| is_among(part, classes))
}

fn is_about_students_code(message: &str, line: &str, classes: &[File]) -> bool {
    let names_a_class = |text: &str| words(text).into_iter().any(|word| is_among(word, classes));
    // Students write classes, and hardly ever annotations.
    if let Some((_, name)) = regex_captures!(r"^there is no (?:class|variable) (\w+)", message) {
        return !line.contains(&format!("@{name}"));
    }
    // A missing method is theirs only if it was looked for in their class.
    if names_a_class(message) || message.contains(" no method ") {
        return names_a_class(message);
    }
    let in_line = words(line);
    let parsed = ClassFile::parse_all(classes);
    let mut methods = parsed.iter().flat_map(|class| &class.methods);
    names_a_class(line) || methods.any(|method| in_line.contains(&&*method.name))
}

fn is_among(name: &str, classes: &[File]) -> bool {
    let mut names = classes
        .iter()
        .flat_map(|class| file_stem(&class.path).split('$'));
    names.contains(&name)
}

fn words(text: &str) -> Vec<&str> {
    regex!(r"[\w$]+")
        .find_iter(text)
        .map(|word| word.as_str())
        .collect()
}
