//! Thousands of random keys and clicks, on a network that delays, reorders and loses requests.

use std::collections::BTreeSet;
use std::sync::mpsc;

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use super::{CRITERIA, DRAFTS, PROGRAM, Tutor, marks};
use crate::browser::Browser;
use crate::classes::{FIVE_POINTS, class_of, grade, run};
use crate::review::anchor;
use crate::support::Desk;

const ACTIONS: usize = 1400;
const ACTIONS_PER_NEW_ATTEMPT: usize = 80;
const STUDENTS: usize = 12;
/// Each typed word is one character of its own, and then letters that would be commands outside a field.
const FIRST_MARKER: u32 = 0x4e00;
const TAIL: &str = "unx";

const KEYS: [&str; 24] = [
    "1\n", "2\n", "0\n", "1\t", "2\t", "1", "1c", "9\n", "\n", "\n", "\t", "⎋", "⎋", "⌫", "↓", "c",
    "c", "n", "p", "o", "u", "r", "e", "a",
];
const RARE_KEYS: [&str; 4] = ["x", "j", "c↓\n", "⎋⎋\n"];
const CLICKED: [&str; 14] = [
    ".field [name=value]",
    ".field [name=reason]",
    ".field [name=reason]",
    ".source .listing > span",
    ".comment button",
    ".editor :is(button, li)",
    "#notice button",
    "#drafts button",
    "#drafts [data-does=save-draft]",
    "dialog > nav button",
    "#tray .bar button",
    "#class tbody a",
    ".shared summary",
    ".shared :is(input, button)",
];

fn name(number: usize) -> String {
    format!("student{number:02}")
}

#[test]
#[ignore = "needs Chromium"]
fn whatever_is_pressed_no_text_is_lost_and_no_mark_changes_unasked() {
    let seed = std::env::var("TESTAT_MARKING_SEED").map_or(1, |seed| seed.parse().unwrap());
    let desk = class_of(CRITERIA, &[]);
    for number in 0..STUDENTS {
        let program = if number % 3 == 0 {
            FIVE_POINTS
        } else {
            PROGRAM
        };
        desk.write(&format!("class/{}/main.py", name(number)), program);
    }
    let mut tutor = Tutor::at_overview(Browser::start(), desk, "--tutor kim");
    let watcher = include_str!("watcher.js").replace("export ", "");
    tutor.browser.value(&format!("({watcher})({seed})"));

    let (ask_for_attempt, wishes) = mpsc::channel();
    let markers = std::thread::scope(|scope| {
        scope.spawn(|| hand_in_again(&tutor.desk, wishes));
        play(&mut tutor.browser, seed, ask_for_attempt)
    });

    tutor.browser.value("network.isRough = false");
    tutor.browser.keys("⎋⎋⎋⎋");
    assert_eq!(tutor.browser.text("dialog"), "");
    let stored_so_far = tutor.stored();
    wait_for_last_change(&mut tutor.browser);
    let log = tutor.browser.value("log");
    tutor.browser.reload();
    let listed = tutor.browser.text(DRAFTS);

    assert_no_text_is_lost(&markers, &[tutor.stored(), listed].concat(), &log);
    assert_each_change_was_asked_for(&log);
    assert_only_named_students_have_decisions(&stored_so_far, &log);
    run(&tutor.desk, "export out --to csv --out fresh.csv").success();
    assert_eq!(tutor.marks(), marks(&tutor.desk, "fresh.csv"));
}

/// On a slow disk, the changes queue up far behind the keys. Each of them gets the usual time.
fn wait_for_last_change(browser: &mut Browser) {
    while browser.value("log.underWay") != 0 {
        let sent = browser.value("log.sent");
        browser.wait_for(&format!("log.underWay == 0 || log.sent > {sent}"));
    }
}

/// Returns the characters that stand for the typed words.
fn play(browser: &mut Browser, seed: u8, ask_for_attempt: mpsc::Sender<String>) -> Vec<char> {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]);
    let mut markers = Vec::new();
    for action in 0..ACTIONS {
        if action % ACTIONS_PER_NEW_ATTEMPT == 0 {
            let shown = browser.texts(super::NAME).pop();
            ask_for_attempt.send(shown.unwrap_or(name(0))).unwrap();
        }
        let marker = char::from_u32(FIRST_MARKER + action as u32).unwrap();
        let index = random.random_range(0..100);
        let ending = ["", "\n", "\n", "\n", "⎋"][random.random_range(0..5)];
        let mut write = |browser: &mut Browser| {
            markers.push(marker);
            type_word(browser, marker);
            browser.quick_keys(ending);
        };
        // Half of the actions have a purpose, or the keys would seldom add up to a change.
        match random.random_range(0..20) {
            0..2 => write(browser),
            2..5 if browser.try_click(".field [name=value]", index) => {
                browser.value("document.activeElement.select?.()");
                browser.quick_keys(["0\t", "1\t", "2\t"][index % 3]);
                write(browser);
            }
            5..7 if browser.try_click(".source .listing > span", index) => write(browser),
            7 => drop(browser.try_click("#notice button", index)),
            8..14 => browser.quick_keys(KEYS[random.random_range(0..KEYS.len())]),
            14 => browser.quick_keys(RARE_KEYS[index % RARE_KEYS.len()]),
            _ => {
                let selector = CLICKED[random.random_range(0..CLICKED.len())];
                // On the overview, most of them are missing. A name leads back to the marking.
                if !browser.try_click(selector, index) {
                    browser.try_click("#class tbody a", index);
                }
            }
        }
    }
    markers
}

fn type_word(browser: &mut Browser, marker: char) {
    browser.quick_keys(&format!("{marker}{TAIL}"));
    let were_text = format!("log.keys.slice(-{}).every((key) => key.isText)", TAIL.len());
    assert_eq!(browser.value(&were_text), true, "letters ran as commands");
}

/// Each time one line more, while the tutor goes on.
fn hand_in_again(desk: &Desk, wishes: mpsc::Receiver<String>) {
    for (number, student) in wishes.iter().enumerate() {
        let path = format!("class/{student}/main.py");
        desk.write(&path, format!("# try {number}\n{}", desk.read(&path)));
        grade(desk).success();
    }
}

fn list<'a>(log: &'a Value, name: &str) -> &'a [Value] {
    log[name].as_array().unwrap()
}

/// A word may also have been deleted or discarded by the tutor, or displaced by a change that undo takes back.
fn assert_no_text_is_lost(markers: &[char], kept: &str, log: &Value) {
    let displaced = list(log, "requests")
        .iter()
        .map(|request| request["displaced"].to_string());
    let excused = log["givenUp"].to_string() + &String::from_iter(displaced);
    let (found, others): (Vec<char>, Vec<char>) =
        markers.iter().partition(|marker| kept.contains(**marker));
    let lost = String::from_iter(others.iter().filter(|marker| !excused.contains(**marker)));
    println!(
        "{} keys, {} clicks, {} changes; of {} words, {} are stored or listed",
        list(log, "keys").len(),
        list(log, "clicks").len(),
        list(log, "requests").len(),
        markers.len(),
        found.len(),
    );
    assert_eq!(lost, "", "{}", traces_of(&lost, log));
    assert!(list(log, "keys").len() > 2000 && found.len() > markers.len() / 3);
}

/// Where the `words` were typed and sent. The timing differs from run to run, so a failure has to explain itself.
fn traces_of(words: &str, log: &Value) -> String {
    let entries = ["typed", "requests"].map(|name| list(log, name)).concat();
    let lines = entries.iter().map(|entry| format!("{entry}\n"));
    lines
        .filter(|line| words.chars().any(|word| line.contains(word)))
        .collect()
}

fn assert_each_change_was_asked_for(log: &Value) {
    let requests = list(log, "requests");
    let of_kind = |kind: &'static str| {
        requests
            .iter()
            .filter(move |request| request["kind"] == kind)
    };
    for request in of_kind("points") {
        let boxes = json!([request["value"], request["reason"]]);
        for target in list(request, "targets") {
            let field = json!([target["group"], target["cases"][0]]).to_string();
            let is_it = |typed: &&Value| {
                let is_in_field = typed["field"].is_null() || typed["field"] == field;
                is_in_field && list(typed, "students").contains(&target["student"])
            };
            let mut typed_there = list(log, "typed").iter().filter(is_it);
            assert!(
                typed_there.any(|typed| typed["boxes"] == boxes),
                "{request}"
            );
        }
    }
    assert!(of_kind("points").count() > 20 && of_kind("comment").count() > 5);

    let asked = |keys: &[&str], buttons: &[&str]| {
        let is_command =
            |key: &&Value| key["isText"] == false && keys.iter().any(|own| key["key"] == *own);
        let is_button = |click: &&Value| buttons.iter().any(|own| *click == own);
        list(log, "keys").iter().filter(is_command).count()
            + list(log, "clicks").iter().filter(is_button).count()
    };
    assert!(of_kind("undo").count() <= asked(&["u", "r"], &["undo", "redo"]));
    assert!(of_kind("uncomment").count() <= asked(&[], &["remove"]));
    assert!(of_kind("handover").count() <= asked(&["a"], &["carry", "drop"]));
}

fn assert_only_named_students_have_decisions(stored: &str, log: &Value) {
    let file: toml::Table = stored.parse().unwrap();
    let tables = file.values().flat_map(|tables| tables.as_array().unwrap());
    let students =
        BTreeSet::from_iter(tables.filter_map(|table| table.get("submission")?.as_str()));
    let requests = log["requests"].to_string();
    for student in students {
        assert!(requests.contains(&anchor(student)), "{student}");
    }
}
