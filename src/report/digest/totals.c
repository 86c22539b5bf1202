/* Counts, places and the last line of a report. */
#include "report/digest.h"

#include <inttypes.h>

void digest_count(GString *out, size_t count, const char *one, const char *many)
{
    g_string_append_printf(out, "%zu %s", count, count == 1 ? one : many);
}

void digest_excuse(GString *out, const struct expectation *excuse)
{
    g_string_append_printf(out, "%s: %s", excuse->flaky ? "flaky" : "known failure",
                           *excuse->reason ? excuse->reason : "no reason given");
}

void digest_separate(GString *out, size_t start, const char *separator)
{
    g_string_append(out, out->len > start ? separator : "");
}

void digest_place(GString *out, const struct atom *file, uint64_t line)
{
    g_string_append(out, file->text);
    if (file->length > 0 && line > 0) {
        g_string_append_printf(out, ":%" PRIu64, line);
    }
}

const char *digest_change_title(enum change change)
{
    static const char *const titles[] = {"Regressed", "Worse", "New failure", "Lost",
                                         "Revealed",  "Fixed", "Better",      "Changed",
                                         "Drift",     "Added", "Removed",     "Unchanged"};
    return titles[change];
}

void digest_verdict(GString *out, const struct diff *diff)
{
    size_t others[CHANGE_NONE + 1] = {0};
    ARRAY_EACH(const struct comparison, comparison, diff->comparisons) {
        others[comparison->change] += !comparison->gates && !comparison->excuse;
    }
    if (diff->gating > 0) {
        g_string_append(out, "FAIL: ");
        digest_count(out, diff->gating, "regression", "regressions");
    } else {
        bool let_through = others[CHANGE_REGRESSED] + others[CHANGE_WORSE] +
                               others[CHANGE_NEW_FAILURE] + others[CHANGE_LOST] >
                           0;
        g_string_append(out, let_through ? "PASS: nothing fails the gate" : "PASS: no regressions");
    }
    if (diff->excused > 0) {
        g_string_append_printf(out, ", %zu excused", diff->excused);
    }
    for (enum change change = CHANGE_REGRESSED; change <= CHANGE_NONE; change++) {
        if (others[change] > 0 || change == CHANGE_NONE) {
            g_string_append_printf(out, ", %zu %s", others[change], change_name(change));
        }
    }
    if (diff->persisting_crashes > 0) {
        g_string_append_printf(out, " (%zu still crashing)", diff->persisting_crashes);
    }
}

void digest_run(GString *out, const struct run *run)
{
    static const enum status order[] = {STATUS_PASS, STATUS_FAIL, STATUS_CRASH, STATUS_SKIP};
    struct run_totals totals = run_totals(run);
    digest_count(out, totals.tests, "test", "tests");
    const char *separator = ":";
    TABLE_EACH(const enum status, status, order) {
        if (totals.by_status[*status] > 0) {
            g_string_append_printf(out, "%s %zu %s", separator, totals.by_status[*status],
                                   status_name(*status));
            separator = ",";
        }
    }
    if (totals.mismatches > 0) {
        digest_count(g_string_append(out, "; "), totals.mismatches, "mismatch", "mismatches");
        digest_count(g_string_append(out, " in "), run->patterns.count, "pattern", "patterns");
    }
}
