//! Totals and copies, at the size of a large course.

use std::fs;

use crate::measure::measure;
use crate::students::{JAVA, write_submission};
use crate::{Desk, STUDENTS, testat};

const SHEETS: usize = 12;
pub const LARGE_CLASS: usize = 2000;
const FEW: usize = 40;
const PLANTED: usize = 5;

/// Grades a large class from Moodle into `out`. Its students share a few programs, so that this is quick.
pub fn grade_large_class(desk: &Desk, out: &str, sheet: usize) {
    JAVA.write_class(&desk.path("few"), FEW);
    let class = desk.path(&format!("{out}-class"));
    let mut roster = "id,name,email\n".to_owned();
    for number in 0..LARGE_CLASS {
        let id = sheet * LARGE_CLASS + number;
        let program = desk.path(&format!("few/student{:04}", (number + sheet) % FEW));
        let folder = class.join(format!("Student {number}_{id}_assignsubmission_file"));
        fs::create_dir_all(&folder)
            .and_then(|()| fs::copy(program.join(JAVA.file), folder.join(JAVA.file)))
            .expect("room on the desk");
        roster += &format!("{id},Student {number},{number}@example.org\n");
    }
    fs::write(desk.path("roster.csv"), roster).expect("room on the desk");
    let mut grade = desk.grade_command("cases", &format!("{out}-class"), out);
    measure(grade.args(["--roster", "roster.csv"]));
}

pub fn total(desk: &Desk) {
    let sheets: Vec<String> = (0..SHEETS).map(|sheet| format!("sheet{sheet}")).collect();
    for (sheet, folder) in sheets.iter().enumerate() {
        grade_large_class(desk, folder, sheet);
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
