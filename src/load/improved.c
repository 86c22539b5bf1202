#include "load/improved.h"

#include "diff/diff.h"

/* A run that lacks a passing test is incomplete, so its lack of a failing one means nothing. */
static bool lacks_passing_tests(const struct diff *diff)
{
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison->breaches & BREACH_TEST_ABSENT) {
            return true;
        }
    }
    return false;
}

static GHashTable *collect(const struct diff *diff)
{
    GHashTable *tests = g_hash_table_new(NULL, NULL);
    bool keeps_absent = lacks_passing_tests(diff);
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (comparison_is_improvement(comparison) && (comparison->new_test || !keeps_absent)) {
            g_hash_table_add(tests, (gpointer)(comparison->new_test ? comparison->new_test
                                                                    : comparison->old_test));
        }
    }
    return tests;
}

GHashTable *improved_tests(const struct accept_request *request, const struct run *baseline,
                           const char *store, GError **error)
{
    struct expectations expectations;
    struct diff_options options = {.partial = request->partial,
                                   .any_device = request->any_device,
                                   .fail_on = CHANGES_THAT_GATE,
                                   .expectations = &expectations};
    struct diff *diff = load_expectations(request->expectations, baseline, request->run, store,
                                          &expectations, error)
                            ? diff_new(baseline, request->run, &options, error)
                            : NULL;
    GHashTable *tests = NULL;
    if (diff && diff->doubt) {
        error_set(error, ERROR_BAD_INPUT, "nothing is known to have improved: %s", diff->doubt);
    } else if (diff) {
        tests = collect(diff);
    }
    diff_free(diff);
    expectations_release(&expectations);
    return tests;
}
