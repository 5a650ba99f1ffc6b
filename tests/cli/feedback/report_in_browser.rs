//! `report.html`, used as a tutor would.

use serde_json::json;

use super::NOISY;
use crate::browser::Browser;
use crate::support::{Desk, named};

const CASES: &str = r#"case = [
    { name = "two", group = "small", stdin = "2", stdout = "4", points = 1.5 },
    { name = "three", group = "small", stdin = "3", stdout = "6", points = 8 },
    { name = "secret", group = "large", hidden = true, stdin = "70", stdout = "140" },
]"#;
const SCRIPT_NAME: &str = "<script>window.ran=1<\u{2215}script><img src=x onerror=alert(1)>";
const NAMES: &str = "#class tbody a";

fn class_of_six(options: &[&str]) -> (Desk, Browser) {
    let desk = Desk::with_exercise(CASES);
    desk.write("class/Anna Müller/main.py", "print(int(input()) * 2)")
        .write("class/Ben/main.py", "print(int(input()) ** 2)")
        .write("class/=1+1/main.py", "print(int(input('Number: ')) * 2)")
        .write("class/Dora/main.py", "print(int(input('Zahl? ')) * 2)")
        .write("class/Emil \"E\"/one.py", "print(4)")
        .write("class/Emil \"E\"/other.py", "print(2)")
        .write(&format!("class/{SCRIPT_NAME}/main.py"), NOISY);
    desk.grade("exercise", "class", "out", options);
    let mut browser = Browser::start();
    browser.open(&desk.path("out/report.html"));
    (desk, browser)
}

#[test]
#[ignore = "needs Chromium"]
fn the_keyboard_sorts_searches_and_opens_a_student() {
    let (_desk, mut browser) = class_of_six(&["--lang", "de"]);
    browser.activate("#class .points button");
    assert_eq!(
        browser.texts("#class td:first-of-type"),
        ["?", "0", "0", "0", "1,5", "10,5"]
    );
    browser.activate("#class .points button");
    assert_eq!(browser.texts(NAMES)[..2], ["Anna Müller", "Ben"]);

    browser.press("/", 191, "/");
    browser.type_text("muller");
    assert_eq!(browser.texts(NAMES), ["Anna Müller"]);
    browser.value("document.activeElement.select()");
    browser.type_text("n");

    browser.activate(NAMES);
    assert_eq!(browser.texts("dialog h2"), ["Anna Müller"]);
    browser.activate("#next");
    assert_eq!(browser.texts("dialog h2"), ["Ben"]);
    assert_eq!(browser.texts("dialog mark"), ["6", "9", "14", "490"]);
    assert_eq!(
        browser.texts("dialog .source span"),
        ["print(int(input()) ** 2)"]
    );
    browser.press("Escape", 27, "");
    assert!(browser.texts("dialog").is_empty());
    assert_eq!(browser.value("document.activeElement.textContent"), "Ben");
}

#[test]
#[ignore = "needs Chromium"]
fn names_output_and_source_stay_text() {
    let (_desk, mut browser) = class_of_six(&[]);
    assert_eq!(browser.texts(NAMES)[..2], [SCRIPT_NAME, "=1+1"]);
    browser.activate(NAMES);
    let shown = browser.texts("dialog").concat();
    for text in [
        SCRIPT_NAME,
        "</script></pre><img src=x",
        r"\u{1b}[2J",
        "<script>window.ran=1</script><!--",
    ] {
        assert!(shown.contains(text), "{text} in {shown}");
    }
    let traces =
        "[window.ran, document.images.length, performance.getEntriesByType('resource').length]";
    assert_eq!(browser.value(traces), json!([null, 0, 0]));
}

#[test]
#[ignore = "needs Chromium"]
fn the_overview_counts_marks_failures_and_shared_mistakes() {
    let (_desk, mut browser) = class_of_six(&[]);
    assert_eq!(browser.texts(".histogram span").concat(), "31000000001");
    assert_eq!(
        browser.texts(".rates tr"),
        ["three80 %4/5", "secret hidden80 %4/5", "two60 %3/5"]
    );
    browser.activate(".shared summary");
    assert!(browser.texts(".shared summary")[0].contains("Remove prompts"));
    assert_eq!(browser.texts(".shared a"), ["=1+1", "Dora"]);

    let background = "getComputedStyle(document.body).backgroundColor";
    let light = browser.value(background);
    browser.call(
        "Emulation.setEmulatedMedia",
        json!({ "features": [{ "name": "prefers-color-scheme", "value": "dark" }] }),
    );
    assert_ne!(browser.value(background), light);
    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert!(browser.texts("nav, .search").is_empty() && browser.texts(NAMES).len() == 6);
}

#[test]
#[ignore = "needs Chromium"]
fn the_offered_override_settles_the_mark() {
    let (desk, mut browser) = class_of_six(&[]);
    desk.write("out/overrides.toml", browser.texts(".review pre").concat());
    let results = desk.grade("exercise", "class", "out", &[]);
    assert_eq!(
        named(&results["submissions"], "id", "Emil \"E\"")["points"],
        10.5
    );
    browser.open(&desk.path("out/report.html"));
    assert!(browser.texts("#review").is_empty());
}

#[test]
#[ignore = "needs Chromium"]
fn next_follows_the_list_that_the_tutor_came_from_and_a_reload_keeps_the_place() {
    let (_desk, mut browser) = class_of_six(&[]);
    browser.activate(".shared summary");
    browser.activate(".shared a");
    browser.activate("#next");
    assert_eq!(browser.texts("dialog h2"), ["Dora"]);
    assert_eq!(browser.value("document.activeElement.id"), "next");
    assert!(
        browser.texts("dialog code")[0]
            .starts_with("testat run exercise out --student=Dora --case")
    );
    browser.press("Escape", 27, "");

    browser.activate("#class thead button");
    browser.activate("#class thead button");
    browser.keys("/dora");
    browser.activate("#class tr:not([hidden]) a");
    browser.keys("n");
    browser.reload();
    assert_eq!(browser.texts("dialog h2"), ["Ben"]);
    browser.keys("n");
    assert_eq!(browser.texts("dialog h2"), ["Anna Müller"]);
    assert_eq!(browser.texts(NAMES), ["Dora"]);

    browser.call("Emulation.setEmulatedMedia", json!({ "media": "print" }));
    assert!(browser.texts(".printed")[0].contains("hidden cases"));
    browser.press("Escape", 27, "");
    assert_eq!(browser.texts(NAMES).len(), 6);
}

#[test]
#[ignore = "needs Chromium"]
fn the_search_takes_any_spelling_and_a_phone_shows_the_points() {
    let desk = Desk::with_exercise(CASES);
    let names = [
        ("mueller", "Müller"),
        ("weiss", "Weiß"),
        ("yilmaz", "Yılmaz"),
    ];
    for (id, (_, name)) in names.iter().enumerate() {
        desk.write(
            &format!("class/Maximiliane Alexandra {name}_12345{id}_assignsubmission_file/main.py"),
            "print(1)",
        );
    }
    desk.grade("exercise", "class", "out", &[]);
    let mut browser = Browser::start();
    browser.call(
        "Emulation.setDeviceMetricsOverride",
        json!({ "width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": true }),
    );
    browser.open(&desk.path("out/report.html"));
    for (typed, name) in names {
        browser.value("search.select()");
        browser.type_text(typed);
        assert!(
            matches!(&browser.texts(NAMES)[..], [only] if only.ends_with(name)),
            "{typed}"
        );
    }
    let is_in_view = |selector| {
        format!(
            "(({{ right, bottom }}) => right <= 360 && bottom <= 700)(document.querySelector('{selector}').getBoundingClientRect())"
        )
    };
    browser.value("search.scrollIntoView()");
    assert_eq!(
        browser.value(&is_in_view("#class tr:not([hidden]) td")),
        true
    );
    browser.activate("#class tr:not([hidden]) a");
    browser.activate("#to-source");
    assert_eq!(browser.value(&is_in_view(".source span")), true);
}
