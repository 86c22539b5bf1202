#include "view/outcome.h"

/* A failure that does not fail the gate is skipped: it must not turn a job red, nor did it pass. */
static enum outcome outcome_in_diff(const struct comparison *comparison)
{
    if (comparison->gates) {
        return OUTCOME_FAILURE;
    }
    return g_strcmp0(comparison->new_status, status_name(STATUS_PASS)) == 0 ? OUTCOME_PASSED
                                                                            : OUTCOME_SKIPPED;
}

struct test_outcome entry_outcome(const struct entry *entry)
{
    static const enum outcome in_run[STATUS_COUNT] = {[STATUS_SKIP] = OUTCOME_SKIPPED,
                                                      [STATUS_PASS] = OUTCOME_PASSED,
                                                      [STATUS_FAIL] = OUTCOME_FAILURE,
                                                      [STATUS_CRASH] = OUTCOME_ERROR};
    const struct comparison *comparison = entry->comparison;
    return (struct test_outcome){
        .outcome = comparison ? outcome_in_diff(comparison) : in_run[entry->test->status],
        .name = entry->test->name->text,
        .type = comparison ? change_name(comparison->change) : status_name(entry->test->status),
        .changed = comparison && comparison->change != CHANGE_NONE,
        .seconds = entry->now ? entry->now->seconds : -1};
}

GPtrArray *entry_list_causes(const struct view *view, const struct entry *entry)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    const struct failure *failure = triage_failure(view->report.triage, entry->now);
    for (size_t index = 0; failure && index < failure->symptoms.count; index++) {
        const struct cause *cause = failure->symptoms.items[index].cause;
        if (cause->explained) {
            g_ptr_array_add(lines, g_strdup_printf("%s: %s", cause->id, cause->title));
        }
    }
    return lines;
}

struct gate_outcome view_gate_outcome(const struct view *view)
{
    const struct diff *diff = view->report.diff;
    if (diff && diff_verdict(diff) == VERDICT_UNJUDGED) {
        return (struct gate_outcome){OUTCOME_ERROR, "unjudged", diff->doubt};
    }
    if (diff && diff->gate.strict && diff->triage->stale_rows > 0) {
        return (struct gate_outcome){OUTCOME_FAILURE, "stale",
                                     "a known issue covers nothing, which --strict does not allow; "
                                     "the warnings name its row"};
    }
    return (struct gate_outcome){OUTCOME_PASSED, "", ""};
}

void entry_append_suite(GString *out, const struct entry *entry)
{
    execution_append_name(out, entry->test->execution);
}
