/* Which rules of the gate a test breaks, and in what way. */
#include "view/page/page.h"
#include "view/words.h"

static void append_ways(GString *out, uint32_t breaches)
{
    static const struct way {
        enum breach breach;
        const char *words;
    } ways[] = {
        {BREACH_TEST_ABSENT, "it has no result now"},
        {BREACH_TEST_STOPPED_PASSING, "it no longer passes"},
        {BREACH_CASE_ABSENT, "cases that passed have no result now"},
        {BREACH_CASE_SKIPPED, "cases that passed are skipped"},
        {BREACH_CASE_STOPPED_PASSING, "cases that passed fail"},
        {BREACH_CASE_CRASHED, "it crashes in a case that passed"},
        {BREACH_CASE_CUT_OFF, "a crash kept cases that passed from running"},
        {BREACH_NEW_FAILURE, "it did not fail before"},
        {BREACH_NEW_CRASH, "its crash is new"},
        {BREACH_NEW_FAILING_CASE, "it has newly failing cases"},
        {BREACH_NEW_MISMATCH, "it has new mismatches"},
    };
    size_t start = out->len;
    TABLE_EACH(const struct way, way, ways) {
        if (breaches & way->breach) {
            words_separate(out, start, "; ");
            g_string_append(out, way->words);
        }
    }
}

static void add_rule(struct page_test *test, const struct view *view, const char *rule,
                     uint32_t breaches)
{
    if (breaches) {
        g_autoptr(GString) text = g_string_new(rule);
        append_ways(g_string_append(text, ": "), breaches);
        (void)ARRAY_PUSH(test->broken_rules, view_take_text(view, g_string_append_c(text, '.')));
    }
}

void page_test_add_rules(struct page_test *test, const struct view *view,
                         const struct comparison *comparison)
{
    uint32_t breaches = comparison->breaches;
    /* In a test that did not fail before, every failing case and mismatch is new. */
    if (breaches & BREACH_NEW_FAILURE) {
        breaches &= ~(uint32_t)(BREACH_CASE_STOPPED_PASSING | BREACH_NEW_CRASH |
                                BREACH_NEW_FAILING_CASE | BREACH_NEW_MISMATCH);
    }
    add_rule(test, view, "Breaks rule 1, what passed must pass again",
             breaches & BREACHES_OF_RULE_1);
    add_rule(test, view, "Breaks rule 2, nothing new may fail", breaches & BREACHES_OF_RULE_2);
    if (breaches & BREACH_ASKED_FOR) {
        (void)ARRAY_PUSH(test->broken_rules,
                         "Breaks no rule, but --strict or --fail-on names its change.");
    }
}
