#include "runner/check.h"

#include "base/name_list.h"
#include "model/args.h"
#include "runner/selection.h"

#define WIMPY "--wimpy"

/* From the worst to the best. */
enum fit {
    FIT_NONE,
    FIT_UNKNOWN_ARGS,
    FIT_WIMPY_DIFFERS,
    FIT_EXACT,
};

/* What one row asks for. */
struct demand {
    struct checked_row *row;
    const struct catalogue *catalogue;
    struct selection selection;
    char *args; /* sorted, and without wimpy mode */
    bool wimpy;
};

const char *row_state_name(enum row_state state)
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

static enum fit fit_of(const struct demand *demand, const struct execution *execution)
{
    const char *type = demand->row->source->device_type;
    bool names_type =
        span_is_one_of(atom_span(execution->device_type), "CPU GPU ACCELERATOR CUSTOM");
    if (!atom_is(execution->suite, demand->row->suite) ||
        (type && names_type && !atom_is(execution->device_type, type))) {
        return FIT_NONE;
    }
    if (!execution->args_known) {
        return FIT_UNKNOWN_ARGS;
    }
    bool wimpy = execution->wimpy;
    g_autofree char *args = without_wimpy(execution->args->text, &wimpy);
    if (strcmp(args, demand->args) != 0) {
        return FIT_NONE;
    }
    return wimpy == demand->wimpy ? FIT_EXACT : FIT_WIMPY_DIFFERS;
}

static void add_words(GHashTable *set, const struct atom *text)
{
    struct span rest = atom_span(text);
    struct span word;
    while (span_next_token(&rest, &word)) {
        g_hash_table_add(set, span_dup(word));
    }
}

static GHashTable *new_name_set(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static void add_catalogued(GHashTable *set, const struct demand *demand)
{
    const struct suite_info *suite =
        catalogue_suite(demand->catalogue, span_of(demand->row->suite));
    if (suite) {
        ARRAY_EACH(const struct test_owner, each, suite->current) {
            g_hash_table_add(set, span_dup(each->test));
        }
    }
}

static void read_demand(struct demand *demand, const struct run *run)
{
    g_autoptr(GHashTable) names = new_name_set();
    add_catalogued(names, demand);
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (atom_is(execution->suite, demand->row->suite)) {
            add_words(names, execution->listed);
            ARRAY_EACH(const struct test, test, execution->tests) {
                g_hash_table_add(names, g_strdup(test->name->text));
            }
        }
    }
    demand->selection = selection_of(demand->row->source, names);
    g_autofree char *options = selection_options_text(&demand->selection);
    demand->args = without_wimpy(options, &demand->wimpy);
}

/* Adds to the row's note, and makes its state at least that bad. */
static void find(struct checked_row *row, enum row_state state, const char *what,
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

/* Whether its command line is known, and chose at least what the row does. */
static bool chose_enough(const struct demand *demand, const struct execution *execution)
{
    g_autoptr(GHashTable) chosen = new_name_set();
    add_words(chosen, execution->selection);
    const GPtrArray *names = demand->selection.names;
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

static void find_left_out(struct demand *demand, const struct execution *execution)
{
    bool is_listed = execution->listed->length > 0;
    if (!is_listed && chose_enough(demand, execution)) {
        return;
    }
    g_autoptr(GHashTable) expected = new_name_set();
    if (is_listed) {
        add_words(expected, execution->listed);
    } else {
        add_catalogued(expected, demand);
    }
    if (g_hash_table_size(expected) == 0) {
        find(demand->row, ROW_INCOMPLETE, "nothing says whether all its tests ran", NULL);
    }
    ARRAY_EACH(const struct test, test, execution->tests) {
        g_hash_table_remove(expected, test->name->text);
    }
    g_autoptr(GPtrArray) left_out = g_ptr_array_new();
    GHashTableIter iterator;
    gpointer name = NULL;
    g_hash_table_iter_init(&iterator, expected);
    while (g_hash_table_iter_next(&iterator, &name, NULL)) {
        if (selection_includes(&demand->selection, name)) {
            g_ptr_array_add(left_out, name);
        }
    }
    g_ptr_array_sort(left_out, by_text);
    find(demand->row, ROW_INCOMPLETE,
         is_listed ? "left out" : "left out, unless its CTS lacks them", left_out);
}

static void judge_suite(struct checked_row *row, const struct test *suite)
{
    static const enum row_state states[STATUS_COUNT] = {
        [STATUS_FAIL] = ROW_FAIL, [STATUS_CRASH] = ROW_INCOMPLETE};
    if (suite->status != STATUS_PASS) {
        g_autofree char *what =
            g_strdup_printf("suite %s%s%s", status_name(suite->status),
                            suite->message->length > 0 ? ": " : "", suite->message->text);
        find(row, states[suite->status], what, NULL);
    }
}

static void judge_execution(struct demand *demand, const struct execution *execution)
{
    struct checked_row *row = demand->row;
    g_autoptr(GPtrArray) failed = g_ptr_array_new();
    g_autoptr(GPtrArray) crashed = g_ptr_array_new();
    bool never_began = execution->tests.count == 1 && test_is_suite(execution->tests.items) &&
                       execution->tests.items->status != STATUS_PASS;
    ARRAY_EACH(const struct test, test, execution->tests) {
        if (test_is_suite(test)) {
            judge_suite(row, test);
        } else if (selection_includes(&demand->selection, test->name->text)) {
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
    find(row, ROW_INCOMPLETE, "crashed", crashed);
    find(row, ROW_FAIL, "failed", failed);
    if (!never_began) {
        find_left_out(demand, execution);
    }
    if (!never_began && row->tests == 0 && row->state == ROW_PASS) {
        find(row, ROW_MISSING, "none of its tests ran", NULL);
    }
    if (is_wimpy(execution) && !demand->wimpy) {
        find(row, ROW_INCOMPLETE, "ran in wimpy mode", NULL);
    }
}

static void check_row(struct demand *demand, const struct run *run)
{
    struct checked_row *row = demand->row;
    enum fit best = FIT_NONE;
    bool suite_ran = false;
    ARRAY_EACH(const struct execution, execution, run->executions) {
        enum fit fit = fit_of(demand, execution);
        best = MAX(best, fit);
        suite_ran = suite_ran || atom_is(execution->suite, row->suite);
    }
    if (best == FIT_NONE) {
        find(row, ROW_MISSING, suite_ran ? "no results with these arguments" : "no results", NULL);
        return;
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (fit_of(demand, execution) != best) {
            continue;
        }
        /* Which of a suite's variants a log is, and so whose its failures are, cannot be told. */
        if (best != FIT_UNKNOWN_ARGS || !execution->split_by_stem) {
            judge_execution(demand, execution);
        }
    }
    if (best == FIT_UNKNOWN_ARGS) {
        find(row, row->state == ROW_FAIL ? ROW_FAIL : ROW_INCOMPLETE, "arguments unknown", NULL);
    }
}

static bool is_asked_for(const struct list_row *row, const struct run *run, const char *device_type)
{
    if (list_row_is_for(row, device_type)) {
        return true;
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (!*device_type && atom_is(execution->device_type, row->device_type)) {
            return true;
        }
    }
    return false;
}

struct check check_list(const struct list *list, const struct run *run, const char *device_type)
{
    struct check check = {0};
    struct catalogue *catalogue = catalogue_new();
    ARRAY_EACH(const struct list_row, source, list->rows) {
        if (!is_asked_for(source, run, device_type)) {
            continue;
        }
        struct checked_row row = {.source = source,
                                  .suite = list_row_suite(list, source, catalogue),
                                  .note = g_string_new(NULL)};
        struct demand demand = {.row = &row, .catalogue = catalogue};
        read_demand(&demand, run);
        check_row(&demand, run);
        selection_release(&demand.selection);
        g_free(demand.args);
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
