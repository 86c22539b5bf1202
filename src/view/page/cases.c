/* The lists of cases that a result opens to. */
#include "view/cases.h"

#include "diff/label.h"
#include "view/page/page.h"

static const char *state_of(const struct view *view, const struct test *test,
                            const struct test_case *test_case)
{
    g_autoptr(GString) state = g_string_new(NULL);
    case_append_state(state, test, test_case);
    return view_take_text(view, state);
}

/* `kind` is empty, or ends in a blank. */
static void add_list(struct page_result *result, const struct view *view, const char *kind,
                     struct page_case_list list)
{
    if (list.cases.count > 0) {
        g_autoptr(GString) title = g_string_new(kind);
        g_string_append(title, list.cases.count == 1 ? "case" : "cases");
        list.title = view_take_text(view, title);
        (void)ARRAY_PUSH(result->case_lists, list);
    }
}

static void add_changed_cases(struct page_result *result, const struct view *view,
                              const struct comparison *comparison)
{
    static const char *const kinds[CASE_LABEL_COUNT] = {
        [CASE_NOW_FAILS] = "newly failing ",
        [CASE_NOW_CRASHES] = "newly crashing ",
        [CASE_LOST] = "lost ",
        [CASE_REVEALED] = "revealed ",
        [CASE_FIXED] = "fixed ",
        [CASE_ADDED] = "added ",
        [CASE_REMOVED] = "removed ",
        [CASE_DRIFTED] = "drifting ",
    };
    struct page_case_list lists[CASE_LABEL_COUNT] = {[CASE_LOST] = {.lost = true}};
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        struct page_case_list *list = &lists[label_case(comparison, change)];
        const struct test_case *named = change->new_case ? change->new_case : change->old_case;
        struct page_case line = {named->name->text,
                                 state_of(view, comparison->old_test, change->old_case),
                                 state_of(view, comparison->new_test, change->new_case)};
        (void)ARRAY_PUSH(list->cases, line);
        list->gates =
            list->gates || (gate_case_breaches(comparison, change) & comparison->breaches);
    }
    for (enum case_label label = CASE_NOW_FAILS; label < CASE_LABEL_COUNT; label++) {
        add_list(result, view, kinds[label], lists[label]);
    }
}

static void add_own_cases(struct page_result *result, const struct view *view,
                          const struct test *test)
{
    struct page_case_list list = {0};
    ARRAY_EACH(const struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status) || test_case->max_ulp->length > 0) {
            struct page_case line = {test_case->name->text, "", state_of(view, test, test_case)};
            (void)ARRAY_PUSH(list.cases, line);
        }
    }
    add_list(result, view, "", list);
}

void page_result_add_cases(struct page_result *result, const struct view *view)
{
    const struct entry *entry = &result->entry;
    if (entry->comparison && entry->comparison->cases.count > 0) {
        add_changed_cases(result, view, entry->comparison);
    } else if (entry->now) {
        add_own_cases(result, view, entry->now);
    }
}
