#include "view/cases.h"

#include "diff/label.h"
#include "diff/ulp.h"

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

static const char *case_list_text(const struct view *view, const struct case_list *list)
{
    if (!case_list_is_short(list)) {
        return view_format(view, "%zu %s", list->count, noun_for(list->first[0], list->count));
    }
    const char *names = "";
    for (size_t index = 0; index < list->count; index++) {
        names = view_join(view, names, ", ", list->first[index]->name->text);
    }
    return names;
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

static const char *failures_text(const struct view *view, const struct test *test,
                                 const struct case_list *failing)
{
    const char *names = case_list_text(view, failing);
    if (test->status == STATUS_CRASH) { /* how many there would have been is unknown */
        return view_format(view, "after failures in %s", names);
    }
    if (case_list_is_short(failing)) {
        return view_format(view, "%s%s", names, failing->count < test->cases.count ? " only" : "");
    }
    if (failing->first[0]->in_every_run) {
        return view_format(view, "%zu of %zu %s", failing->count, test->cases.count,
                           noun_for(failing->first[0], test->cases.count));
    }
    return names;
}

const char *cases_failing(const struct view *view, const struct test *test)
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
    const char *crash = "";
    if (crashed.count > 0) {
        crash = view_format(view, "in %s",
                            crashed.count == 1 ? crashed.first[0]->name->text
                                               : case_list_text(view, &crashed));
    }
    return failing.count > 0 ? view_join(view, crash, ", ", failures_text(view, test, &failing))
                             : crash;
}

const char *cases_changes(const struct view *view, const struct comparison *comparison,
                          bool only_lost)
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
    const char *text = "";
    for (enum case_label label = CASE_NOW_FAILS; label <= CASE_REMOVED; label++) {
        const struct case_list *list = &lists[label];
        if (list->count > 0 && (label == CASE_LOST || !only_lost)) {
            text = view_join(view, text, "; ", case_list_text(view, list));
            text = view_join(view, text, " ", verbs[label][list->count > 1]);
        }
    }
    return text;
}

/* "1.44 of 6 ulp" */
static const char *error_text(const struct view *view, const struct test *test,
                              const struct test_case *test_case)
{
    double limit = 0;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    if (!ulp_limit(test, test_case, &limit) || limit <= 0) {
        return view_format(view, "%s ulp", test_case->max_ulp->text);
    }
    return view_format(view, "%s of %s ulp", test_case->max_ulp->text,
                       g_ascii_formatd(digits, sizeof digits, "%g", limit));
}

const char *case_state(const struct view *view, const struct test *test,
                       const struct test_case *test_case)
{
    const char *status = comparison_status(test_case ? status_name(test_case->status) : NULL);
    return test_case && test_case->max_ulp->length > 0
               ? view_join(view, status, ", ", error_text(view, test, test_case))
               : status;
}

const char *cases_errors(const struct view *view, const struct test *test)
{
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (test_case->max_ulp->length > 0) {
            g_string_append_printf(text, "%s%s %s", text->len > 0 ? ", " : "",
                                   test_case->name->text, error_text(view, test, test_case));
        }
    }
    return view_take_text(view, text);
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

const char *cases_drift(const struct view *view, const struct comparison *comparison)
{
    ARRAY(struct drift) drifts = {0};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (label_case(comparison, change) == CASE_DRIFTED) {
            struct drift drift = {change, share_of(comparison->new_test, change->new_case)};
            (void)ARRAY_PUSH(drifts, drift);
        }
    }
    ARRAY_SORT(drifts, by_share);
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_EACH(const struct drift, drift, drifts) {
        const struct case_change *change = drift->change;
        g_string_append_printf(text, "%s%s: %s -> %s", text->len > 0 ? "; " : "",
                               change->new_case->name->text, change->old_case->max_ulp->text,
                               error_text(view, comparison->new_test, change->new_case));
    }
    ARRAY_RELEASE(drifts);
    return view_take_text(view, text);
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
