//! A regrade runs only what has changed.

use serde_json::Value;

use crate::classes::{grade, run};
use crate::support::{Desk, without_usage};

/// Prints something new each time that it really runs.
const STAMP: &str = "import time\nprint(time.time_ns())";

fn exercise(desk: &Desk, cases: &[&str]) {
    let cases: String = cases
        .iter()
        .map(|case| format!("[[case]]\n{case}\n"))
        .collect();
    desk.write(
        "exercise/exercise.toml",
        format!("title = 'Stamps'\n{cases}"),
    );
}

/// For each submission, what each case printed.
fn stamps(desk: &Desk, options: &[&str]) -> Vec<Vec<Value>> {
    let results = desk.grade("exercise", "class", "out", options);
    let list = |value: &Value| value.as_array().unwrap().clone();
    let printed = |case: &Value| {
        case["evidence"]["output"]["lines"][0]
            .as_str()
            .unwrap()
            .into()
    };
    list(&results["submissions"])
        .iter()
        .map(|submission| list(&submission["cases"]).iter().map(printed).collect())
        .collect()
}

#[test]
fn new_points_or_expected_text_run_nothing_and_a_new_case_runs_alone() {
    let desk = Desk::new();
    desk.write("class/a.py", STAMP);
    exercise(&desk, &["name = 'one'\nstdout = 'x'"]);
    let first = stamps(&desk, &[]).remove(0);
    exercise(
        &desk,
        &[
            "name = 'new'\nstdout = 'x'",
            "name = 'one'\nstdout = 'y'\npoints = 3",
        ],
    );
    let second = stamps(&desk, &[]).remove(0);
    assert!(second[1] == first[0] && second[0] != first[0]);

    exercise(
        &desk,
        &[&format!("name = 'one'\nstdout = {}\npoints = 3", first[0])],
    );
    // Of the runs that are kept, the first now passes and its repeats don't.
    let case = &desk.grade("exercise", "class", "out", &[])["submissions"][0]["cases"][0];
    assert_eq!(
        (&case["finding"]["kind"], &case["max_points"]),
        (&"unsteady".into(), &3.into())
    );
}

#[test]
fn whatever_a_program_gets_is_part_of_the_key() {
    let desk = Desk::new();
    desk.write("class/a.py", STAMP);
    let changes = [
        "",
        "stdin = 'x'",
        "seed = 5",
        "draws = [1]",
        "args = ['x']",
        "files = { x = 'x' }",
        "limits.time = '3s'",
        "[language.python]\nrun-flags = ['-O']",
    ];
    let mut seen = Vec::new();
    for change in changes {
        exercise(&desk, &[&format!("name = 'one'\nstdout = 'x'\n{change}")]);
        let stamp = stamps(&desk, &[]);
        assert!(!seen.contains(&stamp), "{change}");
        seen.push(stamp);
    }
}

#[test]
fn identical_submissions_run_once_and_a_changed_one_runs_alone() {
    let desk = Desk::new();
    exercise(&desk, &["name = 'one'\nstdout = 'x'"]);
    desk.write("class/a/main.py", STAMP)
        .write("class/b/main.py", STAMP);
    let first = stamps(&desk, &["--jobs", "2"]);
    assert_eq!(first[0], first[1]);
    desk.write("class/b/main.py", format!("{STAMP}\n# changed"));
    let second = stamps(&desk, &[]);
    assert!(second[0] == first[0] && second[1] != first[1]);
}

#[test]
fn fresh_and_a_damaged_cache_run_everything_again() {
    let desk = Desk::new();
    exercise(&desk, &["name = 'one'\nstdout = 'x'"]);
    desk.write("class/a.py", STAMP);
    let first = stamps(&desk, &[]);
    let fresh = stamps(&desk, &["--fresh"]);
    assert_ne!(fresh, first);
    assert_eq!(stamps(&desk, &[]), fresh);
    for file in desk.path("out/cache").read_dir().unwrap() {
        std::fs::write(file.unwrap().path(), "{\"runs\":").unwrap();
    }
    assert_ne!(stamps(&desk, &[]), fresh);
}

fn cached_bytes(desk: &Desk) -> Vec<u64> {
    let files = desk.path("out/cache").read_dir().unwrap();
    let sizes = files.map(|file| file.unwrap().metadata().unwrap().len());
    sizes.collect()
}

#[test]
fn what_no_grading_needs_any_more_is_pruned() {
    let desk = Desk::new();
    let sizes = ["a", "b", "c"].map(|round| {
        exercise(
            &desk,
            &[&format!("name = 'one'\nstdin = '{round}'\nstdout = 'x'")],
        );
        desk.write("class/same.py", "print('y' * 5000)")
            .write("class/changing.py", format!("print('{round}')"));
        desk.grade("exercise", "class", "out", &[]);
        // An earlier attempt is still judged, until it is withdrawn.
        if let Some(earlier) = ["b", "c"].iter().position(|later| *later == round) {
            run(&desk, &format!("withdraw out changing {}", earlier + 1)).success();
            desk.grade("exercise", "class", "out", &[]);
        }
        cached_bytes(&desk)
    });
    let total = |round: usize| sizes[round].iter().sum::<u64>();
    assert!(
        sizes[2].len() == 2 && total(2) < total(0) + 1000,
        "{sizes:?}"
    );
}

#[test]
fn a_debug_print_in_a_loop_is_run_again_rather_than_kept() {
    let desk = Desk::new();
    let cases = (0..8).map(|n| format!("name = 'c{n}'\nstdin = '{n}'\nstdout = 'x'"));
    exercise(
        &desk,
        &Vec::from_iter(Vec::from_iter(cases).iter().map(String::as_str)),
    );
    desk.write("class/a.py", "print('debug\\n' * 50000)");
    let [first, second] = [(); 2].map(|()| desk.grade("exercise", "class", "out", &[]));
    assert_eq!(without_usage(first), without_usage(second));
    assert!(cached_bytes(&desk).iter().sum::<u64>() < 1_000_000);
}

#[test]
fn past_its_ration_a_submission_keeps_five_lines_of_output_and_all_of_a_trace() {
    let case = |n| {
        let hidden = n == 0;
        format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nstdout = 'x'\nhidden = {hidden}\n")
    };
    let desk = Desk::with_exercise(&String::from_iter((0..12).map(case)));
    desk.write(
        "class/a.py",
        "print(('debug' * 39 + '\\n') * 50)\ndef share(n): return 1 / n\nshare(int(input()) - 11)",
    );
    let results = desk.grade("exercise", "class", "out", &[]);
    let lines = |case: usize, stream: &str| {
        let excerpt = &results["submissions"][0]["cases"][case]["evidence"][stream];
        excerpt["lines"].as_array().unwrap().len()
    };
    let kept = [0, 1, 8, 9, 11].map(|case| lines(case, "output"));
    assert_eq!(kept, [5, 40, 40, 5, 5]);
    assert!(lines(11, "stderr") > 5);
}

#[test]
fn endless_loops_are_named_once_with_the_key_that_skips_them() {
    let case = |n| format!("[[case]]\nname = 'c{n}'\nstdin = '{n}'\nexit-code = 0\n");
    let cases = String::from_iter((0..4).map(case));
    for (rule, notes) in [("", 1), ("skip-after-timeouts = 3", 0)] {
        let desk = Desk::with_exercise(&format!("{rule}\nlimits.time = '100ms'\n{cases}"));
        desk.write("class/a.py", "while True: pass")
            .write("class/b.py", "while 1: pass");
        let said = String::from_utf8(grade(&desk).get_output().stderr.clone()).unwrap();
        assert_eq!(said.matches("`skip-after-timeouts = 3`").count(), notes);
    }
}
