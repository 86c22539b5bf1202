#include "runner/run_folder.h"

#include "base/date.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    SECONDS_DIGITS = 12, /* with more, 0.1 is written as 0.10000000000000001 */
    MILLISECONDS = 1000,
};

json_t *record_words(char **words)
{
    json_t *array = json_array();
    for (char **word = words; word && *word; word++) {
        codec_append(array, codec_text(*word));
    }
    return array;
}

json_t *record_seconds(double seconds)
{
    return json_real(round(seconds * MILLISECONDS) / MILLISECONDS);
}

json_t *record_range(struct case_range range)
{
    return json_pack("[II]", (json_int_t)range.first, (json_int_t)range.count);
}

/*
 * Logs that are there already would be read as part of the new run. An empty one is allowed: the
 * shell makes it when the run's own output is redirected there.
 */
static bool check_no_logs(const char *directory, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(directory, 0, NULL);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries)) {
        g_autofree char *path = g_build_filename(directory, name, NULL);
        struct stat status;
        if (g_str_has_suffix(name, ".log") && stat(path, &status) == 0 && status.st_size > 0) {
            return FAIL(error, ERROR_USAGE,
                        "%s: it holds %s, but no run to go on with; give --logs a new folder",
                        directory, name);
        }
    }
    return true;
}

static bool read_journal(struct run_folder *folder, GError **error)
{
    folder->journal = journal_read_file(folder->path, error);
    off_t size = lseek(folder->descriptor, 0, SEEK_END);
    char last = '\n';
    if (folder->journal && size > 0 && pread(folder->descriptor, &last, 1, size - 1) != 1) {
        return FAIL_ERRNO(error, folder->path);
    }
    folder->ends_in_cut_line = last != '\n';
    return folder->journal != NULL;
}

bool run_folder_open(struct run_folder *folder, const char *directory, GError **error)
{
    *folder = (struct run_folder){.directory = directory,
                                  .path = g_build_filename(directory, JOURNAL_NAME, NULL),
                                  .descriptor = -1};
    g_mutex_init(&folder->mutex);
    if (g_mkdir_with_parents(directory, 0777) != 0) {
        return FAIL_ERRNO(error, directory);
    }
    folder->descriptor = open(folder->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (folder->descriptor < 0) {
        return FAIL_ERRNO(error, folder->path);
    }
    if (flock(folder->descriptor, LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK
                   ? FAIL(error, ERROR_USAGE, "%s: another run is using this folder", directory)
                   : FAIL_ERRNO(error, folder->path);
    }
    return read_journal(folder, error) &&
           (folder->journal->head || check_no_logs(directory, error));
}

void run_folder_close(struct run_folder *folder)
{
    if (!folder->path) {
        return;
    }
    if (folder->descriptor >= 0) {
        /* A run that was refused leaves nothing that would spoil the folder as a source. */
        if (folder->journal && lseek(folder->descriptor, 0, SEEK_END) == 0) {
            (void)unlink(folder->path);
        }
        (void)close(folder->descriptor); /* what had to last was synced */
    }
    journal_free(folder->journal);
    g_mutex_clear(&folder->mutex);
    g_free(folder->path);
}

json_t *record_run_event(const char *event)
{
    json_t *record = json_object();
    codec_put_text(record, "event", event);
    return record;
}

json_t *record_event(const char *event, size_t row)
{
    json_t *record = record_run_event(event);
    codec_put_count(record, "row", row + 1);
    return record;
}

json_t *record_end_event(size_t row, enum journal_end end, const char *cause)
{
    json_t *record = record_event("end", row);
    codec_put_text(record, "how", journal_end_name(end));
    if (cause) {
        codec_put_text(record, "cause", cause);
    }
    return record;
}

bool run_folder_write(int descriptor, struct span bytes)
{
    while (bytes.length > 0) {
        ssize_t written = write(descriptor, bytes.data, bytes.length);
        if (written < 0 && errno != EINTR) {
            return false;
        }
        bytes = span_drop(bytes, (size_t)MAX(written, 0));
    }
    return true;
}

static void write_record(struct run_folder *folder, json_t *record)
{
    char *text = json_dumps(record, JSON_REAL_PRECISION(SECONDS_DIGITS));
    g_autofree char *line = g_strconcat(folder->ends_in_cut_line ? "\n" : "", text, "\n", NULL);
    free(text);
    folder->ends_in_cut_line = false;
    if (!run_folder_write(folder->descriptor, span_of(line))) {
        folder->failure = errno;
    }
}

bool run_folder_append(struct run_folder *folder, json_t *record, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = date_format(now);
    codec_put_text(record, "time", time);
    g_mutex_lock(&folder->mutex);
    if (folder->failure == 0 && !journal_apply(folder->journal, record)) {
        folder->failure = EINVAL;
    }
    if (folder->failure == 0) {
        write_record(folder, record);
    }
    int failure = folder->failure;
    g_mutex_unlock(&folder->mutex);
    json_decref(record);
    return failure == 0 || FAIL(error, ERROR_SYSTEM, "%s: %s", folder->path, g_strerror(failure));
}

bool run_folder_commit(struct run_folder *folder, json_t *record, GError **error)
{
    return run_folder_append(folder, record, error) &&
           (fdatasync(folder->descriptor) == 0 || FAIL_ERRNO(error, folder->path));
}

int run_folder_open_log(const struct run_folder *folder, const char *path, int mode, GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | mode | O_CLOEXEC, 0666);
    if (descriptor < 0) {
        (void)FAIL_ERRNO(error, path);
        return -1;
    }
    int directory = open(folder->directory, O_RDONLY | O_CLOEXEC);
    if (directory >= 0) {
        (void)fsync(directory); /* some file systems cannot, and need not */
        (void)close(directory);
    }
    return descriptor;
}
