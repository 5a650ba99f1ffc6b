//! Nobody who handed in gets a zero, whatever a platform makes of names and teams.

use assert_cmd::assert::Assert;
use predicates::str::contains;

use crate::classes::*;
use crate::support::Desk;

const STATUS: &str = "status,mark,notice,comment,plagiarism,plag_comment";
const ILIAS_TEAMS: [&str; 2] = [
    "Sheet/Abgaben/Team 45/Berg_Anna_aberg_101/main.py",
    "Sheet/Abgaben/Team 46/Y__lmaz_Deniz_dy_103/main.py",
];
const CANVAS_GROUPS: [&str; 2] = [
    "projectgroup1_101_9001_main.py",
    "projectgroup2_103_9002_main.py",
];

/// Grades a correct program at each of the `paths`.
fn graded(paths: &[&str], roster: &str) -> (Desk, Assert) {
    let desk = class_of("", &[]);
    for path in paths {
        desk.write(&format!("class/{path}"), TEN_POINTS);
    }
    let grading = run(
        desk.write("roster.csv", roster),
        "grade exercise class --out out --roster roster.csv",
    )
    .success();
    (desk, grading)
}

/// Each row's name and points.
fn marks(desk: &Desk) -> Vec<String> {
    let rows = rows(desk, "out/grades.csv");
    let points = rows[0].iter().position(|title| title == "points").unwrap();
    let mut marks: Vec<String> = rows[1..]
        .iter()
        .map(|row| format!("{}={}", row[1], row[points]))
        .collect();
    marks.sort();
    marks
}

fn exported(desk: &Desk, format: &str, sheet: &str, column: usize) -> Vec<String> {
    run(
        desk.write("sheet.csv", sheet),
        &format!("export out --to {format} --worksheet sheet.csv --out upload.csv"),
    )
    .success();
    rows(desk, "upload.csv")[1..]
        .iter()
        .map(|row| row[column].clone())
        .collect()
}

#[test]
fn ilias_names_with_any_letters_find_their_rows() {
    let paths = [
        "__ahin_Emre_es_1/a.py",
        "Y__lmaz_Deniz_dy_2/a.py",
        "Novakovi___Mila_mn_3/a.py",
        "Kowal_Micha___mk_4/a.py",
        "Berg___ule_sb_5/a.py",
    ];
    let people = [
        "1,es,Şahin,Emre",
        "2,dy,Yılmaz,Deniz",
        "3,mn,Novaković,Mila",
        "4,mk,Kowal,Michał",
        "5,sb,Berg,Şule",
    ];
    let status = format!(
        "update,usr_id,login,lastname,firstname,{STATUS}\n0,{}",
        people.join("\n0,")
    );
    let names = people
        .map(|person| person.splitn(3, ',').last().unwrap())
        .join("\n");
    for roster in [status.clone(), format!("lastname,firstname\n{names}")] {
        let (desk, grading) = graded(&paths, &roster);
        grading.stderr("");
        assert_eq!(exported(&desk, "ilias", &status, 6), ["10"; 5]);
    }
}

#[test]
fn a_member_who_did_not_upload_is_open_until_the_roster_names_the_teams() {
    let (desk, grading) = graded(&ILIAS_TEAMS, "login,name\naberg,Anna\nbroth,Ben\ndy,Deniz");
    grading.stderr(contains("give the roster a column \"team\""));
    assert_eq!(marks(&desk), ["Anna=10", "Ben=", "Deniz=10"]);
    run(&desk, "grade exercise class --out out --no-roster")
        .success()
        .stderr(contains("have no row"));

    let roster =
        "id,login,name,team\n101,aberg,Anna,A\n102,broth,Ben,A\n103,dy,Deniz,B\n104,ol,Ole,C";
    let plain = ["aberg/main.py", "dy/main.py"];
    for paths in [ILIAS_TEAMS, CANVAS_GROUPS, plain] {
        assert_eq!(
            marks(&graded(&paths, roster).0),
            ["Anna=10", "Ben=10", "Deniz=10", "Ole=0"]
        );
    }
}

#[test]
fn a_word_for_no_team_makes_no_team() {
    for word in ["-", "none", "Keine", "n/a", "0", "?"] {
        let (desk, _) = graded(
            &["anna.py"],
            &format!("login,Teamname\nanna,{word}\nben,{word}"),
        );
        assert_eq!(marks(&desk), ["anna=10", "ben=0"], "{word}");
    }
}

#[test]
fn a_tutorial_group_is_not_taken_for_a_team() {
    let roster = "login,Gruppe\nanna,Mo\nben,Mo\neva,Mo\nole,Di\nuwe,Di";
    let (desk, _) = graded(&["anna.py", "ben.py", "ole.py"], roster);
    assert_eq!(
        marks(&desk),
        ["anna=10", "ben=10", "eva=0", "ole=10", "uwe=0"]
    );
    let (desk, _) = graded(&["anna.py", "ole.py"], roster);
    assert_eq!(marks(&desk), ["anna=10", "ben=", "eva=", "ole=10", "uwe="]);
}

#[test]
fn a_submission_that_matches_nobody_leaves_the_absent_open() {
    let (desk, grading) = graded(&["anna.py", "benn.py"], "login\nanna\nben");
    grading.stderr(contains(
        "may be theirs; take it back with `testat withdraw`",
    ));
    assert_eq!(marks(&desk), ["anna=10", "ben=", "benn=10"]);
    run(&desk, "withdraw out benn").success();
    assert_eq!(marks(&desk), ["anna=10", "ben=0"]);
}

#[test]
fn the_plugins_sheet_for_teams_is_a_roster_and_goes_back_in_its_zip() {
    let rows = "0,45,\"aberg, broth\",passed,,- asked, =good ,,\n0,46,dy,notgraded,,,,,\n0,47,ek,passed,7,ill,,,";
    let status = format!("update,team_id,logins,{STATUS}\n{rows}\n");
    let (desk, _) = graded(&ILIAS_TEAMS, &status);
    assert_eq!(
        marks(&desk),
        ["Anna Berg=10", "Deniz Y?lmaz=10", "broth=10", "ek=0"]
    );
    run(
        &desk,
        "export out --to ilias --worksheet roster.csv --out upload.zip",
    )
    .success();
    let (paths, texts): (Vec<_>, Vec<_>) = unzip(&desk, "upload.zip").into_iter().unzip();
    assert_eq!(
        paths,
        [
            "status.csv",
            "Team_45/Berg_Anna_aberg_101/feedback.html",
            "Team_46/Y__lmaz_Deniz_dy_103/feedback.html"
        ]
    );
    let filled = status
        .replace("0,45", "1,45")
        .replace("passed,,-", "passed,10,-")
        .replace(
            "0,46,dy,notgraded,,,",
            "1,46,dy,notgraded,10,,testat: 10 of 10 points",
        );
    assert_eq!(texts[0], filled);

    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'broth'\npoints = 1",
    );
    let export = run(
        &desk,
        "export out --to ilias --worksheet roster.csv --out -",
    )
    .success();
    export
        .stdout(contains("\n1,46,dy,notgraded,10,"))
        .stderr(contains("their marks differ"));
}

#[test]
fn the_plugins_own_download_is_a_class() {
    let folder = "Multi_Feedback_Individual_Sheet_5";
    let paths = [
        &*format!("{folder}/Berg_Anna_aberg_101/a.py"),
        &format!("{folder}/Roth_Ben_broth_102/a.py"),
        "checksums.json",
        "status.xlsx",
        "status.csv",
        "README.md",
    ];
    let (desk, grading) = graded(&paths, "login\naberg\nbroth");
    grading.stderr("");
    assert_eq!(marks(&desk), ["Anna Berg=10", "Ben Roth=10"]);
}

#[test]
fn a_canvas_groups_other_members_are_open_until_their_team_is_known() {
    let gradebook = "Student,ID,Section,Test (7)\nPoints Possible,,,10\n\"Roth, Ben\",102,A,\n\"Berg, Anna\",101,A,\n\"Kern, Eva\",103,A,";
    let (desk, _) = graded(&CANVAS_GROUPS, gradebook);
    assert_eq!(
        exported(&desk, "canvas", gradebook, 3),
        ["10", "", "10", "10"]
    );
    let (desk, _) = graded(
        &CANVAS_GROUPS,
        "name,team\nBen Roth,Project Group 1\nAnna Berg,Project Group 1\nEva Kern,Project Group 2",
    );
    assert_eq!(exported(&desk, "canvas", gradebook, 3), ["10"; 4]);
}

#[test]
fn moodle_groups_with_signs_in_their_names_match_and_own_comments_stay_as_they_are() {
    let paths = [
        "Bits amp; Bytes_2_assignsubmission_file/a.py",
        "Mo 1015_1_assignsubmission_file/a.py",
        "Eva#039;s_9_assignsubmission_file/a.py",
    ];
    let worksheet =
        "Identifier,Full name,Group,Grade,Maximum grade,Last modified (grade),Feedback comments
Participant 1,Anna Berg,Bits & Bytes,,10,-,- no newline
Participant 2,Ben Roth,Mo 10:15,,10,-,=ok
Participant 3,Eva Kern,Eva's,,10,-, x ";
    let (desk, _) = graded(&paths, worksheet);
    assert_eq!(exported(&desk, "moodle", worksheet, 3), ["10"; 3]);
    assert_eq!(
        exported(&desk, "moodle", worksheet, 6),
        ["- no newline", "=ok", " x "]
    );
}
