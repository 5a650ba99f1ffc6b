//! What a tutor gets wrong on the way from a download to an upload.

use super::*;

const TITLES: &str = "Identifier,Full name,Status,Grade,Maximum Grade,Last modified (grade)";
const ANNA: &str = "Anna A_1_assignsubmission_file";
const TO_MOODLE: &str = "export out --to moodle --worksheet sheet.csv --out upload.csv";

#[test]
fn someone_who_handed_in_after_the_download_gets_no_zero() {
    let desk = class_of("", &[(ANNA, TEN_POINTS)]);
    let people = "Participant 1,Anna A,Submitted for grading,,10,-
Participant 2,Ben B,Submitted for grading,,10,-
Participant 3,Cem C,No submission,,10,-";
    desk.write("sheet.csv", format!("{TITLES}\n{people}\n"));
    run(&desk, "grade exercise class --out out --roster sheet.csv")
        .success()
        .stderr(contains("download it again (1): \"Ben B\""));
    run(&desk, TO_MOODLE).success();
    let grades: Vec<String> = rows(&desk, "upload.csv")
        .into_iter()
        .map(|row| row[3].clone())
        .collect();
    assert_eq!(grades, ["Grade", "10", "", "0"]);
}

#[test]
fn an_export_names_the_marks_that_it_replaces_and_lateness_that_grading_missed() {
    let desk = class_of("marks.late.per-day = 1", &[(ANNA, TEN_POINTS)]);
    desk.write(
        "sheet.csv",
        format!("{TITLES}\nParticipant 1,Anna A,Submitted for grading - 2 days late,7.00,10,-\n"),
    );
    grade(&desk).success();
    run(&desk, TO_MOODLE).stderr(contains("late and grading did not know"));
    run(&desk, "grade exercise --out out --roster sheet.csv").success();
    run(&desk, TO_MOODLE).stderr(contains("Anna A: 7.00 -> 8"));
    desk.write(
        "old.csv",
        "Student,ID,Section,Sheet 0 (70)\nPoints Possible,,,10\nAnna A,1,A,10\n",
    );
    run(&desk, "export out --to canvas --worksheet old.csv --out -")
        .code(2)
        .stderr(contains("has other marks already"));
    run(
        &desk,
        "export out --to canvas --worksheet old.csv --assignment 70 --out -",
    )
    .success()
    .stdout(contains("Anna A,1,A,8"));
    desk.write("old.csv", desk.read("old.csv").replace("A,10", "A,"));
    run(&desk, "export out --to canvas --worksheet old.csv --out -")
        .stderr(contains("\"Sheet 0 (70)\" was filled in"));
}

#[test]
fn a_roster_tells_of_extensions_and_a_missing_time_is_named() {
    let rules = "marks.late = { per-day = 1, deadline = 2026-10-05 }";
    let desk = class_of(rules, &[("anna", TEN_POINTS), ("ben", TEN_POINTS)]);
    desk.write(
        "roster.csv",
        "id,submitted,due,extension\nanna,2026-10-07 08:00,2026-10-05,2026-10-07\nben,,,\n",
    );
    run(&desk, "grade exercise class --out out --roster roster.csv")
        .stderr(contains("or use `testat date` (1): \"ben\""));
    assert!(result(&desk, "ben")["points"].is_null());
    assert_eq!(result(&desk, "anna")["points"], 10);
}

#[test]
fn an_export_replaces_an_earlier_one_but_never_the_download() {
    let desk = class_of("", &[]);
    let download = zip_of(&[file(&format!("{ANNA}/main.py"), TEN_POINTS)]);
    desk.write("download.zip", &download);
    run(&desk, "grade exercise download.zip --out out").success();
    run(&desk, "export out --to feedback --out download.zip").code(2);
    assert_eq!(std::fs::read(desk.path("download.zip")).unwrap(), download);
    for _ in 0..2 {
        run(&desk, "export out --to feedback --out pages.zip").success();
    }
}

#[test]
#[cfg(unix)]
fn an_export_never_replaces_the_file_that_the_overrides_link_to() {
    let desk = class_of("", &[(ANNA, TEN_POINTS)]);
    grade(&desk).success();
    desk.write("mine.toml", "# none yet");
    std::os::unix::fs::symlink(desk.path("mine.toml"), desk.path("out/overrides.toml")).unwrap();
    run(&desk, "export out --to csv --out out/overrides.toml").code(2);
    assert_eq!(desk.read("mine.toml"), "# none yet");
}

#[test]
fn a_download_that_was_cut_off_is_not_taken_for_the_zip_file_inside_it() {
    let own = zip_of(&[file("ue1/main.py", TEN_POINTS)]);
    let mut writer = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    writer
        .start_file(format!("{ANNA}/work.zip"), stored)
        .unwrap();
    std::io::Write::write_all(&mut writer, &own).unwrap();
    let whole = writer.finish().unwrap().into_inner();
    let desk = class_of("", &[]);
    desk.write("download.zip", &whole[..whole.len() - 30]);
    run(&desk, "grade exercise download.zip --out out")
        .code(2)
        .stderr(contains("incomplete"));
}

#[test]
fn a_wrong_folder_or_order_of_arguments_is_named() {
    let desk = class_of("", &[]);
    desk.write(
        "class/download.zip",
        zip_of(&[file("anna/main.py", TEN_POINTS)]),
    )
    .write("class/sheet.csv", TITLES);
    grade(&desk)
        .stderr(contains("if it holds the class, pass it"))
        .stderr(contains(
            "found no program in what they handed in (1): \"sheet\"",
        ));
    run(&desk, "grade class/download.zip exercise --out other")
        .code(2)
        .stderr(contains("comes first"));
}

#[test]
fn the_offered_override_keeps_the_late_penalty_and_settles_the_students_page() {
    let desk = class_of("marks.late.per-day = 1", &[]);
    desk.write("class/anna_LATE_101_1_one.py", TEN_POINTS)
        .write("class/anna_LATE_101_2_two.py", FIVE_POINTS);
    grade(&desk).success();
    assert!(
        desk.read("out/report.html")
            .contains("points = 9 # the final mark")
    );
    assert_eq!(
        crate::support::column(&result(&desk, "101")["sources"], "path"),
        ["one.py", "two.py"]
    );

    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 101\npoints = 9",
    );
    grade(&desk).success();
    let report = desk.read("out/report.html");
    assert!(report.contains("Marked by hand") && !report.contains("For a tutor to decide"));

    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 101\ncase = 'large'\npoints = 4",
    );
    grade(&desk).stderr(contains("more than the 3 points of `large`"));
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 101\npoints = 1,5",
    );
    grade(&desk).code(2).stderr(contains("with a point"));
}

#[test]
fn a_tutors_own_numbers_do_not_swap_the_students_of_a_canvas_download() {
    let desk = class_of("", &[]);
    desk.write("class/janjansen_101_1_main.py", TEN_POINTS)
        .write("class/rothben_102_2_main.py", FIVE_POINTS)
        .write(
            "roster.csv",
            "id;Vorname;Name\n101;Ben;Roth\n102;Jan;Jansen\n",
        );
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    assert_eq!(result(&desk, "101")["name"], "Jan Jansen");
}

#[test]
fn a_moodle_folder_that_was_packed_again_is_still_its_students() {
    let desk = class_of("", &[]);
    desk.write(
        &format!("class/{ANNA}.zip"),
        zip_of(&[file("main.py", TEN_POINTS)]),
    );
    grade(&desk).success();
    assert_eq!(result(&desk, "1")["points"], 10);
}
