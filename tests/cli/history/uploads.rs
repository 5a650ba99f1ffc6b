//! Commands only add attempts, and regrading needs no downloads.

use predicates::str::contains;

use super::*;
use crate::classes::*;

#[test]
fn merging_again_keeps_late_uploads_and_a_mended_exercise() {
    let desk = class_of(
        "",
        &[
            ("anna", FIVE_POINTS),
            ("ben", TEN_POINTS),
            ("cem", EIGHT_POINTS),
        ],
    );
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("late/dora/main.py", TEN_POINTS);
    for index in 1..=2 {
        run(
            &desk,
            &format!("grade exercise class --shard {index}/2 --out s{index}"),
        )
        .success();
    }
    run(&desk, "merge s1 s2 --out out").success();
    run(&desk, UPDATE).success();
    desk.write(
        "out/overrides.toml",
        "[[override]]\nsubmission = 'cem'\nadd = 0.5",
    );
    run(&desk, "merge s1 s2 --out out").success();
    assert_eq!(marks(&desk), "anna 10, ben 10, cem 8.5, dora 10");

    edit(&desk, "exercise/exercise.toml", "points = 5", "points = 6");
    for command in [REGRADE, "merge s1 s2 --out out"] {
        run(&desk, command).success();
        assert_eq!(marks(&desk), "anna 11, ben 11, cem 9.5, dora 11");
    }
}

#[test]
fn shards_that_are_merged_from_their_results_alone_follow_a_regrade() {
    let desk = class_of("", &[("anna", FIVE_POINTS), ("ben", TEN_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS);
    let merge = || {
        run(&desk, "grade exercise class --shard 1/1 --out shard").success();
        desk.write("passed-on/results.json", desk.read("shard/results.json"));
        run(&desk, "merge passed-on --out out").success();
    };
    merge();
    run(&desk, UPDATE).success();
    edit(&desk, "exercise/exercise.toml", "points = 5", "points = 6");
    merge();
    assert_eq!(marks(&desk), "anna ?, ben 11");
    run(&desk, REGRADE)
        .success()
        .stderr(contains("until you supply"));
    assert_eq!(marks(&desk), "anna 11, ben 11");
}

#[test]
fn reordering_renaming_or_dropping_a_task_keeps_the_late_upload() {
    let task = |name: &str, exercise: &str| {
        format!("[[task]]\nname = '{name}'\nexercise = '{exercise}'\n")
    };
    let desk = Desk::new();
    for name in ["one", "two"] {
        desk.write(
            &format!("exercise/{name}/exercise.toml"),
            format!("title = 'A'\n{DOUBLING}"),
        )
        .write(&format!("class/anna/{name}.py"), FIVE_POINTS)
        .write(&format!("late/anna/{name}.py"), TEN_POINTS);
    }
    let sheet = |tasks: &[String]| {
        desk.write(
            "exercise/exercise.toml",
            format!("title = 'Sheet'\n{}", tasks.concat()),
        )
    };
    grade(sheet(&[task("one", "one"), task("two", "two")])).success();
    run(&desk, UPDATE).success();
    for (tasks, mark) in [
        (vec![task("two", "two"), task("one", "one")], "anna 20"),
        (vec![task("one", "one"), task("second", "two")], "anna 20"),
        (vec![task("one", "one")], "anna 10"),
    ] {
        grade(sheet(&tasks)).success();
        assert_eq!(marks(&desk), mark);
    }
}

#[test]
fn a_member_who_leaves_a_team_gives_it_neither_their_mark_nor_their_code() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    desk.write("late/ben/main.py", FIVE_POINTS)
        .write("before.csv", "login,team\nanna,A\nben,A")
        .write("after.csv", "login,team\nanna,A\nben,C");
    run(&desk, "grade exercise class --out out --roster before.csv").success();
    run(&desk, &format!("{UPDATE} --roster after.csv")).success();
    assert_eq!(marks(&desk), "anna 10, ben 5");
    assert_eq!(result(&desk, "anna")["sources"][0]["text"], TEN_POINTS);
    run(&desk, &format!("{REGRADE} --roster before.csv")).success();
    assert_eq!(marks(&desk), "anna 5, ben 5");
}

#[test]
fn a_regrade_and_a_replay_need_no_download_and_have_the_data_files() {
    let reader = "print(int(open('factor.txt').read()) * int(input()))";
    let desk = class_of("", &[("anna", reader), ("ben", reader)]);
    desk.write("class/anna/factor.txt", "2")
        .write("class/ben/factor.txt", "3");
    run(&desk, REGRADE)
        .code(2)
        .stderr(contains("name the class"));
    grade(&desk).success();
    delete(&desk, "class");
    delete(&desk, "out/cache");
    delete(&desk, "out/judged");
    run(&desk, "export out --to csv --out -")
        .code(2)
        .stderr(contains("testat grade EXERCISE --out DIR"));
    edit(&desk, "exercise/exercise.toml", "1000", "1500");
    run(&desk, REGRADE).success();
    assert_eq!(marks(&desk), "anna 7, ben 3");
    run(&desk, "run exercise out --student ben --case small")
        .success()
        .stdout("6\n");
}

#[test]
fn an_update_runs_only_the_programs_that_it_brings() {
    let desk = Desk::with_exercise("[[case]]\nname = 'stamp'\nstdout = 'x'");
    desk.write("class/anna/main.py", "import time\nprint(time.time_ns())")
        .write("late/ben/main.py", "print('x')");
    grade(&desk).success();
    let before = result(&desk, "anna");
    delete(&desk, "out/cache");
    run(&desk, UPDATE).success();
    assert_eq!(result(&desk, "anna"), before);
    assert_eq!(marks(&desk), "anna 0, ben 1");
}

#[test]
fn an_old_download_that_was_looked_at_packed_or_renamed_undoes_nothing() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    desk.write("late/anna/main.py", TEN_POINTS)
        .write("roster.csv", "login,name\nanna,Anna Berg");
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    run(&desk, UPDATE).success();
    desk.write("class/anna/.DS_Store", "x")
        .write("class/anna/__pycache__/main.pyc", "x")
        .write("packed.zip", zip_of(&[file("anna/main.py", FIVE_POINTS)]))
        .write("renamed/Anna Berg/main.py", FIVE_POINTS)
        .write("repacked/anna.zip", zip_of(&[file("main.py", FIVE_POINTS)]));
    for class in ["class", "packed.zip", "renamed"] {
        run(&desk, &format!("grade exercise {class} --out out")).success();
        assert_eq!(marks(&desk), "anna 10", "{class}");
    }
    // Its files differ, and its sources are those of the first attempt.
    run(&desk, "grade exercise repacked --out out")
        .success()
        .stderr(contains("attempt 2 or attempt 3"));
    assert_eq!(marks(&desk), "anna ?");
    run(&desk, "withdraw out anna 3").success();
    assert_eq!(marks(&desk), "anna 10");
}

#[test]
fn one_students_leftovers_cost_nobody_else_with_the_same_program() {
    let desk = class_of(
        "marks.deductions.litter = 1",
        &[("anna", TEN_POINTS), ("ben", TEN_POINTS)],
    );
    grade(desk.write("class/anna/Thumbs.db", "x")).success();
    assert_eq!(marks(&desk), "anna 9, ben 10");
    std::fs::remove_file(desk.path("class/anna/Thumbs.db")).unwrap();
    grade(&desk).success();
    assert_eq!(marks(&desk), "anna 10, ben 10");
}

#[test]
fn a_damaged_upload_is_never_judged_and_its_download_mends_it() {
    let desk = class_of("", &[("anna", TEN_POINTS)]);
    grade(&desk).success();
    let upload = desk
        .path("out/uploads")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    let mut bytes = std::fs::read(&upload).unwrap();
    let program = bytes.windows(5).position(|part| part == b"print").unwrap();
    bytes[program] = b'#';
    std::fs::write(&upload, bytes).unwrap();
    edit(&desk, "exercise/exercise.toml", "points = 5", "points = 6");
    run(&desk, REGRADE)
        .success()
        .stderr(contains("missing or damaged"));
    assert_eq!(marks(&desk), "anna ?");
    grade(&desk).success();
    assert_eq!(marks(&desk), "anna 11");
}

#[test]
fn another_exercise_is_refused_and_a_renamed_one_is_not() {
    let desk = class_of("", &[("anna", FIVE_POINTS)]);
    grade(&desk).success();
    let record = desk.read("out/record.json");
    desk.write("week2.toml", format!("title = 'Week 2'\n{DOUBLING}"))
        .write(
            "next/exercise/exercise.toml",
            format!("title = 'Week 2'\n{DOUBLING}"),
        )
        .write("next/class/anna/main.py", TEN_POINTS);
    for command in [
        "grade week2.toml --out out",
        "grade next/exercise next/class --out out",
    ] {
        run(&desk, command)
            .code(2)
            .stderr(contains("looks like another exercise"));
    }
    assert_eq!(desk.read("out/record.json"), record);
    run(&desk, "grade week2.toml --out out --same-exercise").success();
    assert_eq!(marks(&desk), "anna 5");
}

#[test]
fn another_assignments_moodle_number_is_another_person() {
    let desk = class_of("", &[("Anna Berg_1_assignsubmission_file", TEN_POINTS)]);
    desk.write("late/Ben Roth_1_assignsubmission_file/main.py", FIVE_POINTS);
    grade(&desk).success();
    run(&desk, UPDATE)
        .success()
        .stderr(contains("clash on the id"));
    assert_eq!(marks(&desk), "1 10, 1~2 5");
}

#[test]
fn those_whose_uploader_has_left_the_team_get_no_zero() {
    let desk = class_of("", &[("anna", TEN_POINTS), ("cem", FIVE_POINTS)]);
    desk.write("roster.csv", "login,team\nanna,A\nben,A\ncem,");
    run(&desk, "grade exercise class --out out --roster roster.csv").success();
    for (rows, expected) in [
        ("anna,A\nben,B", "anna 10, ben 0, cem 5"),
        ("anna,B\nben,A", "anna 10, ben ?, cem 5"),
        ("ben,A", "anna 10, ben ?, cem 5"),
    ] {
        desk.write("roster.csv", format!("login,team\n{rows}\ncem,"));
        run(&desk, &format!("{REGRADE} --roster roster.csv")).success();
        assert_eq!(marks(&desk), expected);
    }
    run(&desk, "remove out anna").success();
    assert_eq!(marks(&desk), "ben 10, cem 5");
}

#[test]
fn a_student_stays_one_through_a_new_login_and_gets_the_platforms_id() {
    let desk = class_of("", &[("aberg", FIVE_POINTS)]);
    desk.write("late/aroth/main.py", EIGHT_POINTS)
        .write(
            "moodle/Anna Roth_7_assignsubmission_file/main.py",
            TEN_POINTS,
        )
        .write(
            "before.csv",
            "student number,login,name\n12,aberg,Anna Berg",
        )
        .write("after.csv", "student number,login,name\n12,aroth,Anna Roth");
    for (class, expected) in [
        ("class --roster before.csv", "aberg 5"),
        ("late --roster after.csv", "aberg 8"),
        ("moodle", "7 10"),
    ] {
        run(&desk, &format!("grade exercise {class} --out out")).success();
        assert_eq!(marks(&desk), expected);
    }
}

fn sheet_of(desk: &Desk, tasks: &str) {
    for name in ["one", "two"] {
        desk.write(
            &format!("exercise/{name}/exercise.toml"),
            format!("title = 'A'\n{DOUBLING}"),
        );
    }
    desk.write(
        "exercise/exercise.toml",
        format!("title = 'Sheet'\ntask = [{tasks}]"),
    );
}

#[test]
fn a_new_order_of_tasks_never_swaps_numbered_files() {
    let desk = Desk::new();
    desk.write("class/anna/a1.py", TEN_POINTS)
        .write("class/anna/a2.py", FIVE_POINTS);
    sheet_of(&desk, "{ exercise = 'one' }, { exercise = 'two' }");
    grade(&desk).success();
    sheet_of(&desk, "{ exercise = 'two' }, { exercise = 'one' }");
    run(&desk, REGRADE)
        .code(2)
        .stderr(contains("\"a1.py\" would be graded for `two`"));
    sheet_of(
        &desk,
        "{ exercise = 'two', number = 2 }, { exercise = 'one', number = 1 }",
    );
    run(&desk, REGRADE)
        .success()
        .stdout(contains("No mark changed"));
}

#[test]
fn a_late_upload_of_one_task_gives_no_zero_for_the_others() {
    let desk = Desk::new();
    desk.write("class/anna/one.py", TEN_POINTS)
        .write("class/anna/two.py", FIVE_POINTS)
        .write("late/anna/two.py", TEN_POINTS);
    sheet_of(&desk, "{ exercise = 'one' }, { exercise = 'two' }");
    grade(&desk).success();
    run(&desk, UPDATE).success();
    assert_eq!(marks(&desk), "anna ?");
    let of_task = "[[override]]\nsubmission = 'anna'\ngroup = 'one'\npoints = 10\n";
    let version = naming_the_attempt(&desk, "anna");
    desk.write("out/overrides.toml", of_task.to_owned() + &version);
    run(&desk, REGRADE).success();
    assert_eq!(marks(&desk), "anna 20");
}
