//! Teams that change during the semester.

use predicates::prelude::*;
use predicates::str::contains;

use super::Semester;
use crate::classes::{EIGHT_POINTS, FIVE_POINTS, TEN_POINTS, run, unzip};

const TEAMS: &str = "login,team\nanna,A\nben,A\ncarl,C\n";

impl Semester {
    /// Expects a refusal, and pastes the lines that it offers.
    pub fn confirm_the_moves(&self) -> &Self {
        let refused = self.update().code(2).stderr(contains("--corrected"));
        let message = String::from_utf8_lossy(&refused.get_output().stderr);
        self.add(&message[message.find("[[former]]").unwrap()..])
    }
}

fn after_one_sheet() -> Semester {
    let course = Semester::new(TEAMS, "", 3);
    course
        .hand_in(1, "anna", TEN_POINTS, 0)
        .hand_in(1, "carl", FIVE_POINTS, 0);
    assert_eq!(
        course.gradebook("login s1"),
        ["anna 10", "ben 10", "carl 5"]
    );
    course
}

#[test]
fn who_moves_or_joins_keeps_their_earlier_marks() {
    let course = after_one_sheet();
    course
        .desk
        .write("people.csv", "login,team\nanna,A\nben,C\ncarl,C\ndora,A\n");
    course
        .hand_in(2, "anna", EIGHT_POINTS, 0)
        .hand_in(2, "carl", FIVE_POINTS, 0);
    assert_eq!(
        course.confirm_the_moves().gradebook("login s1 s2"),
        ["anna 10 8", "ben 10 5", "carl 5 5", "dora 0 8"]
    );

    course
        .desk
        .write("people.csv", "login,team\nanna,A\nben,\ncarl,C\ndora,A\n");
    course.hand_in(3, "ben", EIGHT_POINTS, 0);
    assert_eq!(
        course.confirm_the_moves().gradebook("login s1 s2 s3")[1],
        "ben 10 5 8"
    );
}

#[test]
fn a_correction_holds_for_the_graded_sheets_too() {
    let course = after_one_sheet();
    course
        .desk
        .write("people.csv", TEAMS.replace("ben,A", "ben,C"));
    course.update().code(2);
    run(&course.desk, "course course.toml --out out --corrected").success();
    assert_eq!(course.gradebook("login s1")[1], "ben 5");
}

#[test]
fn a_sheet_with_teams_of_its_own_does_not_mind_the_courses_list() {
    let course = after_one_sheet();
    let own = "login,team,submitted\nanna,A,2025-06-01 09:00\nben,A,\ncarl,C,2025-06-01 09:00";
    course
        .desk
        .write("downloads/1.csv", own)
        .write("people.csv", TEAMS.replace("ben,A", "ben,C"));
    assert_eq!(course.gradebook("login s1")[1], "ben 10");
}

fn from_canvas(people: &str) -> Semester {
    let course = Semester::new(people, "", 0);
    course.add("[[sheet]]\nname = 's1'\nexercise = 'exercise'\nclass = 'canvas'");
    course
}

#[test]
fn canvas_does_not_show_one_members_override_to_the_group() {
    let course = from_canvas("id,name,team\n700,Anna Berg,T1\n701,Ben Roth,T1\n702,Carl Lee,T2\n");
    let desk = &course.desk;
    desk.write("canvas/t1_700_9001_main.py", TEN_POINTS)
        .write("canvas/t2_702_9002_main.py", FIVE_POINTS);
    course.update().success();
    desk.write(
        "out/s1/overrides.toml",
        "[[override]]\nsubmission = 700\npoints = 3\nreason = 'Private'",
    );
    course.update().success();
    run(desk, "export out/s1 --to feedback --out pages.zip")
        .success()
        .stderr(contains("by-hand").and(contains("Ben Roth")));
    let pages = unzip(desk, "pages.zip").into_iter();
    let mut pages = Vec::from_iter(pages.map(|(path, page)| (path, page.contains("Private"))));
    pages.sort();
    let expected = [
        ("by-hand/Anna Berg (700)/feedback.html", true),
        ("by-hand/Ben Roth (701)/feedback.html", false),
        ("t2_702_9002_feedback.html", false),
    ];
    assert_eq!(
        pages,
        expected.map(|(path, tells)| (path.to_owned(), tells))
    );
}

#[test]
fn namesakes_on_canvas_can_be_told_apart_by_their_ids() {
    let course = from_canvas("login,name\nmh1,Max Huber\nmh2,Max Huber\nanna,Anna Berg\n");
    course
        .desk
        .write("canvas/berganna_703_9003_main.py", EIGHT_POINTS);
    course
        .desk
        .write("canvas/hubermax_701_9001_main.py", TEN_POINTS)
        .write("canvas/hubermax_702_9002_main.py", FIVE_POINTS);
    course.update().success();
    course.add(
        "[[person]]\nnames = ['mh1', 'canvas:701']\n[[person]]\nnames = ['mh2', 'canvas:702']",
    );
    assert_eq!(course.gradebook("login s1"), ["anna 8", "mh1 10", "mh2 5"]);
}

#[test]
fn a_new_login_is_no_zero() {
    let people = "login,name\naberg,Anna Berg\nben,Ben Roth\n";
    let course = Semester::new(people, "[admission]\npass = '60%'", 2);
    course
        .hand_in(1, "aberg", TEN_POINTS, 0)
        .hand_in(1, "ben", FIVE_POINTS, 0)
        .update()
        .success();
    course
        .desk
        .write("people.csv", people.replace("aberg", "akaya"));
    course.hand_in(2, "akaya", TEN_POINTS, 0);
    assert!(
        course
            .gradebook("login s1 passed")
            .contains(&"akaya ? ?".to_owned())
    );
    course.add("[[person]]\nnames = ['aberg', 'akaya']");
    course
        .update()
        .success()
        .stderr(contains("s1: handed in nothing").not());
    assert_eq!(course.gradebook("login total"), ["akaya 20", "ben 5"]);
}

#[test]
fn a_person_whom_the_course_file_names_can_still_be_in_doubt() {
    let people = "login,name,email\nmh1,Max Huber,a@example.org\nmh2,Max Huber,b@example.org\n";
    let course = Semester::new(
        &people.replace("b@", "new@"),
        "[admission]\npass = '60%'",
        1,
    );
    let mut worksheet = "Identifier,Full name,Email address,Status\n".to_owned();
    for (number, mail) in [(1, "a"), (2, "b")] {
        worksheet +=
            &format!("Participant {number},Max Huber,{mail}@example.org,Submitted for grading\n");
        course.desk.write(
            &format!("downloads/1/Max Huber_{number}_assignsubmission_file/main.py"),
            TEN_POINTS,
        );
    }
    course.desk.write("downloads/1.csv", worksheet);
    course.add("[[person]]\nnames = ['mh2', 'canvas:702']");
    assert!(
        course
            .gradebook("login s1 passed")
            .contains(&"mh2 ? ?".to_owned())
    );
}
