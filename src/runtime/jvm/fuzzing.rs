//! Students write the sources, and so decide what is in the class files. Those must not cause a panic.

use std::fs;

use super::class_file::ClassFile;
use super::hashes::may_depend_on_identity_hashes;
use super::main_class::find_main;
use super::reach::is_self_contained;
use super::redirect::redirect;
use super::stateless::lasting_classes;
use crate::fuzz::fuzz;
use crate::model::File;
use crate::runtime::Sources;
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
    let sources = Sources {
        own: vec![File::new("a/b/Main.java", JAVA)],
        main: Some("a/b/Main.java".to_owned()),
        ..Sources::default()
    };
    fuzz(
        &[fs::read(folder.path().join("Main.class")).unwrap()],
        |bytes| {
            let Some(class) = ClassFile::parse(bytes) else {
                return;
            };
            redirect(&class);
            let classes = [class];
            let _ = find_main(&classes, language, &sources, &mut Vec::new());
            is_self_contained(&classes, "a.b.Main");
            may_depend_on_identity_hashes(&classes);
            lasting_classes(&classes);
        },
    );
}
