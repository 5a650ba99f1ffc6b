//! The page, used by keyboard as tutors would.

use super::{CRITERIA, Review, marks};
use crate::browser::Browser;
use crate::classes::*;

const NAME: &str = "dialog h2";
const AT_POINTS: &str = "!student.inert && document.activeElement.name == 'value'";

fn begin(browser: &mut Browser, review: &Review) {
    browser.visit(&review.address);
    browser.keys("\n");
    browser.wait_for(AT_POINTS);
}

#[test]
#[ignore = "needs Chromium"]
fn two_tutors_mark_fourteen_students_and_a_killed_server_loses_nothing() {
    let desk = class_of(CRITERIA, &[]);
    let mut sheet =
        "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments\n"
            .to_owned();
    for id in 10..24 {
        desk.write(
            &format!("class/Student {id}_{id}_assignsubmission_file/main.py"),
            format!("x = {id}\n{TEN_POINTS}"),
        );
        sheet += &format!("Participant {id},Student {id},,15,-,\n");
    }
    desk.write("sheet.csv", sheet);
    grade(&desk).success();
    let mut browser = Browser::start();
    for options in ["--tutor kim --part 1/2", "--tutor lee --part 2/2"] {
        let mut review = Review::start(&desk, options);
        begin(&mut browser, &review);
        for turn in 0..browser.texts("#class tbody a").len() {
            let name = browser.texts(NAME).remove(0);
            let id: usize = name[8..10].parse().unwrap();
            browser.keys("c");
            browser.type_text("hold");
            browser.keys("↓\n");
            browser.wait_for_text(".comment", "What does it hold?");
            browser.keys("jc");
            browser.type_text(&format!("<i>For {id}\nalone"));
            if turn == 2 {
                let port = review.host().split(':').nth(1).unwrap().to_owned();
                drop(review);
                browser.keys("\n");
                browser.wait_for_text("#status", "Not saved");
                review = Review::start(&desk, &format!("{options} --port {port}"));
                browser.visit(&review.address);
                browser.keys("\n");
                browser.wait_for("document.activeElement.value?.endsWith('alone')");
            }
            browser.keys("\n");
            browser.wait_for(&format!(
                "document.querySelectorAll('.comment').length == 2 && {AT_POINTS}"
            ));
            browser.keys(&format!("2\n{}\n", id % 4));
            browser.wait_for(&format!("{AT_POINTS} && (!student.textContent.includes('{name}') || /\\b0 left/.test(details.textContent))"));
        }
    }
    run(
        &desk,
        "export out --to moodle --worksheet sheet.csv --out upload.csv",
    )
    .success();
    let expected = Vec::from_iter((10..24).map(|id| format!("{}.5", 11 + id % 4)));
    assert_eq!(
        [marks(&desk, "upload.csv"), marks(&desk, "out/grades.csv")],
        [&expected[..]; 2]
    );
    run(&desk, "export out --to feedback --out pages.zip").success();
    let pages = unzip(&desk, "pages.zip");
    assert_eq!(pages.len(), 14);
    for ((_, page), id) in pages.iter().zip(10..) {
        assert!(
            page.contains("What does it hold?")
                && page.contains(&format!("&lt;i&gt;For {id}\nalone")),
            "{page}"
        );
    }
}

#[test]
#[ignore = "needs Chromium"]
fn behind_a_slow_save_a_field_that_is_still_being_typed_is_left_alone() {
    let desk = class_of(CRITERIA, &[("anna", TEN_POINTS), ("ben", TEN_POINTS)]);
    grade(&desk).success();
    let (mut browser, review) = (Browser::start(), Review::start(&desk, "--tutor kim"));
    begin(&mut browser, &review);
    browser.value("held = new Promise((go) => release = go); real = fetch; fetch = (...all) => held.then(() => real(...all)); 0");
    browser.keys("c");
    browser.type_text("Slow");
    browser.keys("\n");
    browser.value("document.querySelector('.field.wanted [name=value]').focus()");
    browser.keys("2\n1");
    browser.value("release()");
    browser.wait_for("document.querySelectorAll('.field .unsaved').length <= 1");
    browser.keys(".5\n");
    browser.wait_for_text(NAME, "ben");
    assert_eq!(marks(&desk, "out/grades.csv"), ["13.5", ""]);
}

#[test]
#[ignore = "needs Chromium"]
fn many_are_settled_at_once_a_comment_changes_for_all_and_both_can_be_undone() {
    let desk = class_of("", &[("anna", FIVE_POINTS), ("ben", FIVE_POINTS)]);
    for name in ["carl", "<img src=x onerror=alert(1)>"] {
        desk.write(&format!("class/{name}/one.py"), FIVE_POINTS)
            .write(
                &format!("class/{name}/two.py"),
                "print('</script><script>alert(1)</script>')",
            );
    }
    grade(&desk).success();
    let (review, mut browser) = (Review::start(&desk, "--tutor kim"), Browser::start());
    browser.visit(&review.address);
    for (section, value, expected) in [
        ("#review", "7", ["7", "5", "5", "7"]),
        ("#mistakes", "50%", ["7", "7.5", "7.5", "7"]),
    ] {
        browser.activate(&format!("{section} summary"));
        browser.value(&format!(
            "document.querySelector('{section} [name=value]').focus(); window.isOld = true"
        ));
        browser.keys(&format!("{value}\n"));
        browser.wait_for("!window.isOld");
        assert_eq!(marks(&desk, "out/grades.csv"), expected);
    }
    browser.keys("u");
    browser.wait_for("document.querySelector('#mistakes')");
    assert_eq!(marks(&desk, "out/grades.csv"), ["7", "5", "5", "7"]);

    browser.activate("#class tbody a");
    for (name, keys) in [("<img", "c<img src=x>\n"), ("anna", "c↓\n")] {
        browser.wait_for_text(NAME, name);
        browser.keys(keys);
        browser.wait_for_text(".comment", "<img src=x>");
        browser.keys(if name == "anna" { "e!\n" } else { "n" });
    }
    browser.wait_for_text(".comment", "!");
    browser.keys("p");
    browser.wait_for_text(NAME, "<img");
    assert!(
        browser.texts(".comment p")[0].contains('!')
            && browser.value("document.images.length") == 0
    );
    browser.keys("u");
    browser.wait_for_text(NAME, "anna");
    assert_eq!(browser.texts(".comment p"), ["<img src=x>"]);
}

#[test]
#[ignore = "needs Chromium"]
fn after_a_new_attempt_one_button_carries_the_decisions_over_or_drops_them() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'anna'\npoints = 0",
    );
    grade(&desk).success();
    grade(desk.write("class/anna/main.py", TEN_POINTS)).success();
    let review = Review::start(&desk, "--tutor kim");
    let mut browser = Browser::start();
    begin(&mut browser, &review);
    for (button, mark) in [(".carry", "0"), (".drop", "10")] {
        browser.activate(button);
        browser.wait_for_text("#status", &format!("Saved: anna {mark}/10"));
        assert_eq!(marks(&desk, "out/grades.csv"), [mark]);
        browser.keys("u");
        browser.wait_for_text(".handover", "earlier decisions");
    }
    assert_eq!(marks(&desk, "out/grades.csv"), [""]);
}
