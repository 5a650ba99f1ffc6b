//! All can be reached and read, in a window of any size.

use super::{CRITERIA, Tutor};
use crate::browser::Browser;
use crate::classes::class_of;

/// Whether each label of a listing is as wide as its text, so that it can't run into the code.
const LABELS_FIT: &str = "[...document.querySelectorAll('.mistake .listing > span')].every((line) => \
    parseFloat(getComputedStyle(line, '::before').width) >= line.dataset.label.length * 7)";

/// Whether the tray leaves all of the comment box free.
const BOX_IS_FREE: &str = "document.querySelector('.editor').getBoundingClientRect().bottom \
    <= tray.getBoundingClientRect().top";

/// A program of three files that crashes in the innermost.
fn with_three_files() -> Tutor {
    let desk = class_of(
        CRITERIA,
        &[("anna", "import calculations\ncalculations.run()\n")],
    );
    let filler = "# a remark\n".repeat(60);
    desk.write(
        "class/anna/calculations.py",
        format!("import helper\n{filler}def run():\n    helper.fail()\n"),
    )
    .write(
        "class/anna/helper.py",
        format!("{filler}def fail():\n    return 1 / 0\n"),
    );
    let mut tutor = Tutor::at_overview(Browser::start(), desk, "--tutor kim");
    tutor.browser.keys("\n");
    tutor.wait_for_student("anna");
    tutor
}

#[test]
#[ignore = "needs Chromium"]
fn in_a_narrow_or_low_window_everything_can_be_reached() {
    let mut tutor = with_three_files();
    for (width, height, points) in [(360, 640, "1"), (800, 400, "2"), (1000, 500, "0")] {
        tutor.browser.resize(width, height);
        assert!(tutor.browser.text(".mistake").contains("Called from"));
        assert_eq!(tutor.browser.value(LABELS_FIT), true);
        assert_eq!(
            tutor
                .browser
                .value("details.scrollWidth <= details.clientWidth"),
            true
        );

        tutor.browser.click(".source .focus");
        tutor.browser.keys(&format!("At {width}"));
        tutor.browser.click(".editor button");
        tutor.wait_for_status(&format!("At {width}"));
        tutor.browser.click(".field [name=value]");
        tutor.browser.keys(&format!("⌫{points}"));
        tutor.browser.click("#undo");
        tutor.wait_for_status(&format!("Undone: anna, style: {points}."));
        tutor.browser.click("[data-does=all-fields]");
        assert!(
            tutor.browser.try_click(".field [name=reason]", 5),
            "the total at {width}"
        );
        tutor.browser.click("[data-does=all-fields]");
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_submission_has_a_list_of_its_files_and_a_reason_has_room() {
    let mut tutor = with_three_files();
    let files = tutor.browser.texts(".files a");
    assert_eq!(files.len(), 3);
    for (index, file) in files.iter().enumerate() {
        assert!(tutor.browser.try_click(".files a", index));
        tutor.browser.keys(&format!("cOn {index}\n"));
        tutor.wait_for_status(&format!("comment at {file}:1: \"On {index}\""));
    }
    let reason = "document.querySelector('.field.wanted [name=reason]')";
    let has_room = format!("{reason}.clientWidth > 350 && {reason}.clientHeight > 40");
    assert_eq!(tutor.browser.value(&has_room), true);
}

#[test]
#[ignore = "needs Chromium"]
fn the_comment_box_stays_above_a_tray_full_of_drafts() {
    let mut tutor = with_three_files();
    tutor.browser.resize(390, 750);
    tutor
        .browser
        .keys("cname one\ncname two\ncA draft⎋jcAnother⎋JJJcname");
    tutor.browser.wait_for_text(".offers", "name two");
    tutor.browser.wait_for(BOX_IS_FREE);
}

#[test]
#[ignore = "needs Chromium"]
fn a_save_that_returns_late_does_not_cover_the_comment_box() {
    let mut tutor = with_three_files();
    tutor.browser.resize(390, 750);
    tutor.hold_saves();
    let long = "The news of this save takes several lines. ".repeat(3);
    tutor.browser.keys(&format!("c{long}\nJJJcAnother"));
    assert_eq!(tutor.browser.value(BOX_IS_FREE), true);

    tutor.release_saves();
    tutor.wait_for_status("several lines");
    assert_eq!(tutor.browser.value(BOX_IS_FREE), true);
}

#[test]
#[ignore = "needs Chromium"]
fn a_save_that_returns_late_does_not_scroll_back_to_the_comment_box() {
    const BOX_IS_OUT_OF_SIGHT: &str =
        "document.querySelector('.editor').getBoundingClientRect().top > innerHeight";
    let mut tutor = with_three_files();
    tutor.browser.resize(390, 750);
    tutor.hold_saves();
    tutor.browser.keys("cAn early one\nJJJcAn");
    tutor
        .browser
        .value("document.querySelector('.panel').scrollIntoView()");
    assert_eq!(tutor.browser.value(BOX_IS_OUT_OF_SIGHT), true);

    tutor.release_saves();
    tutor.wait_for_status("An early one");
    tutor.browser.keys("");
    assert_eq!(tutor.browser.value(BOX_IS_OUT_OF_SIGHT), true);
}
