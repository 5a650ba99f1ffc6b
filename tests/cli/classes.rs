//! An exercise, programs for it, and the archives and sheets that classes come in.

use std::io::{Cursor, Read, Write};

use assert_cmd::assert::Assert;
use serde_json::Value;
use zip::write::SimpleFileOptions;

use crate::support::{Desk, best_sandbox, named, repo};

/// Ten points for doubling a number.
pub const DOUBLING: &str = r#"
[[case]]
name = "small"
points = 5
stdin = "2\n"
stdout = "4\n"

[[case]]
name = "large"
points = 3
stdin = "500\n"
stdout = "1000\n"

[[case]]
name = "negative"
points = 2
hidden = true
stdin = "-7\n"
stdout = "-14\n"
"#;
pub const TEN_POINTS: &str = "print(2 * int(input()))\n";
pub const EIGHT_POINTS: &str = "print(2 * abs(int(input())))\n";
pub const FIVE_POINTS: &str = "print(int(input()) ** 2)\n";

pub type Files = Vec<(String, Vec<u8>)>;

pub fn file(path: &str, content: impl AsRef<[u8]>) -> (String, Vec<u8>) {
    (path.to_owned(), content.as_ref().to_vec())
}

/// A desk with the doubling exercise and `rules`, and a `class` with a program for each name.
pub fn class_of(rules: &str, programs: &[(&str, &str)]) -> Desk {
    let desk = Desk::with_exercise(&format!("{rules}\n{DOUBLING}"));
    for (name, program) in programs {
        desk.write(&format!("class/{name}/main.py"), program);
    }
    desk
}

/// Runs `testat` with the words of `line`, on the best sandbox that this host has.
pub fn run(desk: &Desk, line: &str) -> Assert {
    desk.testat()
        .args(line.split(' '))
        .args(["--sandbox", best_sandbox()])
        .assert()
}

pub fn grade(desk: &Desk) -> Assert {
    run(desk, "grade exercise class --out out")
}

/// A submission in `out/results.json`.
pub fn result(desk: &Desk, id: &str) -> Value {
    named(&desk.read_json("out/results.json")["submissions"], "id", id).clone()
}

pub fn zip_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in files {
        writer
            .start_file(path, SimpleFileOptions::default())
            .unwrap();
        writer.write_all(bytes).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

pub fn tar_gz_of(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut builder = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::fast(),
    ));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        builder.append_data(&mut header, path, &bytes[..]).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

/// The paths and texts in a zip file on the desk.
pub fn unzip(desk: &Desk, path: &str) -> Vec<(String, String)> {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(desk.path(path)).unwrap()).unwrap();
    let read = |index| {
        let (mut member, mut text) = (archive.by_index(index).ok()?, String::new());
        member.read_to_string(&mut text).unwrap();
        Some((member.name().unwrap().into_owned(), text))
    };
    (0..).map_while(read).collect()
}

/// The rows of a CSV file on the desk, titles included.
pub fn rows(desk: &Desk, path: &str) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_path(desk.path(path))
        .unwrap();
    reader
        .into_records()
        .map(|row| row.unwrap().iter().map(str::to_owned).collect())
        .collect()
}

pub struct Student {
    pub id: usize,
    pub first: String,
    pub last: String,
    pub files: Files,
    /// What the program earns. `None` where a person has to decide.
    pub points: Option<f64>,
    /// The kind of the first case's finding, or of a note.
    pub remark: &'static str,
}

/// Twenty students, who hand in their work in twenty ways.
pub fn messy_class() -> Vec<Student> {
    let lasts = ["Müller", "Weiß", "O'Neil", "van Dijk", "Černý"];
    let student = |(number, (files, points, remark)): (usize, _)| Student {
        id: 101 + number,
        first: format!("Student {}", char::from(b'A' + number as u8)),
        last: lasts[number % lasts.len()].to_owned(),
        files,
        points,
        remark,
    };
    programs()
        .into_iter()
        .chain(mishaps())
        .enumerate()
        .map(student)
        .collect()
}

type Upload = (Files, Option<f64>, &'static str);

fn zipped(files: &[(String, Vec<u8>)]) -> Files {
    vec![file("work.zip", zip_of(files))]
}

fn programs() -> Vec<Upload> {
    let main = |path| file(path, TEN_POINTS);
    let c = "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }\n";
    let two_files = [
        file(
            "main.py",
            "from twice import twice\nprint(twice(int(input())))\n",
        ),
        file("twice.py", "def twice(n):\n    return n + n\n"),
    ];
    let pycharm = [
        main("Sheet 1/main.py"),
        file("Sheet 1/.idea/misc.xml", ""),
        file("Sheet 1/env/pyvenv.cfg", ""),
        file("Sheet 1/env/bin/activate_this.py", "exit(1)"),
    ];
    vec![
        (vec![main("main.py")], Some(10.0), ""),
        (vec![file("main.py", EIGHT_POINTS)], Some(8.0), ""),
        (
            vec![
                file("my_1_2_main.py", FIVE_POINTS),
                file("notes.pdf", "%PDF"),
            ],
            Some(5.0),
            "",
        ),
        (two_files.to_vec(), Some(10.0), ""),
        (
            zipped(&[
                main("work/main.py"),
                file("__MACOSX/work/._main.py", "\0\x05"),
            ]),
            Some(10.0),
            "litter",
        ),
        (
            zipped(&[file(
                "inner.tar.gz",
                tar_gz_of(&[file("a/b/main.py", EIGHT_POINTS)]),
            )]),
            Some(8.0),
            "nested-archive",
        ),
        (
            vec![file("work.tar.gz", tar_gz_of(&[file("src/double.c", c)]))],
            Some(10.0),
            "wrapper-folder",
        ),
        (zipped(&pycharm), Some(10.0), "build-output"),
        (
            vec![file(
                "größe.py",
                [b"# Gr\xf6\xdfe\r\n", TEN_POINTS.as_bytes()].concat(),
            )],
            Some(10.0),
            "encoding",
        ),
        (vec![main("main.py.txt")], Some(10.0), "text-extension"),
        (
            [vec![main("main.py")], zipped(&[main("main.py")])].concat(),
            Some(10.0),
            "copy-ignored",
        ),
        (
            zipped(&[main("main.py"), file("../../evil.py", FIVE_POINTS)]),
            Some(10.0),
            "path-ignored",
        ),
    ]
}

fn mishaps() -> Vec<Upload> {
    let fixture = |name: &str| {
        vec![file(
            name,
            std::fs::read(repo("tests/data/archives").join(name)).unwrap(),
        )]
    };
    let whole = zip_of(&[file("main.py", TEN_POINTS)]);
    vec![
        (fixture("project.7z"), Some(0.0), "line-differs"),
        (
            zipped(&[
                file("old/main.py", FIVE_POINTS),
                file("new/main.py", TEN_POINTS),
            ]),
            None,
            "several-programs",
        ),
        (zipped(&[]), Some(0.0), "empty"),
        (
            vec![file("work.zip", &whole[..whole.len() / 2])],
            Some(0.0),
            "corrupt-archive",
        ),
        (fixture("locked.zip"), Some(0.0), "encrypted-archive"),
        (
            vec![file("work.rar", "Rar!\x1a\x07\x01\0")],
            None,
            "unsupported-archive",
        ),
        (
            vec![file("solution.pdf", "%PDF-1.7")],
            Some(0.0),
            "no-source",
        ),
        (
            vec![file("main.c", "int main( {")],
            Some(0.0),
            "compile-error",
        ),
    ]
}
