#include "diff/excuses.h"

#include "diff/glob.h"

#include <inttypes.h>

struct row_index {
    const struct expectations *expectations;
    GHashTable *by_cause; /* an id, or "", to the glob_set of the rows that have it */
    bool *used;           /* by row */
    size_t *original;     /* by row: the first that says the same, which stands for it */
    GPtrArray *found;     /* the rows of the latest look-up */
};

static void free_set(void *set)
{
    glob_set_free(set);
}

static void index_rows(struct row_index *rows)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t index = 0; index < rows->expectations->rows.count; index++) {
        struct expectation *row = &rows->expectations->rows.items[index];
        if (row->expired) {
            continue;
        }
        g_autofree char *key =
            g_strjoin(" ", expect_name(row->expect), row->cause, row->glob, NULL);
        const struct expectation *same = g_hash_table_lookup(seen, key);
        rows->original[index] = (size_t)((same ? same : row) - rows->expectations->rows.items);
        if (same) {
            continue;
        }
        g_hash_table_insert(seen, g_steal_pointer(&key), row);
        struct glob_set *set = g_hash_table_lookup(rows->by_cause, row->cause);
        if (!set) {
            set = glob_set_new();
            g_hash_table_insert(rows->by_cause, row->cause, set);
        }
        glob_set_add(set, row->glob, row);
    }
}

static void find_rows(struct row_index *rows, const char *cause, const GPtrArray *spellings)
{
    const struct glob_set *set = g_hash_table_lookup(rows->by_cause, cause);
    g_ptr_array_set_size(rows->found, 0);
    if (set) {
        glob_set_find(set, spellings, rows->found);
    }
}

/* The first row in the file that has this cause, matches and expects this. All count as used. */
static const struct expectation *first_row(struct row_index *rows, const char *cause,
                                           const GPtrArray *spellings, enum expect expect)
{
    const struct expectation *first = NULL;
    find_rows(rows, cause, spellings);
    for (size_t index = 0; index < rows->found->len; index++) {
        const struct expectation *row = rows->found->pdata[index];
        if (row->expect == expect) {
            rows->used[row - rows->expectations->rows.items] = true;
            first = first && first < row ? first : row;
        }
    }
    return first;
}

static const struct expectation *row_for_status(struct row_index *rows, const char *cause,
                                                const GPtrArray *spellings, enum status status)
{
    if (status == STATUS_CRASH) {
        return first_row(rows, cause, spellings, EXPECT_CRASH);
    }
    const struct expectation *flaky = first_row(rows, cause, spellings, EXPECT_FLAKY);
    const struct expectation *failing = first_row(rows, cause, spellings, EXPECT_FAIL);
    return flaky ? flaky : failing;
}

/* A look for the rows that name one symptom's cause. */
struct row_search {
    struct row_index *rows;
    const GPtrArray *spellings;
    enum status status;
    bool is_ending;
    const struct expectation *row; /* the first that was found */
};

/* The faults that a test showed before it crashed may be known as failures. */
static bool has_row(void *state, const char *id)
{
    struct row_search *search = state;
    const struct expectation *row =
        row_for_status(search->rows, id, search->spellings, search->status);
    if (!row && search->status == STATUS_CRASH && !search->is_ending) {
        row = row_for_status(search->rows, id, search->spellings, STATUS_FAIL);
    }
    search->row = search->row ? search->row : row;
    return row != NULL;
}

static void cover_by_causes(struct row_index *rows, struct failure *failure,
                            const GPtrArray *spellings)
{
    const struct expectation *crash_row = NULL;
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        struct row_search search = {rows, spellings, failure->test->status, symptom->is_ending,
                                    NULL};
        symptom->known = symptom_is_among(failure, symptom, has_row, &search) ? search.row : NULL;
        crash_row =
            symptom->known && symptom->known->expect == EXPECT_CRASH ? symptom->known : crash_row;
    }
    /* A row which says that a fault crashes the test also stands for the bare signal. */
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        bool is_bare = symptom->is_ending && (symptom->cause->is_vague ||
                                              (!symptom->cause->explained && !symptom->has_values));
        symptom->known = !symptom->known && is_bare ? crash_row : symptom->known;
    }
}

/* Of the rows that cover a test's causes, the one that speaks for the test. */
static int precedence(const struct expectation *row)
{
    return 4 * (row->expect == EXPECT_CRASH) + 2 * (*row->cause == '\0') +
           (row->expect == EXPECT_FAIL);
}

/* A test is known when rows cover all its causes. A row without a cause covers any. */
static void cover(struct row_index *rows, struct failure *failure, const GPtrArray *spellings)
{
    const struct expectation *general = row_for_status(rows, "", spellings, failure->test->status);
    if (g_hash_table_size(rows->by_cause) > (g_hash_table_contains(rows->by_cause, "") ? 1 : 0)) {
        cover_by_causes(rows, failure, spellings);
    }
    const struct expectation *leading = NULL;
    bool is_covered = true;
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        if (!symptom->known && !symptom->is_ending && failure->test->status == STATUS_CRASH) {
            symptom->known = row_for_status(rows, "", spellings, STATUS_FAIL);
        }
        const struct expectation *row = symptom->known = symptom->known ? symptom->known : general;
        is_covered = is_covered && row;
        leading = row && (!leading || precedence(row) > precedence(leading)) ? row : leading;
    }
    failure->known = is_covered ? leading : NULL;
}

/* Either side may know the suite or its arguments better. */
static GPtrArray *spellings_of(const struct comparison *comparison)
{
    const struct test *named = comparison_test(comparison);
    GPtrArray *spellings = test_key_spellings(named);
    if (comparison->new_test && comparison->new_test != named) {
        g_ptr_array_extend_and_steal(spellings, test_key_spellings(comparison->new_test));
    }
    return spellings;
}

/* Whether rows name the wrong results that came before a crash, and not only the crash. */
static bool knows_wrong_results(const struct failure *failure)
{
    bool any = false;
    ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
        if (!symptom->is_ending && symptom->known->expect == EXPECT_CRASH &&
            !*symptom->known->cause) {
            return false;
        }
        any = any || !symptom->is_ending;
    }
    return any;
}

/* What a row for a failure or a crash names. Cases that did not run are no part of a failure. */
static uint32_t breaches_named_by(const struct failure *failure,
                                  const struct comparison *comparison, bool also_known_to_fail)
{
    const uint32_t failing_cases = BREACH_CASE_STOPPED_PASSING | BREACH_NEW_FAILING_CASE;
    const struct expectation *row = failure->known;
    uint32_t named = BREACH_TEST_STOPPED_PASSING | BREACH_NEW_FAILURE |
                     (comparison->change == CHANGE_REVEALED ? BREACH_ASKED_FOR : 0U);
    if (row->expect == EXPECT_CRASH) {
        named |= BREACH_NEW_CRASH | BREACH_CASE_CRASHED | BREACH_CASE_CUT_OFF;
    }
    /* More of a known failure is news, unless it comes and goes, or has the known cause. */
    bool has_cause = *row->cause != '\0';
    if (comparison->change != CHANGE_WORSE || row->expect == EXPECT_FLAKY ||
        (has_cause && failure->fresh.count > 0)) {
        bool names_wrong_results = row->expect != EXPECT_CRASH || has_cause || also_known_to_fail ||
                                   knows_wrong_results(failure);
        named |= BREACH_NEW_MISMATCH | (names_wrong_results ? failing_cases : 0U);
    }
    return named;
}

static GHashTable *suites_that_skipped(const struct run *run)
{
    GHashTable *suites = atom_table_new();
    ARRAY_EACH(const struct execution, execution, run->executions) {
        const struct test *first = execution->tests.items;
        if (execution->tests.count == 1 && test_is_suite(first) && first->status == STATUS_SKIP) {
            g_hash_table_add(suites, (void *)execution->suite);
        }
    }
    return suites;
}

/* A test that is simply missing was not skipped: its log may have been lost. */
static bool was_skipped(const struct comparison *comparison, GHashTable *skipped_suites)
{
    if (comparison->new_test) {
        return comparison->new_test->status == STATUS_SKIP;
    }
    return comparison->blocker ||
           g_hash_table_contains(skipped_suites, comparison->old_test->execution->suite);
}

/* A flake that happens to pass is not fixed, whichever of its faults the row is for. */
static bool is_known_flake(struct row_index *rows, const GPtrArray *spellings)
{
    GHashTableIter iterator;
    gpointer cause = NULL;
    g_hash_table_iter_init(&iterator, rows->by_cause);
    while (g_hash_table_iter_next(&iterator, &cause, NULL)) {
        if (first_row(rows, cause, spellings, EXPECT_FLAKY)) {
            return true;
        }
    }
    return false;
}

/* A test that is judged by its new records has causes for those alone. Its other rows may hold. */
static void use_rows_of_old_faults(struct row_index *rows, const struct failure *failure,
                                   const GPtrArray *spellings)
{
    GHashTableIter iterator;
    gpointer cause = NULL;
    g_hash_table_iter_init(&iterator, rows->by_cause);
    while (failure->fresh.count > 0 && g_hash_table_iter_next(&iterator, &cause, NULL)) {
        (void)row_for_status(rows, cause, spellings, STATUS_FAIL);
        (void)row_for_status(rows, cause, spellings, failure->test->status);
    }
}

static void apply_to_diff(struct row_index *rows, const struct causes *causes, struct diff *diff)
{
    g_autoptr(GHashTable) skipped_suites = suites_that_skipped(diff->new_run);
    ARRAY_EACH(struct comparison, comparison, diff->comparisons) {
        struct failure *failure = causes_failure_of(causes, comparison->new_test);
        bool improved = comparison->change == CHANGE_FIXED || comparison->change == CHANGE_BETTER;
        bool skipped = was_skipped(comparison, skipped_suites);
        bool has_new_fault = (comparison->breaches & BREACH_NEW_MISMATCH) != 0;
        if (!failure && !improved && !skipped && !has_new_fault) {
            continue;
        }
        g_autoptr(GPtrArray) spellings = spellings_of(comparison);
        if (improved && is_known_flake(rows, spellings)) {
            comparison->change = CHANGE_NONE;
            comparison_release(comparison);
        }
        if (failure) {
            cover(rows, failure, spellings);
            use_rows_of_old_faults(rows, failure, spellings);
            bool known_to_fail = failure->test->status == STATUS_CRASH &&
                                 comparison->breaches & BREACH_NEW_FAILING_CASE &&
                                 row_for_status(rows, "", spellings, STATUS_FAIL);
            comparison->excuse = failure->known;
            comparison->covered =
                failure->known ? breaches_named_by(failure, comparison, known_to_fail) : 0U;
        } else if (skipped) {
            const struct expectation *skip = first_row(rows, "", spellings, EXPECT_SKIP);
            comparison->excuse = skip ? skip : first_row(rows, "", spellings, EXPECT_EXCLUDE);
            comparison->covered = comparison->excuse ? BREACHES_OF_RULE_1 | BREACH_ASKED_FOR : 0U;
        } else if (has_new_fault) { /* it passes, so it has no cause for a row to name */
            comparison->excuse = row_for_status(rows, "", spellings, STATUS_FAIL);
            comparison->covered = comparison->excuse ? BREACH_NEW_MISMATCH : 0U;
        }
    }
}

/* A flake that passed is doing what its row says. */
static void use_flaky_rows(struct row_index *rows, const struct run *run)
{
    struct glob_set *idle = NULL;
    for (size_t index = 0; index < rows->expectations->rows.count; index++) {
        const struct expectation *row = &rows->expectations->rows.items[index];
        if (row->expect == EXPECT_FLAKY && !rows->used[index] && rows->original[index] == index) {
            idle = idle ? idle : glob_set_new();
            glob_set_add(idle, row->glob, &rows->used[index]);
        }
    }
    if (!idle) {
        return;
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH(const struct test, test, execution->tests) {
            if (test->status != STATUS_PASS) {
                continue;
            }
            g_autoptr(GPtrArray) spellings = test_key_spellings(test);
            g_ptr_array_set_size(rows->found, 0);
            glob_set_find(idle, spellings, rows->found);
            for (size_t index = 0; index < rows->found->len; index++) {
                *(bool *)rows->found->pdata[index] = true;
            }
        }
    }
    glob_set_free(idle);
}

/* Marks the failures that a row names with an id which nothing has, and that nothing else covers.
 */
static void find_outdated_rows(struct row_index *rows, const struct causes *causes, bool whole)
{
    struct glob_set *unused = NULL;
    for (size_t index = 0; index < rows->expectations->rows.count; index++) {
        struct expectation *row = &rows->expectations->rows.items[index];
        /* In a part of a run, a row for many tests may be for those that are not there. */
        bool may_be_absent = (!whole || row->expect == EXPECT_FLAKY) && strpbrk(row->glob, "*?");
        if (*row->cause && !row->expired && !rows->used[rows->original[index]] && !may_be_absent) {
            unused = unused ? unused : glob_set_new();
            glob_set_add(unused, row->glob, row);
        }
    }
    if (!unused) {
        return;
    }
    ARRAY_EACH(struct failure, failure, causes->failures) {
        if (!failure->known) {
            g_autoptr(GPtrArray) spellings = test_key_spellings(failure->test);
            g_ptr_array_set_size(rows->found, 0);
            glob_set_find(unused, spellings, rows->found);
            failure->has_outdated_row = rows->found->len > 0;
        }
    }
    glob_set_free(unused);
}

static void warn_of_row(struct triage *triage, const struct expectation *row)
{
    static const char *const verbs[EXPECT_COUNT] = {"fails", "passes or fails", "crashes",
                                                    "is skipped"};
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s:%" PRIu64 ": the row for '%s' ", triage->expectations->file,
                    row->line, row->glob);
    if (row->expired) {
        g_string_append_printf(text, "expired on %s", row->until);
    } else {
        g_string_append_printf(text, "is unused: no such test %s%s%s", verbs[row->expect],
                               *row->cause ? " with cause " : "", row->cause);
    }
    g_ptr_array_add(triage->warnings, g_utf8_make_valid(text->str, -1));
}

void excuses_apply(struct triage *triage, struct diff *diff, bool whole)
{
    const struct expectations *expectations = triage->expectations;
    struct row_index rows = {expectations,
                             g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_set),
                             g_new0(bool, expectations->rows.count),
                             g_new0(size_t, expectations->rows.count), g_ptr_array_new()};
    index_rows(&rows);
    if (diff) {
        apply_to_diff(&rows, triage->causes, diff);
    } else {
        ARRAY_EACH(struct failure, failure, triage->causes->failures) {
            g_autoptr(GPtrArray) spellings = test_key_spellings(failure->test);
            cover(&rows, failure, spellings);
        }
    }
    find_outdated_rows(&rows, triage->causes, whole || !diff);
    if (whole) {
        use_flaky_rows(&rows, triage->run);
    }
    for (size_t index = 0; index < expectations->rows.count; index++) {
        const struct expectation *row = &expectations->rows.items[index];
        /* A list of failures does not name the flakes that passed. */
        bool may_have_passed = row->expect == EXPECT_FLAKY && triage->run->unlisted_pass;
        bool may_be_idle = may_have_passed || row->expect == EXPECT_EXCLUDE;
        if (row->expired || (whole && !rows.used[rows.original[index]] && !may_be_idle)) {
            warn_of_row(triage, row);
            triage->stale_rows += row->expect == EXPECT_FAIL || row->expect == EXPECT_CRASH ||
                                  row->expect == EXPECT_SKIP;
        }
    }
    g_hash_table_unref(rows.by_cause);
    g_ptr_array_unref(rows.found);
    g_free(rows.used);
    g_free(rows.original);
}
