#include "view/gate.h"

const char *gate_broken_rules(const struct comparison *comparison)
{
    if (comparison->breaches & BREACHES_OF_RULE_1) {
        return comparison->breaches & BREACHES_OF_RULE_2 ? "1 2" : "1";
    }
    return comparison->breaches & BREACHES_OF_RULE_2 ? "2" : "";
}

size_t gate_count_breaking(const struct diff *diff, uint32_t breaches)
{
    size_t count = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        count += (comparison->breaches & breaches) != 0;
    }
    return count;
}

static const char *failure_text(const struct view *view)
{
    const struct diff *diff = view->report.diff;
    size_t asked_for[CHANGE_NONE + 1] = {0}; /* they break no rule, but an option names them */
    size_t improved = 0;
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        asked_for[comparison->change] += (comparison->breaches & BREACH_ASKED_FOR) != 0;
        improved += comparison->gates && !(diff->gate.fail_on & CHANGE_BIT(comparison->change));
    }
    const char *labels = "";
    for (enum change change = 0; change < CHANGE_NONE; change++) {
        if (diff->gate.fail_on & CHANGE_BIT(change)) {
            const char *name = change_name(change);
            labels = view_add_count(view, labels, asked_for[change], name, name);
        }
    }
    size_t regressions = diff->gating - gate_count_breaking(diff, BREACH_ASKED_FOR);
    size_t stale = diff->gate.strict ? diff->triage->stale_rows : 0;
    const char *text = view_add_count(view, "", regressions, "regression", "regressions");
    if (*labels) {
        text = view_join(view, text, ", ", view_format(view, "%s (by --fail-on)", labels));
    }
    text = view_add_count(view, text, improved, "improvement to accept", "improvements to accept");
    return view_add_count(view, text, stale, "stale known issue", "stale known issues");
}

const char *gate_headline(const struct view *view)
{
    const struct diff *diff = view->report.diff;
    if (diff_verdict(diff) == VERDICT_FAIL) {
        return view_format(view, "FAIL: %s", failure_text(view));
    }
    if (diff_verdict(diff) == VERDICT_UNJUDGED) {
        return "NOT JUDGED: see the note";
    }
    return diff->let_through[EXCEPTION_FAIL_ON] > 0 ? "PASS: nothing that --fail-on names"
                                                    : "PASS: no regressions";
}

static const char *rules_text(const struct view *view)
{
    size_t first = gate_count_breaking(view->report.diff, BREACHES_OF_RULE_1);
    size_t second = gate_count_breaking(view->report.diff, BREACHES_OF_RULE_2);
    const char *text = "";
    if (first > 0) {
        text = view_format(view, "%s " RULE_1_WORDS,
                           view_count(view, first, "test breaks", "tests break"));
    }
    if (second > 0) {
        const char *tests = first > 0 ? view_count(view, second, "breaks", "break")
                                      : view_count(view, second, "test breaks", "tests break");
        text = view_join(view, text, "; ", view_format(view, "%s " RULE_2_WORDS, tests));
    }
    return text;
}

static const char *exceptions_text(const struct view *view)
{
    static const char *const reasons[EXCEPTION_COUNT] = {
        [EXCEPTION_PARTIAL] = "by --partial",
        [EXCEPTION_TIMEOUT] = "by a timeout on both sides",
        [EXCEPTION_FILTER] = "outside --only or --cause",
        [EXCEPTION_FAIL_ON] = "by --fail-on",
        [EXCEPTION_FLAKE] = "by --allow-flakes",
        [EXCEPTION_KNOWN_ISSUE] = "by a known issue",
    };
    const char *text = "";
    for (enum exception exception = 0; exception < EXCEPTION_COUNT; exception++) {
        size_t count = view->report.diff->let_through[exception];
        if (count > 0) {
            text = view_add_count(view, text, count, "test", "tests");
            text = view_join(view, text, " ", reasons[exception]);
        }
    }
    return text;
}

void view_add_gate_remarks(struct view *view)
{
    const char *rules = rules_text(view);
    const char *exceptions = exceptions_text(view);
    if (*rules) {
        (void)ARRAY_PUSH(view->gate_remarks, view_format(view, "%s.", rules));
    }
    if (*exceptions) {
        (void)ARRAY_PUSH(view->gate_remarks, view_format(view, "Let through: %s.", exceptions));
    }
}
