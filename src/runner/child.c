#include "runner/child.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

enum {
    BLOCK_SIZE = 64 << 10,
    TICK_MILLISECONDS = 100,
    TICK = TICK_MILLISECONDS * G_TIME_SPAN_MILLISECOND,
    FIRST_NAP = 200,                    /* microseconds */
    TERM_TIME = 2 * G_TIME_SPAN_SECOND, /* for a launcher to pass SIGTERM on */
    LAG_TIME = 2 * G_TIME_SPAN_SECOND,  /* for output that follows the child's end */
    KILL_TIME = 5 * G_TIME_SPAN_SECOND, /* a process stuck in a driver may never die */
};

struct child {
    pid_t pid;
    volatile pid_t *slot;
    int output; /* -1 after its end */
    bool ended;
    gint64 ended_at;
    struct child_end end;
    char buffer[BLOCK_SIZE];
};

/* Runs between fork() and exec(). */
static void set_up(void *data)
{
    const struct child *child = data;
    (void)setsid(); /* also takes the terminal away, so that nothing waits for a password */
    *child->slot = getpid();
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL); /* "killall -9 ctsdiff" takes the guard too */
#endif
    (void)signal(SIGXFSZ, SIG_DFL);
}

/* A pseudo-terminal that passes every byte on as it is. */
static bool open_terminal(int ends[2])
{
    ends[0] = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (ends[0] < 0) {
        return false;
    }
    char name[PATH_MAX];
    bool is_named = grantpt(ends[0]) == 0 && unlockpt(ends[0]) == 0 &&
                    ptsname_r(ends[0], name, sizeof name) == 0;
    ends[1] = is_named ? open(name, O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
    if (ends[1] < 0) {
        (void)close(ends[0]);
        return false;
    }
    struct termios mode = {0};
    cfmakeraw(&mode);
    mode.c_cflag |= CREAD;
    (void)cfsetspeed(&mode, B38400); /* a speed of 0 would hang up */
    (void)tcsetattr(ends[1], TCSANOW, &mode);
    return true;
}

struct child *child_start(const struct child_command *command, volatile pid_t *slot, GError **error)
{
    int ends[2];
    /* A chroot may have no terminals to give. */
    if (!(command->on_terminal && open_terminal(ends)) &&
        !g_unix_open_pipe(ends, FD_CLOEXEC, error)) {
        return NULL;
    }
    struct child *child = g_new0(struct child, 1);
    child->slot = slot;
    child->output = ends[0];
    bool started = g_spawn_async_with_fds(command->folder, command->words, command->environment,
                                          G_SPAWN_DO_NOT_REAP_CHILD, set_up, child, &child->pid, -1,
                                          ends[1], ends[1], error);
    (void)close(ends[1]);
    if (!started) {
        *slot = 0;
        (void)close(ends[0]);
        g_clear_pointer(&child, g_free);
    }
    return child;
}

pid_t child_pid(const struct child *child)
{
    return child->pid;
}

/* This does not reap the child, so that no other group can get its number before the kill. */
static bool has_ended(struct child *child)
{
    siginfo_t info = {0};
    if (!child->ended && waitid(P_PID, (id_t)child->pid, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
        info.si_pid == child->pid) {
        child->ended = true;
        child->ended_at = g_get_monotonic_time();
        child->end = (struct child_end){info.si_code != CLD_EXITED, info.si_status};
    }
    return child->ended;
}

static bool wait_for_end(struct child *child, gint64 time)
{
    gint64 deadline = g_get_monotonic_time() + time;
    for (gulong nap = FIRST_NAP; !has_ended(child) && g_get_monotonic_time() < deadline;
         nap = MIN(nap * 2, TICK)) {
        g_usleep(nap);
    }
    return child->ended;
}

bool child_read(struct child *child, bool waits, struct span *block)
{
    int milliseconds = waits ? TICK_MILLISECONDS : 0;
    *block = span_of("");
    if (child->output < 0) {
        return !wait_for_end(child, milliseconds * G_TIME_SPAN_MILLISECOND);
    }
    /* What it left running may hold the pipe open, or be a launcher's filter that lags behind. */
    bool had_ended = has_ended(child);
    struct pollfd output = {.fd = child->output, .events = POLLIN};
    int ready = poll(&output, 1, milliseconds);
    if (ready <= 0) {
        return ready < 0 || !had_ended;
    }
    ssize_t length = read(child->output, child->buffer, sizeof child->buffer);
    bool is_end = length == 0 || (length < 0 && errno != EINTR);
    if (is_end || (had_ended && g_get_monotonic_time() - child->ended_at > LAG_TIME)) {
        (void)close(child->output);
        child->output = -1;
    }
    *block = (struct span){child->buffer, (size_t)MAX(length, 0)};
    return true;
}

struct child_end child_finish(struct child *child)
{
    if (child->output >= 0) {
        (void)close(child->output);
    }
    if (!has_ended(child)) {
        (void)kill(-child->pid, SIGTERM);
        (void)wait_for_end(child, TERM_TIME);
    }
    (void)kill(-child->pid, SIGKILL);
    struct child_end end = {true, SIGKILL};
    if (wait_for_end(child, KILL_TIME)) {
        end = child->end;
    }
    *child->slot = 0;
    (void)waitpid(child->pid, NULL, WNOHANG);
    g_free(child);
    return end;
}
