//! A compiled Java program, and what its class files say about how it may be run.

use crate::model::{File, Finding, Language, Note};
use crate::toolchain::java::{self, ClassFile};

pub struct Classes {
    pub files: Vec<File>,
    pub main: String,
    /// It can neither tell a kept JVM from a new one, nor leave anything behind in it.
    pub is_self_contained: bool,
    pub may_depend_on_hashes: bool,
}

impl Classes {
    /// Finds the main class, and points the files at testat's hooks.
    pub fn new(
        compiled: Vec<File>,
        language: &Language,
        notes: &mut Vec<Note>,
    ) -> Result<Self, Finding> {
        let redirect = |file: File| {
            let redirected = ClassFile::parse(&file.bytes).and_then(|class| java::redirect(&class));
            File {
                bytes: redirected.unwrap_or(file.bytes),
                ..file
            }
        };
        let files = if language.uses_support() {
            compiled.into_iter().map(redirect).collect()
        } else {
            compiled
        };
        let classes: Vec<ClassFile> = files
            .iter()
            .filter_map(|file| ClassFile::parse(&file.bytes))
            .collect();
        let main = java::find_main(&classes, language, notes)?;
        Ok(Self {
            is_self_contained: classes.len() == files.len()
                && java::is_self_contained(&classes, &main),
            may_depend_on_hashes: java::may_depend_on_identity_hashes(&classes),
            main,
            files,
        })
    }
}
