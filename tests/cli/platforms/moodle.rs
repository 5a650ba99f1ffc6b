use super::*;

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
    .stderr(contains("handed in nothing (1)"));
    let marks = assert_graded(&desk, &class, Some(2.0));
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
