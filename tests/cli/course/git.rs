//! Real repositories, as they stood at a deadline.

use std::fs;
use std::io::{Read, Write};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use predicates::prelude::*;
use predicates::str::contains;

use super::Semester;
use crate::classes::{EIGHT_POINTS, FIVE_POINTS, TEN_POINTS, class_of, result, run};
use crate::semester::table;
use crate::support::Desk;

const AT: &str = "--at 2025-06-01T12:00+02:00";

fn git(desk: &Desk, folder: &str, line: &str, date: &str) -> String {
    let done = Command::new("git")
        .args(["-c", "user.name=A", "-c", "user.email=a@example.org"])
        .args(line.split(' '))
        .current_dir(desk.path(folder))
        .envs([
            ("GIT_AUTHOR_DATE", date),
            ("GIT_COMMITTER_DATE", date),
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
        ])
        .output()
        .unwrap();
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout).unwrap().trim().to_owned()
}

/// `time` is in June 2025, such as `01T11:00`. Returns the hash.
fn commit(desk: &Desk, folder: &str, program: &str, time: &str) -> String {
    let date = format!("2025-06-{time}:00+02:00");
    desk.write(&format!("{folder}/main.py"), program);
    for line in ["init --quiet", "add --all", "commit --quiet --message=work"] {
        git(desk, folder, line, &date);
    }
    git(desk, folder, "rev-parse HEAD", &date)
}

fn marks(desk: &Desk) -> Vec<String> {
    table(desk, "out/grades.csv", "id points")
}

#[test]
fn at_takes_the_last_commit_up_to_that_time_and_records_its_hash() {
    let desk = class_of(
        "[marks.late]\nper-day = '10%'\ndeadline = 2025-06-01T12:00:00\ntimezone = 'Europe/Vienna'",
        &[],
    );
    let in_time = commit(&desk, "class/anna", FIVE_POINTS, "01T12:00");
    commit(&desk, "class/anna", TEN_POINTS, "05T11:00");
    commit(&desk, "class/ben", TEN_POINTS, "01T12:01");
    desk.write("class/anna/main.py", EIGHT_POINTS);
    run(&desk, &format!("grade exercise class --out out {AT}")).success();
    assert_eq!(marks(&desk), ["anna 5", "ben 0"]);
    assert_eq!(result(&desk, "anna")["origin"]["commit"]["hash"], in_time);
    assert_eq!(desk.read("class/anna/main.py"), EIGHT_POINTS);

    run(&desk, "grade exercise class --out out --at 2025-06-30").success();
    assert_eq!(marks(&desk), ["anna 6", "ben 9"]);
    run(&desk, &format!("grade exercise class --out out {AT}")).success();
    assert_eq!(marks(&desk), ["anna 5", "ben 0"]);
}

#[test]
fn collect_clones_and_updates_and_a_failure_leaves_the_mark_open() {
    let desk = class_of("", &[]);
    commit(&desk, "server/anna", FIVE_POINTS, "01T10:00");
    desk.write(
        "people.csv",
        "login,repository\nanna,server/anna\nben,server/gone\n",
    );
    run(&desk, "collect people.csv --out class")
        .success()
        .stdout(contains("1 new or changed, 0 unchanged, 1 failed"));
    commit(&desk, "server/anna", TEN_POINTS, "02T10:00");
    run(&desk, "collect people.csv --out class")
        .success()
        .stderr(contains("\"ben\" could not be collected"));
    run(&desk, "grade exercise class --out out").success();
    assert_eq!(marks(&desk), ["anna 10", "ben ?"]);
    assert!(
        result(&desk, "ben")
            .to_string()
            .contains("does not appear to be a git repository")
    );

    commit(&desk, "server/gone", EIGHT_POINTS, "01T10:00");
    run(&desk, "collect people.csv --out class").success();
    run(&desk, "grade exercise class --out out").success();
    assert_eq!(marks(&desk), ["anna 10", "ben 8"]);
}

#[test]
fn a_commit_that_was_missing_after_its_date_is_flagged_and_open() {
    let desk = class_of("", &[]);
    commit(&desk, "server/anna", FIVE_POINTS, "01T10:00");
    desk.write("people.csv", "login,repository\nanna,server/anna\n");
    run(&desk, "collect people.csv --out class").success();
    // The log counts in seconds, so the first collect is moved into the past.
    let log = desk.read("class/.testat-collect.json");
    let time = desk.read_json("class/.testat-collect.json")["anna"]["collects"][0]["time"]
        .as_i64()
        .unwrap();
    desk.write(
        "class/.testat-collect.json",
        log.replace(&time.to_string(), &(time - 60).to_string()),
    );
    commit(&desk, "server/anna", TEN_POINTS, "01T11:00");
    run(&desk, "collect people.csv --out class").success();
    run(&desk, &format!("grade exercise class --out out {AT}")).success();
    assert_eq!(marks(&desk), ["anna ?"]);
    assert!(
        desk.read("out/report.html")
            .contains("had not been pushed yet")
    );
    run(&desk, "date out anna 1 2025-06-01T11:00").success();
    assert_eq!(marks(&desk), ["anna 10"]);
}

#[test]
fn no_hook_filter_submodule_or_option_of_a_students_is_run() {
    let desk = class_of("", &[]);
    let witness = desk.path("witness").display().to_string();
    commit(&desk, "server/inner", FIVE_POINTS, "01T09:00");
    desk.write("server/anna/.gitattributes", "* filter=spy\n")
        .write(
            "server/anna/hooks/post-checkout",
            format!("#!/bin/sh\ntouch {witness}\n"),
        );
    fs::set_permissions(
        desk.path("server/anna/hooks/post-checkout"),
        fs::Permissions::from_mode(0o755),
    )
    .unwrap();
    commit(&desk, "server/anna", FIVE_POINTS, "01T09:00");
    git(
        &desk,
        "server/anna",
        "-c protocol.file.allow=always submodule --quiet add ../inner inner",
        "",
    );
    commit(&desk, "server/anna", TEN_POINTS, "01T10:00");
    let settings = format!(
        "[core]\nhooksPath = hooks\n[filter \"spy\"]\nsmudge = touch {witness}\n[submodule]\nrecurse = true\n[protocol]\nallow = always\n"
    );
    let people = format!(
        "login,repository\nanna,server/anna\nben,--upload-pack=touch {witness}\ncarl,ext::touch {witness}\n"
    );
    desk.write("gitconfig", settings)
        .write("people.csv", people);
    let mut collect = desk.testat();
    collect
        .args(["collect", "people.csv", "--out", "class"])
        .env("GIT_CONFIG_GLOBAL", desk.path("gitconfig"));
    collect.assert().success().stdout(contains("2 failed"));
    run(&desk, &format!("grade exercise class --out out {AT}")).success();
    assert_eq!(marks(&desk), ["anna 10", "ben ?", "carl ?"]);
    assert!(!desk.path("witness").exists() && !desk.path("class/anna/inner/main.py").exists());
}

#[test]
fn a_server_that_wants_a_password_is_not_waited_for() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 4096]);
            let _ = stream.write_all(b"HTTP/1.1 401 No\r\nWWW-Authenticate: Basic realm=\"git\"\r\nContent-Length: 0\r\n\r\n");
        }
    });
    let desk = Desk::new();
    desk.write(
        "people.csv",
        format!("login,repository\nanna,http://{address}/anna.git\n"),
    );
    let mut collect = desk.testat();
    collect
        .args(["collect", "people.csv", "--out", "class"])
        .envs([("no_proxy", "*"), ("GIT_CONFIG_GLOBAL", "/dev/null")]);
    collect
        .assert()
        .success()
        .stderr(contains("could not be collected").and(contains("terminal prompts disabled")));
}

#[test]
fn a_courses_sheet_takes_each_persons_own_deadline() {
    let people =
        "login,name,team,repository\nanna,Anna,,server/anna\nben,Ben,B,server/ben\ncarl,Carl,B,\n";
    let course = Semester::new(people, "", 0);
    let desk = &course.desk;
    for (name, deadline) in [
        ("s1", "2025-06-01"),
        ("s2", "2025-06-08"),
        ("s3", "2999-06-01"),
    ] {
        course.add(&format!("[[sheet]]\nname = '{name}'\nexercise = 'exercise'\nclass = 'class'\ndeadline = {deadline}T12:00:00"));
    }
    for folder in ["server/anna", "server/ben"] {
        commit(desk, folder, FIVE_POINTS, "01T10:00");
        commit(desk, folder, EIGHT_POINTS, "03T10:00");
        commit(desk, folder, TEN_POINTS, "07T10:00");
    }
    run(desk, "collect people.csv --out class").success();
    assert_eq!(
        course.gradebook("login s1 s2 s3"),
        [
            "anna 5 10 not yet due",
            "ben 5 10 not yet due",
            "carl 5 10 not yet due"
        ]
    );
    course.except("carl", 1, "extra-days = 2");
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 8", "carl 8"]);
}

#[test]
fn a_team_with_two_repositories_is_open_until_one_is_withdrawn() {
    let desk = class_of("", &[]);
    commit(&desk, "class/anna", TEN_POINTS, "01T10:00");
    commit(&desk, "class/ben", "# from the template\npass", "01T09:00");
    desk.write("people.csv", "login,team\nanna,A\nben,A");
    let grade = format!("grade exercise class --roster people.csv --out out {AT}");
    run(&desk, &grade).success();
    assert_eq!(marks(&desk), ["anna ?", "ben ?"]);
    run(&desk, "withdraw out ben 1").success();
    run(&desk, &grade).success();
    assert_eq!(marks(&desk), ["anna 10", "ben 10"]);
}

/// Anna has 5 points by the first deadline and 8 by the second, and Ben has 10 by the first.
fn two_weeks(people: &str) -> Semester {
    let course = Semester::new(people, "", 0);
    commit(&course.desk, "server/anna", FIVE_POINTS, "01T10:00");
    commit(&course.desk, "server/anna", EIGHT_POINTS, "07T10:00");
    commit(&course.desk, "server/ben", TEN_POINTS, "01T09:00");
    add_sheet(&course, "s1", "01");
    course
}

fn add_sheet(course: &Semester, name: &str, day: &str) {
    course.add(&format!(
        "[[sheet]]\nname = '{name}'\nexercise = 'exercise'\nclass = 'class'\ndeadline = 2025-06-{day}T12:00:00"
    ));
}

const APART: &str = "login,team,repository\nanna,,server/anna\nben,,server/ben\n";
const TOGETHER: &str =
    "login,team,repository\nanna,A,server/anna\nben,A,server/anna\nlars,A,server/anna\n";

#[test]
fn who_moves_into_a_partners_repository_keeps_their_own_earlier_work() {
    for together in [
        TOGETHER,
        "login,team,repository\nanna,A,server/anna\nben,A,\nlars,A,\n",
    ] {
        let course = two_weeks(APART);
        run(&course.desk, "collect people.csv --out class").success();
        assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 10"]);
        course.desk.write("people.csv", together);
        add_sheet(&course, "s2", "08");
        run(&course.desk, "collect people.csv --out class").success();
        assert_eq!(
            course.confirm_the_moves().gradebook("login s1 s2"),
            ["anna 5 8", "ben 10 8", "lars 0 8"]
        );
    }
}

#[test]
fn without_a_list_that_settles_it_a_new_address_is_open() {
    let course = two_weeks("login\nanna\nben\nlars\n");
    for list in [APART, TOGETHER] {
        course.desk.write("addresses.csv", list);
        run(&course.desk, "collect addresses.csv --out class").success();
    }
    course
        .update()
        .success()
        .stderr(contains("its address has changed"));
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben ?", "lars ?"]);
    course
        .add("roster = 'first.csv'")
        .desk
        .write("first.csv", format!("{APART}lars,,\n"));
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 10", "lars 0"]);
}

#[test]
fn a_corrected_address_replaces_the_wrong_one() {
    let course = two_weeks("login,repository\nanna,server/anna\nben,server/anna\n");
    run(&course.desk, "collect people.csv --out class").success();
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 5"]);
    course.desk.write("people.csv", APART);
    run(&course.desk, "collect people.csv --out class").success();
    run(&course.desk, "course course.toml --out out --corrected").success();
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 10"]);
}

#[test]
fn an_earlier_commit_that_a_tutor_has_brought_back_stays() {
    let desk = class_of("", &[]);
    commit(&desk, "class/anna", FIVE_POINTS, "01T10:00");
    let grade = || run(&desk, &format!("grade exercise class --out out {AT}")).success();
    grade();
    commit(&desk, "class/anna", TEN_POINTS, "01T11:00");
    grade();
    run(&desk, "withdraw out anna 2").success();
    run(&desk, "withdraw out anna 1 --undo").success();
    grade();
    assert_eq!(marks(&desk), ["anna 5"]);
}

#[test]
fn an_address_that_only_a_later_list_has_is_no_zero() {
    let course = two_weeks("login,repository\nanna,server/anna\nben,\n");
    course.desk.write("addresses.csv", APART);
    run(&course.desk, "collect addresses.csv --out class").success();
    assert_eq!(course.gradebook("login s1"), ["anna 5", "ben 10"]);
}

#[test]
fn a_new_login_keeps_its_repository() {
    let course = two_weeks(APART);
    run(&course.desk, "collect people.csv --out class").success();
    course.update().success();
    course
        .desk
        .write("people.csv", APART.replace("\nanna,", "\nakaya,"));
    add_sheet(&course, "s2", "08");
    course.add("[[person]]\nnames = ['anna', 'akaya']");
    run(&course.desk, "collect people.csv --out class").success();
    assert_eq!(course.gradebook("login s1 s2"), ["akaya 5 8", "ben 10 10"]);
    course.desk.write(
        "out/s2/overrides.toml",
        "[[override]]\nsubmission = 'anna'\nadd = 1",
    );
    assert_eq!(course.gradebook("login s2")[0], "akaya 9");
}
