#include "reproduce/origin.h"

#include "runner/head.h"

static const struct journal *find_journal(GHashTable *journals, const char *folder, GError **error)
{
    struct journal *journal = g_hash_table_lookup(journals, folder);
    if (journal) {
        return journal;
    }
    g_autofree char *path = g_build_filename(folder, JOURNAL_NAME, NULL);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        error_set(error, ERROR_USAGE,
                  "%s: there is no " JOURNAL_NAME " that tells how its suites were started; give "
                  "a folder of 'ctsdiff run', unpacked",
                  folder);
        return NULL;
    }
    journal = journal_read_file(path, error);
    g_hash_table_insert(journals, g_strdup(folder), journal);
    return journal;
}

/* An empty text on the command line switches the run's own off. */
static const char *replace(const char *of_run, const char *given)
{
    const char *text = given ? given : of_run;
    return text && *text ? text : NULL;
}

static struct suite_setup setup_of(const struct journal *journal, const struct suite_setup *given)
{
    struct suite_setup setup = head_read_setup(journal->head);
    setup.cts = replace(setup.cts, given->cts);
    setup.launcher = replace(setup.launcher, given->launcher);
    setup.kernel_log = replace(setup.kernel_log, given->kernel_log);
    setup.timeout = given->timeout > 0 ? given->timeout : setup.timeout;
    for (char **setting = given->env; setting && *setting; setting++) {
        setup.env = environment_set(setup.env, *setting);
    }
    return setup;
}

static void note_earlier(struct origin *origin, const struct journal_row *row,
                         const struct journal_process *process, const struct test *test)
{
    const char *name = NULL;
    json_t *seconds = NULL;
    /* The journal timed the tests in order of running. */
    json_object_foreach(process->seconds, name, seconds) {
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
    struct selection selection = selection_of(words, listed);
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
    /* Only the range of cases that this process ran is repeated; all of them would take hours. */
    selection_add_range(origin->options, process->cases);
    return read_command(origin, row, error);
}

bool origin_find(struct origin *origin, const struct test *test, const struct suite_setup *given,
                 GHashTable *journals, GError **error)
{
    *origin = (struct origin){.options = g_ptr_array_new_with_free_func(g_free),
                              .earlier = g_ptr_array_new()};
    g_autofree char *path = g_path_get_dirname(test->file->text);
    const struct journal *journal = find_journal(journals, path, error);
    if (!journal) {
        return false;
    }
    origin->setup = setup_of(journal, given);
    if (!origin->setup.cts) {
        return FAIL(error, ERROR_USAGE,
                    "%s: its journal does not say where the CTS is; give its folder with --cts",
                    path);
    }
    struct span log = span_basename(atom_span(test->file));
    ARRAY_EACH(const struct journal_row, row, journal->rows) {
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
    g_strfreev(origin->setup.env);
    g_free(origin->executable);
    g_clear_pointer(&origin->options, g_ptr_array_unref);
    g_clear_pointer(&origin->earlier, g_ptr_array_unref);
}
