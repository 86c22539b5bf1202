#include "store/store.h"

#include "base/atomic_file.h"
#include "base/date.h"
#include "store/names.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    FOLDER_MODE = 0777
};

char *store_split_key(const char *key, const char **revision, GError **error)
{
    const char *at = strchr(key, '@');
    if (!at || at == key || at[1] == '\0') {
        error_set(error, ERROR_USAGE, "'%s' is not of the form DRIVER@REVISION", key);
        return NULL;
    }
    if (!g_utf8_validate(key, -1, NULL)) {
        error_set(error, ERROR_USAGE, "'%s' is not valid UTF-8", key);
        return NULL;
    }
    *revision = at + 1;
    return span_dup(span_between(key, at));
}

char *store_date(const char *text, GError **error)
{
    const char *problem = NULL;
    g_autoptr(GDateTime) time = text ? date_parse(text, &problem) : g_date_time_new_now_utc();
    if (!time) {
        error_set(error, ERROR_USAGE, "the date '%s' %s", text, problem);
    }
    return time ? date_format(time) : NULL;
}

const char *store_default_folder(void)
{
    const char *folder = g_getenv("CTSDIFF_BASELINES");
    return folder && *folder ? folder : "baselines";
}

static char *baseline_path(const char *store, const char *driver, const char *revision)
{
    g_autofree char *folder = names_path(store, driver, "");
    return names_path(folder, revision, BASELINE_ENDING);
}

char *store_expectations_path(const char *store, const char *driver)
{
    g_autofree char *folder = names_path(store, driver, "");
    return g_build_filename(folder, STORE_EXPECTATIONS, NULL);
}

char *store_find(const char *store, const char *key, GError **error)
{
    const char *revision = NULL;
    g_autofree char *driver = store_split_key(key, &revision, error);
    if (!driver) {
        return NULL;
    }
    char *path = NULL;
    if (strcmp(revision, REVISION_LATEST) == 0) {
        struct store_listing listing;
        if (store_list(store, driver, &listing, error) && listing.entries.count > 0) {
            path = g_strdup(ARRAY_LAST(listing.entries)->path);
        }
        store_listing_release(&listing);
    } else {
        path = baseline_path(store, driver, revision);
        if (access(path, F_OK) != 0 && errno != EACCES) {
            g_clear_pointer(&path, g_free);
        }
    }
    if (!path) { /* an error of the listing stands, since it was set first */
        store_fail_unknown(store, driver, key, error);
    }
    return path;
}

struct run *store_load(const char *store, const char *key, const struct limits *limits, char **path,
                       GError **error)
{
    struct run *run = NULL;
    *path = NULL;
    /* The latest one may be removed before it is opened. The one before it is then the latest. */
    do {
        g_free(*path);
        *path = store_find(store, key, error);
        struct baseline_request request = {*path, BASELINE_WHOLE, limits, NULL};
        run = *path ? baseline_load(&request, error) : NULL;
    } while (error_forgive(error, ERROR_MISSING));
    return run;
}

bool store_check_save(const char *store, const struct save_request *request, GError **error)
{
    const char *revision = NULL;
    g_autofree char *driver = store_split_key(request->key, &revision, error);
    g_autofree char *date = store_date(request->date, error);
    if (!driver || !date) {
        return false;
    }
    if (strcmp(revision, REVISION_LATEST) == 0) {
        return FAIL(error, ERROR_USAGE,
                    "'%s' stands for the newest baseline; save under the real revision",
                    REVISION_LATEST);
    }
    g_autofree char *path = baseline_path(store, driver, revision);
    return request->replace || access(path, F_OK) != 0 ||
           FAIL(error, ERROR_USAGE, "%s: %s exists already; use --force to replace it", path,
                request->key);
}

static bool write_baseline(const char *path, const struct baseline_label *label,
                           const struct run *run, GError **error)
{
    /* A damaged baseline may be replaced too; it only has no times to keep. */
    g_autoptr(owned_run) replaced = baseline_load(
        &(struct baseline_request){path, BASELINE_STATUSES, &LIMITS_DEFAULT, NULL}, NULL);
    if (replaced) {
        run_finish(replaced);
    }
    struct atomic_file file;
    bool saved = atomic_file_open(&file, path, error);
    if (saved) {
        struct output output = output_make(file.file, path);
        baseline_write(run, label, replaced, &output);
        saved = output_finish(&output, error) && atomic_file_close(&file, error) &&
                atomic_file_commit(&file, error);
    }
    atomic_file_release(&file);
    return saved;
}

static bool make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, FOLDER_MODE) == 0 || FAIL_ERRNO(error, path);
}

int store_lock(const char *store)
{
    int lock = open(store, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (lock >= 0) {
        (void)flock(lock, LOCK_EX);
    }
    return lock;
}

void store_unlock(int lock)
{
    if (lock >= 0) {
        (void)close(lock);
    }
}

bool store_save(const char *store, const struct save_request *request, const struct run *run,
                GError **error)
{
    const char *revision = NULL;
    g_autofree char *driver = store_split_key(request->key, &revision, error);
    g_autofree char *date = store_date(request->date, error);
    if (!driver || !date || !run_check_device(run, error) || !run_check_whole(run, false, error) ||
        !make_folder(store, error)) {
        return false;
    }
    int lock = store_lock(store);
    g_autofree char *folder = names_path(store, driver, "");
    bool saved = store_check_save(store, request, error) && make_folder(folder, error);
    if (saved) {
        g_autofree char *path = names_path(folder, revision, BASELINE_ENDING);
        saved = write_baseline(path, &(struct baseline_label){driver, revision, date}, run, error);
    }
    if (!saved) {
        (void)rmdir(folder); /* succeeds only if it is empty */
    }
    store_unlock(lock);
    return saved;
}

bool store_remove(const char *store, const char *key, GError **error)
{
    int lock = store_lock(store);
    g_autofree char *path = store_find(store, key, error);
    bool removed = path && (unlink(path) == 0 || FAIL_ERRNO(error, path));
    if (removed) {
        g_autofree char *folder = g_path_get_dirname(path);
        (void)rmdir(folder); /* succeeds only if it is empty */
    }
    store_unlock(lock);
    return removed;
}
