//! `testat doctor`

use assert_cmd::assert::OutputAssertExt;
use predicates::prelude::*;
use predicates::str::{contains, is_match};

use super::hosts::{on_host_refusing, tutor_with_a_correct_program};
use super::tutor::User;

#[test]
fn doctor_tries_each_toolchain_and_says_how_to_get_a_sandbox() {
    let tutor = tutor_with_a_correct_program(User::Current);
    let mut report = on_host_refusing("everything", &tutor, "doctor")
        .assert()
        .success();
    for language in ["java", "c", "cpp", "python", "rust"] {
        report = report.stdout(is_match(format!(r"(?m)^  {language} +works: .*\d")).unwrap());
    }
    report.stdout(contains("Sandbox: none").and(contains("Linux 5.13")));
}

#[test]
fn doctor_says_what_to_install_in_either_language() {
    let tutor = tutor_with_a_correct_program(User::Current);
    for (lang, heading) in [("en", "Languages"), ("de", "Sprachen")] {
        let report = tutor
            .testat(&format!("doctor --lang {lang}"))
            .env("PATH", "")
            .assert();
        report
            .success()
            .stdout(contains(heading).and(contains("install a JDK")));
    }
}

#[test]
fn doctor_fails_if_the_level_that_was_asked_for_does_not_work() {
    let tutor = tutor_with_a_correct_program(User::Current);
    let mut doctor = on_host_refusing("everything", &tutor, "doctor --sandbox landlock");
    doctor
        .env("PATH", "")
        .assert()
        .code(3)
        .stdout(contains("could not use Landlock"));
}
