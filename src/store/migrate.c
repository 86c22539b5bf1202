/* Gives a baseline as the text of the current format version, which is what can be spliced. */
#include "store/baseline.h"

#include <errno.h>

static GBytes *read_bytes(const char *path, GError **error)
{
    char *text = NULL;
    gsize length = 0;
    g_autoptr(GError) problem = NULL;
    if (!g_file_get_contents(path, &text, &length, &problem)) {
        error_set(error, ERROR_SYSTEM, "%s", problem->message);
        return NULL;
    }
    return g_bytes_new_take(text, length);
}

static GBytes *write_bytes(struct run *run, const char *path, GError **error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *file = open_memstream(&text, &length);
    if (!file) {
        (void)FAIL_ERRNO(error, path);
        return NULL;
    }
    run_finish(run);
    struct output output = output_make(file, path);
    baseline_write(
        run, &(struct baseline_label){run->driver->text, run->revision->text, run->date->text},
        NULL, &output);
    bool written = output_finish(&output, error);
    written = (fclose(file) == 0 || FAIL_ERRNO(error, path)) && written;
    g_autoptr(GBytes) bytes = g_bytes_new_with_free_func(text, length, free, text);
    return written ? g_steal_pointer(&bytes) : NULL;
}

static struct run *read_run(GBytes *bytes, const struct baseline_request *request, GError **error)
{
    FILE *file = fmemopen((void *)g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), "r");
    if (!file) {
        (void)FAIL_ERRNO(error, request->name);
        return NULL;
    }
    struct run *run = baseline_read(file, request, error);
    (void)fclose(file); /* it was only read */
    return run;
}

struct run *baseline_load_current(const char *path, enum baseline_depth depth,
                                  const struct limits *limits, GBytes **text, bool *migrated,
                                  GError **error)
{
    uint64_t version = 0;
    struct baseline_request request = {path, BASELINE_WHOLE, limits, &version};
    g_autoptr(owned_run) run = baseline_load(&request, error);
    if (!run) {
        return NULL;
    }
    *migrated = version < BASELINE_VERSION;
    *text = *migrated ? write_bytes(run, path, error) : read_bytes(path, error);
    /* Line numbers must be those of the text in hand, whatever became of the file. */
    request.depth = depth;
    return *text ? read_run(*text, &request, error) : NULL;
}
