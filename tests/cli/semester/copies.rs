use lazy_regex::regex;
use predicates::str::contains;

use crate::classes::*;
use crate::support::{Desk, PATH, java, repo};

const LONG: &str = "def twice(number):\n    total = 0\n    for step in range(abs(number)):\n        total = total + 2\n    if number < 0:\n        total = 0 - total\n    return total\nprint(f'{twice(int(input()))}')\n";

fn class() -> Desk {
    let copy = format!(
        "'''Mine.'''\n{}",
        LONG.replace("twice", "doppelt")
            .replace("total", "s")
            .replace("    ", "\t")
            .replace(":\n", ":  # so\n\n")
    );
    let (common, teams) = (
        LONG.replace("0 - total", "-total"),
        LONG.replace("+ 2", "+ 1 + 1"),
    );
    let mut programs = vec![
        ("anna", LONG),
        ("ben", &copy),
        ("short1", TEN_POINTS),
        ("short2", TEN_POINTS),
        ("mate1", &teams),
        ("mate2", &teams),
    ];
    programs.extend(["c1", "c2", "c3", "c4", "c5"].map(|name| (name, &*common)));
    let desk = class_of("[language.python]\nprovide = ['given.py']", &programs);
    let roster = programs.iter().map(|(name, _)| {
        format!(
            "{name},{}\n",
            if name.starts_with("mate") { "red" } else { "" }
        )
    });
    let given = LONG.replace("print", "# print").replace('2', "3");
    desk.write("exercise/given.py", &given)
        .write("class/short1/tool.py", &given)
        .write("class/short2/tool.py", &given)
        .write(
            "roster.csv",
            format!("id,team\n{}", String::from_iter(roster)),
        );
    run(&desk, "grade exercise class --roster roster.csv --out out").success();
    desk
}

/// Each line of the report's list, without its markup.
fn groups(desk: &Desk) -> Vec<String> {
    let report = desk.read("out/report.html");
    let lines = regex!(r#"data-list="copies\d+">(.*?) · "#).captures_iter(&report);
    lines
        .map(|line| regex!("<.*?>").replace_all(&line[1], "").into_owned())
        .collect()
}

#[test]
fn every_group_is_listed_with_what_speaks_against_it_and_no_mark_changes() {
    let desk = class();
    assert_eq!(
        groups(&desk),
        [
            "anna ben",
            "Widely shared (5): c1 c2 c3 c4 c5",
            "Very short: short1 short2"
        ]
    );
    assert_eq!(result(&desk, "ben")["points"], 10);
}

#[test]
fn a_variable_with_a_librarys_name_hides_no_copy_and_another_call_is_none() {
    let body = "Scanner NAME = new Scanner(System.in);\nint total = 0;\n\
        while (NAME.hasNextInt()) { total += 2 * NAME.nextInt(); }\nSystem.out.println(total);";
    let desk = class_of("", &[]);
    for (student, name) in [
        ("anna", "reader"),
        ("ben", "in"),
        ("cleo", "out"),
        ("dora", "record"),
    ] {
        desk.write(
            &format!("class/{student}/Main.java"),
            java(&body.replace("NAME", name)),
        );
    }
    desk.write(
        "class/emil/Main.java",
        java(&body.replace("nextInt", "nextShort")),
    );
    grade(&desk).success();
    assert_eq!(groups(&desk), ["anna ben cleo dora"]);
}

#[test]
fn the_export_has_whole_sources_and_replaces_nothing() {
    let long = format!("{}{TEN_POINTS}", "# a line of comment\n".repeat(3000));
    let desk = class_of("", &[("anna", &long)]);
    grade(&desk).success();
    run(&desk, "export out --to sources --out sources").success();
    assert_eq!(desk.read("sources/submissions/anna/main.py"), long);
    run(&desk, "export out --to sources --out class")
        .code(2)
        .stderr(contains("not an empty folder"));
}

#[test]
#[ignore = "needs compare50"]
fn compare50_reads_the_export() {
    let desk = class();
    let python = std::env::var("TESTAT_TOOLS_PYTHON")
        .expect("set TESTAT_TOOLS_PYTHON to a Python that has compare50");
    let own = std::path::Path::new(env!("CARGO_BIN_EXE_testat"))
        .parent()
        .unwrap()
        .to_owned();
    let path =
        std::env::join_paths([own].into_iter().chain(std::env::split_paths(&*PATH))).unwrap();
    assert_cmd::Command::new("bash")
        .arg(repo("docs/compare50.sh"))
        .args(["out", "pages"])
        .current_dir(desk.path(""))
        .env("PATH", path)
        .env("PYTHON", python)
        .assert()
        .success();
    let index = desk.read("pages/index.html");
    assert!(index.contains("anna") && index.contains("ben") && !index.contains("mate2"));
}
