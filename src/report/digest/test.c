/* One test, or one change to it, in a phrase. */
#include "report/digest.h"

enum {
    MOST_NAMED_CASES = 3,
    LONGEST_CASE_LIST = 48,
};

static const char *noun_for(const struct test_case *test_case, size_t count)
{
    static const struct noun {
        const char *sign;
        const char *one;
        const char *many;
    } nouns[] = {{"[CL_", "format", "formats"},
                 {"convert_", "conversion", "conversions"},
                 {"printf(", "call", "calls"},
                 {"", "case", "cases"}};
    const struct noun *noun = nouns;
    while (!strstr(test_case->name->text, noun->sign)) {
        noun++;
    }
    return count == 1 ? noun->one : noun->many;
}

/* Names a few cases, and counts more. */
struct case_list {
    GString *names;
    size_t count;
    const struct test_case *first;
};

static void case_list_add(struct case_list *list, const struct test_case *test_case)
{
    list->first = list->first ? list->first : test_case;
    if (++list->count <= MOST_NAMED_CASES) {
        digest_separate(list->names, 0, ", ");
        g_string_append(list->names, test_case->name->text);
    }
}

static bool case_list_is_short(const struct case_list *list)
{
    return list->count <= MOST_NAMED_CASES && list->names->len <= LONGEST_CASE_LIST;
}

static void case_list_append(GString *out, const struct case_list *list)
{
    if (case_list_is_short(list)) {
        g_string_append(out, list->names->str);
    } else {
        g_string_append_printf(out, "%zu %s", list->count, noun_for(list->first, list->count));
    }
}

void digest_failing_cases(GString *out, const struct test *test)
{
    g_autoptr(GString) names = g_string_new(NULL);
    struct case_list failing = {.names = names};
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status)) {
            case_list_add(&failing, test_case);
        }
    }
    if (failing.count == 0) {
        return;
    }
    bool others_pass = failing.count < test->cases.count;
    if (case_list_is_short(&failing)) {
        g_string_append_printf(out, others_pass && test->status == STATUS_FAIL ? "%s only" : "%s",
                               names->str);
    } else if (test->status == STATUS_CRASH) { /* how many there would have been is unknown */
        g_string_append(out, "after failures in ");
        case_list_append(out, &failing);
    } else if (failing.first->fixed) {
        g_string_append_printf(out, "%zu of %zu %s", failing.count, test->cases.count,
                               noun_for(failing.first, test->cases.count));
    } else {
        case_list_append(out, &failing);
    }
}

void digest_test(GString *out, const struct test *test)
{
    size_t start = out->len;
    g_string_append(out, test->message->text);
    g_autoptr(GString) cases = g_string_new(NULL);
    digest_failing_cases(cases, test);
    if (cases->len > 0) {
        digest_separate(out, start, "; ");
        g_string_append(out, cases->str);
    }
    if (out->len == start && status_is_failing(test->status) && test->mismatches.count == 0 &&
        !test->status_only) {
        g_string_append(out, test->status == STATUS_CRASH ? "the log ends here"
                                                          : "the log gives no reason");
    }
}

static void describe_mismatch_counts(GString *out, const struct comparison *comparison)
{
    size_t counts[RECORD_CHANGED + 1] = {0};
    ARRAY_EACH(const struct mismatch_change, change, comparison->mismatches) {
        counts[change->change]++;
    }
    static const char *const phrases[][2] = {{"new mismatch", "new mismatches"},
                                             {"mismatch gone", "mismatches gone"},
                                             {"mismatch changed", "mismatches changed"}};
    size_t start = out->len;
    for (size_t change = 0; change < G_N_ELEMENTS(counts); change++) {
        if (counts[change] > 0) {
            digest_separate(out, start, ", ");
            digest_count(out, counts[change], phrases[change][0], phrases[change][1]);
        }
    }
}

/* The cases that began to fail, or else those that are gone. */
static void describe_cases(GString *out, size_t start, const struct comparison *comparison,
                           bool gone)
{
    g_autoptr(GString) names = g_string_new(NULL);
    struct case_list list = {.names = names};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        const struct test_case *after = change->new_case;
        if (gone ? !after || after->status == STATUS_SKIP
                 : after && status_is_failing(after->status)) {
            case_list_add(&list, gone ? change->old_case : after);
        }
    }
    if (list.count > 0) {
        digest_separate(out, start, "; ");
        case_list_append(out, &list);
        g_string_append(out, gone ? " no longer run" : " now fail");
        g_string_append(out, list.count == 1 ? "s" : "");
    }
}

static void describe_drift(GString *out, const struct comparison *comparison)
{
    size_t start = out->len;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (change->old_case && change->new_case) {
            digest_separate(out, start, "; ");
            g_string_append_printf(out, "%s: %s -> %s ulp", change->new_case->name->text,
                                   change->old_case->max_ulp->text,
                                   change->new_case->max_ulp->text);
        }
    }
}

void digest_change(GString *out, const struct comparison *comparison)
{
    size_t start = out->len;
    const struct test *after = comparison->new_test;
    bool same_status =
        after && comparison->old_test && after->status == comparison->old_test->status;
    if (comparison->change == CHANGE_DRIFT) {
        describe_drift(out, comparison);
    } else if (comparison->change == CHANGE_LOST && same_status) {
        describe_cases(out, start, comparison, true);
    } else if (comparison->change != CHANGE_NONE && same_status) {
        describe_mismatch_counts(out, comparison);
        describe_cases(out, start, comparison, false);
    } else if (after) {
        digest_test(out, after);
    } else if (comparison->blocker && test_is_suite(comparison->blocker)) {
        g_string_append(out, "the suite stopped early");
    } else if (comparison->blocker) {
        g_string_append_printf(out, "not run after %s crashed", comparison->blocker->name->text);
    }
}
