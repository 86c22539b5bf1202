#include "runner/check.h"

#include "base/name_list.h"
#include "model/args.h"
#include "parse/journal/journal.h"
#include "runner/selection.h"

#define WIMPY "--wimpy"

/* How well an execution fits a row, from the worst to the best. */
enum fit {
    FIT_NONE,
    FIT_UNKNOWN_ARGS,
    FIT_WIMPY_DIFFERS,
    FIT_EXACT,
};

/* A run's results of one suite, arranged so that a row looks only at those that may fit it. */
struct suite_results {
    GHashTable *names;       /* of the tests that the suite is known to have */
    GHashTable *by_args;     /* sorted and without wimpy mode, to arrays of executions */
    GPtrArray *unknown_args; /* the other executions */
};

/* What one row asks for. */
struct row_request {
    struct checked_row *row;
    const struct catalogue *catalogue;
    struct selection selection;
    char *args; /* sorted, and without wimpy mode */
    bool wimpy;
};

const char *row_state_name(enum list_row_state state)
{
    static const char *const names[] = {"pass", "fail", "incomplete", "missing"};
    return names[state];
}

static char *without_wimpy(const char *args, bool *wimpy)
{
    g_autofree char *sorted = args_normalise(args, ARGS_FOR_KEY_SORTED);
    g_auto(GStrv) words = g_strsplit(sorted, " ", -1);
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    for (char **word = words; *word; word++) {
        if (strcmp(*word, WIMPY) == 0) {
            *wimpy = true;
        } else {
            g_ptr_array_add(kept, *word);
        }
    }
    return name_list_join(kept);
}

static bool is_wimpy(const struct execution *execution)
{
    return execution->wimpy || span_is_one_of(span_of(WIMPY), execution->args->text);
}

static enum fit fit_of(const struct row_request *request, const struct execution *execution)
{
    const char *type = request->row->source->device_type;
    bool names_type =
        span_is_one_of(atom_span(execution->device_type), "CPU GPU ACCELERATOR CUSTOM");
    if (type && names_type && !atom_is(execution->device_type, type)) {
        return FIT_NONE;
    }
    if (!execution->args_known) {
        return FIT_UNKNOWN_ARGS;
    }
    return is_wimpy(execution) == request->wimpy ? FIT_EXACT : FIT_WIMPY_DIFFERS;
}

static void add_words(GHashTable *set, const struct atom *text)
{
    struct span rest = atom_span(text);
    struct span word;
    while (span_next_token(&rest, &word)) {
        g_hash_table_add(set, span_dup(word));
    }
}

static GHashTable *set_of_words(const struct atom *text)
{
    GHashTable *set = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    add_words(set, text);
    return set;
}

static void free_suite_results(void *data)
{
    struct suite_results *results = data;
    g_hash_table_unref(results->names);
    g_hash_table_unref(results->by_args);
    g_ptr_array_unref(results->unknown_args);
    g_free(results);
}

/* The table borrows the suite's name. */
static struct suite_results *results_of(GHashTable *suites, const struct catalogue *catalogue,
                                        const char *suite)
{
    struct suite_results *results = g_hash_table_lookup(suites, suite);
    if (!results) {
        results = g_new(struct suite_results, 1);
        *results = (struct suite_results){selection_catalogued_tests(catalogue, suite),
                                          g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                                (GDestroyNotify)g_ptr_array_unref),
                                          g_ptr_array_new()};
        g_hash_table_insert(suites, (gpointer)suite, results);
    }
    return results;
}

static void add_execution(struct suite_results *results, const struct execution *execution)
{
    add_words(results->names, execution->listed);
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        g_hash_table_add(results->names, g_strdup(test->name->text));
    }
    GPtrArray *executions = results->unknown_args;
    if (execution->args_known) {
        bool wimpy = false;
        g_autofree char *args = without_wimpy(execution->args->text, &wimpy);
        executions = g_hash_table_lookup(results->by_args, args);
        if (!executions) {
            executions = g_ptr_array_new();
            g_hash_table_insert(results->by_args, g_steal_pointer(&args), executions);
        }
    }
    g_ptr_array_add(executions, (gpointer)execution);
}

/*
 * Adds to the row's note, and makes its state at least that bad. With `names`, it does so only if
 * there are some.
 */
static void add_finding(struct checked_row *row, enum list_row_state state, const char *what,
                        const GPtrArray *names)
{
    if (names && names->len == 0) {
        return;
    }
    row->state = MAX(row->state, state);
    g_string_append(row->note, row->note->len > 0 ? "; " : "");
    if (names) {
        g_string_append_printf(row->note, "%u %s: ", names->len, what);
        name_list_append(row->note, names);
    } else {
        g_string_append(row->note, what);
    }
}

/* Whether the execution's command line is known, and chose every test that the row does. */
static bool chose_enough(const struct row_request *request, const struct execution *execution)
{
    g_autoptr(GHashTable) chosen = set_of_words(execution->selection);
    const GPtrArray *names = request->selection.names;
    bool has_each = names->len > 0;
    for (guint index = 0; index < names->len; index++) {
        has_each = has_each && g_hash_table_contains(chosen, names->pdata[index]);
    }
    return has_each || g_hash_table_contains(chosen, "*");
}

static int by_text(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static void find_left_out(struct row_request *request, const struct execution *execution)
{
    bool is_listed = execution->listed->length > 0;
    if (!is_listed && chose_enough(request, execution)) {
        return;
    }
    g_autoptr(GHashTable) expected =
        is_listed ? set_of_words(execution->listed)
                  : selection_catalogued_tests(request->catalogue, request->row->suite);
    if (g_hash_table_size(expected) == 0) {
        add_finding(request->row, ROW_INCOMPLETE, "nothing says whether all its tests ran", NULL);
    }
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        g_hash_table_remove(expected, test->name->text);
    }
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    GHashTableIter iterator;
    gpointer name = NULL;
    g_hash_table_iter_init(&iterator, expected);
    while (g_hash_table_iter_next(&iterator, &name, NULL)) {
        if (selection_includes(&request->selection, name)) {
            g_ptr_array_add(left_out, name);
        }
    }
    g_ptr_array_sort(left_out, by_text);
    add_finding(request->row, ROW_INCOMPLETE,
                is_listed ? "left out" : "left out, unless its CTS lacks them", left_out);
}

static void judge_suite(struct checked_row *row, const struct test *suite)
{
    static const enum list_row_state states[STATUS_COUNT] = {
        [STATUS_FAIL] = ROW_FAIL, [STATUS_CRASH] = ROW_INCOMPLETE};
    if (suite->status != STATUS_PASS) {
        g_autofree char *what =
            g_strdup_printf("suite %s%s%s", status_name(suite->status),
                            suite->message->length > 0 ? ": " : "", suite->message->text);
        add_finding(row, states[suite->status], what, NULL);
    }
}

static bool is_excluded(const struct test *test)
{
    return test->status == STATUS_SKIP && span_starts(atom_span(test->message), JOURNAL_EXCLUDED);
}

static void judge_execution(struct row_request *request, const struct execution *execution)
{
    struct checked_row *row = request->row;
    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    g_autoptr(GPtrArray) crashed = g_ptr_array_new();
    g_autoptr(GPtrArray) excluded = g_ptr_array_new();
    bool never_began =
        execution_ran_nothing(execution) && execution->tests.items[0]->status != STATUS_PASS;
    ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
        if (is_excluded(test) &&
            (test_is_suite(test) || selection_includes(&request->selection, test->name->text))) {
            g_ptr_array_add(excluded, (gpointer)test->name->text);
        } else if (test_is_suite(test)) {
            judge_suite(row, test);
        } else if (selection_includes(&request->selection, test->name->text)) {
            row->tests++;
            if (status_is_failing(test->status)) {
                g_ptr_array_add(test->status == STATUS_FAIL ? failed : crashed,
                                (gpointer)test->name->text);
            }
        } else if (test->ends_suite) {
            /* Another row's test may have kept this row's from running. */
            g_ptr_array_add(crashed, (gpointer)test->name->text);
        }
    }
    add_finding(row, ROW_INCOMPLETE, "crashed", crashed);
    add_finding(row, ROW_FAIL, "failed", failed);
    add_finding(row, ROW_INCOMPLETE, "excluded", excluded);
    if (!never_began) {
        find_left_out(request, execution);
    }
    if (!never_began && row->tests == 0 && row->state == ROW_PASS) {
        add_finding(row, ROW_MISSING, "none of its tests ran", NULL);
    }
    if (is_wimpy(execution) && !request->wimpy) {
        add_finding(row, ROW_INCOMPLETE, "ran in wimpy mode", NULL);
    }
}

static void check_row(struct row_request *request, const struct suite_results *results)
{
    struct checked_row *row = request->row;
    g_autoptr(GPtrArray) candidates = g_ptr_array_copy(results->unknown_args, NULL, NULL);
    GPtrArray *same_args = g_hash_table_lookup(results->by_args, request->args);
    if (same_args) {
        g_ptr_array_extend(candidates, same_args, NULL, NULL);
    }
    enum fit best = FIT_NONE;
    for (guint index = 0; index < candidates->len; index++) {
        enum fit fit = fit_of(request, candidates->pdata[index]);
        best = MAX(best, fit);
    }
    if (best == FIT_NONE) {
        bool suite_ran = candidates->len > 0 || g_hash_table_size(results->by_args) > 0;
        add_finding(row, ROW_MISSING, suite_ran ? "no results with these arguments" : "no results",
                    NULL);
        return;
    }
    for (guint index = 0; index < candidates->len; index++) {
        const struct execution *execution = candidates->pdata[index];
        /* A log without arguments may be any variant of its suite, so no row is charged with it. */
        if (fit_of(request, execution) == best &&
            (best != FIT_UNKNOWN_ARGS || !execution->runs_in_variants)) {
            judge_execution(request, execution);
        }
    }
    if (best == FIT_UNKNOWN_ARGS) {
        add_finding(row, row->state == ROW_FAIL ? ROW_FAIL : ROW_INCOMPLETE, "arguments unknown",
                    NULL);
    }
}

static void judge_row(struct checked_row *row, const struct catalogue *catalogue,
                      const struct suite_results *results)
{
    struct row_request request = {.row = row,
                                  .catalogue = catalogue,
                                  .selection = selection_of(row->source->words, results->names)};
    request.args = without_wimpy(request.selection.args, &request.wimpy);
    check_row(&request, results);
    selection_release(&request.selection);
    g_free(request.args);
}

struct check check_list(const struct list *list, const struct run *run, const char *device_type)
{
    struct check check = {0};
    struct catalogue *catalogue = catalogue_new();
    g_autoptr(GPtrArray) names = list_suites(list, catalogue);
    g_autoptr(GHashTable) suites =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_suite_results);
    g_autoptr(GHashTable) device_types = g_hash_table_new(g_str_hash, g_str_equal);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        add_execution(results_of(suites, catalogue, execution->suite->text), execution);
        g_hash_table_add(device_types, (gpointer)execution->device_type->text);
    }
    for (size_t index = 0; index < list->rows.count; index++) {
        const struct list_row *source = &list->rows.items[index];
        if (!list_row_is_for(source, device_type) &&
            (*device_type || !g_hash_table_contains(device_types, source->device_type))) {
            continue;
        }
        struct checked_row row = {
            .source = source, .suite = g_strdup(names->pdata[index]), .note = g_string_new(NULL)};
        judge_row(&row, catalogue, results_of(suites, catalogue, names->pdata[index]));
        check.by_state[row.state]++;
        (void)ARRAY_PUSH(check.rows, row);
    }
    catalogue_free(catalogue);
    return check;
}

void check_release(struct check *check)
{
    ARRAY_EACH(struct checked_row, row, check->rows) {
        g_free(row->suite);
        g_string_free(row->note, TRUE);
    }
    ARRAY_RELEASE(check->rows);
}
