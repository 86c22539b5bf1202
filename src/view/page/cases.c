/* The lists of cases that a result opens to. */
#include "view/cases.h"

#include "diff/label.h"
#include "view/page/writer.h"

/* `kind` is empty, or ends in a blank. */
static void open_list(struct page_writer *page, const char *kind, size_t count, bool gates,
                      bool lost)
{
    jsonw_open(page->json, NULL, '{');
    jsonw_text(page->json, "title",
               view_format(page->view, "%s%s", kind, count == 1 ? "case" : "cases"));
    page_put_flag(page, "gates", gates);
    page_put_flag(page, "lost", lost);
    jsonw_open(page->json, "cases", '[');
}

static void close_list(struct page_writer *page)
{
    jsonw_close(page->json, ']');
    jsonw_close(page->json, '}');
}

static void put_case(struct page_writer *page, const struct test_case *named, const char *old_state,
                     const char *state)
{
    jsonw_open(page->json, NULL, '[');
    jsonw_text(page->json, NULL, named->name->text);
    page_put_text(page, NULL, old_state);
    jsonw_text(page->json, NULL, state);
    jsonw_close(page->json, ']');
}

static void put_changed_cases(struct page_writer *page, const struct comparison *comparison,
                              enum case_label label)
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
    ARRAY(struct case_change) changes = {0};
    bool gates = false;
    ARRAY_EACH(const struct case_change, change, comparison->cases) {
        if (label_case(comparison, change) == label) {
            (void)ARRAY_PUSH(changes, *change);
            gates = gates || (gate_case_breaches(comparison, change) & comparison->breaches);
        }
    }
    if (changes.count == 0) {
        return;
    }
    open_list(page, kinds[label], changes.count, gates, label == CASE_LOST);
    ARRAY_EACH(const struct case_change, change, changes) {
        put_case(page, change->new_case ? change->new_case : change->old_case,
                 case_state(page->view, comparison->old_test, change->old_case),
                 case_state(page->view, comparison->new_test, change->new_case));
    }
    close_list(page);
    ARRAY_RELEASE(changes);
}

static void put_own_cases(struct page_writer *page, const struct test *test)
{
    g_autoptr(GPtrArray) cases = g_ptr_array_new();
    ARRAY_EACH(struct test_case, test_case, test->cases) {
        if (status_is_failing(test_case->status) || test_case->max_ulp->length > 0) {
            g_ptr_array_add(cases, test_case);
        }
    }
    if (cases->len == 0) {
        return;
    }
    jsonw_open(page->json, "caseLists", '[');
    open_list(page, "", cases->len, false, false);
    for (guint index = 0; index < cases->len; index++) {
        put_case(page, cases->pdata[index], "", case_state(page->view, test, cases->pdata[index]));
    }
    close_list(page);
    jsonw_close(page->json, ']');
}

void page_put_cases(struct page_writer *page, const struct entry *entry)
{
    if (entry->comparison && entry->comparison->cases.count > 0) {
        jsonw_open(page->json, "caseLists", '[');
        for (enum case_label label = CASE_NOW_FAILS; label < CASE_LABEL_COUNT; label++) {
            put_changed_cases(page, entry->comparison, label);
        }
        jsonw_close(page->json, ']');
    } else if (entry->now) {
        put_own_cases(page, entry->now);
    }
}
