//! The choice of files, with a trial that starts no process.
//!
//! A program passes the two cases of the task `sum` if its code has `sum!`, and one of them if it has `sum?`.

use itertools::Itertools;

use super::*;
use crate::model::{Choice, File, Finding, Language, Points, Submission, Verdict};
use crate::toolchain::built_in_languages;

const TASKS: [&str; 3] = ["sum", "product", "max"];

struct Fake<'a> {
    project: &'a Project<'a>,
    task: &'a str,
}

impl Trial for Fake<'_> {
    fn scores(&mut self, reading: &Reading, _: Option<Loss>) -> Vec<Score> {
        let (candidates, fullest) = self.project.candidates(reading).unwrap();
        let code = candidates[fullest]
            .sources
            .own
            .iter()
            .map(File::text)
            .join("\n");
        let has = |sign: &str| code.contains(&format!("{}{sign}", self.task));
        vec![score(has("!") || has("?")), score(has("!"))]
    }
}

fn score(has_passed: bool) -> Score {
    match has_passed {
        true => Score {
            verdict: Verdict::Passed,
            lost: Points::ZERO,
        },
        false => Score {
            verdict: Verdict::WrongOutput,
            lost: Points::ONE,
        },
    }
}

/// Each of `files` is `PATH=WHAT`. It becomes a program that prints WHAT, unless that is code itself.
fn upload(files: &str) -> Submission {
    let file = |item: &str| {
        let (path, what) = item.split_once('=').unwrap();
        match what.contains(' ') {
            true => File::new(path, what),
            false => File::new(path, format!("print('{what}')")),
        }
    };
    let files = files.split(", ").map(file);
    Submission {
        files: files.sorted_by_key(|file| file.path.clone()).collect(),
        ..Submission::default()
    }
}

fn brief<'a>(languages: &'a [Language], task: usize, is_in_sheet: bool) -> Brief<'a> {
    let mut brief = Brief::of_languages(languages, true);
    brief.name = is_in_sheet.then_some(TASKS[task]);
    brief.exercise_name = TASKS[task];
    brief.number = task as u32 + 1;
    brief
}

fn sheet() -> Vec<Brief<'static>> {
    (0..3)
        .map(|task| brief(built_in_languages(), task, true))
        .collect()
}

/// The points, or `?` while the mark is open.
fn mark(briefs: &[Brief], index: usize, files: &str, choices: &[Choice]) -> String {
    let project = Project::new(briefs, index, upload(files), choices);
    let mut trial = Fake {
        project: &project,
        task: briefs[index].exercise_name,
    };
    let (readings, scores) = match project.readings() {
        Ok(readings) => {
            let scores = trial.scores(&readings[0], None);
            (readings, scores)
        }
        Err(finding) if finding.verdict().is_open() => return "?".to_owned(),
        Err(_) => (Vec::new(), vec![score(false); 2]),
    };
    let doubt = project.doubt_among(&readings, &scores, &mut trial);
    let worth = Points::ONE + Points::ONE;
    match doubt.or_else(|| project.doubt_from_rivals(&readings, &scores, worth, &mut trial)) {
        Some(_) => "?".to_owned(),
        None => scores
            .iter()
            .filter(|score| score.verdict == Verdict::Passed)
            .count()
            .to_string(),
    }
}

fn marks(files: &str) -> String {
    (0..3)
        .map(|task| mark(&sheet(), task, files, &[]))
        .join(" ")
}

#[test]
fn a_name_counts_before_a_number() {
    for files in [
        "1_max.py=max!, 2_sum.py=sum!, 3_product.py=product!",
        "ex3_sum.py=sum!, ex3_product.py=product!, ex3_max.py=max!",
        "ex1/old.py=x, ex3/ex3_sum.py=sum!, ex3/ex3_product.py=product!, ex3/MaxFinal.py=max!",
        "1_max/main.py=max!, 2_sum/main.py=sum!, 3_product/main.py=product!",
        "Blatt3Aufgabe1.py=sum!, blatt3_aufgabe02.py=product!, a3.zip/main.py=max!",
    ] {
        assert_eq!(marks(files), "2 2 2", "{files}");
    }
}

#[test]
fn a_task_that_is_missing_gets_no_other_tasks_file() {
    assert_eq!(marks("ex3_product.py=product!sum?max?"), "0 2 0");
    assert_eq!(marks("a1.py=sum!product?"), "2 0 0");
    assert_eq!(marks("sum.py=sum!product!"), "2 0 0");
}

#[test]
fn numbers_that_the_student_counts_otherwise_leave_the_mark_open() {
    assert_eq!(marks("a1.py=product!, a2.py=sum!, a3.py=max?"), "? ? 1");
    assert_eq!(marks("a1.py=product!, a2.py=max!"), "0 ? ?");
}

#[test]
fn a_task_gets_the_same_mark_alone_as_in_a_sheet() {
    for (files, expected) in [
        ("sum.py=sum!, draft.py=x", "2"),
        ("sum.py=sum?, sum_old.py=x, notes.py=x", "1"),
        ("sum.py=x, sum_fixed.py=sum!", "?"),
        ("sum.py=sum?, sum (1).py=sum!", "?"),
        ("sum.py=# TODO, mine.py=sum!", "?"),
        ("SumTest.py=sum!", "2"),
        ("v1/sum.py=sum?, v2/sum.py=sum!", "?"),
        ("v1/sum.py=sum!, v2/sum.py=sum!again", "2"),
        (
            "sum.py=def f(): return 'sum!', run.py=import sum; print(sum.f())",
            "2",
        ),
        ("sum.py=sum!, test_sum.py=import sum; print(1)", "2"),
    ] {
        let alone = [brief(built_in_languages(), 0, false)];
        assert_eq!(mark(&alone, 0, files, &[]), expected, "{files} alone");
        let with_others = format!("{files}, product.py=product!, max.py=max!");
        assert_eq!(marks(&with_others), format!("{expected} 2 2"), "{files}");
    }
}

#[test]
fn two_versions_of_a_helper_are_both_tried() {
    let main = "Sum.java=class Sum { public static void main(String[] a) { new Tool(); } }";
    let tool = |path: &str, what: &str| format!("{path}=class Tool {{ String s = \"{what}\"; }}");
    for (helpers, expected) in [
        ([("Tool.java", "sum!"), ("Tool_old.java", "x")], "2"),
        ([("Tool.java", "x"), ("Tool_new.java", "sum!")], "?"),
        ([("a/Tool.java", "sum!"), ("b/Tool.java", "x")], "?"),
        ([("Tool.java", "x"), ("week1/Tool.java", "sum!")], "0"),
    ] {
        let helpers = helpers.map(|(path, what)| tool(path, what)).join(", ");
        assert_eq!(
            mark(&sheet(), 0, &format!("{main}, {helpers}"), &[]),
            expected,
            "{helpers}"
        );
    }
}

#[test]
fn folder_picks_one_week() {
    let mut briefs = [brief(built_in_languages(), 0, false)];
    briefs[0].folder = Some("lab3");
    for (files, expected) in [
        ("lab2/sum.py=sum!, lab3/main.py=sum?", "1"),
        ("repo/Lab 03/a.py=sum!, repo/Lab 30/a.py=x", "2"),
        ("lab2.py=x, lab3_anna.py=sum!", "2"),
        ("main.py=sum!", "2"),
        (
            "lab3.py=def f(): return 'sum!', main.py=import lab3; print(1)",
            "2",
        ),
        ("intro/main.py=sum?, loops/a.py=x", "?"),
        ("lab1/a.py=sum?, lab2/a.py=x", "0"),
        ("lab1/a.py=x, lab2/a.py=sum!", "?"),
        ("lab3/a.py=x, lab3-fixed/a.py=sum!", "?"),
    ] {
        assert_eq!(mark(&briefs, 0, files, &[]), expected, "{files}");
    }
}

#[test]
fn a_tutors_choice_settles_it() {
    let choice = |path: &str| Choice {
        grade: vec![path.to_owned()],
        task: None,
        version: None,
    };
    let briefs = [brief(built_in_languages(), 0, false)];
    let files = "v1/sum.py=sum?, v2/sum.py=sum!";
    for (path, expected) in [("v1", "1"), ("V2\\sum.py", "2"), ("v3", "?")] {
        assert_eq!(mark(&briefs, 0, files, &[choice(path)]), expected, "{path}");
    }
}

#[test]
fn more_programs_than_can_be_tried_leave_the_mark_open() {
    let briefs = [brief(built_in_languages(), 0, false)];
    for (count, expected) in [(40, "0"), (41, "?")] {
        let files = (0..count)
            .map(|number| format!("p{number}x.py=x"))
            .join(", ");
        assert_eq!(mark(&briefs, 0, &files, &[]), expected);
    }
}

#[test]
fn an_upload_without_sources_says_what_it_has() {
    let briefs = sheet();
    let upload = Submission {
        others: vec!["essay.pdf".to_owned()],
        ..Submission::default()
    };
    let finding = Project::new(&briefs, 0, upload, &[])
        .readings()
        .unwrap_err();
    assert!(matches!(finding, Finding::NoSource { found, .. } if found == ["essay.pdf"]));
}

#[test]
fn fuzzing_uploads_finds_no_panic() {
    let samples = [
        "a/Sum.java\npackage a; import b.*; public class Sum { static void main(String[] x) { T.f(\"../d.txt\"); } }\0b/T.java\npackage b; class T {}\0d.txt\n",
        "s/1_sum/m.c\n#include \"../x.h\"\nvoid main() { f(); }\0s/x.h\nvoid f();\0s/x.c\nvoid f() {}\0s/res/ä\n",
        "p/sum.py\nfrom . import q\nimport r.s\nopen(__file__)\0p/q.py\n\0r/s.py\nfrom ..p import *\0main.rs\nfn main() {}",
    ];
    let briefs = sheet();
    crate::fuzz::fuzz_text(&samples, |text| {
        let files = text.split('\0').filter_map(|item| item.split_once('\n'));
        // Unpacking lets no other paths through.
        let is_plain = |path: &str| path.split('/').all(|part| !["", ".", ".."].contains(&part));
        let files = files
            .filter(|(path, _)| is_plain(path))
            .map(|(path, text)| File::new(path, text));
        let (files, data) = files.partition(|file| briefs[0].takes(&file.path));
        let project = Project::new(
            &briefs,
            0,
            Submission {
                files,
                data,
                ..Submission::default()
            },
            &[],
        );
        let readings = project.readings().unwrap_or_default();
        project.listing(readings.first());
        let rivals = project
            .rivals(&readings)
            .into_iter()
            .map(|rival| rival.reading);
        for reading in rivals.chain(readings.clone()) {
            let _ = project.candidates(&reading);
        }
    });
}
