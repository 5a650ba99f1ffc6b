//! Nothing is lost: not to a kill, a full disk, a second run or a wrong `--out`.

use std::fs::File;

use predicates::str::contains;

use crate::classes::*;

#[test]
fn a_folder_that_is_not_ours_is_left_as_it_is() {
    for name in ["grades.csv", "results.json", "thesis.tex"] {
        let desk = class_of("", &[("anna", TEN_POINTS)]);
        desk.write(&format!("out/{name}"), "{}");
        grade(&desk).code(2).stderr(contains(format!(
            "out: it holds {name}, which testat did not put there"
        )));
        assert_eq!(
            (
                desk.path("out").read_dir().unwrap().count(),
                desk.read(&format!("out/{name}"))
            ),
            (1, "{}".to_owned())
        );
    }
}

#[test]
fn a_second_run_on_the_same_folder_is_refused() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    let first_run = File::open(desk.path("out/.testat")).unwrap();
    first_run.lock().unwrap();
    grade(&desk)
        .code(2)
        .stderr(contains("out: another testat is working in this folder"));
    first_run.unlock().unwrap();
    grade(&desk).success();
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    let newer = r#"{ "format": 7, "version": "3.0.0", "people": [] }"#;
    desk.write("out/results.json", newer);
    for command in [
        "grade exercise class --out out",
        "export out --to csv --out -",
        "merge out --out merged",
    ] {
        run(&desk, command)
            .code(2)
            .stderr(contains("results.json: it has format 7, from testat 3.0.0"));
    }
    assert_eq!(desk.read("out/results.json"), newer);
}

#[test]
fn damaged_results_are_kept_and_a_copy_without_hidden_files_is_still_ours() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    std::fs::remove_file(desk.path("out/.testat")).unwrap();
    grade(&desk).success();
    desk.write("out/results.json", "{ \"format\": 1, ");
    run(&desk, "export out --to csv --out -")
        .code(2)
        .stderr(contains("it is damaged"));
    grade(&desk).success();
    assert_eq!(
        desk.read("out/previous/results-1.json"),
        "{ \"format\": 1, "
    );
}
