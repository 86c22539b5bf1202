#include "view/cases.h"

#include "diff/label.h"
#include "diff/ulp.h"
#include "view/words.h"

#include <math.h>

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
    const struct test_case *first[MOST_NAMED_CASES];
    size_t count;
    size_t length;
};

static void case_list_add(struct case_list *list, const struct test_case *test_case)
{
    if (list->count < MOST_NAMED_CASES) {
        list->first[list->count] = test_case;
    }
    list->count++;
    list->length += test_case->name->length;
}

static bool case_list_is_short(const struct case_list *list)
{
    return list->count <= MOST_NAMED_CASES && list->length <= LONGEST_CASE_LIST;
}

static void case_list_append(GString *out, const struct case_list *list)
{
    if (!case_list_is_short(list)) {
        g_string_append_printf(out, "%zu %s", list->count, noun_for(list->first[0], list->count));
        return;
    }
    for (size_t index = 0; index < list->count; index++) {
        g_string_append_printf(out, "%s%s", index > 0 ? ", " : "", list->first[index]->name->text);
    }
}

/* The case that was running when a test died has failed no check, unless it has a wrong value. */
static const struct test_case *running_case(const struct test *test)
{
    if (test->status != STATUS_CRASH || test->cases.count == 0) {
        return NULL;
    }
    const struct test_case *last = ARRAY_LAST(test->cases);
    ARRAY_EACH(const struct mismatch, mismatch, test->mismatches) {
        if (mismatch->kind == MISMATCH_VALUE && atom_same(mismatch->case_name, last->name)) {
            return NULL;
        }
    }
    return status_is_failing(last->status) ? last : NULL;
}

void cases_append_failing(GString *out, const struct test *test)
{
    const struct test_case *running = running_case(test);
    struct case_list failing = {0};
    struct case_list crashed = {0};
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status)) {
            bool died = test_case == running || test_case->status == STATUS_CRASH;
            case_list_add(died ? &crashed : &failing, test_case);
        }
    }
    if (crashed.count > 0) {
        g_string_append(out, "in ");
        if (crashed.count == 1) {
            g_string_append(out, crashed.first[0]->name->text);
        } else {
            case_list_append(out, &crashed);
        }
        g_string_append(out, failing.count > 0 ? ", " : "");
    }
    if (failing.count == 0) {
        return;
    }
    if (test->status == STATUS_CRASH) { /* how many there would have been is unknown */
        case_list_append(g_string_append(out, "after failures in "), &failing);
    } else if (case_list_is_short(&failing)) {
        case_list_append(out, &failing);
        g_string_append(out, failing.count < test->cases.count ? " only" : "");
    } else if (failing.first[0]->in_every_run) {
        g_string_append_printf(out, "%zu of %zu %s", failing.count, test->cases.count,
                               noun_for(failing.first[0], test->cases.count));
    } else {
        case_list_append(out, &failing);
    }
}

static void append_labels(GString *out, const struct comparison *comparison, enum case_label first,
                          enum case_label last)
{
    static const char *const verbs[][2] = {
        [CASE_NOW_FAILS] = {"now fails", "now fail"},
        [CASE_NOW_CRASHES] = {"now crashes", "now crash"},
        [CASE_LOST] = {"passed and no longer runs", "passed and no longer run"},
        [CASE_REVEALED] = {"fails behind the old crash", "fail behind the old crash"},
        [CASE_FIXED] = {"no longer fails", "no longer fail"},
        [CASE_ADDED] = {"now runs", "now run"},
        [CASE_REMOVED] = {"failed and no longer runs", "failed and no longer run"},
    };
    struct case_list lists[CASE_LABEL_COUNT] = {0};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        case_list_add(&lists[label_case(comparison, change)],
                      change->new_case ? change->new_case : change->old_case);
    }
    size_t start = out->len;
    for (enum case_label label = first; label <= last; label++) {
        if (lists[label].count > 0) {
            words_separate(out, start, "; ");
            case_list_append(out, &lists[label]);
            g_string_append_printf(out, " %s", verbs[label][lists[label].count > 1]);
        }
    }
}

void cases_append_changes(GString *out, const struct comparison *comparison)
{
    append_labels(out, comparison, CASE_NOW_FAILS, CASE_REMOVED);
}

void cases_append_lost(GString *out, const struct comparison *comparison)
{
    append_labels(out, comparison, CASE_LOST, CASE_LOST);
}

static void append_error(GString *out, const struct test *test, const struct test_case *test_case)
{
    double limit = 0;
    g_string_append(out, test_case->max_ulp->text);
    if (ulp_limit(test, test_case, &limit) && limit > 0) {
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        g_string_append_printf(out, " of %s", g_ascii_formatd(digits, sizeof digits, "%g", limit));
    }
    g_string_append(out, " ulp");
}

void case_append_state(GString *out, const struct test *test, const struct test_case *test_case)
{
    g_string_append(out, comparison_status(test_case ? status_name(test_case->status) : NULL));
    if (test_case && test_case->max_ulp->length > 0) {
        append_error(g_string_append(out, ", "), test, test_case);
    }
}

void cases_append_errors(GString *out, const struct test *test)
{
    size_t start = out->len;
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (test_case->max_ulp->length > 0) {
            words_separate(out, start, ", ");
            g_string_append_printf(out, "%s ", test_case->name->text);
            append_error(out, test, test_case);
        }
    }
}

struct drift {
    const struct case_change *change;
    double share;
};

static double share_of(const struct test *test, const struct test_case *test_case)
{
    double share = 0;
    return ulp_share(test, test_case, &share) ? share : -1;
}

static int by_share(const void *left, const void *right)
{
    const struct drift *a = left;
    const struct drift *b = right;
    int order = ORDER(b->share, a->share);
    return order ? order : ORDER(a->change, b->change);
}

void cases_append_drift(GString *out, const struct comparison *comparison)
{
    ARRAY(struct drift) drifts = {0};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (label_case(comparison, change) == CASE_DRIFTED) {
            struct drift drift = {change, share_of(comparison->new_test, change->new_case)};
            (void)ARRAY_PUSH(drifts, drift);
        }
    }
    ARRAY_SORT(drifts, by_share);
    ARRAY_EACH(const struct drift, drift, drifts) {
        g_string_append_printf(out, "%s%s: %s -> ", drift > drifts.items ? "; " : "",
                               drift->change->new_case->name->text,
                               drift->change->old_case->max_ulp->text);
        append_error(out, comparison->new_test, drift->change->new_case);
    }
    ARRAY_RELEASE(drifts);
}

double cases_drift_share(const struct comparison *comparison)
{
    double most = -1;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (label_case(comparison, change) == CASE_DRIFTED) {
            most = fmax(most, share_of(comparison->new_test, change->new_case));
        }
    }
    return most;
}

double cases_largest_share(const struct test *test)
{
    double most = -1;
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        most = fmax(most, share_of(test, test_case));
    }
    return most;
}
