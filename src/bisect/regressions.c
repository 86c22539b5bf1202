#include "bisect/regressions.h"

/* The result of the whole suite, which says why one of its tests is absent; or NULL. */
static const struct test *suite_result(const struct diff *diff, const struct comparison *absent)
{
    const struct comparison *first = absent;
    while (first > diff->comparisons.items && comparison_same_suite(first - 1, absent)) {
        first--;
    }
    for (; first <= ARRAY_LAST(diff->comparisons) && comparison_same_suite(first, absent);
         first++) {
        if (first->new_test && test_is_suite(first->new_test) &&
            first->new_test->status != STATUS_PASS) {
            return first->new_test;
        }
    }
    return NULL;
}

/* A case that failed before is no use for narrowing, whatever its records show. */
static const char *new_failing_case(const struct comparison *comparison, const char *proposed)
{
    const char *first = NULL;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (change->new_case && status_is_failing(change->new_case->status)) {
            if (g_strcmp0(change->new_case->name->text, proposed) == 0) {
                return proposed;
            }
            first = first ? first : change->new_case->name->text;
        }
    }
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        if (change->change == RECORD_NEW &&
            g_strcmp0(change->mismatch->case_name->text, proposed) == 0) {
            return proposed;
        }
    }
    return first;
}

/* `started` is the result whose process tells how to start the test. */
static bool add_search(struct searches *searches, const struct comparison *comparison,
                       const struct symptom *symptom, const struct test *started, GError **error)
{
    struct target target = target_make(comparison_test(comparison), symptom);
    target.comparison = comparison;
    target.case_name = new_failing_case(comparison, target.case_name);
    const struct trials *trials = searches->trials;
    bool found =
        origin_find(&target.origin, started, &trials->options->given, trials->journals, error);
    if (!found || !target.origin.executable) { /* it was excluded, or its row was not finished */
        searches->never_started++;
        target_release(&target);
        return found;
    }
    struct search *search = ARRAY_PUSH(searches->list, ((struct search){.target = target}));
    if (!comparison->new_test && started->status != STATUS_SKIP) {
        g_autoptr(GString) name = g_string_new(NULL);
        test_append_name(name, started);
        search_give_up(search, "was kept from running by", name->str);
    }
    return true;
}

bool regressions_collect(struct searches *searches, const struct diff *diff,
                         const char *const *causes, GError **error)
{
    bool going = true;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        if (!going || !comparison->gates) {
            continue;
        }
        const struct test *started = comparison->new_test;
        started = started ? started : comparison->blocker;
        started = started ? started : suite_result(diff, comparison);
        const struct failure *failure = triage_failure(diff->triage, comparison->new_test);
        if (!started) {
            searches->never_started++;
        } else if (!failure || comparison->change == CHANGE_LOST) {
            going = add_search(searches, comparison, NULL, started, error);
        } else {
            ARRAY_EACH(const struct symptom, symptom, failure->symptoms) {
                going = going && (!symptom_is_asked_for(failure, symptom, causes) ||
                                  add_search(searches, comparison, symptom, started, error));
            }
        }
    }
    return going;
}
