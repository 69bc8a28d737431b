#include "judge/sandbox/spawn.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    STACK_BYTES = 1 << 16,
};

struct spawn {
    char *const *argv;
    const int *fds;
    int cpu;
    const char *failed_step;
    int failed_errno;
};

/* The child borrows the judge's memory, which spares a fork's copying. So it may only make system calls, and not
 * through the C library where that would act on every thread. */
#define IN_CHILD __attribute__((no_sanitize("address", "undefined")))

IN_CHILD static bool arrange_descriptors(const int *fds)
{
    int moved[SANDBOX_FD_COUNT];
    for (int i = 0; i < SANDBOX_FD_COUNT; i++)
        moved[i] = fcntl(fds[i], F_DUPFD, SANDBOX_FD_COUNT);
    for (int i = 0; i < SANDBOX_FD_COUNT; i++)
        if (dup2(moved[i], i) < 0)
            return false;
    return syscall(SYS_close_range, SANDBOX_FD_COUNT, ~0U, 0) == 0;
}

IN_CHILD static void reset_signals(void)
{
    static const uint64_t nothing[4]; /* as an action, the default; as a set, empty */
    for (int signal = 1; signal < NSIG; signal++)
        syscall(SYS_rt_sigaction, signal, nothing, NULL, sizeof *nothing);
    syscall(SYS_rt_sigprocmask, SIG_SETMASK, nothing, NULL, sizeof *nothing);
}

IN_CHILD static bool keep_to(int cpu)
{
    cpu_set_t set = {0};
    CPU_SET(cpu, &set);
    return sched_setaffinity(0, sizeof set, &set) == 0;
}

IN_CHILD static bool leave_root(void)
{
    return syscall(SYS_setgroups, 0, NULL) == 0 && syscall(SYS_setresgid, NOBODY, NOBODY, NOBODY) == 0 &&
           syscall(SYS_setresuid, NOBODY, NOBODY, NOBODY) == 0;
}

IN_CHILD static int become(void *context)
{
    struct spawn *spawn = context;
    setsid();
    umask(022);
    reset_signals();
    if (!arrange_descriptors(spawn->fds) || chdir("/") != 0)
        spawn->failed_step = "pass descriptors to";
    else if (spawn->cpu >= 0 && !keep_to(spawn->cpu))
        spawn->failed_step = "choose a core for";
    else if (geteuid() == 0 && !leave_root())
        spawn->failed_step = "become the user nobody for";
    else if (execve(spawn->argv[0], spawn->argv, (char *[]){NULL}) != 0)
        spawn->failed_step = "start";
    spawn->failed_errno = errno;
    return 127;
}

pid_t spawn_confined(char *const *argv, const int fds[SANDBOX_FD_COUNT], int cpu, struct error *error)
{
    _Alignas(16) char stack[STACK_BYTES];
    struct spawn spawn = {.argv = argv, .fds = fds, .cpu = cpu};
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before); /* or a handler of the judge's might run in the child */
    const pid_t pid = clone(become, stack + sizeof stack, CLONE_VM | CLONE_VFORK | SIGCHLD, &spawn);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (pid > 0 && !spawn.failed_step)
        return pid;
    if (pid > 0) {
        waitpid(pid, NULL, 0);
        errno = spawn.failed_errno;
    }
    error_errno(error, "cannot %s %s", spawn.failed_step ?: "start", argv[0]);
    return -1;
}

bool spawn_can_enter(const char *folder)
{
    if (geteuid() != 0)
        return true;
    struct stat status;
    if (stat(folder, &status) != 0)
        return false;
    const mode_t needed = status.st_uid == NOBODY ? S_IXUSR : status.st_gid == NOBODY ? S_IXGRP : S_IXOTH;
    g_autofree char *parent = g_path_get_dirname(folder);
    return (status.st_mode & needed) && (strcmp(parent, folder) == 0 || spawn_can_enter(parent));
}
