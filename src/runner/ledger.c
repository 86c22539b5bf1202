#include "runner/ledger.h"

#include "model/args.h"

enum {
    MOST_TIMEOUTS = 10 /* in a row; by then it is the device that hangs, not the tests */
};

struct entry {
    enum status worst;
    bool passed;
    unsigned retries_left;
};

void ledger_init(struct ledger *ledger, const struct runner_options *options,
                 const struct journal_row *row)
{
    *ledger =
        (struct ledger){.options = options,
                        .row = row,
                        .tests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                        .suspects = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
}

void ledger_release(struct ledger *ledger)
{
    g_hash_table_unref(ledger->tests);
    g_hash_table_unref(ledger->suspects);
    g_free(ledger->remark);
}

/* In every attempt, on every device and under all arguments that may be these. */
static bool fails_in(const struct run *run, const struct journal_row *row, const struct atom *name)
{
    g_autofree char *args = args_normalise(row->args, ARGS_FOR_KEY_SORTED);
    bool fails = false;
    ARRAY_EACH(const struct execution, theirs, run->executions) {
        if (!atom_is(theirs->suite, row->suite) ||
            (theirs->args_known && !atom_is(theirs->sorted_args, args))) {
            continue;
        }
        ARRAY_EACH(const struct test, test, theirs->tests) {
            if (!atom_same(test->name, name)) {
                continue;
            }
            if (!status_is_failing(test->status) || test_is_flaky(test)) {
                return false;
            }
            fails = true;
        }
    }
    return fails;
}

static void enter_test(struct ledger *ledger, enum journal_end end, const struct test *test)
{
    const struct run *against = ledger->options->against;
    struct entry *entry = g_hash_table_lookup(ledger->tests, test->name->text);
    if (!entry) {
        entry = g_new0(struct entry, 1);
        entry->retries_left = ledger->options->retries;
        g_hash_table_insert(ledger->tests, g_strdup(test->name->text), entry);
    } else if (entry->retries_left > 0) {
        entry->retries_left--;
    }
    entry->worst = MAX(entry->worst, test->status);
    entry->passed = entry->passed || test->status == STATUS_PASS;
    bool takes_machine_down = end == END_INTERRUPTED_AGAIN && test->status == STATUS_CRASH;
    if (!status_is_failing(test->status) || takes_machine_down ||
        (entry->retries_left > 0 && against && fails_in(against, ledger->row, test->name))) {
        entry->retries_left = 0;
    }
    if (test->status != STATUS_CRASH) {
        ledger->timeouts = 0;
    }
    g_hash_table_remove(ledger->suspects, test->name->text);
    g_hash_table_remove(ledger->suspects, SUITE_TEST);
}

static void set_remark(struct ledger *ledger, const char *remark)
{
    g_free(ledger->remark);
    ledger->remark = g_strdup(remark);
}

/* The most attempts that may still come. A process that does not lower it got nowhere. */
static uint64_t attempts_owed(const struct ledger *ledger)
{
    uint64_t owed = 0;
    for (guint index = 0; index < ledger->row->tests->len; index++) {
        const struct entry *entry =
            g_hash_table_lookup(ledger->tests, ledger->row->tests->pdata[index]);
        owed += entry ? entry->retries_left : (uint64_t)ledger->options->retries + 1;
    }
    return owed;
}

static unsigned interruptions(const struct ledger *ledger, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(ledger->suspects, name));
}

void ledger_enter(struct ledger *ledger, enum journal_end end, const struct run *results,
                  const GPtrArray *cut_off)
{
    uint64_t owed = attempts_owed(ledger);
    bool any_test = false;
    ARRAY_EACH(const struct execution, execution, results->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (!test_is_suite(test)) {
                enter_test(ledger, end, test);
                any_test = true;
            } else if (test->status != STATUS_PASS) {
                ledger->suite_failed = ledger->suite_failed || status_is_failing(test->status);
                ledger->suite_skipped = test->status == STATUS_SKIP;
                set_remark(ledger, test->message->text);
            }
        }
    }
    for (guint index = 0; end == END_INTERRUPTED && index < cut_off->len; index++) {
        const char *name = cut_off->pdata[index];
        g_hash_table_insert(ledger->suspects, g_strdup(name),
                            GUINT_TO_POINTER(interruptions(ledger, name) + 1));
    }
    if (journal_end_is_ours(end)) {
        return;
    }
    ledger->ran_whole = true;
    ledger->over = ledger->row->whole ? !any_test : attempts_owed(ledger) == owed;
    /* A test that hangs again when it is retried says nothing about the device. */
    if (end == END_TIMED_OUT && ledger_result(ledger).not_run > 0 &&
        ++ledger->timeouts == MOST_TIMEOUTS) {
        ledger->over = true;
        set_remark(ledger, "gave up, since one test after another timed out");
    }
}

const char *ledger_blame(const struct ledger *ledger, const GPtrArray *cut_off)
{
    for (guint index = 0; index < cut_off->len; index++) {
        const char *name = cut_off->pdata[index];
        if (strcmp(name, SUITE_TEST) != 0 && interruptions(ledger, name) >= 1) {
            return "interrupted twice; it may take the machine down";
        }
        /* Blaming the start-up costs the rest of the row, so it takes more evidence. */
        if (interruptions(ledger, name) >= 2) {
            return "interrupted three times at start-up; it may take the machine down";
        }
    }
    return NULL;
}

/* A row that cannot be split is retried only if it is one test, as conversions is. */
static bool whole_row_is_due(const struct ledger *ledger)
{
    if (!ledger->ran_whole) {
        return true;
    }
    g_autoptr(GList) entries = g_hash_table_get_values(ledger->tests);
    if (!entries || entries->next) {
        return false;
    }
    const struct entry *only = entries->data;
    return only->retries_left > 0;
}

GPtrArray *ledger_next(const struct ledger *ledger, bool *is_retry)
{
    const struct journal_row *row = ledger->row;
    *is_retry = false;
    if (ledger->over) {
        return NULL;
    }
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    char *to_retry = NULL;
    for (guint index = 0; index < row->tests->len; index++) {
        const struct entry *entry = g_hash_table_lookup(ledger->tests, row->tests->pdata[index]);
        if (!entry) {
            g_ptr_array_add(tests, row->tests->pdata[index]);
        } else if (entry->retries_left > 0 && !to_retry) {
            to_retry = row->tests->pdata[index];
        }
    }
    if (tests->len == 0 && to_retry) {
        g_ptr_array_add(tests, to_retry);
        *is_retry = true;
    }
    bool is_due = row->whole ? whole_row_is_due(ledger) : tests->len > 0;
    return is_due ? g_steal_pointer(&tests) : NULL;
}

struct runner_row_result ledger_result(const struct ledger *ledger)
{
    const struct journal_row *row = ledger->row;
    struct runner_row_result result = {.title = row->title,
                                       .suite_failed = ledger->suite_failed,
                                       .remark = ledger->remark ? ledger->remark : ""};
    GHashTableIter iterator;
    gpointer value = NULL;
    g_hash_table_iter_init(&iterator, ledger->tests);
    while (g_hash_table_iter_next(&iterator, NULL, &value)) {
        const struct entry *entry = value;
        if (entry->passed && status_is_failing(entry->worst)) {
            result.flaky++;
        } else {
            result.by_status[entry->worst]++;
        }
    }
    size_t *rest = ledger->suite_skipped ? &result.by_status[STATUS_SKIP] : &result.not_run;
    for (guint index = 0; index < row->tests->len; index++) {
        *rest += !g_hash_table_contains(ledger->tests, row->tests->pdata[index]);
    }
    return result;
}

struct tally_counts ledger_counts(const struct ledger *ledger)
{
    struct runner_row_result result = ledger_result(ledger);
    size_t failing = result.by_status[STATUS_FAIL] + result.by_status[STATUS_CRASH] + result.flaky +
                     ledger->suite_failed;
    if (ledger->row->whole) {
        return (struct tally_counts){1, ledger->ran_whole, failing};
    }
    size_t tests = ledger->row->tests->len;
    return (struct tally_counts){tests, ledger->over ? tests : tests - result.not_run, failing};
}
