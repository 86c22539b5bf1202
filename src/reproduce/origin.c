#include "reproduce/origin.h"

#include "parse/journal/journal.h"
#include "runner/launcher.h"
#include "runner/selection.h"

/* A journal, and the variables that its suites get now. */
struct known_folder {
    struct journal *journal;
    char **env;
};

struct origins {
    struct suite_setup given;
    GHashTable *folders; /* by path */
};

static void free_folder(void *data)
{
    struct known_folder *folder = data;
    journal_free(folder->journal);
    g_strfreev(folder->env);
    g_free(folder);
}

struct origins *origins_new(const struct suite_setup *given)
{
    struct origins *origins = g_new(struct origins, 1);
    *origins = (struct origins){
        *given, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_folder)};
    return origins;
}

void origins_free(struct origins *origins)
{
    if (origins) {
        g_hash_table_unref(origins->folders);
        g_free(origins);
    }
}

static char **set_variables(char **env, char *const *variables)
{
    for (char *const *variable = variables; variable && *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        if (g_strv_length(parts) == 2) {
            env = g_environ_setenv(env, parts[0], parts[1], TRUE);
        }
    }
    return env;
}

static char **variables_of(const struct journal *journal, char **given)
{
    static const char *const names[] = {CTS_VARIABLES};
    const json_t *options = json_object_get(journal->head, "options");
    char **env = g_new0(char *, 1);
    TABLE_EACH(const char *const, name, names) {
        const char *value = json_string_value(json_object_get(options, *name));
        env = value ? g_environ_setenv(env, *name, value, TRUE) : env;
    }
    return set_variables(set_variables(env, (char *const *)journal->env->pdata), given);
}

static struct journal *read_journal(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, JOURNAL_NAME, NULL);
    struct stream stream;
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, ERROR_USAGE,
                  "%s: there is no " JOURNAL_NAME " that tells how its suites were started; give "
                  "a folder of 'ctsdiff run', unpacked",
                  folder);
        return NULL;
    }
    if (!stream_open(&stream, path, error)) {
        return NULL;
    }
    struct journal *journal = journal_read(&stream, error);
    stream_close(&stream);
    return journal;
}

static const struct known_folder *open_folder(struct origins *origins, const char *path,
                                              GError **error)
{
    struct known_folder *folder = g_hash_table_lookup(origins->folders, path);
    struct journal *journal = folder ? NULL : read_journal(path, error);
    if (journal) {
        folder = g_new(struct known_folder, 1);
        *folder = (struct known_folder){
            journal, journal->head ? variables_of(journal, origins->given.env) : NULL};
        g_hash_table_insert(origins->folders, g_strdup(path), folder);
    }
    return folder;
}

static struct suite_setup setup_of(const struct known_folder *folder,
                                   const struct suite_setup *given)
{
    const struct journal *journal = folder->journal;
    const char *launcher = given->launcher ? given->launcher : journal->launcher;
    const char *kernel_log = given->kernel_log ? given->kernel_log : journal->kernel_log;
    return (struct suite_setup){.cts = given->cts ? given->cts : journal->cts,
                                .launcher = launcher && *launcher ? launcher : NULL,
                                .kernel_log = kernel_log && *kernel_log ? kernel_log : NULL,
                                .env = folder->env,
                                .timeout = given->timeout > 0 ? given->timeout : journal->timeout};
}

static void note_earlier(struct origin *origin, const struct journal_row *row,
                         const struct journal_process *process, const struct test *test)
{
    const char *name = NULL;
    json_t *seconds = NULL;
    json_object_foreach(process->seconds, name, seconds) /* in order of running */
    {
        if (atom_is(test->name, name)) {
            break;
        }
        g_ptr_array_add(origin->earlier, (gpointer)name);
    }
    /* A suite that fails before its first test does so whichever is named. */
    if (test_is_suite(test) && origin->earlier->len == 0 && row->tests->len > 0) {
        g_ptr_array_add(origin->earlier, row->tests->pdata[0]);
    }
}

static bool read_command(struct origin *origin, const struct journal_row *row, GError **error)
{
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(row->command, NULL, &words, NULL)) {
        return FAIL(error, ERROR_BAD_INPUT, "the journal's command '%s' is damaged", row->command);
    }
    origin->executable = g_strdup(words[0]);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint index = 0; index < row->listed->len; index++) {
        g_hash_table_add(listed, row->listed->pdata[index]);
    }
    struct selection selection = selection_of(&(struct list_row){.words = words}, listed);
    for (char **word = words + 1; *word; word++) {
        if (row->whole || g_ptr_array_find(selection.options, *word, NULL)) {
            g_ptr_array_add(origin->options, g_strdup(*word));
        }
    }
    selection_release(&selection);
    return true;
}

static bool describe(struct origin *origin, const struct journal_row *row,
                     const struct journal_process *process, const struct test *test, GError **error)
{
    origin->title = row->title;
    origin->takes_names = !row->whole;
    if (!row->whole) {
        note_earlier(origin, row, process, test);
    }
    /* Of a suite that ran by ranges of its cases, the rest would only take hours. */
    if (process->cases.first > 0 || process->cases.count > 0) {
        g_ptr_array_add(origin->options, g_strdup_printf("%u", process->cases.first));
    }
    if (process->cases.count > 0) {
        g_ptr_array_add(origin->options, g_strdup_printf("%u", process->cases.count));
    }
    return read_command(origin, row, error);
}

bool origin_find(struct origins *origins, const struct test *test, struct origin *origin,
                 GError **error)
{
    *origin = (struct origin){.options = g_ptr_array_new_with_free_func(g_free),
                              .earlier = g_ptr_array_new()};
    g_autofree char *path = g_path_get_dirname(test->file->text);
    const struct known_folder *folder = open_folder(origins, path, error);
    if (!folder) {
        return false;
    }
    origin->setup = setup_of(folder, &origins->given);
    if (!origin->setup.cts) {
        return FAIL(error, ERROR_USAGE,
                    "%s: its journal does not say where the CTS is; give its folder with --cts",
                    path);
    }
    struct span log = span_basename(atom_span(test->file));
    ARRAY_EACH(const struct journal_row, row, folder->journal->rows) {
        ARRAY_EACH(const struct journal_process, process, row->processes) {
            if (span_starts(log, process->log)) { /* it may have been compressed since */
                return describe(origin, row, process, test, error);
            }
        }
    }
    return true;
}

void origin_release(struct origin *origin)
{
    g_free(origin->executable);
    g_clear_pointer(&origin->options, g_ptr_array_unref);
    g_clear_pointer(&origin->earlier, g_ptr_array_unref);
}
