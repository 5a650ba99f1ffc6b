//! A class in which everybody has left a debug print in a loop.

use std::fs;

use walkdir::WalkDir;

use crate::Desk;
use crate::students::write_submission;

const STUDENTS: usize = 300;
const PROGRAM: &str = r#"#include <stdio.h>
int main(void) {
    for (int step = 0; step < 50000; step++) printf("debug NAME: %d\n", step);
}"#;

pub fn debug_output(desk: &Desk) {
    for student in 0..STUDENTS {
        let source = PROGRAM.replace("NAME", &student.to_string());
        write_submission(&desk.path("class"), student, "main.c", &source);
    }
    for count in [20, 200] {
        let case = |n| format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nstdout = '{n}'\n");
        let (exercise, out) = (format!("cases{count}.toml"), format!("out{count}"));
        fs::write(
            desk.path(&exercise),
            format!(
                "title = 'Worst'\n{}",
                String::from_iter((0..count).map(case))
            ),
        )
        .expect("room on the desk");
        let graded = desk.grade(&exercise, "class", &out);
        let files = WalkDir::new(desk.path(&out)).into_iter().flatten();
        let bytes: u64 = files.flat_map(|it| it.metadata()).map(|it| it.len()).sum();
        println!(
            "debug output, {STUDENTS} x {count}: {:.1} s, results folder {} MB, harness {} MiB",
            graded.seconds,
            bytes / 1_000_000,
            graded.peak_mib
        );
    }
}
