//! Uploads that would erase what is on the platform.

use predicates::prelude::*;
use predicates::str::contains;

use crate::classes::*;

#[test]
fn an_ilias_export_needs_the_sheet_whose_notices_it_has_to_keep() {
    let desk = class_of("", &[("Berg_Anna_aberg_101", TEN_POINTS)]);
    desk.write(
        "own.csv",
        "update,usr_id,login,status,mark,notice,comment\n0,101,aberg,passed,,see me,Nice\n",
    );
    grade(&desk).success();
    for out in ["status.csv", "upload.zip"] {
        run(&desk, &format!("export out --to ilias --out {out}"))
            .code(2)
            .stderr(contains("--worksheet"));
        assert!(!desk.path(out).exists());
    }
    run(&desk, "export out --to ilias --worksheet own.csv --out -")
        .success()
        .stdout(contains("1,101,aberg,passed,10,see me,Nice"));
}

#[test]
fn without_its_gradebook_canvas_gets_no_zero_for_someone_who_may_be_excused() {
    let desk = class_of("", &[]);
    let gradebook =
        "Student,ID,Section,Sheet 1 (71)\nPoints Possible,,,10\nAnna,101,A,\nBen,102,A,\n";
    desk.write("class/anna_101_1_main.py", TEN_POINTS)
        .write("gradebook.csv", gradebook);
    run(
        &desk,
        "grade exercise class --roster gradebook.csv --out out",
    )
    .success();
    run(&desk, "export out --to canvas --out -")
        .success()
        .stdout(contains("101,,10").and(contains("102").not()));
    run(
        &desk,
        "export out --to canvas --worksheet gradebook.csv --out -",
    )
    .success()
    .stdout(contains("Ben,102,A,0"));
}
