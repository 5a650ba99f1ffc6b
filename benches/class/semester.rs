//! Totals and copies, at the size of a large course.

use std::fs;

use serde_json::{Value, json};

use crate::measure::measure;
use crate::students::{JAVA, write_submission};
use crate::{Desk, STUDENTS, testat};

const SHEETS: usize = 12;
pub const LARGE_CLASS: usize = 2000;
const PLANTED: usize = 5;

/// Writes results for a large class into `out`, made of the `graded` ones over and over.
pub fn enlarge(desk: &Desk, graded: &str, out: &str, sheet: usize) {
    let json = fs::read(desk.path(graded).join("results.json")).expect("results");
    let mut results: Value = serde_json::from_slice(&json).expect("valid results");
    let few = results["submissions"]
        .as_array()
        .expect("submissions")
        .iter()
        .cycle()
        .skip(sheet);
    let student = |(number, graded): (usize, &Value)| {
        let (mut graded, name) = (graded.clone(), format!("Student {number}"));
        graded["id"] = (sheet * LARGE_CLASS + number).to_string().into();
        graded["origin"] = json!({ "platform": "moodle", "people": [{ "name": name, "email": format!("{number}@example.org") }] });
        graded["name"] = name.into();
        graded
    };
    results["submissions"] = (0..LARGE_CLASS).zip(few).map(student).collect();
    fs::create_dir(desk.path(out))
        .and_then(|()| fs::write(desk.path(out).join("results.json"), format!("{results:#}")))
        .expect("room on the desk");
}

pub fn total(desk: &Desk) {
    JAVA.write_class(&desk.path("class"), 40);
    desk.grade("cases", "class", "out");
    let sheets: Vec<String> = (0..SHEETS).map(|sheet| format!("sheet{sheet}")).collect();
    for (sheet, folder) in sheets.iter().enumerate() {
        enlarge(desk, "out", folder, sheet);
        let entry = format!(
            "[[override]]\nsubmission = {}\nadd = 1",
            sheet * LARGE_CLASS
        );
        fs::write(desk.path(folder).join("overrides.toml"), entry).expect("room on the desk");
    }
    let options = ["--pass", "50%", "--drop-worst", "2", "--out", "total.xlsx"];
    let total = measure(
        testat()
            .arg("total")
            .args(&sheets)
            .args(options)
            .current_dir(desk.path("")),
    );
    assert!(total.stdout.contains(&format!("{LARGE_CLASS} people")));
    println!(
        "total of {SHEETS} sheets x {LARGE_CLASS}: {:.1} s, {} MiB",
        total.seconds, total.peak_mib
    );
}

/// Five students write something of their own, and five others hand that in with new names, comments and layout.
pub fn copies(desk: &Desk) {
    let class = desk.path("class");
    JAVA.write_class(&class, STUDENTS);
    for student in 0..PLANTED {
        let source = fs::read_to_string(class.join(format!("student{student:04}")).join(JAVA.file))
            .expect("a submission");
        let own = format!(
            "{source}class Notes {{ int size(int rows) {{ return rows * {student}; }} }}\n"
        );
        let copy = own
            .replace("width", "breite")
            .replace(" rows", " n")
            .replace("(rows", "(n")
            .replace(";\n", "; // done\n\n")
            .replace("    ", "\t");
        write_submission(&class, student, JAVA.file, &own);
        write_submission(
            &class,
            STUDENTS - 1 - student,
            JAVA.file,
            &format!("/* mine */\n{copy}"),
        );
    }
    desk.grade("cases", "class", "out");
    let report = fs::read_to_string(desk.path("out/report.html")).expect("the report");
    let groups: Vec<&str> = report
        .split("<p class=\"shared names\"")
        .skip(1)
        .filter_map(|rest| rest.split("</p>").next())
        .collect();
    let is_listed = |student: &usize| {
        groups.iter().any(|group| {
            [*student, STUDENTS - 1 - student]
                .iter()
                .all(|one| group.contains(&format!("student{one:04}")))
        })
    };
    let found = (0..PLANTED).filter(is_listed).count();
    println!(
        "copies: {found} of {PLANTED} planted ones are among the {} groups listed",
        groups.len()
    );
    assert_eq!(found, PLANTED);
}
