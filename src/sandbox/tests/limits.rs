use super::*;

at_levels! { [none, landlock, namespaces]:
    the_cpu_time_of_children_counts,
    a_run_that_ends_just_over_a_limit_has_exceeded_it,
    sleeping_runs_into_the_wall_limit,
    a_kept_process_starts_each_job_from_zero,
    memory_counts_for_the_whole_tree,
    memory_shared_after_a_fork_counts_once,
    mapped_files_and_address_space_are_not_memory,
    files_count_together_and_after_their_deletion,
}

at_levels! { [landlock, namespaces]: the_task_limit_is_exact_without_control_groups }

const SHORT: Duration = Duration::from_millis(200);

fn end_with(sandbox: &Sandbox, command: Command, limits: Limits) -> End {
    run(sandbox, &Command { limits, ..command }).end
}

/// The same with and without control groups.
#[track_caller]
fn end_of_c(sandbox: &Sandbox, helpers: &str, body: &str) -> End {
    let folder = tempfile::tempdir().unwrap();
    let command = c_program(folder.path(), helpers, body);
    let end = run(sandbox, &command).end;
    assert_eq!(
        to_the_end(spawn_on_plainer_host(sandbox, &command, i32::MAX)).end,
        end
    );
    end
}

fn the_cpu_time_of_children_counts(sandbox: &Sandbox) {
    for script in [
        "(while :; do :; done) & wait",
        "while :; do /bin/true; done",
    ] {
        let end = end_with(
            sandbox,
            shell(script),
            Limits {
                cpu: SHORT,
                ..LIMITS
            },
        );
        assert_eq!(end, End::Exceeded(Limit::Cpu));
    }
}

fn a_run_that_ends_just_over_a_limit_has_exceeded_it(sandbox: &Sandbox) {
    let end = |script, limits| end_with(sandbox, shell(script), limits);
    assert_eq!(
        end(
            "echo 123",
            Limits {
                output: 4,
                ..LIMITS
            }
        ),
        End::Exited(0)
    );
    assert_eq!(
        end(
            "echo 1; echo 23 >&2",
            Limits {
                output: 4,
                ..LIMITS
            }
        ),
        End::Exceeded(Limit::Output)
    );
    assert_eq!(
        end(
            ":",
            Limits {
                cpu: Duration::from_micros(1),
                ..LIMITS
            }
        ),
        End::Exceeded(Limit::Cpu)
    );
    assert_eq!(end("head -c 1048576 /dev/zero >f", LIMITS), End::Exited(0));
    assert_eq!(
        end("head -c 1048577 /dev/zero >f", LIMITS),
        End::Exceeded(Limit::Scratch)
    );
    let brief_peak = "exec dd if=/dev/zero of=/dev/null bs=6M count=1";
    assert_eq!(
        end(
            brief_peak,
            Limits {
                memory: 4 << 20,
                ..LIMITS
            }
        ),
        End::Exceeded(Limit::Memory)
    );
    assert_eq!(
        end(
            brief_peak,
            Limits {
                memory: 12 << 20,
                ..LIMITS
            }
        ),
        End::Exited(0)
    );
}

fn sleeping_runs_into_the_wall_limit(sandbox: &Sandbox) {
    let end = end_with(
        sandbox,
        shell("sleep 30"),
        Limits {
            wall: SHORT,
            ..LIMITS
        },
    );
    assert_eq!(end, End::Exceeded(Limit::Wall));
}

fn a_kept_process_starts_each_job_from_zero(sandbox: &Sandbox) {
    let limits = Limits {
        cpu: SHORT,
        wall: SHORT,
        output: 2,
        ..LIMITS
    };
    let folder = tempfile::tempdir().unwrap();
    let jobs = r#"while (getchar() != EOF) {
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 20;) {}
        write(1, "ok", 2);
    }"#;
    let mut process = sandbox.spawn(&c_program(folder.path(), "", jobs)).unwrap();
    for _ in 0..6 {
        process.renew(limits);
        process.send(b"x");
        assert_eq!(process.wait(Until::Output).unwrap(), Event::Output);
        assert_eq!(process.take_stdout(), b"ok");
        assert!(process.cpu() >= Duration::from_millis(45));
    }
    std::thread::sleep(SHORT * 2);
    assert_eq!(process.finish().unwrap().end, End::Stopped);
}

fn memory_counts_for_the_whole_tree(sandbox: &Sandbox) {
    let four_times_40 = "fork(); fork(); memset(malloc(40 << 20), 1, 40 << 20); sleep(10);";
    assert_eq!(
        end_of_c(sandbox, "", four_times_40),
        End::Exceeded(Limit::Memory)
    );
}

fn memory_shared_after_a_fork_counts_once(sandbox: &Sandbox) {
    let body = "memset(malloc(80 << 20), 1, 80 << 20);
        if (!vfork()) { usleep(100000); _exit(0); }
        fork(); usleep(100000);";
    assert_eq!(end_of_c(sandbox, "", body), End::Exited(0));
}

fn mapped_files_and_address_space_are_not_memory(sandbox: &Sandbox) {
    let folder = tempfile::tempdir().unwrap();
    let body = r#"mmap(0, 1L << 40, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED || raise(9);
        volatile char *file = mmap(0, 32 << 20, PROT_READ, MAP_PRIVATE, open(getenv("FILE"), O_RDONLY), 0);
        for (int at = 0; at < 32 << 20; at += 4096) file[at];"#;
    let mut command = c_program(folder.path(), "", body);
    let file = folder.path().join("large");
    std::fs::write(&file, vec![1; 32 << 20]).unwrap();
    command.env.push(("FILE".into(), file.clone().into()));
    command.readable.push(file);
    assert_eq!(
        end_with(
            sandbox,
            command,
            Limits {
                memory: 8 << 20,
                ..LIMITS
            }
        ),
        End::Exited(0)
    );
}

fn files_count_together_and_after_their_deletion(sandbox: &Sandbox) {
    for script in [
        "for f in a b c; do head -c 500000 /dev/zero >$f; done",
        "for f in $(seq 300); do true >$f; done",
        "exec 3>a 4>b; rm a b; head -c 600000 /dev/zero >&3; head -c 600000 /dev/zero >&4; sleep 10",
    ] {
        assert_eq!(
            run(sandbox, &shell(script)).end,
            End::Exceeded(Limit::Scratch),
            "{script}"
        );
    }
}

fn the_task_limit_is_exact_without_control_groups(sandbox: &Sandbox) {
    let rest = "void *rest(void *none) { sleep(10); return none; }";
    for (count, end) in [(31, End::Exited(0)), (33, End::Exceeded(Limit::Tasks))] {
        let threads = format!(
            "pthread_t id; for (int i = 0; i < {count}; i++) pthread_create(&id, 0, rest, 0);"
        );
        let forks = format!("for (int i = 0; i < {count}; i++) if (!fork()) rest(0);");
        assert_eq!(end_of_c(sandbox, rest, &threads), end);
        assert_eq!(end_of_c(sandbox, rest, &forks), end);
    }
    let one_after_another = "for (int i = 0; i < 100; i++) { if (!fork()) _exit(0); wait(0); }";
    assert_eq!(end_of_c(sandbox, "", one_after_another), End::Exited(0));
}
