#include "store/store.h"

#include "base/atomic_file.h"
#include "base/date.h"
#include "store/names.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    MOST_NAMES_IN_ERROR = 12,
    FOLDER_MODE = 0777,
};

bool store_key_parse(struct store_key *key, const char *text, GError **error)
{
    struct span driver;
    struct span revision;
    *key = (struct store_key){0};
    if (!span_split(span_of(text), "@", &driver, &revision) || !driver.length || !revision.length) {
        return FAIL(error, ERROR_USAGE, "'%s' is not of the form DRIVER@REVISION", text);
    }
    if (!g_utf8_validate(text, -1, NULL)) {
        return FAIL(error, ERROR_USAGE, "'%s' is not valid UTF-8", text);
    }
    *key = (struct store_key){span_dup(driver), span_dup(revision)};
    return true;
}

void store_key_release(struct store_key *key)
{
    g_free(key->driver);
    g_free(key->revision);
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
    return g_build_filename(folder, "expectations.csv", NULL);
}

/* The paths in `folder` that have the ending and are not hidden. A missing folder has none. */
static GPtrArray *list_folder(const char *folder, const char *ending, GError **error)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    if (!entries && errno != ENOENT && errno != ENOTDIR) {
        (void)FAIL_ERRNO(error, folder);
        return NULL;
    }
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries)) {
        if (*name != '.' && g_str_has_suffix(name, ending)) {
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    return paths;
}

static bool list_driver(const char *folder, struct store_listing *listing, GError **error)
{
    g_autoptr(GPtrArray) paths = list_folder(folder, BASELINE_ENDING, error);
    for (guint index = 0; paths && index < paths->len; index++) {
        struct store_entry entry = {0};
        struct baseline_request request = {paths->pdata[index], BASELINE_HEADER, &LIMITS_DEFAULT,
                                           NULL};
        GError *problem = NULL;
        g_autoptr(owned_run) run = baseline_load(&request, &problem);
        if (error_forgive(&problem, ERROR_MISSING)) { /* it was removed just now */
            continue;
        }
        if (!run) {
            g_propagate_error(error, problem);
            return false;
        }
        entry.path = g_strdup(request.name);
        entry.driver = g_strdup(run->driver->text);
        entry.revision = g_strdup(run->revision->text);
        entry.date = g_strdup(run->date->text);
        entry.device = g_strdup(run->device->text);
        (void)ARRAY_PUSH(listing->entries, entry);
    }
    return paths != NULL;
}

static int by_driver_and_date(const void *left, const void *right)
{
    const struct store_entry *a = left;
    const struct store_entry *b = right;
    int order = strcmp(a->driver, b->driver);
    order = order ? order : strcmp(a->date, b->date);
    return order ? order : strverscmp(a->path, b->path);
}

bool store_list(const char *store, const char *driver, struct store_listing *listing,
                GError **error)
{
    *listing = (struct store_listing){0};
    g_autofree char *only = driver ? names_path(store, driver, "") : NULL;
    g_autoptr(GPtrArray) folders = only ? NULL : list_folder(store, "", error);
    bool whole = only ? list_driver(only, listing, error) : folders != NULL;
    for (guint index = 0; whole && folders && index < folders->len; index++) {
        whole = list_driver(folders->pdata[index], listing, error);
    }
    ARRAY_SORT(listing->entries, by_driver_and_date);
    return whole;
}

static void entry_release(struct store_entry *entry)
{
    g_free(entry->path);
    g_free(entry->driver);
    g_free(entry->revision);
    g_free(entry->date);
    g_free(entry->device);
}

bool store_listing_count(struct store_listing *listing, GError **error)
{
    GError *problem = NULL;
    size_t kept = 0;
    ARRAY_EACH(struct store_entry, entry, listing->entries) {
        struct baseline_request request = {entry->path, BASELINE_STATUSES, &LIMITS_NONE, NULL};
        g_autoptr(owned_run) run = problem ? NULL : baseline_load(&request, &problem);
        if (run) {
            entry->totals = run_totals(run);
            listing->entries.items[kept++] = *entry;
        } else {
            (void)error_forgive(&problem, ERROR_MISSING);
            entry_release(entry);
        }
    }
    listing->entries.count = kept;
    if (problem) {
        g_propagate_error(error, problem);
    }
    return !problem;
}

void store_listing_release(struct store_listing *listing)
{
    ARRAY_EACH(struct store_entry, entry, listing->entries) {
        entry_release(entry);
    }
    ARRAY_RELEASE(listing->entries);
}

void store_fail_unknown(const char *store, const char *driver, const char *wanted, GError **error)
{
    struct store_listing listing;
    if (store_list(store, driver, &listing, NULL) && listing.entries.count == 0) {
        (void)store_list(store, NULL, &listing, NULL);
    }
    size_t count = listing.entries.count;
    size_t first = count - MIN(count, MOST_NAMES_IN_ERROR);
    g_autoptr(GString) known = g_string_new(count ? "it has " : "it has none");
    if (first > 0) {
        g_string_append_printf(known, "%zu older ones, ", first);
    }
    for (size_t index = first; index < count; index++) {
        const struct store_entry *entry = &listing.entries.items[index];
        g_string_append_printf(known, "%s%s@%s", index > first ? ", " : "", entry->driver,
                               entry->revision);
    }
    error_set(error, ERROR_USAGE, "%s: no such baseline in '%s'; %s", wanted, store, known->str);
    store_listing_release(&listing);
}

char *store_find(const char *store, const struct store_key *key, GError **error)
{
    g_autofree char *path = NULL;
    if (strcmp(key->revision, REVISION_LATEST) != 0) {
        path = baseline_path(store, key->driver, key->revision);
        if (access(path, F_OK) != 0 && errno != EACCES) {
            g_clear_pointer(&path, g_free);
        }
    } else {
        struct store_listing listing;
        bool whole = store_list(store, key->driver, &listing, error);
        path = listing.entries.count ? g_strdup(ARRAY_LAST(listing.entries)->path) : NULL;
        store_listing_release(&listing);
        if (!whole) {
            return NULL;
        }
    }
    if (!path) {
        g_autofree char *wanted = g_strdup_printf("%s@%s", key->driver, key->revision);
        store_fail_unknown(store, key->driver, wanted, error);
        return NULL;
    }
    return g_steal_pointer(&path);
}

struct run *store_load(const char *store, const struct store_key *key, const struct limits *limits,
                       char **path, GError **error)
{
    GError *problem = NULL;
    struct run *run = NULL;
    *path = NULL;
    /* The latest one may be removed before it is opened. The one before it is then the latest. */
    do {
        g_free(*path);
        *path = store_find(store, key, &problem);
        run = *path ? baseline_load(&(struct baseline_request){*path, BASELINE_WHOLE, limits, NULL},
                                    &problem)
                    : NULL;
    } while (error_forgive(&problem, ERROR_MISSING));
    if (problem) {
        g_propagate_error(error, problem);
    }
    return run;
}

bool store_check_save(const char *store, const struct baseline_label *label, bool replace,
                      GError **error)
{
    if (strcmp(label->revision, REVISION_LATEST) == 0) {
        return FAIL(error, ERROR_USAGE,
                    "'%s' stands for the newest baseline; save under the real revision",
                    REVISION_LATEST);
    }
    g_autofree char *path = baseline_path(store, label->driver, label->revision);
    return replace || access(path, F_OK) != 0 ||
           FAIL(error, ERROR_USAGE, "%s: %s@%s exists already; use --force to replace it", path,
                label->driver, label->revision);
}

static bool write_baseline(const char *path, const struct baseline_label *label,
                           const struct run *run, GError **error)
{
    struct atomic_file file;
    bool saved = atomic_file_open(&file, path, error);
    if (saved) {
        struct output output = output_make(file.file, path);
        baseline_write(run, label, &output);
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

bool store_save(const char *store, const struct baseline_label *label, const struct run *run,
                bool replace, GError **error)
{
    if (!run_check_device(run, error) || !run_check_whole(run, false, error) ||
        !make_folder(store, error)) {
        return false;
    }
    int lock = store_lock(store);
    g_autofree char *folder = names_path(store, label->driver, "");
    bool saved = store_check_save(store, label, replace, error) && make_folder(folder, error);
    if (saved) {
        g_autofree char *path = names_path(folder, label->revision, BASELINE_ENDING);
        saved = write_baseline(path, label, run, error);
    }
    if (!saved) {
        (void)rmdir(folder); /* succeeds only if it is empty */
    }
    store_unlock(lock);
    return saved;
}

bool store_remove(const char *store, const struct store_key *key, GError **error)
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
