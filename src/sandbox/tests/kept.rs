use super::*;

at_levels! { [none, landlock, namespaces]:
    a_run_starts_just_as_in_a_sandbox_of_its_own,
    a_run_gets_its_own_files_and_leaves_none,
    it_is_given_up_when_a_run_leaves_a_process,
}
at_levels! { [landlock, namespaces]:
    a_run_cannot_look_into_the_process_that_starts_it,
}

fn keep(sandbox: &Sandbox, command: &Command) -> KeptSandbox {
    sandbox.keep_for(command).unwrap().unwrap()
}

fn run_in(kept: &KeptSandbox, command: &Command) -> Outcome {
    assert!(kept.can_run(command));
    to_the_end(kept.spawn(command).unwrap())
}

fn with_file(script: &str, content: &[u8]) -> Command {
    Command {
        workdir: Workdir::Fresh(vec![("given".to_owned(), content.to_vec())]),
        ..shell(script)
    }
}

fn a_run_starts_just_as_in_a_sandbox_of_its_own(sandbox: &Sandbox) {
    let folder = tempfile::tempdir().unwrap();
    let helpers = "#include <sys/resource.h>\n#include <sys/stat.h>\nextern char **environ;";
    let body = r#"
        struct rlimit limit;
        struct sigaction action;
        sigset_t blocked;
        for (int resource = 0; resource < RLIM_NLIMITS; resource++)
            if (!getrlimit(resource, &limit)) printf("%lu ", (unsigned long)limit.rlim_cur);
        sigprocmask(SIG_BLOCK, NULL, &blocked);
        for (int number = 1; number < 32; number++)
            if (!sigaction(number, NULL, &action))
                printf("%d%d ", action.sa_handler == SIG_DFL, sigismember(&blocked, number));
        for (int fd = 0; fd < 64; fd++)
            if (fcntl(fd, F_GETFD) >= 0) printf("fd %d ", fd);
        for (char **variable = environ; *variable; variable++)
            printf("%.4s ", *variable);
        printf("%o\n%p %p\n", umask(0), (void *)&limit, malloc(1));"#;
    let command = Command {
        args: vec!["a b".into()],
        ..c_program(folder.path(), helpers, body)
    };
    let lines = if fixes_addresses() { 2 } else { 1 };
    let compared =
        |outcome| Vec::from_iter(printed(outcome).lines().take(lines).map(str::to_owned));
    let expected = compared(run(sandbox, &command));
    let kept = keep(sandbox, &command);
    for _ in 0..2 {
        assert_eq!(compared(run_in(&kept, &command)), expected);
    }
}

fn a_run_gets_its_own_files_and_leaves_none(sandbox: &Sandbox) {
    let script = "ls; cat given; mkdir made; echo more >>given";
    let kept = keep(sandbox, &with_file(script, b"first"));
    for content in ["first", "2nd"] {
        let outcome = run_in(&kept, &with_file(script, content.as_bytes()));
        assert_eq!(printed(outcome), format!("given\n{content}"));
    }
    // A larger file would take room that is meant for the program.
    assert!(!kept.can_run(&with_file(script, &[0; 5000])));
}

fn it_is_given_up_when_a_run_leaves_a_process(sandbox: &Sandbox) {
    let command = shell("sleep 30 &");
    let kept = keep(sandbox, &command);
    assert_eq!(run_in(&kept, &command).end, End::Signalled(libc::SIGKILL));
    assert!(!kept.can_run(&command));
}

fn a_run_cannot_look_into_the_process_that_starts_it(sandbox: &Sandbox) {
    let script = "for part in mem maps environ exe fd/0; do (: </proc/$PPID/$part) && echo $part; done; echo tried";
    let command = shell(script);
    assert_eq!(
        printed(run_in(&keep(sandbox, &command), &command)),
        "tried\n"
    );
}
