//! Students write the sources, and so decide what is in the class files. Neither may cause a panic.

use std::fs;

use super::class_file::ClassFile;
use super::hashes::may_depend_on_identity_hashes;
use super::layout::{without_drivers, without_unused_files};
use super::main_class::find_main;
use super::reach::is_self_contained;
use super::redirect::redirect;
use super::stateless::lasting_classes;
use crate::fuzz::fuzz;
use crate::model::{File, Submission};
use crate::runtime::collect::collect_sources;
use crate::toolchain::{Toolchain, ask, built_in_languages};

const JAVA: &str = r#"package a.b; // "
import java.util.*;
public class Main {
    static Map<Object, Long> seen = new HashMap<>(); /* ' */
    public static void main(String[] args) {
        Runnable draw = () -> seen.put('\'', new Random().nextLong() + 7_000_000_000L);
        switch (args.length) { case 0: draw.run(); case 1: case 2: System.exit(1); }
        switch (args[0]) { case "größe": System.out.println(Math.random() + """
            text"""); }
    }
}"#;
const OTHERS: [&str; 3] = [
    "#include \"b.h\"\nint main(void) { return '\"'; } // \\\n",
    "# coding: latin-1\nimport b, c\nif __name__ == '__main__': print('''x''')\n",
    "fn main() { let a: &'static str = r#\"x\"#; } /* /* */ */",
];

#[test]
fn fuzzing_source_files_finds_no_panic() {
    fuzz(&[&[JAVA][..], &OTHERS].concat(), |bytes| {
        for language in built_in_languages() {
            let file = |stem| File::new(format!("{stem}.{}", language.extensions[0]), bytes);
            let submission = Submission {
                files: vec![file("a"), file("b")],
                ..Submission::default()
            };
            if let Ok((_, sources)) = collect_sources(
                &submission,
                std::slice::from_ref(language),
                true,
                &mut Vec::new(),
            ) {
                without_unused_files(&sources, None);
                without_drivers(&sources);
            }
        }
    });
}

#[test]
fn fuzzing_class_files_finds_no_panic() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Main.java"), JAVA).unwrap();
    let language = built_in_languages()
        .iter()
        .find(|language| language.name == "java")
        .unwrap();
    let source = folder.path().join("Main.java").display().to_string();
    let arguments = ["-encoding".to_owned(), "UTF-8".to_owned(), source];
    ask(
        &Toolchain::find(language).unwrap().tools["javac"],
        &arguments,
    )
    .unwrap();
    fuzz(
        &[fs::read(folder.path().join("Main.class")).unwrap()],
        |bytes| {
            let Some(class) = ClassFile::parse(bytes) else {
                return;
            };
            redirect(&class);
            let classes = [class];
            let _ = find_main(&classes, language, &Default::default(), &mut Vec::new());
            is_self_contained(&classes, "a.b.Main");
            may_depend_on_identity_hashes(&classes);
            lasting_classes(&classes);
        },
    );
}
