use super::*;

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
    let marks = assert_graded(&desk, &class, None);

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
        let id = &student.id.to_string();
        let filled = &filled[index + 2];
        assert_eq!([&filled[1], &filled[4]], [id, &cell(mark, 2.0)]);
        // An empty cell would erase a grade in Canvas, so an open mark has no row.
        let made = made.iter().find(|row| row[1] == *id);
        assert_eq!(
            made.map(|row| row[3].clone()),
            mark.map(|mark| mark.to_string())
        );
    }
    assert_feedback(&desk, &class, "", |student| {
        format!("{}feedback.html", canvas_prefix(student, 0))
    });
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
fn an_open_mark_leaves_a_grade_that_the_gradebook_has() {
    let desk = class_of("[[manual]]\nname = 'style'", &[]);
    desk.write("class/anna_101_1_main.py", TEN_POINTS).write(
        "gradebook.csv",
        "Student,ID,Section,Sheet 1 (71)\nPoints Possible,,,20\nAnna,101,A,17\n",
    );
    grade(&desk).success();
    run(
        &desk,
        "export out --to canvas --worksheet gradebook.csv --out -",
    )
    .stdout(contains("Anna,101,A,17"))
    .stderr(contains("without a mark"));
}
