#include "runner/logbook.h"

#include "base/date.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ANY_ACCESS = 0777, /* less the umask */
    ANY_READ_WRITE = 0666,
    SECONDS_DIGITS = 12, /* with more, 0.1 is written as 0.10000000000000001 */
    MILLISECONDS = 1000,
};

json_t *logbook_text(const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    return valid ? json_string(valid) : json_null();
}

json_t *logbook_texts(char *const *texts, size_t count)
{
    json_t *array = json_array();
    for (size_t index = 0; index < count; index++) {
        codec_append(array, logbook_text(texts[index]));
    }
    return array;
}

json_t *logbook_seconds(double seconds)
{
    return json_real(round(seconds * MILLISECONDS) / MILLISECONDS);
}

/* They would be read as part of the new run. An empty one is where its console is being saved. */
static bool check_no_logs(const char *folder, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries)) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        struct stat status;
        if (g_str_has_suffix(name, ".log") && stat(path, &status) == 0 && status.st_size > 0) {
            return FAIL(error, ERROR_USAGE,
                        "%s: it holds %s, but no run to go on with; give --logs a new folder",
                        folder, name);
        }
    }
    return true;
}

static bool read_journal(struct logbook *logbook, GError **error)
{
    struct stream stream;
    if (!stream_open(&stream, logbook->path, error)) {
        return false;
    }
    logbook->journal = journal_read(&stream, error);
    stream_close(&stream);
    off_t size = lseek(logbook->descriptor, 0, SEEK_END);
    char last = '\n';
    if (logbook->journal && size > 0 && pread(logbook->descriptor, &last, 1, size - 1) != 1) {
        return FAIL_ERRNO(error, logbook->path);
    }
    logbook->ends_in_cut_line = last != '\n';
    return logbook->journal != NULL;
}

bool logbook_open(struct logbook *logbook, const char *folder, GError **error)
{
    *logbook = (struct logbook){
        .folder = folder, .path = g_build_filename(folder, JOURNAL_NAME, NULL), .descriptor = -1};
    g_mutex_init(&logbook->mutex);
    if (g_mkdir_with_parents(folder, ANY_ACCESS) != 0) {
        return FAIL_ERRNO(error, folder);
    }
    if (!g_file_test(logbook->path, G_FILE_TEST_EXISTS) && !check_no_logs(folder, error)) {
        return false;
    }
    logbook->descriptor =
        open(logbook->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, ANY_READ_WRITE);
    if (logbook->descriptor < 0) {
        return FAIL_ERRNO(error, logbook->path);
    }
    if (flock(logbook->descriptor, LOCK_EX | LOCK_NB) != 0) {
        return errno == EWOULDBLOCK
                   ? FAIL(error, ERROR_USAGE, "%s: another run is using this folder", folder)
                   : FAIL_ERRNO(error, logbook->path);
    }
    return read_journal(logbook, error) && (logbook->journal->head || check_no_logs(folder, error));
}

void logbook_close(struct logbook *logbook)
{
    if (!logbook->path) {
        return;
    }
    if (logbook->descriptor >= 0) {
        /* A run that was refused leaves nothing that would spoil the folder as a source. */
        if (logbook->journal && lseek(logbook->descriptor, 0, SEEK_END) == 0) {
            (void)unlink(logbook->path);
        }
        (void)close(logbook->descriptor); /* what had to last was synced */
    }
    journal_free(logbook->journal);
    g_mutex_clear(&logbook->mutex);
    g_free(logbook->path);
}

json_t *logbook_event(const char *event, size_t row)
{
    json_t *record = json_object();
    codec_put(record, "event", logbook_text(event));
    codec_put_count(record, "row", row + 1);
    return record;
}

json_t *logbook_end_event(size_t row, enum journal_end end, const char *cause)
{
    json_t *record = logbook_event("end", row);
    codec_put(record, "how", logbook_text(journal_end_name(end)));
    if (cause) {
        codec_put(record, "cause", logbook_text(cause));
    }
    return record;
}

bool logbook_write(int descriptor, struct span bytes)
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

static void write_record(struct logbook *logbook, json_t *record)
{
    char *text = json_dumps(record, JSON_REAL_PRECISION(SECONDS_DIGITS));
    g_autofree char *line = g_strconcat(logbook->ends_in_cut_line ? "\n" : "", text, "\n", NULL);
    free(text);
    logbook->ends_in_cut_line = false;
    if (!logbook_write(logbook->descriptor, span_of(line))) {
        logbook->failure = errno;
    }
}

bool logbook_append(struct logbook *logbook, json_t *record, GError **error)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *time = date_format(now);
    codec_put(record, "time", logbook_text(time));
    g_mutex_lock(&logbook->mutex);
    if (logbook->failure == 0 && !journal_apply(logbook->journal, record)) {
        logbook->failure = EINVAL;
    }
    if (logbook->failure == 0) {
        write_record(logbook, record);
    }
    int failure = logbook->failure;
    g_mutex_unlock(&logbook->mutex);
    json_decref(record);
    return failure == 0 || FAIL(error, ERROR_SYSTEM, "%s: %s", logbook->path, g_strerror(failure));
}

bool logbook_commit(struct logbook *logbook, json_t *record, GError **error)
{
    return logbook_append(logbook, record, error) &&
           (fdatasync(logbook->descriptor) == 0 || FAIL_ERRNO(error, logbook->path));
}

int logbook_create_log(const struct logbook *logbook, const char *path, GError **error)
{
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, ANY_READ_WRITE);
    if (descriptor < 0) {
        (void)FAIL_ERRNO(error, path);
        return -1;
    }
    int folder = open(logbook->folder, O_RDONLY | O_CLOEXEC);
    if (folder >= 0) {
        (void)fsync(folder); /* some file systems cannot, and need not */
        (void)close(folder);
    }
    return descriptor;
}
