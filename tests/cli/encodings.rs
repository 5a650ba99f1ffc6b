//! Text is read as it was saved, and what is no text is left alone.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::{TEN_POINTS, class_of, grade, result, run};
use crate::support::Desk;

const WITH_ROSTER: &str = "grade exercise class --out out --roster roster.csv";

#[test]
fn a_binary_file_arrives_byte_for_byte() {
    for (name, hex) in [
        ("samples.bin", "64007800c800"),
        ("samples.dat", "64007800c800"),
        ("marked.raw", "fffe41000d000a00"),
        ("picture.pgm", "50350a3120320a3235350ae40d0a"),
    ] {
        let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
        let bytes: Vec<u8> = (0..hex.len()).step_by(2).map(byte).collect();
        let case = format!("[[case]]\nname = 'dump'\nfiles = ['{name}']\nstdout = '{hex}'");
        let program = format!("print(open('{name}', 'rb').read().hex())");
        Desk::with_exercise(&case)
            .write(&format!("exercise/{name}"), bytes)
            .write("submission/main.py", program)
            .check()
            .assert_passed();
    }
}

#[test]
fn a_roster_that_is_not_unicode_is_read_as_windows_1252_and_that_is_said() {
    let desk = class_of("", &[("1", TEN_POINTS), ("2", TEN_POINTS)]);
    desk.write(
        "roster.csv",
        b"id,name\n1,Pat O\x92Brien\n2,Milo\x9a Horak\n",
    );
    run(&desk, WITH_ROSTER).success().stderr(contains(
        "roster.csv is not Unicode, and was read as Windows-1252",
    ));
    assert_eq!(result(&desk, "1")["name"], "Pat O’Brien");
    assert_eq!(result(&desk, "2")["name"], "Miloš Horak");
}

#[test]
fn a_sheet_can_be_read_in_another_encoding() {
    let desk = class_of("", &[("1", TEN_POINTS)]);
    desk.write("roster.csv", b"id,name\n1,J\x9frgen R\x9amer\n");
    run(&desk, &format!("{WITH_ROSTER} --encoding macintosh"))
        .success()
        .stderr(contains("Unicode").not());
    assert_eq!(result(&desk, "1")["name"], "Jürgen Römer");
    run(&desk, &format!("{WITH_ROSTER} --encoding runes"))
        .code(2)
        .stderr(contains("no encoding has this name"));

    desk.write(
        "gradebook.csv",
        b"Student,ID,Section,Sheet (7)\nPoints Possible,,,10\nJ\x9frgen R\x9amer,1,A,\n",
    );
    run(
        &desk,
        "export out --to canvas --worksheet gradebook.csv --encoding macintosh --out -",
    )
    .success()
    .stdout(contains("Jürgen Römer,1,A,10"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_folder_that_is_named_in_latin_1_keeps_its_letters() {
    use std::os::unix::ffi::OsStrExt;

    let desk = class_of("", &[("anna", TEN_POINTS), ("other", TEN_POINTS)]);
    let named = desk
        .path("class")
        .join(std::ffi::OsStr::from_bytes(b"S\xe1nchez"));
    std::fs::rename(desk.path("class/other"), named).unwrap();
    grade(&desk).success();
    assert_eq!(result(&desk, "Sánchez")["points"], 10);
}

#[test]
fn a_date_in_another_language_is_refused_with_its_line() {
    let rules = "marks.late = { per-day = 1, deadline = 2026-10-05 }";
    let desk = class_of(rules, &[("anna", TEN_POINTS)]);
    desk.write(
        "roster.csv",
        "id;submitted\nanna;mardi 6 octobre 2026, 12:00\n",
    );
    run(&desk, WITH_ROSTER).code(2).stderr(
        contains("roster.csv")
            .and(contains("line 2"))
            .and(contains("no date")),
    );
}
