use super::*;
use crate::classes::{grade, result, run};

#[test]
fn provided_files_keep_their_paths_and_are_found_without_them_too() {
    let desk = Desk::with_exercise(&format!(
        "[language.python]\nprovide = ['lib/util.py', 'data/f.txt', 'kit']\n{HELLO}"
    ));
    let course = [
        ("lib/util.py", "WORD = 'hello'"),
        ("data/f.txt", "hello"),
        ("kit/__init__.py", "from .inner.words import WORD"),
        ("kit/inner/words.py", "WORD = 'hello'"),
        ("kit/f.txt", "other"),
    ];
    write_all(&desk, "exercise", &course);
    let uploads: [Files; 7] = [
        &[("p.py", "from lib.util import WORD\nprint(WORD)")],
        &[("p.py", "from util import WORD\nprint(WORD)")],
        &[
            ("p.py", "from lib.util import WORD\nprint(WORD)"),
            ("lib/util.py", "WORD = 'changed'"),
        ],
        &[("src/p.py", "print(open('data/f.txt').read())")],
        &[
            ("p.py", "print(open('f.txt').read())"),
            ("f.txt", "changed"),
        ],
        &[("p.py", "import kit\nprint(kit.WORD)")],
        // A file of the student's may have the name of one inside a provided folder.
        &[
            ("p.py", "import words\nprint(words.OWN)"),
            ("words.py", "OWN = 'hello'"),
        ],
    ];
    for (student, files) in uploads.iter().enumerate() {
        write_all(&desk, &format!("class/{student}"), files);
    }
    grade(&desk).success();
    for student in 0..uploads.len() {
        let result = result(&desk, &student.to_string());
        assert_eq!(result["points"], 1, "{result:#}");
    }
    run(&desk, "pack exercise --out handout").success();
    run(&desk, "check handout class/5").success();
}

#[test]
fn a_provided_header_counts_once_wherever_it_is_included_from() {
    let desk = Desk::with_exercise(&format!(
        "[language.c]\nprovide = ['course/word.h', 'course/driver.c']\n{HELLO}"
    ));
    let driver = "#include <stdio.h>\n#include \"word.h\"\nint main(void) { puts(word().text); }";
    let header = "#pragma once\nstruct word { const char *text; };\nstruct word word(void);";
    write_all(
        &desk,
        "exercise/course",
        &[("word.h", header), ("driver.c", driver)],
    );
    let own = "#include \"../include/word.h\"\n#include \"word.h\"\nstruct word word(void) { return (struct word){ \"hello\" }; }";
    let demo = "int main(void) { return 1; }";
    write_all(
        &desk,
        "submission",
        &[
            ("src/word.c", own),
            ("src/demo.c", demo),
            ("include/word.h", "changed"),
        ],
    );
    desk.check().assert_passed();
}

#[test]
fn a_main_that_the_student_kept_is_set_aside_for_the_courses() {
    let desk = Desk::with_exercise(&format!(
        "[language.c]\nprovide = ['driver.c']\nflags = ['-Wall', '-Werror']\n{HELLO}"
    ));
    let driver = "#include <stdio.h>\nconst char *hel(void), *lo(void);\nint main(void) { printf(\"%s%s\", hel(), lo()); }";
    let own = [
        (
            "hel.c",
            "const char *hel(void) { return \"hel\"; }\nint main(void) { hel(); }",
        ),
        (
            "lo.c",
            "const char *lo(void) { return \"lo\"; }\nvoid main() { return; }",
        ),
    ];
    write_all(desk.write("exercise/driver.c", driver), "submission", &own);
    assert_eq!(desk.check().assert_passed().notes(), ["main-set-aside"; 2]);
}
