//! From a platform's download to the files that go back up.

mod canvas;
mod ilias;
mod moodle;
mod slips;
mod teams;

use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, column};

const RULES: &str = "[marks]\npass = '60%'\n[marks.late]\nper-day = '10%'";
/// Has a correct program, and hands it in late.
const LATECOMER: usize = 104;

/// Checks the results, and returns each student's mark after `late_penalty`, which may not be known.
fn assert_graded(desk: &Desk, class: &[Student], late_penalty: Option<f64>) -> Vec<Option<f64>> {
    let check = |student: &Student| {
        let result = result(desk, &student.id.to_string());
        let penalty = if student.id == LATECOMER {
            late_penalty
        } else {
            Some(0.0)
        };
        let mark = student
            .points
            .zip(penalty)
            .map(|(points, penalty)| points - penalty);
        assert_eq!(result["points"].as_f64(), mark, "{result:#}");
        let mut remarks = column(&result["notes"], "kind");
        remarks.extend([
            "",
            result["cases"][0]["finding"]["kind"]
                .as_str()
                .unwrap_or_default(),
        ]);
        assert!(
            remarks.contains(&student.remark),
            "no {}: {result:#}",
            student.remark
        );
        mark
    };
    class.iter().map(check).collect()
}

/// Exports the feedback, and asserts that each student's page is at `path` and shows no hidden case.
fn assert_feedback(
    desk: &Desk,
    class: &[Student],
    options: &str,
    path: impl Fn(&Student) -> String,
) {
    run(
        desk,
        &format!("export out --to feedback --out feedback.zip{options}"),
    )
    .success();
    let pages = unzip(desk, "feedback.zip");
    assert_eq!(pages.len(), class.len());
    for ((found, page), student) in pages.iter().zip(class) {
        assert_eq!(*found, path(student));
        assert!(
            page.to_lowercase()
                .replace('_', " ")
                .contains(&student.first.to_lowercase()),
            "{found}"
        );
        assert!(!page.contains("-14"), "{found}");
    }
}

fn cell(mark: Option<f64>, factor: f64) -> String {
    mark.map(|mark| (mark * factor).to_string())
        .unwrap_or_default()
}

#[test]
fn sheets_keep_a_name_that_looks_like_a_formula_as_text() {
    let desk = class_of("[marks.deductions]\nlitter = 0.5", &[("=1+1", TEN_POINTS)]);
    desk.write("class/=1+1/.DS_Store", "");
    grade(&desk).success();
    let plain = "id,name,points,max_points,adjustments,small,large,negative\n'=1+1,'=1+1,9.5,10,-0.5,5,3,2\n";
    assert_eq!(desk.read("out/grades.csv"), plain);
    run(&desk, "export out --to csv --out -")
        .success()
        .stdout(plain);
    run(&desk, "export out --to csv-de --out -")
        .success()
        .stdout(format!(
            "\u{feff}{}",
            plain.replace(',', ";").replace('.', ",")
        ));
    run(&desk, "export out --to junit --out -")
        .success()
        .stdout(contains("<testsuite name=\"=1+1\" tests=\"3\""));
    run(&desk, "export out --to xlsx --out marks.xlsx").success();
    let workbook: String = unzip(&desk, "marks.xlsx")
        .into_iter()
        .map(|(_, xml)| xml)
        .collect();
    assert!(
        workbook.contains("<t>=1+1</t>")
            && workbook.contains("<v>9.5</v>")
            && !workbook.contains("<f>")
    );
}
