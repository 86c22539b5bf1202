#include "runner/kernel_log.h"

#include "parse/messages/groups.h"
#include "runner/session.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    MOST_BLOCKS = 16,       /* at a time, so that a flood cannot keep the suite waiting */
    LONGEST_LINE = 4 << 10, /* the kernel's own limit is lower */
    MOST_FAULT_BYTES = 1 << 20,
};

struct kernel_log {
    const struct session *session;
    struct child *child;
    char *path;
    int file;
    uint64_t room;      /* bytes that the file may still take */
    GString *line;      /* that is not complete yet */
    GString *last_line; /* says why, if the command ends */
    GString *faults;    /* whole lines that wait for their place */
    GString *merged;
    bool suite_is_in_line;
};

struct kernel_log *kernel_log_start(struct session *session, GError **error)
{
    g_autofree char *path = g_build_filename(session->options->logs, JOURNAL_KERNEL_LOG, NULL);
    int file = run_folder_open_log(&session->folder, path, O_APPEND, error);
    if (file < 0) {
        return NULL;
    }
    const char *words[] = {"/bin/sh", "-c", session->options->setup.kernel_log, NULL};
    struct child *child =
        child_start(&(struct child_command){.words = (char **)words}, session->guard.groups, error);
    if (!child) {
        (void)close(file);
        return NULL;
    }
    struct kernel_log *log = g_new(struct kernel_log, 1);
    *log = (struct kernel_log){.session = session,
                               .child = child,
                               .path = g_steal_pointer(&path),
                               .file = file,
                               .room = session->options->parse->limits.bytes,
                               .line = g_string_new(NULL),
                               .last_line = g_string_new(NULL),
                               .faults = g_string_new(NULL),
                               .merged = g_string_new(NULL)};
    return log;
}

void kernel_log_stop(struct kernel_log *log)
{
    (void)child_finish(log->child);
    (void)close(log->file); /* no result depends on it */
    g_free(log->path);
    g_string_free(log->line, TRUE);
    g_string_free(log->last_line, TRUE);
    g_string_free(log->faults, TRUE);
    g_string_free(log->merged, TRUE);
    g_free(log);
}

static void take_lines(struct kernel_log *log, struct span block)
{
    while (block.length > 0) {
        struct span part;
        bool ends_line = span_split(block, "\n", &part, &block);
        span_append(log->line, span_take(part, LONGEST_LINE - log->line->len));
        if (!ends_line) {
            return;
        }
        struct span line = span_trim(span_of_string(log->line));
        (void)span_strip_suffix(&line, "\r");
        if (log->faults->len < MOST_FAULT_BYTES &&
            message_rules_see_kernel_fault(log->session->parser.message_rules, line)) {
            span_append(log->faults, line);
            g_string_append_c(log->faults, '\n');
        }
        string_set(log->last_line, line);
        string_clear(log->line);
    }
}

bool kernel_log_read(struct kernel_log *log, bool waits, GError **error)
{
    for (int count = 0; count < MOST_BLOCKS; count++) {
        struct span block;
        if (!child_read(log->child, waits, &block)) {
            return FAIL(error, ERROR_SYSTEM,
                        "--kernel-log: the command must go on printing, as 'dmesg --follow-new' "
                        "does, but it has ended%s%s",
                        log->last_line->len > 0 ? ": " : "", log->last_line->str);
        }
        if (block.length == 0) {
            break;
        }
        struct span kept = span_take(block, (size_t)MIN(log->room, block.length));
        log->room -= kept.length;
        if (!run_folder_write(log->file, kept)) {
            return FAIL_ERRNO(error, log->path);
        }
        take_lines(log, block);
    }
    return true;
}

void kernel_log_begin_suite(struct kernel_log *log)
{
    string_clear(log->faults);
    log->suite_is_in_line = false;
}

struct span kernel_log_merge(struct kernel_log *log, struct span output, bool is_last)
{
    size_t line_end = span_find(output, "\n");
    bool has_line_start = !log->suite_is_in_line || line_end != SPAN_NOT_FOUND;
    if (log->faults->len > 0 && (has_line_start || is_last)) {
        struct span before =
            has_line_start ? span_take(output, log->suite_is_in_line ? line_end + 1 : 0) : output;
        string_set(log->merged, before);
        g_string_append(log->merged, has_line_start ? "" : "\n");
        span_append(log->merged, span_of_string(log->faults));
        span_append(log->merged, span_drop(output, before.length));
        string_clear(log->faults);
        output = span_of_string(log->merged);
    }
    if (output.length > 0) {
        log->suite_is_in_line = span_last(output) != '\n';
    }
    return output;
}
