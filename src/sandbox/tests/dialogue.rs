use super::*;

at_levels! { [none, landlock, namespaces]:
    every_way_of_waiting_for_input_is_seen,
    a_program_that_sleeps_or_reads_another_pipe_is_not_waiting,
    a_reader_beside_a_computing_thread_is_not_waiting_yet,
    a_child_that_reads_is_seen,
}

/// What the program has printed by the time it waits.
#[track_caller]
fn prompt(process: &mut Process) -> String {
    let event = process.wait(Until::Input).unwrap();
    assert_eq!(event, Event::WantsInput { observed: true });
    String::from_utf8(process.take_stdout()).unwrap()
}

fn every_way_of_waiting_for_input_is_seen(sandbox: &Sandbox) {
    let folder = tempfile::tempdir().unwrap();
    let body = r#"char c; fd_set set; FD_ZERO(&set); FD_SET(0, &set);
        struct pollfd in = {0, POLLIN}; struct epoll_event event = {EPOLLIN};
        int epoll = epoll_create1(0); epoll_ctl(epoll, EPOLL_CTL_ADD, 0, &event);
        dprintf(1, "read"); read(dup(0), &c, 1);
        dprintf(1, "poll"); poll(&in, 1, -1); read(0, &c, 1);
        dprintf(1, "select"); select(1, &set, 0, 0, 0); read(0, &c, 1);
        dprintf(1, "epoll"); epoll_wait(epoll, &event, 1, -1);"#;
    let mut process = sandbox.spawn(&c_program(folder.path(), "", body)).unwrap();
    for way in ["read", "poll", "select", "epoll"] {
        assert_eq!(prompt(&mut process), way);
        process.send(b"x");
    }
    assert_eq!(process.wait(Until::Input).unwrap(), Event::Ended);
}

fn a_program_that_sleeps_or_reads_another_pipe_is_not_waiting(sandbox: &Sandbox) {
    let script = "printf 1; sleep 0.4; printf 2; x=$(sleep 0.1); printf 3; read x";
    assert_eq!(prompt(&mut sandbox.spawn(&shell(script)).unwrap()), "123");
}

fn a_reader_beside_a_computing_thread_is_not_waiting_yet(sandbox: &Sandbox) {
    let folder = tempfile::tempdir().unwrap();
    let reader = "void *reader(void *none) { getchar(); return none; }";
    let body = r#"pthread_t id; pthread_create(&id, 0, reader, 0);
        while (clock() < CLOCKS_PER_SEC / 10) {}
        dprintf(1, "ready"); pthread_join(id, 0);"#;
    let command = c_program(folder.path(), reader, body);
    assert_eq!(
        prompt(&mut spawn_on_plainer_host(sandbox, &command, i32::MAX)),
        "ready"
    );
}

fn a_child_that_reads_is_seen(sandbox: &Sandbox) {
    let mut process = sandbox.spawn(&shell("cat | cat | cat")).unwrap();
    assert_eq!(prompt(&mut process), "");
    for turn in 0..200 {
        process.send(turn.to_string().as_bytes());
        assert_eq!(prompt(&mut process), turn.to_string());
    }
}
