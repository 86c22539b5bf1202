#include "runner/launch.h"

#include <errno.h>
#include <signal.h>
#include <unistd.h>

enum {
    LONGEST_MARK = 40,
    LAST_BYTES = 400,     /* that are kept to say why a link failed */
    SIGNAL_STATUS = 128,  /* a shell adds it to the number of a signal */
    SCRIPT_SECONDS = 300, /* enough to checksum a compiler's libraries on a slow board */
};

enum stage {
    STAGE_CONNECTING,
    STAGE_RUNNING,
    STAGE_ENDED,
};

struct launch {
    struct child *child;
    bool remote;
    bool drained; /* the child ended by itself */
    enum stage stage;
    long leader;
    int status;
    GString *pending; /* may start with a mark that is not complete yet */
    GString *output;
    GString *last; /* the end of all that came, with the complaints of ssh */
};

static struct launch *start(const struct launcher *launcher, const struct child_command *command,
                            volatile pid_t *slot, GError **error)
{
    struct child *child = child_start(command, slot, error);
    if (!child) {
        return NULL;
    }
    struct launch *launch = g_new(struct launch, 1);
    *launch = (struct launch){.child = child,
                              .remote = launcher->remote,
                              .leader = launcher->remote ? 0 : child_pid(child),
                              .pending = g_string_new(NULL),
                              .output = g_string_new(NULL),
                              .last = g_string_new(NULL)};
    return launch;
}

struct launch *launch_suite(const struct launcher *launcher, const char *executable,
                            const GPtrArray *args, volatile pid_t *slot, GError **error)
{
    /* Behind a launcher, the executable may be in a container or on another machine. */
    if (!launcher->words && access(executable, X_OK) != 0) {
        error_set(error, ERROR_SYSTEM, "%s", g_strerror(errno));
        return NULL;
    }
    g_auto(GStrv) words = launcher_words(launcher, executable, args);
    g_autofree char *folder = g_path_get_dirname(executable);
    struct child_command command = {.words = words};
    if (!launcher->remote) {
        command.folder = g_file_test(folder, G_FILE_TEST_IS_DIR) ? folder : NULL;
        command.environment = launcher->environment;
        command.on_terminal = true;
    }
    return start(launcher, &command, slot, error);
}

static void pass_on(struct launch *launch, struct span text)
{
    if (launch->stage == STAGE_RUNNING) {
        span_append(launch->output, text);
    }
    span_append(launch->last, text);
    if (launch->last->len > LAST_BYTES) {
        g_string_erase(launch->last, 0, (gssize)(launch->last->len - LAST_BYTES));
    }
}

static bool read_mark(struct launch *launch, struct span mark)
{
    if (launch->stage == STAGE_CONNECTING && span_strip_prefix(&mark, MARK_BEGIN)) {
        launch->leader = (long)span_to_integer(mark);
        launch->stage = STAGE_RUNNING;
        return true;
    }
    if (launch->stage == STAGE_RUNNING && span_strip_prefix(&mark, MARK_END)) {
        launch->status = (int)(span_to_integer(mark) & UINT8_MAX);
        launch->stage = STAGE_ENDED;
        return true;
    }
    return false;
}

/* Moves what the command printed between the two marks from `pending` to `output`. */
static void take_out_marks(struct launch *launch)
{
    struct span rest = span_of_string(launch->pending);
    while (rest.length > 0) {
        const char *found = memchr(rest.data, MARK_BYTE, rest.length);
        struct span text = found ? span_between(rest.data, found) : rest;
        pass_on(launch, text);
        rest = span_drop(rest, text.length);
        struct span mark;
        struct span after;
        bool is_line = span_split(span_take(rest, LONGEST_MARK), "\n", &mark, &after);
        if (!is_line && rest.length < LONGEST_MARK) {
            break;
        }
        if (is_line && read_mark(launch, span_drop(mark, 1))) {
            rest = span_drop(rest, mark.length + 1);
        } else {
            pass_on(launch, span_take(rest, 1));
            rest = span_drop(rest, 1);
        }
    }
    g_string_erase(launch->pending, 0, (gssize)(launch->pending->len - rest.length));
}

bool launch_read(struct launch *launch, struct span *block)
{
    /* ssh waits for whatever the suite left running with the terminal open. */
    if (launch->stage == STAGE_ENDED || !child_read(launch->child, true, block)) {
        launch->drained = true;
        *block = span_of("");
        return false;
    }
    if (launch->remote) {
        span_append(launch->pending, *block);
        string_clear(launch->output);
        take_out_marks(launch);
        *block = span_of_string(launch->output);
    }
    return true;
}

long launch_leader(const struct launch *launch)
{
    return launch->leader;
}

static enum link_state fail_link(const struct launch *launch, GError **error)
{
    g_autofree char *last =
        g_strchomp(g_utf8_make_valid(launch->last->str, (gssize)launch->last->len));
    const char *line_end = strrchr(last, '\n');
    const char *line = line_end ? line_end + 1 : last;
    if (launch->stage == STAGE_CONNECTING) {
        error_set(error, ERROR_SYSTEM, "cannot reach the board%s%s", *line ? ": " : "", line);
        return LINK_NEVER_MADE;
    }
    error_set(error, ERROR_SYSTEM, "the link to the board was lost");
    return LINK_LOST;
}

enum link_state launch_finish(struct launch *launch, struct child_end *end, GError **error)
{
    *end = child_finish(launch->child);
    enum link_state state = LINK_HELD;
    if (launch->stage == STAGE_ENDED) {
        bool signalled = launch->status > SIGNAL_STATUS && launch->status < SIGNAL_STATUS + NSIG;
        *end = (struct child_end){signalled, launch->status - (signalled ? SIGNAL_STATUS : 0)};
    } else if (launch->remote && (launch->drained || launch->stage == STAGE_CONNECTING)) {
        state = fail_link(launch, error);
    }
    g_string_free(launch->pending, TRUE);
    g_string_free(launch->output, TRUE);
    g_string_free(launch->last, TRUE);
    g_free(launch);
    return state;
}

char *launch_script(const struct launcher *launcher, const char *script, volatile pid_t *slot,
                    const atomic_int *stop, GError **error)
{
    g_auto(GStrv) words = launcher_script_words(launcher, script);
    struct launch *launch = start(launcher, &(struct child_command){.words = words}, slot, error);
    if (!launch) {
        return NULL;
    }
    g_autoptr(GString) output = g_string_new(NULL);
    g_autoptr(GTimer) timer = g_timer_new();
    struct span block;
    while (!*stop && g_timer_elapsed(timer, NULL) < SCRIPT_SECONDS && launch_read(launch, &block)) {
        span_append(output, block);
    }
    bool answered = launch->drained;
    bool stopped = *stop;
    struct child_end end;
    if (launch_finish(launch, &end, stopped ? NULL : error) != LINK_HELD || stopped) {
        return NULL;
    }
    if (!answered) {
        error_set(error, ERROR_SYSTEM, "the suites' machine gave no answer in %d s",
                  SCRIPT_SECONDS);
        return NULL;
    }
    return g_string_free(g_steal_pointer(&output), FALSE);
}
