//! Makes classes of sample submissions for AsciiShop: all different, and every fourth with a fault.

use std::fs;
use std::path::Path;

pub struct Language {
    pub name: &'static str,
    pub file: &'static str,
    /// Correct programs in different styles. Each names one variable `NAME`.
    styles: &'static [&'static str],
    /// Each replaces one text by another, in any of the styles.
    faults: &'static [(&'static str, &'static str)],
}

pub const JAVA: Language = Language {
    name: "Java",
    file: "AsciiShop.java",
    styles: &[
        include_str!("programs/lines.java"),
        include_str!("programs/words.java"),
        include_str!("programs/reader.java"),
        include_str!("programs/objects.java"),
        include_str!("programs/streams.java"),
    ],
    faults: &[
        (" != ", " < "),
        ("INPUT MISMATCH", "Input mismatch"),
        ("return;", "System.exit(1);"),
        ("return;", "throw new IllegalStateException();"),
        ("return;", "return"),
        (
            "System.out.print",
            "System.out.println(\"Size:\"); System.out.print",
        ),
    ],
};

pub const C: Language = Language {
    name: "C",
    file: "main.c",
    styles: &[include_str!("programs/main.c")],
    faults: &[
        (" != ", " < "),
        ("INPUT MISMATCH", "Input mismatch"),
        ("return 0;", "return 1;"),
        ("return 0;", "return 0"),
    ],
};

pub const CPP: Language = Language {
    name: "C++",
    file: "main.cpp",
    styles: &[
        include_str!("programs/words.cpp"),
        include_str!("programs/rows.cpp"),
        include_str!("programs/picture.cpp"),
    ],
    ..C
};

pub const PYTHON: Language = Language {
    name: "Python",
    file: "main.py",
    styles: &[include_str!("programs/main.py")],
    faults: &[
        (" != ", " < "),
        ("INPUT MISMATCH", "Input mismatch"),
        ("return", "sys.exit(1)"),
        ("return", "raise ValueError"),
    ],
};

impl Language {
    pub fn write_class(&self, class: &Path, size: usize) {
        for student in 0..size {
            let mut source = self.styles[student % self.styles.len()]
                .replace("NAME", &format!("width{student}"));
            if student % 4 == 3 {
                let (right, wrong) = self.faults[student / 4 % self.faults.len()];
                assert!(source.contains(right), "a style lacks {right}");
                source = source.replace(right, wrong);
            }
            write_submission(class, student, self.file, &source);
        }
    }
}

pub fn write_submission(class: &Path, student: usize, file: &str, source: &str) {
    let folder = class.join(format!("student{student:04}"));
    fs::create_dir_all(&folder)
        .and_then(|()| fs::write(folder.join(file), source))
        .expect("room for the class");
}
