//! The provided helpers keep to the protocol in docs/randomness.md, in every language.

use std::fs;

use assert_cmd::Command;

use crate::support::{Desk, check_one, java, repo};

/// Makes six draws with the range in its argument, then draws one letter.
/// It runs without the harness, as in a student's IDE.
struct Program {
    desk: Desk,
    run: &'static str,
}

impl Program {
    fn new(helper: &str, files: &[(&str, &str)], compile: &str, run: &'static str) -> Self {
        let program = Self {
            desk: Desk::new(),
            run,
        };
        program.desk.write(
            helper,
            fs::read(repo(&format!("testcases/helpers/{helper}"))).unwrap(),
        );
        for (name, text) in files {
            program.desk.write(name, text);
        }
        let built = program.command(compile).output();
        let built = built.unwrap_or_else(|_| panic!("install the tool for `{compile}`"));
        assert!(
            built.status.success(),
            "{}",
            String::from_utf8_lossy(&built.stderr)
        );
        program
    }

    fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let tool = words.next().unwrap();
        let mut command = Command::new(
            tool.strip_prefix("./")
                .map_or(tool.into(), |own| self.desk.path(own)),
        );
        command.args(words).current_dir(self.desk.path(""));
        for name in [
            "TESTAT_SEED",
            "TESTAT_DRAWS",
            "TESTAT_TRACE",
            "JAVA_TOOL_OPTIONS",
        ] {
            command.env_remove(name);
        }
        command
    }

    /// Whether it ended normally, and its two outputs.
    fn run(&self, range: &str, variables: &[(&str, &str)]) -> (bool, String, String) {
        let output = self
            .command(self.run)
            .arg(range)
            .envs(variables.iter().copied())
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (
            output.status.success(),
            text(output.stdout).trim_end().to_owned(),
            text(output.stderr),
        )
    }

    fn assert_protocol(&self) {
        for [seed, script, range, draws] in documented("### Test vectors") {
            let (_, stdout, stderr) =
                self.run(&range, &[("TESTAT_SEED", &seed), ("TESTAT_DRAWS", &script)]);
            assert_eq!(
                (stdout.rsplit_once(' ').unwrap().0, stderr.as_str()),
                (draws.as_str(), "")
            );
        }

        let (_, stdout, stderr) = self.run(
            "6",
            &[("TESTAT_DRAWS", "0,1,2,3,10,5,10"), ("TESTAT_TRACE", "2")],
        );
        assert_eq!(stdout, "0 1 2 3 4 5 C");
        assert_eq!(stderr, "\x1etestat-draw 6 0\n\x1etestat-draw 6 1\n");
        let (_, _, stderr) = self.run(
            "1",
            &[("TESTAT_DRAWS", "0,0,0,0,0,0,7"), ("TESTAT_TRACE", "99")],
        );
        assert_eq!(
            stderr,
            "\x1etestat-draw 1 0\n".repeat(6) + "\x1etestat-draw 8 7\n"
        );

        assert_ne!(
            self.run("1000000", &[]),
            self.run("1000000", &[]),
            "unseeded runs differ"
        );
        let (ended_normally, _, stderr) = self.run("0", &[]);
        assert!(!ended_normally && stderr.contains("at least 1"), "{stderr}");
    }
}

/// The rows of the first table after `heading`, without its header.
fn documented<const COLUMNS: usize>(heading: &str) -> Vec<[String; COLUMNS]> {
    let page = fs::read_to_string(repo("docs/randomness.md")).unwrap();
    let lines = page
        .split_once(heading)
        .unwrap()
        .1
        .lines()
        .skip_while(|line| !line.starts_with('|'));
    let cells = |row: &str| {
        row.trim_matches('|')
            .split('|')
            .map(|cell| cell.trim_matches([' ', '`']).to_owned())
            .collect::<Vec<_>>()
    };
    let rows: Vec<_> = lines
        .take_while(|line| line.starts_with('|'))
        .skip(2)
        .map(|row| cells(row).try_into().unwrap())
        .collect();
    assert!(!rows.is_empty());
    rows
}

/// The draws alternate between two files, which have to share one state.
const C_MAIN: &str = r#"#include "zufall.h"
int elsewhere(int n);
int main(int count, char **arguments) {
    int range = atoi(arguments[count - 1]);
    for (int i = 0; i < 6; i++) printf("%d ", i % 2 ? elsewhere(range) : zufallszahl(range));
    printf("%c\n", zufallszeichen('H'));
}"#;
const C_OTHER: &str = "#include \"zufall.h\"\nint elsewhere(int n) { return zufallszahl(n); }";

#[test]
fn the_java_helper_keeps_to_the_protocol() {
    let main = java(
        r#"for (int i = 0; i < 6; i++) System.out.print(Zufall.zufallszahl(Integer.parseInt(args[0])) + " ");
        System.out.println(Zufall.zufallszeichen('H'));"#,
    );
    Program::new(
        "Zufall.java",
        &[("Main.java", &main)],
        "javac -Xlint:all -Werror Main.java Zufall.java",
        "java -cp . Main",
    )
    .assert_protocol();
}

#[test]
fn the_rust_helper_keeps_to_the_protocol() {
    let main = r#"mod zufall;
        fn main() {
            let range = std::env::args().last().unwrap().parse().unwrap();
            (0..6).for_each(|_| print!("{} ", zufall::zufallszahl(range)));
            println!("{}", zufall::zufallszeichen('H'));
        }"#;
    Program::new(
        "zufall.rs",
        &[("draws.rs", main)],
        "rustc --edition 2021 -Dwarnings draws.rs",
        "./draws",
    )
    .assert_protocol();
}

#[test]
fn the_c_helper_keeps_to_the_protocol() {
    let compile = "gcc -std=c99 -Wall -Wextra -Werror main.c other.c -o draws";
    Program::new(
        "zufall.h",
        &[("main.c", C_MAIN), ("other.c", C_OTHER)],
        compile,
        "./draws",
    )
    .assert_protocol();
}

#[test]
fn the_c_helper_keeps_to_the_protocol_in_cpp() {
    let compile = "g++ -Wall -Wextra -Werror main.cpp other.cpp -o draws";
    Program::new(
        "zufall.h",
        &[("main.cpp", C_MAIN), ("other.cpp", C_OTHER)],
        compile,
        "./draws",
    )
    .assert_protocol();
}

#[test]
fn the_python_helper_keeps_to_the_protocol() {
    let main = "import sys, zufall\nprint(*[zufall.zufallszahl(int(sys.argv[1])) for _ in range(6)], zufall.zufallszeichen('H'))";
    Program::new(
        "zufall.py",
        &[("main.py", main)],
        "python3 -m py_compile zufall.py",
        "python3 main.py",
    )
    .assert_protocol();
}

#[test]
fn a_case_gets_its_documented_seed() {
    for [text, _, seed] in documented("## A case's seed") {
        let (exercise_seed, name) = text.split_once(':').unwrap();
        let toml = format!("seed = {exercise_seed}\n[[case]]\nname = '{name}'\nstdout = '{seed}'");
        check_one(
            &toml,
            "main.py",
            "import os\nprint(os.environ['TESTAT_SEED'])",
        )
        .assert_passed();
    }
}

#[test]
fn a_case_scripts_its_first_draws_and_its_seed_gives_the_rest() {
    let toml = "[language.python]\nprovide = ['zufall.py']\n[[case]]\nname = 'die'\nseed = 7\ndraws = [5, 8]\nstdout = '5 2 3 0'";
    check_one(
        toml,
        "main.py",
        "import zufall\nprint(*[zufall.zufallszahl(6) for _ in range(4)])",
    )
    .assert_passed();
}

#[test]
fn io_reads_one_line_at_a_time_and_says_when_none_is_left() {
    let toml = r#"
        [language.java]
        provide = ["IO.java"]
        [[case]]
        name = "lines"
        stdin = "Höhe\r\n\nxlast"
        stdout = "4ö\n0\n120\nlast\nIO.readLine: the input has ended, no line is left"
    "#;
    let main = java(
        r#"String first = IO.readLine();
        IO.print(IO.length(first));
        IO.println(IO.charAt(first, 1));
        IO.println(IO.length(IO.readLine()));
        IO.println(System.in.read());
        IO.println(IO.readLine().toCharArray());
        try { IO.readLine(); } catch (NoSuchElementException end) { IO.println(end.getMessage()); }"#,
    );
    check_one(toml, "Main.java", main).assert_passed();
}
