#include "runner/plan.h"

#include "diff/glob.h"
#include "model/args.h"
#include "runner/session.h"
#include "runner/shards.h"

/* Of a row that cannot be split, `test` is NULL: a glob takes it by naming its suite. */
static bool glob_takes_test(const char *glob, const char *suite, const char *test)
{
    g_autofree char *name = g_strdup_printf("%s/%s", suite, test ? test : suite);
    g_autofree char *suites = g_strndup(glob, strcspn(glob, "/"));
    return glob_matches(glob, name) ||
           (!test && strcmp(suites, "*") != 0 && glob_matches(suites, suite));
}

bool plan_row_matches(const struct plan_row *row, const char *glob, const char *test)
{
    if (glob_takes_test(glob, row->suite, test)) {
        return true;
    }
    if (!strchr(glob, '[')) {
        return false;
    }
    g_autofree char *args = args_normalise(row->selection.args, ARGS_FOR_KEY);
    g_autofree char *variant = g_strdup_printf("%s[%s]", row->suite, args);
    return glob_takes_test(glob, variant, test);
}

static bool is_wanted(const struct runner_options *options, const struct plan_row *row,
                      const char *test)
{
    for (char **glob = options->only; glob && *glob; glob++) {
        if (plan_row_matches(row, *glob, test)) {
            return true;
        }
    }
    return !options->only;
}

/* Whether the glob takes anything that the plan has. */
static bool is_used(const struct plan *plan, const char *glob)
{
    ARRAY_EACH(const struct plan_row, row, plan->rows) {
        if (row->whole && plan_row_matches(row, glob, NULL)) {
            return true;
        }
        for (guint index = 0; index < row->tests->len; index++) {
            if (plan_row_matches(row, glob, row->tests->pdata[index])) {
                return true;
            }
        }
    }
    return false;
}

/* False for a row that names cases or a range of its own, which must run as it is. */
static bool has_only_switches(const struct plan_row *row)
{
    for (char **word = row->source->words + 1; *word; word++) {
        if (**word != '-') {
            return false;
        }
        word += word[1] && args_takes_value(span_of(word[0]), span_of(word[1]));
    }
    return true;
}

/* A row with a wildcard that matches nothing runs as it is, so that the CTS reports that. */
static bool can_be_split(const struct plan_row *row)
{
    const GPtrArray *tests = row->listing->tests;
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
    return row->selection.ends_in_all && row->listing->is_recent;
}

static void choose_tests(const struct runner_options *options, struct plan_row *row)
{
    if (row->selection.has_all && !asks_for_any_device(row)) {
        g_ptr_array_set_size(row->selection.names, 0);
    }
    if (!can_be_split(row)) {
        row->whole = is_wanted(options, row, NULL);
        if (row->whole && row->usage.numbered_cases > 0 && has_only_switches(row) &&
            !options->as_given) {
            (void)ARRAY_PUSH(row->ranges, (struct case_range){0});
        }
        return;
    }
    for (guint index = 0; index < row->listing->tests->len; index++) {
        char *test = row->listing->tests->pdata[index];
        if (!selection_includes(&row->selection, test)) {
            continue;
        }
        row->selected++;
        if (is_wanted(options, row, test)) {
            g_ptr_array_add(row->tests, test);
        }
    }
}

static void add_row(struct session *session, size_t index, GError **error)
{
    struct plan *plan = &session->plan;
    const struct list_row *source = &session->options->list->rows.items[index];
    struct plan_row row = {.source = source,
                           .suite = plan->suites->pdata[index],
                           .usage = catalogue_usage(span_of(plan->suites->pdata[index])),
                           .executable = g_canonicalize_filename(source->words[0], plan->cts),
                           .tests = g_ptr_array_new()};
    if (session->options->as_given) {
        row.usage.listing = span_of("");
    }
    row.listing = g_hash_table_lookup(plan->listings, row.executable);
    if (!row.listing) {
        progress_table_set_running(&session->progress, 0, row.suite, "(listing its tests)");
        struct suite_listing *listing =
            suite_listing_ask(session, row.executable, row.usage.listing, error);
        progress_table_set_running(&session->progress, 0, NULL, NULL);
        g_hash_table_insert(plan->listings, row.executable, listing);
        row.listing = listing;
    }
    /* A suite that cannot start lists nothing, but its row's test names are still no arguments. */
    bool is_silent = row.usage.listing.length > 0 && row.listing->tests->len == 0;
    g_autoptr(GHashTable) known =
        is_silent ? selection_catalogued_tests(session->parser.catalogue, row.suite)
                  : g_hash_table_ref(row.listing->set);
    row.selection = selection_of(source->words, known);
    choose_tests(session->options, ARRAY_PUSH(plan->rows, row));
}

/*
 * Two builds of one suite would give their results one key, and a fix in one would hide a
 * regression in the other.
 */
static bool check_one_build_each(const struct session *session, GError **error)
{
    g_autoptr(GHashTable) builds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_EACH(const struct plan_row, row, session->plan.rows) {
        g_autofree char *args = args_normalise(row->selection.args, ARGS_FOR_KEY_SORTED);
        g_autofree char *key = g_strjoin(" ", row->suite, args, NULL);
        const struct plan_row *other = g_hash_table_lookup(builds, key);
        if (other && strcmp(other->executable, row->executable) != 0) {
            return FAIL(error, ERROR_USAGE,
                        "%s: %s and %s are two builds of the %s suite, whose results could not be "
                        "told apart; give each a list, a run and a baseline of its own",
                        session->options->list->name, other->source->words[0],
                        row->source->words[0], row->suite);
        }
        g_hash_table_insert(builds, g_steal_pointer(&key), (gpointer)row);
    }
    return true;
}

bool plan_make(struct session *session, GError **error)
{
    const struct runner_options *options = session->options;
    struct plan *plan = &session->plan;
    g_autofree char *beside_list = g_path_get_dirname(options->list->name);
    plan->cts =
        g_canonicalize_filename(options->setup.cts ? options->setup.cts : beside_list, NULL);
    plan->suites = list_suites(options->list, session->parser.catalogue);
    plan->listings =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)suite_listing_free);
    bool any_exists = session->launcher.words != NULL;
    for (size_t index = 0; index < options->list->rows.count && !*error; index++) {
        if (list_row_is_for(&options->list->rows.items[index], plan->device_type)) {
            add_row(session, index, error);
            any_exists =
                any_exists || g_file_test(ARRAY_LAST(plan->rows)->executable, G_FILE_TEST_EXISTS);
        }
    }
    if (*error || session_is_stopping(session)) {
        return false;
    }
    if (plan->rows.count == 0) {
        return list_fail_other_types(options->list, error);
    }
    if (!any_exists && (plan->rows.count > 1 || !g_file_test(plan->cts, G_FILE_TEST_IS_DIR))) {
        return FAIL(error, ERROR_USAGE,
                    "%s: none of its executables is in %s; name the CTS's build folder with --cts",
                    options->list->name, plan->cts);
    }
    for (char **glob = options->only; glob && *glob; glob++) {
        if (!is_used(plan, *glob)) {
            return FAIL(error, ERROR_USAGE, "--only '%s' matches no test of %s", *glob,
                        options->list->name);
        }
    }
    if (!check_one_build_each(session, error)) {
        return false;
    }
    shards_keep_ours(session);
    return true;
}

void plan_release(struct plan *plan)
{
    g_clear_pointer(&plan->listings, g_hash_table_unref);
    ARRAY_EACH(struct plan_row, row, plan->rows) {
        ARRAY_RELEASE(row->ranges);
        g_free(row->executable);
        selection_release(&row->selection);
        g_ptr_array_unref(row->tests);
    }
    ARRAY_RELEASE(plan->rows);
    g_clear_pointer(&plan->suites, g_ptr_array_unref);
    g_free(plan->cts);
}

/*
 * The names go first, since the harness and some suites read other arguments only at the end. An
 * older harness takes `all` for every test whatever is named; a recent one has another word for it.
 */
GPtrArray *plan_row_args(const struct plan_row *row, const GPtrArray *tests,
                         struct case_range cases)
{
    GPtrArray *args = g_ptr_array_new_with_free_func(g_free);
    selection_add_range(args, cases);
    bool as_listed = tests->len == row->selected;
    for (guint index = 0; !as_listed && index < tests->len; index++) {
        g_ptr_array_add(args, g_strdup(tests->pdata[index]));
    }
    for (char **word = row->source->words + 1; *word; word++) {
        if (as_listed || g_ptr_array_find(row->selection.options, *word, NULL)) {
            g_ptr_array_add(args, g_strdup(*word));
        } else if (strcmp(*word, "all") == 0 && asks_for_any_device(row)) {
            g_ptr_array_add(args, g_strdup("CL_DEVICE_TYPE_ALL"));
        }
    }
    return args;
}
