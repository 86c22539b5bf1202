#include "runner/plan.h"

#include "diff/glob.h"
#include "model/args.h"
#include "runner/session.h"

struct planner {
    struct session *session;
    size_t units;     /* tests and whole rows so far, which are dealt to the shards in turn */
    GHashTable *used; /* the globs that have matched */
};

static bool glob_takes(const char *glob, const char *name)
{
    g_autoptr(GPatternSpec) pattern = glob_new(glob);
    return glob_matches(pattern, name);
}

/* Of a row that cannot be split, `test` is NULL: a glob takes it by naming its suite. */
static bool glob_takes_test(const char *glob, const char *suite, const char *test)
{
    g_autofree char *name = g_strdup_printf("%s/%s", suite, test ? test : suite);
    g_autofree char *suites = g_strndup(glob, strcspn(glob, "/"));
    return glob_takes(glob, name) ||
           (!test && strcmp(suites, "*") != 0 && glob_takes(suites, suite));
}

static bool is_wanted(struct planner *planner, const struct plan_row *row, const char *test)
{
    char **globs = planner->session->options->only;
    if (!globs) {
        return true;
    }
    g_autofree char *options = selection_options_text(&row->selection);
    g_autofree char *args = args_normalise(options, ARGS_FOR_KEY);
    g_autofree char *variant = g_strdup_printf("%s[%s]", row->suite, args);
    bool wanted = false;
    for (size_t index = 0; globs[index]; index++) {
        if (glob_takes_test(globs[index], row->suite, test) ||
            (strchr(globs[index], '[') && glob_takes_test(globs[index], variant, test))) {
            g_hash_table_add(planner->used, globs[index]);
            wanted = true;
        }
    }
    return wanted;
}

static bool is_ours(struct planner *planner, const struct plan_row *row, const char *test)
{
    const struct runner_options *options = planner->session->options;
    return is_wanted(planner, row, test) &&
           planner->units++ % options->shards == options->shard - 1;
}

/* Where a wildcard matches nothing, the row runs as it is, so that the CTS says so. */
static bool can_be_split(const struct plan_row *row)
{
    const GPtrArray *tests = row->inventory->tests;
    for (guint name = 0; name < row->selection.names->len; name++) {
        bool matches = false;
        for (guint test = 0; test < tests->len && !matches; test++) {
            matches = selection_name_matches(row->selection.names->pdata[name], tests->pdata[test]);
        }
        if (!matches) {
            return false;
        }
    }
    return tests->len > 0;
}

static bool asks_for_any_device(const struct plan_row *row)
{
    return row->selection.ends_in_all && row->inventory->is_recent;
}

static void choose_tests(struct planner *planner, struct plan_row *row)
{
    if (row->selection.has_all && !asks_for_any_device(row)) {
        g_ptr_array_set_size(row->selection.names, 0);
    }
    if (!can_be_split(row)) {
        row->whole = is_ours(planner, row, NULL);
        return;
    }
    for (guint index = 0; index < row->inventory->tests->len; index++) {
        char *test = row->inventory->tests->pdata[index];
        if (!selection_includes(&row->selection, test)) {
            continue;
        }
        row->selected++;
        if (is_ours(planner, row, test)) {
            g_ptr_array_add(row->tests, test);
        }
    }
}

static void add_row(struct planner *planner, const struct list_row *source, const char *cts)
{
    struct session *session = planner->session;
    struct plan *plan = &session->plan;
    struct plan_row row = {.source = source,
                           .suite = list_row_suite(&plan->list, source, session->parser.catalogue),
                           .executable = g_canonicalize_filename(source->words[0], cts),
                           .tests = g_ptr_array_new()};
    row.inventory = g_hash_table_lookup(plan->inventories, row.executable);
    if (!row.inventory) {
        tally_set_running(&session->tally, 0, row.suite, "(listing its tests)");
        struct inventory *inventory = inventory_ask(session, row.executable, row.suite);
        tally_set_running(&session->tally, 0, NULL, NULL);
        g_hash_table_insert(plan->inventories, row.executable, inventory);
        row.inventory = inventory;
    }
    row.selection = selection_of(source, row.inventory->set);
    choose_tests(planner, ARRAY_PUSH(plan->rows, row));
}

static void free_inventory(void *inventory)
{
    inventory_free(inventory);
}

bool plan_make(struct session *session, GError **error)
{
    const struct runner_options *options = session->options;
    struct plan *plan = &session->plan;
    g_autofree char *beside_list = g_path_get_dirname(options->list);
    g_autofree char *cts = g_canonicalize_filename(options->cts ? options->cts : beside_list, NULL);
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    struct planner planner = {.session = session, .used = used};
    plan->inventories = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_inventory);
    bool any_exists = session->launcher.words != NULL;
    ARRAY_EACH(const struct list_row, source, plan->list.rows) {
        if (list_row_is_for(source, plan->device_type)) {
            add_row(&planner, source, cts);
            any_exists =
                any_exists || g_file_test(ARRAY_LAST(plan->rows)->executable, G_FILE_TEST_EXISTS);
        }
    }
    if (session_is_stopping(session)) {
        return false;
    }
    if (plan->rows.count == 0) {
        return list_fail_other_types(options->list, error);
    }
    if (!any_exists && (plan->rows.count > 1 || !g_file_test(cts, G_FILE_TEST_IS_DIR))) {
        return FAIL(error, ERROR_USAGE,
                    "%s: none of its executables is in %s; name the CTS's build folder with --cts",
                    options->list, cts);
    }
    for (char **glob = options->only; glob && *glob; glob++) {
        if (!g_hash_table_contains(used, *glob)) {
            return FAIL(error, ERROR_USAGE, "--only '%s' matches no test of %s", *glob,
                        options->list);
        }
    }
    return true;
}

void plan_release(struct plan *plan)
{
    g_clear_pointer(&plan->inventories, g_hash_table_unref);
    ARRAY_EACH(struct plan_row, row, plan->rows) {
        g_free(row->suite);
        g_free(row->executable);
        selection_release(&row->selection);
        g_ptr_array_unref(row->tests);
    }
    ARRAY_RELEASE(plan->rows);
    list_release(&plan->list);
}

/*
 * The names go first, since the harness and some suites read other arguments only at the end. An
 * older harness takes `all` for every test whatever is named; a recent one has another word for it.
 */
GPtrArray *plan_row_args(const struct plan_row *row, const GPtrArray *tests)
{
    GPtrArray *args = g_ptr_array_new();
    bool as_listed = row->whole || tests->len == row->selected;
    if (!as_listed) {
        g_ptr_array_extend(args, (GPtrArray *)tests, NULL, NULL);
    }
    for (char **word = row->source->words + 1; *word; word++) {
        if (as_listed || g_ptr_array_find(row->selection.options, *word, NULL)) {
            g_ptr_array_add(args, *word);
        } else if (strcmp(*word, "all") == 0 && asks_for_any_device(row)) {
            g_ptr_array_add(args, (gpointer) "CL_DEVICE_TYPE_ALL");
        }
    }
    return args;
}
