#include "input/folder.h"

#include "base/error.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>

static int by_path(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Links may lead to one place twice, or in a circle. */
static bool is_first_visit(GHashTable *visited, const struct stat *status)
{
    return g_hash_table_add(
        visited, g_strdup_printf("%ju:%ju", (uintmax_t)status->st_dev, (uintmax_t)status->st_ino));
}

static bool read_entries(const char *folder, GPtrArray *paths, GError **error)
{
    DIR *directory = opendir(folder);
    if (!directory) {
        return FAIL_ERRNO(error, folder);
    }
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(directory);
        if (!entry) {
            break;
        }
        if (entry->d_name[0] != '.') {
            g_ptr_array_add(paths, g_build_filename(folder, entry->d_name, NULL));
        }
    }
    bool whole = errno == 0 || FAIL_ERRNO(error, folder);
    (void)closedir(directory);
    g_ptr_array_sort(paths, by_path);
    return whole;
}

bool folder_list(const char *folder, GPtrArray *files, GPtrArray *others, GError **error)
{
    g_autoptr(GHashTable) visited = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) queue = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(queue, g_strdup(folder));
    for (guint index = 0; index < queue->len; index++) {
        const char *path = queue->pdata[index];
        struct stat status;
        bool exists = stat(path, &status) == 0;
        if (!exists && errno != ENOENT && errno != ELOOP) {
            return FAIL_ERRNO(error, path);
        }
        if (!exists || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
            g_ptr_array_add(others, g_strdup(path));
        } else if (!is_first_visit(visited, &status)) {
            continue;
        } else if (S_ISREG(status.st_mode)) {
            g_ptr_array_add(files, g_strdup(path));
        } else {
            GPtrArray *entries = g_ptr_array_new_with_free_func(g_free);
            bool whole = read_entries(path, entries, error);
            g_ptr_array_extend_and_steal(queue, entries);
            if (!whole) {
                return false;
            }
        }
    }
    g_ptr_array_sort(files, by_path);
    return true;
}
