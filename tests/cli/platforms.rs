//! From a platform's download to the files that go back up.

use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, column};

const RULES: &str = "[marks]\npass = '60%'\n[marks.late]\nper-day = '10%'";
/// Has a correct program, and hands it in late.
const LATECOMER: usize = 104;

/// Checks the results, and returns each student's mark after `late_penalty`.
fn assert_graded(desk: &Desk, class: &[Student], late_penalty: f64) -> Vec<Option<f64>> {
    let check = |student: &Student| {
        let result = result(desk, &student.id.to_string());
        let penalty = if student.id == LATECOMER {
            late_penalty
        } else {
            0.0
        };
        let mark = student.points.map(|points| points - penalty);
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

/// One download with the layouts of old and new versions, and with folders turned off.
fn moodle_download(class: &[Student]) -> Vec<u8> {
    let mut files = vec![file(
        "Student A Müller_101_assignsubmission_onlinetext/onlinetext.html",
        "<p>Hello</p>",
    )];
    for Student {
        id,
        first,
        last,
        files: uploads,
        ..
    } in class
    {
        let between = ["/", "_/", "_"][id % 3];
        let path = |name| format!("{first} {last}_{id}_assignsubmission_file{between}{name}");
        files.extend(uploads.iter().map(|(name, bytes)| file(&path(name), bytes)));
    }
    zip_of(&files)
}

/// German, and saved again by Excel: semicolons, CRLF and Windows-1252.
fn moodle_worksheet(class: &[Student]) -> Vec<u8> {
    let mut text = "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung);Feedback als Kommentar\r\n".to_owned();
    for Student {
        id, first, last, ..
    } in class
    {
        let late = if *id == LATECOMER {
            " - 1 Tag 2 Stunden zu spät"
        } else {
            ""
        };
        let comment = if *id == 102 {
            "\"Schön; \"\"weiter\"\" so\""
        } else {
            ""
        };
        let last = last.replace('Č', "?");
        text += &format!(
            "Teilnehmer/in{id};{first} {last};Zur Bewertung abgegeben{late};;25,00;-;{comment}\r\n"
        );
    }
    text += "Teilnehmer/in200;=1+1;Keine Abgabe;;25,00;-;\r\n";
    encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
}

#[test]
fn a_moodle_download_becomes_a_filled_worksheet_and_feedback() {
    let (desk, class) = (class_of(RULES, &[]), messy_class());
    desk.write("download.zip", moodle_download(&class))
        .write("sheet.csv", moodle_worksheet(&class));
    run(
        &desk,
        "grade exercise download.zip --out out --roster sheet.csv",
    )
    .success()
    .stderr(contains("1 handed in nothing"));
    let marks = assert_graded(&desk, &class, 2.0);
    assert_eq!(
        result(&desk, "200")["cases"][0]["verdict"],
        "bad-submission"
    );
    assert_eq!(result(&desk, "104")["adjustments"][0]["reason"], "2 days");

    run(
        &desk,
        "export out --to moodle --worksheet sheet.csv --out upload.csv --lang de",
    )
    .success()
    .stderr(contains("without a mark"));
    assert!(
        desk.read("upload.csv")
            .starts_with("\u{feff}ID,Vollständiger Name,Status,Bewertung,Bestwertung,")
    );
    let upload = rows(&desk, "upload.csv");
    for ((row, student), mark) in upload[1..].iter().zip(&class).zip(marks) {
        assert_eq!(
            [&row[0], &row[3], &row[4]],
            [
                &format!("Teilnehmer/in{}", student.id),
                &cell(mark, 2.5),
                "25,00"
            ]
        );
    }
    assert_eq!(upload[2][6], "Schön; \"weiter\" so");
    assert_eq!(
        upload[4][6],
        "testat: 8 von 10 Punkten<br>verspätet abgegeben: -2"
    );
    assert_eq!(
        upload[21][..4],
        ["Teilnehmer/in200", "'=1+1", "Keine Abgabe", "0"]
    );
    assert_feedback(
        &desk,
        &class,
        "",
        |Student {
             id, first, last, ..
         }| {
            format!(
                "{first} {last}_{id}_assignsubmission_file{}/feedback.html",
                ["", "_", "_"][id % 3]
            )
        },
    );
}

fn canvas_prefix(
    Student {
        id, first, last, ..
    }: &Student,
    upload: usize,
) -> String {
    let person = format!("{last}{first}").to_lowercase().replace(' ', "_");
    let late = if *id == LATECOMER { "LATE_" } else { "" };
    format!("{person}_{late}{id}_{id}{upload}_")
}

#[test]
fn a_canvas_download_becomes_a_gradebook_and_feedback() {
    let (desk, class) = (class_of(RULES, &[]), messy_class());
    let mut files = Vec::new();
    let mut gradebook = "Student,ID,SIS Login ID,Section,Sheet 0 (70),Sheet 1 (71),Current Score\n    Points Possible,,,,5.00,20.00,(read only)\n".to_owned();
    for student @ Student {
        id, first, last, ..
    } in &class
    {
        for (upload, (name, bytes)) in student.files.iter().enumerate() {
            let name = name
                .replace("twice.py", "twice-1.py")
                .replace("work.tar", "work-2.tar");
            files.push(file(&(canvas_prefix(student, upload) + &name), bytes));
        }
        gradebook += &format!("\"{last}, {first}\",{id},u{id},A,4.00,,80\n");
    }
    gradebook += "\"Excused, Student\",200,u200,A,4.00,EX,80\n";
    desk.write("submissions.zip", zip_of(&files))
        .write("gradebook.csv", gradebook);
    run(&desk, "grade exercise submissions.zip --out out").success();
    let marks = assert_graded(&desk, &class, 1.0);

    let export = "export out --to canvas --out upload.csv";
    run(&desk, &format!("{export} --worksheet gradebook.csv"))
        .code(2)
        .stderr(contains("--assignment: \"Sheet 0 (70)\""));
    run(
        &desk,
        &format!("{export} --worksheet gradebook.csv --assignment 71"),
    )
    .success();
    let filled = rows(&desk, "upload.csv");
    assert_eq!(
        filled[0],
        ["Student", "ID", "SIS Login ID", "Section", "Sheet 1 (71)"]
    );
    assert_eq!([&filled[1][4], &filled[22][4]], ["20", "EX"]);
    run(&desk, export).success();
    let made = rows(&desk, "upload.csv");
    assert_eq!(
        made[..2],
        [
            ["Student", "ID", "Section", "Test"],
            ["Points Possible", "", "", "10"]
        ]
    );
    for (index, (student, mark)) in class.iter().zip(marks).enumerate() {
        let (filled, made, id) = (
            &filled[index + 2],
            &made[index + 2],
            &student.id.to_string(),
        );
        assert_eq!(
            [&filled[1], &filled[4], &made[1], &made[3]],
            [id, &cell(mark, 2.0), id, &cell(mark, 1.0)]
        );
    }
    assert_feedback(&desk, &class, "", |student| {
        format!("{}feedback.html", canvas_prefix(student, 0))
    });
}

#[test]
fn an_ilias_download_becomes_a_status_file_and_feedback() {
    let (desk, class) = (class_of(RULES, &[]), messy_class());
    let mut files = vec![file("Sheet 1/Sheet 1.xlsx", "")];
    for Student {
        id,
        first,
        last,
        files: uploads,
        ..
    } in &class
    {
        let late = if *id == LATECOMER {
            "Verspätete Abgabe - "
        } else {
            ""
        };
        let path = |name: &str| {
            format!(
                "Sheet 1/Abgaben/{last}_{first}_u_{id}_{id}/{late}{}",
                name.replace("twice", "twice (2)")
            )
        };
        files.extend(uploads.iter().map(|(name, bytes)| file(&path(name), bytes)));
    }
    desk.write("download.zip", zip_of(&files));
    run(&desk, "grade exercise download.zip --out out")
        .success()
        .stderr("");
    let marks = assert_graded(&desk, &class, 1.0);

    run(&desk, "export out --to ilias --out status.csv").success();
    let status = rows(&desk, "status.csv");
    assert_eq!(
        status[0].join(","),
        "update,usr_id,login,lastname,firstname,status,mark,notice,comment,plagiarism,plag_comment"
    );
    assert_eq!(status.len(), 21);
    for (
        (
            row,
            Student {
                id, first, last, ..
            },
        ),
        mark,
    ) in status[1..].iter().zip(&class).zip(marks)
    {
        let (update, state) = mark.map_or((0, "notgraded"), |mark| {
            (1, if mark >= 6.0 { "passed" } else { "failed" })
        });
        assert_eq!(
            row[..7].join(","),
            format!(
                "{update},{id},u_{id},{last},{first},{state},{}",
                cell(mark, 1.0)
            )
        );
    }
    desk.write("own.csv", "update;usr_id;login;status;mark;notice;comment\n0;102;b;notgraded;;see me;\n0;7;x;failed;1;;\n");
    run(
        &desk,
        "export out --to ilias --worksheet own.csv --out status.csv",
    )
    .success();
    let filled =
        "1,102,b,passed,8,see me,testat: 8 of 10 points; negative: 0/2\n0,7,x,failed,1,,\n";
    assert!(
        desk.read("status.csv").ends_with(filled),
        "{}",
        desk.read("status.csv")
    );
    assert_feedback(
        &desk,
        &class,
        " --assignment Sheet1_9",
        |Student {
             id, first, last, ..
         }| { format!("multi_feedback_Sheet1_9/{last}_{first}_u_{id}_{id}/feedback.html") },
    );
}

#[test]
fn every_member_of_a_moodle_group_gets_its_mark_whatever_its_number() {
    let desk = class_of(
        "",
        &[
            ("Red_2_assignsubmission_file", TEN_POINTS),
            ("Blue_1_assignsubmission_file", FIVE_POINTS),
        ],
    );
    let titles = "Identifier,Full name,Group,Grade,Maximum Grade,Last modified (grade)";
    let people = "Participant 1,A,Red,,100.00,-\nParticipant 2,B,Blue,,100.00,-\nParticipant 3,C,Red,,100.00,-\nParticipant 4,D,Green,\"7,5\",100.00,-";
    desk.write("sheet.csv", format!("{titles}\n{people}\n"));
    grade(&desk).success();
    run(
        &desk,
        "export out --to moodle --worksheet sheet.csv --out upload.csv",
    )
    .success()
    .stderr(contains("no submission (1): \"D\""));
    let grades: Vec<String> = rows(&desk, "upload.csv")
        .into_iter()
        .map(|row| row[3].clone())
        .collect();
    assert_eq!(grades, ["Grade", "100", "50", "100", "7.5"]);

    desk.write(
        "other.csv",
        format!("{titles}\nParticipant 1,A,Pink,,100.00,-\n"),
    );
    run(
        &desk,
        "export out --to moodle --worksheet other.csv --out upload.csv",
    )
    .code(2)
    .stderr(contains("other.csv: nobody in it"));
    run(
        &desk,
        "export out --to moodle --worksheet sheet.csv --out sheet.csv",
    )
    .code(2)
    .stderr(contains("made from this file"));
}

#[test]
fn every_member_of_an_ilias_team_gets_what_any_of_them_uploaded() {
    let desk = class_of(
        "",
        &[
            ("Team 7/A_A_a_1", TEN_POINTS),
            ("Team 8/C_C_c_3", TEN_POINTS),
            ("Team 8/D_D_d_4", FIVE_POINTS),
        ],
    );
    std::fs::create_dir(desk.path("class/Team 7/B_B_b_2")).unwrap();
    grade(&desk).success();
    let marks = || ["1", "2", "3", "4"].map(|id| result(&desk, id)["points"].as_f64());
    assert_eq!(marks(), [Some(10.0), Some(10.0), None, None]);
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 4\npoints = 1\n[[override]]\nsubmission = 'Team 8'\npoints = 9",
    );
    grade(&desk).success();
    assert_eq!(marks(), [Some(10.0), Some(10.0), Some(9.0), Some(1.0)]);
}

#[test]
fn two_uploads_of_one_name_need_review_unless_they_are_equal() {
    let desk = class_of("", &[]);
    desk.write("class/anna_101_1_main.py", TEN_POINTS)
        .write("class/anna_101_2_main-1.py", FIVE_POINTS);
    desk.write("class/ben_102_3_main.py", TEN_POINTS)
        .write("class/ben_102_4_main-1.py", TEN_POINTS);
    grade(&desk).success();
    assert_eq!(result(&desk, "101")["cases"][0]["verdict"], "needs-review");
    assert_eq!(result(&desk, "102")["points"], 10);
}

#[test]
fn nobody_loses_a_mark_to_an_odd_name_a_new_name_or_handing_in_by_mail() {
    let folders = [
        ". Kumar_1_assignsubmission_file",
        "Ben Roth_2_assignsubmission_file",
        "Old Name_3_assignsubmission_file",
    ];
    let desk = class_of("", &folders.map(|folder| (folder, TEN_POINTS)));
    let people = "Participant 1,. Kumar,,10,-\nParticipant 2,Ben Roth,,10,-\nParticipant 3,Kim Neu,,10,-\nParticipant 4,By Mail,7,10,-";
    desk.write("sheet.csv", format!("Identifier,Full name,Grade,Maximum Grade,Last modified (grade)\n{people}\nTotal,,7,40,\n"));
    run(&desk, "grade exercise class --out out --roster sheet.csv").success();
    run(
        &desk,
        "export out --to moodle --worksheet sheet.csv --out upload.csv",
    )
    .success();
    let grades: Vec<String> = rows(&desk, "upload.csv")
        .into_iter()
        .map(|row| row[2].clone())
        .collect();
    assert_eq!(grades, ["Grade", "10", "10", "10", "7"]);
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
