#include "base/atomic_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define SIBLING_PREFIX ".ctsdiff-unfinished-"
#define OWN_DESCRIPTORS "/proc/self/fd"

enum {
    NEW_FILE_MODE = 0666,
    PERMISSION_BITS = 0777,
};

bool atomic_file_is_stream(const char *path)
{
    struct stat status;
    return g_str_has_prefix(path, "/dev/std") ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* A writer locks its sibling for as long as it lives, so one that can be locked is a leftover. */
static void remove_leftovers(const char *folder)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name = entries ? g_dir_read_name(entries) : NULL; name;
         name = g_dir_read_name(entries)) {
        if (!g_str_has_prefix(name, SIBLING_PREFIX)) {
            continue;
        }
        g_autofree char *path = g_build_filename(folder, name, NULL);
        int descriptor = open(path, O_WRONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
        if (descriptor < 0) {
            continue;
        }
        if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) {
            (void)unlink(path);
        }
        (void)close(descriptor);
    }
}

static char *sibling_path(const char *target)
{
    g_autofree char *folder = g_path_get_dirname(target);
    g_autofree char *unique = g_uuid_string_random();
    return g_strconcat(folder, "/" SIBLING_PREFIX, unique, NULL);
}

/* NFS and others have no unnamed files, and only /proc can give one a name. */
static int open_sibling(struct atomic_file *file)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    remove_leftovers(folder);
    int descriptor = access(OWN_DESCRIPTORS, F_OK) == 0
                         ? open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE)
                         : -1;
    if (descriptor < 0) {
        file->temporary = sibling_path(file->target);
        descriptor = open(file->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
    }
    if (descriptor >= 0) { /* without locks, nobody can take it for a leftover either */
        (void)flock(descriptor, LOCK_EX);
    }
    return descriptor;
}

bool atomic_file_open(struct atomic_file *file, const char *path, GError **error)
{
    *file = (struct atomic_file){.name = path};
    if (atomic_file_is_stream(path)) {
        file->file = fopen(path, "ae");
        return file->file || FAIL_ERRNO(error, path);
    }
    struct stat status;
    bool exists = stat(path, &status) == 0;
    char *resolved = exists ? realpath(path, NULL) : NULL;
    file->target = g_strdup(resolved ? resolved : path);
    free(resolved);
    int descriptor = open_sibling(file);
    if (descriptor < 0) {
        return FAIL_ERRNO(error, path);
    }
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

/* The file stays open, since that is all that keeps an unnamed one. */
bool atomic_file_close(struct atomic_file *file, GError **error)
{
    return (fflush(file->file) == 0 && (!file->target || fsync(fileno(file->file)) == 0)) ||
           FAIL_ERRNO(error, file->name);
}

bool atomic_file_commit(struct atomic_file *file, GError **error)
{
    if (!file->target) {
        return true;
    }
    if (!file->temporary) {
        g_autofree char *unnamed = g_strdup_printf(OWN_DESCRIPTORS "/%d", fileno(file->file));
        file->temporary = sibling_path(file->target);
        if (linkat(AT_FDCWD, unnamed, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) != 0) {
            return FAIL_ERRNO(error, file->name);
        }
    }
    if (rename(file->temporary, file->target) != 0) {
        return FAIL_ERRNO(error, file->name);
    }
    g_clear_pointer(&file->temporary, g_free);
    return true;
}

void atomic_file_release(struct atomic_file *file)
{
    if (file->temporary) {
        (void)unlink(file->temporary);
    }
    if (file->file) {
        (void)fclose(file->file); /* its content is on disk already, or being thrown away */
    }
    g_free(file->temporary);
    g_free(file->target);
    *file = (struct atomic_file){0};
}
