#include "runner/guard.h"

#include <errno.h>
#include <glib-unix.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* Only what is safe after fork() in a program with threads. */
static _Noreturn void stand_guard(const struct guard *guard, int watched)
{
    (void)close(guard->lifeline);
    (void)setsid(); /* out of reach of a signal to the run's whole group */
    sigset_t all;
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, NULL);
    char byte = 0;
    while (read(watched, &byte, 1) < 0 && errno == EINTR) {
    }
    for (size_t slot = 0; slot < guard->slots; slot++) {
        pid_t group = guard->groups[slot];
        if (group > 0) {
            (void)kill(-group, SIGKILL);
        }
    }
    _exit(0);
}

bool guard_start(struct guard *guard, size_t slots, GError **error)
{
    *guard = (struct guard){.lifeline = -1, .slots = slots};
    void *shared = mmap(NULL, slots * sizeof(pid_t), PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        return FAIL_ERRNO(error, "cannot start a process");
    }
    guard->groups = shared;
    int ends[2];
    if (!g_unix_open_pipe(ends, FD_CLOEXEC, NULL)) {
        return FAIL_ERRNO(error, "cannot start a process");
    }
    guard->lifeline = ends[1];
    guard->pid = fork();
    if (guard->pid == 0) {
        stand_guard(guard, ends[0]);
    }
    bool started = guard->pid > 0 || FAIL_ERRNO(error, "cannot start a process");
    (void)close(ends[0]);
    return started;
}

void guard_stop(struct guard *guard)
{
    if (!guard->groups) {
        return;
    }
    if (guard->lifeline >= 0) {
        (void)close(guard->lifeline);
    }
    while (guard->pid > 0 && waitpid(guard->pid, NULL, 0) < 0 && errno == EINTR) {
    }
    (void)munmap((void *)guard->groups, guard->slots * sizeof(pid_t));
}
