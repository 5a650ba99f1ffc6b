// Runs a command on what looks like a stricter host.
//
//     refuse container COMMAND...   no unshare and no clone3, as in Docker
//     refuse everything COMMAND...  no Landlock either
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

static int refuse(unsigned call, unsigned error) {
    struct sock_filter filter[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0),
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | error),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
    };
    struct sock_fprog program = {sizeof filter / sizeof filter[0], filter};
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program);
}

int main(int count, char **arguments) {
    int failed = count < 3 || prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        || refuse(SYS_unshare, EPERM) || refuse(SYS_clone3, ENOSYS)
        || (strcmp(arguments[1], "everything") == 0 && refuse(SYS_landlock_create_ruleset, ENOSYS));
    if (!failed) execv(arguments[2], arguments + 2);
    perror("refuse");
    return 125;
}
