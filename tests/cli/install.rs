//! Shell completions and the man page. The scripts in `.ci` try the ways of installing.

use std::process::Command;

use crate::support::Desk;

fn printed(arguments: &[&str]) -> String {
    let done = Desk::new().testat().args(arguments).assert().success();
    String::from_utf8(done.get_output().stdout.clone()).unwrap()
}

fn commands() -> Vec<String> {
    let help = printed(&["--help"]);
    let commands: Vec<String> = regex::Regex::new(r"(?m)^  ([a-z]+)  ")
        .unwrap()
        .captures_iter(&help)
        .map(|found| found[1].to_owned())
        .filter(|name| name != "help")
        .collect();
    assert!(commands.contains(&"grade".to_owned()), "{help}");
    commands
}

/// What bash offers for the last word of `line`.
fn offers(line: &str) -> String {
    let script = printed(&["completions", "bash"])
        + r#"
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _testat testat "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"
        printf %s "${COMPREPLY[*]}""#;
    let desk = Desk::new();
    desk.write("complete", script);
    let mut bash = Command::new("bash");
    let output = bash.arg(desk.path("complete")).args(line.split(' '));
    String::from_utf8(output.output().expect("install bash").stdout).unwrap()
}

#[test]
fn bash_completes_commands_options_and_their_values() {
    assert_eq!(offers("testat gra"), "grade");
    assert_eq!(offers("testat check --min"), "--min-points");
    assert_eq!(offers("testat grade --sandbox n"), "namespaces none");
}

#[test]
fn the_man_page_has_each_option_under_its_command() {
    let page = printed(&["man"]).replace("\\-", "-");
    let (own, shared) = page.split_once(".SH OPTIONS").unwrap();
    let option = regex::Regex::new(r"(?m)^ +(?:-\w, )?(--[a-z-]+)").unwrap();
    for command in commands() {
        let section = own
            .split(".SS testat ")
            .find(|section| section.lines().next() == Some(&command))
            .unwrap_or_else(|| panic!("no section for {command}"));
        for found in option.captures_iter(&printed(&[&command, "--help"])) {
            let name = &found[1];
            assert!(
                section.contains(name) || shared.contains(name),
                "{command} lacks {name}"
            );
        }
    }
}
