//! Who gets in, and that nothing is lost.

use std::collections::BTreeSet;
use std::io::read_to_string;
use std::net::TcpStream;

use serde_json::{Value, json};

use super::{CRITERIA, Review, anchor, marks, points};
use crate::classes::*;
use crate::support::Desk;

fn graded() -> Desk {
    let desk = class_of(
        "[[manual]]\nname = 'style'\npoints = 2",
        &[("anna", TEN_POINTS), ("ben", FIVE_POINTS)],
    );
    grade(&desk).success();
    desk
}

#[test]
fn nobody_else_gets_in() {
    let desk = graded();
    let (review, other) = (
        Review::start(&desk, "--tutor kim"),
        Review::start(&desk, "--tutor kim"),
    );
    let (host, token) = (review.host(), review.token());
    assert!(host.starts_with("127.0.0.1:") && token.len() == 32 && token != other.token());
    let body = json!({ "change": points(&desk, "anna", "style", "1"), "show": "" }).to_string();
    let post = |headers: &str| {
        format!(
            "POST /{token}/change HTTP/1.1\r\nHost: {host}\r\n{headers}Content-Length: {}\r\n\r\n{body}",
            body.len()
        )
    };
    for (request, status) in [
        (format!("GET / HTTP/1.1\r\nHost: {host}\r\n\r\n"), 403),
        (
            format!("GET /{}/ HTTP/1.1\r\nHost: {host}\r\n\r\n", other.token()),
            403,
        ),
        (
            format!("GET /{token}/ HTTP/1.1\r\nHost: example.org\r\n\r\n"),
            403,
        ),
        (format!("GET /{token}/ HTTP/1.1\r\n\r\n"), 403),
        (
            format!("GET /{token}/ HTTP/1.1\r\nHost: {host}\r\nOrigin: null\r\n\r\n"),
            403,
        ),
        (
            format!("GET /{token}/ HTTP/1.1\r\nHost: localhost.example.org:9000\r\n\r\n"),
            403,
        ),
        (post("Origin: http://127.0.0.1:9000\r\n"), 403),
        (post(""), 403),
        (post("Origin: http://example.org\r\n"), 403),
        (
            format!(
                "POST /{token}/change HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\nContent-Length: 99999999\r\n\r\n"
            ),
            413,
        ),
        (format!("GET /{}", "a".repeat((32 << 10) - 5)), 431),
        ("\0\r\n\r\n".to_owned(), 400),
    ] {
        let (found, text) = review.send(&request);
        assert!(
            found == status && !text.contains("anna"),
            "{found} for {request:.80}"
        );
    }
    for page in [
        "results.json",
        "../class/anna/main.py",
        "%2e%2e/exercise/exercise.toml",
        "change",
    ] {
        assert_eq!(review.get(page).0, 404);
    }
    // As through a port that SSH has forwarded.
    let forwarded = format!("GET /{token}/ HTTP/1.1\r\nHost: localhost:9000\r\n\r\n");
    assert_eq!(review.send(&forwarded).0, 200);
    let _silent = TcpStream::connect(host).unwrap();
    assert!(review.get("").1.contains("anna") && !desk.path("out/reviews").exists());
    run(&desk, "review out --tutor ../kim").code(2);
}

#[test]
fn a_connection_that_a_browser_holds_in_reserve_gets_no_answer() {
    let desk = graded();
    let review = Review::start(&desk, "--tutor kim");
    let unused = TcpStream::connect(review.host()).unwrap();
    assert_eq!(read_to_string(unused).unwrap(), "");
}

#[test]
fn a_second_tab_a_hand_edit_and_a_regrade_lose_nothing() {
    let desk = graded();
    let review = Review::start(&desk, "--tutor kim");
    let typed =
        "# agreed on Monday\noverride = [{ submission = 'ben', case = 'style', points = 1 }]\n";
    desk.write("out/reviews/kim.toml", typed);
    let (status, answer) = review.change(points(&desk, "anna", "style", "1,5"));
    assert_eq!(
        (status, marks(&desk, "out/grades.csv")),
        (200, ["11.5", "6"].map(str::to_owned).to_vec())
    );
    assert!(
        desk.read("out/reviews/kim.toml")
            .starts_with("# agreed on Monday\n")
    );
    assert!(
        review
            .change(points(&desk, "anna", "style", "2"))
            .1
            .contains("changed elsewhere")
    );

    let undo = serde_json::from_str::<Value>(&answer).unwrap()["undo"].take();
    assert_eq!(
        [review.change(undo.clone()).0, review.change(undo).0],
        [200, 409]
    );
    assert!(
        review
            .change(points(&desk, "anna", "style", "15"))
            .1
            .contains("from 0 to 2")
    );

    let stale = points(&desk, "anna", "style", "2");
    desk.write("class/anna/main.py", EIGHT_POINTS);
    grade(&desk).success();
    assert!(review.change(stale).1.contains("has changed since"));
    let (good, broken) = (desk.read("out/reviews/kim.toml"), "[[override]\n");
    desk.write("out/reviews/kim.toml", broken);
    assert!(
        review
            .change(points(&desk, "anna", "style", "2"))
            .1
            .contains("kim.toml:1")
    );
    assert_eq!(desk.read("out/reviews/kim.toml"), broken);
    desk.write("out/reviews/kim.toml", good);
    assert_eq!(review.change(points(&desk, "anna", "style", "50%")).0, 200);
    assert_eq!(marks(&desk, "out/grades.csv"), ["9", "6"]);
}

#[test]
fn a_server_that_has_made_many_edits_shows_what_a_new_one_reads() {
    let desk = graded();
    let comment = |line: u32, text: &str| {
        let place = json!({ "student": anchor("anna"), "seen": result(&desk, "anna")["source_hash"], "file": "main.py", "line": line });
        json!({ "kind": "comment", "place": place, "typed": { "text": text, "deduct": "0.5", "case": "style" } })
    };
    let [kim, lee] = ["kim", "lee"].map(|tutor| Review::start(&desk, &format!("--tutor {tutor}")));
    let mut removal = comment(1, "");
    (removal["kind"], removal["rubric"], removal["text"]) =
        (json!("uncomment"), Value::Null, json!(""));
    let edits = [
        (&lee, comment(1, "By Lee")),
        (&kim, comment(1, "First")),
        (&kim, comment(1, "Second\n[[line]]")),
        (&kim, points(&desk, "anna", "style", "2")),
        (&kim, points(&desk, "ben", "style", "1")),
    ];
    for (review, edit) in edits {
        assert_eq!(review.change(edit).0, 200);
    }
    assert_eq!(marks(&desk, "out/grades.csv"), ["10.5", "6"]);
    let shown = |review: &Review| review.student("anna");
    let items = shown(&kim)["items"].take();
    let mut items = items.as_object().unwrap().iter();
    let second = items.find(|(_, item)| item.to_string().contains("Second"));
    removal["rubric"] = json!(second.unwrap().0);
    for edit in [comment(1, "Third"), removal, comment(1, "Fourth")] {
        assert_eq!(kim.change(edit).0, 200);
    }
    let (before, grades) = (shown(&kim), desk.read("out/grades.csv"));
    assert!(!before["html"].as_str().unwrap().contains("Second"));
    assert_eq!(before, shown(&Review::start(&desk, "--tutor kim")));
    assert_eq!(grades, desk.read("out/grades.csv"));
}

#[test]
fn a_conflict_is_shown_and_either_tutor_can_settle_it() {
    let desk = graded();
    let [kim, lee] = ["kim", "lee"].map(|tutor| Review::start(&desk, &format!("--tutor {tutor}")));
    kim.change(points(&desk, "anna", "style", "1"));
    lee.change(points(&desk, "anna", "style", "2"));
    assert_eq!(marks(&desk, "out/grades.csv")[0], "");
    for (review, value, mark) in [(&kim, "1", "11"), (&lee, "2", "12")] {
        let field = &review.student("anna")["fields"][3];
        assert_eq!(field["isInConflict"], mark == "11");
        let mut change = points(&desk, "anna", "style", value);
        change["targets"][0] = field["target"].clone();
        change["overrule"] = json!(true);
        assert_eq!(review.change(change).0, 200);
        assert_eq!(marks(&desk, "out/grades.csv")[0], mark);
    }
}

#[test]
fn parts_are_the_same_people_whatever_their_ids_and_names_can_be_hidden() {
    let names = [
        "Anna Berg",
        "Ben Cole",
        "Carl Dorn",
        "Dora Eck",
        "Emil Fink",
        "Fay Gold",
    ];
    let [first, second] = [0, 3].map(|shift| {
        let desk = class_of(CRITERIA, &[]);
        for (id, name) in names.iter().enumerate() {
            desk.write(
                &format!(
                    "class/{name}_{}_assignsubmission_file/main.py",
                    1 + (id + shift) % 6
                ),
                format!("# by {name}\n{TEN_POINTS}"),
            );
        }
        grade(&desk).success();
        let hidden = Review::start(&desk, "--hide-names");
        let student =
            serde_json::from_str::<Value>(&hidden.get("student-").1).unwrap()["open"][0].take();
        let shown = hidden.get("").1 + &hidden.get(student.as_str().unwrap()).1;
        assert!(
            shown.contains("# by ░")
                && names
                    .iter()
                    .flat_map(|name| name.split(' '))
                    .all(|word| !shown.contains(word))
        );
        ["1/2", "2/2"].map(|part| {
            let page = Review::start(&desk, &format!("--part {part}")).get("").1;
            BTreeSet::from_iter(names.into_iter().filter(|name| page.contains(name)))
        })
    });
    assert!(
        first == second && first[0].is_disjoint(&first[1]) && first[0].len() + first[1].len() == 6
    );
}

#[test]
fn a_copy_of_the_folder_or_of_the_file_is_noticed_before_any_regrade() {
    let desk = graded();
    let review = Review::start(&desk, "--tutor kim");
    assert_eq!(review.change(points(&desk, "anna", "style", "2")).0, 200);
    desk.write("out/reviews/monday.toml", desk.read("out/reviews/kim.toml"));
    let refusal = |words: &str| {
        run(&desk, "export out --to csv --out -")
            .code(2)
            .stderr(predicates::str::contains(words));
    };
    refusal("monday.toml: it looks like a copy of");
    std::fs::remove_dir_all(desk.path("out/reviews")).unwrap();
    refusal("reviews/kim.toml is gone");
}

/// A regrade removes the results that it has replaced, perhaps just as a change is made.
#[test]
fn a_change_that_is_stored_can_be_undone_even_if_the_results_vanish_meanwhile() {
    let desk = graded();
    let review = Review::start(&desk, "--tutor kim");
    let made = |change: Value| {
        let (status, answer) = review.change(change);
        assert_eq!(status, 200, "{answer}");
        serde_json::from_str::<Value>(&answer).unwrap()
    };
    let saved = made(points(&desk, "anna", "style", "1"));
    let with_points = desk.read("out/reviews/kim.toml");

    std::fs::rename(desk.path("out/judged"), desk.path("aside")).unwrap();
    let undone = made(saved["undo"].clone());
    assert!(!desk.read("out/reviews/kim.toml").contains("anna"));
    assert!(undone["warning"].as_str().unwrap().contains("judged"));

    std::fs::rename(desk.path("aside"), desk.path("out/judged")).unwrap();
    let redone = made(undone["undo"].clone());
    assert_eq!(desk.read("out/reviews/kim.toml"), with_points);
    assert_eq!(redone["warning"], Value::Null);
}
