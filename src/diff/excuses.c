#include "diff/excuses.h"

#include "diff/glob.h"

#include <inttypes.h>

#define ANY_CAUSE NULL /* for looking up rows; "" finds those that name no cause */

/* Rows that a test uses all or none of, for each thing that they can expect. */
struct row_set {
    const struct expectation *first[EXPECT_COUNT]; /* in the file; NULL if there is none */
    bool used[EXPECT_COUNT];
};

/* The rows that have one glob. Thousands may have "*", so no test goes through them all. */
struct glob_rows {
    struct row_set all;
    GHashTable *by_cause; /* a struct row_set for each */
    bool has_cause;
    bool has_outdated_row;
};

struct row_index {
    const struct expectations *expectations;
    GHashTable *by_glob; /* struct glob_rows, of the rows that have not expired */
    struct glob_set *globs;
    GPtrArray *of_test; /* the struct glob_rows that match the present test, in no order */
};

static void glob_rows_free(void *group)
{
    g_hash_table_unref(((struct glob_rows *)group)->by_cause);
    g_free(group);
}

static const struct expectation *earlier(const struct expectation *a, const struct expectation *b)
{
    return a && (!b || a < b) ? a : b;
}

static void add_row(struct row_index *rows, const struct expectation *row)
{
    struct glob_rows *group = g_hash_table_lookup(rows->by_glob, row->glob);
    if (!group) {
        group = g_new0(struct glob_rows, 1);
        group->by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
        g_hash_table_insert(rows->by_glob, (void *)row->glob, group);
        glob_set_add(rows->globs, row->glob, group);
    }
    struct row_set *of_cause = g_hash_table_lookup(group->by_cause, row->cause);
    if (!of_cause) {
        of_cause = g_new0(struct row_set, 1);
        g_hash_table_insert(group->by_cause, (void *)row->cause, of_cause);
    }
    of_cause->first[row->expect] = earlier(of_cause->first[row->expect], row);
    group->all.first[row->expect] = earlier(group->all.first[row->expect], row);
    group->has_cause = group->has_cause || *row->cause;
}

/* Makes this the present test. `other` is NULL, or the same test as the other run names it. */
static void select_rows(struct row_index *rows, const struct test *test, const struct test *other)
{
    g_ptr_array_set_size(rows->of_test, 0);
    glob_set_find(rows->globs, test, rows->of_test);
    if (other && other != test) {
        glob_set_find(rows->globs, other, rows->of_test);
    }
}

static bool is_used(const struct row_index *rows, const struct expectation *row)
{
    if (row->expired) {
        return false;
    }
    const struct glob_rows *group = g_hash_table_lookup(rows->by_glob, row->glob);
    const struct row_set *of_cause = g_hash_table_lookup(group->by_cause, row->cause);
    return group->all.used[row->expect] || of_cause->used[row->expect];
}

/* Marks the present test's rows that have this cause and expect this. Returns the file's first. */
static const struct expectation *use_rows(struct row_index *rows, const char *cause,
                                          enum expect expect)
{
    const struct expectation *first = NULL;
    for (guint index = 0; index < rows->of_test->len; index++) {
        struct glob_rows *group = rows->of_test->pdata[index];
        struct row_set *set =
            cause == ANY_CAUSE ? &group->all : g_hash_table_lookup(group->by_cause, cause);
        if (set) {
            set->used[expect] = true;
            first = earlier(first, set->first[expect]);
        }
    }
    return first;
}

static const struct expectation *row_for_status(struct row_index *rows, const char *cause,
                                                enum status status)
{
    if (status == STATUS_CRASH) {
        return use_rows(rows, cause, EXPECT_CRASH);
    }
    const struct expectation *flaky = use_rows(rows, cause, EXPECT_FLAKY);
    const struct expectation *failing = use_rows(rows, cause, EXPECT_FAIL);
    return flaky ? flaky : failing;
}

static bool any_row_has_a_cause(const struct row_index *rows)
{
    for (guint index = 0; index < rows->of_test->len; index++) {
        const struct glob_rows *group = rows->of_test->pdata[index];
        if (group->has_cause) {
            return true;
        }
    }
    return false;
}

/* A search for the rows that name one symptom's cause. */
struct row_search {
    struct row_index *rows;
    enum status status;
    bool is_ending;
    const struct expectation *row; /* the first that was found */
};

/* The faults that a test showed before it crashed may be known as failures. */
static bool has_row(void *state, const char *id)
{
    struct row_search *search = state;
    const struct expectation *row = row_for_status(search->rows, id, search->status);
    if (!row && search->status == STATUS_CRASH && !search->is_ending) {
        row = row_for_status(search->rows, id, STATUS_FAIL);
    }
    search->row = search->row ? search->row : row;
    return row != NULL;
}

static void cover_by_causes(struct row_index *rows, struct failure *failure)
{
    const struct expectation *crash_row = NULL;
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        struct row_search search = {rows, failure->test->status, symptom->is_ending, NULL};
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

/*
 * Of the rows that cover a test's causes, the highest speaks for the test: first a `crash` row,
 * then one without a cause, then `fail` before `flaky`.
 */
static int precedence(const struct expectation *row)
{
    return 4 * (row->expect == EXPECT_CRASH) + 2 * (*row->cause == '\0') +
           (row->expect == EXPECT_FAIL);
}

/* A test is known when rows cover all its causes. A row without a cause covers any. */
static void cover(struct row_index *rows, struct failure *failure)
{
    const struct expectation *general = row_for_status(rows, "", failure->test->status);
    if (any_row_has_a_cause(rows)) {
        cover_by_causes(rows, failure);
    }
    const struct expectation *leading = NULL;
    bool is_covered = true;
    ARRAY_EACH(struct symptom, symptom, failure->symptoms) {
        if (!symptom->known && !symptom->is_ending && failure->test->status == STATUS_CRASH) {
            symptom->known = row_for_status(rows, "", STATUS_FAIL);
        }
        const struct expectation *row = symptom->known = symptom->known ? symptom->known : general;
        is_covered = is_covered && row;
        leading = row && (!leading || precedence(row) > precedence(leading)) ? row : leading;
    }
    failure->known = is_covered ? leading : NULL;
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

/* The breaches that a failure's row covers. Only a `crash` row covers cases that did not run. */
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

static void excuse_failure(struct row_index *rows, struct failure *failure,
                           struct comparison *comparison)
{
    cover(rows, failure);
    /* Only its new records have causes then, so the rows for its old faults may still hold. */
    if (failure->fresh.count > 0) {
        (void)row_for_status(rows, ANY_CAUSE, STATUS_FAIL);
        (void)row_for_status(rows, ANY_CAUSE, failure->test->status);
    }
    bool known_to_fail = failure->test->status == STATUS_CRASH &&
                         comparison->breaches & BREACH_NEW_FAILING_CASE &&
                         row_for_status(rows, "", STATUS_FAIL);
    comparison->excuse = failure->known;
    comparison->covered =
        failure->known ? breaches_named_by(failure, comparison, known_to_fail) : 0U;
}

static GHashTable *suites_that_skipped(const struct run *run)
{
    GHashTable *suites = atom_table_new();
    ARRAY_EACH(const struct execution, execution, run->executions) {
        if (execution_ran_nothing(execution) && execution->tests.items[0]->status == STATUS_SKIP) {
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
        /* Either side may know the suite or its arguments better. */
        select_rows(rows, comparison_test(comparison), comparison->new_test);
        /* A flake that happens to pass is not fixed, whichever of its faults the row is for. */
        if (improved && use_rows(rows, ANY_CAUSE, EXPECT_FLAKY)) {
            comparison->change = CHANGE_NONE;
            comparison_release(comparison);
        }
        if (failure) {
            excuse_failure(rows, failure, comparison);
        } else if (skipped) {
            const struct expectation *skip = use_rows(rows, "", EXPECT_SKIP);
            comparison->excuse = skip ? skip : use_rows(rows, "", EXPECT_EXCLUDE);
            comparison->covered = comparison->excuse ? BREACHES_OF_RULE_1 | BREACH_ASKED_FOR : 0U;
        } else if (has_new_fault) { /* it passes, so it has no cause for a row to name */
            comparison->excuse = row_for_status(rows, "", STATUS_FAIL);
            comparison->covered = comparison->excuse ? BREACH_NEW_MISMATCH : 0U;
        }
    }
}

/* A flake that passed is doing what its row says. */
static void use_flaky_rows(struct row_index *rows, const struct run *run)
{
    bool any_unused = false;
    ARRAY_EACH(const struct expectation, row, rows->expectations->rows) {
        any_unused = any_unused || (row->expect == EXPECT_FLAKY && !is_used(rows, row));
    }
    ARRAY_EACH(const struct execution, execution, run->executions) {
        ARRAY_EACH_POINTER(const struct test, test, execution->tests) {
            if (any_unused && test->status == STATUS_PASS) {
                select_rows(rows, test, NULL);
                (void)use_rows(rows, ANY_CAUSE, EXPECT_FLAKY);
            }
        }
    }
}

/* Notes the failures that a row names with an id that no failure has. */
static void find_outdated_rows(struct row_index *rows, struct causes *causes, bool whole)
{
    ARRAY_EACH(const struct expectation, row, rows->expectations->rows) {
        /* A row for many tests may be for one that did not run, or for a flake that passed. */
        bool may_be_absent = (!whole || row->expect == EXPECT_FLAKY) && strpbrk(row->glob, "*?");
        struct glob_rows *group = g_hash_table_lookup(rows->by_glob, row->glob);
        if (!row->expired && *row->cause && !is_used(rows, row) && !may_be_absent) {
            group->has_outdated_row = true;
        }
    }
    ARRAY_EACH(struct failure, failure, causes->failures) {
        select_rows(rows, failure->test, NULL);
        for (guint index = 0; !failure->known && index < rows->of_test->len; index++) {
            const struct glob_rows *group = rows->of_test->pdata[index];
            failure->has_outdated_row = failure->has_outdated_row || group->has_outdated_row;
        }
    }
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

static void warn_of_stale_rows(struct triage *triage, struct row_index *rows, bool whole)
{
    if (whole) {
        use_flaky_rows(rows, triage->run);
    }
    ARRAY_EACH(const struct expectation, row, rows->expectations->rows) {
        /* A list of failures does not name the flakes that passed. */
        bool may_have_passed = row->expect == EXPECT_FLAKY && triage->run->unlisted_pass;
        bool may_be_idle = may_have_passed || row->expect == EXPECT_EXCLUDE;
        if (row->expired || (whole && !is_used(rows, row) && !may_be_idle)) {
            warn_of_row(triage, row);
            triage->stale_rows += row->expect != EXPECT_FLAKY && row->expect != EXPECT_EXCLUDE;
        }
    }
}

void excuses_apply(struct triage *triage, struct diff *diff, bool whole)
{
    const struct expectations *expectations = triage->expectations;
    struct row_index rows = {expectations,
                             g_hash_table_new_full(g_str_hash, g_str_equal, NULL, glob_rows_free),
                             glob_set_new(), g_ptr_array_new()};
    ARRAY_EACH(const struct expectation, row, expectations->rows) {
        if (!row->expired) {
            add_row(&rows, row);
        }
    }
    if (diff) {
        apply_to_diff(&rows, triage->causes, diff);
    } else {
        ARRAY_EACH(struct failure, failure, triage->causes->failures) {
            select_rows(&rows, failure->test, NULL);
            cover(&rows, failure);
        }
    }
    find_outdated_rows(&rows, triage->causes, whole || !diff);
    warn_of_stale_rows(triage, &rows, whole);
    glob_set_free(rows.globs);
    g_hash_table_unref(rows.by_glob);
    g_ptr_array_unref(rows.of_test);
}
