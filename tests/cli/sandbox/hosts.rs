//! The level follows the host. The verdict does not.

use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use predicates::str::contains;

use super::tutor::{Tutor, User, graded};
use crate::support::repo;

const EXERCISE: &str = "[[case]]\nname = 'only'\nstdout = 'ok'";
const CHECK: &str = "check exercise class/anna.c";

pub fn tutor_with_a_correct_program(user: User) -> Tutor {
    let tutor = Tutor::new(user, EXERCISE);
    tutor.desk.write(
        "class/anna.c",
        "#include <stdio.h>\nint main(void) { puts(\"ok\"); }",
    );
    tutor
}

/// testat on a host that refuses what `refuse.c` calls `what`.
pub fn on_host_refusing(what: &str, tutor: &Tutor, arguments: &str) -> Command {
    let refuse = tutor.desk.path("refuse");
    if !refuse.exists() {
        let mut gcc = Command::new("gcc");
        gcc.args(["-Wall", "-Wextra", "-Werror"])
            .arg(repo("tests/cli/sandbox/refuse.c"));
        gcc.arg("-o").arg(&refuse).assert().success();
    }
    let mut command = tutor.command(refuse);
    command
        .arg(what)
        .arg(tutor.executable())
        .args(arguments.split(' '));
    command
}

#[test]
#[ignore = "needs user namespaces"]
fn auto_picks_namespaces_where_they_work() {
    let tutor = tutor_with_a_correct_program(User::Ordinary);
    assert_eq!(
        graded(tutor.testat(CHECK)).assert_passed().results["sandbox"],
        "namespaces"
    );
}

#[test]
#[ignore = "needs Landlock"]
fn auto_picks_landlock_where_unshare_and_clone3_are_refused() {
    let tutor = tutor_with_a_correct_program(User::Current);
    let checked = graded(on_host_refusing("container", &tutor, CHECK));
    assert_eq!(checked.assert_passed().results["sandbox"], "landlock");
    let insisting = format!("{CHECK} --sandbox namespaces");
    let refusal = on_host_refusing("container", &tutor, &insisting).assert();
    refusal
        .code(3)
        .stderr(contains("could not create namespaces"));
}

#[test]
#[ignore = "needs root, Landlock and setpriv"]
fn auto_picks_landlock_where_only_writing_uid_map_fails() {
    // Root without this capability fails at the same step as a user on Ubuntu 24.04.
    let tutor = tutor_with_a_correct_program(User::Root);
    let mut command = tutor.command("setpriv");
    command
        .arg("--bounding-set=-setfcap")
        .arg(tutor.executable())
        .args(CHECK.split(' '));
    assert_eq!(
        graded(command).assert_passed().results["sandbox"],
        "landlock"
    );
}

#[test]
fn without_any_sandbox_check_gives_notice_and_grade_wants_to_be_told() {
    let tutor = tutor_with_a_correct_program(User::Current);
    let checked = graded(on_host_refusing("everything", &tutor, CHECK));
    assert_eq!(checked.assert_passed().results["sandbox"], "none");
    assert!(checked.stderr.contains("sandbox"), "{}", checked.stderr);
    let grade = |options| {
        on_host_refusing(
            "everything",
            &tutor,
            &format!("grade exercise class --out out{options}"),
        )
        .assert()
    };
    grade("").code(3).stderr(contains("--sandbox none"));
    grade(" --sandbox none").success();
}

#[test]
fn without_any_sandbox_gradescope_runs_no_program_beside_hidden_cases() {
    let tutor = tutor_with_a_correct_program(User::Current);
    let check = |options: &str| {
        let arguments = format!("check exercise class/anna.c --format gradescope{options}");
        on_host_refusing("everything", &tutor, &arguments).assert()
    };
    check("").success();
    let toml = tutor.desk.read("exercise/exercise.toml");
    let hidden = "\n[[case]]\nname = 'secret'\nstdout = 'ok'\nhidden = true";
    tutor.desk.write("exercise/exercise.toml", toml + hidden);
    check("").code(3).stderr(contains("--sandbox none"));
    check(" --sandbox none").success();
}

#[test]
fn the_settings_of_the_tutors_shell_do_not_reach_the_program() {
    let tutor = Tutor::new(
        User::Current,
        "[[case]]\nname = 'only'\nstdout = '8388608 22 closed default'",
    );
    let source = r#"
        #include <fcntl.h>
        #include <signal.h>
        #include <stdio.h>
        #include <sys/resource.h>
        #include <sys/stat.h>
        int main(void) {
            struct rlimit stack;
            getrlimit(RLIMIT_STACK, &stack);
            int open = 0, changed = 0;
            for (int fd = 3; fd < 100; fd++) open |= fcntl(fd, F_GETFD) != -1;
            sigset_t blocked;
            sigprocmask(SIG_BLOCK, NULL, &blocked);
            for (int it = 1; it < 32; it++) changed |= sigismember(&blocked, it) || signal(it, SIG_DFL) == SIG_IGN;
            printf("%ld %o %s %s", (long)stack.rlim_cur, umask(0), open ? "open" : "closed", changed ? "changed" : "default");
        }"#;
    tutor.desk.write("main.c", source);
    let script = r#"ulimit -S -s 4096; umask 077; trap '' HUP INT; exec "$@" 7<main.c"#;
    let mut command = tutor.command("sh");
    command
        .args(["-c", script, "sh"])
        .arg(tutor.executable())
        .args(["check", "exercise", "main.c"]);
    graded(command).assert_passed();
}

#[test]
#[ignore = "needs Landlock and user namespaces"]
fn a_toolchain_in_the_home_folder_shows_nothing_but_itself() {
    let exercise = "
        [language.greeter]
        extensions = ['greet']
        run = ['greeter', '{main}']
        [[case]]
        name = 'only'
        stdout = 'ok'";
    let tutor = Tutor::new(User::Ordinary, exercise);
    let (desk, installed) = (&tutor.desk, "home/.sdkman/candidates/greeter");
    // Even an exercise inside the installation stays hidden.
    let inside = format!("{installed}/1.0/course");
    let (home, root) = (desk.path("home"), desk.path(&format!("{installed}/1.0")));
    let (home, root) = (home.display(), root.display());
    let script = format!(
        "#!/bin/sh\necho changed >{root}/lib/greeting\ncat {root}/lib/greeting {home}/marks {root}/course/*; true"
    );
    desk.write(&format!("{installed}/1.0/bin/greeter"), script);
    desk.write(&format!("{installed}/1.0/lib/greeting"), "ok\n");
    desk.write(
        &format!("{inside}/greeting.toml"),
        desk.read("exercise/exercise.toml"),
    );
    desk.write(&format!("{inside}/expected.txt"), "secret");
    desk.write("home/marks", "secret")
        .write("main.greet", "hello");
    let set_up = format!("chmod +x {installed}/1.0/bin/greeter; ln -s 1.0 {installed}/current");
    tutor.command("sh").args(["-c", &set_up]).assert().success();
    for level in ["landlock", "namespaces"] {
        let mut command = tutor.testat(&format!(
            "check {inside}/greeting.toml main.greet --sandbox {level}"
        ));
        command.env("PATH", desk.path(&format!("{installed}/current/bin")));
        graded(command).assert_passed();
    }
}
