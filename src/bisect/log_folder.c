#include "bisect/log_folder.h"

#include "reproduce/trials.h"

#include <errno.h>
#include <unistd.h>

#define UNFINISHED_FILE "unfinished"

char *log_folder_open(const struct checkout *checkout, const char *parent, const char *digest,
                      bool *goes_on, GError **error)
{
    g_autofree char *path = g_build_filename(checkout->folder, UNFINISHED_FILE, NULL);
    g_autofree char *place = g_canonicalize_filename(parent ? parent : checkout->folder, NULL);
    g_autofree char *start = g_strdup_printf("%s %s/", digest, place);
    g_autofree char *noted = NULL;
    *goes_on = g_file_get_contents(path, &noted, NULL, NULL) && g_str_has_prefix(noted, start);
    if (*goes_on) {
        return g_strdup(noted + strlen(digest) + 1);
    }
    g_autofree char *folder = trials_make_folder(place, error);
    g_autofree char *note = folder ? g_strdup_printf("%s %s", digest, folder) : NULL;
    return note && g_file_set_contents(path, note, -1, error) ? g_steal_pointer(&folder) : NULL;
}

bool log_folder_finish(const struct checkout *checkout, GError **error)
{
    g_autofree char *path = g_build_filename(checkout->folder, UNFINISHED_FILE, NULL);
    return unlink(path) == 0 || errno == ENOENT || FAIL_ERRNO(error, path);
}
