//! What the README shows is what testat does.

use crate::support::{Desk, repo};

fn code_block(language: &str) -> String {
    let readme = std::fs::read_to_string(repo("README.md")).unwrap();
    let (_, rest) = readme.split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

#[test]
fn the_sample_of_output_is_real() {
    let session = code_block("console");
    let (command, output) = session.split_once('\n').unwrap();
    let arguments = command.strip_prefix("$ testat ").unwrap().split(' ');
    let desk = Desk::new();
    let mut testat = desk.testat();
    testat
        .current_dir(repo(""))
        .env_remove("COLUMNS")
        .args(arguments)
        .assert()
        .stdout(output.to_owned());
}

#[test]
fn the_sample_exercise_passes_the_reference() {
    let desk = Desk::new();
    let reference = std::fs::read(repo("reference/asciishop/java/AsciiShop.java")).unwrap();
    desk.write("exercise/exercise.toml", code_block("toml"))
        .write("submission/AsciiShop.java", reference);
    assert_eq!(desk.check().assert_passed().submission()["points"], 3);
}
