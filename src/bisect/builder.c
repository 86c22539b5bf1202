#include "bisect/builder.h"

#include "reproduce/trials.h"
#include "runner/child.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define FAILED_LOG "build-failed.txt"

static unsigned count_builds(const char *folder)
{
    unsigned count = 0;
    g_autoptr(GDir) commits = g_dir_open(folder, 0, NULL);
    for (const char *commit; commits && (commit = g_dir_read_name(commits));) {
        g_autofree char *path = g_build_filename(folder, commit, NULL);
        g_autoptr(GDir) files = g_dir_open(path, 0, NULL);
        for (const char *name; files && (name = g_dir_read_name(files));) {
            count += g_str_has_prefix(name, "build-") && g_str_has_suffix(name, ".txt");
        }
    }
    return count;
}

struct builder builder_make(const char *command, const char *folder, const atomic_int *stop)
{
    return (struct builder){
        .command = command, .folder = folder, .stop = stop, .builds = count_builds(folder)};
}

char *builder_failed_log(const struct builder *builder, const char *commit)
{
    g_autofree char *folder = trials_commit_folder(builder->folder, commit);
    g_autofree char *path = g_build_filename(folder, FAILED_LOG, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

/* The guard ends the build if this process is killed, so that it cannot meet the next one. */
static bool run_logged(const struct builder *builder, FILE *log, const char *path, bool *succeeded,
                       GError **error)
{
    const char *words[] = {"/bin/sh", "-c", builder->command, NULL};
    struct guard guard;
    struct child *child =
        guard_start(&guard, 1, error)
            ? child_start(&(struct child_command){.words = (char **)words}, guard.groups, error)
            : NULL;
    bool going = child != NULL;
    for (struct span block; going && child_read(child, true, &block);) {
        going = ((fwrite(block.data, 1, block.length, log) == block.length && fflush(log) == 0) ||
                 FAIL_ERRNO(error, path)) &&
                !*builder->stop;
    }
    if (child) {
        struct child_end end = child_finish(child);
        *succeeded = !end.signalled && end.code == 0;
    }
    guard_stop(&guard);
    return going && !*builder->stop;
}

bool builder_build(struct builder *builder, const char *commit, GError **error)
{
    g_autofree char *folder = trials_commit_folder(builder->folder, commit);
    g_autofree char *path = g_strdup_printf("%s/build-%u.txt", folder, ++builder->builds);
    FILE *log = g_mkdir_with_parents(folder, 0777) == 0 ? fopen(path, "we") : NULL;
    if (!log) {
        return FAIL_ERRNO(error, path);
    }
    builder->built = NULL;
    builder->has_started = true;
    bool succeeded = false;
    bool ended = run_logged(builder, log, path, &succeeded, error);
    (void)fclose(log); /* each write was flushed and checked */
    if (ended && succeeded) {
        builder->built = commit;
    } else if (ended) {
        g_autofree char *failed = g_build_filename(folder, FAILED_LOG, NULL);
        return rename(path, failed) == 0 || FAIL_ERRNO(error, failed);
    }
    return ended;
}
