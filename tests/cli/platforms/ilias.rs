use super::*;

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
        .stderr(contains("found no program in what they handed in (3)"));
    let marks = assert_graded(&desk, &class, None);

    let mut own = "update,usr_id,login,lastname,firstname,status,mark,notice,comment,plagiarism,plag_comment\n".to_owned();
    for Student {
        id, first, last, ..
    } in &class
    {
        own += &format!("0,{id},u_{id},{last},{first},notgraded,,,,,\n");
    }
    desk.write("own.csv", own);
    run(
        &desk,
        "export out --to ilias --worksheet own.csv --out status.csv",
    )
    .success();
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
