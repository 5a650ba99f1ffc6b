//! Which system calls a program may not make, and why.

use libc::*;

use super::bpf::Action::{Allow, Ask, Fail, Pretend};
use super::bpf::Rule;
use super::landlock::{COVERS_SIGNALS, COVERS_TRUNCATE};
use crate::sandbox::Level;
use crate::sandbox::linux::plan::Plan;
use crate::sandbox::tree::Stdio;

/// Newer calls look as if the kernel lacked them, so none can get round the rules below.
pub const NEWEST_CALL: u32 = SYS_futex_waitv as u32;

/// Without capabilities most of these fail anyway, but no exercise needs that much of the kernel.
const ADMINISTRATION: &[i64] = &[
    SYS_unshare,
    SYS_setns,
    SYS_bpf,
    SYS_perf_event_open,
    SYS_userfaultfd,
    SYS_syslog,
    SYS_add_key,
    SYS_request_key,
    SYS_keyctl,
];

/// These reach other processes, show the names of their files, or outlast the run.
const SHARED_WITH_HOST: &[i64] = &[
    SYS_shmget,
    SYS_shmat,
    SYS_shmctl,
    SYS_semget,
    SYS_semop,
    SYS_semtimedop,
    SYS_semctl,
    SYS_msgget,
    SYS_msgsnd,
    SYS_msgrcv,
    SYS_msgctl,
    SYS_mq_open,
    SYS_mq_unlink,
    SYS_inotify_add_watch,
    SYS_fanotify_init,
];

/// A filter can't see into the arguments of the first three. The others hold memory that no process
/// shows. Libraries fall back to older calls.
const OPAQUE: &[i64] = &[
    SYS_clone3,
    SYS_openat2,
    SYS_io_uring_setup,
    SYS_memfd_create,
    SYS_memfd_secret,
];

/// Landlock lets a program change the mode, owner, times and attributes of any file of its user.
const CHANGE_METADATA: &[i64] = &[
    SYS_fchmodat,
    SYS_fchownat,
    SYS_fchown,
    SYS_utimensat,
    SYS_setxattr,
    SYS_lsetxattr,
    SYS_fsetxattr,
    SYS_removexattr,
    SYS_lremovexattr,
    SYS_fremovexattr,
];

#[cfg(target_arch = "x86_64")]
const CHANGE_METADATA_OLD: &[i64] = &[
    SYS_chmod,
    SYS_chown,
    SYS_lchown,
    SYS_utime,
    SYS_utimes,
    SYS_futimesat,
];
#[cfg(not(target_arch = "x86_64"))]
const CHANGE_METADATA_OLD: &[i64] = &[];

/// The usual calls that set a file's mode or times by name, and which argument the name is.
pub const PATH_ARGUMENTS: &[(i64, usize)] = &[
    #[cfg(target_arch = "x86_64")]
    (SYS_chmod, 0),
    (SYS_fchmodat, 1),
    (SYS_utimensat, 1),
];

/// Each takes a process id first, where 0 means the caller.
const TUNE_PROCESS: &[i64] = &[
    SYS_prlimit64,
    SYS_sched_setaffinity,
    SYS_sched_setscheduler,
    SYS_sched_setparam,
    SYS_sched_setattr,
];

/// The rules for the calling process, which is about to become the program.
pub fn rules(plan: &Plan) -> Vec<Rule> {
    let mut rules = at_both_levels();
    if plan.level == Level::Landlock {
        rules.extend(in_place_of_namespaces());
        if plan.landlock < COVERS_TRUNCATE {
            rules.extend(no_truncating_by_name());
        }
    }
    if plan.role.serves_many_runs() {
        rules.extend(no_reaching_into_the_parent());
    }
    // An attached program shares its process group with the harness, even across namespaces.
    let reaches_outsiders = plan.level == Level::Landlock || plan.stdio == Stdio::Attached;
    if reaches_outsiders && plan.landlock < COVERS_SIGNALS {
        rules.extend(signals_to_itself_only(plan.stdio));
    }
    rules
}

/// The calls that wait for init's answer. These rules go before all others.
pub fn for_the_gate(plan: &Plan, count_tasks: bool) -> Vec<Rule> {
    let mut rules = Vec::new();
    if count_tasks {
        rules.push(Ask.on(SYS_clone).if_masked(0, CLONE_THREAD, CLONE_THREAD));
        // `fork` itself must not wait, since a signal would then make it fail. Its child waits
        // instead, at the call with which the C library begins every new task.
        rules.push(Ask.on(SYS_set_robust_list));
    }
    if plan.level == Level::Landlock {
        // Copying a file ends with these calls on the copy, and must not fail over them.
        rules.push(Pretend.on(SYS_utimensat).if_equal(1, 0));
        rules.extend(PATH_ARGUMENTS.iter().map(|&(call, _)| Ask.on(call)));
    }
    rules
}

fn at_both_levels() -> Vec<Rule> {
    const TERMINAL_REQUESTS: i32 = 0x5400;
    let mut rules = vec![
        Fail(EPERM)
            .on(SYS_clone)
            .if_masked(0, CLONE_NEWUSER, CLONE_NEWUSER),
        Fail(EACCES).on(SYS_socket),
        // Connected pairs reach nobody else, but a datagram socket could send to any address.
        Allow.on(SYS_socketpair).if_masked(1, 0xf, SOCK_STREAM),
        Allow.on(SYS_socketpair).if_masked(1, 0xf, SOCK_SEQPACKET),
        Fail(EACCES).on(SYS_socketpair),
        // These two would type into the user's terminal. Requests for files could change their flags.
        Fail(EPERM).on(SYS_ioctl).if_equal(1, TIOCSTI as _),
        Fail(EPERM).on(SYS_ioctl).if_equal(1, TIOCLINUX as _),
        Allow.on(SYS_ioctl).if_masked(1, !0xff, TERMINAL_REQUESTS),
        // From glibc 2.42 on, `isatty` and `tcsetattr` ask with these.
        Allow.on(SYS_ioctl).if_equal(1, TCGETS2 as _),
        Allow.on(SYS_ioctl).if_equal(1, TCSETS2 as _),
        Allow.on(SYS_ioctl).if_equal(1, TCSETSW2 as _),
        Allow.on(SYS_ioctl).if_equal(1, TCSETSF2 as _),
        Fail(ENOTTY).on(SYS_ioctl),
        // It can claim disk space without making the file longer.
        Fail(EOPNOTSUPP).on(SYS_fallocate),
        // The tree stays one process group, which a single signal ends.
        Pretend.on(SYS_setsid),
        Pretend.on(SYS_setpgid),
    ];
    rules.extend(Fail(EPERM).on_all(ADMINISTRATION));
    rules.extend(Fail(EPERM).on_all(SHARED_WITH_HOST));
    rules.extend(Fail(ENOSYS).on_all(OPAQUE));
    rules
}

fn in_place_of_namespaces() -> Vec<Rule> {
    let mut rules = vec![
        // On an open file, which is nearly always the program's own.
        Pretend.on(SYS_fchmod),
        Pretend.on(SYS_utimensat).if_equal(1, 0),
        Fail(EPERM).on(SYS_setpriority),
        Fail(EPERM).on(SYS_ioprio_set),
    ];
    rules.extend(Fail(EPERM).on_all(CHANGE_METADATA));
    rules.extend(Fail(EPERM).on_all(CHANGE_METADATA_OLD));
    rules.extend(Allow.on_all(TUNE_PROCESS).map(|rule| rule.if_equal(0, 0)));
    rules.extend(Fail(EPERM).on_all(TUNE_PROCESS));
    rules
}

/// A fork has its parent's user. Landlock keeps it from writing to that one's files in `/proc`.
fn no_reaching_into_the_parent() -> Vec<Rule> {
    const REACH_INTO_A_PROCESS: &[i64] = &[
        SYS_ptrace,
        SYS_process_vm_readv,
        SYS_process_vm_writev,
        SYS_pidfd_getfd,
        SYS_setpriority,
        SYS_ioprio_set,
    ];
    // The working folder itself outlasts the run.
    const LEAVE_A_NOTE: &[i64] = &[SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr];
    let mut rules = Vec::from_iter(Fail(EPERM).on_all(REACH_INTO_A_PROCESS));
    rules.extend(Fail(EPERM).on_all(LEAVE_A_NOTE));
    rules.extend(Allow.on_all(TUNE_PROCESS).map(|rule| rule.if_equal(0, 0)));
    rules.extend(Fail(EPERM).on_all(TUNE_PROCESS));
    rules
}

fn no_truncating_by_name() -> Vec<Rule> {
    let mut rules = vec![Fail(EACCES).on(SYS_truncate)];
    // Neither of these two modes counts as writing.
    for flags in [O_TRUNC | O_RDONLY, O_TRUNC | O_WRONLY | O_RDWR] {
        let mask = O_TRUNC | O_WRONLY | O_RDWR;
        rules.push(Fail(EACCES).on(SYS_openat).if_masked(2, mask, flags));
        #[cfg(target_arch = "x86_64")]
        rules.push(Fail(EACCES).on(SYS_open).if_masked(1, mask, flags));
    }
    rules
}

fn signals_to_itself_only(stdio: Stdio) -> Vec<Rule> {
    const BY_PROCESS_ID: &[i64] = &[
        SYS_kill,
        SYS_tgkill,
        SYS_tkill,
        SYS_rt_sigqueueinfo,
        SYS_rt_tgsigqueueinfo,
    ];
    const F_SETOWN_EX: i32 = 15;
    let own = std::process::id() as i32;
    let mut rules: Vec<Rule> = Allow
        .on_all(BY_PROCESS_ID)
        .map(|it| it.if_equal(0, own))
        .collect();
    if stdio == Stdio::Piped {
        rules.extend([0, -own].map(|group| Allow.on(SYS_kill).if_equal(0, group)));
    }
    rules.extend(Fail(EPERM).on_all(BY_PROCESS_ID));
    rules.push(Fail(EPERM).on(SYS_pidfd_send_signal));
    // A file's owner gets a signal whenever the file is ready.
    rules.extend([F_SETOWN, F_SETOWN_EX].map(|it| Fail(EPERM).on(SYS_fcntl).if_equal(1, it)));
    rules
}
