#include "view/outcome.h"

#include "view/notes.h"

/* A failure that does not fail the gate is skipped: it must not turn a job red, nor did it pass. */
static enum ci_outcome outcome_in_diff(const struct comparison *comparison)
{
    if (comparison->gates) {
        return CI_FAILURE;
    }
    return g_strcmp0(comparison->new_status, status_name(STATUS_PASS)) == 0 ? CI_PASSED
                                                                            : CI_SKIPPED;
}

struct test_outcome entry_outcome(const struct entry *entry)
{
    static const enum ci_outcome in_run[STATUS_COUNT] = {[STATUS_SKIP] = CI_SKIPPED,
                                                         [STATUS_PASS] = CI_PASSED,
                                                         [STATUS_FAIL] = CI_FAILURE,
                                                         [STATUS_CRASH] = CI_ERROR};
    const struct comparison *comparison = entry->comparison;
    return (struct test_outcome){
        .outcome = comparison ? outcome_in_diff(comparison) : in_run[entry->test->status],
        .type = comparison ? change_name(comparison->change) : status_name(entry->test->status),
        .changed = comparison && comparison->change != CHANGE_NONE,
        .seconds = entry->now ? entry->now->seconds : -1};
}

const char *entry_outcome_text(const struct view *view, const struct entry *entry)
{
    const struct comparison *comparison = entry->comparison;
    if (comparison && comparison->change != CHANGE_NONE) {
        return view_format(view, "%s (%s to %s)", change_name(comparison->change),
                           comparison_status(comparison->old_status),
                           comparison_status(comparison->new_status));
    }
    if (comparison && entry_fails(entry)) {
        return entry->now->status == STATUS_CRASH ? "still crashing" : "still failing";
    }
    return entry_state(view, entry);
}

GPtrArray *entry_list_causes(const struct entry *entry)
{
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    const struct failure *failure = entry->failure;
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
        return (struct gate_outcome){CI_ERROR, "unjudged", diff->doubt};
    }
    if (diff && diff->gate.strict && diff->triage->stale_rows > 0) {
        return (struct gate_outcome){CI_FAILURE, "stale",
                                     "a known issue covers nothing, which --strict does not allow; "
                                     "the warnings name its row"};
    }
    return (struct gate_outcome){CI_PASSED, "", ""};
}
