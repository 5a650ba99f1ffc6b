//! Right solutions, handed in at random in the ways that students have. None may get a final mark below full.

use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::classes::{Files, file, zip_of};
use crate::support::Desk;

const UPLOADS: usize = 14;

/// The task `sum` is the second of its sheet. A program adds two numbers through its helper.
struct Language {
    ending: &'static str,
    /// With `NAME` for the program's name, and `HELPER` for its helper's.
    program: &'static str,
    /// With `ANSWER` for what it makes of `a` and `b`.
    helper: &'static str,
    unit_test: &'static str,
    /// Each with the folder of its sources, and the files that it adds.
    projects: &'static [(&'static str, &'static [&'static str])],
}

const JAVA: Language = Language {
    ending: "java",
    program: "public class NAME { public static void main(String[] x) { var in = new java.util.Scanner(System.in); System.out.println(HELPER.answer(in.nextInt(), in.nextInt())); } }",
    helper: "class HELPER { static int answer(int a, int b) { return ANSWER; } }",
    unit_test: "import org.junit.Test;\npublic class CalcTest { @Test public void adds() { Calc.answer(1, 2); } }",
    projects: &[
        ("Sheet/src/", &["Sheet/.classpath", "Sheet/bin/Calc.class"]),
        ("src/main/java/", &["pom.xml", "target/classes/Calc.class"]),
    ],
};

const PYTHON: Language = Language {
    ending: "py",
    program: "import HELPER\nprint(HELPER.answer(*map(int, input().split())))",
    helper: "def answer(a, b):\n    return ANSWER",
    unit_test: "import unittest, Calc\nclass T(unittest.TestCase):\n    def test(self): Calc.answer(1, 2)\nunittest.main()",
    projects: &[
        (
            "pythonProject/",
            &[
                "pythonProject/.idea/misc.xml",
                "pythonProject/venv/pyvenv.cfg",
                "pythonProject/venv/bin/activate_this.py",
            ],
        ),
        ("src/", &["README.md", ".gitignore"]),
    ],
};

const C: Language = Language {
    ending: "c",
    program: "#include <stdio.h>\nint HELPER_answer(int, int);\nint main(void) { int a, b; scanf(\"%d %d\", &a, &b); printf(\"%d\\n\", HELPER_answer(a, b)); }",
    helper: "int HELPER_answer(int a, int b) { return ANSWER; }",
    unit_test: "#include <assert.h>\nint Calc_answer(int, int);\nint main(void) { assert(Calc_answer(1, 2) == 3); }",
    projects: &[
        (
            "untitled/",
            &[
                "untitled/CMakeLists.txt",
                "untitled/cmake-build-debug/CMakeFiles/id.c",
            ],
        ),
        ("src/", &["Makefile", "src/a.out"]),
    ],
};

#[derive(Debug, Clone)]
struct Habits {
    name: &'static str,
    /// The folder that the task has inside the project.
    folder: &'static str,
    project: Option<usize>,
    is_zipped: bool,
    /// The name of an earlier try, which gets one case right by luck.
    draft: Option<&'static str>,
    has_old_helper: bool,
    has_unit_test: bool,
    has_other_week: bool,
}

fn habits() -> impl Strategy<Value = Habits> {
    let names = vec![
        "Sum",
        "Main",
        "Sum_final",
        "MySolution",
        "Aufgabe2",
        "Ex3_sum",
        "Task1",
        "SumTest",
    ];
    let folders = vec!["", "", "sum/", "aufgabe2/", "exercise3/"];
    let drafts = vec!["Sum", "Main", "Sum_old", "Draft", "Aufgabe2"];
    let place = (
        prop::sample::select(names),
        prop::sample::select(folders),
        prop::option::of(0..2usize),
        any::<bool>(),
    );
    let clutter = (
        prop::option::weighted(0.4, prop::sample::select(drafts)),
        prop::bool::weighted(0.2),
        prop::bool::weighted(0.4),
        prop::bool::weighted(0.4),
    );
    (place, clutter).prop_map(
        |(
            (name, folder, project, is_zipped),
            (draft, has_old_helper, has_unit_test, has_other_week),
        )| Habits {
            name,
            folder,
            project,
            is_zipped,
            draft: draft.filter(|draft| *draft != name),
            has_old_helper,
            has_unit_test,
            has_other_week,
        },
    )
}

impl Language {
    fn program(&self, folder: &str, name: &str, helper: &str, answer: &str) -> Files {
        let program = self.program.replace("NAME", name).replace("HELPER", helper);
        let code = self
            .helper
            .replace("HELPER", helper)
            .replace("ANSWER", answer);
        vec![
            file(&format!("{folder}{name}.{}", self.ending), program),
            file(&format!("{folder}{helper}.{}", self.ending), code),
        ]
    }

    fn upload(&self, habits: &Habits, is_for_sheet: bool) -> Files {
        let (root, extras) = habits
            .project
            .map_or(("", &[][..]), |index| self.projects[index]);
        let home = format!("{root}{}", habits.folder);
        let path = |folder: &str, name: &str| format!("{folder}{name}.{}", self.ending);
        let mut files = self.program(&home, habits.name, "Calc", "a + b");
        files.extend(extras.iter().map(|path| file(path, "made by a tool")));
        if let Some(draft) = habits.draft {
            files.extend(self.program(&home, draft, "Stub", "4"));
        }
        if habits.has_old_helper {
            let old = self.helper.replace("HELPER", "Calc").replace("ANSWER", "4");
            files.push(file(&path(&home, "Calc_old"), old));
        }
        if habits.has_unit_test {
            files.push(file(&path(&home, "CalcTest"), self.unit_test));
        }
        if habits.has_other_week {
            files.extend(self.program("week1/", "Main", "Calc", "a - b"));
            files.push(file(&path("week9/", "Later"), "not finished ("));
        }
        if is_for_sheet {
            files.extend(self.program(root, "Product", "Times", "a * b"));
        }
        files
    }
}

fn hand_in(language: &Language) {
    let desk = Desk::with_exercise("task = [{ exercise = 'product' }, { exercise = 'sum' }]");
    for (task, answer) in [("sum", 8), ("product", 15)] {
        let cases = format!(
            "{{ name = 'two', stdin = '2 2', stdout = '4' }}, {{ name = 'odd', stdin = '3 5', stdout = '{answer}' }}"
        );
        desk.write(
            &format!("exercise/{task}/exercise.toml"),
            format!("title = 'x'\ncase = [{cases}]"),
        );
    }
    let mut random = TestRunner::deterministic();
    // Each language gets other habits.
    let all = (0..).map(|_| habits().new_tree(&mut random).unwrap().current());
    let all: Vec<Habits> = all
        .skip(UPLOADS * language.ending.len())
        .take(UPLOADS)
        .collect();
    for (class, exercise, full) in [("alone", "exercise/sum", 2), ("sheet", "exercise", 4)] {
        for (number, habits) in all.iter().enumerate() {
            let mut files = language.upload(habits, class == "sheet");
            if habits.is_zipped {
                files = vec![file("upload.zip", zip_of(&files))];
            }
            for (path, bytes) in files {
                desk.write(&format!("{class}/{number:02}/{path}"), bytes);
            }
        }
        let results = desk.grade(exercise, class, &format!("{class}-out"), &[]);
        let results = results["submissions"].as_array().unwrap();
        for (result, habits) in results.iter().zip(&all) {
            let points = &result["points"];
            assert!(
                points.is_null() || *points == full,
                "{habits:?} in {class}: {result:#}"
            );
            let is_clear =
                habits.draft.is_none() && !habits.has_other_week && !habits.has_old_helper;
            let is_findable = class == "alone" || habits.name == "Sum";
            assert!(
                !(is_clear && is_findable && points.is_null()),
                "{habits:?} is open in {class}: {result:#}"
            );
        }
        assert!(results.iter().any(|result| result["points"] == full));
    }
}

#[test]
fn no_way_of_handing_in_java_costs_a_point() {
    hand_in(&JAVA);
}

#[test]
fn no_way_of_handing_in_python_costs_a_point() {
    hand_in(&PYTHON);
}

#[test]
fn no_way_of_handing_in_c_costs_a_point() {
    hand_in(&C);
}
