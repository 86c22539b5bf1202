/* What the store holds. */
#include "store/names.h"
#include "store/store.h"

#include <errno.h>

enum {
    MOST_NAMES_IN_ERROR = 12
};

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

static bool list_baseline(const char *path, struct store_listing *listing, GError **error)
{
    struct baseline_request request = {path, BASELINE_HEADER, &LIMITS_DEFAULT, NULL};
    g_autoptr(owned_run) run = baseline_load(&request, error);
    if (!run) {
        return error_forgive(error, ERROR_MISSING); /* it was removed just now */
    }
    /* Dates are sorted as text, so one that was edited gets the usual spelling. */
    g_autofree char *date = store_date(run->date->text, NULL);
    GStringChunk *texts = listing->texts;
    struct store_entry entry = {.path = g_string_chunk_insert(texts, path),
                                .driver = g_string_chunk_insert(texts, run->driver->text),
                                .revision = g_string_chunk_insert(texts, run->revision->text),
                                .date = g_string_chunk_insert(texts, date ? date : run->date->text),
                                .device = g_string_chunk_insert(texts, run->device->text)};
    (void)ARRAY_PUSH(listing->entries, entry);
    return true;
}

static bool list_driver(const char *folder, struct store_listing *listing, GError **error)
{
    g_autoptr(GPtrArray) paths = list_folder(folder, BASELINE_ENDING, error);
    bool whole = paths != NULL;
    for (guint index = 0; whole && index < paths->len; index++) {
        whole = list_baseline(paths->pdata[index], listing, error);
    }
    return whole;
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
    *listing = (struct store_listing){.texts = g_string_chunk_new(PATH_MAX)};
    g_autofree char *only = driver ? names_path(store, driver, "") : NULL;
    g_autoptr(GPtrArray) folders = only ? NULL : list_folder(store, "", error);
    bool whole = only ? list_driver(only, listing, error) : folders != NULL;
    for (guint index = 0; whole && folders && index < folders->len; index++) {
        whole = list_driver(folders->pdata[index], listing, error);
    }
    ARRAY_SORT(listing->entries, by_driver_and_date);
    return whole;
}

bool store_listing_count(struct store_listing *listing, GError **error)
{
    size_t kept = 0;
    ARRAY_EACH(struct store_entry, entry, listing->entries) {
        struct baseline_request request = {entry->path, BASELINE_STATUSES, &LIMITS_NONE, NULL};
        g_autoptr(owned_run) run = baseline_load(&request, error);
        if (run) {
            entry->totals = run_totals(run);
            listing->entries.items[kept++] = *entry;
        } else if (!error_forgive(error, ERROR_MISSING)) {
            return false;
        }
    }
    listing->entries.count = kept;
    return true;
}

void store_listing_release(struct store_listing *listing)
{
    g_string_chunk_free(listing->texts);
    ARRAY_RELEASE(listing->entries);
}

void store_fail_unknown(const char *store, const char *driver, const char *wanted, GError **error)
{
    struct store_listing listing;
    g_autoptr(GError) ignored = NULL;
    if (store_list(store, driver, &listing, &ignored) && listing.entries.count == 0) {
        store_listing_release(&listing);
        (void)store_list(store, NULL, &listing, &ignored);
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
