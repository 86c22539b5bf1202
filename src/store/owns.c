/* Tells the files of a store from all others, so that no report takes the place of one. */
#include "store/store.h"

#include <sys/stat.h>

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* Letter case is ignored, as some file systems do. */
static bool is_read_by_a_store(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return strcmp(lower, STORE_EXPECTATIONS) == 0 || strcmp(lower, STORE_RULES) == 0 ||
           g_str_has_suffix(lower, BASELINE_ENDING);
}

/* Whether `test` holds for the path of some entry of the folder. */
static bool any_entry(const char *folder, bool (*test)(const char *entry, const char *path),
                      const char *path)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries)) {
        g_autofree char *entry = g_build_filename(folder, name, NULL);
        if (test(entry, path)) {
            return true;
        }
    }
    return false;
}

static bool is_baseline(const char *entry, G_GNUC_UNUSED const char *path)
{
    return g_str_has_suffix(entry, BASELINE_ENDING) && baseline_is_at(entry);
}

static bool is_store_file(const char *entry, const char *path)
{
    return is_read_by_a_store(span_basename(span_of(entry)).data) && is_same_file(entry, path);
}

static bool driver_has_file(const char *driver_folder, const char *path)
{
    return any_entry(driver_folder, is_store_file, path);
}

static bool has_a_store_s_name(const char *store, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return is_read_by_a_store(span_basename(span_of(path)).data) &&
           (any_entry(store, is_same_file, folder) || any_entry(folder, is_baseline, NULL));
}

bool store_owns(const char *store, const char *path)
{
    /* A link may lead into a store, and a store may link to a file that is kept elsewhere. */
    char *target = realpath(path, NULL);
    bool owns = has_a_store_s_name(store, path) ||
                (target && (has_a_store_s_name(store, target) || baseline_is_at(target) ||
                            any_entry(store, driver_has_file, target)));
    free(target);
    return owns;
}
