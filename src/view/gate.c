#include "view/gate.h"

#include "view/build.h"
#include "view/words.h"

const char *gate_broken_rules(const struct comparison *comparison)
{
    if (comparison->breaches & BREACHES_OF_RULE_1) {
        return comparison->breaches & BREACHES_OF_RULE_2 ? "1 2" : "1";
    }
    return comparison->breaches & BREACHES_OF_RULE_2 ? "2" : "";
}

void gate_append_broken_rules(GString *out, const struct comparison *comparison)
{
    const char *rules = gate_broken_rules(comparison);
    if (strlen(rules) > 1) {
        g_string_append(out, "breaks rules 1 and 2");
    } else if (*rules) {
        g_string_append_printf(out, "breaks rule %s", rules);
    }
}

static size_t count_breaking(const struct diff *diff, uint32_t breaches)
{
    size_t count = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        count += (comparison->breaches & breaches) != 0;
    }
    return count;
}

static void append_part(GString *out, size_t start, size_t count, const char *one, const char *many)
{
    if (count > 0) {
        words_separate(out, start, ", ");
        words_count(out, count, one, many);
    }
}

/* "2 drift": the tests that break no rule, but whose label --fail-on names. */
static void append_labels_asked_for(GString *out, size_t start, const struct diff *diff)
{
    size_t counts[CHANGE_NONE + 1] = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        counts[comparison->change] += (comparison->breaches & BREACH_ASKED_FOR) != 0;
    }
    bool any = false;
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        if (counts[change] > 0 && (diff->gate.fail_on & CHANGE_BIT(change))) {
            append_part(out, start, counts[change], change_name(change), change_name(change));
            any = true;
        }
    }
    g_string_append(out, any ? " (by --fail-on)" : "");
}

static void append_failure(GString *out, const struct diff *diff)
{
    size_t asked_for = count_breaking(diff, BREACH_ASKED_FOR);
    size_t improved = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        improved += comparison->gates && !(diff->gate.fail_on & CHANGE_BIT(comparison->change));
    }
    size_t start = g_string_append(out, "FAIL: ")->len;
    append_part(out, start, diff->gating - asked_for, "regression", "regressions");
    append_labels_asked_for(out, start, diff);
    append_part(out, start, improved, "improvement to accept", "improvements to accept");
    append_part(out, start, diff->gate.strict ? diff->triage->stale_rows : 0, "stale known issue",
                "stale known issues");
}

void gate_append_headline(GString *out, const struct diff *diff)
{
    switch (diff_verdict(diff)) {
    case VERDICT_FAIL:
        append_failure(out, diff);
        break;
    case VERDICT_UNJUDGED:
        g_string_append(out, "NOT JUDGED: see the note");
        break;
    case VERDICT_PASS:
        g_string_append(out, diff->let_through[EXCEPTION_FAIL_ON] > 0
                                 ? "PASS: nothing that --fail-on names"
                                 : "PASS: no regressions");
        break;
    }
}

static void add_remark(struct view *view, const GString *text)
{
    if (text->len > 0) {
        (void)ARRAY_PUSH(view->gate_remarks, view_format(view, "%s.", text->str));
    }
}

static void append_rules(GString *out, const struct diff *diff)
{
    size_t first = count_breaking(diff, BREACHES_OF_RULE_1);
    size_t second = count_breaking(diff, BREACHES_OF_RULE_2);
    if (first > 0) {
        words_count(out, first, "test breaks", "tests break");
        g_string_append(out, " rule 1, what passed must pass again");
    }
    if (second > 0 && first > 0) {
        words_count(g_string_append(out, "; "), second, "breaks", "break");
    } else if (second > 0) {
        words_count(out, second, "test breaks", "tests break");
    }
    g_string_append(out, second > 0 ? " rule 2, nothing new may fail" : "");
}

static void append_exceptions(GString *out, const struct diff *diff)
{
    static const char *const reasons[EXCEPTION_COUNT] = {
        [EXCEPTION_PARTIAL] = "by --partial",
        [EXCEPTION_TIMEOUT] = "by a timeout on both sides",
        [EXCEPTION_FILTER] = "outside --only or --cause",
        [EXCEPTION_FAIL_ON] = "by --fail-on",
        [EXCEPTION_FLAKE] = "by --allow-flakes",
        [EXCEPTION_KNOWN_ISSUE] = "by a known issue",
    };
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        if (diff->let_through[exception] > 0) {
            g_string_append(out, out->len > 0 ? ", " : "Let through: ");
            words_count(out, diff->let_through[exception], "test", "tests");
            g_string_append_printf(out, " %s", reasons[exception]);
        }
    }
}

void view_add_gate_remarks(struct view *view)
{
    g_autoptr(GString) text = g_string_new(NULL);
    append_rules(text, view->report.diff);
    add_remark(view, text);
    append_exceptions(string_clear(text), view->report.diff);
    add_remark(view, text);
}
