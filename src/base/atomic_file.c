#include "base/atomic_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

bool atomic_file_open(struct atomic_file *file, const char *path, GError **error)
{
    *file = (struct atomic_file){.name = path};
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if ((exists && !S_ISREG(status.st_mode)) || g_str_has_prefix(path, "/dev/std")) {
        file->file = fopen(path, "ae");
        return file->file || FAIL_ERRNO(error, path);
    }
    char *resolved = exists ? realpath(path, NULL) : NULL;
    file->target = g_strdup(resolved ? resolved : path);
    free(resolved);
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *temporary = g_build_filename(folder, ATOMIC_FILE_PREFIX "XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    if (descriptor < 0) {
        return FAIL_ERRNO(error, path);
    }
    file->temporary = g_steal_pointer(&temporary);
    if (exists) { /* some file systems have no permissions, which is no reason to stop */
        (void)fchmod(descriptor, status.st_mode & PERMISSION_BITS);
    }
    file->file = fdopen(descriptor, "w");
    if (!file->file) {
        (void)FAIL_ERRNO(error, path);
        (void)close(descriptor);
    }
    return file->file != NULL;
}

bool atomic_file_close(struct atomic_file *file, GError **error)
{
    bool safe = (fflush(file->file) == 0 && (!file->temporary || fsync(fileno(file->file)) == 0)) ||
                FAIL_ERRNO(error, file->name);
    return (fclose(g_steal_pointer(&file->file)) == 0 || FAIL_ERRNO(error, file->name)) && safe;
}

bool atomic_file_commit(struct atomic_file *file, GError **error)
{
    if (file->temporary && rename(file->temporary, file->target) != 0) {
        return FAIL_ERRNO(error, file->name);
    }
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void atomic_file_release(struct atomic_file *file)
{
    if (file->file) {
        (void)fclose(file->file); /* its content is being thrown away */
    }
    if (file->temporary) {
        (void)unlink(file->temporary);
    }
    g_free(file->temporary);
    g_free(file->target);
    *file = (struct atomic_file){0};
}
