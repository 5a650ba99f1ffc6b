//! A student hands in again.

use super::{DRAFTS, PROGRAM, Tutor};
use crate::browser::Browser;
use crate::classes::{grade, result};

fn hand_in_again(tutor: &Tutor) {
    let program = format!(
        "# second try\n{}",
        PROGRAM.replace("print(y)", "print(y + 0)")
    );
    grade(tutor.desk.write("class/anna/main.py", program)).success();
}

pub fn hand_in_while_the_tutor_types(browser: Browser) {
    let mut tutor = Tutor::begin(browser);
    tutor.browser.keys("jchold↓\n2\n");
    tutor.wait_for_status("Saved: anna, style: 2.");
    tutor.browser.keys("kcBad ");
    hand_in_again(&tutor);
    tutor.browser.wait_for_text("#notice ins", "+ # second try");
    tutor.browser.keys("name");
    assert_eq!(tutor.in_hand(), "text: Bad name");
    assert_eq!(tutor.browser.texts("#notice del"), ["− print(y)"]);

    tutor.browser.keys("\n3\tWell noted\n");
    assert_eq!(
        tutor.browser.texts("#notice li"),
        [
            "style: 2 by kim",
            "main.py:2: What does it hold? (style −0.5)",
            "comment at main.py:1: \"Bad name\"",
            "notes: 3 (\"Well noted\")",
        ]
    );
    assert_eq!(tutor.marks()[0], "");

    tutor.browser.keys("a");
    tutor.wait_for_status("The mark is 14.5/15.");
    assert!(tutor.browser.texts("#notice p, #drafts li").is_empty());
    let commented_lines = "[...document.querySelectorAll('.comment')].map((one) => one.previousElementSibling.textContent)";
    assert_eq!(
        tutor.browser.value(commented_lines),
        serde_json::json!(["x = int(input())", "y = 2 * x"])
    );
}

#[test]
#[ignore = "needs Chromium"]
fn a_new_attempt_erases_nothing_and_one_key_carries_all_over_to_the_right_lines() {
    hand_in_while_the_tutor_types(Browser::start());
}

#[test]
#[ignore = "needs Chromium"]
fn earlier_decisions_can_be_dropped_and_that_can_be_undone() {
    let mut tutor = Tutor::begin(Browser::start());
    tutor.browser.keys("chold↓\n2\n3\n");
    tutor.wait_for_status("14.5/15");
    tutor.browser.keys("pcUnfinished⎋n");
    hand_in_again(&tutor);
    tutor.browser.reload();
    tutor.browser.click("#drafts [data-does=open-draft]");
    tutor.browser.wait_for_text("#notice", "second try");

    tutor.browser.click("[data-does=drop]");
    tutor.wait_for_status("Saved: anna, earlier decisions dropped.");
    assert!(
        tutor
            .browser
            .text(DRAFTS)
            .contains("main.py:2: \"Unfinished\"")
    );
    tutor.browser.keys("u");
    tutor.browser.wait_for_text("#notice", "What does it hold?");
    tutor.browser.wait_for_text("#status", "Undone");
    tutor.browser.keys("a");
    tutor.wait_for_status("14.5/15");

    // The same comment at a further line costs once more, and does not take the carried one's place.
    tutor.browser.keys("jjjchold↓\n");
    tutor.wait_for_status("14/15");
    grade(&tutor.desk).success();
    assert_eq!(result(&tutor.desk, "anna")["points"], 14);
    assert!(!tutor.stored().contains("Unfinished"));
}

#[test]
#[ignore = "needs Chromium"]
fn what_is_typed_in_a_field_that_a_regrade_has_removed_stays_as_a_draft() {
    let mut tutor = Tutor::begin(Browser::start());
    tutor.browser.keys("1\tBad ");
    let exercise = tutor.desk.read("exercise/exercise.toml");
    let renamed = exercise.replace("'style'", "'form'");
    grade(tutor.desk.write("exercise/exercise.toml", renamed)).success();
    tutor.browser.wait_for_text(".field", "form");

    tutor.browser.keys("names\n");
    tutor.wait_for_status("Not saved");
    assert!(tutor.browser.text(DRAFTS).contains("1 (\"Bad names\")"));
    assert!(!tutor.stored().contains("Bad"));
}
