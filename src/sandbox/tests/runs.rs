use std::fs;

use super::*;

at_levels! { [none, landlock, namespaces]:
    the_exit_code_and_both_streams_come_back,
    a_signal_is_told_from_an_exit,
    a_missing_program_is_an_error_and_no_end,
    the_environment_is_the_given_one,
    a_fresh_folder_holds_the_given_files_and_is_gone_afterwards,
    a_compiler_leaves_a_runnable_program_in_a_kept_folder,
    a_file_can_be_copied_with_its_mode_and_times,
    large_input_arrives_whole,
    unread_input_is_no_error,
    a_background_child_delays_nothing,
    a_process_outlives_the_thread_that_started_it,
}

fn the_exit_code_and_both_streams_come_back(sandbox: &Sandbox) {
    let outcome = run(sandbox, &shell("echo out; echo err >/dev/stderr; exit 7"));
    assert_eq!(outcome.end, End::Exited(7));
    assert_eq!(
        (outcome.stdout, outcome.stderr),
        (b"out\n".into(), b"err\n".into())
    );
}

fn a_signal_is_told_from_an_exit(sandbox: &Sandbox) {
    assert_eq!(run(sandbox, &shell("kill -ABRT $$")).end, End::Signalled(6));
}

fn a_missing_program_is_an_error_and_no_end(sandbox: &Sandbox) {
    let command = Command {
        program: "/usr/bin/not-installed".into(),
        ..shell("")
    };
    let message = sandbox.spawn(&command).err().unwrap().to_string();
    assert!(
        message.starts_with("could not start /usr/bin/not-installed: "),
        "{message}"
    );
}

fn the_environment_is_the_given_one(sandbox: &Sandbox) {
    let command = Command {
        program: "/usr/bin/env".into(),
        args: Vec::new(),
        ..shell("")
    };
    let process = sandbox.spawn(&command).unwrap();
    let folder = process.workdir().display().to_string();
    let expected = format!("HOME={folder}\nPATH=/usr/bin:/bin\nTMPDIR={folder}\n");
    assert_eq!(printed(to_the_end(process)), expected);
}

fn a_fresh_folder_holds_the_given_files_and_is_gone_afterwards(sandbox: &Sandbox) {
    let mut command = shell("wc -c <data/large; echo more >>data/large; ls");
    command.workdir = Workdir::Fresh(vec![("data/large".into(), vec![0; 3 << 20])]);
    let process = sandbox.spawn(&command).unwrap();
    let folder = process.workdir().to_owned();
    assert_eq!(printed(to_the_end(process)), "3145728\ndata\n");
    assert!(!folder.exists());
}

fn a_compiler_leaves_a_runnable_program_in_a_kept_folder(sandbox: &Sandbox) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.c"), "int main(void) { return 42; }").unwrap();
    let workdir = Workdir::Kept(folder.path().into());
    printed(run(
        sandbox,
        &Command {
            workdir,
            ..shell("gcc a.c")
        },
    ));
    let program = folder.path().join("a.out");
    assert_eq!(
        run(
            sandbox,
            &Command {
                program,
                ..shell("")
            }
        )
        .end,
        End::Exited(42)
    );
}

fn a_file_can_be_copied_with_its_mode_and_times(sandbox: &Sandbox) {
    let script = "set -e; echo copy >a; cp --preserve=timestamps a b; chmod 600 b $HOME/b; touch -c b; cat b";
    assert_eq!(printed(run(sandbox, &shell(script))), "copy\n");
}

fn large_input_arrives_whole(sandbox: &Sandbox) {
    let input: Vec<u8> = (0..900_000_u32).map(|it| (it % 251) as u8).collect();
    let mut process = sandbox.spawn(&shell("cat")).unwrap();
    process.send(&input);
    assert!(to_the_end(process).stdout == input);
}

fn unread_input_is_no_error(sandbox: &Sandbox) {
    for script in ["echo done", "exec <&-; sleep 0.05; echo done"] {
        let mut process = sandbox.spawn(&shell(script)).unwrap();
        process.send(&[b'x'; 500_000]);
        assert_eq!(printed(to_the_end(process)), "done\n");
    }
}

fn a_background_child_delays_nothing(sandbox: &Sandbox) {
    let script = "setsid sh -c 'sleep 30; echo late' & echo done";
    assert_eq!(printed(run(sandbox, &shell(script))), "done\n");
}

fn a_process_outlives_the_thread_that_started_it(sandbox: &Sandbox) {
    let start = || sandbox.spawn(&shell("sleep 0.05; echo alive")).unwrap();
    let process = std::thread::scope(|scope| scope.spawn(start).join().unwrap());
    assert_eq!(printed(to_the_end(process)), "alive\n");
}

#[test]
fn a_file_name_cannot_lead_out_of_the_working_folder() {
    let workdir = Workdir::Fresh(vec![
        ("../out".into(), Vec::new()),
        ("next".into(), vec![0; 1 << 20]),
    ]);
    let error = at(Level::None)
        .spawn(&Command {
            workdir,
            ..shell("")
        })
        .err()
        .unwrap();
    assert!(
        error.to_string().ends_with("the name leads out of it"),
        "{error}"
    );
}

#[test]
fn dropping_a_process_ends_its_tree() {
    let mut process = at(Level::None)
        .spawn(&shell("setsid sleep 30 & echo $!; wait"))
        .unwrap();
    process.wait(Until::Output).unwrap();
    let child = String::from_utf8(process.take_stdout()).unwrap();
    let child = Path::new("/proc").join(child.trim());
    assert!(child.exists());
    drop(process);
    assert!(!child.exists());
}
