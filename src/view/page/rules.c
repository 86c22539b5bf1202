/* Which rules of the gate a test breaks, and in what way. */
#include "view/gate.h"
#include "view/page/writer.h"
#include "view/words.h"

static void put_rule(struct page_writer *page, const char *rule, uint32_t breaches)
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
    g_autoptr(GString) text = g_string_new(NULL);
    TABLE_EACH(const struct way, way, ways) {
        words_add(text, "; ", breaches & way->breach ? way->words : "");
    }
    if (breaches) {
        jsonw_text(page->json, NULL, view_format(page->view, "Breaks %s: %s.", rule, text->str));
    }
}

void page_put_broken_rules(struct page_writer *page, const struct comparison *comparison)
{
    uint32_t breaches = comparison->breaches;
    if (!breaches) {
        return;
    }
    /* In a test that did not fail before, every failing case and mismatch is new. */
    if (breaches & BREACH_NEW_FAILURE) {
        breaches &= ~(uint32_t)(BREACH_CASE_STOPPED_PASSING | BREACH_NEW_CRASH |
                                BREACH_NEW_FAILING_CASE | BREACH_NEW_MISMATCH);
    }
    jsonw_open(page->json, "broken", '[');
    put_rule(page, RULE_1_WORDS, breaches & BREACHES_OF_RULE_1);
    put_rule(page, RULE_2_WORDS, breaches & BREACHES_OF_RULE_2);
    if (breaches & BREACH_ASKED_FOR) {
        jsonw_text(page->json, NULL, "Breaks no rule, but --strict or --fail-on names its change.");
    }
    jsonw_close(page->json, ']');
}
