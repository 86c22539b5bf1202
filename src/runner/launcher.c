#include "runner/launcher.h"

#include "base/array.h"

#include <errno.h>
#include <unistd.h>

static bool is_remote(char **words)
{
    for (char **word = words; *word; word++) {
        struct span program = span_basename(span_of(*word));
        if (span_is(program, "ssh") ||
            (span_is(program, "adb") && g_strv_contains((const char *const *)word, "shell"))) {
            return true;
        }
    }
    return false;
}

bool launcher_init(struct launcher *launcher, const char *command, GError **error)
{
    *launcher = (struct launcher){0};
    if (!command || span_trim(span_of(command)).length == 0) {
        return true;
    }
    if (!g_shell_parse_argv(command, NULL, &launcher->words, NULL)) {
        return FAIL(error, ERROR_USAGE, "--launcher: a quote in '%s' is not closed", command);
    }
    /* Found here, since each suite starts in another folder. */
    g_autofree char *program = g_find_program_in_path(launcher->words[0]);
    if (!program) {
        return FAIL(error, ERROR_USAGE, "--launcher: there is no program '%s'", launcher->words[0]);
    }
    g_free(launcher->words[0]);
    launcher->words[0] = g_canonicalize_filename(program, NULL);
    launcher->remote = is_remote(launcher->words);
    return true;
}

void launcher_release(struct launcher *launcher)
{
    g_strfreev(launcher->words);
}

static void append_quoted(GString *script, const char *before, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_string_append(script, before);
    g_string_append(script, quoted);
}

/* The shell at the far end would take a list's text for its own, and start in another folder. */
static char *remote_script(const char *executable, const GPtrArray *args)
{
    static const char *const variables[] = CTS_VARIABLES;
    g_autofree char *folder = g_path_get_dirname(executable);
    GString *script = g_string_new(NULL);
    append_quoted(script, "cd ", folder);
    g_string_append(script, " && exec env");
    TABLE_EACH(const char *const, name, variables) {
        const char *value = g_getenv(*name);
        if (value) {
            g_string_append_printf(script, " %s", *name);
            append_quoted(script, "=", value);
        }
    }
    g_autofree char *program = g_path_get_basename(executable);
    append_quoted(script, " ./", program);
    for (guint index = 0; index < args->len; index++) {
        append_quoted(script, " ", args->pdata[index]);
    }
    return g_string_free(script, FALSE);
}

char **launcher_words(const struct launcher *launcher, const char *executable,
                      const GPtrArray *args)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = launcher->words; word && *word; word++) {
        g_strv_builder_add(words, *word);
    }
    if (launcher->remote) {
        g_autofree char *script = remote_script(executable, args);
        g_strv_builder_add(words, script);
    } else {
        g_strv_builder_add(words, executable);
        for (guint index = 0; index < args->len; index++) {
            g_strv_builder_add(words, args->pdata[index]);
        }
    }
    return g_strv_builder_end(words);
}

struct child *launcher_start(const struct launcher *launcher, const char *executable, char **words,
                             volatile pid_t *slot, GError **error)
{
    /* Behind a launcher, the executable may be in a container or on another machine. */
    if (!launcher->words && access(executable, X_OK) != 0) {
        error_set(error, ERROR_SYSTEM, "%s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *folder = g_path_get_dirname(executable);
    bool enter = !launcher->remote && g_file_test(folder, G_FILE_TEST_IS_DIR);
    return child_start(words, enter ? folder : NULL, slot, error);
}
