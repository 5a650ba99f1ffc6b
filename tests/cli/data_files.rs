//! Files that a program reads lie where it finds them at home.

use crate::classes::*;
use crate::support::{Desk, Graded, column, java};

/// The second must leave nothing behind for the last.
const CASES: &str = "case = [
    { name = 'own', stdout = 'own' },
    { name = 'given', files = { 'words.txt' = 'given' }, stdout = 'given' },
    { name = 'own again', args = 'x', stdout = 'own' },
]";

#[test]
fn own_files_and_the_cases_are_found_by_every_usual_path() {
    let python = |path: &str| format!("import pathlib\nprint(open({path}).read())");
    let resource = |name: &str| {
        let body = format!(
            "System.out.println(new Scanner(Main.class.getResourceAsStream(\"{name}\")).next());"
        );
        format!("package game; {}", java(&body))
    };
    let c = "#include <stdio.h>\nint main(void) { char w[9]; fscanf(fopen(\"data/words.txt\", \"r\"), \"%8s\", w); puts(w); }";
    let layouts = [
        ("main.py", python("'words.txt'"), "words.txt"),
        (
            "app/main.py",
            python("pathlib.Path(__file__).parent / 'words.txt'"),
            "app/words.txt",
        ),
        (
            "project/src/main.py",
            python("'words.txt'"),
            "project/words.txt",
        ),
        (
            "project/src/main.py",
            python("'src/words.txt'"),
            "project/src/words.txt",
        ),
        ("main.c", c.to_owned(), "data/words.txt"),
        (
            "src/game/Main.java",
            resource("words.txt"),
            "src/game/words.txt",
        ),
        (
            "src/main/java/game/Main.java",
            resource("/words.txt"),
            "src/main/resources/words.txt",
        ),
    ];
    let desk = Desk::with_exercise(CASES);
    for (number, (source, code, data)) in layouts.iter().enumerate() {
        desk.write(
            &format!("class/{number}.zip"),
            zip_of(&[file(source, code), file(data, "own")]),
        );
    }
    grade(&desk).success();
    for number in 0..layouts.len() {
        let result = result(&desk, &number.to_string());
        assert_eq!(result["points"], 3, "{result:#}");
    }
}

#[test]
fn a_changed_data_file_is_graded_again() {
    let desk = class_of(
        "",
        &[("anna", "print(int(open('factor').read()) * int(input()))")],
    );
    for (factor, points) in [("3", 0), ("2", 10)] {
        grade(desk.write("class/anna/factor", factor)).success();
        assert_eq!(result(&desk, "anna")["points"], points);
    }
}

#[test]
fn what_is_past_the_limits_is_noted_and_what_the_code_names_goes_first() {
    let desk = Desk::with_exercise("[[case]]\nname = 'own'\nstdout = 'named'");
    desk.write("submission/main.py", "print(open('words.txt').read())")
        .write("submission/words.txt", "named")
        .write("submission/film.dat", vec![0; 17 << 20]);
    for number in 0..1000 {
        desk.write(&format!("submission/{number}.log"), "");
    }
    let graded = desk.check();
    graded.assert_passed();
    let note = &graded.submission()["notes"][0];
    assert_eq!(
        (&note["kind"], &note["files"][1]),
        (&"data-left-out".into(), &"film.dat".into())
    );
}

#[test]
fn an_exercise_inside_the_submission_is_not_among_its_data() {
    let desk = Desk::new();
    let lister = "import os\nprint(sorted(name for _, _, names in os.walk('.') for name in names))";
    desk.write("main.py", lister)
        .write("own.txt", "")
        .write(
            "task.toml",
            "title = 'Task'\n[[case]]\nname = 'a'\nstdout-file = 'secret.out'",
        )
        .write("secret.out", "['own.txt']")
        .write("next/exercise.toml", "")
        .write("next/hidden.out", "");
    Graded::by(desk.testat().args(["check", "task.toml"])).assert_passed();
}

#[test]
fn check_and_grade_agree_on_an_archive_beside_the_sources() {
    for (packed, verdict) in [(TEN_POINTS, "passed"), (EIGHT_POINTS, "needs-review")] {
        let desk = class_of("", &[("anna", TEN_POINTS)]);
        desk.write("class/anna/final.zip", zip_of(&[file("main.py", packed)]));
        grade(&desk).success();
        assert_eq!(
            column(&result(&desk, "anna")["cases"], "verdict"),
            [verdict; 3]
        );
        let checked = Graded::by(desk.testat().args(["check", "exercise", "class/anna"]));
        assert_eq!(checked.verdicts(), [verdict; 3]);
    }
}
