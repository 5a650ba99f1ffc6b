//! Calls and JUnit suites, on a class of variants of the bundled AsciiImage.

use std::fs;

use crate::students::write_submission;
use crate::{CASES, Desk, repo, shell_marks};

const STUDENTS: usize = 100;
const FAULTS: [(&str, &str); 3] = [
    ("pixels[y].clone()", "pixels[y]"),
    ("getHeight() - 1 - y", "y"),
    ("return pixels[y][x];", "return pixels[x][y];"),
];

/// The same work on the same pictures, through `main` and through calls.
pub fn calls(desk: &Desk) {
    write_class(desk);
    let (mut typed, mut called) = (
        "title = 'Typed'\n".to_owned(),
        "title = 'Called'\n".to_owned(),
    );
    for width in 1..=CASES {
        let [top, bottom] = ["a", "b"].map(|pixel| pixel.repeat(width));
        typed += &format!(
            "[[case]]\nname = '{width}'\nstdin = \"2\\n{top}\\n{bottom}\\nflip\\n\"\nstdout = \"{bottom}\\n{top}\\n{width} 2\\n\"\n"
        );
        called += &format!(
            r#"[[case]]
            name = '{width}'
            calls = [
                {{ do = 'var image = new AsciiImage(new String[] {{"{top}", "{bottom}"}})' }},
                {{ do = 'image.flip()' }},
                {{ call = 'image.rows()', returns = ['{bottom}', '{top}'] }},
                {{ call = 'image.getWidth()', returns = {width} }},
            ]
            "#
        );
    }
    let [typed, called] = [("typed", typed), ("called", called)].map(|(name, toml)| {
        let file = format!("{name}.toml");
        fs::write(desk.path(&file), toml).expect("room on the desk");
        desk.grade(&file, "class", name).seconds
    });
    assert_eq!(desk.marks("typed"), desk.marks("called"));
    println!(
        "Java, {STUDENTS} x {CASES}: calls {called:.1} s, stdin {typed:.1} s (ratio {:.2})",
        called / typed
    );
}

pub fn junit(desk: &Desk) {
    write_class(desk);
    fs::copy(
        repo("tests/data/suites/Junit5Test.java"),
        desk.path("cases/Junit5Test.java"),
    )
    .and_then(|_| {
        fs::write(
            desk.path("cases/exercise.toml"),
            "title = 'JUnit'\nsuite = [{ source = 'Junit5Test.java' }]",
        )
    })
    .expect("room on the desk");
    let (own, shell) = (
        desk.grade("cases", "class", "out").seconds,
        desk.shell_loop("junit-loop.sh"),
    );
    assert_eq!(
        desk.marks("out"),
        shell_marks(&shell.stdout),
        "testat and the shell loop disagree"
    );
    println!(
        "JUnit 5, {STUDENTS} x {CASES}: testat {own:.1} s, shell loop {:.1} s (ratio {:.2})",
        shell.seconds,
        own / shell.seconds
    );
}

/// All different, and every fourth with a fault.
fn write_class(desk: &Desk) {
    for file in ["AsciiImage.java", "AsciiShop.java"] {
        let source = fs::read_to_string(repo("reference/asciishop-image/java").join(file))
            .expect("the reference");
        for student in 0..STUDENTS {
            let (right, wrong) = if student % 4 == 3 {
                FAULTS[student / 4 % FAULTS.len()]
            } else {
                ("", "")
            };
            let own = source
                .replace(right, wrong)
                .replace("changeTo", &format!("change{student}"));
            write_submission(&desk.path("class"), student, file, &own);
        }
    }
}
