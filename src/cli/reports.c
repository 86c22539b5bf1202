#include "base/atomic_file.h"
#include "cli/cli.h"
#include "store/store.h"

#include <errno.h>
#include <unistd.h>

static size_t count_destinations(const struct invocation *invocation)
{
    return invocation->outputs ? g_strv_length(invocation->outputs) : 1;
}

/* NULL is standard output. */
static const char *destination(const struct invocation *invocation, size_t index)
{
    return invocation->outputs && strcmp(invocation->outputs[index], "-") != 0
               ? invocation->outputs[index]
               : NULL;
}

static bool is_stream(const char *path)
{
    return !path || atomic_file_is_stream(path);
}

/* Asked before the work and after it, when the files that a folder held are known too. */
static bool check_nothing_is_lost(const struct invocation *invocation, GError **error)
{
    for (size_t index = 0; index < count_destinations(invocation); index++) {
        const char *path = destination(invocation, index);
        if (is_stream(path)) {
            continue;
        }
        if (store_owns(invocation->load.store, path)) {
            return FAIL(error, ERROR_USAGE,
                        "%s: that file belongs to a store of baselines; write the report elsewhere",
                        path);
        }
        if (inputs_include(&invocation->inputs, path)) {
            return FAIL(error, ERROR_USAGE, "%s: the report would replace its own source", path);
        }
    }
    return true;
}

bool reports_check(const struct invocation *invocation, enum report_subject subject, GError **error)
{
    if (!check_nothing_is_lost(invocation, error)) {
        return false;
    }
    for (size_t index = 0; index < count_destinations(invocation); index++) {
        const char *path = destination(invocation, index);
        const struct format *format = format_find(invocation->format, path, subject, error);
        if (!format) {
            return false;
        }
        if (format->binary && !path && isatty(STDOUT_FILENO)) {
            return FAIL(error, ERROR_USAGE, "%s is not for a terminal; write it to a file with -o",
                        format->name);
        }
    }
    return true;
}

bool path_is_within(const char *path, const char *folder)
{
    g_autofree char *inner = g_canonicalize_filename(path, NULL);
    g_autofree char *outer = g_canonicalize_filename(folder, NULL);
    struct span rest = span_of(inner);
    return span_strip_prefix(&rest, outer) && (rest.length == 0 || span_starts(rest, "/"));
}

bool reports_check_writable(const struct invocation *invocation, GError **error)
{
    for (size_t index = 0; index < count_destinations(invocation); index++) {
        const char *path = destination(invocation, index);
        if (!path || access(path, F_OK) == 0) {
            continue;
        }
        g_autofree char *folder = g_path_get_dirname(path);
        bool comes_with_logs = invocation->logs && path_is_within(invocation->logs, folder);
        if (!comes_with_logs && access(folder, W_OK) != 0) {
            return FAIL_ERRNO(error, path);
        }
    }
    return check_nothing_is_lost(invocation, error);
}

static bool write_one(struct invocation *invocation, struct report report, const char *path,
                      struct atomic_file *file, GError **error)
{
    const struct format *format =
        format_find(invocation->format, path, report_subject(&report), error);
    if (!path) {
        if (isatty(STDOUT_FILENO)) {
            progress_stop(&invocation->progress);
        }
        report.width = console_width(stdout);
        report.colour = console_has_colour(stdout);
        return format && report_write(&report, format, stdout, "standard output", error);
    }
    return format && atomic_file_open(file, path, error) &&
           report_write(&report, format, file->file, path, error) && atomic_file_close(file, error);
}

static bool write_files(struct invocation *invocation, struct report report, GError **error)
{
    size_t count = count_destinations(invocation);
    g_autofree struct atomic_file *files = g_new0(struct atomic_file, count);
    bool written = true;
    for (size_t index = 0; written && index < count; index++) {
        const char *path = destination(invocation, index);
        written = is_stream(path) || write_one(invocation, report, path, &files[index], error);
    }
    for (size_t index = 0; index < count; index++) {
        written = written && atomic_file_commit(&files[index], error);
        atomic_file_release(&files[index]);
    }
    return written;
}

/* A reader that has seen enough, as `head` has, changes neither the files nor the verdict. */
static bool write_streams(struct invocation *invocation, struct report report, GError **error)
{
    bool written = true;
    for (size_t index = 0; written && index < count_destinations(invocation); index++) {
        const char *path = destination(invocation, index);
        struct atomic_file file = {0};
        written = !is_stream(path) || write_one(invocation, report, path, &file, error) ||
                  error_forgive(error, ERROR_CLOSED);
        atomic_file_release(&file);
    }
    return written;
}

bool reports_write(struct invocation *invocation, struct report report, GError **error)
{
    report.all = invocation->all;
    report.table = invocation->report_table;
    invocation->progress.activity = "writing";
    bool written = check_nothing_is_lost(invocation, error) &&
                   write_files(invocation, report, error) &&
                   write_streams(invocation, report, error);
    progress_stop(&invocation->progress);
    return written;
}
