/* The scratch folder, the arena, and running the real program. */
#include "support/support.h"

#include <ftw.h>
#include <sys/wait.h>

struct kept {
    void *pointer;
    GDestroyNotify release;
};

/* Check's fixtures take no argument, so this is the tests' one piece of shared state. */
static struct {
    char *folder;
    ARRAY(struct kept) arena;
} current;

void support_set_up(void)
{
    current.folder = g_dir_make_tmp("ctsdiff-test-XXXXXX", NULL);
    ck_assert_ptr_nonnull(current.folder);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

void support_tear_down(void)
{
    for (size_t index = current.arena.count; index-- > 0;) {
        current.arena.items[index].release(current.arena.items[index].pointer);
    }
    ARRAY_RELEASE(current.arena);
    ck_assert_int_eq(nftw(current.folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
    g_free(current.folder);
}

void *keep(void *pointer, GDestroyNotify release)
{
    (void)ARRAY_PUSH(current.arena, ((struct kept){pointer, release}));
    return pointer;
}

const char *text_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return keep(text, g_free);
}

const char *replaced(const char *text, const char *from, const char *to)
{
    GString *copy = g_string_new(text);
    ck_assert_msg(g_string_replace(copy, from, to, 0) > 0, "nothing to replace: %s", from);
    return keep(g_string_free(copy, FALSE), g_free);
}

const char *scratch_path(const char *name)
{
    return text_of("%s/%s", current.folder, name);
}

const char *write_bytes(const char *name, struct span bytes)
{
    const char *path = scratch_path(name);
    ck_assert_int_eq(g_mkdir_with_parents(keep(g_path_get_dirname(path), g_free), 0777), 0);
    FILE *file = fopen(path, "we");
    ck_assert_ptr_nonnull(file);
    size_t written = bytes.length > 0 ? fwrite(bytes.data, 1, bytes.length, file) : 0;
    ck_assert(fclose(file) == 0 && written == bytes.length);
    return path;
}

const char *write_file(const char *name, const char *text)
{
    return write_bytes(name, span_of(text));
}

struct span read_bytes(const char *path)
{
    char *bytes = NULL;
    gsize length = 0;
    ck_assert_msg(g_file_get_contents(path, &bytes, &length, NULL), "cannot read %s", path);
    return (struct span){keep(bytes, g_free), length};
}

const char *read_file(const char *path)
{
    return read_bytes(path).data;
}

struct result shell_in(const char *folder, const char *command)
{
    g_autofree char *root = g_get_current_dir();
    g_autofree char *programs = g_canonicalize_filename(BUILD_FOLDER, root);
    g_auto(GStrv) environment = g_get_environ();
    environment =
        g_environ_setenv(environment, "PATH", text_of("%s:%s", programs, g_getenv("PATH")), TRUE);
    environment = g_environ_setenv(environment, "ROOT", root, TRUE);
    environment = g_environ_setenv(environment, "SCRATCH", current.folder, TRUE);
    environment = g_environ_unsetenv(environment, "CTSDIFF_BASELINES");
    environment = g_environ_unsetenv(environment, "COLUMNS");
    const char *arguments[] = {"/bin/sh", "-c", command, NULL};
    char *out = NULL;
    char *err = NULL;
    int status = 0;
    ck_assert(g_spawn_sync(folder, (char **)arguments, environment, G_SPAWN_DEFAULT, NULL, NULL,
                           &out, &err, &status, NULL));
    return (struct result){keep(out, g_free), keep(err, g_free),
                           WIFEXITED(status) ? WEXITSTATUS(status) : -1};
}

struct result shell(const char *command)
{
    return shell_in(current.folder, command);
}
